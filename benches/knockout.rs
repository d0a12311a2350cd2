//! What each technique is worth: the nodes and the time without it, over those with it.
//!
//! The positions come from seeded self-play. None of those is symmetric, so `Symmetry` is tried on
//! all the moves of small empty boards. A search is cut off at ten times the tuned one's nodes, and
//! a figure that includes such a search is marked as a lower bound.
//!
//! Arguments give the nodes from which a position counts as hard, and then the techniques to try.

mod common;

use std::time::Instant;

use gamecore::Budget;
use hexboard::{Position, Size};
use hexsearch::{Solver, Technique};

const CUT_OFF: u64 = 10;
const POSITIONS_OF_A_SIZE: usize = 16;

/// The nodes, the seconds, and whether it finished.
fn measure(solver: Solver, position: &Position, nodes: u64) -> (u64, f64, bool) {
    let (started, budget) = (Instant::now(), Budget::new().with_nodes(nodes));
    let solution = if position.empty() == position.size().cells() {
        solver.solve_all(position, &budget)
    } else {
        solver.solve(position, &budget)
    };
    (solution.spent().nodes(), started.elapsed().as_secs_f64(), solution.stop().is_none())
}

/// The geometric mean of some ratios, and its standard error.
fn summary(ratios: &[f64]) -> String {
    let count = ratios.len() as f64;
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / count;
    let squares: f64 = ratios.iter().map(|ratio| (ratio.ln() - mean).powi(2)).sum();
    format!("{:.2} ± {:.2}", mean.exp(), mean.exp() * (squares / count / (count - 1.0)).sqrt())
}

fn print_row(technique: Technique, positions: &[Position]) {
    let (mut nodes, mut times, mut mark) = (Vec::new(), Vec::new(), "");
    for position in positions {
        // The machine's speed drifts, so the two are timed side by side.
        let with = measure(Solver::new(), position, u64::MAX);
        let without = measure(Solver::new().with(technique, false), position, CUT_OFF * with.0);
        nodes.push(without.0 as f64 / with.0 as f64);
        times.push(without.1 / with.1);
        mark = if without.2 { mark } else { "over " };
    }
    println!("| `{technique:?}` | {mark}{} | {mark}{} |", summary(&nodes), summary(&times));
}

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let hard: u64 = args.next().map_or(300, |nodes| nodes.parse().expect("a count of nodes"));
    let named: Vec<_> = args.collect();
    let played: Vec<_> = (8..=10)
        .flat_map(|side| common::hard(side, hard).take(POSITIONS_OF_A_SIZE))
        .filter(|position| measure(Solver::new(), position, 15 * hard).2)
        .collect();
    let empty = [5, 6, 7].map(|side| Position::new(Size::new(side, side).expect("a small size")));
    println!("{} positions\n\n| without | nodes | time |\n|---|---|---|", played.len());
    let wanted = |it: &&Technique| named.is_empty() || named.contains(&format!("{it:?}"));
    for &technique in Technique::ALL.iter().filter(wanted) {
        print_row(technique, if technique == Technique::Symmetry { &empty } else { &played });
    }
}
