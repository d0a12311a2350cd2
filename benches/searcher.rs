//! Every position of a won 9x9 game, first to last, on one `Searcher` and on fresh solvers.
//!
//! A game starts from a hard position of self-play. In one kind the winner then plays a winning move
//! each time, and the loser defends by resistance. In the other, self-play goes on, mistakes and all.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod common;

use std::time::Instant;

use gamecore::{Budget, Game};
use hexboard::Position;
use hexsearch::{Searcher, Solution, Solver};
use hexvc::{Analysis, Rules};

const SIDE: usize = 9;
const GAMES: usize = 8;
/// A game starts at the earliest position from which each takes a fresh solver fewer nodes than this.
const MOST_NODES: u64 = 3000;

/// The end of a game of self-play, as far back as it can be solved.
fn self_play(seed: u64) -> Vec<Position> {
    let budget = Budget::new().with_nodes(MOST_NODES);
    let mut game = common::game(SIDE, seed);
    let too_hard = game.iter().rposition(|it| Solver::new().solve(it, &budget).stop().is_some());
    game.split_off(too_hard.map_or(0, |last| last + 1))
}

/// A game from this position in which the winner makes no mistake.
fn perfect_play(start: Position) -> Vec<Position> {
    let next = |position: &Position| {
        let budget = Budget::new();
        let analysis = Analysis::new(position, &Rules::fast(), &budget).expect("no limits");
        let circuit = analysis.resistance();
        let defences = analysis.mustplay().iter();
        let defence = defences.max_by(|&a, &b| circuit.current(a).total_cmp(&circuit.current(b)));
        let cell = Solver::new().solve(position, &budget).winning_moves().first().or(defence)?;
        analysis.winner().is_none().then(|| position.after(&cell))
    };
    std::iter::successors(Some(start), next).collect()
}

/// The nodes and the seconds for a whole game.
fn measure(game: &[Position], solve: impl FnMut(&Position) -> Solution) -> [f64; 2] {
    let started = Instant::now();
    let nodes: u64 = game.iter().map(solve).map(|solution| solution.spent().nodes()).sum();
    [nodes as f64, started.elapsed().as_secs_f64()]
}

fn main() {
    let played: Vec<_> = (1..).map(self_play).filter(|game| !game.is_empty()).take(GAMES).collect();
    let perfect = played.iter().map(|game| perfect_play(game[0])).collect();
    println!("| games | positions | nodes, fresh | one searcher | times fewer | times as fast |");
    for (name, games) in [("the winner never errs", perfect), ("self-play", played)] {
        let budget = Budget::new();
        let mut totals = [[0.0; 2]; 2];
        for game in &games {
            let mut searcher = Searcher::default();
            let fresh = measure(game, |position| Solver::new().solve(position, &budget));
            let kept = measure(game, |position| searcher.solve(position, &budget));
            for (total, part) in totals.as_flattened_mut().iter_mut().zip([fresh, kept].concat()) {
                *total += part;
            }
        }
        let positions: usize = games.iter().map(Vec::len).sum();
        let [[fresh, fresh_time], [kept, kept_time]] = totals;
        let fewer = fresh / kept;
        let faster = fresh_time / kept_time;
        println!("| {name} | {positions} | {fresh} | {kept} | {fewer:.2} | {faster:.2} |");
    }
}
