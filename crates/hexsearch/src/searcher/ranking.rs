//! A position's moves in order, by what is proved and what the model guesses.

use gamecore::sorting::SortShort;
use gamecore::{Budget, Stop};
use hexboard::{Cell, Color, Position};

use super::Searcher;
use crate::search::Start;

/// Every legal move, best first: those proved to win, the undecided ones by the model's liking, and
/// then those proved to lose.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ranking {
    winner: Option<Color>,
    estimate: Option<f32>,
    candidates: Vec<Candidate>,
}

impl Ranking {
    /// The winner, if that is proved.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// The model's guess at the chance that the player to move wins, which proves nothing. There is
    /// none if the winner is proved, if only one move is worth trying, or if the model is off.
    pub fn estimate(&self) -> Option<f32> {
        self.estimate
    }

    /// The moves, best first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }
}

/// One move in a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Candidate {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    cell: Cell,
    wins: Option<bool>,
    prior: f32,
}

impl Candidate {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether it wins, if that is proved.
    pub fn wins(&self) -> Option<bool> {
        self.wins
    }

    /// The model's guess at the chance that this is the best move. The priors add up to 1, unless
    /// the position is decided at sight. A move that the search would not try has 0.
    pub fn prior(&self) -> f32 {
        self.prior
    }
}

impl Searcher {
    /// Ranks the moves by one look at the position, and by all that is [`known`](Self::known).
    ///
    /// # Errors
    /// The limit that was reached. The look takes a node, or a few.
    pub fn rank(&mut self, position: &Position, budget: &Budget) -> Result<Ranking, Stop> {
        let meter = budget.start();
        let look =
            self.question(position.size(), &meter, false).backend.first_look(position, &meter)?;
        if look.is_none() {
            // It is decided at sight, and this puts the result in the table.
            self.settle(position, Start::Root, &meter)?;
        }
        let known = self.known(position);
        let tried = look.as_ref().map_or(&[][..], |look| &look.moves);
        let total: f32 = tried.iter().map(|(_, doubt)| (-doubt).exp()).sum();
        let legal = known.winning_moves() | known.undecided_moves() | known.losing_moves();
        let candidate = |cell| {
            let doubt = tried.iter().find(|&&(other, _)| other == cell).map(|&(_, doubt)| doubt);
            let decided = !known.undecided_moves().contains(cell);
            Candidate {
                cell,
                wins: decided.then(|| known.winning_moves().contains(cell)),
                prior: doubt.map_or(0.0, |doubt| (-doubt).exp() / total),
            }
        };
        let mut candidates: Vec<Candidate> = legal.iter().map(candidate).collect();
        let class = |it: &Candidate| it.wins.map_or(0, |wins| if wins { 1 } else { -1 });
        candidates.sort_short_by(|a, b| class(b).cmp(&class(a)).then(b.prior.total_cmp(&a.prior)));
        let lead = look.and_then(|look| look.lead).filter(|_| known.winner().is_none());
        let estimate = lead.map(|lead| 1.0 / (1.0 + (-lead).exp()));
        Ok(Ranking { winner: known.winner(), estimate, candidates })
    }
}
