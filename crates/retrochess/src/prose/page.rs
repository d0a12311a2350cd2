//! A forced tail as a web page that steps back through it.

use gamecore::markup::{Element, page, tag};

use crate::prose::names::count;
use crate::{Move, Ply, Position, Tail};

/// The most lines of one refutation that a page shows.
const MOST_LINES: usize = 60;
/// The first few refutations start unfolded if they are short, which about fills the board's height.
const UNFOLDED: usize = 3;
const SHORT_LINES: usize = 7;

impl Tail {
    /// A self-contained web page, without scripts, that steps back through the forced plies with
    /// the refutations of their rivals beside the board.
    pub fn html(&self) -> String {
        let mut tabs = Vec::new();
        for (index, ply) in self.plies().iter().enumerate() {
            let label = format!("−{}. {}", index + 1, ply.witness().unmove());
            let board = figure(ply.witness().after(), Some(ply.played()));
            tabs.extend(tab(index, &label, [board, reasons(ply)]));
        }
        let (heading, lines) = self.beyond();
        let text = tag("div")
            .child(tag("h2").text(heading))
            .children(lines.iter().map(|line| tag("p").text(line)));
        let earliest = self
            .plies()
            .last()
            .map_or_else(|| self.games()[0].position(), |ply| ply.witness().before());
        tabs.extend(tab(self.plies().len(), "Before that", [figure(&earliest, None), text]));
        let body = [
            tag("h1").text(self.summary()),
            tag("p").text("Choose a ply, then step with the arrow keys."),
            tag("main").set("class", "tabs").children(tabs),
        ];
        page("Forced last moves", body)
    }
}

/// A radio button, its label, and the section that is shown while it is checked.
fn tab(index: usize, label: &str, content: [Element; 2]) -> [Element; 3] {
    let id = format!("ply-{index}");
    let button = tag("input").set("type", "radio").set("name", "ply").set("id", &id);
    [
        button.flag("checked", index == 0),
        tag("label").set("for", id).text(label),
        tag("section").children(content),
    ]
}

fn figure(position: &Position, last: Option<Move>) -> Element {
    let fen = tag("figcaption").text(format_args!("{position:#}"));
    tag("figure").verbatim(position.svg(last)).child(fen)
}

/// What was played, and why nothing else can have been.
fn reasons(ply: &Ply) -> Element {
    let text = tag("div").child(tag("h2").text(ply.headline()));
    let refutations = ply.refutations();
    if refutations.is_empty() {
        return text.child(tag("p").text("No other move can be taken back."));
    }
    text.children(refutations.iter().enumerate().map(|(number, (names, reason))| {
        let lines: Vec<&str> = reason.lines().collect();
        let (shown, left_out) = lines.split_at(lines.len().min(MOST_LINES));
        let mut words = shown.join("\n");
        if !left_out.is_empty() {
            words += &format!("\n… and {}.", count(left_out.len() as u32, "more line"));
        }
        tag("details")
            .flag("open", number < UNFOLDED && lines.len() <= SHORT_LINES)
            .child(tag("summary").text(format_args!("Not {names}")))
            .child(tag("p").set("class", "lines").text(words))
    }))
}
