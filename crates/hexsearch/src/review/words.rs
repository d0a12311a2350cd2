//! A review in words.

use std::fmt::{self, Display, Formatter};

use hexboard::record::{Action, Record};
use hexboard::{Color, Diagram, Mark, Move};

use super::estimate::cell_of;
use super::turn::Stage;
use super::{Review, Turn};
use crate::analysis::{for_color, percent};

/// The most characters of a player's name that are shown.
const LONGEST_NAME: usize = 80;

/// The name, on one line, of the person who began the game with this colour.
pub(super) fn name(record: &Record, color: Color) -> Option<String> {
    let letters = record.player(color)?.chars().take(LONGEST_NAME);
    Some(letters.map(|c| if c.is_control() { ' ' } else { c }).collect())
}

/// The players and the board.
pub(super) fn title(review: &Review) -> String {
    let [first, second] =
        Color::ALL.map(|color| name(&review.record, color).unwrap_or_else(|| color.to_string()));
    format!("{first} against {second}, on {}", review.record.position().size())
}

/// The person who began as Black and the other, given the colour that the first has now.
pub(super) fn sides(review: &Review, first_has: Color) -> [String; 2] {
    [(Color::Black, first_has), (Color::White, !first_has)].map(|(began, has)| {
        name(&review.record, began).map_or(has.to_string(), |name| format!("{name} ({has})"))
    })
}

/// What the review found, and what a reader must know about swaps. Each topic has a line.
pub(super) fn summary(review: &Review) -> String {
    let lines =
        [Some(findings(review)), estimates(review), swap_rule(review), changed_colors(review)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// How far the review reached, and how many mistakes it found.
fn findings(review: &Review) -> String {
    let is_valued = |turn: &&Turn| turn.winner_before.is_some() && turn.winner_after.is_some();
    let first_valued = review.turns.iter().rev().take_while(is_valued).last();
    let is_whole = review.turns.iter().all(|turn| is_valued(&turn) || turn.stage == Stage::Early);
    let found = match review.mistakes().count() {
        0 => "No move threw a win away".to_owned(),
        1 => "One move threw a win away".to_owned(),
        count => format!("{count} moves threw a win away"),
    };
    match (first_valued, review.stop) {
        (None, None) if review.turns.is_empty() => "There are no moves to review.".to_owned(),
        (None, None) => "The game was given up before it had begun.".to_owned(),
        (None, Some(stop)) => format!("Nothing is proved: {stop} before the last move was judged."),
        (Some(Turn { number, .. }), Some(stop)) if !is_whole => {
            format!("{found} from move {number} on. The moves before that are not proved: {stop}.")
        }
        (_, Some(stop)) => format!("{found}. Some other moves are undecided: {stop}."),
        (_, None) => format!("{found}."),
    }
}

/// How many turning points the estimates show, if any move rests on them.
fn estimates(review: &Review) -> Option<String> {
    review.stop?;
    review.turns.iter().find(|turn| turn.is_mistake().is_none() && turn.chance.is_some())?;
    let found = match review.turning_points().count() - review.mistakes().count() {
        0 => "no turning point".to_owned(),
        1 => "one turning point".to_owned(),
        count => format!("{count} turning points"),
    };
    Some(format!("Where nothing is proved, the estimates show {found}."))
}

/// How the swap rule was treated, if it bears on a move that was valued.
fn swap_rule(review: &Review) -> Option<String> {
    let first = review.turns.first()?;
    let opponent = !first.color;
    match first.stage {
        Stage::Play => None,
        Stage::Offer | Stage::Choice => Some(
            "The swap rule was in force, and the player who may swap can always take the winning side."
                .to_owned(),
        ),
        Stage::Early => {
            let last = review.turns.iter().rfind(|turn| turn.stage == Stage::Early)?;
            Some(format!("A swap was still to come after move {}, so no move up to there is valued.", last.number))
        }
        Stage::PerhapsOffer if first.winner_after.is_none() => {
            let told = "The record does not show whether the swap rule was in force, so the first \
                two moves are valued without it.";
            (review.turns.len() > 2).then(|| told.to_owned())
        }
        Stage::PerhapsOffer => {
            let advice = match first.winner_after? == opponent {
                true => String::new(),
                false => format!(", and {opponent} wins here by swapping"),
            };
            Some(format!(
                "The record does not show whether the swap rule was in force, so the moves are valued \
                 without it.\nWith it, every first move loses{advice}."
            ))
        }
    }
}

/// Who has which colour, if the players swapped sides.
fn changed_colors(review: &Review) -> Option<String> {
    let last = review.turns.iter().rfind(|turn| turn.action == Action::Move(Move::SwapSides))?;
    let first_has = last.first_players_color();
    let first = name(&review.record, Color::Black).unwrap_or_else(|| "the first player".to_owned());
    let second =
        name(&review.record, Color::White).unwrap_or_else(|| "the second player".to_owned());
    Some(format!(
        "The players swapped sides at move {}: from there {first} is {first_has}, and {second} is {}.",
        last.number, !first_has
    ))
}

/// What was found of one turn.
pub(super) fn verdict(turn: &Turn) -> String {
    if turn.is_mistake() == Some(true) {
        return format!("{}{}", mistake(turn), remedy(turn));
    }
    if turn.is_turning_point() {
        return turning_point(turn);
    }
    let state = match (turn.after.winner(), turn.winner_after, turn.stage, turn.chance) {
        (Some(winner), ..) => format!("{winner} has won."),
        (_, Some(winner), Stage::Offer, _) => {
            format!("{winner} may swap, and so wins with perfect play.")
        }
        (_, Some(winner), Stage::PerhapsOffer, _) if winner == turn.color => {
            format!("{winner} wins from here, unless {} may swap.", !winner)
        }
        (_, Some(winner), ..) => format!("{winner} wins from here."),
        (.., Some(chance)) => {
            let ahead = if chance < 0.5 { Color::White } else { Color::Black };
            format!("Estimate: {ahead} {}%.", percent(for_color(ahead, chance)))
        }
        (.., None) => "Not judged.".to_owned(),
    };
    let best = turn.best_move().filter(|&best| best != turn.action && turn.winner_before.is_none());
    let best = best.map_or(String::new(), |best| format!(" Best looks {best}."));
    format!("{}. {state}{best}", heading(turn))
}

/// Who did what, as in "Move 7, Ann's c3 (Black)".
fn heading(Turn { number, color, action, player, .. }: &Turn) -> String {
    match player {
        Some(name) => format!("Move {number}, {name}'s {action} ({color})"),
        None => format!("Move {number}, {color}'s {action}"),
    }
}

fn turning_point(turn: &Turn) -> String {
    let [played, best] = turn.own_chances().unwrap_or_default();
    let left = match turn.winner_after {
        Some(_) => "is proved to lose".to_owned(),
        None => format!("leaves a chance of about {}%", percent(played)),
    };
    let better = turn.best_move().unwrap_or(turn.action);
    format!("{}, {left}. Estimate: {better} would leave {}%.", heading(turn), percent(best))
}

fn mistake(turn @ Turn { color, player, stage, .. }: &Turn) -> String {
    let unless = if *stage == Stage::PerhapsOffer { ", if there was no swap rule" } else { "" };
    match (turn.action, player) {
        (Action::Resign, Some(name)) => format!("{name} ({color}) resigned a won position."),
        (Action::Resign, None) => format!("{color} resigned a won position."),
        _ => format!("{}, threw the win away{unless}.", heading(turn)),
    }
}

/// What would have kept the win, as a sentence that follows the mistake.
fn remedy(Turn { winning, undecided, swap_wins, .. }: &Turn) -> String {
    match (winning.len(), undecided.is_empty()) {
        _ if *swap_wins => " Only a swap kept it.".to_owned(),
        (0, _) => String::new(),
        (1, true) => format!(" Only {winning} kept it."),
        (count, true) => format!(" {count} moves kept it: {winning}."),
        (_, false) => format!(" It was kept by {winning}; undecided: {undecided}."),
    }
}

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", title(self), summary(self))?;
        let without_diagram = self.turning_points().count().saturating_sub(self.most_shown());
        for (at, turn) in self.turning_points().enumerate() {
            write!(f, "\n\n{}", verdict(turn))?;
            if at < without_diagram {
                continue;
            }
            let best = turn.best_move().and_then(cell_of).into_iter().collect();
            if turn.is_mistake().is_none() && turn.best_line().len() > 1 {
                f.write_str("\nIts line:")?;
                turn.best_line().iter().try_for_each(|cell| write!(f, " {cell}"))?;
            }
            let diagram = Diagram::new(&turn.before).with_mark(turn.winning | best, Mark::Star);
            write!(f, "\n{}", diagram.with_mark(turn.undecided, Mark::Query))?;
        }
        self.write_estimates(f)?;

        // A first move whose winner is known by the swap rule alone is among the estimates.
        let is_told = |turn: &&Turn| !turn.action.gives_up() && !is_estimated(turn);
        let moves: Vec<&Turn> = self.turns.iter().filter(is_told).collect();
        let mut gap = "\n\n";
        for run in
            moves.chunk_by(|a, b| a.winner_after == b.winner_after && a.number + 1 == b.number)
        {
            let Some(winner) = run[0].winner_after else { continue };
            let from = run[0].number;
            match run[run.len() - 1].number {
                to if from < to => write!(f, "{gap}{winner} wins after moves {from} to {to}.")?,
                _ => write!(f, "{gap}{winner} wins after move {from}.")?,
            }
            gap = "\n";
        }
        Ok(())
    }
}

fn is_estimated(turn: &Turn) -> bool {
    turn.chance.is_some_and(|chance| 0.0 < chance && chance < 1.0)
}

impl Review {
    /// A table of the moves after which the winner is not proved.
    fn write_estimates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let moves = self.turns.iter().filter(|turn| !turn.action.gives_up());
        let mut estimated = moves.filter(|turn| is_estimated(turn)).peekable();
        let Some(last) = self.turns.last().filter(|_| estimated.peek().is_some()) else {
            return Ok(());
        };
        let [first, _] = sides(self, last.first_players_color());
        write!(f, "\n\nEstimated chance of {first} after each move:")?;
        for turn in estimated {
            let chance = percent(turn.first_players_chance().unwrap_or_default());
            let (action, bar) = (turn.action.to_string(), "#".repeat((chance as usize + 2) / 5));
            let sign = if turn.is_turning_point() { '?' } else { ' ' };
            write!(
                f,
                "\n{:>4}. {} {action:<4}{sign} {chance:>2}% |{bar:<20}|",
                turn.number, turn.color
            )?;
            if let Some(best) = turn.best_move().filter(|&best| best != turn.action) {
                write!(f, " best {best}")?;
            }
        }
        Ok(())
    }
}
