//! A sample of each format, saved again as editors and people save it, is never misread.

use gamecore::Budget;
use hexboard::Color;
use hexboard::proof::check;
use hexboard::record::Reader;

use crate::record::{SAMPLES, brief};

/// The text in each encoding, with each line end.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.extend(text.chars().map(|c| u8::try_from(c).ok()).collect::<Option<Vec<u8>>>());
        all.extend([marked.into_bytes(), text.into_bytes()]);
    }
    all
}

fn spacings(text: &str) -> [String; 6] {
    [
        format!("\n\n{text}\n\n"),
        format!("  {}  ", text.replace('\n', " \t\n    ")),
        text.replace('\n', "\n\n"),
        text.replace(' ', "  "),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
    ]
}

#[test]
fn a_record_keeps_its_position_in_any_encoding_with_any_line_ends_and_spacing() {
    for &(text, _, position) in SAMPLES {
        for spaced in spacings(text) {
            for bytes in encodings(&spaced) {
                let read = Reader::new().read(&bytes).map(|record| brief(record.position()));
                assert_eq!(read.as_deref(), Ok(position), "{}", bytes.escape_ascii());
            }
        }
    }
}

#[test]
fn a_record_keeps_its_position_in_either_case_unless_a_links_swap_depends_on_that() {
    for &(text, _, position) in SAMPLES {
        let read = |text: String| Reader::new().read(text.as_bytes());
        match read(text.to_uppercase()) {
            Ok(record) => assert_eq!(brief(record.position()), position, "{text}"),
            Err(error) => assert!(error.to_string().contains("either kind of swap"), "{text}"),
        }
        // With `:s` for `:S`, it is a faultless link to another game.
        if !text.contains(":S") {
            assert_eq!(brief(read(text.to_lowercase()).unwrap().position()), position, "{text}");
        }
    }
}

#[test]
fn a_proof_keeps_its_claim_or_is_called_unreadable() {
    let text = "hexproof 1\n# Café\nsize 2x2\nblack b1\nwhite -\nto-move black\nwinner black\n\
                lemmas 2\n1 and black top bottom given b1 a2\n2 key a2 1\nverdict 2\n\
                wins a2 by 1\nend\n";
    let read = |bytes: &[u8]| check(bytes, &Budget::new());
    let claim = read(text.as_bytes()).unwrap();
    for spaced in &spacings(text)[..5] {
        for bytes in encodings(spaced) {
            assert_eq!(read(&bytes).unwrap(), claim, "{}", bytes.escape_ascii());
        }
    }
    for changed in [text.to_uppercase(), text.replace(' ', "\u{a0}")] {
        assert!(!read(changed.as_bytes()).unwrap_err().is_refusal());
    }
}

#[test]
fn the_encoding_that_an_sgf_file_names_decides_where_its_values_end() {
    for (header, name, wanted) in [
        // The second byte of each of these is that of `\` or `]`.
        ("CA[Shift_JIS]", &b"\x95\x5c"[..], "表"),
        ("ca [sjis]", b"\x83\x5d", "ゾ"),
        ("CA[Big5]", b"\xb3\x5c", "許"),
        ("CA[ISO-2022-JP]", b"\x1b$B$]\x1b(B", "ぽ"),
        ("CA[ISO-8859-2]", b"\xa3osos", "Łosos"),
        // An editor has saved these again, and has left the label as it was.
        ("CA[Shift_JIS]", "表".as_bytes(), "表"),
        ("CA[UTF-8]", b"Ren\xe9", "René"),
        ("CA[UTF-16]", b"Ann", "Ann"),
        ("CA[unheard-of]", b"Ren\xe9", "René"),
        // With no label, a guess must not take the bracket for half a character.
        ("", b"\xe9", "é"),
        ("", b"\x82\xb1\x82\xea\x82\xcd\x82\xc4\x82\xb7\x82\xc6\x95\x5c", "これはてすと表"),
    ] {
        let bytes = [b"(;SZ[5]PB[", name, b"]", header.as_bytes(), b";B[c3];W[b2])"].concat();
        let record = Reader::new().read(&bytes).unwrap();
        let again = Reader::new().read(record.sgf().as_bytes()).unwrap();
        assert!(record.sgf().contains("CA[UTF-8]") && record.sgf().matches("CA[").count() == 1);
        for record in [record, again] {
            assert_eq!(record.player(Color::Black), Some(wanted), "{header}");
            assert_eq!(brief(record.position()), "5x5 / c3 / b2 / Black", "{header}");
        }
    }
    let joined = b"(;CA[ISO-8859-2]PB[\xa3])(;CA[ISO-8859-1]PB[\xa3])";
    assert!(Reader::new().read(joined).unwrap_err().to_string().contains("different encodings"));
}
