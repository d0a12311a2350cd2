//! The finite tests for ladder escapes, against solving the ladders themselves.

use std::collections::HashSet;

use gamecore::{Budget, Verdict};
use hexboard::{Cell, CellSet, Edge, Position, Size, Symmetry};
use hexsearch::template::{Entry, Error, Ladder, Template};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

/// The size, the stones and the carrier.
type Pattern = (Size, CellSet, CellSet);

const ROWS: usize = 5;

/// A fixed sample of patterns that begin in column `a`.
fn sample(count: usize) -> impl Iterator<Item = Pattern> {
    let strategy = (1..=4_usize, 3..=ROWS, prop::collection::vec(0..12, 4 * ROWS));
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(2016), ..ProptestConfig::default() };
    let mut runner = TestRunner::new(config);
    let patterns = std::iter::repeat_with(move || {
        let (cols, height, rolls) = strategy.new_tree(&mut runner).unwrap().current();
        let size = Size::new(cols, ROWS).unwrap();
        let rolled = |range: std::ops::Range<i32>| -> CellSet {
            let cells = size.cells().into_iter().zip(&rolls).skip(cols * (ROWS - height));
            cells.filter(|(_, roll)| range.contains(roll)).map(|(cell, _)| cell).collect()
        };
        (size, rolled(0..2), rolled(2..10))
    });
    patterns.filter(|&(size, a, b)| !(a | b).is_disjoint(size.edge(Edge::Left))).take(count)
}

fn moved(cells: CellSet, column: impl Fn(Cell) -> usize) -> CellSet {
    cells.iter().map(|cell| Cell::new(column(cell), cell.row()).unwrap()).collect()
}

/// Whether a ladder stone in column `b` reaches the edge, with the pattern this far to its right.
fn arrives((size, stones, carrier): Pattern, row: usize, distance: usize) -> bool {
    let shift = |cells| moved(cells, |cell| cell.col() + distance + 2);
    let at = |col, height| CellSet::from(Cell::new(col, ROWS - height).unwrap());
    let mut run = if row == 3 { at(0, 1) | at(1, 1) | at(1, 2) } else { at(1, 1) };
    for col in 2..distance + 2 {
        (1..=row).for_each(|height| run |= at(col, height));
    }
    let (size, stone) = (Size::new(size.cols() + distance + 2, ROWS).unwrap(), at(1, row));
    let ladder = Template::edge(size, shift(stones) | stone, shift(carrier) | run, stone).unwrap();
    ladder.solve(&Budget::new()).holds().unwrap()
}

fn escape(pattern: Pattern, row: usize, edge: Edge, from: Edge) -> Verdict<CellSet, usize> {
    let (size, stones, carrier) = pattern;
    Ladder::new(row, edge, from).unwrap().escape(size, stones, carrier, &Budget::new()).unwrap()
}

fn drawn(rows: &str) -> Pattern {
    let position: Position = format!("{rows} / White to move").parse().unwrap();
    (position.size(), position.stones(hexboard::Color::Black), position.empty())
}

#[test]
fn the_finite_test_agrees_with_ladders_from_seven_distances() {
    let mut seen = HashSet::new();
    for (pattern, row) in sample(500).flat_map(|pattern| [(pattern, 2), (pattern, 3)]) {
        let verdict = escape(pattern, row, Edge::Bottom, Edge::Left);
        let stopped = (0..7).find(|&distance| !arrives(pattern, row, distance));
        assert_eq!((verdict.no(), verdict.stop()), (stopped, None), "row {row}, {pattern:?}");
        if let Verdict::Yes(used) = verdict {
            assert!(used.is_subset(pattern.2) && arrives((pattern.0, pattern.1, used), row, 3));
        }
        seen.insert((row, stopped));
    }
    // The last shows that the third row needs its second test.
    let kinds = [(2, None), (2, Some(0)), (3, None), (3, Some(0)), (3, Some(1))];
    assert_eq!(seen, kinds.into());
}

#[test]
fn an_escape_is_the_same_on_every_edge_and_from_either_side() {
    let sides = [
        (Symmetry::Identity, Edge::Bottom, Edge::Left, Edge::Right),
        (Symmetry::Rotation, Edge::Top, Edge::Right, Edge::Left),
        (Symmetry::LongDiagonal, Edge::Right, Edge::Top, Edge::Bottom),
        (Symmetry::ShortDiagonal, Edge::Left, Edge::Bottom, Edge::Top),
    ];
    for (pattern, row) in sample(60).flat_map(|pattern| [(pattern, 2), (pattern, 3)]) {
        let expected = escape(pattern, row, Edge::Bottom, Edge::Left).no();
        let mirror = |cells| moved(cells, |cell| 3 + ROWS - cell.col() - cell.row());
        let mirrored = (Size::new(4 + ROWS, ROWS).unwrap(), mirror(pattern.1), mirror(pattern.2));
        for (symmetry, edge, near, far) in sides {
            for ((size, stones, carrier), from) in [(pattern, near), (mirrored, far)] {
                let map = |cells: CellSet| {
                    cells.iter().map(|cell| symmetry.cell(cell, size).unwrap()).collect()
                };
                let size = symmetry.position(&Position::new(size)).size();
                let found = escape((size, map(stones), map(carrier)), row, edge, from);
                assert_eq!(found.no(), expected, "{edge} from {from}, {pattern:?}");
            }
        }
    }
}

#[test]
fn familiar_escapes_escape_and_empty_space_does_not() {
    let known = |pattern, row| escape(pattern, row, Edge::Bottom, Edge::Left).known();
    assert_eq!(known(drawn(". / X"), 2), Some(true));
    assert_eq!(known(drawn(".X / .."), 2), Some(true));
    assert_eq!(known(drawn(".X. / ... / ..."), 3), Some(true));
    assert_eq!(known(drawn("..... / ..... / ....."), 2), Some(false));
    assert_eq!(known(drawn("..... / ..... / ....."), 3), Some(false));

    // The ziggurat alone leaves the ladder no room to reach it.
    let ziggurat = Entry::find("ziggurat").unwrap().template();
    assert_eq!(known((ziggurat.size(), ziggurat.stones(), ziggurat.carrier()), 3), Some(false));
}

#[test]
fn bad_ladders_are_refused() {
    assert_eq!(Ladder::new(4, Edge::Bottom, Edge::Left), Err(Error::LadderRow(4)));
    let (edge, from) = (Edge::Bottom, Edge::Top);
    assert_eq!(Ladder::new(2, edge, from), Err(Error::LadderDirection { edge, from }));

    let (ladder, none) = (Ladder::new(3, edge, Edge::Left).unwrap(), CellSet::EMPTY);
    let refusal = |carrier, distance| ladder.template(Size::MAX, none, carrier, distance).err();
    assert_eq!(refusal(none, 0), Some(Error::EmptyPattern));
    assert_eq!(refusal(Size::MAX.cells(), 0), Some(Error::TooWide(21)));
    assert!(matches!(refusal("a19".parse().unwrap(), usize::MAX), Some(Error::TooWide(_))));
}
