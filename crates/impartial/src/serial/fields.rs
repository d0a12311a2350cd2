//! The fields of results. A result and the report on it share them, so each is named once.

use std::fmt::Display;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::misere::Words;
use crate::sequence::Totals;
use crate::{Nimber, Period, Position, Quotient, Rules, Solution};

/// An object that is being written. Whatever is `None` becomes null, except in a remark.
pub(crate) struct Fields<M>(pub M);

/// A string that goes to the serialiser piece by piece.
struct Text<'a>(&'a dyn Display);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Each name with its heap.
struct Generators(Vec<(String, u64)>);

impl Serialize for Generators {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, heap)| (name, heap)))
    }
}

impl<M: SerializeMap> Fields<M> {
    pub fn value<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), M::Error> {
        self.0.serialize_entry(name, value)
    }

    pub fn text(&mut self, name: &str, text: Option<impl Display>) -> Result<(), M::Error> {
        self.value(name, &text.as_ref().map(|text| Text(text)))
    }

    /// A text that is left out if there is none.
    pub fn remark(&mut self, name: &str, text: Option<impl Display>) -> Result<(), M::Error> {
        if text.is_some() { self.text(name, text) } else { Ok(()) }
    }

    pub fn list(
        &mut self,
        name: &str,
        items: Option<impl Iterator<Item: Serialize> + Clone>,
    ) -> Result<(), M::Error> {
        self.value(name, &items.map(List))
    }

    pub fn period(&mut self, period: Option<Period>) -> Result<(), M::Error> {
        self.value("preperiod", &period.map(|period| period.preperiod))?;
        self.value("period", &period.map(|period| period.period))?;
        self.value("saltus", &period.map(|period| period.saltus))
    }

    pub fn solution(
        &mut self,
        position: &Position,
        misere: bool,
        solution: Option<&Solution>,
    ) -> Result<(), M::Error> {
        let winner = |found: &Solution| if found.first_player_wins() { "first" } else { "second" };
        self.text("position", Some(position))?;
        self.text("play", Some(if misere { "misere" } else { "normal" }))?;
        self.text("winner", solution.map(winner))?;
        if !misere {
            self.value("values", &solution.and_then(Solution::values))?;
            self.value("nim_sum", &solution.and_then(Solution::nim_sum))?;
        }
        Ok(())
    }

    pub fn span(
        &mut self,
        rules: &Rules,
        upto: u64,
        value: Option<Nimber>,
        totals: Option<Totals>,
    ) -> Result<(), M::Error> {
        self.text("game", Some(rules))?;
        self.value("upto", &upto)?;
        self.value("value", &value)?;
        self.value("max", &totals.map(|totals| totals.max))?;
        // Few readers of JSON take a number of more than 64 bits.
        let sum = totals.map(|totals| totals.sum);
        match sum.map(u64::try_from).transpose() {
            Ok(small) => self.value("sum", &small),
            Err(_) => self.text("sum", sum),
        }
    }

    /// `whole` says that the quotient covers all the heaps that were asked about.
    pub fn quotient(&mut self, quotient: &Quotient, whole: bool) -> Result<(), M::Error> {
        let period = quotient.period();
        self.text("game", Some(quotient.rules()))?;
        self.value("order", &whole.then(|| quotient.order()))?;
        self.value("computed", &quotient.computed())?;
        self.value("partial_order", &period.is_none().then(|| quotient.order()))?;
        self.value("preperiod", &period.map(|period| period.preperiod))?;
        self.value("period", &period.map(|period| period.period))?;
        let words = Words::new(quotient);
        self.value("generators", &Generators(words.generators()))?;
        self.value("relations", &words.equations())?;
        self.value("losing", &words.losing())
    }
}
