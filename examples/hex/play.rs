//! The `play` command: a game in the terminal.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use common::{Limits, Live, Status, batch, files};
use gamecore::Budget;
use gamecore::text::{LineError, Lines};
use hexboard::record::{Action, Format, Node, Reader, Record};
use hexboard::{Color, Move, Position};
use hexsearch::Solver;
use hexsearch::play::{Level, Outlook, Player, legal_swap};

use crate::args::PositionArgs;
use crate::input;

const HELP: &str = "Type a cell such as c3, or swap, undo, hint, resign or quit.";
/// Far more than any move or command takes, in bytes.
const MAX_LINE: usize = 1 << 10;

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
    /// How well it plays: beginner, novice, intermediate, advanced or full, or 1 to 5
    #[arg(long, default_value = "full")]
    level: Level,
    /// Makes a lower level play as it did with this seed before [default: a new one each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play without the swap rule
    #[arg(long)]
    no_swap: bool,
    /// Resume the game in FILE if it exists, and keep it there after every move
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
    record: Record,
    /// How many of the nodes up to the cursor were given, and so are not this game's to take back.
    given: usize,
    player: Player,
    typed: Lines<Box<dyn Read>>,
}

impl PlayArgs {
    pub fn run(&self) -> Result<Status> {
        // The game is on the screen and in its file after every move, so nothing is owed.
        common::quit_on_signal();
        let sgf = self.sgf.as_deref();
        let source = self.position.diagram.as_deref();
        let whole = |path: Option<&Path>| path?.canonicalize().ok();
        let is_own_file = whole(source).is_some() && whole(source) == whole(sgf);
        files::reserve(source.filter(|_| !is_own_file).as_slice(), sgf.as_slice())?;
        let saved = sgf.filter(|path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0));
        let (record, given) = match saved {
            Some(path) => self.resume(path, is_own_file).with_context(|| {
                format!("{} is left as it is, since it cannot be resumed", path.display())
            })?,
            None => self.start().map(|start| (start.clone(), start.main_line().count()))?,
        };
        // `Lines` waits for three bytes before its first line, and a person may type fewer.
        let padding: &[u8] = if io::stdin().is_terminal() { b"   " } else { b"" };
        let (threads, memory) = batch::afford(self.limits.threads(), self.limits.budget().memory());
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let player = Player::new().with_solver(Solver::new().with_threads(threads));
        let mut game = Game {
            args: self,
            budget: self.limits.budget().with_memory(memory),
            record,
            given,
            player: player.with_seed(seed),
            typed: Lines::new(Box::new(padding.chain(io::stdin())), MAX_LINE),
        };
        let mut out = io::stdout();
        if let Some(path) = saved {
            let moves = game.record.current().number();
            writeln!(out, "This is the game in {}, after move {moves}.", path.display())?;
        }
        game.play(&mut out).map(|()| Status::Answered)
    }

    fn start(&self) -> Result<Record> {
        if self.position.is_given() {
            return Ok(input::record(&self.position)?.truncated());
        }
        let to_move = self.position.to_move.unwrap_or(Color::Black);
        Ok(Record::new(Position::new("11".parse()?).with_to_move(to_move)))
    }

    /// The saved game, and how many of its nodes lead to the position that the flags give. It must
    /// be such that saving it again loses nothing.
    fn resume(&self, path: &Path, is_own_file: bool) -> Result<(Record, usize)> {
        let args = &self.position;
        let reader = args.size.into_iter().fold(Reader::new(), Reader::with_size);
        let file = reader.collection(&files::read(path, Record::MAX_BYTES)?)?;
        let mut record = file.game(args.game.filter(|_| is_own_file).unwrap_or(1))?;
        ensure!(record.format() == Some(Format::Sgf), "it is not SGF as HexGui writes it");
        ensure!(record.games() == 1, "it holds {} games", record.games());
        ensure!(!file.has_other_text(), "it has words outside the game");
        let is_legible = !record.sgf().contains(char::REPLACEMENT_CHARACTER);
        ensure!(is_legible, "some of its text is in no known encoding");
        record.warnings().for_each(input::note);
        if is_own_file {
            input::seek(&mut record, args)?;
        }
        if is_own_file || args.diagram.is_none() && args.black.len() + args.white.len() == 0 {
            return Ok((record, 1));
        }
        let start = self.start()?;
        let mut line: Vec<_> = record.current().ancestors().map(|node| *node.position()).collect();
        line.reverse();
        // Positions repeat after a swap of sides, so the one as deep as the start's is tried first.
        let mut depths = [start.main_line().count()].into_iter().chain(1..=line.len());
        match depths.find(|depth| line.get(depth - 1) == Some(start.position())) {
            Some(given) => Ok((record, given)),
            None => bail!("its game does not come from this position"),
        }
    }
}

impl Game<'_> {
    fn play(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "Black (X) joins top and bottom; White (O) joins left and right.")?;
        if self.args.computer != Sides::Both {
            writeln!(out, "{HELP}")?;
        }
        while self.winner().is_none() {
            let mover = self.record.position().to_move();
            if self.is_computer(mover) {
                let (action, remark) = self.think(self.args.level);
                self.record.play(mover, action)?;
                self.save()?;
                writeln!(out, "{mover} plays {action}{remark}.")?;
            } else if self.ask(out)? {
                self.save()?;
            } else {
                break;
            }
        }
        if let Some(winner) = self.winner() {
            writeln!(out, "\n{}\n\n{winner} has won.", self.record.position())?;
        }
        if let Ok(link) = self.record.hexworld() {
            writeln!(out, "{link}")?;
        }
        Ok(())
    }

    /// A move that has notes is never deleted, so the game may stand in a variation. The bookmark
    /// makes the next run resume there.
    fn save(&mut self) -> Result<()> {
        self.record.bookmark();
        files::write(self.args.sgf.as_deref(), || self.record.sgf())
    }

    /// The nodes after those that were given, from the latest.
    fn played(&self) -> impl Iterator<Item = Node<'_>> {
        let line = || self.record.current().ancestors();
        line().take(line().count().saturating_sub(self.given))
    }

    fn winner(&self) -> Option<Color> {
        let last = self.played().find_map(|node| node.turn());
        let by_default = last.filter(|(_, action)| action.gives_up()).map(|(loser, _)| !loser);
        self.record.position().winner().or(by_default)
    }

    fn is_computer(&self, color: Color) -> bool {
        let turns = self.played().filter_map(|node| node.turn());
        let exchanged = turns.filter(|&(_, it)| it == Move::SwapSides.into()).count() % 2 == 1;
        match self.args.computer {
            Sides::Both => true,
            side => ((side == Sides::Black) == (color == Color::Black)) != exchanged,
        }
    }

    /// The swap that the board allows, if this is the moment for it.
    fn swap(&self) -> Option<Action> {
        let swap = legal_swap(self.record.position(), self.record.current().number());
        swap.filter(|_| !self.args.no_swap)
    }

    fn think(&mut self, level: Level) -> (Action, &'static str) {
        let live = Live::new();
        live.show("Thinking");
        let mut player =
            std::mem::take(&mut self.player).with_level(level).with_estimates(move |so_far| {
                let best = so_far.candidates().first().map(|it| format!(" about {}", it.cell()));
                live.show(format_args!(
                    "Thinking{}, {} nodes",
                    best.unwrap_or_default(),
                    so_far.spent().nodes()
                ));
            });
        let moves = self.record.current().number();
        let (action, outlook) =
            player.take_turn(self.record.position(), moves, !self.args.no_swap, &self.budget);
        // The display goes with its observer.
        self.player = player.with_estimates(|_| ());
        let remark = match outlook {
            Some(Outlook::Won) => ", with a proved win",
            Some(Outlook::Lost) => ", but loses to best play",
            _ => "",
        };
        (action, remark)
    }

    /// Takes back the user's last move and the answer to it, if the user has made one.
    fn undo(&mut self) -> bool {
        let before = self.record.clone();
        while self.played().next().is_some() {
            let was_move = self.record.current().turn().is_some();
            self.record.take_back();
            if was_move && !self.is_computer(self.record.position().to_move()) {
                return true;
            }
        }
        self.record = before;
        false
    }

    /// Asks until the game changes. Says whether the user wants to go on.
    fn ask(&mut self, out: &mut impl Write) -> Result<bool> {
        writeln!(out, "\n{}", self.record.position())?;
        loop {
            write!(out, "> ")?;
            out.flush()?;
            let line = match self.typed.next_line() {
                Ok(line) => line.unwrap_or("quit").trim().to_lowercase(),
                Err(LineError::Io(error)) => return Err(error).context("cannot read the move"),
                Err(_) => "help".to_owned(),
            };
            let played = match line.as_str() {
                "quit" | "exit" => return Ok(false),
                "undo" if self.undo() => return Ok(true),
                "undo" => Err("There is no move of yours to take back.".to_owned()),
                "" | "help" | "?" => Err(HELP.to_owned()),
                "hint" => {
                    let (action, remark) = self.think(Level::Full);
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
            let mover = self.record.position().to_move();
            let play = |action| self.record.play(mover, action).map_err(|it| format!("{it}."));
            match played.and_then(play) {
                Ok(()) => return Ok(true),
                Err(message) => writeln!(out, "{message}")?,
            }
        }
    }
}
