//! Which of a page's words belong to which diagram.
//!
//! The markup has no place for the player to move, so a page says "Red to move" before a diagram or
//! after it. Words between two diagrams belong to the one that a heading, a line or a paragraph joins
//! them to. Failing that, a page on which every diagram has its caption on the same side shows
//! which side that is. Otherwise they could be either's.

use crate::Color;
use crate::caption::{offset, phrases};

/// How close to a diagram some words are, from the farthest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    #[default]
    None,
    /// They could as well belong to another diagram.
    Doubtful,
    Section,
    Paragraph,
    Line,
}

/// For each player, the closest words that name that player to move.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::record) struct Caption([Bond; 2]);

impl Caption {
    /// The player to move, if the words leave no doubt.
    pub(super) fn player(self) -> Option<Color> {
        let bond = |color: Color| self.0[color as usize];
        Color::ALL.into_iter().find(|&color| bond(color) > bond(!color).max(Bond::Doubtful))
    }

    /// Whether any words that could be the caption name this player.
    pub(super) fn may_name(self, color: Color) -> bool {
        self.0[color as usize] > Bond::None
    }

    fn add(&mut self, color: Color, bond: Bond) {
        self.0[color as usize] = self.0[color as usize].max(bond);
    }
}

/// The first and the last place in a text at which it is parted in some way.
#[derive(Clone, Copy, Default)]
struct Breaks(Option<(usize, usize)>);

impl Breaks {
    fn add(&mut self, at: usize) {
        self.0.get_or_insert((at, at)).1 = at;
    }

    /// Whether there is one before a place, and whether after it.
    fn around(self, at: usize) -> [bool; 2] {
        self.0.map_or([false; 2], |(first, last)| [first < at, last > at])
    }
}

/// Each phrase in the text between two diagrams, with its bond to the one before and the one after.
fn bonds(gap: &str) -> impl Iterator<Item = (Color, [Bond; 2])> {
    let [mut lines, mut paragraphs, mut sections] = [Breaks::default(); 3];
    for (at, _) in gap.match_indices('\n') {
        let next = gap[at + 1..].trim_start_matches([' ', '\t']);
        lines.add(at);
        if next.starts_with('\n') {
            paragraphs.add(at);
        } else if next.starts_with("==") {
            sections.add(at);
        }
    }
    phrases(gap).map(move |phrase| {
        let [line, paragraph, section] =
            [lines, paragraphs, sections].map(|breaks| breaks.around(phrase.span.start));
        let bond = |side: usize| match (section[side], paragraph[side], line[side]) {
            (true, ..) => Bond::None,
            (_, true, _) => Bond::Section,
            (.., true) => Bond::Paragraph,
            _ => Bond::Line,
        };
        (phrase.color, [bond(0), bond(1)])
    })
}

/// The caption of each diagram. The tags are slices of the page.
pub(in crate::record) fn captions(page: &str, tags: &[&str]) -> Vec<Caption> {
    let starts = tags.iter().map(|tag| offset(page, tag)).chain([page.len()]);
    let ends = [0].into_iter().chain(tags.iter().map(|tag| offset(page, tag) + tag.len()));
    let gaps: Vec<&str> = ends.zip(starts).map(|(end, start)| &page[end..start]).collect();
    let speaks: Vec<bool> = gaps.iter().map(|gap| phrases(gap).next().is_some()).collect();
    let silent: Vec<usize> = (0..gaps.len()).filter(|&at| !speaks[at]).collect();
    let all_follow = silent == [0];
    let all_lead = silent == [tags.len()];

    let mut captions = vec![Caption::default(); tags.len()];
    for (at, gap) in gaps.into_iter().enumerate() {
        let previous = at.checked_sub(1);
        let next = (at < tags.len()).then_some(at);
        for (color, [back, ahead]) in bonds(gap) {
            let back = previous.map_or(Bond::None, |_| back);
            let ahead = next.map_or(Bond::None, |_| ahead);
            let [back, ahead] = match back.cmp(&ahead) {
                // A lone diagram has all the words of its page.
                _ if tags.len() == 1 => [back, ahead].map(|bond| bond.max(Bond::Section)),
                std::cmp::Ordering::Greater => [back, Bond::None],
                std::cmp::Ordering::Less => [Bond::None, ahead],
                _ if all_follow => [back, Bond::None],
                _ if all_lead => [Bond::None, ahead],
                _ => [back.min(Bond::Doubtful); 2],
            };
            for (diagram, bond) in [(previous, back), (next, ahead)] {
                diagram.into_iter().for_each(|diagram| captions[diagram].add(color, bond));
            }
        }
    }
    captions
}
