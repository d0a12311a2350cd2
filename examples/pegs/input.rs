//! From arguments and files to a problem.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use common::files;
use pegsol::{Board, Error, Goal, Hole, Lattice, MAX_TEXT, Position, Problem, Record};

use crate::args::{Setup, Task};

impl Setup {
    /// A line of a batch.
    pub fn line(&self) -> Result<Setup> {
        ensure!(!self.files().contains(&Path::new("-")), "a line cannot read standard input");
        Ok(self.clone())
    }

    /// This line, with what it leaves unsaid taken from the command line.
    pub fn or(self, shared: &Setup) -> Setup {
        let aims = if self.has_goal() { &self } else { shared };
        Setup {
            goal: aims.goal.clone(),
            pegs: aims.pegs,
            board: self.board,
            lattice: self.lattice.or(shared.lattice),
            vacate: self.vacate.or_else(|| shared.vacate.clone()),
            after: self.after.or_else(|| shared.after.clone()),
        }
    }

    /// The arguments that name files.
    pub fn files(&self) -> Vec<&Path> {
        [&self.board, &self.goal, &self.after]
            .into_iter()
            .flatten()
            .filter_map(|a| file(a))
            .collect()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.pegs.is_some()
    }

    pub fn read(&self, task: Task) -> Result<Problem> {
        let aimless = matches!(task, Task::Show | Task::Min | Task::Classes | Task::Table);
        ensure!(
            !(aimless && self.has_goal()),
            "this command takes no goal: leave out --goal and --pegs"
        );
        let argument = self.board.as_deref().context("give a board, like english or oo.o")?;
        let mut start = position(argument, self.lattice)?;
        if let Some(text) = &self.vacate {
            let vacated =
                holes(text).and_then(|holes| Position::with_vacancies(start.board(), holes));
            start = vacated.context("in --vacate")?;
        }
        let goal = match &self.goal {
            Some(argument) => goal(argument, &start).context("in the goal")?.into(),
            None => Goal::Pegs(self.pegs.map_or(1, usize::from)),
        };
        if let Some(argument) = &self.after {
            let record: Record = match file(argument) {
                Some(path) => parsed(path, str::parse)?,
                None => argument.parse().context("--after is not a file, and as jumps")?,
            };
            start = record.replay(&start).context("in --after")?.finish().clone();
        }
        Ok(Problem::new(start, goal)?)
    }
}

/// Rows like `../..` also name a folder, which is no reason to read them as a path.
fn file(argument: &str) -> Option<&Path> {
    Some(Path::new(argument)).filter(|path| argument == "-" || (path.exists() && !path.is_dir()))
}

fn holes(text: &str) -> Result<Vec<Hole>, Error> {
    text.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect()
}

fn position(argument: &str, lattice: Option<Lattice>) -> Result<Position> {
    let parse = |text: &str| Position::parse(text, lattice.unwrap_or_default());
    match (Position::named(argument), file(argument)) {
        (Ok(named), _) => {
            let lattice = lattice.unwrap_or(named.board().lattice());
            Ok(named.on(&Board::new(lattice, named.board().holes().iter().copied())?))
        }
        (_, Some(path)) => parsed(path, parse),
        (Err(unknown @ Error::Name { .. }), None) => parse(argument).map_err(|error| match error {
            Error::Mark { mark, .. } if mark.is_alphanumeric() => {
                anyhow!("{unknown}; nor is it a file; and read as rows, {error}")
            }
            error => error.into(),
        }),
        (Err(error), None) => Err(error.into()),
    }
}

fn goal(argument: &str, start: &Position) -> Result<Position> {
    if argument == "complement" {
        return Ok(start.complement());
    }
    match holes(argument) {
        Ok(pegs) if !pegs.is_empty() => Ok(Position::with_pegs(start.board(), pegs)?),
        _ => position(argument, Some(start.board().lattice())),
    }
}

/// Reads a text file and parses it.
pub fn parsed<T>(path: &Path, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T> {
    parse(&files::text(path, MAX_TEXT)?).with_context(|| format!("in {}", path.display()))
}
