//! Nothing that a user has saved is lost.

use std::fs;
use std::path::PathBuf;

use hexboard::record::Record;
use tempfile::TempDir;

use crate::run::{finish, run, start};

/// A file with this text in a folder of its own.
fn file(text: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn turns(sgf: &str) -> Vec<String> {
    let record: Record = sgf.parse().unwrap();
    let mut line: Vec<_> = record.current().ancestors().filter_map(|node| node.turn()).collect();
    line.reverse();
    line.iter().map(|(_, action)| action.to_string()).collect()
}

#[test]
fn a_game_is_resumed_from_its_file() {
    let (_folder, path) = file("");
    let play = |flags: &str, typed| {
        let game =
            run(&format!("play --no-swap --nodes 20 --sgf {} {flags}", path.display()), typed);
        assert_eq!(game.status, 0, "{}", game.err);
        turns(&fs::read_to_string(&path).unwrap())
    };
    let first = play("--size 5", "a1\n");
    let second = play("--size 5", "a5\n");
    assert_eq!((first.len(), second.len()), (2, 4));
    assert_eq!(second[..3], [&first[0], &first[1], "a5"]);
    assert_eq!(play("", "undo\n"), first);
    assert_eq!(play(&path.display().to_string(), "resign\n").len(), 3);
    assert_eq!(play("--size 5", "e5\n").last().unwrap(), "resign");
}

#[test]
fn a_resumed_game_keeps_its_notes_and_variations() {
    let (_folder, path) = file("(;GM[11]SZ[5]PB[Ann];B[a1](;W[c3]C[strong])(;W[b1]))");
    let play = format!("play --no-swap --nodes 20 --sgf {}", path.display());
    assert_eq!(run(&play, "undo\ne5\n").status, 0);
    assert!(run(&play, "").out.contains("#5c1,e5"));
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(turns(&saved)[0], "e5");
    assert!(["PB[Ann]", "W[c3]C[strong]", "W[b1]"].iter().all(|it| saved.contains(it)), "{saved}");
}

#[test]
fn a_file_that_cannot_be_resumed_whole_is_left_as_it_is() {
    for (text, flags, cause) in [
        ("a shopping list", "", "cannot be resumed"),
        ("5x5 a1", "", "not SGF"),
        ("(;SZ[5];B[a1])(;SZ[5])", "", "2 games"),
        ("(;SZ[5];B[a1]) my best game", "", "words outside"),
        ("(;SZ[5];B[a1])", "--size 7", "both 7x7 and 5x5"),
        ("(;SZ[5];B[a1])", "'5x5 b2'", "does not come from this position"),
    ] {
        let (_folder, path) = file(text);
        let game = run(&format!("play {flags} --sgf {}", path.display()), "c3\n");
        assert!(game.status == 2 && game.err.contains(cause), "{text}: {}", game.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_unfinished_map_replaces_nothing() {
    let (_folder, path) = file("finished");
    let openings = run(&format!("openings --size 8 --nodes 5 --json --svg {}", path.display()), "");
    assert!(openings.status == 3 && openings.objects()[0]["stopped"].is_string());
    assert_eq!(fs::read_to_string(&path).unwrap(), "finished");
}

#[test]
fn an_export_keeps_everything_or_says_what_it_leaves_out() {
    let games = "(;SZ[3]C[first];B[a1](;W[b1])(;W[c1]))\n(;SZ[3]DT[2020];B[b2])";
    for flags in ["", "--to-move black"] {
        let whole = run(&format!("export - {flags}"), games);
        let kept = ["C[first]", "W[c1]", "DT[2020]", "B[b2]"];
        assert!(kept.iter().all(|it| whole.out.contains(it)) && whole.err.is_empty(), "{flags}");
    }
    for (flags, said) in [
        ("--to hexworld", "leaves out 1 variation, 1 comment of game 1"),
        ("--to hexwiki", "leaves out 1 other property of game 2"),
        ("--game 1 --move 1", "leaves out 1 move, 1 variation of game 1"),
    ] {
        let part = run(&format!("export - {flags}"), games);
        assert!(part.status == 0 && part.err.contains(said), "{flags}: {}", part.err);
    }
    for format in ["sgf", "hexworld", "hexwiki"] {
        let written = run(&format!("export - --to {format}"), games).out;
        assert_eq!(run("show - --game 2", &written).out, run("show - --game 2", games).out);
    }
    assert!(run("export -", "Dear Ann, (;SZ[3])").err.contains("words around the record"));
}

#[test]
fn every_output_is_refused_before_the_search_if_it_cannot_be_written() {
    let (folder, _) = file("");
    // Only a refusal ends these searches.
    for command in [
        "solve --size 19 --proof",
        "solve --size 19 --sgf",
        "solve --size 19 --checkpoint",
        "openings --size 19 --svg",
        "openings --size 19 --checkpoint",
        "explain --size 19 --output",
        "explain --size 19 --proof",
        "explain --size 19 --svg",
        "explain --size 19 --sgf",
        "vc --size 19 --pure --svg",
        "review '19x19 a1' --output",
        "review '19x19 a1' --sgf",
        "compose --size 19 --count 1000 --sgf",
        "play --size 19 --computer both --sgf",
        "export --size 19 --output",
    ] {
        let refused = run(&format!("{command} {}/missing/file", folder.path().display()), "");
        assert!(refused.status == 2 && refused.err.contains("cannot write"), "{command}");
    }
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let forged = "hexproof 1\nsize 1\nblack -\nwhite -\nto-move black\nwinner white\n";
    for (args, input, status) in [
        ("check - --json", forged, 1),
        ("solve - --nodes 2", "19x19", 3),
        ("export -", "3x3 b2", 0),
    ] {
        let mut child = start(args);
        drop(child.stdout.take());
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes()).unwrap();
        assert_eq!(finish(child).status, status, "{args}");
    }
}

#[cfg(unix)]
#[test]
fn a_checkpoint_belongs_to_one_run_which_saves_it_when_told_to_end() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run");
    let solve = format!("solve --size 11 --threads 1 --json --checkpoint {}", path.display());
    let mut child = start(&solve);
    while !path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let second = run(&format!("{solve} --nodes 1"), "");
    let kill = format!("kill -TERM {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let ended = finish(child);
    assert!(second.status == 2 && second.err.contains("another run"), "{}", second.err);
    assert!(ended.status == 3 && ended.objects()[0]["stopped"] == "cancelled");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(run(&format!("{solve} --nodes 1"), "").status, 3);
}
