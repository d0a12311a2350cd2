//! The `check` command.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use common::{Limits, Session, Status, batch, files};
use gamecore::Budget;
use hexboard::proof::{self, Claim, Proof, ProofError};
use hexboard::{Cell, Diagram, Mark, Position};
use serde_json::{Value, json};

use crate::report::{names, position_json};

#[derive(Args)]
pub struct CheckArgs {
    /// The proof (- for standard input)
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// Print the proof, with what each lemma says
    #[arg(long, conflicts_with_all = ["json", "batch", "play"])]
    lemmas: bool,
    /// Play these moves against the proof. The first is that of the player to move, winning or not
    #[arg(long, value_name = "CELLS", num_args = 1.., value_delimiter = ',', conflicts_with = "batch")]
    play: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Read the name of a proof from each line of FILE, and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
struct Line {
    file: PathBuf,
}

/// An answer, as JSON and as text.
type Answer = (Status, Value, String);

impl CheckArgs {
    pub fn run(&self) -> Result<Status> {
        let session = Session::new(&self.limits);
        let Some(file) = &self.file else {
            let name = |line: &Line| match line.file == *"-" {
                true => Err(anyhow!("a line of a batch cannot name standard input")),
                false => Ok(line.file.clone()),
            };
            let answer = |file: PathBuf, budget: &Budget| {
                check(&file, budget).map(|(status, object, _)| (status, object))
            };
            let path = self.batch.as_deref().context("no proof is named")?;
            return batch::run(session, path, self.limits.threads(), name, answer);
        };
        let (status, object, text) =
            session.alone(|budget| match self.lemmas || !self.play.is_empty() {
                true => self.open(file, budget),
                false => check(file, budget),
            })?;
        if status == Status::Refused {
            let _ = writeln!(io::stderr(), "{text}");
        }
        let printed = match self.json {
            true => writeln!(io::stdout(), "{object}"),
            false if status == Status::Refused => Ok(()),
            false => writeln!(io::stdout(), "{}", text.trim_end()),
        };
        // A closed pipe must not turn a refusal into success.
        if status == Status::Answered {
            printed?;
        }
        Ok(status)
    }

    /// The answers for which the whole proof is kept.
    fn open(&self, file: &Path, budget: &Budget) -> Result<Answer> {
        let proof = match Proof::read(BufReader::new(files::open(file)?), budget) {
            Ok(proof) => proof,
            Err(error) => return failed(file, error),
        };
        let (status, mut object, _) = verified(proof.claim());
        if self.lemmas {
            return Ok((status, object, format!("{proof:#}")));
        }
        let cells = self.play.iter().flat_map(|list| list.split_whitespace()).map(str::parse);
        let (position, game) =
            play(&proof, &cells.collect::<Result<Vec<_>, _>>().context("--play")?)
                .context("--play")?;
        let game: Vec<String> = game.iter().map(Cell::to_string).collect();
        let over = position.winner().map_or(String::new(), |winner| format!("\n{winner} has won."));
        let text = format!("{position}\n\nMoves: {}.{over}", game.join(" "));
        object["game"] = game.into();
        Ok((status, object, text))
    }
}

/// The position after the user's moves and the proof's answers, and all those moves.
fn play(proof: &Proof, cells: &[Cell]) -> Result<(Position, Vec<Cell>)> {
    let (&first, rest) = cells.split_first().context("no move is given")?;
    proof.claim().position().clone().play(first)?;
    let strategy = proof.strategy_after(first);
    let mut strategy = strategy.with_context(|| {
        format!("the proof does not give the value of {first}: write it with --all")
    })?;
    let mut game: Vec<Cell> =
        [first].into_iter().chain(strategy.last_move().filter(|&cell| cell != first)).collect();
    for &cell in rest {
        game.extend([cell, strategy.answer(cell)?]);
    }
    Ok((*strategy.position(), game))
}

fn check(file: &Path, budget: &Budget) -> Result<Answer> {
    match proof::check(BufReader::new(files::open(file)?), budget) {
        Ok(claim) => Ok(verified(&claim)),
        Err(error) => failed(file, error),
    }
}

fn verified(claim: &Claim) -> Answer {
    let (position, winner, winning) = (claim.position(), claim.winner(), claim.winning_moves());
    let mut object = position_json(position);
    object["winner"] = winner.name().into();
    object["verified"] = true.into();
    object["winning_moves"] = names(winning);
    object["losing_moves"] = names(claim.losing_moves());
    object["all_moves"] = claim.covers_all_moves().into();
    object["lemmas"] = claim.lemmas().into();

    let how = match (winning.is_empty(), claim.covers_all_moves()) {
        (true, _) => String::new(),
        (false, false) => format!(" with {winning} (*)"),
        (false, true) if winning == position.empty() => " with any move".to_owned(),
        (false, true) => format!(" with {winning} (*), and every other move loses"),
    };
    let (diagram, count) = (Diagram::new(position).with_mark(winning, Mark::Star), claim.lemmas());
    let lemmas = if count == 1 { "lemma" } else { "lemmas" };
    (
        Status::Answered,
        object,
        format!("{diagram}\n\nVerified, in {count} {lemmas}: {winner} wins{how}."),
    )
}

fn failed(file: &Path, error: ProofError) -> Result<Answer> {
    match error {
        ProofError::Stopped(stop) => {
            let object = json!({ "winner": null, "verified": null, "stopped": stop.to_string() });
            Ok((Status::Unfinished, object, format!("Unknown: {stop}.")))
        }
        error if error.is_refusal() => {
            let object = json!({ "winner": null, "verified": false, "reason": error.to_string() });
            Ok((Status::Refused, object, format!("refused: {}: {error}", file.display())))
        }
        error => Err(error).context(file.display().to_string()),
    }
}
