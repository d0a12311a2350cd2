//! From arguments and files to a problem.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use common::files;
use pegsol::{Error, Goal, Hole, Lattice, MAX_TEXT, Position, Problem, Question, Record};

use crate::args::Setup;

impl Setup {
    /// A line of a batch.
    pub fn line(&self) -> Result<Setup> {
        ensure!(!self.reads_stdin(), "a line cannot read standard input");
        // The spaces that begin a line are not kept, so one that begins a later row says too little.
        let rows = self.board.as_deref().unwrap_or_default();
        let rows = rows.split('#').next().unwrap_or(rows);
        let indented = rows.replace(" / ", "/").trim_end().contains("/ ");
        ensure!(
            !indented || rows.starts_with(' '),
            "a space at the start of a row could be a missing hole: write _ for no hole"
        );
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

    pub fn reads_stdin(&self) -> bool {
        self.files().contains(&Path::new("-"))
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.pegs.is_some()
    }

    pub fn read(&self, question: Question) -> Result<Problem> {
        ensure!(
            question.has_goal() || !self.has_goal(),
            "this command takes no goal: leave out --goal and --pegs"
        );
        let from_stdin = self.files().into_iter().filter(|&path| path == "-").count();
        ensure!(from_stdin <= 1, "standard input can be read only once");
        let argument = self.board.as_deref().context("give a board, like english or oo.o")?;
        let played_as_drawn = question.is_about_play() && self.vacate.is_none();
        let mut start = position(argument, self.lattice, played_as_drawn)?;
        if let Some(text) = &self.vacate {
            let vacate = |holes| Position::with_vacancies(start.board(), holes);
            start = Hole::parse_list(text).and_then(vacate).context("in --vacate")?;
        }
        let goal = match &self.goal {
            Some(argument) => goal(argument, &start).context("in the goal")?,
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

fn position(argument: &str, lattice: Option<Lattice>, played_as_drawn: bool) -> Result<Position> {
    let parse = if played_as_drawn { Position::parse_start } else { Position::parse };
    let parse = |text: &str| parse(text, lattice.unwrap_or_default());
    match (Position::named(argument), file(argument)) {
        (Ok(named), _) => Ok(named.with_lattice(lattice.unwrap_or(named.board().lattice()))),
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

/// As with a board, a name means what it says even if a file has it too.
fn goal(argument: &str, start: &Position) -> Result<Goal> {
    let is_name = argument.eq_ignore_ascii_case("complement")
        || Hole::parse_list(argument).is_ok()
        || Position::named(argument).is_ok();
    match file(argument) {
        Some(path) if !is_name => parsed(path, |text| Goal::parse(text, start)),
        _ => Goal::parse(argument, start).map_err(|error| match error {
            Error::Mark { mark, .. } if mark.is_alphanumeric() => {
                anyhow!("{argument:?} is not a list of holes, nor a file; read as rows, {error}")
            }
            error => error.into(),
        }),
    }
}

/// Reads a text file and parses it.
pub fn parsed<T>(path: &Path, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T> {
    parse(&files::text(path, MAX_TEXT)?).with_context(|| format!("in {}", path.display()))
}
