use hexboard::{CellSet, Color, Position, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1942);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A position of any size, in which about this many cells in a hundred are empty.
pub fn positions(empty: u8) -> impl Strategy<Value = Position> {
    let cells = prop::collection::vec((0..100_u8, any::<bool>()), 361);
    (1..=19_usize, 1..=19_usize, cells, any::<bool>()).prop_map(move |(cols, rows, cells, turn)| {
        let size = Size::new(cols, rows).unwrap();
        let [black, white] = [true, false].map(|black| -> CellSet {
            let drawn = size.cells().iter().zip(&cells);
            drawn
                .filter(|(_, draw)| draw.0 >= empty && draw.1 == black)
                .map(|(cell, _)| cell)
                .collect()
        });
        Position::setup(size, black, white, Color::ALL[usize::from(turn)]).unwrap()
    })
}
