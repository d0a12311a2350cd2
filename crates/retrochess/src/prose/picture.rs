//! Diagrams, as text and as SVG.

use std::fmt::Write;

use cozy_chess::{Color, File, Rank, Square};

use crate::board::geometry::shade;
use crate::notation::fen::letter;
use crate::{Move, Position};

/// The side of a square, and the margin that holds the ranks' and files' names.
const SQUARE: usize = 40;
const MARGIN: usize = 20;

/// Outlines within a square, in the order of [`Piece`](cozy_chess::Piece). They need no font.
const SHAPES: [&str; 6] = [
    "M11 34q0-7 6-11l-3-1 3-4a5 5 0 1 1 6 0l3 4-3 1q6 4 6 11z",
    "M12 34q0-8 8-14l-5 1-4 3-4-4 7-10 1-5 4 4q13 2 12 25zM15 14h1",
    "M9 34l2-4h5q-9-9 3-20a2.5 2.5 0 1 1 2 0q12 11 3 20h5l2 4zM20 17v8M17 21h6",
    "M9 34v-4h3l2-3V16l-3-3V7h4v3h3V7h4v3h3V7h4v6l-3 3v11l2 3h3v4z",
    "M10 34l1-7-6-16 8 10 1-14 6 13 6-13 1 14 8-10-6 16 1 7zM12 29h16",
    "M11 34v-6C0 17 11 11 18.5 18v-7h-3V8h3V5h3v3h3v3h-3v7C29 11 40 17 29 28v6zM13 29h14",
];

/// The top left corner of `square` in the picture.
fn corner(square: Square) -> (usize, usize) {
    (MARGIN + SQUARE * square.file() as usize, SQUARE * (7 - square.rank() as usize))
}

impl Position {
    /// The board in nine lines of text, which parse as a [`Diagram`](crate::Diagram).
    pub fn diagram(&self) -> String {
        let mut text = String::new();
        for &rank in Rank::ALL.iter().rev() {
            text.push(rank.into());
            for file in File::ALL {
                let unit = self.unit_on(Square::new(file, rank));
                text.extend([' ', unit.map_or('.', |(color, piece)| letter(color, piece))]);
            }
            text.push('\n');
        }
        text + "  a b c d e f g h"
    }

    /// The board as an SVG picture, with the two squares of `last` marked.
    pub fn svg(&self, last: Option<Move>) -> String {
        let size = MARGIN + 8 * SQUARE;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{size}\" height=\"{size}\" viewBox=\"0 0 {size} {size}\" role=\"img\" \
             font-family=\"sans-serif\" font-size=\"12\" text-anchor=\"middle\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\"><title>{self:#}</title><rect width=\"{size}\" height=\"{size}\" fill=\"#fff\"/>"
        );
        for square in Square::ALL {
            let (x, y) = corner(square);
            let marked = last.is_some_and(|last| [last.from(), last.to()].contains(&square));
            let fill = [["#b08a66", "#efdcbc"], ["#b9b244", "#e4df7c"]][usize::from(marked)]
                [shade(square)];
            let _ = write!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{SQUARE}\" height=\"{SQUARE}\" fill=\"{fill}\"/>"
            );
            if square.file() == File::A {
                let _ = write!(
                    svg,
                    "<text x=\"{}\" y=\"{}\">{}</text>",
                    MARGIN / 2,
                    y + 24,
                    square.rank()
                );
            }
            if square.rank() == Rank::First {
                let _ = write!(
                    svg,
                    "<text x=\"{}\" y=\"{}\">{}</text>",
                    x + SQUARE / 2,
                    size - 5,
                    square.file()
                );
            }
            if let Some((color, piece)) = self.unit_on(square) {
                let (fill, line) =
                    if color == Color::White { ("#fff", "#111") } else { ("#222", "#000") };
                let _ = write!(
                    svg,
                    "<path transform=\"translate({x} {y})\" d=\"{}\" fill=\"{fill}\" stroke=\"{line}\" stroke-width=\"1.5\"/>",
                    SHAPES[piece as usize]
                );
            }
        }
        svg + "</svg>\n"
    }
}
