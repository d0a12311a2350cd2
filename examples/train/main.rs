//! Trains the Hex solver's model on positions that it solves, and the player's by self-play.
//!
//! `docs/model.md` gives the commands, and says how the weights in use were made.

mod fit;
mod gradient;
mod label;
mod loss;
mod network;
mod optimiser;
mod play;
mod rows;
mod sample;
mod solve;
mod start;

use std::fs::File;
use std::io::{BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gamecore::cpu::Level;
use hexboard::Size;
use hexsearch::model::{SOLVER, Weights, layout};
use hexsearch::{Solver, Technique};
use rayon::prelude::*;

use crate::fit::Schedule;
use crate::start::Start;

/// Trains the models of the Hex solver and the Hex player.
#[derive(Parser)]
enum Command {
    /// Plays games, searches their later positions, and writes what was learnt as samples.
    Solve {
        /// The seed of the first game.
        first: u64,
        /// How many games to play.
        games: u64,
        /// Where the longest searches give up. Most give up sooner.
        #[arg(long, default_value_t = 32000)]
        nodes: u64,
        /// Steer by resistance alone, as there is no model yet.
        #[arg(long)]
        untrained: bool,
        /// Start from boards like those of edge templates, and not from empty ones.
        #[arg(long)]
        templates: bool,
    },
    /// Writes a player's first weights, made from the solver's.
    Graft {
        /// The file for the weights.
        out: PathBuf,
        /// How many layers they have.
        #[arg(long, default_value_t = 10)]
        layers: usize,
    },
    /// Lets a player's weights play themselves, and writes what their searches found as samples.
    Play {
        /// The file of the weights.
        weights: PathBuf,
        /// The seed of the first game.
        first: u64,
        /// How many games to play.
        games: u64,
        /// The boards, which the games take in turn.
        #[arg(long, value_delimiter = ',', required = true)]
        sizes: Vec<Size>,
        /// The nodes for a move that is searched thoroughly.
        #[arg(long, default_value_t = 24)]
        nodes: u64,
    },
    /// Fits weights to files of samples.
    Fit {
        /// What `solve` or `play` wrote. The end of the last file is held out.
        #[arg(required = true)]
        samples: Vec<PathBuf>,
        /// The file for the weights.
        #[arg(long)]
        out: PathBuf,
        /// Weights to start from, in place of random ones.
        #[arg(long)]
        from: Option<PathBuf>,
        #[command(flatten)]
        schedule: Schedule,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Solve { first, games, nodes, untrained, templates } => {
            let solver = Solver::new().with(Technique::Policy, !untrained);
            let mut out = samples_out()?;
            for seed in first..first.saturating_add(games) {
                let random = &mut fastrand::Rng::with_seed(seed);
                let start = if templates { Start::template(random) } else { Start::empty(random) };
                solve::game(&solver, start?, random, nodes, &mut out)?;
                out.flush()?;
                eprintln!("game {seed}");
            }
            Ok(())
        }
        Command::Graft { out, layers } => {
            write_weights(&out, &fit::graft(layers, &mut fastrand::Rng::with_seed(0)))
        }
        Command::Play { weights, first, games, sizes, nodes } => {
            let (weights, mut out) = (Weights::new(&read_weights(&weights)?), samples_out()?);
            let game = |seed: u64| {
                let size = sizes[seed as usize % sizes.len()];
                play::game(&weights, size, nodes, &mut fastrand::Rng::with_seed(seed))
            };
            let games = (first..first.saturating_add(games)).collect::<Vec<_>>();
            let games: Vec<_> = games.into_par_iter().with_max_len(1).map(game).collect();
            games.iter().flatten().try_for_each(|sample| sample.write(&mut out))?;
            eprintln!("{} samples", games.iter().flatten().count());
            Ok(out.flush()?)
        }
        Command::Fit { samples: files, out, from, schedule } => {
            let mut weights = match from {
                Some(path) => fit::decode(&read_weights(&path)?),
                None => {
                    let layers = layout::layers(fit::decode(SOLVER).len());
                    fit::random_weights(layers, &mut fastrand::Rng::with_seed(0))
                }
            };
            let mut samples = Vec::new();
            for path in &files {
                let read = |file| sample::read_all(BufReader::new(file), &mut samples);
                let file = File::open(path).map_err(Into::into);
                file.and_then(read).with_context(|| path.display().to_string())?;
            }
            ensure!(!samples.is_empty(), "there is no sample to learn from");
            gamecore::with_level!(Level::Avx512, true, cpu => {
                fit::fit(cpu, &mut weights, &mut samples, schedule);
            });
            write_weights(&out, &weights)
        }
    }
}

fn samples_out() -> Result<impl Write> {
    ensure!(!std::io::stdout().is_terminal(), "samples are not text: send them to a file");
    let mut out = BufWriter::new(std::io::stdout().lock());
    sample::begin(&mut out)?;
    Ok(out)
}

fn read_weights(path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    ensure!(Weights::fits(&bytes), "{}: these are not a model's weights", path.display());
    Ok(bytes)
}

fn write_weights(path: &Path, weights: &[rows::Row]) -> Result<()> {
    std::fs::write(path, fit::encode(weights)).with_context(|| path.display().to_string())
}

#[cfg(test)]
mod tests;
