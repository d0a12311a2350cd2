//! `hex analyse`, and the swap rule in it and in `hex solve`.

use serde_json::{Value, json};

use crate::limits::run_within;
use crate::run::run;

fn object(args: &str) -> Value {
    let run = run(&format!("{args} --json"), "");
    assert_eq!(run.status, 0, "{args}: {}", run.err);
    run.objects().remove(0)
}

#[test]
fn an_estimate_is_an_answer_and_keeps_its_limits() {
    for (position, memory) in [("'11x11 f6 a1'", 64), ("'19x19 j10 a1'", 1)] {
        let run = run_within(&format!("analyse {position} --json"), "", 12, memory);
        let answer = &run.objects()[0];
        assert_eq!(
            (run.status, &answer["winner"], &answer["nodes"]),
            (0, &json!(null), &json!(12))
        );
        assert!((0.5..1.0).contains(&answer["chance"].as_f64().unwrap()), "{answer}");
        let best = &answer["candidates"][0];
        assert!(
            best["line"][0] == best["move"]
                && answer["heat"][best["move"].as_str().unwrap()].is_f64()
        );
    }
    let unseen = run("analyse --size 11 --nodes 0 --json", "");
    assert_eq!((unseen.status, &unseen.objects()[0]["chance"]), (3, &json!(null)));
}

#[test]
fn a_proved_value_is_marked_in_the_text_the_object_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (puzzle, file) = ("...../XO.../..O../....X/.....", folder.path().join("heat.svg"));
    let answer = object(&format!("analyse {puzzle} --svg {}", file.display()));
    assert_eq!((&answer["winner"], &answer["chance"]), (&json!("black"), &json!(1.0)));
    assert_eq!(answer["candidates"][0]["move"], "a3");
    assert!(std::fs::read_to_string(&file).unwrap().contains(">win<"));
    assert!(run(&format!("analyse {puzzle}"), "").out.contains("Proved: Black wins."));

    let estimate = run(&format!("analyse '11x11 f6' --time 0.2 --svg {}", file.display()), "");
    assert!(estimate.status == 0 && estimate.out.contains("Estimate, not proved"));
    assert!(std::fs::read_to_string(&file).unwrap().contains("%<"));
    assert_eq!(run("analyse --batch -", "'3x3 b2'\n'3x3 a1'\n").objects()[1]["chance"], 0.0);
}

#[test]
fn both_commands_answer_under_the_swap_rule() {
    for command in ["solve", "analyse"] {
        for (game, swaps) in [("'4x4 c2'", true), ("'4x4 a1'", false)] {
            let answer = object(&format!("{command} {game} --swap"));
            assert_eq!((&answer["winner"], &answer["swap"]), (&json!("white"), &json!(swaps)));
        }
        assert_eq!(object(&format!("{command} '4x4 c2 a1' --swap"))["winner"], "black");
        assert_eq!(object(&format!("{command} --size 3x1 --swap"))["winner"], "black");
    }
    let empty = object("solve --size 19 --swap");
    assert_eq!((&empty["winner"], &empty["winning_moves"]), (&json!("white"), &json!([])));
    assert_eq!(run("solve --size 19 --swap --proof /dev/null", "").status, 2);
}
