//! `play`: a game against the user.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, ensure};
use common::{Session, Status};
use gamecore::{Budget, Game, Stop, text};
use impartial::{Error, Move, Position, Solver};

use crate::args::{self, PlayArgs};

const HELP: &str = "Type a heap and what you leave of it: \"9 7\", \"9 3 4\" for a split, \
                    or \"2 0\".\nYou may also type \"moves\", \"hint\" or \"quit\".";
/// The longest line, in bytes.
const MAX_LINE: u64 = 1 << 16;
/// The most moves that `moves` lists.
const LISTED: usize = 40;

pub fn run(args: &PlayArgs) -> Result<Status> {
    let mut position = args::position(&args.words)?;
    // Once one game of several is over, the heaps that are left still say whose they are.
    let named = position.is_mixed();
    let session = Session::new(&args.limits);
    let mut out = io::stdout();
    let solver = Solver::new().with_threads(args.limits.threads()).with_misere(args.misere);
    let think = |position: &Position| {
        let found = session.alone(|budget| winning_move(&solver, position, budget));
        session.settle();
        found
    };
    let ending = if args.misere { "loses" } else { "wins" };
    writeln!(out, "Whoever moves last {ending}.\n{HELP}")?;
    let mut users_turn = !args.second;
    loop {
        let Some(any_move) = position.moves().next() else {
            let stuck = if users_turn { "You" } else { "I" };
            let user_wins = users_turn == args.misere;
            writeln!(out, "{stuck} cannot move. {} win.", if user_wins { "You" } else { "I" })?;
            return Ok(Status::Answered);
        };
        let mv = if users_turn {
            let heaps = if named { format!("{position:#}") } else { position.to_string() };
            write!(out, "Heaps: {heaps}\n> ").and_then(|()| out.flush())?;
            let Some(line) = read_line()? else { return Ok(Status::Answered) };
            match respond(&line, &position, think)? {
                Ok(mv) => mv,
                Err(remark) => {
                    writeln!(out, "{remark}")?;
                    continue;
                }
            }
        } else {
            let mv = match think(&position)? {
                Ok(found) => found.unwrap_or(any_move),
                Err(stop) => {
                    writeln!(out, "I found no move: {stop}.")?;
                    return Ok(Status::Unfinished);
                }
            };
            writeln!(out, "I play {}.", position.name_move(&mv))?;
            mv
        };
        position = position.after(&mv);
        users_turn = !users_turn;
    }
}

type Thought = Result<Result<Option<Move>, Stop>>;

fn winning_move(solver: &Solver, position: &Position, budget: &Budget) -> Thought {
    let meter = budget.start();
    match solver.solve(position, &meter.remaining()) {
        Ok(solution) => Ok(solution.winning_moves(&meter.remaining()).next().transpose()),
        Err(Error::Stopped(stop)) => Ok(Err(stop)),
        Err(error) => Err(error.into()),
    }
}

/// `None` if the user has left.
fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut bytes)?;
    ensure!((length as u64) < MAX_LINE, "the line is longer than the limit of 64 KiB");
    let line = text::decode(&bytes).trim().to_lowercase();
    Ok((length > 0 && !matches!(&*line, "quit" | "q" | "exit")).then_some(line))
}

/// The user's move, or else what to tell them.
fn respond(
    line: &str,
    position: &Position,
    think: impl Fn(&Position) -> Thought,
) -> Result<Result<Move, String>> {
    Ok(Err(match line {
        "" | "help" | "?" => HELP.to_owned(),
        "moves" => {
            let mut moves = position.moves().map(|mv| position.name_move(&mv));
            let listed = moves.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
            if moves.next().is_some() { listed + ", and more" } else { listed }
        }
        "hint" => match think(position)? {
            Ok(Some(mv)) => format!("{} wins.", position.name_move(&mv)),
            Ok(None) => "No move wins against best play.".to_owned(),
            Err(stop) => format!("I cannot tell: {stop}."),
        },
        _ => match position.parse_move(line) {
            Ok(mv) => return Ok(Ok(mv)),
            Err(error) => format!("Not played: {error}."),
        },
    }))
}
