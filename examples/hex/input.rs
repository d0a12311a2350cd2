//! From arguments and files to positions.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use hexboard::{CellSet, Color, Diagram, Position};

use crate::args::PositionArgs;

pub fn position(args: &PositionArgs) -> Result<Position> {
    if let Some(path) = &args.diagram {
        return diagram(path, args.to_move);
    }
    let Some(size) = args.size else {
        bail!("no position: give a diagram, or --size with --black and --white");
    };
    let cells = |lists: &[String], flag| lists.join(" ").parse::<CellSet>().context(flag);
    let (black, white) = (cells(&args.black, "--black")?, cells(&args.white, "--white")?);
    Ok(match args.to_move {
        Some(color) => Position::setup(size, black, white, color)?,
        None => Position::setup_alternating(size, black, white)?,
    })
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

fn diagram(path: &Path, to_move: Option<Color>) -> Result<Position> {
    let written = path.as_os_str().as_encoded_bytes();
    if written.iter().any(|byte| b"/\n".contains(byte)) && (!path.exists() || path.is_dir()) {
        return Diagram::read(written, to_move)
            .with_context(|| format!("{} is no file, and as a diagram", path.display()));
    }
    // One byte more than the limit is enough to refuse a file of any size.
    let mut bytes = Vec::new();
    let read = open(path)?.take(Diagram::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Diagram::read(&bytes, to_move).with_context(|| path.display().to_string())
}
