//! An explanation as one web page, with the proof inside it.
//!
//! The text's phrases carry their moves and cells as attributes. `board.js` draws those on the board,
//! `strategy.js` plays the reader from the proof, and `keys.js` serves the keyboard.

mod data;

use gamecore::markup::{Element, page, tag};
use hexboard::{Cell, CellSet, Color, Picture, Position};

use super::Explanation;
use super::tell::{Figure, Item, Medium, Sight};

const LEGEND: &str = "Black (red) joins top and bottom, and White (blue) left and right. Point at or \
    tap underlined words to see their cells, and to play on from there. Arrow keys move among the \
    cells or the words, and Escape goes from the words to the board and back.";
/// It stands under the board, so that it stays in view.
const KEY: &str = "\u{25c6} a threat's first move \u{b7} shaded: the cells it needs";

pub(super) fn html(explanation: &Explanation, headline: &str) -> String {
    let position = explanation.position();
    let sections = explanation.sections(Medium::Page);
    let sections =
        sections.iter().flat_map(|it| [tag("h2").text(&it.title), tree(position, &it.items)]);
    let footnote = format!(
        "Intrusions into templates are not told. The board answers them, and any other move, from a \
         checked proof of {} lemmas.",
        explanation.proof().claim().lemmas()
    );
    let text = tag("main")
        .children([tag("h1").text(headline), tag("p").set("class", "note").text(LEGEND)])
        .children(sections)
        .children([tag("p").set("class", "note").text(footnote)]);
    let proof = tag("script").set("type", "application/json").set("id", "proof");
    let body = [
        tag("div").set("class", "split").children([board(position), text]),
        tag("template").set("id", "marks").verbatim(marks()),
        proof.verbatim(data::ProofData(explanation.proof())),
        tag("script").verbatim(include_str!("strategy.js")),
        tag("script").verbatim(include_str!("board.js")),
        tag("script").verbatim(include_str!("keys.js")),
    ];
    page(&format!("Hex {}: {headline}", position.size()), body)
}

fn board(position: &Position) -> Element {
    let status = tag("p").set("id", "status").set("role", "status");
    let buttons = [("undo", "Undo"), ("reset", "Start again")]
        .map(|(id, label)| tag("button").set("id", id).flag("disabled", true).text(label));
    tag("aside").children([
        tag("div").set("id", "board").verbatim(Picture::new(position)),
        tag("p").set("class", "note").set("id", "key").text(KEY),
        status.text(format_args!("{} to move.", position.to_move())),
        tag("p").set("class", "controls").children(buttons),
    ])
}

/// A hidden picture with a cell for each player, which holds a stone, a number, a carrier and a key.
/// The script copies its marks from there, so they look as they do in every other picture.
pub(crate) fn marks() -> Picture {
    let position: Position = "X. / .O".parse().expect("it is a diagram");
    let mut picture = Picture::new(&position).with_coordinates(false);
    for color in Color::ALL {
        for cell in position.stones(color) {
            picture = picture
                .with_carrier(cell.into(), color)
                .with_key(cell, color)
                .with_label(cell, "1");
        }
    }
    picture
}

/// Each item, with the deeper ones that follow it nested inside.
fn tree(position: &Position, mut rest: &[Item]) -> Element {
    let mut entries = Vec::new();
    while let Some((item, later)) = rest.split_first() {
        let inner;
        (inner, rest) =
            later.split_at(later.iter().take_while(|next| next.depth > item.depth).count());
        let entry = match &item.figure {
            Some(Figure::Line(sight)) => tag("li").child(variation(position, sight)),
            _ => tag("li"),
        };
        let entry = if inner.is_empty() {
            sentence(entry, item)
        } else if item.folds {
            let summary = sentence(tag("summary"), item);
            entry.child(tag("details").child(summary).child(tree(position, inner)))
        } else {
            sentence(entry, item).child(tree(position, inner))
        };
        entries.push(match &item.figure {
            Some(Figure::Position(equivalent)) => {
                let picture = Picture::new(equivalent).with_title("The equivalent position");
                entry.child(tag("figure").set("class", "equivalent").verbatim(picture))
            }
            _ => entry,
        });
    }
    tag("ul").set("class", "tree").children(entries)
}

/// A small diagram of a line, with its moves numbered and the cells that its owner then needs.
fn variation(start: &Position, sight: &Sight) -> Element {
    let mut position = *start;
    let mut played = Vec::new();
    for (number, &cell) in (1..).zip(&sight.moves) {
        let next = !position.to_move();
        played.extend(cell.filter(|&cell| position.play(cell).is_ok()).map(|cell| (number, cell)));
        position = position.with_to_move(next);
    }
    let moves: Vec<String> = played.iter().map(|(at, cell)| format!("{at}.{cell}")).collect();
    let picture = Picture::new(&position)
        .with_title(format!("After {}", moves.join(" ")))
        .with_coordinates(false)
        .with_carrier(sight.carrier, sight.owner);
    let picture =
        played.iter().fold(picture, |it, (at, cell)| it.with_label(*cell, at.to_string()));
    tag("figure").set("class", "variation").verbatim(picture)
}

/// Appends an item's words to an element.
fn sentence(parent: Element, item: &Item) -> Element {
    item.spans.iter().fold(parent, |parent, (words, sight)| match sight {
        Some(sight) => parent.child(phrase(words, sight)),
        None => parent.text(words),
    })
}

/// Words that point at the board.
fn phrase(words: &str, Sight { moves, owner, carrier, key }: &Sight) -> Element {
    let name = |cell: &Option<Cell>| cell.map_or("pass".to_owned(), |cell| cell.to_string());
    let names = |cells: CellSet| cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>();
    tag("span")
        .set("class", if *owner == Color::Black { "phrase red" } else { "phrase blue" })
        .set("tabindex", 0)
        .set("data-owner", owner.name())
        .set("data-moves", moves.iter().map(name).collect::<Vec<_>>().join(" "))
        .set("data-carrier", names(*carrier).join(" "))
        .set("data-key", key.map(|key| key.to_string()).unwrap_or_default())
        .text(words)
}
