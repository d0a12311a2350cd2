//! Records, reviews, composing and playing, from the command line.

use std::fs;

use hexboard::record::Record;
use serde_json::json;

use crate::run::run;

#[test]
fn a_record_is_read_from_an_argument_a_pipe_or_a_batch() {
    let sgf = "(;SZ[3];B[a1])(;SZ[4];B[a2];W[swap-pieces];B[c3])";
    for (args, input) in [
        ("'https://hexworld.org/board/#4c1,a2:sc3d4' --move 3", ""),
        ("'a2 swap c3' --size 4", ""),
        ("- --game 2", sgf),
        ("--batch -", "#4c1,a2:sc3\n"),
        ("--batch -", "https://hexworld.org/board/#4c1,a2:sc3\n"),
    ] {
        let run = run(&format!("show --json {args}"), input);
        let object = &run.objects()[0];
        assert_eq!(
            (&object["black"], &object["white"]),
            (&json!(["c3"]), &json!(["b1"])),
            "{args}"
        );
    }
    let first = run("show --json -", sgf);
    assert!(first.err.contains("there are 2 games") && first.objects()[0]["games"] == 2);
    for (args, cause) in
        [("- --move 2", "no move 2"), ("- --game 3", "no game 3"), ("'a1 b2'", "--size")]
    {
        let run = run(&format!("show {args}"), sgf);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn each_export_shows_the_same_position() {
    for position in ["'5x5 a2 swap c3 b4' --move 3", "--size 4x3 --white 'a1 b1' --to-move white"] {
        for format in ["sgf", "hexworld", "hexwiki"] {
            let written = run(&format!("export {position} --to {format}"), "").out;
            assert_eq!(run("show -", &written).out, run(&format!("show {position}"), "").out);
        }
    }
}

#[test]
fn a_solution_and_a_review_are_written_with_their_evidence() {
    let folder = tempfile::tempdir().unwrap();
    let (at, read) =
        (folder.path().display(), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(run(&format!("solve ...../XO.../..O../....X/..... --sgf {at}/s.sgf"), "").status, 0);
    let solution: Record = read("s.sgf").parse().unwrap();
    let first: Vec<_> = solution.root().children().collect();
    assert!(first.len() > 1 && first[0].turn().unwrap().1.to_string() == "a3");

    let review =
        run(&format!("review '3x3 b2 a1 c3 c1' --json -o {at}/r.html --sgf {at}/r.sgf"), "");
    assert_eq!((review.status, &review.objects()[0]["mistakes"]), (0, &json!([])));
    let review = run(
        &format!("review '3x3 a1 b2' --json -o {at}/r.html --sgf {at}/r.sgf --proofs {at}"),
        "",
    );
    let proof = run(&format!("check {at}/move-1.hexproof --json"), "");
    assert_eq!(
        proof.objects()[0]["winning_moves"],
        review.objects()[0]["moves"][0]["winning_moves"]
    );
    assert!(read("r.html").contains("threw the win away") && read("r.sgf").contains("BM[2]"));

    let unfinished = run("review '19x19 a1 b2' --time 0.1 --json", "");
    assert_eq!(
        (unfinished.status, &unfinished.objects()[0]["moves"][1]["mistake"]),
        (3, &json!(null))
    );
}

#[test]
fn composed_puzzles_read_back_and_their_proofs_hold() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    let composed = run(
        &format!("compose --size 5 --seed 4 --count 2 --json --sgf {at}/p.sgf --proofs {at}"),
        "",
    );
    let second = &composed.objects()[0]["puzzles"][1];
    for args in [
        format!("solve --all {at}/p.sgf --game 2 --move 0"),
        format!("check {at}/puzzle-2.hexproof"),
    ] {
        assert_eq!(
            run(&format!("{args} --json"), "").objects()[0]["winning_moves"],
            json!([second["winning_move"]])
        );
    }
    assert_eq!(run("compose --size 4 --grade expert --time 0.1", "").status, 3);
    assert_eq!(run("compose --size 2", "").status, 2);
}

#[test]
fn a_game_in_the_terminal_survives_bad_input_and_undoes_a_swap() {
    let game = run("play --size 4", "undo\nz9\ne1\nc2\nundo\na1\na1\nhint\nresign\n");
    for said in [
        "no move of yours",
        "not a cell",
        "off the 4x4",
        "swap-pieces",
        "occupied",
        "proved win",
        "would play",
        "White has won",
    ] {
        assert!(game.out.contains(said), "{said}\n{}", game.out);
    }
    assert!(game.status == 0 && game.out.contains("#4c1,a1") && game.out.ends_with(":rb\n"));
    assert!(run("play '4x4 a1 b2'", "").out.ends_with("#4c1,a1b2\n"));
    let alone = run("play --size 5 --computer both --no-swap", "");
    let record: Record = alone.out.lines().last().unwrap().parse().unwrap();
    assert_eq!(record.position().winner(), Some(hexboard::Color::Black));
}
