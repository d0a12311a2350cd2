//! Answers, as text for people and as JSON.

use std::fmt::{self, Display, Formatter};

use common::Status;
use gamecore::Stop;
use hexboard::record::Record;
use hexboard::{CellSet, Color, Diagram, Mark, Position};
use hexsearch::Solution;
use hexsearch::explain::Explanation;
use hexvc::Analysis;
use serde_json::{Value, json};

use crate::explained;

/// The most threats that the plain output lists.
const THREATS_SHOWN: usize = 8;

pub enum Report {
    Shown(Position),
    /// With whether all winning moves were asked for.
    Solved(Box<Solution>, bool),
    Analysed(Position, Result<Box<Analysis>, Stop>),
    Explained(Position, Result<Box<Explanation>, Stop>),
}

impl Report {
    fn position(&self) -> &Position {
        match self {
            Report::Shown(position)
            | Report::Analysed(position, _)
            | Report::Explained(position, _) => position,
            Report::Solved(solution, _) => solution.position(),
        }
    }

    fn stop(&self) -> Option<Stop> {
        match self {
            Report::Shown(_) => None,
            Report::Solved(solution, _) => solution.stop(),
            Report::Analysed(_, analysis) => analysis.as_ref().err().copied(),
            Report::Explained(_, explanation) => explanation.as_ref().err().copied(),
        }
    }

    pub fn status(&self) -> Status {
        self.stop().map_or(Status::Answered, |_| Status::Unfinished)
    }

    /// The same as `json`, but `show` also describes the record.
    pub fn json_about(&self, record: &Record) -> Value {
        let mut object = self.json();
        if let (Report::Shown(_), Some(format)) = (self, record.format()) {
            object["format"] = format.to_string().into();
            object["games"] = record.games().into();
            object["moves"] = record.moves().into();
            object["warnings"] = record.warnings().collect();
        }
        object
    }

    pub fn json(&self) -> Value {
        let position = self.position();
        let fields = match self {
            Report::Shown(_) => vec![("winner", json!(position.winner().map(Color::name)))],
            Report::Solved(solution, _) => {
                let finished = solution.stop().is_none();
                vec![
                    ("winner", json!(solution.winner().map(Color::name))),
                    ("winning_moves", json!(finished.then(|| names(solution.winning_moves())))),
                    ("known_winning_moves", names(solution.winning_moves())),
                    ("undecided_moves", names(solution.undecided_moves())),
                    ("carrier", json!(solution.carrier().map(names))),
                    ("nodes", json!(solution.spent().nodes())),
                    ("seconds", json!(solution.spent().elapsed().as_secs_f64())),
                ]
            }
            Report::Analysed(_, analysis) => {
                let analysis = analysis.as_deref().ok();
                let winning_move = analysis.and_then(Analysis::winning_move);
                vec![
                    ("winner", json!(analysis.and_then(Analysis::winner).map(Color::name))),
                    ("winning_move", json!(winning_move.map(|cell| cell.to_string()))),
                    ("carrier", json!(analysis.and_then(Analysis::carrier).map(names))),
                    ("mustplay", json!(analysis.map(|analysis| names(analysis.mustplay())))),
                ]
            }
            Report::Explained(_, explanation) => explained::fields(explanation.as_deref().ok()),
        };
        let mut object = position_json(position);
        for (name, value) in fields {
            object[name] = value;
        }
        if let Some(stop) = self.stop() {
            object["stopped"] = stop.to_string().into();
        }
        object
    }
}

pub fn position_json(position: &Position) -> Value {
    json!({
        "size": position.size().to_string(),
        "black": names(position.stones(Color::Black)),
        "white": names(position.stones(Color::White)),
        "to_move": position.to_move().name(),
    })
}

pub fn names(cells: CellSet) -> Value {
    cells.iter().map(|cell| cell.to_string()).collect()
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let position = self.position();
        match (self, position.winner()) {
            // As a comment, so that the output of `show` can always be read back.
            (Report::Shown(_), Some(winner)) => {
                write!(f, "{position}\n# The game is over: {winner} has won.")
            }
            (Report::Shown(_), None) => position.fmt(f),
            (_, Some(winner)) => write!(f, "{position}\n\nThe game is over: {winner} has won."),
            (Report::Solved(solution, all), None) => solved(f, solution, *all),
            (Report::Analysed(_, Ok(analysis)), None) => analysed(f, position, analysis),
            (Report::Explained(_, Ok(explanation)), None) => explanation.fmt(f),
            (Report::Analysed(_, Err(stop)) | Report::Explained(_, Err(stop)), None) => {
                write!(f, "{position}\n\nUnknown: {stop}.")
            }
        }
    }
}

fn solved(f: &mut Formatter<'_>, solution: &Solution, all: bool) -> fmt::Result {
    let (position, winning) = (solution.position(), solution.winning_moves());
    let (mover, undecided) = (position.to_move(), solution.undecided_moves());
    let mut diagram = Diagram::new(position).with_mark(winning, Mark::Star);
    if all && !winning.is_empty() {
        diagram = diagram.with_mark(undecided, Mark::Query);
    }
    write!(f, "{diagram}\n\n")?;
    match (solution.winner(), solution.stop()) {
        (None, stop) => writeln!(f, "Unknown: {}.", stop.unwrap_or(Stop::Cancelled))?,
        (Some(winner), _) if winner != mover => {
            writeln!(f, "{winner} wins, whatever {mover} plays.")?
        }
        (_, Some(stop)) if all && !undecided.is_empty() => {
            writeln!(f, "{mover} wins with {winning} (*).\nUndecided (?), {stop}: {undecided}.")?
        }
        _ if !all => writeln!(f, "{mover} wins with {winning} (*).")?,
        _ if winning.len() == 1 => writeln!(f, "{mover} wins, and only with {winning} (*).")?,
        _ => writeln!(f, "{mover} wins with any of {} moves (*): {winning}.", winning.len())?,
    }
    if let Some(carrier) = solution.carrier() {
        writeln!(
            f,
            "The win needs {} of the {} empty cells.",
            carrier.len(),
            position.empty().len()
        )?;
    }
    let (nodes, seconds) = (solution.spent().nodes(), solution.spent().elapsed().as_secs_f64());
    write!(f, "Searched {nodes} {} in {seconds:.3} s.", if nodes == 1 { "node" } else { "nodes" })
}

fn analysed(f: &mut Formatter<'_>, position: &Position, analysis: &Analysis) -> fmt::Result {
    let (mover, diagram) = (position.to_move(), Diagram::new(position));
    if let (Some(winner), Some(carrier)) = (analysis.winner(), analysis.carrier()) {
        let key: CellSet = analysis.winning_move().into_iter().collect();
        write!(f, "{}\n\n", diagram.with_mark(carrier, Mark::Plus).with_mark(key, Mark::Star))?;
        let how = if key.is_empty() {
            format!("whatever {mover} plays")
        } else {
            format!("with {key} (*)")
        };
        return write!(
            f,
            "{winner} wins {how}, by a connection inside these cells (+): {carrier}."
        );
    }
    let (mustplay, threats) = (analysis.mustplay(), analysis.threats().count());
    if threats == 0 {
        write!(
            f,
            "{diagram}\n\nUndecided, and no threat of {}'s is known: any move may do.",
            !mover
        )?;
    } else {
        write!(f, "{}\n\n", diagram.with_mark(mustplay, Mark::Plus))?;
        writeln!(f, "Undecided. {mover} must play in the mustplay region (+): {mustplay}.")?;
        write!(f, "{} threatens to win", !mover)?;
        for threat in analysis.threats().take(THREATS_SHOWN) {
            let key: CellSet = threat.key().into_iter().collect();
            write!(f, "\n  at {key}, using {}", threat.carrier())?;
        }
        if threats > THREATS_SHOWN {
            write!(f, "\n  and in {} more ways", threats - THREATS_SHOWN)?;
        }
    }
    for color in Color::ALL {
        let filled = analysis.filled().stones(color) - position.stones(color);
        if !filled.is_empty() {
            write!(f, "\nTaken as {color}'s stones here, being dead or captured: {filled}.")?;
        }
    }
    write!(
        f,
        "\nBy resistance the position is worth {:+.2} to {mover}.",
        analysis.resistance().value(mover)
    )
}
