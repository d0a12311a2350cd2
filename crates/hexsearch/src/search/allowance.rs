//! How one question's memory is shared out.
//!
//! The table, the library and the connections keep within their shares by forgetting. The trace and
//! the lemmas cannot, so a proof can run out unless it has scratch files.

use std::sync::Mutex;

use gamecore::{Claim, Meter, Stop};

use super::store::lock;

/// What the connections may take beyond their share, so that a tiny budget works.
const NETWORK_RESERVE: usize = 8 << 20;
/// The same for the library of wins.
const LIBRARY_RESERVE: usize = 1 << 20;
/// The same for a proof.
const PROOF_RESERVE: usize = 2 << 20;
/// A search that keeps a trace has one part in this many of the memory. The rest is for the proof.
/// With scratch files it is the other way round.
const PROOF_RATIO: usize = 4;
/// The connections have one part in this many of the search's memory.
const NETWORK_RATIO: usize = 8;
/// The same for the library, half of which is room to sort it. The table has the rest.
const LIBRARY_RATIO: usize = 4;
/// A search that only repeats a connection for a proof has one part in this many of the search's.
const REPEAT_RATIO: usize = 8;
/// Claimed beyond what is held, to cover what is taken before the next look.
const GROWTH: usize = 1 << 20;

/// The most bytes that each part may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shares {
    /// For the table and the connections.
    search: usize,
    /// For the trace and the lemmas.
    proof: usize,
}

impl Shares {
    pub fn new(bytes: usize, traced: bool) -> Shares {
        let search = if traced { bytes / PROOF_RATIO } else { bytes };
        Shares { search, proof: bytes - search }
    }

    /// The shares if the trace and the lemmas can move to disk.
    pub fn with_scratch(self) -> Shares {
        Shares { search: self.search.max(self.proof), proof: self.search.min(self.proof) }
    }

    /// The shares once the trace is given up.
    pub fn untraced(self) -> Shares {
        Shares::new(self.search + self.proof, false)
    }

    /// The shares of a search that runs while this one's trace holds so many bytes.
    pub fn for_repeat(self, trace: usize) -> Shares {
        Shares { search: self.search / REPEAT_RATIO, proof: self.proof.saturating_sub(trace) }
    }

    pub fn table(self) -> usize {
        self.search - self.search / NETWORK_RATIO - self.search / LIBRARY_RATIO
    }

    pub fn library(self) -> usize {
        self.search / LIBRARY_RATIO / 2 + LIBRARY_RESERVE
    }

    /// For each thread's connections.
    pub fn networks(self, threads: usize) -> usize {
        self.search / NETWORK_RATIO / threads + NETWORK_RESERVE
    }

    /// For a connection that is derived again with its log, which needs twice what the search had.
    pub fn derivation(self) -> usize {
        2 * (self.search / NETWORK_RATIO) + NETWORK_RESERVE
    }

    pub fn proof(self) -> usize {
        self.proof.saturating_add(PROOF_RESERVE)
    }
}

/// The shares of one question, and its claim on the meter.
#[derive(Debug)]
pub(crate) struct Allowance {
    pub shares: Shares,
    /// Whether the question must end when the trace outgrows its share. If not, the trace goes.
    pub needs_trace: bool,
    /// Whether the search must keep to one thread, so as to repeat exactly.
    pub alone: bool,
    meter: Meter,
    claim: Mutex<Claim>,
}

impl Allowance {
    pub fn new(meter: &Meter, shares: Shares, needs_trace: bool) -> Allowance {
        let claim = Mutex::new(meter.claim(0).expect("there is always room for nothing"));
        Allowance { shares, needs_trace, alone: false, meter: meter.clone(), claim }
    }

    /// Claims what is held, and room to grow. The reserves lie outside the budget, so the claim
    /// stops at its ceiling, and fails only if the system has no more.
    pub fn cover(&self, bytes: usize) -> Result<(), Stop> {
        let mut claim = lock(&self.claim);
        let ceiling = claim.bytes() + self.meter.room();
        claim.resize(bytes.saturating_add(GROWTH).min(ceiling))
    }
}
