//! Checkpoints: the values computed so far, with a checksum.

use std::fmt::{self, Display};
use std::io::Read;

use gamecore::{Format, Meter};

use super::reader::Reader;
use super::{ReadError, write_values};
use crate::store::Store;
use crate::{MAX_HEAP, Rules};

const FORMAT: Format = Format::new("heapvalues", 1);

pub(crate) fn text(rules: &Rules, values: &Store) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(f, "{FORMAT}\ngame {rules}\ncount {}", values.len())?;
        let mut checksum = Checksum::new(rules);
        write_values(f, values.iter().inspect(|&value| checksum.add(value)))?;
        writeln!(f, "checksum {}", checksum.finish())
    })
}

/// A checkpoint of the right game, read as far as its count of values.
pub(crate) struct Opened<'a> {
    reader: Reader<'a>,
    /// The game as the file spells it.
    rules: Rules,
    pub count: u64,
}

impl<'a> Opened<'a> {
    pub fn new(wanted: &Rules, source: &'a mut dyn Read, meter: &Meter) -> Result<Self, ReadError> {
        let (mut reader, rules) = Reader::open(source, FORMAT, meter)?;
        if rules != *wanted {
            let found = rules.to_string();
            return Err(ReadError::OtherGame { found, wanted: wanted.to_string() });
        }
        let count = reader.field("count", 1, MAX_HEAP)?;
        Ok(Opened { reader, rules, count })
    }

    pub fn values(mut self) -> Result<Store, ReadError> {
        let mut checksum = Checksum::new(&self.rules);
        let values = self.reader.values(self.count, &mut |value| checksum.add(value))?;
        if self.reader.field("checksum", 0, u32::MAX.into())? != u64::from(checksum.finish()) {
            return Err(ReadError::Damaged);
        }
        self.reader.end().map(|()| values)
    }
}

/// The CRC-32 of the game's name, and then of each value in four bytes, lowest first.
struct Checksum {
    hasher: crc32fast::Hasher,
    /// The hasher is quick only on many bytes at once.
    waiting: Vec<u8>,
}

impl Checksum {
    fn new(rules: &Rules) -> Checksum {
        Checksum { hasher: crc32fast::Hasher::new(), waiting: rules.to_string().into_bytes() }
    }

    fn add(&mut self, value: u32) {
        self.waiting.extend(value.to_le_bytes());
        if self.waiting.len() >= 1 << 16 {
            self.hasher.update(&self.waiting);
            self.waiting.clear();
        }
    }

    fn finish(mut self) -> u32 {
        self.hasher.update(&self.waiting);
        self.hasher.finalize()
    }
}
