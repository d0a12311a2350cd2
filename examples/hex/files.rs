//! The files that a command writes beside its answer.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use common::files;
use gamecore::{Budget, Meter, Stop};
use hexboard::Picture;
use hexsearch::Checkpoint;

use crate::args::Command;
use crate::report::Report;

pub fn reserve(command: &Command) -> Result<()> {
    let outputs = match command {
        Command::Show(_) => vec![],
        Command::Solve { proof, sgf, checkpoint, .. } => vec![proof, sgf, checkpoint],
        Command::Explain { output, proof, svg, sgf, .. } => vec![output, proof, svg, sgf],
        Command::Analyse { svg, .. } | Command::Vc { svg, .. } => vec![svg],
    };
    let trace = match command {
        Command::Solve { checkpoint: Some(path), .. } => Some(Checkpoint::new(path).trace_path()),
        _ => None,
    };
    let outputs: Vec<&Path> =
        outputs.into_iter().chain([&trace]).filter_map(|path| path.as_deref()).collect();
    files::reserve(command.parts().1.position.diagram.as_deref().as_slice(), &outputs)
}

pub fn not_written(path: &Path) {
    let _ = writeln!(io::stderr(), "{} was not written, as the work was cut short", path.display());
}

/// Writes a command's files within its budget. One that fails does not keep the others from being
/// written, nor the answer from being printed.
pub struct Outputs {
    meter: Meter,
    stop: Option<Stop>,
    failure: Result<()>,
}

impl Outputs {
    pub fn new(meter: &Meter) -> Outputs {
        Outputs { meter: meter.clone(), stop: None, failure: Ok(()) }
    }

    /// Writes the text if a path is given. With no text, any file at the path stays as it is.
    pub fn write<T: Display>(
        &mut self,
        path: Option<&Path>,
        text: impl FnOnce() -> Result<T, Stop>,
    ) {
        let Some(path) = path else { return };
        let written = match text() {
            Ok(text) => files::write_within(Some(path), text, &self.meter.remaining()),
            Err(stop) => Ok(Some(stop)),
        };
        match written {
            Ok(None) => {}
            Ok(Some(stop)) => {
                not_written(path);
                self.stop.get_or_insert(stop);
            }
            Err(error) => self.failure = Err(error),
        }
    }

    /// Prints the answer, and then gives any failure to write a file.
    pub fn finish(self, report: &Report, as_json: bool) -> Result<common::Status> {
        let printed = report.print(as_json, self.stop);
        self.failure.and(printed)
    }

    pub fn save(&mut self, command: &Command, report: &Report) {
        match (command, report) {
            (Command::Solve { proof, .. }, Report::Solved(solution, _)) => {
                let stop = solution.stop().unwrap_or(Stop::Fault);
                self.write(proof.as_deref(), || solution.proof_text().ok_or(stop));
            }
            (Command::Solve { sgf, .. }, Report::Explained(..)) => {
                let told = report.explanation();
                self.write(sgf.as_deref(), || Ok(told?.record().sgf()));
            }
            (Command::Explain { output, proof, svg, sgf, .. }, _) => {
                let told = report.explanation();
                self.write(output.as_deref(), || match report {
                    Report::Tried(trial) => Ok(trial.html()),
                    _ => Ok(told?.html()),
                });
                self.write(proof.as_deref(), || Ok(told?.proof()));
                self.write(svg.as_deref(), || Ok(told?.picture()));
                self.write(sgf.as_deref(), || Ok(told?.record().sgf()));
            }
            (Command::Analyse { svg, .. }, Report::Assessed(assessment)) => {
                // An estimate has used up its budget, and one picture takes no time.
                self.meter = Budget::new().start();
                let picture = || assessment.stop().map_or_else(|| Ok(assessment.picture()), Err);
                self.write(svg.as_deref(), picture);
            }
            (Command::Vc { svg, heat, .. }, Report::Analysed(position, analysis)) => {
                let analysis = analysis.as_ref().map_err(|&stop| stop);
                self.write(svg.as_deref(), || match heat {
                    false => Ok(analysis?.picture()),
                    true => {
                        let circuit = analysis?.resistance();
                        Ok(Picture::new(position).with_heat(|cell| circuit.current(cell)))
                    }
                });
            }
            _ => {}
        }
    }
}
