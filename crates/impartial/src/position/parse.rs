//! Heaps, positions and moves from text, as people type them.

use std::str::FromStr;

use gamecore::text;

use crate::prose::excerpt;
use crate::rules::is_digit_group;
use crate::{MAX_HEAP, Move, Position, Rules, RulesError};

/// The most heaps in a position that is read. Each winning move is printed with all of them.
const MAX_HEAPS: usize = 1000;

/// The spaces that group the digits of one number in print: no-break, thin, and narrow no-break.
const GROUPING_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

/// Why a text is not a heap, a position or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A word is not a whole number.
    #[error("{0:?} is not the size of a heap: write a whole number, like 12 or 10^6")]
    NotNumber(String),
    /// A number is negative.
    #[error("a heap cannot be negative: {0}")]
    Negative(String),
    /// A number is above [`MAX_HEAP`].
    #[error("a heap of {0} is over the limit of 10^18")]
    TooLarge(String),
    /// The digits may be the end of a larger number, as in `10 000`.
    #[error(
        "{0:?} may be a heap or part of one: write 10000 or 10_000, with no space or leading 0"
    )]
    Grouped(String),
    /// One heap of a position cannot be read.
    #[error("heap {place} of {game}: {cause}")]
    Heap {
        /// Its place after the game, from 1.
        place: usize,
        /// The game's name.
        game: String,
        /// What is wrong with it.
        cause: Box<ParseError>,
    },
    /// A game cannot be read.
    #[error("in the game {text:?}: {cause}")]
    Game {
        /// How its text begins.
        text: String,
        /// What is wrong with it.
        cause: RulesError,
    },
    /// The text is empty, or so is one side of a `+`.
    #[error("a game is missing: write GAME HEAP..., or several of those joined by +")]
    NoGame,
    /// No heap follows this game.
    #[error("no heap follows the game {0}")]
    NoHeap(String),
    /// A position has more than 1,000 heaps.
    #[error("there are more heaps than the limit of {MAX_HEAPS}")]
    TooManyHeaps,
    /// A move lacks its heap, or what it leaves.
    #[error("name a heap and say what you leave of it, or 0 for nothing")]
    Incomplete,
    /// A move is in a heap that the position lacks.
    #[error("there is no heap of {0}")]
    NoSuchHeap(u64),
    /// A move is against the rules.
    #[error("the rules do not allow that move")]
    Illegal,
    /// A move could be made in heaps of different games.
    #[error("that is a move in more than one game, so put the game's name first")]
    Ambiguous,
}

/// Reads the size of a heap: digits, or a power such as `10^18` or `5e6`.
///
/// # Errors
/// The text is not a whole number from 0 to [`MAX_HEAP`].
pub fn parse_heap(text: &str) -> Result<u64, ParseError> {
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    let plain = text.trim().replace('_', "");
    let (factor, base, exponent) = match (plain.split_once('^'), plain.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => ("1", base, exponent),
        (_, Some((factor, exponent))) => (factor, "10", exponent),
        _ => (&*plain, "1", "0"),
    };
    if plain.strip_prefix('-').is_some_and(is_number) {
        return Err(ParseError::Negative(excerpt(text)));
    }
    if ![factor, base, exponent].into_iter().all(is_number) {
        return Err(ParseError::NotNumber(excerpt(text)));
    }
    let size = || {
        let power = base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?)?;
        power.checked_mul(factor.parse().ok()?).filter(|&size| size <= MAX_HEAP)
    };
    size().ok_or_else(|| ParseError::TooLarge(excerpt(text)))
}

/// A heap at this place, from 1, in a list. `10 000` is not read as heaps of 10 and 0.
fn listed_heap(word: &str, place: usize) -> Result<u64, ParseError> {
    if place > 1 && is_digit_group(word) {
        return Err(ParseError::Grouped(word.to_owned()));
    }
    parse_heap(word)
}

/// The words of a line. A number that is printed with spaces in it is refused, and not taken for two.
fn words(line: &str) -> Result<Vec<&str>, ParseError> {
    for (at, space) in line.match_indices(GROUPING_SPACES) {
        let after = &line[at + space.len()..];
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 3 && line[..at].ends_with(|before: char| before.is_ascii_digit()) {
            return Err(ParseError::Grouped(after[..digits].to_owned()));
        }
    }
    Ok(line.split_whitespace().collect())
}

impl Position {
    /// Reads a position that is split into words already, as a command line is.
    ///
    /// # Errors
    /// The words are not `GAME HEAP...` or several of those joined by `+`, or they give more than
    /// 1,000 heaps.
    pub fn from_words(words: &[&str]) -> Result<Position, ParseError> {
        let mut heaps = Vec::new();
        for term in words.split(|&word| word == "+") {
            let (game, sizes) = term.split_first().ok_or(ParseError::NoGame)?;
            let rules: Rules =
                game.parse().map_err(|cause| ParseError::Game { text: excerpt(game), cause })?;
            if sizes.is_empty() {
                return Err(ParseError::NoHeap(rules.to_string()));
            }
            if heaps.len() + sizes.len() > MAX_HEAPS {
                return Err(ParseError::TooManyHeaps);
            }
            for (word, place) in sizes.iter().zip(1..) {
                let size = listed_heap(word, place).map_err(|cause| ParseError::Heap {
                    place,
                    game: rules.to_string(),
                    cause: Box::new(cause),
                })?;
                heaps.extend((size > 0).then(|| super::Heap { rules: rules.clone(), size }));
            }
        }
        Ok(Position::sorted(heaps))
    }

    /// Reads a move: a heap and what is left of it, as in `9 7`, `9 -> 3 4` or `kayles 2 0`.
    ///
    /// # Errors
    /// The text is not exactly one of the position's moves.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        let line = text::clean(text).replace("->", " ").replace('→', " ");
        let words = words(&line)?;
        let game = words.first().and_then(|word| word.parse::<Rules>().ok());
        let sizes = words[usize::from(game.is_some())..].iter().zip(1..);
        let sizes: Vec<u64> =
            sizes.map(|(word, place)| listed_heap(word, place)).collect::<Result<_, _>>()?;
        let Some((&size, left @ [_, ..])) = sizes.split_first() else {
            return Err(ParseError::Incomplete);
        };
        let named = self.distinct().filter(|(_, heap)| {
            heap.size == size && game.as_ref().is_none_or(|game| *game == heap.rules)
        });
        let mut named = named.peekable();
        if named.peek().is_none() {
            return Err(ParseError::NoSuchHeap(size));
        }
        let mut legal = named.filter_map(|(index, _)| self.find_move(index, left));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(_), Some(_)) => Err(ParseError::Ambiguous),
            (None, _) => Err(ParseError::Illegal),
        }
    }
}

/// `kayles 3 10^6`, or with several games `nim 3 4 + kayles 5`.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        Position::from_words(&words(&text::clean(text))?)
    }
}
