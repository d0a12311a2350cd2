//! A record in brief, and what a copy of it lacks.

use std::fmt;

use super::{Node, Record};

/// The position at a record's cursor, and what is known of its file.
///
/// It prints as a [`Diagram`](crate::Diagram) that reads back.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a>(&'a Record);

impl Record {
    /// The record in brief.
    pub fn summary(&self) -> Summary<'_> {
        Summary(self)
    }

    /// What this record has more of than a copy has, in words such as `2 comments`. A link and a wiki
    /// diagram have no place for most of a record, so this tells what an export leaves out.
    pub fn missing_from(&self, copy: &Record) -> Vec<String> {
        let names = [
            ["move", "moves"],
            ["variation", "variations"],
            ["comment", "comments"],
            ["other property", "other properties"],
        ];
        let missing = self.contents().into_iter().zip(copy.contents()).zip(names);
        let words = missing.filter_map(|((whole, kept), [one, many])| {
            let count = whole.checked_sub(kept).filter(|&count| count > 0)?;
            Some(format!("{count} {}", if count == 1 { one } else { many }))
        });
        words.collect()
    }

    /// How many moves its main line has, and how many variations, comments and other properties.
    fn contents(&self) -> [usize; 4] {
        let [mut variations, mut comments, mut others] = [0; 3];
        let mut nodes: Vec<Node<'_>> = vec![self.root()];
        while let Some(node) = nodes.pop() {
            let has_comment = usize::from(node.comment().is_some());
            variations += node.children().count().saturating_sub(1);
            comments += has_comment;
            others += node.entry().properties.len() - has_comment;
            nodes.extend(node.children());
        }
        let turns = self.main_line().filter(|node| node.turn().is_some()).count();
        [turns, variations, comments, others]
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0.position();
        match position.winner() {
            Some(winner) => write!(f, "{position}\n# The game is over: {winner} has won."),
            None => position.fmt(f),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Summary<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let record = self.0;
        let mut map = serializer.serialize_map(None)?;
        crate::serial::position(&mut map, record.position())?;
        map.serialize_entry("winner", &record.position().winner())?;
        if let Some(format) = record.format {
            map.serialize_entry("format", &format.to_string())?;
            map.serialize_entry("games", &record.games)?;
            map.serialize_entry("moves", &record.moves())?;
            map.serialize_entry("warnings", &record.warnings)?;
        }
        map.end()
    }
}
