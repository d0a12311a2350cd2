//! Users' text in SVG and HTML.

use std::fmt::{self, Display, Write};

/// Text that stays text in SVG and HTML. What XML cannot hold becomes U+FFFD.
///
/// ```
/// assert_eq!(gamecore::escape("a<b").to_string(), "a&#60;b");
/// ```
pub fn escape(text: &str) -> impl Display {
    fmt::from_fn(move |f| Escaper(f).write_str(text))
}

/// Escapes all that is written through it.
pub(super) struct Escaper<'a>(pub &'a mut dyn Write);

impl Write for Escaper<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut written = 0;
        for (at, c) in text.char_indices() {
            let replacement = match c {
                '<' => "&#60;",
                '>' => "&#62;",
                '&' => "&#38;",
                '"' => "&#34;",
                '\'' => "&#39;",
                // A parser would turn these three into spaces in an attribute.
                '\t' => "&#9;",
                '\n' => "&#10;",
                '\r' => "&#13;",
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}",
                _ => continue,
            };
            self.0.write_str(&text[written..at])?;
            self.0.write_str(replacement)?;
            written = at + c.len_utf8();
        }
        self.0.write_str(&text[written..])
    }
}
