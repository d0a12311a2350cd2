//! A review as a web page, with no script.

use gamecore::markup::{Element, page, tag};
use hexboard::record::Action;
use hexboard::{Color, Move, Picture, Size};

use super::{Review, Turn, words};

/// The most cells in all the pictures of mistakes, at about 200 bytes each. It is enough for every
/// move of a game on 13x13.
const MOST_CELLS: usize = 30_000;

const LEGEND: &str = "A move is red if Black wins after it, blue if White does, and grey if that is \
    unknown. In a picture, ?? is the mistake, a diamond marks each move that kept the win, and ? each \
    that is undecided.";

pub(super) fn html(review: &Review) -> String {
    let title = words::title(review);
    let turns = review.turns.iter().enumerate();
    let mistakes: Vec<_> =
        turns.clone().filter(|(_, turn)| turn.is_mistake() == Some(true)).collect();
    // The last mistakes decided the game, so they are the ones that keep their pictures.
    let pictures = most_pictures(review.record.position().size());
    let (told, drawn) = mistakes.split_at(mistakes.len().saturating_sub(pictures));

    let figures = drawn
        .iter()
        .map(|&(at, turn)| figure(&mistake(turn), &words::verdict(turn)).set("id", anchor(at)));
    let whole = whole_game(review).map(|picture| figure(&picture, "The whole game."));
    let mut body = vec![
        tag("h1").text(&title),
        tag("p").text(words::summary(review)),
        tag("ol").set("class", "chips").children(turns.map(|(at, turn)| chip(at, turn))),
        tag("p").set("class", "note").text(LEGEND),
        tag("main").set("class", "figures small").children(figures).children(whole),
    ];
    if !told.is_empty() {
        let items = told
            .iter()
            .map(|&(at, turn)| tag("li").set("id", anchor(at)).text(words::verdict(turn)));
        body.extend([tag("h2").text("Earlier mistakes"), tag("ul").children(items)]);
    }
    page(&title, body)
}

/// A picture is far larger than the move that it shows, and with passes a game can be of any length.
/// So there are no more of them than a game without passes has turns: one for each cell, a swap and
/// a resignation.
fn most_pictures(size: Size) -> usize {
    (size.area() + 2).min(MOST_CELLS / size.area())
}

fn anchor(at: usize) -> String {
    format!("turn-{at}")
}

/// A move in the list of them all. A mistake is a link to what is said about it.
fn chip(at: usize, turn: &Turn) -> Element {
    let accent = match turn.winner_after() {
        Some(Color::Black) => "red",
        Some(Color::White) => "blue",
        None => "unknown",
    };
    let chip = tag("li").set("class", accent).set("title", words::verdict(turn));
    let name = format!("{}. {}", turn.number, turn.action);
    if turn.is_mistake() == Some(true) {
        chip.child(tag("a").set("href", format_args!("#{}", anchor(at))).text(name).text(" ??"))
    } else {
        chip.text(name)
    }
}

fn figure(picture: &Picture, caption: &str) -> Element {
    tag("figure").verbatim(picture).child(tag("figcaption").text(caption))
}

fn mistake(turn: &Turn) -> Picture {
    let picture = Picture::new(&turn.before).with_title(format!("Before move {}", turn.number));
    let picture = turn.winning.iter().fold(picture, |it, cell| it.with_key(cell, turn.color));
    let picture = turn.undecided.iter().fold(picture, |it, cell| it.with_label(cell, "?"));
    match turn.action {
        Action::Move(Move::Place(cell)) => {
            picture.with_carrier(cell.into(), turn.color).with_label(cell, "??")
        }
        _ => picture,
    }
}

/// The last position, with the number of the move that put each stone there.
fn whole_game(review: &Review) -> Option<Picture> {
    let end = &review.turns.last()?.after;
    let mut picture = Picture::new(end).with_title("The whole game");
    for turn in &review.turns {
        if let Action::Move(Move::Place(cell)) = turn.action
            && end.stone_at(cell) == Some(turn.color)
        {
            picture = picture.with_label(cell, turn.number.to_string());
        }
    }
    Some(picture)
}
