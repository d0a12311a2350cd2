//! Links to HexWorld, Hexplorer and trmph: `#SIZE,MOVES`, with the moves run together.

mod write;

use super::source::{Source, after, cell_name, span};
use super::{Action, Format, Record};
use crate::caption::offset;
use crate::{Color, Error, Move, Position};

/// A link may stand in a sentence, in brackets or in quotes.
fn is_inside(c: char) -> bool {
    !c.is_whitespace() && !"\"'<>()[]`“”".contains(c)
}

/// Each link, with its address if it has one.
pub(super) fn links(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let words = line.split(|c| !is_inside(c));
        let words = words.map(|word| word.trim_end_matches(['.', ';', '!', '?']));
        words.filter_map(move |word| match word.split_once('#') {
            Some(("", _)) => starts_bare(&line[offset(line, word)..]).then_some(word),
            Some((address, _)) => site(address).map(|_| word),
            None => (!word.is_empty() && word == line.trim() && is_unmarked(word)).then_some(word),
        })
    })
}

/// The sites also have pages for other games, whose links look the same.
fn site(address: &str) -> Option<Format> {
    let address = address.to_ascii_lowercase();
    if address.contains("trmph.com/hex") {
        Some(Format::Trmph)
    } else {
        let is_known = address.contains("hexworld.org/board") || address.contains("/hexplorer");
        is_known.then_some(Format::HexWorld)
    }
}

/// The size, the options for the display, and the rest.
fn parts(fragment: &str) -> (&str, &str, &str) {
    let (head, rest) = span(fragment, |c| c.is_ascii_alphanumeric());
    let past_digits = |text| span(text, |c| c.is_ascii_digit()).1;
    let options = after(past_digits(head), "x").map_or(past_digits(head), past_digits);
    (&head[..head.len() - options.len()], options, rest)
}

fn are_options(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || "rcnm".contains(c.to_ascii_lowercase()))
}

/// Whether the text starts with a link that has its `#` but no address. "#3, by Hein" is none.
pub(super) fn starts_bare(text: &str) -> bool {
    let Some((size, options, rest)) = text.strip_prefix('#').map(parts) else { return false };
    let has_moves = rest.strip_prefix(',').is_some_and(|moves| moves.starts_with(is_inside));
    size.starts_with(|c: char| c.is_ascii_digit())
        && (has_moves || !options.is_empty() && are_options(options))
}

/// Whether a word with no `#` is a link all the same, and not a list of moves such as `5,a1,b2`.
fn is_unmarked(word: &str) -> bool {
    let (size, options, rest) = parts(word);
    let Some(moves) = rest.strip_prefix(',') else { return false };
    let has_cursor = moves.split_once(',').is_some_and(|(played, later)| {
        !later.contains(',') && cell_name(played).is_some_and(|(_, more)| !more.is_empty())
    });
    size.starts_with(|c: char| c.is_ascii_digit())
        && are_options(options)
        && (!options.is_empty() || are_moves(moves) && (moves.contains(':') || has_cursor))
}

fn are_moves(text: &str) -> bool {
    let past_one = |rest| {
        let code = || special(after(rest, ":")?, Color::Black).map(|(_, more)| more);
        cell_name(rest).map(|(_, more)| more).or_else(code).or(after(rest, ","))
    };
    std::iter::successors(Some(text), |&rest| past_one(rest)).skip(1).any(str::is_empty)
}

/// Reads the link that takes the first `length` bytes.
pub(super) fn read(source: Source<'_>, length: usize) -> Result<Record, Error> {
    let (link, beyond) = source.text.split_at(length);
    let (address, fragment) = link.split_once('#').unwrap_or(("", link));
    let (size, options, mut rest) = parts(fragment);
    if !are_options(options) {
        return Err(source.expected("a comma before the moves", options));
    }
    let format = site(address).or(Some(Format::HexWorld));
    let mut record = Record { format, ..Record::new(Position::new(source.parse(size)?)) };
    // A swap follows a cell, whose letter is small unless the case of the whole link was changed.
    let is_shouted = !link.contains(|c: char| c.is_ascii_lowercase());

    let mut commas = 0;
    let mut shown = None;
    while !rest.is_empty() {
        let place = rest;
        let mover = record.position().to_move();
        let turn;
        if let Some(more) = after(rest, ",").or(after(rest, "%2c")) {
            commas += 1;
            match commas {
                1 => {}
                2 => shown = Some(record.cursor),
                _ if more.is_empty() => {}
                _ => return Err(source.expected("a move", place)),
            }
            rest = more;
            continue;
        } else if let Some(code) = after(rest, ":").or(after(rest, "%3a")) {
            if is_shouted && code.starts_with('S') {
                let why = "the link is all in capitals, so :S may be either kind of swap";
                return Err(source.fault(place, Error::Ambiguous(why)));
            }
            (turn, rest) = special(code, mover)
                .ok_or_else(|| source.expected(":s, :S, :p, :rb, :rw, :fb or :fw", place))?;
        } else {
            let (name, more) = cell_name(rest).ok_or_else(|| source.expected("a move", place))?;
            (turn, rest) = ((mover, Action::Move(Move::Place(source.parse(name)?))), more);
        }
        source.play(&mut record, place, turn.0, turn.1)?;
    }
    let next = span(beyond.trim_start(), is_inside).0;
    if is_continuation(next) {
        return Err(source.fault(next, Error::Ambiguous("these moves are cut off from the link")));
    }
    record.cursor = shown.unwrap_or(record.cursor);
    record.bookmark();
    Ok(record)
}

/// Whether the word after a link could be the rest of it, broken off by a mail program. The break
/// may fall inside a row's number.
fn is_continuation(word: &str) -> bool {
    let moves = word.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(word);
    moves != "," && are_moves(moves) && !is_unmarked(word)
}

fn special(code: &str, mover: Color) -> Option<((Color, Action), &str)> {
    if let Some(rest) = code.strip_prefix('S') {
        return Some(((mover, Move::SwapSides.into()), rest));
    }
    let turns = [
        ("s", mover, Move::SwapPieces.into()),
        ("p", mover, Action::Pass),
        ("rb", Color::Black, Action::Resign),
        ("rw", Color::White, Action::Resign),
        ("fb", Color::Black, Action::Forfeit),
        ("fw", Color::White, Action::Forfeit),
    ];
    turns.into_iter().find_map(|(name, color, action)| Some(((color, action), after(code, name)?)))
}
