use gamecore::{Puzzle, Retract};
use hashbrown::HashSet;

use super::*;
use crate::board::unmove::Manner;
use crate::check::retractions;

#[test]
fn each_move_played_is_among_the_unmoves_and_passes_the_filter() {
    let mut manners = HashSet::new();
    for seed in seeds(100) {
        let mut before = Position::initial();
        for (played, after) in random_game(seed) {
            let undoes = |unmove: &crate::Unmove| {
                let earlier = after.back(*unmove);
                unmove.played() == played
                    && (earlier.kinds, earlier.colors) == (before.kinds, before.colors)
            };
            let unmove = after
                .plausible_unmoves()
                .find(undoes)
                .unwrap_or_else(|| panic!("{played} to {after}"));
            manners.insert((unmove.manner, unmove.captured.is_some()));
            before = after;
        }
    }
    assert_eq!(manners.len(), 6, "{manners:?}");
    assert!(manners.contains(&(Manner::Castling, false)));
}

#[test]
fn each_unmove_that_passes_the_filter_plays_forward() {
    for seed in seeds(40) {
        for (_, after) in random_game(seed).into_iter().step_by(25) {
            for unmove in after.plausible_unmoves() {
                let before = after.before(unmove).unwrap();
                assert!(
                    before.successors().any(|next| next == (unmove.played(), after)),
                    "{unmove} from {after}"
                );
            }
        }
    }
}

#[test]
fn predecessors_are_the_inverse_of_successors() {
    for seed in seeds(20) {
        for pair in random_game(seed)[..].windows(2).take(60) {
            let (before, (played, after)) = (pair[0].1, pair[1]);
            let earlier: Vec<_> =
                after.predecessors().filter(|earlier| earlier.0 == played).collect();
            assert!(earlier.contains(&(played, before)), "{played} from {before}");
            assert!(
                earlier
                    .iter()
                    .all(|(_, earlier)| earlier.successors().any(|next| next == (played, after)))
            );
        }
    }
}

#[test]
fn the_generator_agrees_with_trying_everything() {
    for seed in seeds(100) {
        let mut rng = Rng::with_seed(seed);
        let mut before = Position::initial();
        for (played, after) in random_game(seed) {
            let special = after.castling != before.castling
                || before.en_passant().or(after.en_passant()).is_some();
            before = after;
            if !special && played.promotion().is_none() && rng.u8(..60) > 0 {
                continue;
            }
            let sample = if rng.bool() { after } else { disturbed(after, &mut rng) };
            if crate::rules::form::flaw(&sample).is_none() {
                let found: HashSet<_> =
                    sample.unmoves().map(|unmove| (unmove, sample.back(unmove))).collect();
                assert_eq!(found, retractions::all(&sample).into_iter().collect(), "{sample}");
                assert_eq!(sample.perft(1), found.len() as u64);
            }
        }
    }
}

#[test]
fn perft_counts_the_lines_of_unmoves() {
    let start = position("2kr4/8/3P4/8/8/8/8/Q4RK1 b - -");
    let lines = start.unmoves().map(|unmove| retractions::all(&start.back(unmove)).len() as u64);
    assert_eq!(start.perft(2), lines.sum());
}

#[test]
fn the_filter_drops_impossible_checks_and_material() {
    let names = |unmoves: &mut dyn Iterator<Item = crate::Unmove>| {
        unmoves.map(|unmove| unmove.to_string()).collect::<Vec<_>>()
    };
    let start = Position::initial();
    assert_eq!(start.unmoves().count(), 20);
    assert_eq!(names(&mut start.plausible_unmoves()), ["Na6-b8", "Nc6-b8", "Nf6-g8", "Nh6-g8"]);

    let knights = position("7k/8/8/8/8/1n6/2n5/1K6 b - -");
    assert!(names(&mut knights.unmoves()).contains(&"Ka1-b1".into()));
    assert!(!names(&mut knights.plausible_unmoves()).contains(&"Ka1-b1".into()));
}
