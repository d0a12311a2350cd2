//! The phrases in which a caption names the player to move, such as "White to play and win".

use std::ops::Range;

use crate::{Cell, Color};

/// How many bytes are looked at on each side of a colour's name. The longest phrase takes half.
const REACH: usize = 48;

/// After these, "Red to play" only says what Red could or must do.
const HYPOTHETICAL: [&str; 9] =
    ["for", "force", "forces", "forcing", "allow", "allows", "allowing", "want", "wants"];

/// A phrase that names the player to move.
#[derive(Clone, Debug)]
pub(crate) struct Phrase<'a> {
    pub color: Color,
    /// The colour as it is written, which may be Red or Blue.
    pub name: &'a str,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

/// Each such phrase in the text.
pub(crate) fn phrases(text: &str) -> impl Iterator<Item = Phrase<'_>> {
    words(text).filter_map(|name| {
        let color = player(name)?;
        let start = offset(text, name);
        let end = start + name.len();
        // A phrase does not run on past the end of a clause.
        let stops = ['.', ',', ';', '!', '?'];
        let before = text[text.ceil_char_boundary(start.saturating_sub(REACH))..start]
            .rsplit(stops)
            .next()?;
        let after = text[end..text.floor_char_boundary(end + REACH)].split(stops).next()?;
        let span = match name_first(before, after) {
            Some(last) => start..offset(text, last) + last.len(),
            None => offset(text, name_last(before, after)?)..end,
        };
        Some(Phrase { color, name, span })
    })
}

/// The last word of a phrase such as "Red to move", given the text on each side of "Red".
fn name_first<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    let previous = words(before).next_back().unwrap_or_default();
    if HYPOTHETICAL.iter().any(|word| word.eq_ignore_ascii_case(previous)) {
        return None;
    }
    let lowered = after.to_ascii_lowercase();
    let length = match words(&lowered).collect::<Vec<_>>()[..] {
        // "Red to play at c3" names a move, and not the turn.
        ["to", "play", next, ..] if next == "at" || next.parse::<Cell>().is_ok() => return None,
        ["to", "move" | "play", ..] | ["s", "turn", ..] | ["s", "move"] => 2,
        ["moves" | "plays" | "goes", "first" | "next", ..] => 2,
        ["is", "to", "move" | "play", ..] | ["moves" | "plays", "and", "wins", ..] => 3,
        _ => return None,
    };
    words(after).nth(length - 1)
}

/// The first word of a phrase such as "to move: Red", given the text on each side of "Red".
fn name_last<'a>(before: &'a str, after: &str) -> Option<&'a str> {
    let label = before.trim_end().strip_suffix([':', '='])?;
    if words(after.lines().next().unwrap_or_default()).next().is_some() {
        return None;
    }
    let lowered = label.to_ascii_lowercase();
    let length = match words(&lowered).collect::<Vec<_>>()[..] {
        [.., name, "to" | "s", _] if player(name).is_some() => return None,
        [.., "to", "move" | "play"] => 2,
        [.., "turn"] => 1,
        _ => return None,
    };
    words(label).nth_back(length - 1)
}

/// The player that a word names. Older pages name the players by the way that they go.
pub(crate) fn player(word: &str) -> Option<Color> {
    let names = [["black", "red", "vertical"], ["white", "blue", "horizontal"]];
    let is_named =
        |color: &Color| names[*color as usize].iter().any(|it| it.eq_ignore_ascii_case(word));
    Color::ALL.into_iter().find(is_named)
}

/// The runs of letters and digits.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Where a slice of the text starts in it.
pub(crate) fn offset(text: &str, slice: &str) -> usize {
    (slice.as_ptr() as usize).saturating_sub(text.as_ptr() as usize)
}
