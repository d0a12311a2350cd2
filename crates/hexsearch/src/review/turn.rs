//! The turns of a game, and what makes one a mistake.

use std::iter::successors;
use std::sync::Arc;

use hexboard::record::{Action, Node};
use hexboard::{Cell, CellSet, Color, Move, Position};

use crate::analysis::for_color;

/// A move is a turning point if it is estimated to cost its player this much chance.
const TURNING: f64 = 0.3;

/// One turn of a reviewed game.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(super) number: usize,
    pub(super) color: Color,
    pub(super) action: Action,
    pub(super) stage: Stage,
    pub(super) before: Position,
    pub(super) after: Position,
    pub(super) winner_before: Option<Color>,
    pub(super) winner_after: Option<Color>,
    pub(super) winning: CellSet,
    pub(super) undecided: CellSet,
    pub(super) swap_wins: bool,
    /// The swap that is on offer, if this is the moment to choose.
    pub(super) swap: Action,
    /// Whether the solver has shown who wins the position before it, if nobody swaps.
    pub(super) is_solved: bool,
    /// Whether the players have each other's colours as it is taken, and the name of its player.
    pub(super) exchanged: bool,
    pub(super) player: Option<Arc<str>>,
    pub(super) chance: Option<f64>,
    /// Best first.
    pub(super) advice: Vec<Advice>,
    /// Why it loses.
    pub(super) told: Option<String>,
}

/// Something that the player could have done, Black's chance after it, and the stones expected.
#[derive(Clone, Debug)]
pub(super) struct Advice {
    pub action: Action,
    pub chance: Option<f64>,
    pub line: Vec<Cell>,
}

/// How the swap rule bears on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// A swap comes more than one turn later, by some rule that the record does not state.
    Early,
    /// The opponent may answer it by swapping.
    Offer,
    /// The first move of a game that may have had the swap rule.
    PerhapsOffer,
    /// The player may swap.
    Choice,
    /// No swap is to come.
    Play,
}

impl Turn {
    /// The move's number, from 1. A resignation has that of the move that did not come.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Who acted.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The name of the person who acted, if the record gives it. It follows a swap of sides.
    pub fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }

    /// What they did.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The position before it.
    pub fn position(&self) -> &Position {
        &self.before
    }

    /// Who wins the position before it with perfect play, if that was proved.
    pub fn winner_before(&self) -> Option<Color> {
        self.winner_before
    }

    /// Who wins the position after it, if that was proved. Giving up leaves the position as it was.
    /// If the same player makes the next move too, that player is taken to be the one to move.
    pub fn winner_after(&self) -> Option<Color> {
        self.winner_after
    }

    /// Whether the player was winning before it and not after, if that is known. Resigning a won
    /// position is a mistake, and so is swapping one away.
    pub fn is_mistake(&self) -> Option<bool> {
        let was_winning = self.winner_before.map(|winner| winner == self.color);
        let is_winning = self.winner_after.map(|winner| winner == self.color_after(self.action));
        match (self.action, was_winning, is_winning) {
            (Action::Forfeit, ..) => Some(false),
            (Action::Resign, ..) | (.., Some(false)) | (_, Some(false), None) => was_winning,
            (.., Some(true)) => Some(false),
            (.., None) => None,
        }
    }

    /// For a mistake on the player's own turn, the cells proved to keep the win. They are all that do
    /// if none is undecided.
    pub fn winning_moves(&self) -> CellSet {
        self.winning
    }

    /// For a mistake, the other moves that the budget did not settle.
    pub fn undecided_moves(&self) -> CellSet {
        self.undecided
    }

    /// For a mistake, whether the way to keep the win was to swap.
    pub fn swap_wins(&self) -> bool {
        self.swap_wins
    }

    /// Black's chance after it. It is exactly 0 or 1 only if the winner is proved, and otherwise an
    /// estimate. There is none if the budget did not reach to a look at the position.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// The best move in the position before it, unless the game was over. If the move played is
    /// proved to keep a win, it is that, and for a mistake it is one of the
    /// [winning moves](Self::winning_moves) if any is known. Otherwise it is an estimate.
    pub fn best_move(&self) -> Option<Action> {
        self.advice.first().map(|advice| advice.action)
    }

    /// Black's chance after the best move.
    pub fn best_chance(&self) -> Option<f64> {
        if self.best_move() == Some(self.action) {
            self.chance
        } else {
            self.advice.first()?.chance
        }
    }

    /// The best move, if it is a stone, and the play that is expected after it.
    pub fn best_line(&self) -> &[Cell] {
        self.advice.first().map_or(&[], |advice| &advice.line)
    }

    /// Whether it is proved to be a [mistake](Self::is_mistake), or else is estimated to leave its
    /// player a chance that is 0.3 less than the best move does.
    pub fn is_turning_point(&self) -> bool {
        let is_estimated =
            matches!(self.stage, Stage::Play | Stage::Choice) && !self.action.gives_up();
        let costs = || self.own_chances().is_some_and(|[played, best]| best - played >= TURNING);
        self.is_mistake().unwrap_or_else(|| is_estimated && costs())
    }

    /// Why the move loses, if it is a mistake that has been [explained](super::Review::explain).
    pub fn explanation(&self) -> Option<&str> {
        self.told.as_deref()
    }

    /// The colour that its player would have after an action.
    pub(super) fn color_after(&self, action: Action) -> Color {
        if action == Move::SwapSides.into() { !self.color } else { self.color }
    }

    /// The chance of the person who took it: after it, and after the best move.
    pub(super) fn own_chances(&self) -> Option<[f64; 2]> {
        let own = |action, chance| for_color(self.color_after(action), chance);
        Some([own(self.action, self.chance?), own(self.best_move()?, self.best_chance()?)])
    }

    /// The colour that the person who began as Black has after it.
    pub(super) fn first_players_color(&self) -> Color {
        Color::ALL[usize::from(self.exchanged != (self.action == Move::SwapSides.into()))]
    }

    pub(super) fn first_players_chance(&self) -> Option<f64> {
        self.chance.map(|chance| for_color(self.first_players_color(), chance))
    }

    /// The turn at a node, if it has one, with nothing judged yet.
    fn at(node: Node<'_>) -> Option<Turn> {
        let (color, action) = node.turn()?;
        let parent = node.parent()?;
        let before = *parent.position();
        let mut offered = parent.children().filter_map(|other| other.turn());
        let swap = offered.find(|&(by, it)| by == color && it.is_swap()).map(|it| it.1);
        Some(Turn {
            number: node.number() + usize::from(action.gives_up()),
            color,
            action,
            stage: if swap.is_some() { Stage::Choice } else { Stage::Play },
            before: if action.gives_up() { before } else { before.with_to_move(color) },
            after: *node.position(),
            winner_before: None,
            winner_after: None,
            winning: CellSet::EMPTY,
            undecided: CellSet::EMPTY,
            swap_wins: false,
            swap: swap.unwrap_or(Move::SwapSides.into()),
            is_solved: false,
            exchanged: false,
            player: None,
            chance: None,
            advice: Vec::new(),
            told: None,
        })
    }

    fn places_a_stone(&self) -> bool {
        matches!(self.action, Action::Move(Move::Place(_)))
    }

    /// Whether another turn starts from the stones that this one leaves, with no set-up between.
    fn leads_to(&self, next: &Turn) -> bool {
        self.after.with_to_move(next.before.to_move()) == next.before
    }
}

/// The turns from the start of a game to one of its nodes. Each must be judged by what could follow
/// it, so the turns after that node are looked at too. The `players` began as Black and as White.
pub(super) fn leading_to(end: Node<'_>, players: [Option<Arc<str>>; 2]) -> Vec<Turn> {
    let mut turns: Vec<Turn> = successors(Some(end), Node::parent).filter_map(Turn::at).collect();
    turns.reverse();
    let wanted = turns.len();
    let later = successors(end.children().next(), |node| node.children().next());
    turns.extend(later.filter_map(Turn::at));

    // A player who moves twice in a row, as with handicap stones, never gave the turn away.
    for at in 1..turns.len() {
        let [turn, next] = &mut turns[at - 1..=at] else { continue };
        let moves_again = next.color == turn.color && next.places_a_stone();
        if turn.places_a_stone() && moves_again && turn.leads_to(next) {
            turn.after = next.before;
        }
    }
    mark_stages(&mut turns);
    turns.truncate(wanted);
    let mut exchanged = false;
    for turn in &mut turns {
        turn.exchanged = exchanged;
        turn.player = players[usize::from(exchanged != (turn.color == Color::White))].clone();
        exchanged = turn.first_players_color() == Color::White;
    }
    turns
}

/// Marks the turns that come before the last chance to swap.
fn mark_stages(turns: &mut [Turn]) {
    let Some(at) = turns.iter().rposition(|turn| turn.stage == Stage::Choice) else {
        if let Some(first) = turns.first_mut()
            && first.places_a_stone()
            && first.before.empty() == first.before.size().cells()
            && first.after.winner().is_none()
            && first.after.to_move() != first.color
        {
            first.stage = Stage::PerhapsOffer;
        }
        return;
    };
    let (earlier, rest) = turns.split_at_mut(at);
    let choice = &rest[0];
    earlier.iter_mut().for_each(|turn| turn.stage = Stage::Early);
    if let Some(last) = earlier.last_mut()
        && last.places_a_stone()
        && last.color != choice.color
        && last.leads_to(choice)
    {
        last.stage = Stage::Offer;
    }
}
