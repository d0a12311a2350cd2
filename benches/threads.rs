//! How much faster several threads solve than one, by the clock.
//!
//! The positions are the different 8x8 openings that take one thread from 15,000 to 100,000 nodes.
//! An argument gives the number of threads, which is otherwise two.

use std::time::Instant;

use gamecore::{Budget, Game};
use hexboard::{Position, Size};
use hexsearch::Solver;

const NODES: std::ops::Range<u64> = 15_000..100_000;

/// The nodes and the seconds.
fn measure(position: &Position, threads: usize, budget: &Budget) -> (u64, f64) {
    let started = Instant::now();
    let solution = Solver::new().with_threads(threads).solve(position, budget);
    (solution.spent().nodes(), started.elapsed().as_secs_f64())
}

fn main() {
    let argument = std::env::args().skip(1).find(|arg| arg != "--bench");
    let threads = argument.map_or(2, |count| count.parse().expect("a count of threads"));
    let board = Position::new(Size::new(8, 8).expect("a size within the limit"));
    let mut logs = Vec::new();
    println!("| opening | seconds on one thread | on {threads} | speed-up | nodes, over one's |");
    for cell in board.empty().iter().take(32) {
        let position = board.after(&cell);
        let (nodes, seconds) = measure(&position, 1, &Budget::new().with_nodes(NODES.end));
        if NODES.contains(&nodes) {
            let team = measure(&position, threads, &Budget::new());
            let (speed, work) = (seconds / team.1, team.0 as f64 / nodes as f64);
            println!("| {cell} | {seconds:.1} | {:.1} | {speed:.2} | {work:.2} |", team.1);
            logs.push([speed.ln(), work.ln()]);
        }
    }
    let mean =
        |at| (logs.iter().map(|log: &[f64; 2]| log[at]).sum::<f64>() / logs.len() as f64).exp();
    println!("| geometric mean of {} | | | {:.2} | {:.2} |", logs.len(), mean(0), mean(1));
}
