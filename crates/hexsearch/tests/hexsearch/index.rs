//! The library's index, against a scan of all its wins. It is private, so its source is included.

#[allow(dead_code, reason = "the search uses the rest")]
#[path = "../../src/search/store/index.rs"]
pub mod source;

use gamecore::cpu::Level;
use hexboard::Size;
use hexvc::engine::EngineWord;

use source::{Index, Joint, Needs, Precedent, Query};

pub type Why = usize;

struct Within<const NEAREST_FIRST: bool> {
    sides: [u64; 2],
    bound: u32,
    found: Vec<Why>,
}

impl<const NEAREST_FIRST: bool> Query<u64> for Within<NEAREST_FIRST> {
    const NEAREST_FIRST: bool = NEAREST_FIRST;

    fn sides(&self) -> [u64; 2] {
        self.sides
    }

    fn admits(&self, needs: &Needs<u64>) -> bool {
        needs.distance(self.sides) < self.bound
    }

    fn enter_leaf(&mut self) -> u32 {
        self.bound
    }

    fn found(&mut self, win: Precedent<u64>) {
        self.found.push(win.why);
    }
}

#[test]
fn the_index_finds_just_what_a_scan_does() {
    compare_with_a_scan::<true>();
    compare_with_a_scan::<false>();
}

fn compare_with_a_scan<const NEAREST_FIRST: bool>() {
    let mut random = fastrand::Rng::with_seed(0);
    let mut sparse = |rounds| (0..rounds).fold(u64::MAX, |set, _| set & random.u64(..));
    let (mut index, mut all) = (Index::default(), Vec::new());
    for _ in 0..5000 {
        let stones = sparse(4);
        let needs = Needs { stones, area: stones | sparse(3) };
        // A win that is there already is not added again.
        let win = Precedent { needs, joint: Joint::default(), why: all.len(), work: 0 };
        (0..2).for_each(|_| index.insert(win));
        all.push(needs);
    }
    assert_eq!(index.wins().count(), all.len());

    let mut matches = 0;
    for round in 0..300 {
        let engine = u64::engine(Size::new(8, 8).unwrap(), Level::ALL[round % 3]);
        let (own, bound) = (sparse(2), 1 + round as u32 / 100);
        let mut query =
            Within::<NEAREST_FIRST> { sides: [own, sparse(3) & !own], bound, found: Vec::new() };
        index.search(&*engine, &mut query, &mut Default::default());
        query.found.sort_unstable();
        let scanned: Vec<_> = (0..all.len()).filter(|&at| query.admits(&all[at])).collect();
        assert_eq!(query.found, scanned);
        matches += scanned.len();
    }
    assert!(matches > 3000, "{matches}");
}
