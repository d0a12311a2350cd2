//! The `pegproof` text format: a keyword and its words on each line.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use gamecore::Format;

use super::{Claim, Method, Proof, Step};
use crate::text::{distinct_holes, spaced};
use crate::{Board, Error, Goal, Hole, Lattice, Pagoda, Position, Problem};

const FORMAT: Format = Format::new("pegproof", 1);
/// So many jumps fit a line of text.
const JUMPS_PER_LINE: usize = 12;
const METHODS: [(Method, &str); 5] = [
    (Method::Count, "count"),
    (Method::Stuck, "stuck"),
    (Method::Class, "class"),
    (Method::Pagoda, "pagoda"),
    (Method::Search, "search"),
];

impl Display for Method {
    /// The word for it in a proof: `count`, `stuck`, `class`, `pagoda` or `search`.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        METHODS
            .iter()
            .filter(|(method, _)| method == self)
            .try_for_each(|(_, word)| f.write_str(word))
    }
}

fn written(goal: &Goal) -> String {
    match goal {
        Goal::Exactly(goal) => goal.pegs().fold("at".into(), |text, hole| format!("{text} {hole}")),
        Goal::Pegs(pegs) => format!("pegs {pegs}"),
    }
}

impl Display for Proof {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let start = &self.start;
        writeln!(f, "{FORMAT}\nlattice {}\nstart {start}", start.board().lattice())?;
        match &self.claim {
            Claim::Solvable(goal) => writeln!(f, "claim solvable {}", written(goal)),
            Claim::Unsolvable(goal) => writeln!(f, "claim unsolvable {}", written(goal)),
            Claim::Fewest(pegs) => writeln!(f, "claim fewest {pegs}"),
        }?;
        for jumps in self.jumps.chunks(JUMPS_PER_LINE) {
            writeln!(f, "jumps {}", spaced(jumps))?;
        }
        for step in &self.steps {
            writeln!(f, "part {}", spaced(step.problem.board().holes()))?;
            writeln!(f, "refute {} by {}", written(step.problem.goal()), step.method)?;
            step.parity_sets().try_for_each(|set| writeln!(f, "parity {}", spaced(set)))?;
            step.pagodas.iter().try_for_each(|p| writeln!(f, "weights {}", spaced(p.weights())))?;
            if step.method == Method::Search {
                writeln!(f, "positions {}", step.positions)?;
            }
        }
        writeln!(f, "end")
    }
}

/// The lines that are left, and the number of the last one taken.
struct Lines<'a> {
    rest: std::iter::Peekable<std::vec::IntoIter<(usize, &'a str)>>,
    number: usize,
}

impl<'a> Lines<'a> {
    /// The rest of the next line, if it begins with this keyword. Letter case does not matter.
    fn take(&mut self, keyword: &str) -> Option<&'a str> {
        let (number, line) = self.rest.next_if(|(_, line)| {
            line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
        })?;
        self.number = number;
        Some(line[keyword.len()..].trim_start())
    }

    fn expect(&mut self, keyword: &str) -> Result<&'a str, String> {
        self.take(keyword).ok_or_else(|| {
            self.number = self.rest.peek().map_or(self.number + 1, |(number, _)| *number);
            format!("expected a line that begins with {keyword:?}")
        })
    }
}

impl FromStr for Proof {
    type Err = Error;

    fn from_str(text: &str) -> Result<Proof, Error> {
        Error::unless_short(text)?;
        let text = gamecore::text::clean(text);
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            // A board's own reader tells a comment from a wall that is drawn with `#`.
            let is_board =
                line.trim_start().get(..5).is_some_and(|it| it.eq_ignore_ascii_case("start"));
            let end = line.find('#').filter(|_| !is_board).unwrap_or(line.len());
            lines.extend(Some((number, line[..end].trim())).filter(|(_, line)| !line.is_empty()));
        }
        let mut lines = Lines { rest: lines.into_iter().peekable(), number: 0 };
        proof(&mut lines).map_err(|why| Error::Syntax { line: lines.number, why })
    }
}

fn proof(lines: &mut Lines) -> Result<Proof, String> {
    let header;
    (lines.number, header) = lines.rest.next().unwrap_or((1, ""));
    FORMAT.version_of(header).map_err(|error| error.to_string())?;
    let lattice: Lattice = word(lines.expect("lattice")?)?;
    let start = start(lines.expect("start")?, lattice)?;
    let claim = lines.expect("claim")?.to_ascii_lowercase();
    let claim = match &words(&claim)[..] {
        ["solvable", rest @ ..] => Claim::Solvable(goal(start.board(), rest)?),
        ["unsolvable", rest @ ..] => Claim::Unsolvable(goal(start.board(), rest)?),
        ["fewest", pegs] => Claim::Fewest(number(pegs)?),
        _ => return Err("a claim is \"solvable GOAL\", \"unsolvable GOAL\" or \"fewest N\"".into()),
    };
    let mut jumps = Vec::new();
    while let Some(line) = lines.take("jumps") {
        for jump in line.split_whitespace() {
            jumps.push(word(jump)?);
        }
    }
    let mut steps = Vec::new();
    while let Some(line) = lines.take("part") {
        limit(steps.len(), "parts")?;
        let holes = holes(start.board(), &words(line))?;
        let part = Board::new(lattice, holes).map_err(|error| error.to_string())?;
        steps.push(step(start.on(&part), lines)?);
    }
    let extra = !lines.expect("end")?.is_empty();
    match lines.rest.next() {
        None if !extra => Ok(Proof { start, claim, jumps, steps }),
        next => {
            lines.number = next.filter(|_| !extra).map_or(lines.number, |(number, _)| number);
            Err("there is more after the end".into())
        }
    }
}

/// A space can mean no hole, but here it cannot be told from the space after the keyword. So the
/// rows may be spaced out only if they mean the same without any spaces.
fn start(rows: &str, lattice: Lattice) -> Result<Position, String> {
    let parse = |rows: &str| Position::parse(rows, lattice);
    let start = parse(rows).map_err(|error| format!("in the start, {error}"))?;
    let bare = rows.split('#').next().unwrap_or(rows).replace(char::is_whitespace, "");
    if parse(&bare).as_ref() != Ok(&start) {
        return Err("in the start, a space could be a missing hole: remove it, or write _".into());
    }
    Ok(start)
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn step(start: Position, lines: &mut Lines) -> Result<Step, String> {
    let board = start.board().clone();
    let line = lines.expect("refute")?.to_ascii_lowercase();
    let [wanted @ .., "by", name] = &words(&line)[..] else {
        return Err("write \"refute GOAL by METHOD\"".into());
    };
    let known = METHODS.iter().find(|(_, word)| word == name);
    let &(method, _) = known.ok_or("a method is count, stuck, class, pagoda or search")?;
    let mut step = Step::new(&Problem { start, goal: goal(&board, wanted)? }, method);
    while let Some(line) = lines.take("parity") {
        limit(step.sets.len(), "parity sets")?;
        step.sets.push(board.set(holes(&board, &words(line))?).map_err(|error| error.to_string())?);
    }
    while let Some(line) = lines.take("weights") {
        limit(step.pagodas.len(), "pagoda functions")?;
        let weights = line.split_whitespace().map(number).collect::<Result<_, _>>()?;
        step.pagodas.push(Pagoda::unverified(&board, weights).map_err(|error| error.to_string())?);
    }
    if let Some(line) = lines.take("positions") {
        step.positions = number(line)?;
    }
    Ok(step)
}

fn goal(board: &Board, words: &[&str]) -> Result<Goal, String> {
    match words {
        ["pegs", pegs] => Ok(Goal::Pegs(number(pegs)?)),
        ["at", pegs @ ..] => {
            Ok(Position::with_pegs(board, holes(board, pegs)?).map_err(|e| e.to_string())?.into())
        }
        _ => Err("a goal is \"pegs N\" or \"at HOLES\"".into()),
    }
}

fn holes(board: &Board, words: &[&str]) -> Result<Vec<Hole>, String> {
    let holes = distinct_holes(words.iter().copied()).map_err(|error| error.to_string())?;
    board.set(holes.iter().copied()).map(|_| holes).map_err(|error| error.to_string())
}

fn word<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.to_string())
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| Error::name(text, "a whole number in range").to_string())
}

/// No honest proof has more of anything than a board has holes.
fn limit(so_far: usize, what: &'static str) -> Result<(), String> {
    let limit = Board::MAX_HOLES;
    if so_far < limit { Ok(()) } else { Err(Error::TooLarge { what, limit }.to_string()) }
}
