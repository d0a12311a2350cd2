//! Signals, pipes and files that go wrong.

use std::process::Command;

use tempfile::TempDir;

use crate::run::PROGRAM;

/// Waits until the run in the background has written its checkpoint `k`.
const AWAIT: &str = "until test -s k; do kill -0 $! || exit; sleep 0.01; done";
/// A run that goes on until it is stopped. The time is only there in case it is not.
const ENDLESS: &str = "heaps period 0.6 --threads 1 --time 60 --json --checkpoint k";

/// What a shell script prints, errors included, when it runs in an empty folder.
fn shell(script: &str) -> String {
    let folder = TempDir::new().unwrap();
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; PATH=\"$0:$PATH\"; {script}"));
    let output = shell.arg(PROGRAM.parent().unwrap()).current_dir(&folder).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn prints(script: &str, wanted: &[&str]) {
    let printed = shell(script);
    assert!(wanted.iter().all(|part| printed.contains(part)), "{script}\n{printed}");
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let closed = |command: &str| {
        format!(
            "heaps period kayles --proof p >/dev/null; sed 's/kayles/0.07/' p >wrong; mkfifo gone
             (cat gone; {command}; echo \"status $?\" >&2) | (exec <&-; : >gone)"
        )
    };
    assert_eq!(shell(&closed("heaps check wrong")), "status 1\n");
    assert_eq!(shell(&closed("heaps check wrong --json")), "status 1\n");
    assert_eq!(shell(&closed("echo wrong | heaps check --batch -")), "status 1\n");
    assert_eq!(shell(&closed("heaps period 0.6 --nodes 9")), "status 3\n");
    assert_eq!(shell(&closed("heaps check p")), "status 0\n");
}

#[test]
fn an_output_that_would_fail_or_lose_something_is_refused_before_the_search() {
    let values = "heaps values 0.6 --upto 10^8 --time 60";
    for (command, cause) in [
        (format!("{values} --checkpoint none/k"), "cannot write none/k"),
        (format!("{values} --svg old/k"), "cannot write old/k"),
        (format!("{values} --b-file d"), "cannot write d"),
        (format!("{values} --csv p --checkpoint d/../p"), "named twice"),
        (format!("ln -s p q; {values} --csv p --svg q"), "named twice"),
        (format!("{values} --csv old >>old"), "named twice"),
        (format!("chmod a-w old; {values} --csv old"), "cannot write old"),
        (format!("{values} --checkpoint old"), "cannot resume from old"),
        ("heaps values nim --upto 9 --checkpoint old".to_owned(), "cannot resume from old"),
        ("heaps period 0.6 --time 60 --proof none/p".to_owned(), "cannot write none/p"),
        ("heaps strategy 0.6 --time 60 --proof k --checkpoint ./k".to_owned(), "named twice"),
    ] {
        let script = format!("mkdir d; echo notes >old; {command}; echo \"status $?\"; cat old");
        prints(&script, &[cause, "status 2\nnotes\n"]);
    }
}

#[test]
fn two_runs_cannot_share_a_checkpoint() {
    let script = format!(
        "{ENDLESS} --checkpoint-every 0 >/dev/null & {AWAIT}
         heaps values 0.6 --upto 9 --checkpoint k; echo \"status $?\"; kill $!; wait; ls -A"
    );
    assert!(shell(&script).ends_with("another run is using it\nstatus 2\nk\n"));
}

#[test]
fn a_signal_saves_all_that_was_computed_and_tidies_up() {
    for signal in ["TERM", "HUP"] {
        // The lock appears when the run has begun, and the first checkpoint is a minute away.
        let script = format!(
            "heaps values 0.6 --upto 99 --checkpoint k >/dev/null; {ENDLESS} &
             until test \"$(ls -A)\" != k; do kill -0 $! || exit; sleep 0.01; done
             sleep 0.1; kill -{signal} $!; wait $!; echo \"status $?\"; ls -A; grep count k"
        );
        let printed = shell(&script);
        let (json, rest) = printed.split_once('\n').unwrap();
        let answer: serde_json::Value = serde_json::from_str(json).unwrap();
        assert_eq!(answer["stopped"], "cancelled");
        let count = answer["computed"].as_u64().unwrap().max(99) + 1;
        assert_eq!(rest, format!("status 3\nk\ncount {count}\n"));
    }
}

#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    // Three more checkpoints are more than a run would write after heeding the signal.
    let script = format!(
        "nohup {ENDLESS} --checkpoint-every 0 >/dev/null & {AWAIT}; kill -HUP $!; sleep 0.1
         for _ in 1 2 3; do rm k; {AWAIT}; done; echo survived; kill $!; wait"
    );
    prints(&script, &["survived"]);
}

#[test]
fn unfinished_work_replaces_no_file() {
    let setup = "heaps values 0.6 --upto 9000 --checkpoint k >/dev/null; cp k old; cp k copy";
    for command in [
        "values 0.6 --upto 10^6 --nodes 9 --csv old",
        "values 0.6 --upto 10^6 --nodes 9 --svg old",
        "values nim --upto 10^9 --nodes 9 --svg old",
        "values nim --upto 10^8 --time 0.02 --b-file old",
        "period 0.6 --nodes 9 --proof old",
        "strategy 0.6 --memory 0 --proof old",
        "values 0.6 --upto 50 --memory 0 --checkpoint k",
        "period 0.6 --time 0 --checkpoint k",
        "period 0.6 --nodes 0 --checkpoint k",
    ] {
        let script = format!(
            "{setup}; heaps {command} --json; echo \"status $?\"; cmp old copy; cmp k copy; ls -A"
        );
        prints(&script, &["\"stopped\":\"out of ", "status 3\ncopy\nk\nold\n"]);
    }
}

/// The checkpoint passes the largest size that the shell allows a file.
#[test]
fn a_checkpoint_that_cannot_be_written_loses_neither_the_answer_nor_the_old_one() {
    let script = "heaps values 0.6 --upto 9 --checkpoint k >/dev/null; trap '' XFSZ; ulimit -f 1
                  heaps values 0.6 --upto 999 --checkpoint k; echo \"status $?\"; grep count k";
    prints(script, &["G(999) = ", "cannot write k", "status 2\ncount 10\n"]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_is_out_of_memory_and_no_crash() {
    let proof = "heapproof 1 game sub:1,1000000000 preperiod 0 period 2 saltus 0 mask 0 \
                 alternating 0 values 0 1";
    for command in [
        "check p",
        "values sub:1,1000000000 --upto 10^9",
        "solve 4.0 10^18 --moves 1000000",
        "solve kayles 90 + 0.07 90 --misere",
        "quotient 0.3122",
    ] {
        // One arena, or the second thread's would take its turn at the address space.
        let script = format!(
            "echo {proof} >p; ulimit -v 60000
             MALLOC_ARENA_MAX=1 heaps {command} --json >out; echo \"status $?\"; tail -c 40 out"
        );
        prints(&script, &["status 3", "\"stopped\":\"out of memory\""]);
    }
}
