//! Turning the bytes of a user's file into text. Every reader in every crate goes through here.
//!
//! A byte-order mark names the encoding: UTF-8, or UTF-16 of either order. Without one, text that is
//! valid UTF-8 is that, and `chardetng` guesses the encoding of any other. The text that comes out
//! has no byte-order mark, and its lines end in LF whether they ended in LF, CRLF or CR.
//!
//! ```
//! assert_eq!(gamecore::text::decode(b"\xff\xfea\0\r\0\n\0b\0"), "a\nb");
//! ```

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of a whole file.
pub fn decode(bytes: &[u8]) -> String {
    decoded(bytes).into_owned()
}

fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return clean(text);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    clean(&detector.guess(None, Utf8Detection::Deny).decode(bytes).0).into_owned().into()
}

/// The text of a file that names its own encoding, as an SGF file does. A byte-order mark overrules
/// the `label`. There is no text if the label is unknown, or the bytes are not in that encoding.
///
/// ```
/// assert_eq!(gamecore::text::decode_as(b"\xa3osos", b"ISO-8859-2").unwrap(), "Łosos");
/// ```
pub fn decode_as(bytes: &[u8], label: &[u8]) -> Option<String> {
    let (text, _, malformed) = Encoding::for_label_no_replacement(label)?.decode(bytes);
    (!malformed).then(|| clean(&text).into_owned())
}

/// Text that was decoded elsewhere, with LF for each line end and no byte-order mark.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'\r') && (text.is_ascii() || !text.contains(BYTE_ORDER_MARK)) {
        return text.into();
    }
    text.replace("\r\n", "\n").replace('\r', "\n").replace(BYTE_ORDER_MARK, "").into()
}

/// A file of any size as a stream, with its byte-order mark heeded and LF for each line end.
/// Without such a mark, the other bytes pass as they are.
///
/// The first read waits for three bytes, which could be the mark.
pub fn stream(source: impl Read) -> impl BufRead {
    open(source)
}

type Stream<R> = BufReader<LineFeeds<DecodeReaderBytes<R, Vec<u8>>>>;

fn open<R: Read>(source: R) -> Stream<R> {
    let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    BufReader::new(LineFeeds { source, after_cr: false })
}

/// Turns CR and CRLF into LF. It never waits to see what follows a CR.
struct LineFeeds<R> {
    source: R,
    after_cr: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.source.read(buffer)?;
            if len == 0 || !self.after_cr && !buffer[..len].contains(&b'\r') {
                return Ok(len);
            }
            let mut kept = 0;
            for at in 0..len {
                let byte = buffer[at];
                if !(self.after_cr && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_cr = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// A [`stream`] one line at a time. It holds no more of the file than that line.
///
/// ```
/// let mut lines = gamecore::text::Lines::new(&b"one\rtwo"[..], 80);
/// assert_eq!(lines.next_line()?, Some("one"));
/// assert_eq!(lines.next_line()?, Some("two"));
/// assert_eq!((lines.number(), lines.next_line()?), (2, None));
/// # Ok::<(), gamecore::text::LineError>(())
/// ```
pub struct Lines<R> {
    source: Stream<R>,
    limit: usize,
    bytes: Vec<u8>,
    line: String,
    number: usize,
    /// Whether the rest of a line that was too long is still to be skipped.
    overlong: bool,
}

impl<R: Read> Lines<R> {
    /// Reads lines of at most `limit` bytes.
    pub fn new(source: R, limit: usize) -> Self {
        let source = open(source);
        Lines { source, limit, bytes: Vec::new(), line: String::new(), number: 0, overlong: false }
    }

    /// The next line without its end, or `None` at the end of the file.
    ///
    /// # Errors
    /// The source fails, or the line is too long. After a line that is too long, the next call
    /// reads the line that follows it.
    pub fn next_line(&mut self) -> Result<Option<&str>, LineError> {
        if std::mem::take(&mut self.overlong) {
            self.source.skip_until(b'\n').map_err(LineError::Io)?;
        }
        self.bytes.clear();
        let mut source = self.source.by_ref().take((self.limit as u64).saturating_add(1));
        if source.read_until(b'\n', &mut self.bytes).map_err(LineError::Io)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        self.bytes.pop_if(|byte| *byte == b'\n');
        if self.bytes.len() > self.limit {
            self.overlong = true;
            return Err(LineError::TooLong(self.limit));
        }
        self.line.clear();
        self.line.push_str(&decoded(&self.bytes));
        Ok(Some(&self.line))
    }

    /// The line that was last read.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The number of the line that was last read or refused, from 1.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The source failed.
    #[error(transparent)]
    Io(io::Error),
    /// The line has more than so many bytes.
    #[error("the line is longer than the limit of {} KiB", *.0 as f64 / 1024.0)]
    TooLong(usize),
}
