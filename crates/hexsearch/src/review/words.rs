//! A review in words.

use std::fmt::{self, Display, Formatter};

use hexboard::record::Action;
use hexboard::{Color, Diagram, Mark, Move};

use super::turn::Stage;
use super::{Review, Turn};

/// The most characters of a player's name that are shown.
const LONGEST_NAME: usize = 80;

/// The name, on one line, of the person who began the game with this colour.
fn name(review: &Review, color: Color) -> Option<String> {
    let letters = review.record.player(color)?.chars().take(LONGEST_NAME);
    Some(letters.map(|c| if c.is_control() { ' ' } else { c }).collect())
}

/// The players and the board.
pub(super) fn title(review: &Review) -> String {
    let [first, second] =
        Color::ALL.map(|color| name(review, color).unwrap_or_else(|| color.to_string()));
    format!("{first} against {second}, on {}", review.record.position().size())
}

/// What the review found, and what a reader must know about swaps. Each topic has a line.
pub(super) fn summary(review: &Review) -> String {
    let lines = [Some(findings(review)), swap_rule(review), changed_colors(review)];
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
        (None, None) => "There are no moves to review.".to_owned(),
        (None, Some(stop)) => format!("Unknown: {stop} before the last move was judged."),
        (Some(Turn { number, .. }), Some(stop)) if !is_whole => {
            format!("{found} from move {number} on. The moves before that are unknown: {stop}.")
        }
        (_, Some(stop)) => format!("{found}. Some other moves are undecided: {stop}."),
        (_, None) => format!("{found}."),
    }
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
    let swaps = review.turns.iter().filter(|turn| turn.action == Action::Move(Move::SwapSides));
    let (earlier, last) = swaps.enumerate().last()?;
    let first_has = if earlier % 2 == 0 { Color::White } else { Color::Black };
    let first = name(review, Color::Black).unwrap_or_else(|| "the first player".to_owned());
    let second = name(review, Color::White).unwrap_or_else(|| "the second player".to_owned());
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
    match (turn.after.winner(), turn.winner_after, turn.stage) {
        (Some(winner), ..) => format!("{winner} has won."),
        (_, Some(winner), Stage::Offer) => format!("{winner} may swap, and so wins from here."),
        (_, Some(winner), Stage::PerhapsOffer) if winner == turn.color => {
            format!("{winner} wins from here, unless {} may swap.", !winner)
        }
        (_, Some(winner), _) => format!("{winner} wins from here."),
        (_, None, _) => "Not judged.".to_owned(),
    }
}

fn mistake(Turn { number, color, action, stage, .. }: &Turn) -> String {
    let unless = if *stage == Stage::PerhapsOffer { ", if there was no swap rule" } else { "" };
    match action {
        Action::Resign => format!("{color} resigned a won position."),
        _ => format!("Move {number}, {color}'s {action}, threw the win away{unless}."),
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
        let without_diagram = self.mistakes().count().saturating_sub(self.most_shown());
        for (at, turn) in self.mistakes().enumerate() {
            write!(f, "\n\n{}", verdict(turn))?;
            if at >= without_diagram {
                let diagram = Diagram::new(&turn.before).with_mark(turn.winning, Mark::Star);
                write!(f, "\n{}", diagram.with_mark(turn.undecided, Mark::Query))?;
            }
        }

        let moves: Vec<&Turn> = self.turns.iter().filter(|turn| !turn.action.gives_up()).collect();
        let mut gap = "\n\n";
        for run in moves.chunk_by(|a, b| a.winner_after == b.winner_after) {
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
