//! A forced tail in words.

use std::fmt::{self, Write};

use crate::prose::names::{count, kind, list, side};
use crate::{Ply, Retraction, Tail};

impl Ply {
    /// Who played what, and whether its victim is forced too.
    pub(super) fn headline(&self) -> String {
        let mover = side(!self.witness().after().to_move());
        let unmove = self.witness().unmove();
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
    pub(super) fn refutations(&self) -> Vec<(String, String)> {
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
    pub(super) fn summary(&self) -> String {
        let least = if self.stop().is_some() { "At least the" } else { "The" };
        match self.plies().len() {
            0 if self.stop().is_some() => "No last move has been proved to be forced.".into(),
            0 => "The last move is not forced.".into(),
            1 => format!("{least} last ply is forced."),
            plies => format!("{least} last {plies} plies are forced."),
        }
    }

    /// What lies before the tail: a heading and its lines.
    pub(super) fn beyond(&self) -> (String, Vec<String>) {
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
