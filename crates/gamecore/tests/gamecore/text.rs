//! A file reads the same however it was saved, whole or by lines.

use std::io::{self, Read};

use gamecore::text::{LineError, Lines, decode, decode_as};

const TEXT: &str = "Les échecs, à la française\n\nligne après ligne\n";

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn by_lines(source: impl Read) -> String {
    let mut lines = Lines::new(source, 100);
    std::iter::from_fn(|| lines.next_line().unwrap().map(|line| format!("{line}\n"))).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    for end in ["\n", "\r\n", "\r"] {
        let text = TEXT.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let saved = [
            text.chars().map(|latin| latin as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.into_bytes(),
            marked.into_bytes(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), TEXT);
            assert_eq!(by_lines(&bytes[..]), TEXT);
            assert_eq!(by_lines(Trickle(&bytes)), TEXT);
        }
    }
}

#[test]
fn a_label_is_heeded_unless_it_is_unknown_or_untrue() {
    assert_eq!(decode_as(b"\x95\x5c]", b"Shift_JIS").as_deref(), Some("表]"));
    assert_eq!(decode_as(b"\xef\xbb\xbf\xc3\xa9", b"latin1").as_deref(), Some("é"));
    assert_eq!((decode_as(b"a", b"no such"), decode_as(b"\xe9]", b"UTF-8")), (None, None));
}

#[test]
fn an_endless_line_is_refused_at_once_and_a_long_one_is_skipped() {
    assert!(matches!(Lines::new(io::repeat(b'x'), 4).next_line(), Err(LineError::TooLong(4))));
    let mut lines = Lines::new(&b"1234\r\n12345\r\nlast"[..], 4);
    assert_eq!(lines.next_line().unwrap(), Some("1234"));
    assert!(lines.next_line().is_err());
    assert_eq!(lines.next_line().unwrap(), Some("last"));
    assert_eq!(lines.number(), 3);
}
