use hexboard::{CellSet, Color, Position, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2002);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A position with sides in one range and a number of empty cells in another, where it has room.
pub fn positions(
    sides: std::ops::RangeInclusive<usize>,
    empty: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Position> {
    (sides.clone(), sides, empty, any::<bool>()).prop_flat_map(|(cols, rows, empty, turn)| {
        let size = Size::new(cols, rows).unwrap();
        Just(size.cells().iter().collect::<Vec<_>>()).prop_shuffle().prop_map(move |cells| {
            let stones = |first| -> CellSet {
                cells.iter().skip(empty + first).step_by(2).copied().collect()
            };
            Position::setup(size, stones(0), stones(1), Color::ALL[usize::from(turn)]).unwrap()
        })
    })
}
