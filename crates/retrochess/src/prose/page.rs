//! A forced tail in words, and as a web page that steps back through it.

use std::fmt::{self, Write};

use gamecore::escape;

use crate::prose::names::{count, kind, list, side};
use crate::{Ply, Retraction, Tail};

/// The most lines of one refutation that a page shows.
const MOST_LINES: usize = 60;

impl Ply {
    /// Who played what, and whether its victim is forced too.
    fn headline(&self) -> String {
        let (mover, unmove) = (side(!self.witness().after().to_move()), self.witness().unmove());
        let victims = self.captured();
        if victims.len() == 1 {
            return format!("{mover} played {unmove}.");
        }
        let victims = victims
            .iter()
            .map(|victim| victim.map_or("nothing".into(), |piece| format!("a {}", kind(piece))));
        let bare = crate::Unmove { captured: None, ..unmove };
        format!("{mover} played {bare}, and may have captured {}.", list(victims, "or"))
    }

    /// The refuted retractions, with those that fail alike put together.
    fn refutations(&self) -> Vec<(String, String)> {
        let mut groups: Vec<(Vec<String>, String)> = Vec::new();
        for retraction in self.retractions() {
            let Some(reason) = retraction.refutation().map(ToString::to_string) else { continue };
            let mut name = retraction.unmove().to_string();
            if retraction.after() != self.witness().after() {
                let _ = write!(name, " (from {:#})", retraction.after());
            }
            match groups.iter_mut().find(|group| group.1 == reason) {
                Some(group) => group.0.push(name),
                None => groups.push((vec![name], reason)),
            }
        }
        groups.into_iter().map(|(names, reason)| (list(names, "or"), reason)).collect()
    }
}

impl Tail {
    fn summary(&self) -> String {
        let least = if self.stop().is_some() { "At least the" } else { "The" };
        match self.plies().len() {
            0 if self.stop().is_some() => "No last move has been proved to be forced.".into(),
            0 => "The last move is not forced.".into(),
            1 => format!("{least} last ply is forced."),
            plies => format!("{least} last {plies} plies are forced."),
        }
    }

    /// What lies before the tail: a heading and its lines.
    fn beyond(&self) -> (String, Vec<String>) {
        let Some(stop) = self.stop() else {
            return (
                "Before that, these two games part:".into(),
                self.games().iter().map(ToString::to_string).collect(),
            );
        };
        let rivals = self.open_rivals().iter().map(Retraction::unmove);
        let open = count(self.open_rivals().len() as u32, "rival");
        let mut lines = vec![format!("One game: {}", self.games()[0])];
        lines.splice(..0, (!self.open_rivals().is_empty()).then(|| list(rivals, "and")));
        (format!("The search stopped ({stop}) with {open} open at the ply before:"), lines)
    }

    /// A self-contained web page, without scripts, that steps back through the forced plies with
    /// the refutations of their rivals beside the board.
    pub fn html(&self) -> String {
        let (mut tabs, mut sections, mut style) = (String::new(), String::new(), String::new());
        let mut add = |index: usize,
                       label: &str,
                       position: &crate::Position,
                       last,
                       text: String| {
            let checked = if index == 0 { " checked" } else { "" };
            let _ = writeln!(style, "#p{index}:checked ~ #s{index} {{ display: flex; }}");
            let _ = writeln!(
                tabs,
                "<input type=\"radio\" name=\"ply\" id=\"p{index}\"{checked}><label for=\"p{index}\">{label}</label>"
            );
            let _ = writeln!(
                sections,
                "<section id=\"s{index}\"><figure>{}<figcaption>{position:#}</figcaption></figure><div>{text}</div></section>",
                position.svg(last)
            );
        };
        for (index, ply) in self.plies().iter().enumerate() {
            let mut text = format!("<h2>{}</h2>", escape(&ply.headline()));
            let refutations = ply.refutations();
            if refutations.is_empty() {
                text += "<p>No other move can be taken back.</p>";
            }
            for (number, (names, reason)) in refutations.iter().enumerate() {
                let mut lines: Vec<_> = reason.lines().map(String::from).collect();
                if lines.len() > MOST_LINES {
                    let more = format!("… and {} more lines.", lines.len() - MOST_LINES);
                    lines.splice(MOST_LINES.., [more]);
                }
                let open = if number < 3 && lines.len() < 8 { " open" } else { "" };
                let _ = write!(
                    text,
                    "<details{open}><summary>Not {}</summary><p>{}</p></details>",
                    escape(names),
                    escape(&lines.join("\n"))
                );
            }
            let label = format!("−{}. {}", index + 1, ply.witness().unmove());
            add(index, &label, ply.witness().after(), Some(ply.played()), text);
        }
        let (heading, lines) = self.beyond();
        let text = lines.iter().fold(format!("<h2>{}</h2>", escape(&heading)), |text, line| {
            text + &format!("<p>{}</p>", escape(line))
        });
        let earliest = self
            .plies()
            .last()
            .map_or_else(|| self.games()[0].position(), |ply| ply.witness().before());
        add(self.plies().len(), "Before that", &earliest, None, text);
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Forced last moves</title>\n<style>\n{}{style}</style>\n\
             <h1>{}</h1>\n<p>Choose a ply, then step with the arrow keys.</p>\n{tabs}{sections}</html>\n",
            include_str!("page.css"),
            self.summary()
        )
    }
}

/// The forced plies, the last first, and the two games. The alternate form `{:#}` adds the
/// refutation of every rival.
impl fmt::Display for Tail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary())?;
        for (index, ply) in self.plies().iter().enumerate() {
            let refuted =
                ply.retractions().iter().filter(|retraction| retraction.refutation().is_some());
            write!(f, "{:>4}. {}", format!("-{}", index + 1), ply.headline())?;
            match refuted.count() as u32 {
                0 => writeln!(f, " No other move can be taken back.")?,
                refuted => writeln!(f, " Refuted: {}.", count(refuted, "other retraction"))?,
            }
            for (names, reason) in if f.alternate() { ply.refutations() } else { Vec::new() } {
                writeln!(f, "      Not {names}.")?;
                reason.lines().try_for_each(|line| writeln!(f, "        {line}"))?;
            }
        }
        let (heading, lines) = self.beyond();
        write!(f, "{heading}\n  {}", lines.join("\n  "))
    }
}
