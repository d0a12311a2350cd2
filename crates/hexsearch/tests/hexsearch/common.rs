//! Seeded positions, and the solvers to try on them.

use std::ops::RangeInclusive;

use hexboard::{CellSet, Color, Position, Size, Symmetry};
use hexsearch::{Solver, Technique};
use hexvc::Rules;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2009);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Unfinished positions of about this many empty cells. One in four looks the same upside down.
pub fn positions(
    sides: RangeInclusive<usize>,
    empty: RangeInclusive<usize>,
) -> impl Strategy<Value = Position> {
    let placed =
        (sides.clone(), sides, empty, 0..8_usize).prop_flat_map(|(cols, rows, empty, kind)| {
            let size = Size::new(cols, rows).unwrap();
            Just(size.cells().iter().collect::<Vec<_>>()).prop_shuffle().prop_map(move |cells| {
                let (mut free, mut stones) = (size.cells(), [CellSet::EMPTY; 2]);
                for (turn, cell) in cells.into_iter().enumerate() {
                    let twin = Symmetry::Rotation.cell(cell, size).filter(|_| kind < 2);
                    if free.len() > empty {
                        stones[turn % 2] |=
                            twin.into_iter().chain([cell]).collect::<CellSet>() & free;
                        free -= stones[turn % 2];
                    }
                }
                Position::setup(size, stones[0], stones[1], Color::ALL[kind % 2]).unwrap()
            })
        });
    placed.prop_filter("the game is over", |position| position.winner().is_none())
}

pub fn only(techniques: &[Technique]) -> Solver {
    Technique::ALL
        .iter()
        .fold(Solver::new(), |solver, &each| solver.with(each, techniques.contains(&each)))
}

/// The tuned calculus decides most small positions outright, which would leave the search untested.
pub fn weak_rules() -> Rules {
    Rules::fast().with_reach(Some(0)).with_captured_cells(false)
}

/// No technique, each one with only what it needs, all but each one, and all.
pub fn solvers() -> Vec<Solver> {
    use Technique::*;
    let mut solvers = vec![only(&[]), Solver::new(), Solver::new().with(Connections, false)];
    for &technique in Technique::ALL {
        let needs: &[_] = match technique {
            Mustplay | Incremental | Decomposition | Resistance => &[Connections],
            Reuse | Symmetry => &[Carriers],
            Halves => &[Connections, Incremental, Mustplay, Carriers, Reuse],
            Zones => &[Connections, Mustplay, Carriers, DeadCells, CapturedCells, VulnerableCells],
            Policy | Estimates | Precedents => &[Connections, Resistance, Policy],
            Advice => &[Connections, Resistance, Policy, Estimates],
            _ => &[],
        };
        solvers.push(only(needs).with(technique, true).with_rules(weak_rules()));
        solvers.push(Solver::new().with(technique, false).with_rules(weak_rules()));
    }
    solvers
}
