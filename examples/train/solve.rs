//! Solving positions from self-play, to make samples.

use std::io::Write;

use anyhow::Result;
use gamecore::{Budget, Game};
use hexboard::{Cell, Position};
use hexsearch::Solver;
use hexsearch::training::{Guesses, Guide, Study};

use crate::label;
use crate::play::gumbel;
use crate::start::Start;

/// The least nodes at which a search gives up, as a share of the most. Short searches show many
/// kinds of position, and long ones what a long search is like.
const SHORTEST: f32 = 1.0 / 64.0;
/// The temperature of the moves in self-play.
const NOISE: f32 = 0.8;
/// The most draws from which a game's moves are chosen.
const MOST_DRAWS: usize = 5;

/// Writes the samples of one game: from its end backwards, until a position is too hard. Each
/// doubling of the limit on nodes has half as many games, and so about as much time.
pub fn game(
    solver: &Solver,
    start: Start,
    random: &mut fastrand::Rng,
    nodes: u64,
    out: &mut impl Write,
) -> Result<()> {
    let mut line = play(solver, start, random);
    let share = SHORTEST / (1.0 - random.f32() * (1.0 - SHORTEST));
    let budget = Budget::new().with_nodes((share * nodes as f32) as u64);
    while let Some(position) = line.pop() {
        line.truncate(line.len().saturating_sub(random.usize(1..4)));
        let study = Study::new(solver, &position, &budget);
        let solved = study.solved;
        label::samples(study, random).iter().try_for_each(|sample| sample.write(out))?;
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
    let (mut guide, mut line) = (Guide::new(*solver), Vec::new());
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
    let noisy = |&(cell, doubt): &(_, f32)| (NOISE * gumbel(random) - doubt, cell);
    guesses.moves.iter().map(noisy).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
}
