//! Reading a diagram. [`Diagram`] documents the syntax.

use std::str::FromStr;

use gamecore::text;

use crate::caption::{self, Phrase};
use crate::cell::column_letter;
use crate::error::{excerpt, require_text};
use crate::{Cell, CellSet, Color, Diagram, Error, Mark, Position, Size};

const HASH_IN_ROW: &str =
    "# starts a comment, but here it looks like a cell: write X for Black and O for White";
const ROW_IN_CAPTION: &str = "this may be a row or a part of the caption: give each its own line";
const RULED_LINE: &str = "these dashes may be a row or a ruled line: write . for an empty cell";
const TWO_DIAGRAMS: &str = "a second diagram may start here: give each its own file";
const TWO_TURNS: &str = "the comments name both players to move";

impl Diagram {
    /// Reads the contents of a file, in any encoding that [`gamecore::text`] knows. If `to_move` is
    /// given, it overrides the diagram.
    ///
    /// # Errors
    /// [`Error::At`] for a fault at one place; otherwise [`Error::EmptyDiagram`],
    /// [`Error::DiagramTooLong`], [`Error::NotText`] or [`Error::UnknownTurn`].
    pub fn read(bytes: &[u8], to_move: Option<Color>) -> Result<Position, Error> {
        if bytes.len() > Diagram::MAX_BYTES {
            return Err(Error::DiagramTooLong);
        }
        parse(&text::decode(bytes), to_move).map(|(position, _)| position)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        Diagram::read(text.as_bytes(), None)
    }
}

/// The position in a decoded text, and its comments and captions.
pub(crate) fn parse(text: &str, to_move: Option<Color>) -> Result<(Position, Vec<&str>), Error> {
    if text.len() > Diagram::MAX_BYTES {
        return Err(Error::DiagramTooLong);
    }
    require_text(text)?;
    let mut reader = Reader::default();
    for (line, text) in (1..).zip(text.lines()) {
        reader.read_line(text, line)?;
    }
    Ok((reader.finish(to_move)?, reader.remarks))
}

#[derive(Clone, Copy)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn fault(self, error: Error) -> Error {
        Error::At { line: self.line, column: self.column, error: Box::new(error) }
    }

    fn past(self, text: &str) -> Place {
        Place { column: self.column + text.chars().count(), ..self }
    }
}

/// Text that is read as no row, but that could be one if the board turns out to be as wide.
struct Doubt {
    cells: usize,
    place: Place,
    why: &'static str,
}

#[derive(Default)]
struct Reader<'a> {
    cols: Option<usize>,
    rows: usize,
    stones: [CellSet; 2],
    /// The cells written `B`, and the place of the first.
    lettered_b: Option<(CellSet, Place)>,
    /// Whether the diagram speaks of Black and White, and whether of Red and Blue.
    black_and_white: bool,
    red_and_blue: bool,
    to_move: Option<Color>,
    /// The players whom comments name to move. They count if no caption names one.
    hints: Vec<(Color, Place)>,
    remarks: Vec<&'a str>,
    doubts: Vec<Doubt>,
    /// Whether a cell is written `.`, and the first row that is all `-`.
    dotted: bool,
    dashed: Option<Place>,
    /// Whether a line that is no row has come since the last row.
    parted: bool,
    /// Each row that follows such a line, with the number of rows before it.
    partings: Vec<(usize, Place)>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|".contains(c)
}

fn is_empty_cell(c: char) -> bool {
    ".-_·".contains(c) || Mark::ALL.iter().any(|mark| mark.symbol() == c)
}

fn is_cell(c: char) -> bool {
    is_empty_cell(c) || "XORWB".contains(c.to_ascii_uppercase())
}

fn is_in_rows(c: char) -> bool {
    is_cell(c) || is_separator(c) || c.is_ascii_digit()
}

fn count_cells(text: &str) -> usize {
    text.chars().filter(|&c| is_cell(c) || c == '#').count()
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, text: &'a str, line: usize) -> Result<(), Error> {
        let (drawn, comment) = text.split_at(text.find('#').unwrap_or(text.len()));
        let rows = self.rows;
        let mut place = Place { line, column: 1 };
        for part in drawn.split('/') {
            self.read_part(part, place)?;
            place = place.past(part).past("/");
        }
        self.parted |= self.rows == rows;
        if comment.is_empty() {
            return Ok(());
        }
        let place = Place { line, column: 1 }.past(drawn);
        let head = drawn.rsplit('/').next().unwrap_or_default();
        let tail = comment.split('/').next().unwrap_or_default();
        if tail.chars().all(|c| is_in_rows(c) || c == '#') {
            let numbered = tail.contains(|c: char| c.is_ascii_digit()) && count_cells(tail) == 1;
            if head.chars().all(is_in_rows) && count_cells(head) > 0 && !numbered {
                return Err(place.fault(Error::Ambiguous(HASH_IN_ROW)));
            }
            self.doubt(tail, place, HASH_IN_ROW);
        }
        self.hints.extend(caption::phrases(comment).map(|phrase| (phrase.color, place)));
        self.remarks.push(comment.trim_start_matches('#').trim());
        Ok(())
    }

    /// A single sign is taken for punctuation.
    fn doubt(&mut self, text: &str, place: Place, why: &'static str) {
        let cells = count_cells(text);
        self.doubts.extend((cells > 1).then_some(Doubt { cells, place, why }));
    }

    fn read_part(&mut self, text: &'a str, start: Place) -> Result<(), Error> {
        let symbols = symbols(text, start);
        let Some(&(_, first)) = symbols.first() else { return Ok(()) };
        let is_letter = |(col, &(c, _)): (usize, &(char, Place))| {
            col < 26 && c.to_ascii_lowercase() == column_letter(col)
        };
        if symbols.iter().enumerate().all(is_letter) {
            self.set_width(symbols.len()).map_err(|error| first.fault(error))
        } else if let Some(phrase) = caption::phrases(text).next() {
            self.read_caption(text, &phrase, start)
        } else if let Some(name) = bare_turn(text) {
            self.set_turn(name).map_err(|error| first.fault(error))
        } else {
            self.read_row(&symbols)
        }
    }

    /// A caption may stand beside a row, which then comes first.
    fn read_caption(
        &mut self,
        text: &'a str,
        phrase: &Phrase<'_>,
        start: Place,
    ) -> Result<(), Error> {
        let (before, after) = (&text[..phrase.span.start], &text[phrase.span.end..]);
        let lead = match before.split_at(before.find(|c| !is_in_rows(c)).unwrap_or(before.len())) {
            // The letters of "Box" are no cells in "Boxed in: White to move".
            (lead, rest) if rest.starts_with(char::is_alphabetic) => {
                lead.trim_end_matches(char::is_alphabetic)
            }
            (lead, _) => lead,
        };
        let is_row = count_cells(lead) > 1 && lead.contains(['.', '·', 'X', 'O']);
        let caption = if is_row {
            self.read_row(&symbols(lead, start))?;
            &text[lead.len()..]
        } else {
            self.doubt(lead, start, ROW_IN_CAPTION);
            text
        };
        let trail = &after[after.trim_end_matches(is_in_rows).len()..];
        self.doubt(trail, start.past(&text[..text.len() - trail.len()]), ROW_IN_CAPTION);

        let place = start.past(before);
        self.set_turn(phrase.name).map_err(|error| place.fault(error))?;
        if caption::phrases(text).any(|other| other.color != phrase.color) {
            return Err(place.fault(Error::RepeatedTurn));
        }
        if caption::words(caption).count() > caption::words(&text[phrase.span.clone()]).count() {
            self.remarks.push(caption.trim());
        }
        Ok(())
    }

    fn set_width(&mut self, found: usize) -> Result<(), Error> {
        match *self.cols.get_or_insert(found) {
            expected if expected != found => Err(Error::RowLength { expected, found }),
            _ => Size::new(found, self.rows.max(1)).map(drop),
        }
    }

    fn set_turn(&mut self, name: &str) -> Result<(), Error> {
        let color = caption::player(name).ok_or_else(|| Error::BadColor(excerpt(name)))?;
        if self.to_move.replace(color).is_some() {
            return Err(Error::RepeatedTurn);
        }
        match name.to_ascii_lowercase().as_str() {
            "red" | "blue" => self.red_and_blue = true,
            "black" | "white" => self.black_and_white = true,
            _ => {}
        }
        Ok(())
    }

    fn read_row(&mut self, symbols: &[(char, Place)]) -> Result<(), Error> {
        let Some(&(_, first)) = symbols.first() else { return Ok(()) };
        let is_digit = |symbol: &&(char, Place)| symbol.0.is_ascii_digit();
        let (before, rest) = symbols.split_at(symbols.iter().take_while(is_digit).count());
        let (cells, after) =
            rest.split_at(rest.len() - rest.iter().rev().take_while(is_digit).count());
        let row = self.rows;
        self.rows += 1;
        for (col, &(symbol, place)) in cells.iter().enumerate() {
            // A cell past the largest board is refused below, with the size that it implies.
            let cell = Cell::new(col, row).map_or(CellSet::EMPTY, CellSet::from);
            self.read_cell(symbol, cell, place)?;
        }
        for label in [before, after].into_iter().filter(|label| !label.is_empty()) {
            let found: String = label.iter().map(|&(digit, _)| digit).collect();
            if found.parse() != Ok(self.rows) {
                let error = Error::RowNumber { expected: self.rows, found: excerpt(&found) };
                return Err(label[0].1.fault(error));
            }
        }
        // A row with its right number is beyond doubt.
        let unnumbered = cells.len() == symbols.len();
        if std::mem::take(&mut self.parted) && unnumbered && row > 0 {
            self.partings.push((row, first));
        }
        if symbols.iter().all(|&(symbol, _)| symbol == '-') {
            self.dashed.get_or_insert(first);
        }
        self.set_width(cells.len()).map_err(|error| first.fault(error))
    }

    fn read_cell(&mut self, symbol: char, cell: CellSet, place: Place) -> Result<(), Error> {
        let letter = symbol.to_ascii_uppercase();
        self.black_and_white |= letter == 'W';
        self.red_and_blue |= letter == 'R';
        self.dotted |= letter == '.';
        match letter {
            'X' | 'R' => self.stones[Color::Black as usize] |= cell,
            'O' | 'W' => self.stones[Color::White as usize] |= cell,
            'B' => self.lettered_b.get_or_insert((CellSet::EMPTY, place)).0 |= cell,
            _ if is_empty_cell(symbol) => {}
            _ => return Err(place.fault(Error::BadSymbol(symbol))),
        }
        Ok(())
    }

    /// The first place at which the rows could be meant otherwise than they were read, and why.
    fn ambiguity(&self, size: Size) -> Option<(Place, &'static str)> {
        let doubt = self.doubts.iter().find(|doubt| doubt.cells == size.cols());
        // Diagrams one below another make a tall board, parted into blocks of the same height.
        let stacked = self.partings.first().filter(|&&(height, _)| {
            let starts = self.partings.iter().map(|&(row, _)| row).chain([size.rows()]);
            let even = starts.zip(1..).all(|(row, block)| row == block * height);
            height > 1 && size.rows() > size.cols() && even
        });
        (doubt.map(|doubt| (doubt.place, doubt.why)))
            .or(self.dashed.filter(|_| self.dotted).map(|place| (place, RULED_LINE)))
            .or(stacked.map(|&(_, place)| (place, TWO_DIAGRAMS)))
    }

    fn hinted_turn(&self) -> Result<Option<Color>, Error> {
        let first = self.hints.first().map(|&(color, _)| color);
        match self.hints.iter().find(|&&(color, _)| Some(color) != first) {
            Some((_, place)) => Err(place.fault(Error::Ambiguous(TWO_TURNS))),
            None => Ok(first),
        }
    }

    fn finish(&self, to_move: Option<Color>) -> Result<Position, Error> {
        let cols = self.cols.filter(|_| self.rows > 0).ok_or(Error::EmptyDiagram)?;
        let size = Size::new(cols, self.rows)?;
        if let Some((place, why)) = self.ambiguity(size) {
            return Err(place.fault(Error::Ambiguous(why)));
        }
        let [mut black, mut white] = self.stones;
        match (self.lettered_b, self.black_and_white, self.red_and_blue) {
            (None, ..) => {}
            (Some((cells, _)), true, false) => black |= cells,
            (Some((cells, _)), false, true) => white |= cells,
            (Some((_, place)), ..) => return Err(place.fault(Error::AmbiguousStone)),
        }
        let to_move = match to_move.or(self.to_move) {
            None => self.hinted_turn()?,
            named => named,
        };
        match to_move {
            Some(color) => Position::setup(size, black, white, color),
            None => Position::setup_alternating(size, black, white),
        }
    }
}

/// The characters that are no separators, each with its place.
fn symbols(text: &str, start: Place) -> Vec<(char, Place)> {
    let all = (start.column..).zip(text.chars()).filter(|&(_, c)| !is_separator(c));
    all.map(|(column, c)| (c, Place { column, ..start })).collect()
}

/// The name in `NAME to move` or `to move NAME`, however the three words are separated.
fn bare_turn(text: &str) -> Option<&str> {
    let lowered = text.to_ascii_lowercase();
    match caption::words(&lowered).take(4).collect::<Vec<_>>()[..] {
        [_, "to", "move" | "play"] => caption::words(text).next(),
        ["to", "move" | "play", _] => caption::words(text).next_back(),
        _ => None,
    }
}
