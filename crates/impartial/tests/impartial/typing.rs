//! Positions and moves as people type them.

use impartial::{ParseError, Position, Rules, parse_heap};

use crate::oracle::game;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn a_heap_is_a_whole_number_in_any_of_its_forms() {
    for text in ["1000000", "1_000_000", "10^6", "1e6", "100E4", " 1000^2 "] {
        assert_eq!(parse_heap(text), Ok(1_000_000), "{text}");
    }
    for text in ["", "1,000", "1.000", "1.5e3", "10^-1", "2^3^2", "1e3^2", "0x10", "٣"] {
        assert!(matches!(parse_heap(text), Err(ParseError::NotNumber(_))), "{text}");
    }
    for text in ["1000000000000000001", "2^64", "19e18"] {
        assert!(matches!(parse_heap(text), Err(ParseError::TooLarge(_))), "{text}");
    }
}

#[test]
fn a_position_reads_back_from_its_text_with_names() {
    let sum = Position::new(&Rules::nim(), [4, 3]).unwrap() + position("kayles 5");
    for text in ["nim 4 3 + kayles 5", "\u{feff}NIM\t3 0 + Kayles\u{a0}5 + nim 4\r\n"] {
        assert_eq!(position(text), sum);
    }
    for position in [sum, position("sub:1,3 4")] {
        assert_eq!(format!("{position:#}").parse(), Ok(position));
    }
    let spaced = Position::from_words(&["Dawson's Chess", "7"]);
    assert_eq!(spaced, Ok(Position::new(&game("0.137"), [7]).unwrap()));
}

#[test]
fn a_number_with_its_digits_in_groups_is_not_taken_for_several() {
    for text in ["nim 10 000", "nim 1\u{202f}500", "nim 2 1\u{a0}250"] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains("may be a heap or part of one"), "{message}");
    }
    assert!(matches!(position("nim 2000").parse_move("2000 1 000"), Err(ParseError::Grouped(_))));
    assert!("sub:2,1,050".parse::<Rules>().unwrap_err().to_string().contains("item 3"));
}

#[test]
fn a_move_is_read_only_if_it_is_exactly_one_legal_move() {
    let sum = position("nim 1 9 9 + kayles 1 9");
    let read = |text| sum.parse_move(text).map(|mv| sum.name_move(&mv));
    for text in ["9 3 4", "9 -> 4 3", "9→3 4", "0.77 9 3 4"] {
        assert_eq!(read(text).unwrap(), "kayles 9 -> 3 4");
    }
    assert_eq!(read("9 2").unwrap(), "nim 9 -> 2");
    assert_eq!(read("1 0"), Err(ParseError::Ambiguous));
    assert_eq!(read("kayles 9 2"), Err(ParseError::Illegal));
    assert_eq!(read("8 7"), Err(ParseError::NoSuchHeap(8)));
    assert_eq!(read("9"), Err(ParseError::Incomplete));
}

#[test]
fn a_move_keeps_the_heaps_in_order() {
    let sum = position("nim 1 20 + hex:0.FF 1 2 4 4 7 12 + sub:1 3");
    for mv in gamecore::Game::moves(&sum) {
        let after = sum.after(&mv);
        assert_eq!(after.clone() + Position::default(), after, "{mv}");
    }
}
