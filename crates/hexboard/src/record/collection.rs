//! Recognising a text's format, and finding its games.

use std::ops::Range;

use super::source::{Source, occurrences};
use super::wiki::Caption;
use super::{Format, Reader, Record, link, list, sgf, wiki};
use crate::caption::offset;
use crate::error::require_text;
use crate::{Error, diagram};

const MAX_GAMES: usize = 20_000;

/// All the games, links or diagrams of one text. Each is checked only when it is asked for.
///
/// ```
/// use hexboard::record::Reader;
///
/// let file = Reader::new().collection(b"(;SZ[3];B[a1]) (;SZ[4];B[b2];W[c3])")?;
/// let games = file.games().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((games[0].moves(), games[1].moves()), (1, 2));
/// # Ok::<(), hexboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    reader: Reader,
    text: String,
    kind: Kind,
    games: Vec<Extent>,
}

#[derive(Clone, Debug)]
enum Kind {
    Diagram(Record),
    List,
    Sgf,
    Links,
    Wiki(Vec<Caption>),
}

/// Where a game is in the text.
#[derive(Clone, Debug)]
struct Extent {
    bytes: Range<usize>,
    line: usize,
    column: usize,
}

impl Collection {
    /// Finds the games in a decoded text.
    pub(super) fn new(reader: Reader, text: String) -> Result<Collection, Error> {
        require_text(&text)?;
        if text.trim().is_empty() {
            return Err(Error::EmptyRecord);
        }
        let (kind, found) = match diagram::parse(&text, reader.to_move) {
            Ok((position, remarks)) => {
                let mut record = Record { format: Some(Format::Diagram), ..Record::new(position) };
                remarks.iter().filter(|it| !it.is_empty()).for_each(|it| record.comment(it));
                (Kind::Diagram(record), vec![&text[..]])
            }
            Err(error) => recognise(&text)?.ok_or(error)?,
        };
        let mut source = Source::new(&text);
        if let Some(extra) = found.get(MAX_GAMES) {
            return Err(source.fault(extra, Error::RecordLimit("20,000 games")));
        }
        let extent = |game: &str| {
            source = source.from(game);
            let start = offset(&text, game);
            Extent { bytes: start..start + game.len(), line: source.line, column: source.column }
        };
        let games = found.into_iter().map(extent).collect();
        Ok(Collection { reader, text, kind, games })
    }

    /// The games in order. There is at least one.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Result<Record, Error>> {
        (1..self.games.len() + 1).map(|number| self.game(number))
    }

    /// One game, counted from 1.
    ///
    /// # Errors
    /// [`Error::NoSuchGame`], or the game's fault.
    pub fn game(&self, number: usize) -> Result<Record, Error> {
        let (at, games) = (number.wrapping_sub(1), self.games.len());
        let extent = self.games.get(at).ok_or(Error::NoSuchGame { wanted: number, games })?;
        let text = &self.text[extent.bytes.start..];
        let source = Source { text, line: extent.line, column: extent.column };
        let mut record = match &self.kind {
            Kind::Diagram(record) => record.clone(),
            Kind::List => list::read(source, &self.reader)?,
            Kind::Sgf => sgf::read(source, &self.reader)?,
            Kind::Links => link::read(source, extent.bytes.len())?,
            Kind::Wiki(captions) => wiki::read(source, captions[at], &self.reader)?,
        };
        record.games = games;
        self.reader.agree(record.position().size())?;
        if let Some(color) = self.reader.to_move.filter(|_| record.moves() == 0) {
            record.set_to_move(color);
        }
        Ok(record)
    }

    /// Whether there are words before, between or after the games. They are in no [`Record`].
    pub fn has_other_text(&self) -> bool {
        let starts = self.games.iter().map(|game| game.bytes.start).chain([self.text.len()]);
        let ends = [0].into_iter().chain(self.games.iter().map(|game| game.bytes.end));
        ends.zip(starts).any(|(end, start)| self.text[end..start].contains(char::is_alphanumeric))
    }
}

/// The format and the games of a text that is no diagram, or of one more game than the limit.
///
/// The format whose sign comes first decides, since each can quote the others in a comment.
fn recognise(text: &str) -> Result<Option<(Kind, Vec<&str>)>, Error> {
    // The lines of comment that head a file may cite its source.
    let is_remark =
        |line: &str| line.is_empty() || line.starts_with('#') && !link::starts_bare(line);
    let lines = text.split_inclusive('\n');
    let head: usize = lines.take_while(|line| is_remark(line.trim())).map(str::len).sum();
    let body = &text[head..];
    let signs = [sgf::start(body), wiki::tags(body).next(), link::links(body).next()];
    let signs = signs.map(|sign| sign.map(|sign| offset(body, sign)));
    let first = signs.into_iter().flatten().min();
    // So may a comment beside the moves of a list.
    let is_cited = |at: usize| body[..at].rsplit('\n').next().is_some_and(|it| it.contains('#'));
    if first.is_none_or(is_cited) && list::is_one(body) {
        return Ok(Some((Kind::List, vec![text])));
    }
    let source = Source::new(text);
    let Some(start) = first else {
        let site = ["http://", "https://"].into_iter().find_map(|it| occurrences(body, it).next());
        let wanted = "a HexWorld or trmph link with its moves after #";
        return site.map_or(Ok(None), |site| Err(source.expected(wanted, site)));
    };
    Ok(Some(match signs.map(|sign| sign == first) {
        [true, ..] => (Kind::Sgf, sgf::games(source, &body[start..], MAX_GAMES + 1)?),
        [_, true, _] => {
            let tags: Vec<_> = wiki::tags(body).take(MAX_GAMES + 1).collect();
            (Kind::Wiki(wiki::captions(text, &tags)), tags)
        }
        _ => (Kind::Links, link::links(body).take(MAX_GAMES + 1).collect()),
    }))
}
