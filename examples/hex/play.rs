//! The `play` command: a game in the terminal.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use common::{Limits, Status, files};
use gamecore::Budget;
use hexboard::record::{Action, Record};
use hexboard::{Color, Move, Position};
use hexsearch::play::{Outlook, Player};

use crate::args::PositionArgs;
use crate::htp::read_line;
use crate::input;

const HELP: &str = "Type a cell such as c3, or swap, undo, hint, resign or quit.";
const MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sides {
    #[value(alias = "red")]
    Black,
    #[value(alias = "blue")]
    White,
    Both,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The side that the computer plays
    #[arg(long, value_name = "SIDE", default_value = "white")]
    computer: Sides,
    /// Play without the swap rule
    #[arg(long)]
    no_swap: bool,
    /// Keep the game in FILE, after every move
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: Limits,
}

struct Game<'a> {
    args: &'a PlayArgs,
    budget: Budget,
    start: Record,
    turns: Vec<(Color, Action)>,
    /// The start and the turns, played out.
    record: Record,
    players: [Player; 2],
}

impl PlayArgs {
    pub fn run(&self) -> Result<Status> {
        let start = match self.position.is_given() {
            true => input::with_turn(&self.position)?.truncated(),
            false => {
                let to_move = self.position.to_move.unwrap_or(Color::Black);
                Record::new(Position::new("11".parse()?).with_to_move(to_move))
            }
        };
        files::reserve(
            self.position.diagram.as_deref().as_slice(),
            self.sgf.as_deref().as_slice(),
        )?;
        let budget = self.limits.budget().with_time(self.limits.time.unwrap_or(MOVE_TIME));
        // The game is on the screen and in its file after every move, so nothing is owed.
        common::quit_on_signal();
        let (record, players) = (start.clone(), Default::default());
        Game { args: self, budget, start, turns: Vec::new(), record, players }
            .play(&mut io::stdout())?;
        Ok(Status::Answered)
    }
}

impl Game<'_> {
    fn play(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "Black (X) joins top and bottom; White (O) joins left and right.")?;
        if self.args.computer != Sides::Both {
            writeln!(out, "{HELP}")?;
        }
        let winner = loop {
            let position = *self.record.position();
            match (position.winner(), self.turns.last().copied()) {
                (Some(winner), _) => break Some(winner),
                (_, Some((color, Action::Resign))) => break Some(!color),
                _ if self.is_computer(position.to_move()) => {
                    let (action, remark) = self.think();
                    writeln!(out, "{} plays {action}{remark}.", position.to_move())?;
                    self.push(action)?;
                }
                _ if self.ask(out)? => {}
                _ => break None,
            }
            files::write(self.args.sgf.as_deref(), || self.record.sgf())?;
        };
        if let Some(winner) = winner {
            writeln!(out, "\n{}\n\n{winner} has won.", self.record.position())?;
        }
        if let Ok(link) = self.record.hexworld() {
            writeln!(out, "{link}")?;
        }
        Ok(())
    }

    fn is_computer(&self, color: Color) -> bool {
        let exchanged = self.turns.iter().any(|&(_, action)| action == Move::SwapSides.into());
        match self.args.computer {
            Sides::Both => true,
            side => ((side == Sides::Black) == (color == Color::Black)) != exchanged,
        }
    }

    /// The swap that the board allows, if this is the moment for it.
    fn swap(&self) -> Option<Action> {
        let (position, size) = (self.record.position(), self.start.position().size());
        let swap = Action::from(if size.cols() == size.rows() {
            Move::SwapPieces
        } else {
            Move::SwapSides
        });
        let legal =
            swap.apply(position, position.to_move(), self.record.current().number()).is_ok();
        (legal && !self.args.no_swap).then_some(swap)
    }

    fn think(&mut self) -> (Action, &'static str) {
        let (position, swap, clock) = (*self.record.position(), self.swap(), self.budget.start());
        let player = &mut self.players[position.to_move() as usize];
        if !self.args.no_swap && position == Position::new(position.size()) {
            return (player.opening(position.size(), &self.budget).into(), "");
        }
        let half = self.budget.clone().with_time(self.budget.time().unwrap_or(MOVE_TIME) / 2);
        if let Some(swap) = swap.filter(|_| player.wants_swap(&position, &half)) {
            return (swap, "");
        }
        match player.choose(&position, &clock.remaining()) {
            Some(it) if it.outlook() == Outlook::Won => (it.cell().into(), ", with a proved win"),
            Some(it) if it.outlook() == Outlook::Lost => {
                (it.cell().into(), ", but loses to best play")
            }
            Some(it) => (it.cell().into(), ""),
            None => (Action::Resign, ""),
        }
    }

    fn push(&mut self, action: Action) -> Result<(), hexboard::Error> {
        let color = self.record.position().to_move();
        self.record.play(color, action).map(|()| self.turns.push((color, action)))
    }

    /// Takes back the user's last move and the answer to it.
    fn undo(&mut self) -> Result<bool> {
        let mut turns = self.turns.clone();
        let whole = turns.clone();
        while turns.pop().is_some() {
            self.replay(&turns)?;
            if !self.is_computer(self.record.position().to_move()) {
                return Ok(true);
            }
        }
        self.replay(&whole).map(|()| false)
    }

    fn replay(&mut self, turns: &[(Color, Action)]) -> Result<()> {
        (self.record, self.turns) = (self.start.clone(), Vec::new());
        Ok(turns.iter().try_for_each(|&(_, action)| self.push(action))?)
    }

    /// Asks until the game changes. Says whether the user wants to go on.
    fn ask(&mut self, out: &mut impl Write) -> Result<bool> {
        writeln!(out, "\n{}", self.record.position())?;
        loop {
            write!(out, "> ")?;
            out.flush()?;
            let line = read_line(100)?.unwrap_or("quit".to_owned()).trim().to_lowercase();
            let played = match line.as_str() {
                "quit" | "exit" => return Ok(false),
                "undo" if self.undo()? => return Ok(true),
                "undo" => Err("There is no move of yours to take back.".to_owned()),
                "" | "help" | "?" => Err(HELP.to_owned()),
                "hint" => {
                    let (action, remark) = self.think();
                    Err(format!("The computer would play {action}{remark}."))
                }
                "swap" | "swap-pieces" | "swap-sides" => {
                    self.swap().ok_or("You cannot swap now.".to_owned())
                }
                "resign" => Ok(Action::Resign),
                cell => {
                    cell.parse().map(|cell| Move::Place(cell).into()).map_err(|it| format!("{it}."))
                }
            };
            match played.and_then(|action| self.push(action).map_err(|it| format!("{it}."))) {
                Ok(()) => return Ok(true),
                Err(message) => writeln!(out, "{message}")?,
            }
        }
    }
}
