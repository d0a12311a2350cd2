//! A solution in brief.

use std::fmt::{self, Display, Formatter};

use gamecore::Stop;
use hexboard::{Color, Diagram, Mark, Picture, Position};

use crate::Solution;
use crate::play::may_swap;

/// A [`Solution`] without its proof, as the `hex` program gives it: in words when it is printed, and
/// as that program's JSON under the `serde` feature.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) swap_rule: bool,
}

impl<'a> Summary<'a> {
    /// Gives the answer under the *swap rule*, by which the second player may take over the first
    /// stone instead of answering it. That player wins, by taking whichever side wins.
    ///
    /// So the empty board needs no search, and after the first stone the solution says whether to
    /// swap. The players are named by the colours that they have before any swap.
    #[must_use]
    pub fn with_swap_rule(self) -> Summary<'a> {
        Summary { swap_rule: true, ..self }
    }

    /// Whether the swap rule alone answers for a position: it is the empty board, on which Black
    /// cannot end the game at once.
    pub fn is_decided_by_swap(position: &Position) -> bool {
        *position == Position::new(position.size()) && position.size().rows() > 1
    }

    /// Why the answer is incomplete, if it is.
    pub fn stop(&self) -> Option<Stop> {
        self.solution.stop().filter(|_| !self.is_offer())
    }

    pub(crate) fn is_offer(&self) -> bool {
        self.swap_rule && Summary::is_decided_by_swap(self.solution.position())
    }

    pub(crate) fn may_swap(&self) -> bool {
        self.swap_rule && may_swap(self.solution.position())
    }

    /// Whether the player to move must swap to win, if that is known.
    pub(crate) fn swaps(&self) -> Option<bool> {
        let loses = self.solution.winner().map(|it| it != self.solution.position().to_move());
        if self.may_swap() { loses } else { Some(false) }
    }
}

impl Solution {
    /// The solution in brief.
    pub fn summary(&self) -> Summary<'_> {
        Summary { solution: self, swap_rule: false }
    }

    /// The board with a stone on each cell whose value is known, in the colour of the player who
    /// wins if the player to move goes there. On an empty board, this is a map of the openings.
    pub fn map(&self) -> Picture {
        let mover = self.position().to_move();
        let [black, white] = Color::ALL.map(|color| match color == mover {
            true => self.winning_moves(),
            false => self.losing_moves(),
        });
        let map = Position::setup(self.position().size(), black, white, mover);
        Picture::new(&map.expect("no move both wins and loses"))
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let solution = self.solution;
        let position = solution.position();
        if let Some(winner) = position.winner() {
            return write!(f, "{position}\n\nThe game is over: {winner} has won.");
        }
        if self.is_offer() {
            let how = "by swapping a first move that wins, and answering one that loses";
            return write!(f, "{position}\n\nWhite wins, {how}.");
        }
        let mover = position.to_move();
        let winning = solution.winning_moves();
        let undecided = solution.undecided_moves();
        let cut_short = solution.stop().filter(|_| !winning.is_empty() && !undecided.is_empty());
        let mut diagram = Diagram::new(position).with_mark(winning, Mark::Star);
        if cut_short.is_some() {
            diagram = diagram.with_mark(undecided, Mark::Query);
        }
        write!(f, "{diagram}\n\n")?;

        match solution.winner() {
            None if self.may_swap() => writeln!(f, "{mover} wins, with a swap or without.")?,
            None => {}
            Some(winner) if self.swaps() == Some(true) => {
                writeln!(f, "{mover} wins by swapping, and only so: {winner}'s stone wins.")?
            }
            Some(winner) if winner != mover => {
                writeln!(f, "{winner} wins, whatever {mover} plays.")?
            }
            _ if !undecided.is_empty() => writeln!(f, "{mover} wins with {winning} (*).")?,
            _ if winning.len() == 1 => writeln!(f, "{mover} wins, and only with {winning} (*).")?,
            _ => writeln!(f, "{mover} wins with any of {} moves (*): {winning}.", winning.len())?,
        }
        if self.may_swap() && self.swaps() == Some(false) {
            writeln!(f, "A swap would lose.")?;
        }
        match (solution.stop(), solution.winner()) {
            (None, _) => {}
            (Some(stop), None) => writeln!(f, "Unknown: {stop}.")?,
            (Some(stop), _) if cut_short.is_some() => {
                writeln!(f, "Undecided (?), {stop}: {undecided}.")?
            }
            (Some(stop), _) => writeln!(f, "There is no proof: {stop}.")?,
        }
        if let Some(carrier) = solution.carrier() {
            let empty = position.empty().len();
            writeln!(f, "The win needs {} of the {empty} empty cells.", carrier.len())?;
        }
        let nodes = solution.spent().nodes();
        let seconds = solution.spent().elapsed().as_secs_f64();
        write!(f, "Searched {nodes} node{} in {seconds:.3} s.", if nodes == 1 { "" } else { "s" })
    }
}
