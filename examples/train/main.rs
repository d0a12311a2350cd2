//! Trains the model that steers the Hex search, on positions that the search itself solves.
//!
//! `docs/model.md` gives the commands, and says how the weights in use were made.

mod fit;
mod gradient;
mod lines;
mod sample;
mod solve;
mod start;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hexsearch::model::{Block, blocks, decode};
use hexsearch::{Solver, Technique};

use crate::start::Start;

/// Trains the model that steers the Hex search.
#[derive(Parser)]
enum Command {
    /// Plays games, solves their later positions, and prints what was solved as examples.
    Solve {
        /// The seed of the first game.
        first: u64,
        /// How many games to play.
        games: u64,
        /// Where each search gives up.
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        /// Steer by resistance alone, as there is no model yet.
        #[arg(long)]
        untrained: bool,
        /// Start from boards like those of edge templates, and not from empty ones.
        #[arg(long)]
        templates: bool,
    },
    /// Fits weights to files of examples.
    Fit {
        /// What `solve` printed. The end of the last file is held out.
        #[arg(required = true)]
        examples: Vec<PathBuf>,
        /// The file for the weights.
        #[arg(long)]
        out: PathBuf,
        /// Weights to start from, in place of random ones.
        #[arg(long)]
        from: Option<PathBuf>,
        /// How many times to go through the examples.
        #[arg(long, default_value_t = 8)]
        epochs: usize,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Solve { first, games, nodes, untrained, templates } => {
            let solver = Solver::new().with(Technique::Policy, !untrained);
            let mut out = BufWriter::new(std::io::stdout().lock());
            for seed in first..first.saturating_add(games) {
                let random = &mut fastrand::Rng::with_seed(seed);
                let start = if templates { Start::template(random) } else { Start::empty(random) };
                solve::game(&solver, start?, random, nodes, &mut out)?;
                out.flush()?;
                eprintln!("game {seed}");
            }
            Ok(())
        }
        Command::Fit { examples, out, from, epochs } => {
            let mut weights = match from {
                Some(path) => read_weights(&path).with_context(|| path.display().to_string())?,
                None => fit::random_weights(&mut fastrand::Rng::with_seed(0)),
            };
            let mut all = Vec::new();
            for path in &examples {
                let name = path.display();
                let text = std::fs::read_to_string(path).with_context(|| name.to_string())?;
                for (number, line) in (1..).zip(text.lines()) {
                    all.push(lines::read(line).with_context(|| format!("{name}, line {number}"))?);
                }
            }
            let mut samples = sample::samples(all);
            ensure!(!samples.is_empty(), "there is no example to learn from");
            gamecore::with_instructions!(false, cpu => {
                fit::fit(cpu, &mut weights, &mut samples, epochs);
            });
            let floats = weights.as_flattened().as_flattened();
            let bytes: Vec<_> = floats.iter().flat_map(|weight| weight.to_le_bytes()).collect();
            std::fs::write(&out, bytes).with_context(|| out.display().to_string())
        }
    }
}

fn read_weights(path: &Path) -> Result<Vec<Block>> {
    let bytes = std::fs::read(path)?;
    ensure!(bytes.len() == blocks::COUNT * size_of::<Block>(), "these are not the model's weights");
    Ok(decode(&bytes))
}

#[cfg(test)]
mod tests;
