use fastrand::Rng;
use impartial::{Budget, Error, MAX_HEAP, Position, Rules, RulesError, Sequence, Solver, Take};

use crate::oracle::{self, game};

#[test]
fn spellings_of_one_game_are_equal_and_print_as_text_that_reads_back() {
    for same in [
        &["0.77", ".77", "0·77", " 0.7700 ", "Kayles", "hex:0.77", "take:1/012,2/012"][..],
        &["0.137", "Dawson's Chess", "dawson"],
        &["sub:1,3,4", "sub:{4, 3, 1, 3}", "0.3033"],
        &["hex:0.3F", "HEX:.3f"],
        &["grundy", "take:0/2/unequal"],
        &["treblecross", "0.007"],
        &["officers", "0.6"],
        &["4.0", "4.", "take:0/2"],
    ] {
        for text in same {
            assert_eq!(game(text), game(same[0]));
            assert_eq!(game(&game(text).to_string()), game(text));
        }
    }
    assert_eq!(game("·770").to_string(), "0.77");
    assert_ne!(game("scholes"), game("0.211"));
}

#[test]
fn bad_rules_get_an_error_that_names_the_cause() {
    let error = |text: &str| text.parse::<Rules>().unwrap_err();
    assert_eq!(error("0.78"), RulesError::Digit { found: '8', column: 4, radix: 8 });
    assert_eq!(error("hex:0.3G"), RulesError::Digit { found: 'g', column: 8, radix: 16 });
    assert_eq!([error("sub:"), error("take:"), error(".")], [const { RulesError::Empty }; 3]);
    for text in ["sub:0,1", "2.7", "1.7", "take:0/1"] {
        assert_eq!(error(text), RulesError::NotShrinking);
    }
    for text in
        ["sub:1,-2", "sub:1,,2", "sub:1,99999999999999999999", "take:1/1,2", "take:1/1,2/1/big"]
    {
        assert!(matches!(error(text), RulesError::Item { item: 2, .. }), "{text}");
    }
    for text in ["", "77", "10.7", "chess", "oct:0.7", "hex:"] {
        assert!(matches!(error(text), RulesError::Unknown(_)), "{text}");
    }
    for text in ["sub:1000000001", "take:256/2", "take:1/4", &format!("0.{}", "3".repeat(256))] {
        assert!(matches!(error(text), RulesError::OverLimit { .. }), "{text}");
    }
    assert!(matches!(error("take:1/1,1/1/min2"), RulesError::Conflict(..)));
    assert_eq!(error("take:1/3/unequal"), RulesError::Unequal(Take::new(1, 3).unequal()));
    assert_eq!(error("take:1/23/unequal"), error("take:1/3/unequal"));
    assert!(matches!(Rules::subtraction(1..), Err(RulesError::TooManyMoves { .. })));
}

#[test]
fn the_options_are_those_of_the_definition_and_are_what_is_allowed() {
    let random = &mut Rng::with_seed(1);
    let candidates = oracle::sums(3, 12);
    for spec in (0..100).map(|_| oracle::random(random, 3)) {
        let rules = oracle::rules(&spec);
        for heap in 0..=12 {
            let mut wanted: Vec<Vec<u64>> = Vec::new();
            oracle::each_option(&spec, heap, |left| {
                wanted.push(left.iter().map(|&h| h as u64).collect())
            });
            assert_eq!(rules.options(heap as u64).unwrap().collect::<Vec<_>>(), wanted);
            assert!(
                candidates
                    .iter()
                    .all(|left| rules.allows(heap as u64, left) == wanted.contains(left))
            );
        }
    }
}

#[test]
fn a_custom_rule_that_does_not_shrink_the_heap_is_refused_everywhere() {
    let rules = Rules::custom("stuck", |n: u64| vec![vec![if n == 7 { 7 } else { n - 1 }]]);
    let (position, budget) = (Position::new(&rules, [9]).unwrap(), &Budget::new());
    for error in [
        rules.options(7).err(),
        Sequence::new(&rules).value(9, budget).err(),
        Solver::new().solve(&position, budget).err(),
        Solver::new().with_misere(true).solve(&position, budget).err(),
    ] {
        assert!(matches!(error, Some(Error::NotShrinking { heap: 7, left: 7 })));
    }
}

#[test]
fn a_heap_over_the_limit_is_refused() {
    assert!(matches!(Position::new(&Rules::nim(), [MAX_HEAP + 1]), Err(Error::HeapTooLarge(_))));
    let value = Sequence::new(&game("0.77")).value(u64::MAX, &Budget::new());
    assert!(matches!(value, Err(Error::HeapTooLarge(u64::MAX))));
}
