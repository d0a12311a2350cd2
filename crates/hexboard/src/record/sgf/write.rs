//! Writing SGF, in the dialect that HexGui reads.

use crate::record::{Node, Record};
use crate::{CellSet, Color, Position};

enum Piece<'a> {
    Node(Node<'a>),
    Bracket(&'static str),
}

impl Record {
    /// The whole record as SGF in UTF-8, with its variations, comments and other properties.
    pub fn sgf(&self) -> String {
        let mut text = String::from("(");
        let mut pieces = vec![Piece::Bracket(")\n"), Piece::Node(self.root())];
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Bracket(bracket) => text += bracket,
                Piece::Node(node) => {
                    write_node(&mut text, node);
                    let children: Vec<_> = node.children().collect();
                    let [open, close] = if children.len() > 1 { ["\n(", ")"] } else { ["\n", ""] };
                    for child in children.into_iter().rev() {
                        pieces.extend([
                            Piece::Bracket(close),
                            Piece::Node(child),
                            Piece::Bracket(open),
                        ]);
                    }
                }
            }
        }
        text
    }
}

fn tag(color: Color) -> &'static str {
    ["B", "W"][color as usize]
}

fn write_node(text: &mut String, node: Node<'_>) {
    let (position, size) = (node.position(), node.position().size());
    text.push(';');
    if node.parent().is_none() {
        *text += concat!("FF[4]GM[11]CA[UTF-8]AP[hexboard:", env!("CARGO_PKG_VERSION"), "]");
        let rows =
            if size.rows() == size.cols() { String::new() } else { format!(":{}", size.rows()) };
        *text += &format!("SZ[{}{rows}]", size.cols());
    }
    if let Some((color, action)) = node.turn() {
        *text += &format!("{}[{action}]", tag(color));
    } else {
        let before = node.parent().map_or(Position::new(size), |parent| *parent.position());
        let [black, white] = Color::ALL.map(|color| position.stones(color) - before.stones(color));
        for (name, cells) in
            [("AB", black), ("AW", white), ("AE", position.empty() - before.empty())]
        {
            if cells != CellSet::EMPTY {
                write_property(text, name, cells.iter().map(|cell| cell.to_string()));
            }
        }
        if *position != before {
            *text += &format!("PL[{}]", tag(position.to_move()));
        }
    }
    for (name, values) in &node.entry().properties {
        write_property(text, name, values.iter().cloned());
    }
    if node.record.bookmark == Some(node.at) {
        *text += "IP[]";
    }
}

fn write_property(text: &mut String, name: &str, values: impl Iterator<Item = String>) {
    *text += name;
    for value in values {
        text.push('[');
        // In a label or a figure's name, one colon parts the value and any other is text.
        let parting = value.find(':').filter(|_| matches!(name, "LB" | "FG"));
        for (at, c) in value.char_indices() {
            let is_special =
                matches!(c, ']' | '\\') || c == ':' && parting.is_some_and(|it| it < at);
            text.extend(is_special.then_some('\\'));
            text.push(if c == '\0' { '\u{fffd}' } else { c });
        }
        text.push(']');
    }
}
