//! The transposition table. It is private, so its source is included here; unit tests would make the
//! whole crate build twice.

#[allow(dead_code, reason = "the search uses the rest")]
#[path = "../../src/search/store/table.rs"]
mod source;

use hexboard::Color;
use hexboard::bits::Board;

use source::{Key, Table};

fn key(n: u64) -> Key<u64> {
    let board = Board::default().with(Color::Black, n / 2);
    Key { board, mover: Color::ALL[n as usize % 2] }
}

#[test]
fn a_table_with_room_keeps_everything() {
    let mut table = Table::new(1 << 20);
    for round in 0..2 {
        (0..5000).for_each(|n| table.put(key(n), n + round, 1));
    }
    assert!((0..5000).all(|n| table.get(&key(n)) == Some(&(n + 1))));
    assert_eq!(table.get(&key(5000)), None);
}

#[test]
fn a_table_that_shrinks_keeps_its_first_entries_and_can_grow_again() {
    let entry = Table::<u64, u64>::ENTRY_BYTES;
    for kept in [1, 255, 256, 257, 3000] {
        let mut table = Table::new(5000 * entry);
        (0..5000).for_each(|n| table.put(key(n), n, 1));
        table.resize(kept * entry);
        assert!((0..5000).all(|n| table.get(&key(n)) == (n < kept as u64).then_some(&n)));
        table.resize(5000 * entry);
        (0..5000).for_each(|n| table.put(key(n), n + 1, 1));
        assert!((0..5000).all(|n| table.get(&key(n)) == Some(&(n + 1))));
    }
}

#[test]
fn a_full_table_forgets_but_never_confuses() {
    for bytes in [0, 100, 4000] {
        let mut table = Table::new(bytes);
        for n in 0..5000 {
            table.put(key(n), n, n % 7);
            assert_eq!(table.get(&key(n)), Some(&n));
        }
        let kept: Vec<_> = (0..5000).filter_map(|n| Some((n, *table.get(&key(n))?))).collect();
        assert!(kept.iter().all(|(n, value)| n == value));
        assert_eq!(kept.len(), (bytes / Table::<u64, u64>::ENTRY_BYTES).max(1));
    }
}
