//! Files are read as they were meant, and none is lost.

use std::fs;

use serde_json::json;

use crate::run::run;
use crate::{ORBAN, SCHERER, answer};

#[test]
fn a_file_is_read_in_any_encoding_and_past_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("orban.epd");
    let text = format!("# Orbán\r\n{ORBAN} id \"Orbán\";\r\n");
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let latin1 = text.chars().map(|letter| letter as u8);
    for bytes in [utf16.collect::<Vec<_>>(), latin1.collect(), text.replace('\n', "").into()] {
        fs::write(&path, bytes).unwrap();
        let shown = answer(&format!("show --file {}", path.display()), 0);
        assert_eq!(shown["positions"], json!([format!("{ORBAN} 0 1")]));
    }
}

#[test]
fn a_file_of_several_positions_is_refused_and_not_answered_for_its_first() {
    let run = run("legal --file -", &format!("{ORBAN} id \"a\";\n{SCHERER} id \"b\";\n"));
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("line 2") && run.err.contains("--batch"), "{}", run.err);
}

#[test]
fn unfinished_work_is_saved_but_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let save = |flags| {
        let run = run(&format!("proofgame '{ORBAN}' --pgn {} {flags}", path.display()), "");
        (run.status, fs::read_to_string(&path).unwrap(), run.err)
    };
    let partial = "--plies 12 --all --nodes 20000";
    let (status, some, _) = save(partial);
    assert!(status == 3 && some.contains("6. "));
    let (status, whole, _) = save("");
    assert!(status == 0 && whole.ends_with("Kxe8 *\n\n"));
    let (status, kept, note) = save(partial);
    assert_eq!((status, kept), (3, whole));
    assert!(note.contains("was not written"), "{note}");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.fen");
    fs::write(&input, SCHERER).unwrap();
    for output in [folder.path().join("no/such.pgn"), input.clone()] {
        // This search would outlast the test.
        let run =
            run(&format!("proofgame --file {} --pgn {}", input.display(), output.display()), "");
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{}", run.err);
    }
    assert_eq!(fs::read_to_string(input).unwrap(), SCHERER);
}
