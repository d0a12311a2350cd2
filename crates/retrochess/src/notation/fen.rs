//! FEN, EPD and drawn boards, read and written.

use std::fmt::{self, Write};
use std::str::FromStr;

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::layout;
use crate::Diagram;
use crate::board::geometry::{EMPTY, height};
use crate::board::position::{Passant, Position};

/// The longest text that is read as a position, in bytes.
const MAX_TEXT: usize = 16 << 10;
/// The most characters of the user's text that a message repeats.
const MAX_QUOTED: usize = 40;

const RIGHTS: [(char, Square); 4] =
    [('K', Square::H1), ('Q', Square::A1), ('k', Square::H8), ('q', Square::A8)];
/// White's and then Black's figurines, in the order of [`Piece`].
const FIGURINES: [[char; 6]; 2] = [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

/// Why a text is not a position. An impossible position is no error: it is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum ParseError {
    #[error("the position is empty")]
    Empty,
    #[error("the position is {bytes} bytes long, and the limit is {MAX_TEXT}")]
    #[non_exhaustive]
    TooLong { bytes: usize },
    #[error("the board has {found} ranks, not 8")]
    #[non_exhaustive]
    Ranks { found: usize },
    #[error("rank {rank} has {found} squares, not 8")]
    #[non_exhaustive]
    Squares { rank: usize, found: usize },
    #[error("{found:?} on rank {rank} is not a unit: White's are KQRBNP and Black's kqrbnp")]
    #[non_exhaustive]
    Unit { rank: usize, found: char },
    #[error("rank {rank} has two digits in a row")]
    #[non_exhaustive]
    Digits { rank: usize },
    #[error("the {field} is {found:?}, but should be {expected}")]
    #[non_exhaustive]
    Field { field: &'static str, found: String, expected: &'static str },
    #[error("the {field} is missing")]
    #[non_exhaustive]
    Missing { field: &'static str },
    #[error("line {line} has a second position, and only one can be read")]
    #[non_exhaustive]
    SecondPosition { line: usize },
    #[error("{found:?} on line {line} comes before the FEN; begin a comment's line with #")]
    #[non_exhaustive]
    Preamble { line: usize, found: String },
    #[error("the board is drawn from Black's side; draw it with a8 at the top left")]
    Flipped,
}

impl FromStr for Diagram {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map(|read| read.0)
    }
}

/// Every field must be given, though that for en passant may be given as `?`.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (diagram, has_four_fields) = read(text)?;
        let missing = |field| ParseError::Missing { field };
        let turn = diagram.turn.ok_or(missing("side to move"))?;
        let castling = diagram.castling.ok_or(missing("castling field"))?;
        let passant = diagram.passant.or(has_four_fields.then_some(Passant::Open));
        let passant = passant.ok_or(missing("en-passant field"))?;
        Ok(Position { turn, castling, passant, ..diagram.board }.narrowed())
    }
}

/// The diagram, and whether the text goes on as far as the en-passant field.
fn read(text: &str) -> Result<(Diagram, bool), ParseError> {
    if text.len() > MAX_TEXT {
        return Err(ParseError::TooLong { bytes: text.len() });
    }
    let text = gamecore::text::clean(text);
    let (rows, words) = layout::split(&text)?;
    let board = read_board(&rows)?;
    let field = |index| words.get(index).copied().filter(|&field: &&str| field != "?");
    let turn = field(0).map(read_turn).transpose()?;
    let castling = field(1).map(read_castling).transpose()?;
    let passant = field(2).map(read_passant).transpose()?;
    check_tail(words.get(3..).unwrap_or_default())?;
    Ok((Diagram { board, turn, castling, passant }, words.len() >= 3))
}

fn read_board(rows: &[String]) -> Result<Position, ParseError> {
    if rows.len() != 8 {
        return Err(ParseError::Ranks { found: rows.len() });
    }
    let mut board = Position::BLANK;
    for (row, &on) in rows.iter().zip(Rank::ALL.iter().rev()) {
        let rank = on as usize + 1;
        let mut found = 0;
        let mut after_digit = false;
        for letter in row.chars() {
            let gap = letter.to_digit(10).filter(|&gap| gap > 0);
            if gap.is_some() && after_digit {
                return Err(ParseError::Digits { rank });
            }
            after_digit = gap.is_some();
            if gap.is_none() && !".-·".contains(letter) {
                let (color, piece) =
                    read_unit(letter).ok_or(ParseError::Unit { rank, found: letter })?;
                if let Some(file) = File::try_index(found) {
                    board.toggle(color, piece, Square::new(file, on));
                }
            }
            found += gap.unwrap_or(1) as usize;
        }
        if found != 8 {
            return Err(ParseError::Squares { rank, found });
        }
    }
    Ok(board)
}

fn read_unit(found: char) -> Option<(Color, Piece)> {
    let mut units = Color::ALL.into_iter().flat_map(|color| Piece::ALL.map(|piece| (color, piece)));
    units.find(|&(c, p)| found == letter(c, p) || found == FIGURINES[c as usize][p as usize])
}

fn bad(field: &'static str, found: &str, expected: &'static str) -> ParseError {
    ParseError::Field { field, found: quoted(found), expected }
}

/// As much of the user's `text` as a message repeats.
pub(super) fn quoted(text: &str) -> String {
    text.chars().take(MAX_QUOTED).collect()
}

fn read_turn(field: &str) -> Result<Color, ParseError> {
    field.to_ascii_lowercase().parse().map_err(|_| bad("side to move", field, "w or b"))
}

fn read_castling(field: &str) -> Result<BitBoard, ParseError> {
    let mut corners = EMPTY;
    for found in field.chars().filter(|_| field != "-") {
        match RIGHTS.iter().find(|right| right.0 == found && !corners.has(right.1)) {
            Some(right) => corners |= right.1.bitboard(),
            None => return Err(bad("castling field", field, "- or some of KQkq, once each")),
        }
    }
    Ok(corners)
}

fn read_passant(field: &str) -> Result<Passant, ParseError> {
    match field.to_ascii_lowercase().parse::<Square>() {
        Ok(square) if matches!(height(Color::White, square), 2 | 5) => Ok(Passant::Over(square)),
        _ if field == "-" => Ok(Passant::Barred),
        _ => Err(bad("en-passant field", field, "- or a square on rank 3 or 6")),
    }
}

/// What follows the four fields is up to two counters and then any EPD operations.
fn check_tail(tail: &[&str]) -> Result<(), ParseError> {
    let counters = tail.iter().take(2).take_while(|word| word.bytes().all(|b| b.is_ascii_digit()));
    let operations = &tail[counters.count()..];
    // Each operation begins with its name, so a word after a `;` must be one.
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains('/');
    let mut each = operations.split_inclusive(|word| word.ends_with(';'));
    if each.all(|words| is_name(&words[0]) && words[words.len() - 1].ends_with(';')) {
        return Ok(());
    }
    let expected = "two counters, or EPD operations that end in `;`";
    Err(bad("text after the en-passant field", &operations.join(" "), expected))
}

/// A unit's letter in FEN.
pub(crate) fn letter(color: Color, piece: Piece) -> char {
    let lower = char::from(piece);
    if color == Color::White { lower.to_ascii_uppercase() } else { lower }
}

/// FEN, with the counters `0 1`. The alternate form `{:#}` leaves them off, as EPD does. An
/// en-passant field that is open prints as `?` if a capture could be legal.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &rank in Rank::ALL.iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                let unit = self.unit_on(Square::new(file, rank));
                gap += u32::from(unit.is_none());
                if gap > 0 && (unit.is_some() || file == File::H) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                unit.map_or(Ok(()), |(color, piece)| f.write_char(letter(color, piece)))?;
            }
            f.write_char(if rank == Rank::First { ' ' } else { '/' })?;
        }
        let rights = RIGHTS.iter().filter(|right| self.castling.has(right.1));
        let rights: String = rights.map(|right| right.0).collect();
        write!(f, "{} {} ", self.turn, if rights.is_empty() { "-" } else { &rights })?;
        match self.narrowed().passant {
            Passant::Over(square) => write!(f, "{square}")?,
            Passant::Barred => f.write_char('-')?,
            Passant::Open => f.write_char('?')?,
        }
        f.write_str(if f.alternate() { "" } else { " 0 1" })
    }
}
