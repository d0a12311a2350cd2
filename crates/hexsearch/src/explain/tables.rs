//! What the search for short lines remembers. All of it can be worked out again, so when it
//! outgrows its memory it is dropped.

use std::rc::Rc;
use std::sync::Arc;

use gamecore::{Claim, Meter, Stop};
use hashbrown::HashMap;
use hexboard::{Cell, CellSet, Color, End};

use super::goal::{Goal, Key};
use super::line::Line;
use super::survey::Survey;
use crate::lemmas::Id;

/// The bytes that are not claimed, so that a tiny budget works.
pub(super) const RESERVE: usize = 2 << 20;
/// A generous figure for an entry with its line, in a map that may be about to grow.
const ENTRY_BYTES: usize = 1 << 10;

/// A link among the stones that it touches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PlacedLink {
    pub color: Color,
    pub ends: [End; 2],
    pub stones: CellSet,
    pub carrier: CellSet,
}

pub(super) struct Tables {
    surveys: HashMap<Key, Rc<Survey>>,
    /// The most promising moves.
    pub options: HashMap<Key, Rc<[Cell]>>,
    /// The shortest line that was found.
    pub lines: HashMap<Key, Arc<Line>>,
    /// The greatest limit within which no line was found.
    pub failures: HashMap<Key, u32>,
    /// The same, for searches that had no effort left. A later one, with more, may do better.
    pub abandoned: HashMap<Key, u32>,
    /// The lemma of each link, if the calculus finds one.
    pub links: HashMap<PlacedLink, Option<Id>>,
    survey_bytes: usize,
    /// Has the tables' share of the memory.
    meter: Meter,
    claim: Claim,
}

impl Tables {
    pub fn new(meter: &Meter) -> Result<Tables, Stop> {
        Ok(Tables {
            surveys: HashMap::new(),
            options: HashMap::new(),
            lines: HashMap::new(),
            failures: HashMap::new(),
            abandoned: HashMap::new(),
            links: HashMap::new(),
            survey_bytes: 0,
            meter: meter.clone(),
            claim: meter.claim(0)?,
        })
    }

    pub fn survey(&self, goal: &Goal) -> Option<Rc<Survey>> {
        self.surveys.get(&goal.key()).cloned()
    }

    /// Surveys a goal, and keeps the result.
    pub fn add_survey(&mut self, goal: &Goal) -> Result<Rc<Survey>, Stop> {
        self.fit()?;
        let survey = Rc::new(match Survey::new(goal, &self.meter) {
            Err(Stop::Memory) => {
                self.clear()?;
                Survey::new(goal, &self.meter)?
            }
            survey => survey?,
        });
        self.survey_bytes += survey.bytes();
        self.surveys.insert(goal.key(), Rc::clone(&survey));
        Ok(survey)
    }

    /// Claims the memory that they hold, or else empties them.
    pub fn fit(&mut self) -> Result<(), Stop> {
        let entries = self.surveys.len()
            + self.options.len()
            + self.lines.len()
            + self.failures.len()
            + self.abandoned.len()
            + self.links.len();
        let bytes = self.survey_bytes + entries * ENTRY_BYTES;
        self.claim.resize(bytes.saturating_sub(RESERVE)).or_else(|_| self.clear())
    }

    fn clear(&mut self) -> Result<(), Stop> {
        *self = Tables::new(&self.meter)?;
        Ok(())
    }
}
