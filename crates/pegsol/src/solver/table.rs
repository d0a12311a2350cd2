//! All problems from one vacancy to one survivor.

use gamecore::sorting::SortShort;
use gamecore::{Meter, Stop, Verdict};

use super::settle::{BRIEF, UNLIMITED, solve_parts};
use super::verdict;
use crate::bits::{Bits, Word};
use crate::options::Options;
use crate::{Argument, Board, Classes, Hole, Position, Problem, Solution};

/// The widths that every open problem gets in turn: a moment's search, some seconds', and all.
const WIDTHS: [usize; 3] = [BRIEF, 64 * BRIEF, UNLIMITED];

/// The problem of starting with one hole empty and ending with one peg, and its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    vacancy: Hole,
    survivor: Hole,
    verdict: Verdict<Solution, Argument>,
}

impl Entry {
    /// The hole that is empty at the start.
    pub fn vacancy(&self) -> Hole {
        self.vacancy
    }

    /// The hole of the last peg.
    pub fn survivor(&self) -> Hole {
        self.survivor
    }

    /// Whether it can be done, with the evidence.
    pub fn verdict(&self) -> &Verdict<Solution, Argument> {
        &self.verdict
    }

    fn is_open(&self) -> bool {
        self.verdict.stop() == Some(Stop::Inconclusive)
    }
}

pub(super) fn table(board: &Board, options: Options, meter: &Meter) -> Vec<Entry> {
    let mut entries = problems(board);
    if let Err(stop) = decide(&mut entries, board, options, meter) {
        let open = entries.iter_mut().filter(|entry| entry.is_open());
        open.for_each(|entry| entry.verdict = Verdict::Unknown(stop));
    }
    entries
}

/// The problems that the classes allow, symmetric ones once, all of them open.
fn problems(board: &Board) -> Vec<Entry> {
    let classes = Classes::of(board);
    let full = classes.class(board.all());
    let singles: Vec<_> = (0..board.len()).map(|hole| classes.class(Bits::bit(hole))).collect();
    let group = board.permutations();
    let holes = board.holes();
    let mut by_name: Vec<_> = (0..board.len()).collect();
    by_name.sort_short_by_key(|&hole| {
        (holes[hole].col() * Board::MAX_ROWS + holes[hole].row()) as u64
    });

    let mut entries = Vec::new();
    for &a in &by_name {
        for &b in by_name.iter().filter(|&&b| full ^ singles[a] == singles[b]) {
            if group.iter().all(|map| (holes[a], holes[b]) <= (holes[map[a]], holes[map[b]])) {
                let verdict = Verdict::Unknown(Stop::Inconclusive);
                entries.push(Entry { vacancy: holes[a], survivor: holes[b], verdict });
            }
        }
    }
    entries
}

/// A problem whose search outgrows the memory is left unknown. Any other limit ends the whole table,
/// and so does too little memory even to begin a search, since the others would fare no better.
fn decide(
    entries: &mut [Entry],
    board: &Board,
    options: Options,
    meter: &Meter,
) -> Result<(), Stop> {
    // The answers count against the memory too: on a large board there are thousands.
    let mut answers = meter.claim(size_of_val(entries))?;
    let single = |hole| Position::with_pegs(board, [hole]).map_err(|_| Stop::Fault);
    for width in WIDTHS {
        for entry in entries.iter_mut().filter(|entry| entry.is_open()) {
            meter.check()?;
            let start = single(entry.vacancy)?.complement();
            let problem = Problem { start, goal: single(entry.survivor)?.into() };
            let nodes = meter.progress().nodes();
            entry.verdict = verdict(solve_parts(&problem, &[width], options, meter));
            match &entry.verdict {
                Verdict::Yes(solution) => answers.grow(2 * size_of_val(solution.jumps()))?,
                Verdict::No(argument) => answers.grow(argument.bytes())?,
                Verdict::Unknown(Stop::Inconclusive) => {}
                Verdict::Unknown(Stop::Memory) if meter.progress().nodes() > nodes => {}
                Verdict::Unknown(stop) => return Err(*stop),
            }
        }
    }
    Ok(())
}
