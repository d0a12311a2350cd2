//! Self-play, to make the player's samples.
//!
//! A move has few nodes, so they are spent as in Gumbel AlphaZero (Danihelka and others, 2022): a few
//! moves are drawn from the priors, and the worse half is dropped again and again. The lesson for the
//! policy is the prior, shifted by how much better or worse each move turned out. That for the chance
//! is the mean of the searches' chances through the rest of the game, the next ones counting most.
//!
//! Chances need far more games to learn than the policy does. So most moves get only a quick search,
//! which teaches no policy (KataGo's playout cap randomisation).

use fastrand::Rng;
use gamecore::Game;
use hexboard::{Cell, CellSet, Position, Size};
use hexsearch::model::{Graph, Weights};
use hexsearch::training::{Decision, Pupil, Tried};

use crate::sample::{Sample, rows};

/// The share of the moves that get all the nodes. Each other gets one in so many.
const THOROUGH: f32 = 0.3;
const QUICKER: u64 = 5;
/// How many moves are drawn. Each halving has the same share of the nodes.
const DRAWN: usize = 8;
/// How far a move's logit is shifted by one unit of its log odds of winning.
const GREED: f32 = 5.0;
/// Odds beyond these are taken as these, as a logarithm.
const MOST_CERTAIN: f32 = 5.0;
/// The share of a position's chance that comes from later ones (λ in temporal differences).
const FORESIGHT: f32 = 0.8;
/// The most random moves that open a game. The first is any cell; each other is the most even of a
/// few that are drawn from flattened priors.
const OPENING: usize = 4;
const OPENING_DRAWS: usize = 3;
const CARELESS_TEMPERATURE: f32 = 2.5;
/// A player with this chance is far ahead. It then makes a careless move this often, which keeps
/// games close and shows the network the moves of weaker players.
const AHEAD: f32 = 0.85;
const CARELESS: f32 = 0.15;
/// A game ends once two searches in a row give the same player this chance, but for one game in so
/// many, which checks that belief.
const WON: f32 = 0.975;
const PLAYED_OUT: usize = 5;

/// What a search found.
struct Found {
    /// The move to play, and the mover's chance after it.
    cell: Cell,
    played: f32,
    /// The mover's chance after the moves that it might have played.
    chance: f32,
    /// Each move's share of those, if the search was thorough.
    shares: Vec<(Cell, f32)>,
}

/// A position of a game, and what its search found.
struct Turn {
    position: Position,
    graph: Graph,
    found: Found,
    /// Whether the move was not the search's, so that the rest of the game says nothing of it.
    careless: bool,
}

/// The samples of one game.
pub fn game(weights: &Weights, size: Size, nodes: u64, random: &mut Rng) -> Vec<Sample> {
    let (mut pupil, mut turns) = (Pupil::new(weights), Vec::<Turn>::new());
    let (mut position, plays_out) =
        (opening(&mut pupil, size, random), random.usize(..PLAYED_OUT) == 0);
    let end = loop {
        pupil.grow(&position, None, u64::from(pupil.moves(&position).is_empty()));
        let look = pupil.moves(&position).first().and_then(|_| pupil.look(&position));
        let Some((filled, graph)) = look else { break pupil.chance(&position) };
        let found = match random.f32() < THOROUGH {
            true => search(&mut pupil, &position, nodes, random),
            false => skim(&mut pupil, &position, nodes / QUICKER),
        };
        let Found { cell, chance, .. } = found;
        let careless = chance > AHEAD && random.f32() < CARELESS;
        let before = turns.last().map_or(0.5, |turn| 1.0 - turn.found.chance);
        turns.push(Turn { position: filled, graph, found, careless });
        let cell = if careless { carelessly(&pupil.moves(&position), random) } else { cell };
        position = filled.after(&cell);
        let is_won = chance.min(before) > WON || chance.max(before) < 1.0 - WON;
        if is_won && !plays_out && !careless {
            break Ok(1.0 - chance);
        }
    };
    label(turns, &position, end)
}

/// The samples of some turns, given the position after them and its mover's chance.
fn label(turns: Vec<Turn>, last: &Position, end: Result<f32, Decision>) -> Vec<Sample> {
    let mut later = end.unwrap_or_else(|it| f32::from(it.winner == last.to_move()));
    let winner = if later > 0.5 { last.to_move() } else { !last.to_move() };
    let needed = last.stones(winner) | end.err().map_or(CellSet::EMPTY, |it| it.carrier);
    let sample = |Turn { position, graph, found, careless }| {
        let Found { played, chance, mut shares, .. } = found;
        // Only what the search did not foresee of its move counts, and not the luck of the draw.
        let is_sure = careless || chance == 0.0 || chance == 1.0;
        later = if is_sure { chance } else { chance + FORESIGHT * (1.0 - later - played) };
        shares.sort_by_key(|&(cell, _)| (cell.row(), cell.col()));
        Sample {
            graph,
            moves: rows(&position, shares.iter().map(|&(cell, _)| cell).collect()),
            shares: shares.iter().map(|&(_, share)| share).collect(),
            won: Some(winner == position.to_move()),
            carrier: rows(&position, needed),
            chance: later.clamp(0.0, 1.0),
            log_nodes: None,
        }
    };
    turns.into_iter().rev().map(sample).collect()
}

fn opening(pupil: &mut Pupil<'_>, size: Size, random: &mut Rng) -> Position {
    let first = size.cells().iter().nth(random.usize(..size.area()));
    let mut position = first.iter().fold(Position::new(size), |empty, cell| empty.after(cell));
    for _ in 1..random.usize(..=OPENING) {
        pupil.grow(&position, None, 1);
        let moves = pupil.moves(&position);
        let draw = |_| {
            let next = position.after(&carelessly(&moves, random));
            pupil.grow(&next, None, 1);
            (next, pupil.chance(&next).map_or(1.0, |chance| (chance - 0.5).abs()))
        };
        let drawn = (0..OPENING_DRAWS).filter(|_| !moves.is_empty()).map(draw);
        position = drawn.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(position, |(next, _)| next);
    }
    position
}

/// The greatest of some logits with this noise is a draw from their softmax.
pub fn gumbel(random: &mut Rng) -> f32 {
    -(-random.f32().max(f32::MIN_POSITIVE).ln()).ln()
}

fn carelessly(moves: &[Tried], random: &mut Rng) -> Cell {
    let noisy =
        moves.iter().map(|it| (it.prior.ln() / CARELESS_TEMPERATURE + gumbel(random), it.cell));
    noisy.max_by(|a, b| a.0.total_cmp(&b.0)).expect("an open position has a move").1
}

fn log_odds(chance: f32) -> f32 {
    (chance / (1.0 - chance)).ln().clamp(-MOST_CERTAIN, MOST_CERTAIN)
}

/// Searches a position as a player would.
fn skim(pupil: &mut Pupil<'_>, position: &Position, nodes: u64) -> Found {
    pupil.grow(position, None, nodes);
    let best = pupil.moves(position)[0];
    let chance = best.chance.or(pupil.chance(position).ok()).unwrap_or(0.5);
    Found { cell: best.cell, played: chance, chance, shares: Vec::new() }
}

/// Searches moves that are drawn at random.
fn search(pupil: &mut Pupil<'_>, position: &Position, nodes: u64, random: &mut Rng) -> Found {
    let noise = |it: &Tried| (it.cell, gumbel(random));
    let mut drawn: Vec<_> = pupil.moves(position).iter().map(noise).collect();
    let keep_best = |drawn: &mut Vec<(Cell, f32)>, logits: &[(Cell, f32)], count: usize| {
        let score = |&(cell, noise): &(Cell, f32)| {
            noise + logits.iter().find(|it| it.0 == cell).map_or(f32::MIN, |it| it.1)
        };
        let mut scored: Vec<_> = drawn.iter().map(|it| (score(it), *it)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        *drawn = scored.into_iter().take(count).map(|(_, it)| it).collect();
    };
    for halving in 0..DRAWN.ilog2() {
        keep_best(&mut drawn, &improved(pupil, position), DRAWN >> halving);
        let each = nodes / u64::from(DRAWN.ilog2()) / (DRAWN >> halving) as u64;
        drawn.iter().for_each(|&(cell, _)| pupil.grow(position, Some(cell), each.max(1)));
    }
    let logits = improved(pupil, position);
    keep_best(&mut drawn, &logits, 1);
    let top = logits.iter().map(|it| it.1).fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|it| (it.1 - top).exp()).sum();
    let mut shares: Vec<_> =
        logits.iter().map(|&(cell, it)| (cell, (it - top).exp() / total)).collect();
    let moves = pupil.moves(position);
    match pupil.chance(position) {
        Ok(chance) => {
            let weighed = moves
                .iter()
                .zip(&shares)
                .filter_map(|(it, share)| Some((it.chance?, share.1 * it.visits as f32)));
            let (sum, total) = weighed
                .fold((chance * 0.01, 0.01), |(sum, total), (chance, weight)| {
                    (sum + chance * weight, total + weight)
                });
            let (cell, chance) = (drawn[0].0, sum / total);
            let played = moves.iter().find(|it| it.cell == cell).and_then(|it| it.chance);
            Found { cell, played: played.unwrap_or(chance), chance, shares }
        }
        Err(Decision { winner, .. }) if winner == position.to_move() => {
            Found { cell: moves[0].cell, played: 1.0, chance: 1.0, shares }
        }
        Err(_) => {
            // The best of the losing moves is the one that was hardest to refute.
            let total = moves.iter().map(|it| it.visits).sum::<u32>().max(1) as f32;
            shares = moves.iter().map(|it| (it.cell, it.visits as f32 / total)).collect();
            Found { cell: moves[0].cell, played: 0.0, chance: 0.0, shares }
        }
    }
}

/// Each move's logit, shifted by its chance. An untried move is taken to be as good as the tried
/// ones are on average.
fn improved(pupil: &Pupil<'_>, position: &Position) -> Vec<(Cell, f32)> {
    let moves = pupil.moves(position);
    let tried = || moves.iter().filter_map(|it| Some((it.prior, log_odds(it.chance?))));
    let weight = tried().map(|(prior, _)| prior).sum::<f32>().max(f32::MIN_POSITIVE);
    let usual = tried().map(|(prior, odds)| prior * odds).sum::<f32>() / weight;
    let logit = |it: &Tried| it.prior.ln() + GREED * it.chance.map_or(usual, log_odds);
    moves.iter().map(|it| (it.cell, logit(it))).collect()
}
