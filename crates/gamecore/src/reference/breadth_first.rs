//! Shortest solutions of one-player puzzles.

use hashbrown::HashSet;

use super::while_growing;
use crate::{Budget, Puzzle, Retract, Stop, Verdict};

/// Can a position that satisfies `is_goal` be reached from `start`?
///
/// A yes carries a shortest sequence of moves; a no, the number of reachable positions.
pub fn search_forward<P: Puzzle>(
    start: &P,
    is_goal: impl Fn(&P) -> bool,
    budget: &Budget,
) -> Verdict<Vec<P::Move>, usize> {
    match explore(start, is_goal, |position| position.successors().collect(), budget) {
        Ok(Ok((_, moves))) => Verdict::Yes(moves.into_iter().rev().collect()),
        Ok(Err(count)) => Verdict::No(count),
        Err(stop) => Verdict::Unknown(stop),
    }
}

/// Can `goal` be reached from a position that satisfies `is_start`?
///
/// A yes carries a nearest such position and the moves from it, in playing order; a no, the number
/// of positions that lead to the goal.
pub fn search_backward<P: Retract>(
    goal: &P,
    is_start: impl Fn(&P) -> bool,
    budget: &Budget,
) -> Verdict<(P, Vec<P::Move>), usize> {
    explore(goal, is_start, |position| position.predecessors().collect(), budget)
        .map_or_else(Verdict::Unknown, |found| found.map_or_else(Verdict::No, Verdict::Yes))
}

/// The target and the moves between it and the origin, from its own end; or the positions seen.
type Found<P, M> = Result<(P, Vec<M>), usize>;

fn explore<P: Puzzle>(
    origin: &P,
    is_target: impl Fn(&P) -> bool,
    neighbours: impl Fn(&P) -> Vec<(P::Move, P)>,
    budget: &Budget,
) -> Result<Found<P, P::Move>, Stop> {
    let meter = budget.start();
    let mut seen: HashSet<P> = HashSet::from([origin.clone()]);
    // Each position, with the index of the one that it was found from and the move between them.
    let mut queue = vec![(origin.clone(), None)];
    let mut head = 0;
    while let Some((position, _)) = queue.get(head) {
        meter.count_node()?;
        if is_target(position) {
            let target = position.clone();
            let mut moves = Vec::new();
            while let Some((parent, mv)) = queue[head].1.take() {
                moves.push(mv);
                head = parent;
            }
            return Ok(Ok((target, moves)));
        }
        for (mv, neighbour) in neighbours(position) {
            meter.hold(
                while_growing::<P>(seen.capacity())
                    + while_growing::<(P, Option<(usize, P::Move)>)>(queue.capacity()),
            )?;
            if seen.insert(neighbour.clone()) {
                queue.push((neighbour, Some((head, mv))));
            }
        }
        head += 1;
    }
    Ok(Err(queue.len()))
}
