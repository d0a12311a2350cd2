//! A line in words: numbered moves, with an item for each branch.

use gamecore::sorting::SortShort;
use hexboard::{Cell, CellSet, Color, End, Position};

use super::ladder::{block, ladder};
use super::line::{Fight, Line, Link, Reason, Run, Threat, Variation};
use super::planner::UNTOLD;
use super::prose::{Item, Medium, Sight, counted, names};

/// With more other tries than this, they are not listed.
const LISTED: usize = 6;

/// A place in the game, and what the reader knows there.
#[derive(Clone)]
pub(super) struct Scene {
    start: Position,
    /// From the start, in turn. `None` is a pass.
    moves: Vec<Option<Cell>>,
    /// The links that need not be named again.
    pub known: Vec<Link>,
    /// The stones of ladders that have been named.
    laddered: CellSet,
    /// The tries on the way here, with those that could have been played in their place.
    tried: CellSet,
}

pub(super) fn joining(ends: [End; 2]) -> String {
    match ends {
        [End::Edge(x), End::Edge(y)] => format!("the {x} to the {y}"),
        [End::Edge(edge), stone] | [stone, End::Edge(edge)] => format!("{stone} to the {edge}"),
        [x, y] => format!("{x} to {y}"),
    }
}

impl Scene {
    pub fn new(start: &Position) -> Scene {
        Scene {
            start: *start,
            moves: Vec::new(),
            known: Vec::new(),
            laddered: CellSet::EMPTY,
            tried: CellSet::EMPTY,
        }
    }

    pub fn sight(&self, owner: Color, carrier: CellSet, key: Option<Cell>) -> Sight {
        Sight { moves: self.moves.clone(), owner, carrier, key }
    }

    /// The player who has just moved, or who is not to move at the start.
    fn owner(&self) -> Color {
        if self.moves.len() % 2 == 1 { self.start.to_move() } else { !self.start.to_move() }
    }

    fn head(&self) -> Option<Cell> {
        self.moves.last().copied().flatten()
    }

    /// Plays a move or a pass, and writes it with its number.
    pub fn play(&mut self, item: &mut Item, cell: Option<Cell>) {
        self.moves.push(cell);
        let name = cell.map_or("elsewhere".to_owned(), |cell| cell.to_string());
        item.show(
            format!("{}.{name}", self.moves.len()),
            self.sight(self.owner(), CellSet::EMPTY, None),
        );
    }

    /// Plays the most natural of a variation's tries, and the reply.
    pub fn exchange(&mut self, item: &mut Item, fight: &Fight, variation: &Variation) {
        let size = self.start.size();
        let tries = variation.tries;
        let blocks = self
            .head()
            .into_iter()
            .flat_map(|head| self.owner().edges().map(|edge| block(size, edge, head, variation)));
        let keys = fight.threats.iter().map(Threat::key);
        let shown = blocks
            .flatten()
            .chain(keys)
            .chain(variation.reply.neighbours(size))
            .chain(tries)
            .find(|&cell| tries.contains(cell));
        self.play(item, shown);
        self.tried |= tries;
        let others = tries - shown.into_iter().collect();
        if !others.is_empty() {
            let words = if others.len() > LISTED {
                format!("{} others", others.len())
            } else {
                others.to_string()
            };
            let before = Sight {
                moves: self.moves[..self.moves.len() - 1].to_vec(),
                ..self.sight(self.owner(), tries, None)
            };
            item.say(" (or ").show(words, before).say(")");
        }
        self.play(item.say(" "), Some(variation.reply));
    }

    /// Names those of the links that are news, after some leading words. Says whether any was.
    pub fn links(
        &self,
        item: &mut Item,
        lead: &str,
        owner: Color,
        links: &[Link],
        key: Option<Cell>,
    ) -> bool {
        let news: Vec<&Link> = links.iter().filter(|link| !self.known.contains(link)).collect();
        item.say(if news.is_empty() { "" } else { lead }).list(&news, |item, link| {
            let by = link
                .template
                .map_or_else(|| names(link.carrier, "or"), |entry| entry.name().to_owned());
            // With more of its owner's stones nearby, a template can hold without some of its cells.
            // The proof knows that, so the line may also answer a try on one of those.
            let left = link.carrier - self.tried;
            let part = if left == link.carrier { "" } else { "what is left of " };
            item.show(
                format!("{} by {part}{by}", joining(link.ends)),
                self.sight(owner, left, key),
            );
        });
        !news.is_empty()
    }

    /// Finishes an item that has just told its owner's move, and adds those of the branches. The
    /// text has about this much room for them all, in items.
    pub fn tell(mut self, mut item: Item, mut line: &Line, room: usize, items: &mut Vec<Item>) {
        let owner = self.owner();
        let mut runs = Vec::new();
        loop {
            runs.extend(self.ladder(line));
            let Some(fight) = line.only_fight() else { break };
            let [only] = &fight.variations[..] else { break };
            // A forced sequence goes on one line, but the first move says what it threatens.
            if self.moves.len() <= 1
                || fight.threats.iter().any(|threat| threat.line.plain().is_none())
            {
                break;
            }
            self.exchange(item.say(" "), fight, only);
            line = only.line();
        }

        let mut branches = Vec::new();
        match &line.reason {
            Reason::Chain { links, parts } => {
                let joined = self.links(&mut item, " joins ", owner, links, None);
                self.known.extend(links);
                match &parts[..] {
                    [] if joined => {}
                    [] => {
                        item.say(" ").show("connects", self.sight(owner, line.carrier, None));
                    }
                    [part] => {
                        branches = self.fight(item.say(if joined { ", and" } else { "" }), part)
                    }
                    _ => {
                        item.say(if joined { ". That leaves " } else { " leaves " });
                        item.say(counted(parts.len(), ["fight", "separate fights"]));
                        branches = parts.iter().map(Branch::Part).collect();
                    }
                }
            }
            _ => branches = self.fight(&mut item, line),
        }
        item.say(".");
        runs.iter().for_each(|run| say_ladder(&mut item, run));
        self.branch(item, &branches, room, items);
    }

    /// Says what a line threatens, and returns its branches.
    fn fight<'a>(&self, item: &mut Item, line: &'a Line) -> Vec<Branch<'a>> {
        let owner = self.owner();
        let Reason::Fight(fight) = &line.reason else {
            let verb = if line.ends == owner.edges().map(End::Edge) {
                "wins".to_owned()
            } else {
                format!("holds {}", joining(line.ends))
            };
            item.say(" ").show(verb, self.sight(owner, line.carrier, None)).say(" (see the proof)");
            return Vec::new();
        };
        let mut keys: Vec<(Cell, CellSet)> = Vec::new();
        for threat in &fight.threats {
            match keys.iter_mut().find(|(key, _)| *key == threat.key) {
                Some((_, carrier)) => *carrier |= threat.carrier(),
                None => keys.push((threat.key, threat.carrier())),
            }
        }
        item.say(match (keys.len(), fight.variations.is_empty()) {
            (2, true) => " makes a double threat, ",
            (3, true) => " makes a triple threat, ",
            _ => " threatens ",
        });
        item.list(&keys, |item, &(key, carrier)| {
            item.show(key, self.sight(owner, carrier, Some(key)));
        });
        let deep = fight
            .threats
            .iter()
            .filter(|threat| (1..UNTOLD).contains(&threat.line.cost))
            .map(Branch::Threat);
        deep.chain(fight.variations.iter().map(|each| Branch::Variation(fight, each))).collect()
    }

    /// Adds an item, and under it those of its branches. The text tells the main branch as far as it
    /// can, then the shortest of the others, and gives only the first moves of the rest.
    fn branch(&self, item: Item, branches: &[Branch<'_>], room: usize, items: &mut Vec<Item>) {
        let depth = item.depth + 1;
        let medium = item.medium;
        items.push(item);
        let (untold, told): (Vec<_>, Vec<_>) =
            branches.iter().partition(|branch| branch.is_untold());
        let mut order: Vec<usize> =
            (0..told.len()).filter(|&at| !matches!(told[at], Branch::Threat(_))).collect();
        order.sort_short_by_key(|&at| told[at].line().cost);
        if let Some(main) = (0..order.len()).max_by_key(|&at| told[order[at]].meets_a_key()) {
            order[..=main].rotate_right(1);
        }

        let mut written: Vec<Option<Vec<Item>>> = vec![None; told.len()];
        let mut spare = if medium == Medium::Page { 0 } else { room.saturating_sub(1) };
        for (turn, &at) in order.iter().enumerate() {
            let later = order.len() - turn - 1;
            let part = matches!(told[at], Branch::Part(_));
            let share = if turn == 0 || part { spare - later.min(spare / 2) } else { spare };
            if medium == Medium::Both && (share > 0 || part) {
                let lines = self.write(told[at], Item::new(depth, medium), share);
                let whole = lines.iter().all(|line| line.medium != Medium::Text);
                if turn == 0 || part || whole {
                    spare = spare.saturating_sub(
                        lines.iter().filter(|line| line.medium != Medium::Page).count(),
                    );
                    written[at] = Some(lines);
                }
            }
        }
        let cut: Vec<_> =
            order.iter().filter(|&&at| written[at].is_none()).map(|&at| told[at]).collect();
        for (branch, lines) in told.iter().zip(written) {
            items.extend(
                lines.unwrap_or_else(|| self.write(branch, Item::new(depth, Medium::Page), 0)),
            );
        }

        let mut summarise = |medium, lead: &str, branches: &[&Branch<'_>]| {
            let mut item = Item::new(depth, medium);
            item.say(lead).list(branches, |item, branch| self.clone().enter(item, branch)).say(".");
            items.extend((!branches.is_empty()).then_some(item));
        };
        summarise(Medium::Page, "Left to the proof: ", &untold);
        if medium == Medium::Both {
            summarise(Medium::Text, "In brief: ", &[cut, untold].concat());
        }
    }

    fn write(&self, branch: &Branch<'_>, mut item: Item, room: usize) -> Vec<Item> {
        let mut scene = self.clone();
        let mut items = Vec::new();
        scene.enter(&mut item, branch);
        if let Branch::Part(line) = branch {
            let branches = scene.fight(&mut item, line);
            item.say(".");
            scene.branch(item, &branches, room, &mut items);
        } else {
            scene.tell(item, branch.line(), room, &mut items);
        }
        items
    }

    /// Says the first words of a branch.
    fn enter(&mut self, item: &mut Item, branch: &Branch<'_>) {
        match *branch {
            Branch::Part(line) => {
                item.say("To join ")
                    .show(joining(line.ends), self.sight(self.owner(), line.carrier, None));
                item.say(format!(", {}", self.owner()));
            }
            Branch::Threat(threat) => {
                self.play(item, None);
                self.play(item.say(" "), Some(threat.key));
            }
            Branch::Variation(fight, variation) => self.exchange(item, fight, variation),
        }
    }

    fn ladder(&mut self, line: &Line) -> Option<Run> {
        let played = self.moves.iter().rev().step_by(2).flatten().copied();
        let stones = self.start.stones(self.owner()) | played.collect();
        let run = ladder(
            self.start.size(),
            stones,
            self.head().filter(|&head| !self.laddered.contains(head))?,
            line,
        )?;
        self.laddered |= run.stones.iter().copied().collect();
        Some(run)
    }
}

enum Branch<'a> {
    Part(&'a Line),
    Threat(&'a Threat),
    Variation(&'a Fight, &'a Variation),
}

impl Branch<'_> {
    fn line(&self) -> &Line {
        match self {
            Branch::Part(line) => line,
            Branch::Threat(threat) => threat.line(),
            Branch::Variation(_, variation) => variation.line(),
        }
    }

    fn is_untold(&self) -> bool {
        matches!(self, Branch::Variation(_, each) if matches!(each.line.reason, Reason::Untold))
    }

    /// Whether it is the defence that takes a threat's own cell.
    fn meets_a_key(&self) -> bool {
        matches!(self, Branch::Variation(fight, each) if fight.threats.iter().any(|threat| each.tries.contains(threat.key)))
    }
}

fn say_ladder(item: &mut Item, run: &Run) {
    let row = ["second", "third", "fourth"][run.row - 2];
    let head = run.stones[0];
    item.say(format!(" From {head} runs a {row}-row ladder"));
    item.say(run.escape.map_or(".".to_owned(), |escape| format!(", with {escape} as its escape.")));
}
