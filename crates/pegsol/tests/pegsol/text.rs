//! Boards and records as people type them.

use pegsol::{Error, Goal, Hole, Illegal, Jump, Lattice, MAX_TEXT, Position, Record};

fn read(text: &str, lattice: Lattice) -> String {
    Position::parse(text, lattice)
        .map_or_else(|error| error.to_string(), |position| position.to_string())
}

#[test]
fn one_board_can_be_typed_in_many_ways() {
    for text in [
        "_oo_/oo.o/_oo_",
        "_oo/oo.o/_oo/",
        "_oo_ / oo.o / _oo_",
        " oo/oo.o/ oo",
        " OO\nOO:O\n OO\n",
        "\u{feff}\r\n    xx\r\n   xx.x  \r\n    xx\r\n\r\n",
        "_11_\r1101\r_11_",
        "  O O\nO O : O\n  O O",
        "\t  o o\n\to o . o\n\t  o o",
        "   *  *\n\n*  *  .  *\n\n   *  *",
        "\u{a0}●●\n●●○●\n\u{a0}●●",
        ",1,1,\n1,1,0,1\n,1,1,\n,,,",
        ";\"o\";\"o\"\no; o; .; o\n_;o;o;_",
        "\to\to\no\to\t.\to\n\to\to",
        "```text\n_oo_\noo.o\n_oo_\n```",
        "# my board\n_oo_\noo.o\n_oo_",
        "_oo_ # the top\noo.o# o/o, or not\n_oo_\t# row 3",
        "_oo_/oo.o/_oo_ # no. 7/8",
        ",1,1, # top\n1,1,0,1\n,1,1,",
        "# o is a peg\n# foo\n## Board #2 ##\n#2\n_oo_\noo.o\n_oo_",
        "   a b c d\n3    o o\n2  o o . o\n1    o o",
    ] {
        assert_eq!(read(text, Lattice::Orthogonal), "_oo_/oo.o/_oo_", "{text:?}");
    }
}

#[test]
fn staggered_rows_are_read_by_the_lattice() {
    let staggered = "  .\n o o\no o o";
    assert_eq!(read(staggered, Lattice::Triangular), ".__/oo_/ooo");
    assert_eq!(read(".\no o\no o o", Lattice::Triangular), ".__/oo_/ooo");
    assert_eq!(read(" o o\no . o\n o o", Lattice::Triangular), "oo_/o.o/_oo");
    assert_eq!(read(",,.\n,o,,o\no,,o,,o", Lattice::Triangular), ".__/oo_/ooo");
    assert!(read("   o\n  o o\n o   o\no o o o", Lattice::Triangular).contains("no empty hole"));
    assert_eq!(read("o o\n o\no o", Lattice::Diagonal), "o_o/_o_/o_o");
    assert_eq!(read(staggered, Lattice::Diagonal), "__.__/_o_o_/o_o_o");
    assert!(read(staggered, Lattice::Orthogonal).contains("triangular"));
}

#[test]
fn doubtful_text_is_refused_with_its_place_and_cause() {
    for (text, start) in [
        ("ooo\noo?", "line 2, column 3: '?' is not a mark"),
        ("##ooo##\nooo.ooo", "line 1, column 1: '#'"),
        ("##ooo## the top\nooo.ooo", "line 1, column 1: '#'"),
        ("# # o o o # # top\no o o . o o o", "line 1, column 1: '#'"),
        ("##oeo##\nooo.ooo", "line 1, column 1: '#'"),
        ("# # o e o\no o o . o", "line 1, column 1: '#'"),
        ("#N/A,1,1\n1,0,1", "line 1, column 1: '#'"),
        (",#DIV/0!,1\n1,0,1", "line 1, column 2: '#'"),
        ("1,0,1\n1,1,#REF!", "line 2, column 5: '#'"),
        ("oo#oo top\noo.oo", "line 1, column 3: '#'"),
        ("oo # oo # top\noo . oo", "line 1, column 4: '#'"),
        ("```ooo\no.o\n```", "line 1, column 1: '`'"),
        ("* * * *\n* *   *\n* * * *", "line 2: the board has no empty hole"),
        ("oooo\noo o\noooo", "line 2: the board has no empty hole"),
        ("__ooo/oo oo", "line 2: the board has no empty hole"),
        ("1,1,1\n1,,1", "line 2: the board has no empty hole"),
        ("  a b c\n2 o o o\n1 o   o", "line 3: the board has no empty hole"),
        ("xxx\nxox", "line 2: 'x' and 'o' are both marks for a peg"),
        (".1.\n101", "line 2: '.' and '0' are both marks for an empty hole"),
        ("ooooo\no . o", "line 2: this row is spaced out"),
        ("o o o\n o . o\no o o", "line 2: this row is shifted"),
        ("ooo\no.o\n\nooo", "line 4: a blank line"),
        ("\too\noo.o", "line 1: a tab"),
        ("ooo/ o.o/ ooo", "line 2: a space beside a slash"),
        ("ooo//o.o", "line 2: this row is blank"),
        ("ooo,o.o", "line 1: ',' parts single holes"),
        ("  a b\n1 o o\n2 o .", "line 2: this should be row 2"),
        ("", "the board has no holes"),
        ("__/__", "the board has no holes"),
        (&"o".repeat(27), "too many columns"),
        (&"o\n".repeat(257), "too many rows"),
        (&"oo\n".repeat(129), "too many holes"),
        (&" ".repeat(MAX_TEXT + 1), "too many bytes"),
    ] {
        let message = read(text, Lattice::Orthogonal);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_start_with_no_empty_hole_may_have_no_blank_even_at_its_edge() {
    let start = |text| Position::parse_start(text, Lattice::Orthogonal);
    for text in [" oo\nooo", "ooo\noo", "_ooo\n ooo\noooo"] {
        assert!(start(text).unwrap_err().to_string().contains("no empty hole"), "{text:?}");
        assert!(Position::parse(text, Lattice::Orthogonal).is_ok());
    }
    for text in ["ooo\nooo", "_oo\noooo", " oo\no.o", "  a b\n2 _ o\n1 o o"] {
        assert_eq!(start(text).ok(), Some(text.parse().unwrap()), "{text:?}");
    }
}

#[test]
fn one_goal_can_be_typed_in_many_ways_and_a_slip_is_refused() {
    let start: Position = "oo./.oo".parse().unwrap();
    let read = |text| {
        Goal::parse(text, &start).map_or_else(|error| error.to_string(), |goal| goal.to_string())
    };
    for text in ["Complement\r\n", "a1 c2", "C2; A1", "# the goal\ra1,\rc2 # top", "..o/o.."] {
        assert_eq!(read(text), "2 pegs, on c2 and a1", "{text:?}");
    }
    for (text, cause) in [
        ("a1 a1", "a1 is named twice"),
        ("a1 c", "\"c\" is not a hole"),
        ("a3", "the board has no hole a3"),
        ("", "the board has no holes"),
    ] {
        assert!(read(text).starts_with(cause), "{}", read(text));
    }
    assert!(Hole::parse_list(" , ").is_err());
}

#[test]
fn what_is_printed_is_read_back() {
    let odd = Position::parse("__o_./_____/_.o__/_____", Lattice::Both).unwrap();
    let named =
        ["english", "triangle12", "diagonal8x8", "26x1", "1x256"].map(|n| n.parse().unwrap());
    for position in named.into_iter().chain([odd, "_ooo/oo_o".parse().unwrap()]) {
        for text in [format!("{position}"), format!("{position:#}")] {
            assert_eq!(Position::parse(&text, position.board().lattice()), Ok(position.clone()));
        }
    }
    assert_eq!("Z256".parse::<Hole>().unwrap().to_string(), "z256");
    assert!(
        ["", "a", "a0", "a257", "é1", "a+1", "11"].iter().all(|name| name.parse::<Hole>().is_err())
    );
    assert!(matches!("a1".parse::<Jump>(), Err(Error::Name { .. })));
}

#[test]
fn one_record_can_be_written_in_many_ways() {
    for text in [
        "a8-c6 c6-e4 x1-z3",
        "A8 - C6 - E4, X1 -> Z3.",
        "1. a8–c6–e4 2) x1-z3 # the last",
        "\u{feff}a8-c6;\r\nc6-e4xd5;\r\n\r\nx1-z3 x y2\r\n",
        "1. Blue a8 - c6 x b7\n2. Blue c6 - e4 x d5\n3. Blue x1 - z3 x y2 ",
        "Zillions Save Game Version 0.02 HC\nRulesFile=Solitaire.zrf\nVariantName=Diagonal\n\
         1. Blue a8 - c6 x b7\n1. partial 2 Blue c6 - e4 x d5\n2. Blue x1 - z3 x y2",
    ] {
        let jumps: Vec<_> = text.parse::<Record>().unwrap().jumps().collect();
        assert_eq!(format!("{jumps:?}"), "[a8-c6, c6-e4, x1-z3]", "{text:?}");
    }
}

#[test]
fn a_record_with_anything_else_is_refused() {
    for text in [
        "a1",
        "a1-",
        "a1-c1 e1",
        "a1 c1",
        "a1-c0",
        "a1-c1 oops",
        "15-17",
        "1. Blue",
        "a1-c1 x b1 x b1",
        "#2 a1-c1",
        "a1-c1 #3. d1-b1",
        "Zillions Save Game Version 0.02 HC",
    ] {
        let error = format!("d2-d4\n{text}").parse::<Record>().unwrap_err();
        assert!(matches!(error, Error::Syntax { line: 2, .. }), "{text}: {error}");
    }
}

#[test]
fn a_record_must_name_the_peg_that_is_taken() {
    let record: Record = "1. Blue d2 - d4 x c3".parse().unwrap();
    let illegal = record.replay(&"english".parse().unwrap()).unwrap_err();
    assert_eq!(illegal.why(), Illegal::WrongCapture("c3".parse().unwrap()));
}

#[test]
fn no_text_makes_a_reader_panic() {
    let pieces: Vec<_> = "o|o|.|_| | |\n|\n|/|\t|,|a|b|1|2|x|-|é|●|#|\r|a1|\"".split('|').collect();
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
    let start: Position = "oo.".parse().unwrap();
    for _ in 0..30_000 {
        let text: String =
            (0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let _ = (text.parse::<Record>(), Position::named(&text), Goal::parse(&text, &start));
        let _ = Position::parse_start(&text, Lattice::Diagonal);
        for lattice in [Lattice::Orthogonal, Lattice::Triangular] {
            if let Ok(position) = Position::parse(&text, lattice) {
                assert_eq!(
                    Position::parse(&position.to_string(), lattice),
                    Ok(position),
                    "{text:?}"
                );
                read += 1;
            }
        }
    }
    assert!(read > 1000);
}
