//! The four parts of an explanation, in words.

use hexboard::{CellSet, Color};

use super::Explanation;
use super::line::{Fight, Variation};
use super::narrative::Scene;
use super::planner::UNTOLD;
use super::prose::{Item, Medium, Section, counted, names};

/// The items of the main lines that are shown at first, for each row of the board.
const ROOM_PER_ROW: usize = 2;

impl Explanation {
    pub(super) fn headline(&self) -> String {
        let position = self.position();
        let winning = self.winning_moves();
        let winner = self.winner();
        match winning.len() {
            _ if position.winner().is_some() => format!("The game is over: {winner} has won."),
            0 => format!("{winner} wins, whatever {} plays.", !winner),
            _ if winning == position.empty() => format!("{winner} wins with any move."),
            1 => format!("{winner} wins, and only with {winning}."),
            _ => format!("{winner} wins with {}.", names(winning, "or")),
        }
    }

    pub(super) fn sections(&self) -> Vec<Section> {
        let mut scene = Scene::new(self.position());
        let opponent = !self.position().to_move();
        if self.position().winner().is_some() {
            return Vec::new();
        }
        let mut sections = vec![("Settled".to_owned(), self.settled(&scene))];
        scene.known = self.joined.concat();
        if let Some(fight) = self.tries() {
            sections.push((format!("{opponent}'s threats"), threats(&scene, opponent, fight)));
        }
        if let Some(fight) = &self.tries {
            sections.push(("Tries that fail".to_owned(), failures(&scene, opponent, fight)));
        }
        sections.push(("The win".to_owned(), self.win(scene)));
        sections.retain(|(_, items)| !items.is_empty());
        sections.into_iter().map(|(title, items)| Section { title, items }).collect()
    }

    fn settled(&self, scene: &Scene) -> Vec<Item> {
        let mut items = Vec::new();
        for color in Color::ALL {
            let mut item = Item::default();
            let captured = self.inferior.captured(color);
            let joined =
                scene.links(item.say(color), " has joined ", color, self.joined(color), None);
            if !captured.is_empty() {
                item.say(if joined { ", and has captured " } else { " has captured " });
                item.show(captured, scene.sight(color, captured, None));
            }
            item.say(".");
            items.extend((joined || !captured.is_empty()).then_some(item));
        }
        let dead = self.inferior.dead();
        let mut item = Item::default();
        item.say("Dead: ").show(dead, scene.sight(self.winner(), dead, None)).say(".");
        items.extend((!dead.is_empty()).then_some(item));
        items
    }

    fn win(&self, mut scene: Scene) -> Vec<Item> {
        let mut items = Vec::new();
        let mut item = Item::default();
        let winner = self.winner();
        let room = ROOM_PER_ROW * self.position().size().rows().max(6);
        match self.winning_move {
            Some(best) => scene.play(&mut item, Some(best)),
            None => _ = item.say(format!("{winner} already")),
        }
        scene.tell(item, &self.main_line, room, &mut items);

        let idle = self.winning_moves() & self.inferior.captured(!winner);
        if !idle.is_empty()
            && self.winning_moves() != self.position().empty()
            && self.winning_move.is_some_and(|best| !idle.contains(best))
        {
            let mut item = Item::default();
            let verb = if idle.len() == 1 { "is" } else { "are" };
            item.say(format!(
                "{} {verb} captured by {}, and can only put off the real move.",
                names(idle, "and"),
                !winner
            ));
            items.push(item);
        }
        items
    }
}

fn threats(scene: &Scene, owner: Color, fight: &Fight) -> Vec<Item> {
    let mut items = Vec::new();
    let mut last = Item::default();
    for threat in &fight.threats {
        let mut item = Item::default();
        let key = Some(threat.key);
        item.show(
            format!("{} [{}]", threat.key, threat.carrier()),
            scene.sight(owner, threat.carrier(), key),
        );
        let ending = match threat.line.plain() {
            Some(links) if scene.links(&mut item, " joins ", owner, links, key) => ".",
            Some(_) => " connects.",
            None => " wins after a fight.",
        };
        item.say(ending);
        items.push(item);
        if (1..UNTOLD).contains(&threat.line.cost) {
            let mut scene = scene.clone();
            let mut detail = Item::new(1, Medium::Page);
            scene.play(&mut detail, None);
            scene.play(detail.say(" "), key);
            scene.tell(detail, &threat.line, 0, &mut items);
        }
    }
    match fight.mustplay() {
        None => last.say(format!("{owner} has none: {} would win even after a pass.", !owner)),
        Some(left) if left.is_empty() => last.say("No move meets them all."),
        Some(left) => {
            let lead =
                if fight.threats.len() == 1 { "This leaves" } else { "Their overlap leaves" };
            last.say(format!("{lead} {} {}: ", !owner, counted(left.len(), ["try", "tries"])));
            last.show(left, scene.sight(owner, left, None)).say(".")
        }
    };
    items.push(last);
    items
}

/// A sentence for each reply. The page has the lines too.
fn failures(scene: &Scene, owner: Color, fight: &Fight) -> Vec<Item> {
    let mut replies: Vec<Vec<&Variation>> = Vec::new();
    for variation in &fight.variations {
        match replies.iter_mut().find(|alike| alike[0].reply == variation.reply) {
            Some(alike) => alike.push(variation),
            None => replies.push(vec![variation]),
        }
    }
    let mut items = Vec::new();
    for alike in replies {
        let reply = alike[0].reply;
        let mut item = Item::default();
        let tries = alike.iter().fold(CellSet::EMPTY, |all, each| all | each.tries);
        let verb = ["falls", "both fall"].get(tries.len() - 1).unwrap_or(&"all fall");
        item.show(names(tries, "and"), scene.sight(!owner, tries, None))
            .say(format!(" {verb} to "));
        item.show(reply, scene.sight(owner, alike[0].line.carrier | reply.into(), Some(reply)))
            .say(".");
        items.push(item);
        for variation in alike {
            let mut scene = scene.clone();
            let mut detail = Item::new(1, Medium::Page);
            scene.exchange(&mut detail, fight, variation);
            scene.tell(detail, &variation.line, 0, &mut items);
        }
    }
    items
}
