//! Limits are kept, and an answer that they cut short says so.

#[path = "../common/limits.rs"]
mod within;

use serde_json::Value;

use self::within::run_within;
use crate::run::{finish, run, start};
use crate::{SCHERER, answer};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/// A cage that the search retracts from without end, and never finds a game to.
const CAGE: &str = "5bRK/4p1pR/5p1p/8/8/8/8/k7";

#[test]
fn out_of_time_is_null_with_the_reason_and_status_3() {
    let board = SCHERER.split(' ').next().unwrap();
    for (command, position, field) in [
        ("legal", SCHERER, "verdict"),
        ("legal", board, "verdict"),
        ("facts", SCHERER, "verdict"),
        ("facts", board, "verdict"),
        ("unplay", SCHERER, "games"),
        ("proofgame", SCHERER, "games"),
        ("proofgame", board, "games"),
    ] {
        let found = answer(&format!("{command} '{position}' --time 0"), 3);
        assert_eq!(found[field], Value::Null, "{command}");
        assert_eq!(found["stopped"], "out of time", "{command}");
    }
    assert_eq!(answer(&format!("legal '{START}'"), 0).get("stopped"), None);
}

#[test]
fn every_searching_command_keeps_its_nodes_and_its_memory() {
    // With any memory at all, the search for a verdict makes do for seconds before it gives up.
    for (command, too_little) in [
        (format!("legal '{CAGE} w - -' --check"), 0),
        (format!("legal {CAGE}"), 0),
        (format!("facts '{CAGE} w - -'"), 0),
        (format!("unplay '{CAGE} w - -' --check --reasons"), 0),
        (format!("proofgame '{CAGE} w - -'"), 2),
        (format!("proofgame {CAGE} --plies 60 --all"), 1),
        (format!("proofgame '{START}' --plies 400 --all"), 2),
    ] {
        // Each run is ended by one of the limits, and must keep both.
        for (nodes, memory, reason) in [(3000, 8, "nodes"), (5_000_000, too_little, "memory")] {
            let run = run_within(&format!("{command} --json"), "", nodes, memory);
            assert_eq!(run.status, 3, "{command}: {}", run.err);
            let stopped = format!("\"stopped\":\"out of {reason}\"}}\n");
            assert!(run.out.ends_with(&stopped), "{command} should run out of {reason}");
        }
    }
}

#[test]
fn a_partial_list_of_games_is_marked() {
    let found = answer(&format!("proofgame '{START}' --plies 8 --all --nodes 100"), 3);
    assert!(!found["games"].as_array().unwrap().is_empty());
    assert_eq!(found["stopped"], "out of nodes");
}

#[test]
fn the_longest_list_of_games_is_printed_without_being_held() {
    let run = run_within(&format!("proofgame '{START}' --plies 400 --all"), "", 1_000_000, 20);
    assert!(run.status == 0 && run.out.contains("There may be more than these 10000:"));
    assert_eq!(run.out.lines().filter(|line| line.starts_with("1. ")).count(), 10_000);
}

#[test]
fn a_batch_lists_no_more_games_than_the_memory_has_room_for() {
    let run = run("proofgame --batch - --plies 16 --all --memory 16", START);
    let listed = run.objects().remove(0);
    assert_eq!(listed["games"].as_array().unwrap().len(), 16 * 4096 / 16);
    assert_eq!(listed["truncated"], true);
    assert_eq!((run.status, &listed["stopped"]), (3, &"out of memory".into()));
}

#[test]
fn a_closed_pipe_changes_no_status() {
    for (nodes, status) in [(2000, 3), (1_000_000, 0)] {
        let mut child = start(&format!("proofgame '{START}' --plies 20 --all --nodes {nodes}"));
        drop(child.stdout.take());
        let run = finish(child);
        assert_eq!((run.status, run.err.as_str()), (status, ""));
    }
}
