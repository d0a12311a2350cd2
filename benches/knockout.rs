//! What each technique is worth: the nodes and the time without it, over those with it.
//!
//! The first argument names the positions: `openings` of 8x8, or `games` of seeded self-play. Any
//! others name the techniques to try. `Symmetry` is tried on all the moves of small empty boards.
//! A search is cut off at five times the tuned one's nodes, and a figure that includes such a search
//! is marked as a lower bound.

mod common;

use std::ops::Range;
use std::time::Instant;

use gamecore::{Budget, Game};
use hexboard::{Position, Size};
use hexsearch::{Solver, Technique};

const CUT_OFF: u64 = 5;
/// The nodes that a position is to take. What a search learns as it goes tells little in fewer, and
/// more would make a run last hours.
const DEEP: Range<u64> = 5_000..20_000;
const OPENINGS: usize = 6;
const GAMES_OF_A_SIZE: usize = 3;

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

/// The ratios of nodes and of time without a technique, and whether any search was cut off.
#[derive(Default)]
struct Row {
    nodes: Vec<f64>,
    times: Vec<f64>,
    cut_off: bool,
}

/// The machine's speed drifts, so each position is timed with and without all in one go.
fn print_rows(techniques: &[Technique], positions: &[Position]) {
    let mut rows: Vec<_> = techniques.iter().map(|_| Row::default()).collect();
    for position in positions.iter().filter(|_| !techniques.is_empty()) {
        let with = measure(Solver::new(), position, u64::MAX);
        for (&technique, row) in techniques.iter().zip(&mut rows) {
            let without = measure(Solver::new().with(technique, false), position, CUT_OFF * with.0);
            row.nodes.push(without.0 as f64 / with.0 as f64);
            row.times.push(without.1 / with.1);
            row.cut_off |= !without.2;
        }
    }
    for (technique, Row { nodes, times, cut_off }) in techniques.iter().zip(rows) {
        let mark = if cut_off { "over " } else { "" };
        println!("| `{technique:?}` | {mark}{} | {mark}{} |", summary(&nodes), summary(&times));
    }
}

/// The position with its nodes, if it is deep.
fn deep(position: Position) -> Option<(Position, u64)> {
    let (nodes, _, solved) = measure(Solver::new(), &position, DEEP.end);
    (solved && DEEP.contains(&nodes)).then_some((position, nodes))
}

fn openings() -> impl Iterator<Item = (Position, u64)> {
    let board = Position::new(Size::new(8, 8).expect("a size within the limit"));
    // The other half of the board is this one turned round.
    let mut cells: Vec<_> = board.empty().iter().take(32).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut cells);
    cells.into_iter().filter_map(move |cell| deep(board.after(&cell))).take(OPENINGS)
}

fn games() -> impl Iterator<Item = (Position, u64)> {
    (9..=11).flat_map(|side| common::hard(side, DEEP.start).filter_map(deep).take(GAMES_OF_A_SIZE))
}

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let (played, mut nodes): (Vec<_>, Vec<_>) = match args.next().as_deref() {
        None | Some("openings") => openings().unzip(),
        Some("games") => games().unzip(),
        Some(other) => panic!("the positions are `openings` or `games`, not `{other}`"),
    };
    let named: Vec<_> = args.collect();
    nodes.sort_unstable();
    println!(
        "{} positions, of {nodes:?} nodes\n\n| without | nodes | time |\n|---|---|---|",
        played.len()
    );
    let wanted = |it: &Technique| named.is_empty() || named.contains(&format!("{it:?}"));
    let (symmetric, others): (Vec<_>, Vec<_>) =
        Technique::ALL.iter().copied().filter(wanted).partition(|&it| it == Technique::Symmetry);
    print_rows(&others, &played);
    let empty = [5, 6, 7].map(|side| Position::new(Size::new(side, side).expect("a small size")));
    print_rows(&symmetric, &empty);
}
