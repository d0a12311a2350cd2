//! Values of two-player games, computed from the values of their options.

use hashbrown::HashMap;

use super::while_growing;
use crate::{Budget, Game, Meter, Stop, Verdict};

/// Does the player to move win? A yes carries a winning move, unless the game is already over.
pub fn minimax<G: Game>(game: &G, budget: &Budget) -> Verdict<Option<G::Move>> {
    let mut tree = Tree::<G, MoverWins>::new(budget);
    let mut over = true;
    for mv in game.moves() {
        over = false;
        match tree.value(game.after(&mv)) {
            Ok(MoverWins(true)) => {}
            Ok(MoverWins(false)) => return Verdict::Yes(Some(mv)),
            Err(stop) => return Verdict::Unknown(stop),
        }
    }
    if over && game.mover_has_won() { Verdict::Yes(None) } else { Verdict::No(()) }
}

/// Every move that wins for the player to move, in the order of [`Game::moves`].
///
/// # Errors
/// The reason for stopping early.
pub fn winning_moves<G: Game>(game: &G, budget: &Budget) -> Result<Vec<G::Move>, Stop> {
    let mut tree = Tree::<G, MoverWins>::new(budget);
    let mut winning = Vec::new();
    for mv in game.moves() {
        if tree.value(game.after(&mv))? == MoverWins(false) {
            winning.push(mv);
        }
    }
    Ok(winning)
}

/// The Sprague-Grundy value of an impartial game under normal play: the least number that is not
/// the value of an option. The player to move loses exactly when it is zero.
///
/// [`Game::mover_has_won`] plays no part.
///
/// # Errors
/// The reason for stopping early.
pub fn grundy<G: Game>(game: &G, budget: &Budget) -> Result<usize, Stop> {
    Ok(Tree::<G, Grundy>::new(budget).value(game.clone())?.0)
}

/// A value of a position that follows from the values of its options.
trait Value: Copy {
    /// Whether an option of this value makes the remaining options irrelevant.
    fn settles_parent(self) -> bool;
    fn of<G: Game>(game: &G, options: &[Self]) -> Self;
}

#[derive(Clone, Copy, PartialEq)]
struct MoverWins(bool);

impl Value for MoverWins {
    fn settles_parent(self) -> bool {
        !self.0
    }

    fn of<G: Game>(game: &G, options: &[Self]) -> Self {
        MoverWins(match options {
            [] => game.mover_has_won(),
            _ => options.contains(&MoverWins(false)),
        })
    }
}

#[derive(Clone, Copy)]
struct Grundy(usize);

impl Value for Grundy {
    fn settles_parent(self) -> bool {
        false
    }

    fn of<G: Game>(_: &G, options: &[Self]) -> Self {
        let mut seen = vec![false; options.len()];
        for option in options.iter().filter(|option| option.0 < options.len()) {
            seen[option.0] = true;
        }
        Grundy(seen.iter().take_while(|&&seen| seen).count())
    }
}

/// A position whose options are being valued, and where its share of the two stacks begins.
struct Frame<G> {
    game: G,
    moves_from: usize,
    values_from: usize,
}

struct Tree<G, V> {
    /// `None` marks the positions on the current path.
    known: HashMap<G, Option<V>>,
    meter: Meter,
}

impl<G: Game, V: Value> Tree<G, V> {
    fn new(budget: &Budget) -> Self {
        Tree { known: HashMap::new(), meter: budget.start() }
    }

    fn value(&mut self, root: G) -> Result<V, Stop> {
        let mut path: Vec<Frame<G>> = Vec::new();
        let mut moves: Vec<G::Move> = Vec::new();
        let mut values: Vec<V> = Vec::new();
        let mut next = root;
        loop {
            match self.known.get(&next) {
                Some(None) => return Err(Stop::Cycle),
                Some(&Some(value)) => values.push(value),
                None => {
                    self.meter.count_node()?;
                    self.meter.hold(
                        while_growing::<(G, Option<V>)>(self.known.capacity())
                            + while_growing::<Frame<G>>(path.capacity())
                            + while_growing::<G::Move>(moves.capacity())
                            + while_growing::<V>(values.capacity()),
                    )?;
                    self.known.insert(next.clone(), None);
                    let (moves_from, values_from) = (moves.len(), values.len());
                    moves.extend(next.moves());
                    path.push(Frame { game: next, moves_from, values_from });
                }
            }
            next = loop {
                let Some(frame) = path.pop() else { return Ok(values[0]) };
                let options = &values[frame.values_from..];
                let settled = options.last().is_some_and(|value| value.settles_parent());
                if !settled
                    && moves.len() > frame.moves_from
                    && let Some(mv) = moves.pop()
                {
                    let option = frame.game.after(&mv);
                    path.push(frame);
                    break option;
                }
                let value = V::of(&frame.game, options);
                moves.truncate(frame.moves_from);
                values.truncate(frame.values_from);
                values.push(value);
                self.known.insert(frame.game, Some(value));
            };
        }
    }
}
