//! The files that a command writes beside its answer.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use common::files::{self, write};
use hexboard::Picture;

use crate::args::Command;
use crate::report::Report;

fn paths(command: &Command) -> Vec<&Path> {
    let paths = match command {
        Command::Show(_) => vec![],
        Command::Solve { proof, .. } => vec![proof],
        Command::Explain { output, proof, svg, .. } => vec![output, proof, svg],
        Command::Vc { svg, .. } => vec![svg],
    };
    paths.into_iter().filter_map(|path| path.as_deref()).collect()
}

pub fn prepare(command: &Command) -> Result<()> {
    let mut outputs: Vec<&Path> = paths(command).into_iter().chain(sgf_path(command)).collect();
    if let Command::Solve { checkpoint, .. } = command {
        outputs.extend(checkpoint.as_deref());
    }
    files::reserve(command.parts().1.position.diagram.as_deref().as_slice(), &outputs)
}

fn sgf_path(command: &Command) -> Option<&Path> {
    match command {
        Command::Solve { sgf, .. } | Command::Explain { sgf, .. } => sgf.as_deref(),
        _ => None,
    }
}

pub fn save_sgf(command: &Command, report: &Report) -> Result<()> {
    if let Report::Explained(_, Ok(explanation)) = report {
        return write(sgf_path(command), || explanation.record().sgf());
    }
    sgf_path(command).into_iter().for_each(not_written);
    Ok(())
}

pub fn not_written(path: &Path) {
    let _ = writeln!(io::stderr(), "{} was not written, as the work was cut short", path.display());
}

pub fn save(command: &Command, report: &Report) -> Result<()> {
    match (command, report) {
        (Command::Solve { proof: path, .. }, Report::Solved(solution, _))
            if let Some(proof) = solution.proof() =>
        {
            write(path.as_deref(), || proof)
        }
        (Command::Explain { output, proof, svg, .. }, Report::Explained(_, Ok(explanation))) => {
            write(output.as_deref(), || explanation.html())?;
            write(proof.as_deref(), || explanation.proof())?;
            write(svg.as_deref(), || explanation.picture())
        }
        (Command::Vc { svg, heat: false, .. }, Report::Analysed(_, Ok(analysis))) => {
            write(svg.as_deref(), || analysis.picture())
        }
        (Command::Vc { svg, .. }, Report::Analysed(position, Ok(analysis))) => {
            let circuit = analysis.resistance();
            write(svg.as_deref(), || Picture::new(position).with_heat(|cell| circuit.current(cell)))
        }
        _ => {
            paths(command).into_iter().for_each(not_written);
            Ok(())
        }
    }
}
