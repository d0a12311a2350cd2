//! Plain move lists, such as `11x11 1. a2 swap 2. f6 g5`.

use super::source::{Source, after, cell_name, span};
use super::{Action, Format, Reader, Record};
use crate::caption::offset;
use crate::{Cell, Color, Error, Move, Position, Size};

fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let words =
        lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)));
    // A move's number may be written against it.
    let parts = words.flat_map(|word| word.split_inclusive(['.', ')', ':']));
    parts.filter(|word| !word.trim_matches(['.', ':']).is_empty())
}

/// Whether the text has a move, or is a size alone.
pub(super) fn is_one(text: &str) -> bool {
    let is_drawn = text.contains("..");
    let is_move = |word: &str| match cell_name(word) {
        // A faulty diagram's row can end in a cell, such as `O1`.
        Some((name, _)) => {
            name.parse::<Cell>().is_ok() && !(is_drawn && word.starts_with(['O', 'R', 'B']))
        }
        None => after(word, "resign").is_some() || word.parse::<Action>().is_ok(),
    };
    let is_size = |word: &str| word.contains(['x', 'X']) && word.parse::<Size>().is_ok();
    words(text).any(is_move) || words(text).all(is_size) && words(text).count() == 1
}

pub(super) fn read(source: Source<'_>, reader: &Reader) -> Result<Record, Error> {
    let text = source.text;
    let mut words = words(text).peekable();
    let named = |word: &&str| {
        ["size", "boardsize"].iter().any(|it| word.trim_end_matches(':').eq_ignore_ascii_case(it))
    };
    let announced = words.next_if(named).is_some();
    let written = words.next_if(|word| {
        let sized = word.starts_with(|c: char| c.is_ascii_digit()) && !word.ends_with(['.', ')']);
        announced || sized && word.trim_end_matches(':') != "1"
    });
    let written: Option<Size> =
        written.map(|word| source.parse(word.trim_end_matches(':'))).transpose()?;
    let start = Position::new(written.or(reader.size).ok_or(Error::UnknownSize)?);
    let mut record = Record { format: Some(Format::MoveList), ..Record::new(start) };

    let comments = text.lines().filter_map(|line| Some(line.split_once('#')?.1.trim()));
    let mut comments = comments.filter(|comment| !comment.is_empty()).peekable();
    let mut tagged = None;
    let mut tags = 0;
    // The first word that has no colour of its own, though one came before.
    let mut untagged = None;
    for whole in words {
        while let Some(comment) = comments.next_if(|it| offset(text, it) < offset(text, whole)) {
            record.comment(comment);
        }
        let mut word = whole.trim_end_matches(['.', ')', ':']);
        if let (digits, "") = span(word, |c| c.is_ascii_digit()) {
            // Moves are numbered singly or in pairs. Any other number shows that one is missing.
            let moves = record.current().number();
            if !digits.parse().is_ok_and(|n: usize| n == moves + 1 || n == moves / 2 + 1) {
                return Err(source.expected("the number of the next move", whole));
            }
            continue;
        }
        let initial = Color::ALL.into_iter().find(|it| word.eq_ignore_ascii_case(&it.name()[..1]));
        if let Some(color) = initial.or(word.parse().ok()).filter(|_| tagged.is_none()) {
            tagged = Some((color, whole));
            tags += 1;
            continue;
        }
        if tagged.is_none() && tags > 0 {
            untagged.get_or_insert(whole);
        }
        // "Black: a1 b2 White: c3" lists stones, and not moves.
        if let Some(place) = untagged.filter(|_| tags > 1) {
            let why = "this may be the next move, or another stone of the colour before it: \
                       give every move its colour";
            return Err(source.fault(place, Error::Ambiguous(why)));
        }
        while !word.is_empty() {
            let (action, rest) = next_action(source, &mut record, word)?;
            let color = tagged.take().map_or(record.position().to_move(), |(color, _)| color);
            source.play(&mut record, word, color, action)?;
            word = rest;
        }
    }
    comments.for_each(|comment| record.comment(comment));
    match tagged {
        Some((_, place)) => Err(source.expected("a move after the colour", place)),
        None => Ok(record),
    }
}

fn next_action<'a>(
    source: Source<'_>,
    record: &mut Record,
    word: &'a str,
) -> Result<(Action, &'a str), Error> {
    if let Some((name, rest)) = cell_name(word) {
        return Ok((source.parse(name)?, rest));
    }
    let named = [Move::SwapPieces.into(), Move::SwapSides.into(), Action::Pass, Action::Forfeit];
    let named = named.into_iter().find_map(|it| Some((it, after(word, &it.to_string())?)));
    if let Some(found) = named {
        Ok(found)
    } else if let Some(rest) = after(word, "resigns").or(after(word, "resign")) {
        Ok((Action::Resign, rest))
    } else if let Some(rest) = after(word, "swap") {
        source.warn(record, word, "swap is taken as swap-pieces, and not as swap-sides");
        Ok((Move::SwapPieces.into(), rest))
    } else {
        Err(source.expected("a move", word))
    }
}
