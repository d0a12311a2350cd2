//! Keeping a sequence's values in a file, which is never made to hold fewer than it did.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use gamecore::Meter;

use crate::formats::checkpoint::{self, Opened};
use crate::store::Store;
use crate::{Error, ReadError, Rules};

/// Computing goes on for this many times as long as the last writing took: nine tenths of the time.
const WORK_PER_WRITING: u32 = 9;

pub(super) struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    /// Whether what the file held at first has been taken into account.
    loaded: bool,
    /// How many values there were at the last writing, or when the file was loaded.
    len: usize,
    /// When the next writing is due, by the clock of the present call's meter.
    due: Duration,
}

impl Checkpoint {
    pub fn new(path: PathBuf, interval: Duration) -> Checkpoint {
        Checkpoint { path, interval, loaded: false, len: 0, due: interval }
    }

    /// Starts the interval. The first time, it gives the file's values if they are more than `known`.
    pub fn begin(
        &mut self,
        rules: &Rules,
        known: usize,
        meter: &Meter,
    ) -> Result<Option<Store>, Error> {
        let mut values = None;
        if !self.loaded {
            values = self.load(rules, known, meter).map_err(|error| match error {
                ReadError::Stopped(stop) => Error::Stopped(stop),
                error => Error::Resume { path: self.path.clone(), source: Box::new(error) },
            })?;
            self.len = values.as_ref().map_or(known, Store::len);
            self.loaded = true;
        }
        self.due = meter.progress().elapsed().saturating_add(self.interval);
        Ok(values)
    }

    fn load(&self, rules: &Rules, known: usize, meter: &Meter) -> Result<Option<Store>, ReadError> {
        // Neither an empty file nor a device holds anything to lose.
        if !fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(None);
        }
        let mut file = File::open(&self.path)?;
        let opened = Opened::new(rules, &mut file, meter)?;
        // With nothing computed yet it is read whatever its count, which may be what is damaged.
        (opened.count > known as u64 || known == 1).then(|| opened.values()).transpose()
    }

    pub fn is_due(&self, meter: &Meter) -> bool {
        meter.progress().elapsed() >= self.due
    }

    /// Writes the values, unless there are no new ones.
    pub fn save(&mut self, rules: &Rules, values: &Store, meter: &Meter) -> Result<(), Error> {
        if values.len() <= self.len {
            return Ok(());
        }
        self.len = values.len();
        let started = meter.progress().elapsed();
        gamecore::save(&self.path, checkpoint::text(rules, values))
            .map_err(|source| Error::Save { path: self.path.clone(), source })?;
        let ended = meter.progress().elapsed();
        self.due = ended.saturating_add(self.interval.max(WORK_PER_WRITING * (ended - started)));
        Ok(())
    }
}
