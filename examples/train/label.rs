//! What a search teaches about each position that it asked the model about.

use std::collections::HashMap;

use hexboard::{Cell, CellSet, Position};
use hexsearch::training::{Learnt, Look, Outcome, Study};

use crate::sample::{Sample, rows};

/// A solved position is kept with a chance in proportion to its nodes, up to this many, so that easy
/// ones do not crowd out the rest.
const SOLVED_KEPT: u32 = 3;
/// The same for an unsolved one, which needs a few nodes to have learnt anything.
const OPEN_KEPT: u32 = 8;
const OPEN_LEAST: u32 = 3;
/// How fast a move's share falls with the cost of proving that it wins.
const THRIFT: f32 = 2.0;
/// The share that a winning move keeps, however cheap its unfinished rivals look.
const WINNERS_SHARE: f32 = 0.8;
/// What keeps an unsolved position's chance from certainty.
const DOUBT: f32 = 0.005;

/// The samples of one search.
pub fn samples(mut study: Study, random: &mut fastrand::Rng) -> Vec<Sample> {
    let mut looks = std::mem::take(&mut study.looks);
    // A position's chance rests on its children's.
    looks.sort_by_key(|look| look.position.empty().len());
    let (mut chances, mut samples) = (HashMap::new(), Vec::new());
    for Look { position, graph, moves, lead } in looks {
        let Some(Learnt { nodes, outcome, .. }) = study.learnt(&position, None) else { continue };
        let after = |cell| Some((cell, study.learnt(&position, Some(cell))?));
        let children: Vec<_> = moves.iter().filter(|_| nodes > 1).filter_map(after).collect();
        let (chance, kept, carrier, weights) = match outcome {
            Outcome::Open(_) => {
                let chance = believed(lead, nodes, &children, &chances);
                chances.insert(position, chance);
                let kept = nodes >= OPEN_LEAST && random.u32(..OPEN_KEPT) < nodes;
                let rivals = Some(by_cost(&children)).filter(|rivals| rivals.len() > 1);
                (chance, kept, CellSet::EMPTY, rivals.unwrap_or_default())
            }
            Outcome::Won(winner, carrier, best) => {
                let won = winner == position.to_move();
                let weights = if won { for_win(best, &children) } else { for_loss(&children) };
                (f32::from(won), random.u32(..SOLVED_KEPT) < nodes, carrier, weights)
            }
        };
        if kept {
            let weight =
                |cell| weights.iter().filter(|it| it.0 == cell).map(|it| it.1).sum::<f32>();
            let total = moves.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
            samples.push(Sample {
                graph,
                moves: rows(&position, moves),
                shares: moves.iter().map(|cell| weight(cell) / total).collect(),
                carrier: rows(&position, carrier),
                chance,
                won: matches!(outcome, Outcome::Won(..)).then_some(chance > 0.5),
                log_nodes: Some((nodes.max(1) as f32).ln()),
            });
        }
    }
    samples
}

/// The weight of each unfinished move, by the nodes that it seems to need to win.
fn by_cost(children: &[(Cell, Learnt)]) -> Vec<(Cell, f32)> {
    let weigh = |&(cell, child): &(Cell, Learnt)| match child.outcome {
        Outcome::Open(left) => Some((cell, (1.0 + left).powf(-THRIFT))),
        Outcome::Won(..) => None,
    };
    children.iter().filter_map(weigh).collect()
}

/// The winning move, and any unfinished one that seems cheaper than it turned out to be.
fn for_win(best: Option<Cell>, children: &[(Cell, Learnt)]) -> Vec<(Cell, f32)> {
    let Some(best) = best else { return Vec::new() };
    let spent = children.iter().find(|it| it.0 == best).map_or(0, |it| it.1.nodes);
    let (own, mut weights) = ((1.0 + spent as f32).powf(-THRIFT), by_cost(children));
    let rivals: f32 = weights.iter().map(|it| it.1).sum();
    weights.push((best, own + (own + rivals) * WINNERS_SHARE / (1.0 - WINNERS_SHARE)));
    weights
}

/// The loser's best move is the one that is hardest to refute.
fn for_loss(children: &[(Cell, Learnt)]) -> Vec<(Cell, f32)> {
    children.iter().map(|&(cell, child)| (cell, child.nodes as f32)).collect()
}

/// An unsolved position's chance: that of its likeliest moves, and the model's own while there has
/// been little search.
fn believed(
    lead: f32,
    nodes: u32,
    children: &[(Cell, Learnt)],
    chances: &HashMap<Position, f32>,
) -> f32 {
    let (mut sum, mut total) = (0.0, 0.0);
    for (cell, weight) in by_cost(children) {
        let child = children.iter().find(|it| it.0 == cell).map(|it| it.1.position);
        if let Some(chance) = child.and_then(|child| chances.get(&child)) {
            (sum, total) = (sum + weight * (1.0 - chance), total + weight);
        }
    }
    let (own, trust) = (1.0 / (1.0 + (-lead).exp()), 1.0 / (1.0 + (nodes as f32).sqrt()));
    let chance = if total > 0.0 { trust * own + (1.0 - trust) * sum / total } else { own };
    chance.clamp(DOUBT, 1.0 - DOUBT)
}
