//! An assessment in words.

use std::fmt::{self, Display, Formatter};

use hexboard::{Cell, Color, Position};

use super::{Assessment, Prospect, for_color};

/// A cell with less of the hottest one's heat than this is left blank.
const COLD: f64 = 0.01;

/// An estimate in whole percent. It never reads as a certainty.
pub(crate) fn percent(chance: f64) -> u32 {
    ((100.0 * chance).round() as u32).clamp(1, 99)
}

impl Prospect {
    /// A player's chance in a few letters.
    pub(crate) fn label(&self, color: Color) -> String {
        match self.winner {
            Some(winner) => if winner == color { "win" } else { "loss" }.to_owned(),
            None => format!("{}%", percent(for_color(color, self.chance))),
        }
    }
}

impl Assessment {
    /// One sentence on who stands better, which says whether that is proved.
    pub fn headline(&self) -> String {
        let by_swap = if self.swaps == Some(true) { " by swapping" } else { "" };
        match (self.position.winner(), self.winner, self.chance) {
            (Some(winner), ..) => format!("The game is over: {winner} has won."),
            (_, Some(winner), _) => format!("Proved: {winner} wins{by_swap}."),
            (.., Some(chance)) => {
                let black = percent(chance);
                format!("Estimate, not proved: Black {black}%, White {}%{by_swap}.", 100 - black)
            }
            (.., None) => "Unknown: there was no look at the position.".to_owned(),
        }
    }

    /// The diagram, with a digit on each cell that the search has attended to.
    fn write_heat(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let hottest = self.heat.iter().map(|it| it.1).fold(f64::MIN_POSITIVE, f64::max);
        let digit = |cell: Cell| {
            let share = self.heat(cell) / hottest;
            char::from_digit((9.0 * share.sqrt()).ceil() as u32, 10).filter(|_| share >= COLD)
        };
        // Only cells are drawn as dots, and in the order of the set.
        let mut empty = self.position.empty().iter();
        let mark =
            |sign| if sign == '.' { empty.next().and_then(digit).unwrap_or('.') } else { sign };
        f.write_str(&Position::to_string(&self.position).chars().map(mark).collect::<String>())
    }
}

impl Display for Assessment {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mover = self.position.to_move();
        self.write_heat(f)?;
        write!(f, "\n\n{}", self.headline())?;
        if self.is_offer {
            write!(f, "\nWhite may swap, so the best first moves are the fairest.")?;
        }
        match self.swaps {
            Some(true) => write!(f, "\nThe moves below are for if {mover} does not swap.")?,
            Some(false) => write!(f, "\n{mover} does better not to swap.")?,
            None => {}
        }
        if !self.candidates.is_empty() {
            write!(f, "\n\nmove  for {mover}    visits  line")?;
        }
        for candidate in &self.candidates {
            let proved = if candidate.winner.is_some() { "proved " } else { "" };
            let value = format!("{proved}{}", candidate.label(mover));
            write!(f, "\n{:<4}  {value:<11} {:>7} ", candidate.cell(), candidate.visits)?;
            candidate.line.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        if !self.heat.is_empty() {
            write!(f, "\n\nOn the board, 9 marks the likeliest moves and 1 the least.")?;
        }
        if let Some(stop) = self.stop {
            write!(f, "\nIt was cut short: {stop}.")?;
        }
        let (nodes, seconds) = (self.spent.nodes(), self.spent.elapsed().as_secs_f64());
        write!(f, "\nSearched {nodes} node{} in {seconds:.3} s.", if nodes == 1 { "" } else { "s" })
    }
}
