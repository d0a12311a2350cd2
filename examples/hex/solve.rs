//! `hex solve`. Outside a batch it may have several threads and a checkpoint.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use common::batch;
use gamecore::Budget;
use hexboard::Position;
use hexsearch::{Checkpoint, Searcher, Solution, Solver, Summary};

/// The budget, or none of it if the swap rule alone gives the answer.
pub fn needed(position: &Position, swap: bool, budget: &Budget) -> Budget {
    let is_decided = swap && Summary::is_decided_by_swap(position);
    if is_decided { budget.clone().with_nodes(0) } else { budget.clone() }
}

pub fn afresh(solver: &Solver, position: &Position, all: bool, budget: &Budget) -> Solution {
    let solve = if all { Solver::solve_all } else { Solver::solve };
    solve(solver, position, budget)
}

pub fn alone(
    position: &Position,
    all: bool,
    proof: Option<&Path>,
    checkpoint: Option<&Path>,
    threads: usize,
    budget: &Budget,
) -> Result<Solution> {
    let (threads, memory) = batch::afford(threads, budget.memory());
    let budget = budget.clone().with_memory(memory);
    let solver = Solver::new().with_proof(proof.is_some()).with_threads(threads);
    let scratch = proof.map(scratch_folder);
    let Some(path) = checkpoint else {
        let Some(folder) = scratch else { return Ok(afresh(&solver, position, all, &budget)) };
        let solve = if all { Searcher::solve_all } else { Searcher::solve };
        return Ok(solve(&mut Searcher::new(solver).with_scratch(folder), position, &budget));
    };
    let mut checkpoint = scratch.into_iter().fold(Checkpoint::new(path), Checkpoint::with_scratch);
    let solve = if all { Checkpoint::solve_all } else { Checkpoint::solve };
    let solution = solve(&mut checkpoint, &solver, position, &budget)
        .with_context(|| path.display().to_string())?;
    if let Some(error) = checkpoint.failure() {
        let _ = writeln!(io::stderr(), "warning: cannot save {}: {error}", path.display());
    }
    Ok(solution)
}

/// The proof's own folder, which must have room for it anyway, unless that only holds devices.
fn scratch_folder(proof: &Path) -> PathBuf {
    let folder =
        std::path::absolute(proof).ok().and_then(|path| path.parent()?.canonicalize().ok());
    folder
        .filter(|it| !it.starts_with("/dev") && !it.starts_with("/proc"))
        .unwrap_or_else(std::env::temp_dir)
}
