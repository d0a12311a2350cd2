//! The `htp` command: the engine on standard input and output.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::sync::mpsc;

use anyhow::{Context, Result};
use clap::Args;
use common::{Limits, Status, batch};
use gamecore::Cancel;
use gamecore::text::{LineError, Lines};
use hexboard::record::Record;
use hexsearch::Solver;
use hexsearch::htp::{Engine, Notice};
use hexsearch::play::{Level, Player};

/// How many commands may wait while one is carried out.
const QUEUE: usize = 64;

#[derive(Args)]
pub struct HtpArgs {
    /// Make HexGui draw the engine's thinking; other programs cannot read that
    #[arg(long)]
    live: bool,
    /// How well it plays: beginner, novice, intermediate, advanced or full, or 1 to 5
    #[arg(long, default_value = "full")]
    level: Level,
    #[command(flatten)]
    limits: Limits,
}

impl HtpArgs {
    pub fn run(&self) -> Result<Status> {
        common::quit_on_signal();
        let budget = self.limits.budget();
        let (threads, memory) = batch::afford(self.limits.threads(), budget.memory());
        let budget = budget.with_memory(memory);
        // Input is read on a thread of its own, so that an interrupt is seen during a search.
        let (sender, commands) = mpsc::sync_channel(QUEUE);
        std::thread::Builder::new()
            .spawn(move || listen(&sender))
            .context("cannot start a thread")?;

        let solver = Solver::new().with_threads(threads);
        let player = Player::new().with_solver(solver).with_level(self.level);
        let engine = Engine::new().with_player(player).with_loader(load);
        let mut engine = engine.with_live_graphics(self.live).with_notices(show);
        let mut out = io::stdout();
        for command in commands {
            let reply = match command {
                Ok((line, cancel)) => engine.respond(&line, &budget.clone().with_cancel(cancel)),
                Err(LineError::Io(error)) => {
                    return Err(error).context("cannot read standard input");
                }
                Err(error) => Some(format!("? {error}\n\n")),
            };
            if let Some(reply) = reply {
                out.write_all(reply.as_bytes())?;
                out.flush()?;
            }
            if engine.is_finished() {
                break;
            }
        }
        Ok(Status::Answered)
    }
}

/// If the other side has gone, the reply will find that out.
fn show(notice: Notice<'_>) {
    let _ = match notice {
        Notice::Graphics(block) => io::stdout().write_all(block.as_bytes()),
        Notice::Status(line) => writeln!(io::stderr(), "{line}"),
        _ => Ok(()),
    };
}

/// The file that `loadsgf` names, cut one byte past the limit.
fn load(path: &str) -> io::Result<Vec<u8>> {
    // A pipe or a device could keep the engine waiting for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Passes on each line, with the flag that `# interrupt` raises for all those before it.
fn listen(commands: &mpsc::SyncSender<Result<(String, Cancel), LineError>>) {
    let mut lines = Lines::new(io::stdin(), Engine::MAX_LINE);
    let mut cancel = Cancel::new();
    while let Some(line) = lines.next_line().transpose() {
        let broken = matches!(line, Err(LineError::Io(_)));
        if line.as_ref().is_ok_and(|line| line.trim() == "# interrupt") {
            std::mem::take(&mut cancel).cancel();
            continue;
        }
        if commands.send(line.map(|line| (line.to_owned(), cancel.clone()))).is_err() || broken {
            return;
        }
    }
}
