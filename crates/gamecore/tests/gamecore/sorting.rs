//! The shared sort is the standard one.

use gamecore::sorting::SortShort;

#[test]
fn every_short_list_is_sorted_stably() {
    for len in 0..=6 {
        for code in 0..5_usize.pow(len) {
            let digit = |place| (code / 5_usize.pow(place) % 5, place);
            let mut items: Vec<_> = (0..len).map(digit).collect();
            let mut wanted = items.clone();
            wanted.sort_unstable();
            items.sort_short_by_key(|item| item.0);
            assert_eq!(items, wanted);
        }
    }
}
