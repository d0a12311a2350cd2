//! An engine for the Hex Text Protocol, which HexGui speaks. Commands have Benzene's names.
//!
//! ```
//! use gamecore::Budget;
//! use hexsearch::htp::Engine;
//!
//! let (mut engine, budget) = (Engine::new(), Budget::new());
//! let mut ask = |line| engine.respond(line, &budget).unwrap_or_default();
//! assert_eq!(ask("boardsize 4 4"), "= \n\n");
//! assert_eq!(ask("1 play black e5"), "?1 e5 is off the 4x4 board\n\n");
//! assert_eq!(ask("dfpn-solver-find-winning black"), "= d1 c2 b3 a4\n\n");
//! ```
//!
//! The repository's `docs/playing.md` lists the commands.

mod analyze;
mod args;
mod board;
mod estimates;
mod game;
mod settings;
mod table;

use std::io;
use std::time::Duration;

use gamecore::Budget;
use hexboard::{Position, Size};

use crate::Solver;
use crate::play::Player;
use args::{Args, Failure};
use board::Board;
use estimates::Listener;
pub use estimates::Notice;
use settings::Settings;

/// A board, its history and some settings, which commands read and change. What one command solves is
/// kept for the next, even when the board is cleared. The engine does no input or output of its own:
/// `loadsgf` fails unless it is given [a way to read files](Self::with_loader).
#[derive(Clone, Debug)]
pub struct Engine {
    board: Board,
    /// It plays both colours, and its searcher answers the commands that solve.
    player: Player,
    settings: Settings,
    loader: fn(&str) -> io::Result<Vec<u8>>,
    listener: Option<Listener>,
    finished: bool,
}

impl Engine {
    /// The longest command, in bytes.
    pub const MAX_LINE: usize = 64 << 10;

    /// An engine with an empty 11x11 board.
    pub fn new() -> Engine {
        Engine {
            board: Board::new(Size::new(11, 11).expect("this size is in range")),
            player: Player::new(),
            settings: Settings::default(),
            loader: |_| Err(io::Error::other("this engine reads no files")),
            listener: None,
            finished: false,
        }
    }

    /// Lets `loadsgf` get the contents of a file from its name. The loader need read no more than
    /// one byte past [`Record::MAX_BYTES`](hexboard::record::Record::MAX_BYTES).
    #[must_use]
    pub fn with_loader(self, loader: fn(&str) -> io::Result<Vec<u8>>) -> Engine {
        Engine { loader, ..self }
    }

    /// Calls `listener` a few times a second while it thinks, with what there is to show.
    #[must_use]
    pub fn with_notices(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Engine {
        Engine { listener: Some(Listener::new(listener)), ..self }
    }

    /// Gives it a player of its own, such as one of a lower level.
    #[must_use]
    pub fn with_player(self, player: Player) -> Engine {
        Engine { player, ..self }
    }

    /// Makes HexGui draw its thinking, as `param_mohex use_livegfx 1` does.
    #[must_use]
    pub fn with_live_graphics(mut self, on: bool) -> Engine {
        self.settings.live_graphics = on;
        self
    }

    /// Gives its searches these settings, such as their threads.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Engine {
        Engine { player: self.player.with_solver(solver), ..self }
    }

    /// Carries out one line within the budget, and returns the reply with the empty line that ends
    /// it. A blank line or a comment gets none. A command that fails changes nothing.
    pub fn respond(&mut self, line: &str, budget: &Budget) -> Option<String> {
        if line.len() > Engine::MAX_LINE {
            return Some("? the line is longer than the limit of 64 KiB\n\n".to_owned());
        }
        let line = gamecore::text::clean(line);
        let words = args::split(&line);
        let (id, words) = match words.split_first()? {
            (id, rest) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            _ => ("", &words[..]),
        };
        let outcome = match words.split_first() {
            None => Err(Failure::from("no command follows the number")),
            Some((name, rest)) => table::run(self, name, Args { words: rest, budget }),
        };
        let (sign, text) = outcome.map_or_else(|Failure(text)| ('?', text), |text| ('=', text));
        // An empty line would end the reply early, and so might any control character in a file's name.
        let text: String = text.chars().filter(|&c| c == '\n' || !c.is_control()).collect();
        let lines = text.split('\n').enumerate().filter(|&(at, line)| at == 0 || !line.is_empty());
        let lines: Vec<&str> = lines.map(|(_, line)| line).collect();
        Some(format!("{sign}{id} {}\n\n", lines.join("\n")))
    }

    /// Whether it has been told to `quit`.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The position on its board.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// Leaves at least half of the memory for work that is not the searcher's, and says how much.
    fn make_room(&mut self, budget: &Budget) -> usize {
        let searcher = self.player.searcher();
        if searcher.memory() > budget.memory() / 2 {
            searcher.clear();
        }
        budget.memory() - searcher.memory()
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

/// The budget, with a second limit on its time.
fn limited(budget: &Budget, time: Option<Duration>) -> Budget {
    let least = time.into_iter().chain(budget.time()).min();
    least.into_iter().fold(budget.clone(), Budget::with_time)
}
