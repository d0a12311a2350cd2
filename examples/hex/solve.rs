//! `hex solve`. Outside a batch it may have several threads and a checkpoint.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use common::batch;
use gamecore::Budget;
use hexboard::Position;
use hexsearch::{Checkpoint, Solution, Solver};

pub fn afresh(solver: &Solver, position: &Position, all: bool, budget: &Budget) -> Solution {
    let solve = if all { Solver::solve_all } else { Solver::solve };
    solve(solver, position, budget)
}

pub fn alone(
    position: &Position,
    all: bool,
    proof: bool,
    checkpoint: Option<&Path>,
    threads: usize,
    budget: &Budget,
) -> Result<Solution> {
    let (threads, memory) = batch::afford(threads, budget.memory());
    let budget = budget.clone().with_memory(memory);
    let solver = Solver::new().with_proof(proof).with_threads(threads);
    let Some(path) = checkpoint else {
        return Ok(afresh(&solver, position, all, &budget));
    };
    let mut checkpoint = Checkpoint::new(path);
    let solve = if all { Checkpoint::solve_all } else { Checkpoint::solve };
    let solution = solve(&mut checkpoint, &solver, position, &budget)
        .with_context(|| path.display().to_string())?;
    if let Some(error) = checkpoint.failure() {
        let _ = writeln!(io::stderr(), "warning: cannot save {}: {error}", path.display());
    }
    Ok(solution)
}
