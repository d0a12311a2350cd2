//! From arguments and files to records and positions.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use common::files;
use hexboard::record::{Reader, Record};
use hexboard::{CellSet, Error, Position};

use crate::args::PositionArgs;

/// The record, with its cursor on the position that is meant.
pub fn record(args: &PositionArgs) -> Result<Record> {
    let mut record = match &args.diagram {
        Some(path) => written(path, args)?,
        None => Record::new(from_flags(args)?),
    };
    if let Some(moves) = args.after {
        record.seek(moves).context("--move")?;
    }
    Ok(record)
}

pub fn position(args: &PositionArgs) -> Result<Position> {
    Ok(at_cursor(&record(args)?, args))
}

pub fn at_cursor(record: &Record, args: &PositionArgs) -> Position {
    args.to_move.into_iter().fold(*record.position(), Position::with_to_move)
}

/// The record, or only its position if `--to-move` has changed the turn there.
pub fn with_turn(args: &PositionArgs) -> Result<Record> {
    let record = record(args)?;
    let position = at_cursor(&record, args);
    Ok(if position == *record.position() { record } else { Record::new(position) })
}

/// The record that a line of a batch gives.
pub fn record_line(line: &PositionArgs) -> Result<Record> {
    if line.diagram.as_deref().is_some_and(|path| path == "-") {
        bail!("a line of a batch cannot name standard input");
    }
    record(line)
}

/// The position that a line of a batch gives.
pub fn line(line: &PositionArgs) -> Result<Position> {
    Ok(at_cursor(&record_line(line)?, line))
}

/// The game as far as the cursor: itself, if no move comes after that.
pub fn played(record: Record) -> Result<Record> {
    if record.moves() == 0 {
        bail!("there are no moves to review: give a game, and not a position");
    }
    Ok(if record.current().number() == record.moves() { record } else { record.truncated() })
}

fn from_flags(args: &PositionArgs) -> Result<Position> {
    let Some(size) = args.size else {
        bail!("no position: give a file, a link or a diagram, or --size with --black and --white");
    };
    let cells = |lists: &[String], flag| lists.join(" ").parse::<CellSet>().context(flag);
    let (black, white) = (cells(&args.black, "--black")?, cells(&args.white, "--white")?);
    Ok(match args.to_move {
        Some(color) => Position::setup(size, black, white, color)?,
        None => Position::setup_alternating(size, black, white)?,
    })
}

/// The argument names a file, or else is the text itself.
fn written(path: &Path, args: &PositionArgs) -> Result<Record> {
    let reader = args.size.into_iter().fold(Reader::new(), Reader::with_size);
    let reader = args.game.into_iter().fold(reader, Reader::with_game);
    let reader = args.to_move.into_iter().fold(reader, Reader::with_to_move);
    let (text, name) = (path.as_os_str().as_encoded_bytes(), path.to_string_lossy());
    let one_move = args.size.is_some() && !text.contains(&b'.');
    let is_text = one_move || text.iter().any(|byte| b"/\n ,;<#".contains(byte));
    let record = if is_text && path != "-" && (!path.exists() || path.is_dir()) {
        let shown: String = name.chars().take(200).collect();
        reader
            .read(text)
            .map_err(advise)
            .with_context(|| format!("{shown} is no file, and as text"))?
    } else {
        let bytes = files::read(path, Record::MAX_BYTES)?;
        reader.read(&bytes).map_err(advise).with_context(|| name.into_owned())?
    };
    for warning in record.warnings() {
        let _ = writeln!(io::stderr(), "note: {warning}");
    }
    Ok(record)
}

/// Adds the flag that would mend a fault.
fn advise(error: Error) -> anyhow::Error {
    match if let Error::At { error, .. } = &error { error } else { &error } {
        Error::UnknownSize => anyhow!("{error}: give it with --size"),
        Error::UnknownTurn { .. } => anyhow!("{error}, with --to-move"),
        _ => error.into(),
    }
}
