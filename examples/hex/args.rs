//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use common::Limits;
use hexboard::{Cell, Color, Size};

use crate::check::CheckArgs;
use crate::cluster::{CoordinateArgs, WorkArgs};
use crate::compose::ComposeArgs;
use crate::export::ExportArgs;
use crate::htp::HtpArgs;
use crate::openings::OpeningsArgs;
use crate::play::PlayArgs;
use crate::review::ReviewArgs;
use crate::template;

/// Solves and explains Hex positions, and checks their proofs.
///
/// Black (Red, X) moves first and joins top and bottom; White (Blue, O) joins left and right.
/// Exit status: 0 answered, 1 proof refused, 2 bad input, 3 out of budget or interrupted.
#[derive(Parser)]
#[command(name = "hex", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Topic,
}

#[derive(Subcommand)]
pub enum Topic {
    #[command(flatten)]
    Position(Command),
    #[command(flatten)]
    Template(template::Command),
    /// Find which of Black's first moves win
    Openings(OpeningsArgs),
    /// Verify a proof file
    Check(CheckArgs),
    /// Write a position or a game as SGF, a HexWorld link or HexWiki markup
    Export(ExportArgs),
    /// Give each move of a game a chance and a best move, and find its turning points [default: 20 s]
    Review(ReviewArgs),
    /// Find puzzles that have one winning move, and not the obvious one [default: 60 s]
    Compose(ComposeArgs),
    /// Play a game in the terminal; --time and --nodes are for each of the computer's moves [default: 1 s]
    Play(PlayArgs),
    /// Be an engine for HexGui: speak the Hex Text Protocol on standard input and output
    Htp(HtpArgs),
    /// Share one search among workers; examples/cluster/solve runs this, and carries its messages
    Coordinate(CoordinateArgs),
    /// Run the jobs of a coordinator, which come on standard input
    Work(WorkArgs),
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a position
    Show(Common),
    /// Find the winner and a winning move
    Solve {
        /// Find every winning move
        #[arg(long)]
        all: bool,
        /// Answer under the swap rule: the second player may take over the first stone
        #[arg(long)]
        swap: bool,
        /// Write a proof of the answer to FILE
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        proof: Option<PathBuf>,
        /// Write the solution to FILE as SGF, with variations and comments
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        sgf: Option<PathBuf>,
        /// Resume from FILE if it exists, and save the search there once a minute and at the end
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        checkpoint: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Estimate each side's chance and the best moves, and prove them if that is in reach [default: 1 s]
    #[command(visible_alias = "analyze")]
    Analyse {
        /// Answer under the swap rule: the second player may take over the first stone
        #[arg(long)]
        swap: bool,
        /// Draw the heat map and the candidates in FILE
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        svg: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Tell why a position is won: the main lines, the threats, and the tries that fail
    Explain {
        /// Tell only why this move wins or loses
        #[arg(long = "try", value_name = "CELL")]
        tried: Option<Cell>,
        /// Write a web page to FILE, on which the proof plays against the reader
        #[arg(long, short, value_name = "FILE", conflicts_with = "batch")]
        output: Option<PathBuf>,
        /// Write the proof of every move's value to FILE
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        proof: Option<PathBuf>,
        /// Draw the threats and the winning moves in FILE
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        svg: Option<PathBuf>,
        /// Write the solution to FILE as SGF, with variations and comments
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        sgf: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Show what virtual connections prove without search: a winner, or the mustplay region
    Vc {
        /// Use Anshelevich's rules alone and without limits (can be very slow)
        #[arg(long)]
        pure: bool,
        /// Draw the carriers, the keys and the mustplay region in FILE
        #[arg(long, value_name = "FILE", conflicts_with = "batch")]
        svg: Option<PathBuf>,
        /// Draw the currents of the resistance evaluation instead of the carriers
        #[arg(long, requires = "svg")]
        heat: bool,
        #[command(flatten)]
        common: Common,
    },
}

/// What to do with each position.
#[derive(Clone, Copy)]
pub enum Task {
    Show,
    Solve { all: bool, proof: bool, swap: bool },
    Analyse { swap: bool },
    Explain { tried: Option<Cell>, previews: bool },
    Vc { pure: bool },
}

impl Command {
    pub fn parts(&self) -> (Task, &Common) {
        match *self {
            Command::Show(ref common) => (Task::Show, common),
            Command::Solve { all, swap, ref proof, ref common, .. } => {
                (Task::Solve { all, proof: proof.is_some(), swap }, common)
            }
            Command::Analyse { swap, ref common, .. } => (Task::Analyse { swap }, common),
            Command::Explain { tried, ref common, .. } => {
                (Task::Explain { tried, previews: common.batch.is_none() }, common)
            }
            Command::Vc { pure, ref common, .. } => (Task::Vc { pure }, common),
        }
    }
}

#[derive(Args)]
pub struct Common {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Read a position from each line of FILE (- for standard input), and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with = "PositionArgs")]
    pub batch: Option<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// A diagram or a game record: its file (- for standard input), or the text or link itself
    #[arg(value_name = "POSITION", conflicts_with_all = ["black", "white"])]
    pub diagram: Option<PathBuf>,
    /// Take the position after N moves of the game [default: the last]
    #[arg(long = "move", value_name = "N", requires = "diagram")]
    pub after: Option<usize>,
    /// Take game N of a file that has several [default: the first]
    #[arg(long, value_name = "N", requires = "diagram")]
    pub game: Option<usize>,
    /// The board, from 1x1 to 19x19
    #[arg(long, value_name = "COLSxROWS")]
    pub size: Option<Size>,
    /// Black's stones, such as "a6 c4" or a6,c4
    #[arg(long, visible_alias = "red", value_name = "CELLS", num_args = 1..)]
    pub black: Vec<String>,
    /// White's stones
    #[arg(long, visible_alias = "blue", value_name = "CELLS", num_args = 1..)]
    pub white: Vec<String>,
    /// black (red) or white (blue) [default: as the diagram says, or by counting the stones]
    #[arg(long, value_name = "COLOUR")]
    pub to_move: Option<Color>,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.diagram.is_some() || self.size.is_some() || self.black.len() + self.white.len() > 0
    }
}
