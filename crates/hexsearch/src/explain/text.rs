//! An explanation as plain text.

use std::fmt::{self, Display, Formatter};

use hexboard::{Diagram, Mark};

use super::Explanation;
use super::line::Fight;
use super::prose::{Item, Medium};

/// The columns of a screen.
const WIDTH: usize = 100;

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let diagram = Diagram::new(self.position())
            .with_mark(self.tries().and_then(Fight::mustplay).unwrap_or_default(), Mark::Plus);
        writeln!(f, "{}", diagram.with_mark(self.winning_moves(), Mark::Star))?;
        write_item(f, Item::default().say(self.headline()), 0)?;
        for section in self.sections() {
            write!(f, "\n\n{}", section.title)?;
            for item in section.items.iter().filter(|item| item.medium != Medium::Page) {
                write_item(f, item, 2 + 2 * item.depth)?;
            }
        }
        Ok(())
    }
}

/// Starts a line, and breaks it between words.
fn write_item(f: &mut Formatter<'_>, item: &Item, indent: usize) -> fmt::Result {
    let text: String = item.spans.iter().map(|(words, _)| words.as_str()).collect();
    let mut column = WIDTH;
    let mut margin = indent;
    for word in text.split(' ') {
        if column + 1 + word.len() > WIDTH {
            write!(f, "\n{:margin$}{word}", "")?;
            (column, margin) = (margin + word.len(), if indent == 0 { 0 } else { indent + 4 });
        } else {
            write!(f, " {word}")?;
            column += 1 + word.len();
        }
    }
    Ok(())
}
