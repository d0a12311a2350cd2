//! Solving positions from self-play, to make examples.

use std::io::Write;

use anyhow::Result;
use gamecore::{Budget, Game};
use hexboard::{Cell, Position};
use hexsearch::Solver;
use hexsearch::training::{Describer, Guesses, examples};

use crate::lines;
use crate::start::Start;

/// An example is kept with a chance in proportion to its nodes, up to this many, so that each order
/// of difficulty is about as well represented.
const ALWAYS_KEPT: u32 = 12;
/// The temperature of the moves in self-play.
const NOISE: f32 = 0.8;
/// The most draws from which a game's moves are chosen.
const MOST_DRAWS: usize = 5;

/// Writes the examples of one game: from its end backwards, until a position is too hard.
pub fn game(
    solver: &Solver,
    start: Start,
    random: &mut fastrand::Rng,
    nodes: u64,
    out: &mut impl Write,
) -> Result<()> {
    let mut line = play(solver, start, random);
    let budget = Budget::new().with_nodes(nodes);
    while let Some(position) = line.pop() {
        line.truncate(line.len().saturating_sub(random.usize(1..4)));
        let mut wanted = |nodes| nodes >= 2 && random.u32(..ALWAYS_KEPT) < nodes;
        let (found, solved) = examples(solver, &position, &budget, &mut wanted);
        found.iter().try_for_each(|example| lines::write(example, out))?;
        if !solved {
            break;
        }
    }
    Ok(())
}

/// A game with some random moves and then likely ones, until the calculus decides. Its positions all
/// have two stones or more.
///
/// Each move is the one of a few draws that leaves the game most even, so that games are close and
/// long, like those between equals.
pub(crate) fn play(solver: &Solver, start: Start, random: &mut fastrand::Rng) -> Vec<Position> {
    let Start { mut position, random_moves } = start;
    let (mut guide, mut line) = (Describer::new(*solver), Vec::new());
    let (mut guesses, draws) = (guide.guesses(&position), random.usize(1..=MOST_DRAWS));
    for ply in 0.. {
        let mut draw = |_| {
            let cell = if ply < random_moves {
                position.empty().iter().nth(random.usize(..position.empty().len()))
            } else {
                likely(&guesses, random)
            };
            let next = position.after(&cell?);
            Some((next, guide.guesses(&next)))
        };
        let imbalance = |(_, guesses): &(_, Guesses)| {
            if guesses.moves.is_empty() { f32::INFINITY } else { guesses.lead.abs() }
        };
        let drawn = (0..draws).filter(|_| !guesses.moves.is_empty()).filter_map(&mut draw);
        let Some(next) = drawn.min_by(|a, b| imbalance(a).total_cmp(&imbalance(b))) else { break };
        let stones = position.size().area() - position.empty().len();
        line.extend((stones >= 2).then_some(position));
        (position, guesses) = next;
    }
    line
}

/// The best of the scores with Gumbel noise is a draw from their softmax.
fn likely(guesses: &Guesses, random: &mut fastrand::Rng) -> Option<Cell> {
    let noisy = |&(cell, doubt): &(_, f32)| (-doubt - NOISE * (-random.f32().ln()).ln(), cell);
    guesses.moves.iter().map(noisy).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
}
