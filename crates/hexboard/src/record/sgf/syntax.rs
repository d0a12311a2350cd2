//! The tree of nodes and properties, read without recursion.

use crate::record::Record;
use crate::record::source::{Source, TOO_MANY_NODES, occurrences, span};
use crate::{Color, Error};

const MAX_VALUES: usize = 100_000;
const MAX_PROPERTIES: usize = 100;
/// How far Little Golem's header, and a name in it, can reach.
const HEADER: usize = 600;

pub(super) struct Property<'a> {
    pub name: String,
    /// As written, with their escapes.
    pub values: Vec<&'a str>,
    /// Whether a backslash stands for itself.
    verbatim: bool,
}

impl Property<'_> {
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|&value| if self.verbatim { value.into() } else { unescape(value) })
    }
}

pub(super) struct Raw<'a> {
    pub place: &'a str,
    pub parent: Option<usize>,
    pub properties: Vec<Property<'a>>,
}

impl<'a> Raw<'a> {
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|it| it.name == name)?.values.first().map(|value| value.trim())
    }

    /// Its move: the tag, and the value.
    pub fn tagged_move(&self) -> Option<(Color, &'a str)> {
        let tags = [(Color::Black, "B"), (Color::White, "W")];
        tags.into_iter().find_map(|(color, tag)| Some((color, self.get(tag)?)))
    }

    /// Whether it has a move, and `PL` after that.
    pub fn names_player_after_move(&self) -> bool {
        let names = self.properties.iter().map(|property| property.name.as_str());
        names.skip_while(|&name| name != "B" && name != "W").any(|name| name == "PL")
    }
}

/// The text from the first `(;`.
pub(in crate::record) fn start(text: &str) -> Option<&str> {
    let mut opened = text.match_indices('(').map(|(at, _)| &text[at..]);
    opened.find(|rest| rest[1..].trim_start().starts_with(';'))
}

/// The text of each game, but of no more than `most`. The first starts the text.
pub(in crate::record) fn games<'a>(
    source: Source<'_>,
    text: &'a str,
    most: usize,
) -> Result<Vec<&'a str>, Error> {
    let mut games = Vec::new();
    let mut next = Some(text);
    while let Some(text) = next.filter(|_| games.len() < most) {
        let (_, rest) = tree(source, text)?;
        games.push(&text[..text.len() - rest.len()]);
        next = start(rest);
        // Words may stand between games, but a move there has been cut off by a stray bracket.
        let between = rest[..rest.len() - next.map_or(0, str::len)].trim_start();
        if between.contains('[') && between.starts_with([';', ')', ']', '[']) {
            return Err(source.expected("nothing of the game after its last )", between));
        }
    }
    Ok(games)
}

/// The nodes of the game that starts the text, each after its parent, and the text after it.
pub(super) fn tree<'a>(
    source: Source<'_>,
    text: &'a str,
) -> Result<(Vec<Raw<'a>>, &'a str), Error> {
    let head = &text[..text.floor_char_boundary(HEADER)];
    let has = |word| occurrences(head, word).next().is_some();
    let careless = !has("GM[") && (has("littlegolem") || has("EV["));

    let (mut nodes, mut forks) = (Vec::<Raw<'a>>::new(), Vec::new());
    let (mut rest, mut last, mut previous, mut values) = (text, None, ' ', 0);
    loop {
        rest = rest.trim_start();
        let sign = rest.chars().next().ok_or_else(|| source.expected("a closing )", rest))?;
        match (previous, sign) {
            (' ' | ';' | ')', '(') if forks.len() == Record::MAX_DEPTH => {
                return Err(source.fault(rest, Error::RecordLimit("1,000 nested variations")));
            }
            (' ' | ';' | ')', '(') => forks.push(last),
            (';' | ')', ')') => last = forks.pop().flatten(),
            ('(' | ';', ';') if nodes.len() == Record::MAX_NODES => {
                return Err(source.fault(rest, TOO_MANY_NODES));
            }
            ('(' | ';', ';') => {
                nodes.push(Raw { place: rest, parent: last, properties: Vec::new() });
                last = Some(nodes.len() - 1);
            }
            (';', _) if let (true, Some(node)) = (sign.is_ascii_alphabetic(), nodes.last_mut()) => {
                if node.properties.len() == MAX_PROPERTIES {
                    return Err(source.fault(rest, Error::RecordLimit("100 properties in a node")));
                }
                node.properties.push(property(source, &mut rest, careless, &mut values)?);
                continue;
            }
            (';', _) => return Err(source.expected("a property, a node or a bracket", rest)),
            ('(', _) => return Err(source.expected("a node, which starts with ;", rest)),
            _ => return Err(source.expected("a bracket after the variation", rest)),
        }
        (previous, rest) = (sign, &rest[1..]);
        if forks.is_empty() {
            return Ok((nodes, rest));
        }
    }
}

fn property<'a>(
    source: Source<'_>,
    rest: &mut &'a str,
    careless: bool,
    count: &mut usize,
) -> Result<Property<'a>, Error> {
    let (written, more) = span(rest, |c| c.is_ascii_alphabetic());
    // Early versions of SGF let a name have small letters, which do not count: AddBlack is AB.
    let capitals: String = written.chars().filter(char::is_ascii_uppercase).collect();
    let name = if written.len() <= 2 || capitals.is_empty() {
        written.to_ascii_uppercase()
    } else {
        capitals
    };
    let verbatim = careless && matches!(name.as_str(), "PB" | "PW");
    let mut values = Vec::new();
    *rest = more.trim_start();
    while let Some(inside) = rest.strip_prefix('[') {
        *count += 1;
        if *count > MAX_VALUES {
            return Err(source.fault(rest, Error::RecordLimit("100,000 values in a game")));
        }
        let end = verbatim.then(|| name_end(inside)).flatten().or_else(|| value_end(inside));
        let end = end.ok_or_else(|| source.expected("a ] that closes this value", rest))?;
        values.push(&inside[..end]);
        *rest = inside[end + 1..].trim_start();
    }
    if values.is_empty() {
        return Err(source.expected("a value in [ ]", rest));
    }
    Ok(Property { name, values, verbatim })
}

fn value_end(text: &str) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let literal = std::mem::replace(&mut escaped, false);
        escaped = !literal && byte == b'\\';
        !literal && byte == b']'
    })
}

/// Little Golem does not escape names, so one ends only where another property or a node starts.
fn name_end(text: &str) -> Option<usize> {
    let text = &text[..text.floor_char_boundary(HEADER)];
    text.match_indices(']').map(|(at, _)| at).find(|at| {
        let next = text[at + 1..].trim_start();
        let node = next.strip_prefix(';').map(str::trim_start);
        let (name, rest) = span(node.unwrap_or(next), |c| c.is_ascii_alphabetic());
        let known = ["PB", "PW", "SZ", "RE", "GC", "SO", "EV", "DT", "FF", "BR", "WR"];
        let is_known = node.is_some() || known.iter().any(|it| it.eq_ignore_ascii_case(name));
        is_known && rest.starts_with('[') || next.trim_end() == ")"
    })
}

fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars());
    while let Some(c) = chars.next() {
        // An escaped line break only wraps the file.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}
