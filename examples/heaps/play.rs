//! `play`: a game against the user.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use common::{Session, Status};
use gamecore::{Game, Stop};
use impartial::{Move, Position, Rules, Solver};

use crate::answer::{Job, within_budget};
use crate::args::PlayArgs;
use crate::input;
use crate::positions::named;

const HELP: &str = "Type a heap and what you leave of it: \"9 7\", \"9 3 4\" for a split, \
                    or \"2 0\".\nYou may also type \"moves\", \"hint\" or \"quit\".";
/// The longest line, in bytes.
const MAX_LINE: u64 = 1 << 16;
/// The most moves that `moves` lists.
const LISTED: usize = 40;

pub fn run(args: &PlayArgs) -> Result<Status> {
    let mut position = input::position(&args.words)?;
    let (session, mut out) = (Session::new(&args.limits), io::stdout());
    let solver = Solver::new().with_threads(args.limits.threads()).with_misere(args.misere);
    let think = |position: &Position| {
        let found = session.alone(|budget| winning_move(&solver, position, &Job::new(budget, 1)));
        session.settle();
        found
    };
    let ending = if args.misere { "loses" } else { "wins" };
    writeln!(out, "Whoever moves last {ending}.\n{HELP}")?;
    let mut users_turn = !args.second;
    loop {
        let Some(any_move) = position.moves().next() else {
            let (stuck, user_wins) =
                (if users_turn { "You" } else { "I" }, users_turn == args.misere);
            writeln!(out, "{stuck} cannot move. {} win.", if user_wins { "You" } else { "I" })?;
            return Ok(Status::Answered);
        };
        let mv = if users_turn {
            write!(out, "Heaps: {position}\n> ").and_then(|()| out.flush())?;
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
            writeln!(out, "I play {}.", named(&position, &mv))?;
            mv
        };
        (position, users_turn) = (position.after(&mv), !users_turn);
    }
}

type Thought = Result<Result<Option<Move>, Stop>>;

fn winning_move(solver: &Solver, position: &Position, job: &Job) -> Thought {
    let solution = within_budget(solver.solve(position, &job.budget()))?;
    Ok(solution.and_then(|solution| solution.winning_moves(&job.budget()).next().transpose()))
}

/// `None` if the user has left.
fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut bytes)?;
    ensure!((length as u64) < MAX_LINE, "the line is longer than the limit of 64 KiB");
    let line = String::from_utf8_lossy(&bytes).trim().to_lowercase();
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
            let mut moves = position.moves().map(|mv| named(position, &mv));
            let listed = moves.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
            if moves.next().is_some() { listed + ", and more" } else { listed }
        }
        "hint" => match think(position)? {
            Ok(Some(mv)) => format!("{} wins.", named(position, &mv)),
            Ok(None) => "No move wins against best play.".to_owned(),
            Err(stop) => format!("I cannot tell: {stop}."),
        },
        _ => match parse_move(line, position) {
            Ok(mv) => return Ok(Ok(mv)),
            Err(error) => format!("Not played: {error:#}."),
        },
    }))
}

/// `[GAME] HEAP [->] LEFT...`
fn parse_move(line: &str, position: &Position) -> Result<Move> {
    let line = line.replace("->", " ");
    let mut words = line.split_whitespace().peekable();
    let game = words.peek().and_then(|word| word.parse::<Rules>().ok());
    let sizes =
        words.skip(usize::from(game.is_some())).map(input::heap).collect::<Result<Vec<_>>>()?;
    let [size, left @ ..] = &sizes[..] else { bail!("name a heap") };
    ensure!(!left.is_empty(), "say what you leave of the {size}, or 0 for nothing");
    let heaps = position.heaps();
    let named =
        |at: &usize| heaps[*at].size() == *size && game.iter().all(|g| g == heaps[*at].rules());
    ensure!((0..heaps.len()).any(|at| named(&at)), "there is no heap of {size}");
    let mut legal = (0..heaps.len()).filter(named).filter_map(|at| position.find_move(at, left));
    let mv = legal.next().context("the rules do not allow that move")?;
    ensure!(
        legal.all(|other| heaps[other.index()] == heaps[mv.index()]),
        "that is a move in more than one game, so put the game's name first"
    );
    Ok(mv)
}
