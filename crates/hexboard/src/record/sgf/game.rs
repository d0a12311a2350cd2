//! From SGF's tree to a checked game.

use super::dialect::Dialect;
use super::syntax::{self, Property, Raw};
use crate::error::excerpt;
use crate::record::source::Source;
use crate::record::{Action, Format, Reader, Record};
use crate::{Cell, CellSet, Color, Error, Move, Position, Size};

/// The properties that make positions, or that describe the file and not the game.
const CONSUMED: [&str; 12] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM", "FF", "CA", "AP", "IP"];

/// The properties that mark a cell, a rectangle or a pair of cells.
const MARKS: [&str; 11] = ["TR", "CR", "SQ", "MA", "SL", "DD", "VW", "AR", "LN", "TB", "TW"];

/// How many nodes ahead the next move is looked for.
const LOOK_AHEAD: usize = 100;

/// Reads the game that starts the source.
pub(in crate::record) fn read(source: Source<'_>, reader: &Reader) -> Result<Record, Error> {
    let (nodes, _) = syntax::tree(source, source.text)?;
    Game { source, nodes: &nodes, dialect: Dialect::of(&nodes), reader }.build()
}

struct Game<'a> {
    source: Source<'a>,
    nodes: &'a [Raw<'a>],
    dialect: Dialect,
    reader: &'a Reader,
}

/// What is known at the end of a node, for those that follow it.
#[derive(Clone, Copy, Default)]
struct Reached {
    /// Its place in the record.
    cursor: usize,
    /// Whether a move or a `PL` has ever said whose turn it is.
    turn_said: bool,
    /// Whether stones have been set up since the last of those.
    stones_set: bool,
}

impl<'a> Game<'a> {
    fn build(&self) -> Result<Record, Error> {
        if let Some(game) = self.nodes[0].get("GM").filter(|&game| game != "11") {
            return Err(self.source.fault(game, Error::NotHex(excerpt(game))));
        }
        let is_golem = self.dialect == Dialect::LittleGolem;
        let format = Some(if is_golem { Format::LittleGolem } else { Format::Sgf });
        let mut record = Record { format, ..Record::new(Position::new(self.size()?)) };
        let mut reached: Vec<Reached> = Vec::with_capacity(self.nodes.len());
        for (at, node) in self.nodes.iter().enumerate() {
            let before = node.parent.map(|parent| reached[parent]).unwrap_or_default();
            reached.push(self.add(at, before, &mut record)?);
        }
        match self.nodes.iter().position(|node| node.get("IP").is_some()) {
            Some(shown) => record.cursor = reached[shown].cursor,
            None => record.seek(record.moves())?,
        }
        record.bookmark();
        Ok(record)
    }

    /// Adds a node's set-up, its move and its other properties to the record.
    fn add(&self, at: usize, before: Reached, record: &mut Record) -> Result<Reached, Error> {
        let node = &self.nodes[at];
        record.cursor = before.cursor;
        let mut position = self.set_up(node, record.position())?;
        let stones_set = before.stones_set || position != *record.position();
        // HexGui writes `PL` after a move when that move does not pass the turn.
        let player = node.get("PL").map(|name| self.player(name)).transpose()?;
        let player_after = player.filter(|_| node.names_player_after_move());
        if let Some(color) = player.filter(|_| player_after.is_none()) {
            position = position.with_to_move(color);
        } else if stones_set {
            position = match self.next_turn(at) {
                Some((color, _)) => position.with_to_move(color),
                // A later node may yet add stones or name the player.
                None if before.turn_said || self.first_child(at).is_some() => position,
                None => self.assume_turn(&position, node.place, record),
            };
        }

        let turn = self.turn(at, record)?;
        if at == 0 {
            record.nodes[0].position = position;
        } else if turn.is_none() || position != *record.position() {
            record.append(None, position);
        }
        if let Some((place, color, action)) = turn {
            self.source.play(record, place, color, action)?;
        }
        let holder = if at == 0 { 0 } else { record.cursor };
        for property in node.properties.iter().filter(|it| !CONSUMED.contains(&&*it.name)) {
            record.values(holder, &property.name).extend(self.texts(property));
        }
        if let Some(color) = player_after.filter(|&color| color != record.position().to_move()) {
            record.append(None, record.position().with_to_move(color));
        }
        let says_turn = player.is_some() || turn.is_some();
        Ok(Reached {
            cursor: record.cursor,
            turn_said: before.turn_said || says_turn,
            stones_set: stones_set && !says_turn,
        })
    }

    /// A property's values, with any cells in them written as the record's moves will be.
    fn texts(&self, property: &Property<'_>) -> Vec<String> {
        let cells = match property.name.as_str() {
            "LB" => 1,
            name if MARKS.contains(&name) => 2,
            _ => return property.texts().collect(),
        };
        let respell = |(at, part): (usize, &str)| match self.find_cell(part) {
            Ok(cell) if at < cells => cell.to_string(),
            _ => part.to_owned(),
        };
        let respelt =
            |text: String| text.splitn(2, ':').enumerate().map(respell).collect::<Vec<_>>();
        property.texts().map(|text| respelt(text).join(":")).collect()
    }

    fn player(&self, name: &str) -> Result<Color, Error> {
        match name {
            "B" | "b" | "1" => Ok(Color::Black),
            "W" | "w" | "2" => Ok(Color::White),
            _ => self.source.parse(name),
        }
    }

    /// The turn after a set-up that neither names a player nor has a move after it.
    fn assume_turn(&self, position: &Position, place: &str, record: &mut Record) -> Position {
        // Today's HexGui leaves `PL` out when Black is to move.
        let known = (self.dialect == Dialect::HexGui).then_some(Color::Black);
        if let Some(color) = self.reader.to_move.or(known) {
            return position.with_to_move(color);
        }
        // As in Benzene, White moves if Black has more stones.
        let [black, white] = Color::ALL.map(|color| position.stones(color).len());
        if black != white {
            let warning = "no player is named to move, so it is the one with fewer stones";
            self.source.warn(record, place, warning);
        }
        let counted = if black > white { Color::White } else { Color::Black };
        self.reader.settle(position).unwrap_or(position.with_to_move(counted))
    }

    fn size(&self) -> Result<Size, Error> {
        let properties = self.nodes.iter().flat_map(|node| &node.properties);
        let mut found = None;
        for &value in properties.filter(|it| it.name == "SZ").flat_map(|it| &it.values) {
            let size = value.replace(':', "x").parse().and_then(|size| match found {
                Some(first) if first != size => Err(Error::TwoSizes(first, size)),
                _ => self.reader.agree(size),
            });
            found = Some(size.map_err(|error| self.source.fault(value, error))?);
        }
        found.or(self.reader.size).map_or(Size::new(11, 11), Ok)
    }

    /// Reads `a2` or, as in Go, `ab`. A file that shows no sign of being Hex may well be Go.
    fn find_cell(&self, value: &str) -> Result<Cell, Error> {
        let is_hex = self.dialect != Dialect::Unknown || self.nodes[0].get("GM").is_some();
        let letter = |byte: u8| usize::from(byte.to_ascii_lowercase().wrapping_sub(b'a'));
        let lettered = match *value.trim().as_bytes() {
            [col, row] if is_hex => Cell::new(letter(col), letter(row)),
            _ => None,
        };
        lettered.map_or_else(|| value.parse(), Ok)
    }

    fn cell(&self, value: &str) -> Result<Cell, Error> {
        self.find_cell(value).map_err(|error| self.source.fault(value, error))
    }

    /// The position after a node's `AB`, `AW` and `AE`.
    fn set_up(&self, node: &Raw<'_>, before: &Position) -> Result<Position, Error> {
        let (size, mut lists) = (before.size(), [CellSet::EMPTY; 3]);
        for property in &node.properties {
            let Some(list) = ["AB", "AW", "AE"].iter().position(|&it| it == property.name) else {
                continue;
            };
            for &value in property.values.iter().filter(|value| !value.trim().is_empty()) {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to) = (self.cell(from)?, self.cell(to)?);
                size.check(from).and(size.check(to)).map_err(|it| self.source.fault(value, it))?;
                let (cols, rows) = (from.col().max(to.col()) + 1, from.row().max(to.row()) + 1);
                lists[list] |= CellSet::rectangle(cols, rows)
                    - CellSet::rectangle(from.col().min(to.col()), rows)
                    - CellSet::rectangle(cols, from.row().min(to.row()));
                if let Some(cell) = (lists[0] & lists[1]).first() {
                    return Err(self.source.fault(value, Error::BothColors(cell)));
                }
            }
        }
        let touched = lists[0] | lists[1] | lists[2];
        if touched.is_empty() {
            return Ok(*before);
        }
        let stones = Color::ALL.map(|it| (before.stones(it) - touched) | lists[it as usize]);
        Ok(Position::from_parts(size, stones, before.to_move()))
    }

    /// Nodes are in the order of the text, so a first child comes straight after its parent.
    fn first_child(&self, at: usize) -> Option<usize> {
        (self.nodes.get(at + 1)?.parent == Some(at)).then_some(at + 1)
    }

    /// The move of this node or the next on its line, if it comes soon.
    fn next_turn(&self, at: usize) -> Option<(Color, &'a str)> {
        let line = std::iter::successors(Some(at), |&at| self.first_child(at));
        let (tag, value) = line.take(LOOK_AHEAD).find_map(|at| self.nodes[at].tagged_move())?;
        Some((if self.dialect == Dialect::LittleGolem { !tag } else { tag }, value))
    }

    fn turn(
        &self,
        at: usize,
        record: &mut Record,
    ) -> Result<Option<(&'a str, Color, Action)>, Error> {
        let moves = self.nodes[at].properties.iter().filter(|it| it.name == "B" || it.name == "W");
        let mut values = moves.flat_map(|it| &it.values);
        let Some((color, value)) = values.next().and_then(|_| self.next_turn(at)) else {
            return Ok(None);
        };
        if let Some(second) = values.next() {
            return Err(self.source.expected("one move in a node", second));
        }
        let action = match value.to_ascii_lowercase().as_str() {
            "" => Action::Pass,
            "swap" | "swap-pieces" => self.swap(at, color, value, record)?.into(),
            name if name.len() > 3 && !name.contains(|c: char| c.is_ascii_digit()) => {
                self.source.parse(value)?
            }
            _ => self.cell(value)?.into(),
        };
        Ok(Some((value, color, action)))
    }

    /// What `swap` or `swap-pieces` means. Where the program that wrote it does not settle that, the
    /// next move does: after a swap of sides, the same colour moves again.
    fn swap(
        &self,
        at: usize,
        color: Color,
        value: &str,
        record: &mut Record,
    ) -> Result<Move, Error> {
        let is_named = !value.eq_ignore_ascii_case("swap");
        match self.dialect {
            Dialect::LittleGolem => return Ok(Move::SwapPieces),
            Dialect::HexGui | Dialect::Standard if is_named => return Ok(Move::SwapPieces),
            Dialect::OldHexGui => return Ok(Move::SwapSides),
            _ => {}
        }
        let is_old = self.dialect == Dialect::OldestHexGui;
        let child = self.first_child(at).filter(|&child| self.nodes[child].get("PL").is_none());
        let next = child.and_then(|child| self.next_turn(child));
        // A player may give up out of turn.
        match next.filter(|(_, next)| !next.parse().is_ok_and(Action::gives_up)) {
            Some((mover, _)) if mover != color => Ok(Move::SwapPieces),
            Some(_) => Ok(Move::SwapSides),
            None if is_old => Ok(Move::SwapSides),
            None if is_named => {
                if self.nodes[0].get("AP").is_none() {
                    let warning = "this is taken as written, but old HexGui meant swap-sides by it";
                    self.source.warn(record, value, warning);
                }
                Ok(Move::SwapPieces)
            }
            None => {
                let why = "no move follows to show whether this swaps sides or pieces";
                Err(self.source.fault(value, Error::Ambiguous(why)))
            }
        }
    }
}
