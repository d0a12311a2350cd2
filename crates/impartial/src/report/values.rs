//! The value of one heap, and a summary of those below it.

use std::fmt;

use gamecore::{Budget, Stop};

use crate::budget::STEPS_PER_NODE;
use crate::error::within_budget;
use crate::sequence::Totals;
use crate::{Error, Nimber, Period, Rules, Sequence};

/// How many values are printed, and how many to a line.
const SHOWN: usize = 200;
const LINE: usize = 20;

/// The value of a heap, with the largest and the sum of the values up to it.
#[derive(Clone, Debug)]
pub struct ValuesReport {
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    rules: Rules,
    upto: u64,
    computed: u64,
    period: Option<Period>,
    first_values: Vec<Nimber>,
    value: Option<Nimber>,
    totals: Option<Totals>,
    stop: Option<Stop>,
}

impl ValuesReport {
    /// Computes as far as the heap `upto`, or until the budget runs out.
    ///
    /// # Errors
    /// Those of [`Sequence::value`], other than [`Error::Stopped`].
    pub fn compute(sequence: &mut Sequence, upto: u64, budget: &Budget) -> Result<Self, Error> {
        let meter = budget.start();
        let span = within_budget(sequence.up_to(upto, &meter.remaining()))?;
        let totals = span.and_then(|span| span.totals(&mut meter.polling(STEPS_PER_NODE)));
        let first_values = (0..=upto).take(SHOWN).map_while(|heap| sequence.get(heap)).collect();
        Ok(ValuesReport {
            rules: sequence.rules().clone(),
            upto,
            computed: sequence.computed(),
            period: sequence.period(),
            first_values,
            value: sequence.get(upto),
            totals: totals.ok(),
            stop: totals.err(),
        })
    }

    /// Notes that work of the caller's own for this answer, such as writing a table, was stopped.
    pub fn cut_short(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
    }

    /// The value of the heap, if it is known.
    pub fn value(&self) -> Option<Nimber> {
        self.value
    }

    /// Why some part of the answer is missing, if one is.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = self.first_values.iter().max().map_or(0, |value| value.get());
        let width = largest.to_string().len();
        for (line, values) in self.first_values.chunks(LINE).enumerate() {
            write!(f, "{:3}:", LINE * line)?;
            values.iter().try_for_each(|value| write!(f, " {:width$}", value.get()))?;
            writeln!(f)?;
        }
        if self.upto >= SHOWN as u64 { writeln!(f, "...") } else { Ok(()) }
    }
}

impl fmt::Display for ValuesReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(value) = self.value else {
            let computed = self.computed;
            return self
                .stop
                .map_or(Ok(()), |stop| write!(f, "Unknown: {stop} after heap {computed}."));
        };
        self.write_table(f)?;
        write!(f, "G({}) = {}.", self.upto, value.get())?;
        if let Some(Totals { max, sum }) = self.totals {
            write!(f, " Up to there the largest value is {max} and the sum is {sum}.")?;
        }
        if let Some(period) = self.period {
            write!(f, "\nThe values have {period}.")?;
        }
        self.stop.map_or(Ok(()), |stop| write!(f, "\nThe answer is not complete: {stop}."))
    }
}

crate::serial::object!(ValuesReport, |report, fields| {
    fields.span(&report.rules, report.upto, report.value, report.totals)?;
    fields.value("computed", &report.computed)?;
    fields.remark("stopped", report.stop)?;
});
