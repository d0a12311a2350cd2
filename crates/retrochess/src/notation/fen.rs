//! FEN, EPD and bare diagrams, read and written.

use std::fmt::{self, Write};
use std::str::FromStr;

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use crate::board::geometry::{EMPTY, height};
use crate::board::position::{Passant, Position};

/// The longest text that is read as a position, in bytes.
const MAX_TEXT: usize = 16 << 10;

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
}

/// A board as a composer gives it: side to move, castling rights and en passant may be unknown.
///
/// It parses from FEN or EPD in which fields are left off the end or given as `?`, or from eight
/// lines of eight squares, with `.` for an empty one and letters or figurines for the units. Such
/// lines may have rank numbers, file letters and a frame; the other fields may follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagram {
    board: Position,
    turn: Option<Color>,
    castling: Option<BitBoard>,
    passant: Option<Passant>,
}

impl Diagram {
    /// The position, if no field is unknown.
    pub fn position(&self) -> Option<Position> {
        let (turn, castling, passant) = (self.turn?, self.castling?, self.passant?);
        Some(Position { turn, castling, passant, ..self.board })
    }

    /// Every way to fill the unknown fields that the board does not rule out at a glance.
    ///
    /// A right to castle needs king and rook at home, and an en-passant square a legal capture.
    /// For each side to move, the position that claims least comes first.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = Vec::new();
        for turn in Color::ALL.into_iter().filter(|&turn| self.turn.is_none_or(|t| t == turn)) {
            let board = Position { turn, ..self.board };
            let mut passants = vec![self.passant.unwrap_or(Passant::Barred)];
            if self.passant.is_none() {
                let squares = board.conceivable_passants().into_iter();
                passants
                    .extend(squares.filter(|&s| board.can_take_en_passant(s)).map(Passant::Over));
            }
            let rights: Vec<_> = match self.castling {
                Some(known) => vec![known],
                None => board.conceivable_castling().iter_subsets().collect(),
            };
            for passant in passants {
                positions.extend(rights.iter().map(|&castling| Position {
                    castling,
                    passant,
                    ..board
                }));
            }
        }
        positions
    }
}

impl FromStr for Diagram {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > MAX_TEXT {
            return Err(ParseError::TooLong { bytes: text.len() });
        }
        let text = text.trim_start_matches('\u{feff}').trim();
        let first = text.split_whitespace().next().ok_or(ParseError::Empty)?;
        let (rows, rest) = if first.contains('/') || !text.contains(['\n', '\r']) {
            (first.split('/').map(str::to_owned).collect(), &text[first.len()..])
        } else {
            drawn_rows(text)
        };
        let board = read_board(&rows)?;
        let mut fields = rest.split_whitespace();
        let mut next = || fields.next().filter(|&field| field != "?");
        let turn = next().map(read_turn).transpose()?;
        let castling = next().map(read_castling).transpose()?;
        let passant = next().map(read_passant).transpose()?;
        check_tail(&fields.collect::<Vec<_>>())?;
        Ok(Diagram { board, turn, castling, passant })
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let diagram: Diagram = text.parse()?;
        let field = match diagram {
            Diagram { turn: None, .. } => "side to move",
            Diagram { castling: None, .. } => "castling field",
            _ => "en-passant field",
        };
        diagram.position().ok_or(ParseError::Missing { field })
    }
}

/// The rows of a board drawn on several lines, and the fields that follow it.
fn drawn_rows(text: &str) -> (Vec<String>, &str) {
    let mut rows = Vec::new();
    for line in text.split(['\n', '\r']) {
        let row: String = line.chars().filter(|&c| !c.is_whitespace() && c != '|').collect();
        let frame = row.contains('+') && row.chars().all(|c| "+-".contains(c));
        if row.is_empty() || frame || row.eq_ignore_ascii_case("abcdefgh") {
            continue;
        }
        let words: Vec<_> = line.split_whitespace().collect();
        if rows.len() == 8 && words[0].len() == 1 && words.len() != 8 {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            return (rows, &text[start..]);
        }
        // A rank number is one only beside eight squares; elsewhere a digit counts empty squares.
        let label = char::from_digit(8u32.saturating_sub(rows.len() as u32), 10).unwrap_or('0');
        let bare = row.trim_matches(label);
        let labelled = bare.chars().count() == 8;
        rows.push(if labelled { bare.to_owned() } else { row });
    }
    (rows, "")
}

fn read_board(rows: &[String]) -> Result<Position, ParseError> {
    if rows.len() != 8 {
        return Err(ParseError::Ranks { found: rows.len() });
    }
    let mut board = Position::BLANK;
    for (row, &on) in rows.iter().zip(Rank::ALL.iter().rev()) {
        let (rank, mut found, mut after_digit) = (on as usize + 1, 0, false);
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
    ParseError::Field { field, found: found.chars().take(40).collect(), expected }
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
    let named = |word: &str| word.starts_with(char::is_alphabetic) && !word.contains('/');
    match (operations.first(), operations.last()) {
        (Some(first), Some(last)) if !named(first) || !last.ends_with(';') => Err(bad(
            "text after the en-passant field",
            &operations.join(" "),
            "two counters, or EPD operations that end in `;`",
        )),
        _ => Ok(()),
    }
}

/// A unit's letter in FEN.
pub(crate) fn letter(color: Color, piece: Piece) -> char {
    let lower = char::from(piece);
    if color == Color::White { lower.to_ascii_uppercase() } else { lower }
}

/// FEN, with the counters `0 1`. The alternate form `{:#}` leaves them off, as EPD does.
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
        match self.en_passant() {
            Some(square) => write!(f, "{square}")?,
            None => f.write_char('-')?,
        }
        f.write_str(if f.alternate() { "" } else { " 0 1" })
    }
}
