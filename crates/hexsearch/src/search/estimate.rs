//! The numbers of moves that have not been searched yet. Nothing here can change a verdict.
//!
//! The model guesses the nodes that a win and a loss would take, and how likely each is. An outcome
//! is taken to cost more the less likely it is. The win's cost goes to the best move, and grows for
//! worse ones. The loss's cost is shared among the moves, the best getting most.

use hexboard::bits::Word;

use super::node::{Numbers, Ranked};

/// The power to which the guesses are raised, since they are not to be trusted in full.
const TRUST: f32 = 0.9;
/// The longest odds that are believed, as a logarithm.
const MOST_CERTAIN: f32 = 2.6;
/// The most nodes that are believed, as a logarithm.
const MOST_NODES: f32 = 15.0;
/// How much more a loss is taken to cost than the model says.
const CAUTION: f32 = 1.85;
/// How fast a move's cost of winning grows with its doubt. One look at a move corrects it, so slowly.
const WIN_SLOPE: f32 = 0.4;
/// The same if there is no estimate, and the order of the moves is all there is to go by.
const BLIND_SLOPE: f32 = 0.45;
/// How fast a move's share of the cost of losing falls with its doubt.
const LOSS_SLOPE: f32 = 0.47;

/// What a position's best move is expected to cost, in nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    win: f32,
    loss: f32,
    /// The logarithm of the odds that the mover wins.
    pub lead: f32,
}

impl Estimate {
    /// From the model's [outlook](crate::model::Pass::outlook) for a position with these moves, of
    /// which some are live.
    pub fn new([logit, win, loss]: [f32; 3], moves: &[Ranked], live: impl Word) -> Estimate {
        let odds = logit.clamp(-MOST_CERTAIN, MOST_CERTAIN).exp();
        let cost = |nodes: f32, against: f32| {
            (nodes.clamp(0.0, MOST_NODES).exp() * (1.0 + against)).powf(TRUST)
        };
        let shares: f32 = moves.iter().filter(|mv| live.has(mv.cell())).map(|&mv| share(mv)).sum();
        Estimate {
            win: cost(win, 1.0 / odds),
            loss: CAUTION * cost(loss, odds) / shares,
            lead: logit,
        }
    }
}

fn share(mv: Ranked) -> f32 {
    (-LOSS_SLOPE * mv.doubt()).exp()
}

/// The first numbers of the position after a move, where the other player is to move.
pub(super) fn first_numbers(estimate: Option<Estimate>, mv: Ranked) -> Numbers {
    let (disproof, proof) = match estimate {
        Some(Estimate { win, loss, .. }) => {
            (win * (WIN_SLOPE * mv.doubt()).exp(), loss * share(mv))
        }
        None => ((BLIND_SLOPE * mv.doubt()).exp(), 1.0),
    };
    let number = |nodes: f32| ((nodes * Numbers::UNIT as f32) as u64).max(1);
    Numbers { proof: number(proof), disproof: number(disproof) }
}
