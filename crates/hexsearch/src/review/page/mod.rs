//! A review as one web page.
//!
//! Each move in the list carries, as attributes, the stones that it changes and the better move.
//! `steps.js` draws those on the board. Without it the page shows the game's last position.

mod graph;

use gamecore::markup::{Element, page, tag};
use hexboard::{CellSet, Color, Picture, Position};

use super::estimate::cell_of;
use super::{Review, Turn, words};
use crate::cell_list::list;
use crate::explain::marks;

const LEGEND: &str = "A move is red if Black stands better after it, and blue if White does. ?? marks \
    a proved mistake, and ? a turning point that is only estimated.";
/// It stands under the board, so that it stays in view.
const KEY: &str = "\u{25c6} a better move \u{b7} faint stones: its line";
const CONTROLS: &str = "Step through the game with the buttons or the arrow keys, or swipe the board. \
    A tap on a stone, a move or the graph goes to that move.";

pub(super) fn html(review: &Review) -> String {
    let title = words::title(review);
    let note = |text| tag("p").set("class", "note").text(text);
    let summary = words::summary(review);
    let points = review.turns.iter().enumerate().filter(|(_, turn)| turn.is_turning_point());
    let points: Vec<_> = points.map(|(at, turn)| turning_point(at, turn)).collect();
    let mut text = tag("main").child(tag("h1").text(&title)).child(graph::figure(review));
    text = text.children(summary.lines().map(|line| tag("p").text(line)));
    if !points.is_empty() {
        text = text.children([
            tag("h2").text("Turning points"),
            tag("ul").set("id", "points").children(points),
        ]);
    }
    let text =
        text.children([tag("h2").text("Moves"), chips(review), note(LEGEND), note(CONTROLS)]);
    let body = [
        tag("div").set("class", "split").children([board(review), text]),
        tag("template").set("id", "marks").verbatim(marks()),
        tag("script").verbatim(include_str!("steps.js")),
    ];
    page(&title, body)
}

fn link(at: usize) -> Element {
    tag("a").set("href", format_args!("#turn-{}", at + 1))
}

fn turning_point(at: usize, turn: &Turn) -> Element {
    let item = tag("li").child(link(at).text(words::verdict(turn)));
    let Some(told) = &turn.told else { return item };
    let summary = tag("summary").text(format_args!("Why {} loses", turn.action));
    let why = tag("details").set("id", format_args!("why-{}", at + 1));
    item.child(why.children([summary, tag("pre").set("class", "told").text(told)]))
}

fn board(review: &Review) -> Element {
    let end = review.turns.last().map_or(review.record.position(), |turn| &turn.after);
    let buttons = [
        ("first", "|\u{25c2}"),
        ("previous", "\u{25c2}"),
        ("next", "\u{25b8}"),
        ("last", "\u{25b8}|"),
    ];
    let buttons = buttons.map(|(id, sign)| {
        let name = format!("The {id} move");
        tag("button")
            .set("id", id)
            .set("aria-label", &name)
            .set("title", name)
            .flag("disabled", true)
            .text(sign)
    });
    tag("aside").set("class", "stepper").children([
        tag("div").set("id", "board").verbatim(Picture::new(end)),
        tag("p").set("class", "note").text(KEY),
        tag("p").set("id", "status").set("role", "status"),
        tag("p").set("class", "controls").children(buttons),
    ])
}

/// The cells that differ between two positions, each with what the second has: `c3:black d4:`.
fn changes(from: &Position, to: &Position) -> String {
    let differ = |all, color| {
        all | (from.stones(color) - to.stones(color)) | (to.stones(color) - from.stones(color))
    };
    let cells: CellSet = Color::ALL.into_iter().fold(CellSet::EMPTY, differ);
    let change = |cell| format!("{cell}:{}", to.stone_at(cell).map_or("", Color::name));
    cells.iter().map(change).collect::<Vec<_>>().join(" ")
}

/// The list of all moves.
fn chips(review: &Review) -> Element {
    let empty = Position::new(review.record.position().size());
    let start = review.turns.first().map_or(review.record.position(), |turn| &turn.before);
    let earlier = std::iter::once(start).chain(review.turns.iter().map(|turn| &turn.after));
    let chips =
        review.turns.iter().zip(earlier).enumerate().map(|(at, (turn, from))| chip(at, turn, from));
    let list = tag("ol").set("class", "chips").set("id", "moves");
    list.set("data-changes", changes(&empty, start)).children(chips)
}

fn chip(at: usize, turn: &Turn, from: &Position) -> Element {
    let accent = match turn.chance {
        Some(0.5) | None => "unknown",
        Some(chance) => {
            if chance > 0.5 {
                "red"
            } else {
                "blue"
            }
        }
    };
    let mut chip = tag("li").set("class", accent).set("title", words::verdict(turn));
    chip =
        chip.set("data-changes", changes(from, &turn.after)).set("data-color", turn.color.name());
    if let Some(cell) = cell_of(turn.action) {
        chip = chip.set("data-cell-played", cell).set("data-number", turn.number);
    }
    if turn.best_move() != Some(turn.action) && turn.winner_before != Some(!turn.color)
        || turn.is_mistake() == Some(true)
    {
        let best = turn.best_move().and_then(cell_of).into_iter().collect::<CellSet>();
        chip = chip.set("data-better", list(turn.winning | best));
        chip = chip.set("data-line", list(turn.best_line().iter().copied()));
    }
    let sign = match turn.is_mistake() {
        Some(true) => " ??",
        _ => {
            if turn.is_turning_point() {
                " ?"
            } else {
                ""
            }
        }
    };
    chip.child(link(at).text(format_args!("{}. {}{sign}", turn.number, turn.action)))
}
