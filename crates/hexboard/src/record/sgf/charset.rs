//! Choosing the encoding of a file that may be SGF, which names its own in the property `CA`.
//!
//! The choice can change the game. In Shift_JIS, Big5 and GBK, the second byte of a character may be
//! that of `]` or `\`, so under the wrong encoding a comment ends early or swallows the next move.

use std::collections::BTreeSet;

use gamecore::text;

use super::start;
use crate::Error;

/// The longest name of an encoding is under half of this.
const MAX_LABEL: usize = 48;
/// In Latin-1.
const NO_BREAK_SPACE: u8 = 0xa0;

/// The text of a record in any format.
pub(in crate::record) fn decode(bytes: &[u8]) -> Result<String, Error> {
    let latin = || text::decode_as(bytes, b"ISO-8859-1");
    // Text copied from a web page has no-break spaces, which a guess may join to the next letter.
    let is_spaced = bytes.iter().all(|&byte| byte.is_ascii() || byte == NO_BREAK_SPACE);
    let guessed = is_spaced.then(latin).flatten().unwrap_or_else(|| text::decode(bytes));
    // An editor that saves a file as UTF-8 leaves its `CA` as it was.
    let is_saved_again = !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
    if is_saved_again || start(&guessed).is_none() {
        return Ok(guessed);
    }
    let readings = labels(bytes).into_iter().filter_map(|label| text::decode_as(bytes, label));
    let mut readings = readings.filter(|reading| start(reading).is_some());
    let Some(declared) = readings.next() else {
        // Without `CA`, the standard says Latin-1. The guess is better, unless it breaks the brackets.
        return Ok(latin().filter(|latin| unpaired(latin) < unpaired(&guessed)).unwrap_or(guessed));
    };
    if readings.any(|other| other != declared) {
        return Err(Error::Ambiguous("the games name different encodings: save them as UTF-8"));
    }
    Ok(declared)
}

/// The values of `CA`.
fn labels(bytes: &[u8]) -> BTreeSet<&[u8]> {
    let opened = (0..bytes.len()).filter(|&at| bytes[at] == b'[');
    let label = |at: usize| {
        let name =
            bytes[..at].trim_ascii_end().rsplit(|byte| !byte.is_ascii_alphabetic()).next()?;
        name.eq_ignore_ascii_case(b"CA").then(|| {
            let length = bytes[at + 1..].iter().take(MAX_LABEL).position(|&byte| byte == b']')?;
            Some(&bytes[at + 1..][..length])
        })?
    };
    opened.filter_map(label).collect()
}

/// By how many the brackets that open and those that close differ.
fn unpaired(text: &str) -> usize {
    let mut open = 0_isize;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'[' => open += 1,
            b']' => open -= 1,
            _ => {}
        }
    }
    open.unsigned_abs()
}
