//! Notation and diagrams.

use crate::common::{config, positions};
use hexboard::{Cell, CellSet, Color, Diagram, Error, Mark, Position, Size};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn what_is_written_parses_back(position in positions(60)) {
        let marked = Diagram::new(&position)
            .with_mark(position.empty(), Mark::Query)
            .with_mark(position.stones(Color::Black).neighbours(position.size()), Mark::Star);
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        prop_assert_eq!(marked.to_string().parse(), Ok(position));
        prop_assert_eq!(position.size().to_string().parse(), Ok(position.size()));
        prop_assert_eq!(position.empty().to_string().parse(), Ok(position.empty()));
    }

    #[test]
    fn a_damaged_diagram_is_refused_or_is_a_position(
        position in positions(60),
        edits in prop::collection::vec((any::<usize>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = position.to_string().into_bytes();
        for (at, byte) in edits {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        match Diagram::read(&bytes, None) {
            Ok(read) => prop_assert_eq!(read.to_string().parse(), Ok(read)),
            Err(error) => prop_assert!(error.to_string().len() < 200),
        }
    }
}

#[test]
fn other_spellings_give_the_same_position() {
    let wanted = Position::setup(
        "3x2".parse().unwrap(),
        "A1,c2".parse().unwrap(),
        "b1".parse().unwrap(),
        "Blue".parse().unwrap(),
    );
    let text = "  a b c\n1 X O .\n 2 . . X\nWhite to move";
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    for bytes in [
        text.as_bytes(),
        b"xo./..x",
        b"R B -\n - - R\nBlue to play.",
        b"B,W,.\r\n.,.,B\r\n",
        b"to-move: WHITE\r\r1 X O . 1\r2 . . X 2\rA B C",
        b"\xef\xbb\xbf# Caf\xe9 / puzzle\nX\tO\t. # top\n\n.\t.\tX",
        b"XO.\n..X\n#####\n# -----",
        b"XO. # 1\n..X",
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Diagram::read(bytes, None), wanted, "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_caption_names_the_player_to_move_wherever_it_stands() {
    let wanted = "X.. / ... / ... / Black to move".parse::<Position>();
    for text in [
        "X..\n...\n...\nBlack to play and win",
        "Puzzle 3: Red to move.\nX..\n...\n...",
        "Boxed in (Black's turn)\nX..\n...\n...",
        "X..\n...\n...\n-- Black moves first --",
        "X..\n...\n...\nSide to move: black",
        "X..\n...   Black to move\n...",
        "X../.../...Black to move",
        "1 X . .\n2 . . .\n3 . . . 3, Black to move",
        "X..\n...\n...\n# Black to play",
        "# White to move was too easy\nX..\n...\n...\nblack,to,move",
    ] {
        assert_eq!(text.parse(), wanted, "{text}");
    }
}

#[test]
fn what_may_or_may_not_be_a_row_is_refused() {
    for (text, place, cause) in [
        ("# . .\n. O .\n. . .\nBlack to move", "line 1, column 1", "looks like a cell"),
        (". . #\n. O #", "line 1, column 5", "looks like a cell"),
        ("..O/#../...", "line 1, column 5", "looks like a cell"),
        ("X..\n...\nWhite to move: ...", "line 3, column 15", "a part of the caption"),
        ("---\nX..\n...", "line 1, column 1", "ruled line"),
        ("X..\n...\n...\n\n.O.\n...\n...", "line 5, column 1", "a second diagram"),
        ("a b\nX.\n..\na b\n.O\n..", "line 5, column 1", "a second diagram"),
        ("# Red to move\n..\n# Blue to move", "line 3, column 1", "both players"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_name_of_the_mover_settles_what_b_means() {
    for (turn, color) in [("red", Color::White), ("white", Color::Black)] {
        let position: Position = format!("B./../{turn} to move").parse().unwrap();
        assert_eq!(position.stones(color).len(), 1);
    }
}

#[test]
fn a_fault_in_a_diagram_names_its_place() {
    let tall = "..\n".repeat(20);
    for (text, line, column, error) in [
        ("X.\n.Z", 2, 2, Error::BadSymbol('Z')),
        ("X./.0.", 1, 5, Error::BadSymbol('0')),
        ("...\n ..", 2, 2, Error::RowLength { expected: 3, found: 2 }),
        ("a b\n...", 2, 1, Error::RowLength { expected: 2, found: 3 }),
        ("1 ..\n3 ..", 2, 1, Error::RowNumber { expected: 2, found: "3".into() }),
        ("..\n.B", 2, 2, Error::AmbiguousStone),
        ("RB\nW.", 1, 2, Error::AmbiguousStone),
        ("..\ngreen to move", 2, 1, Error::BadColor("green".into())),
        ("red to move\n..\nblue to move", 3, 1, Error::RepeatedTurn),
        (&".".repeat(20), 1, 1, Error::SizeOutOfRange("20x1".into())),
        (&tall, 20, 1, Error::SizeOutOfRange("2x20".into())),
    ] {
        assert_eq!(text.parse::<Position>(), Err(Error::At { line, column, error: error.into() }));
    }
}

#[test]
fn a_diagram_that_is_no_position_is_refused() {
    assert_eq!("# a comment\n a b".parse::<Position>(), Err(Error::EmptyDiagram));
    assert_eq!(" ".repeat(70_000).parse::<Position>(), Err(Error::DiagramTooLong));
    assert_eq!(Diagram::read(b"\0\xff\xfe", None), Err(Error::NotText));
    assert_eq!("XX/..".parse::<Position>(), Err(Error::UnknownTurn { black: 2, white: 0 }));
    assert_eq!(Diagram::read(b"XX/..", Some(Color::White)).unwrap().to_move(), Color::White);
}

#[test]
fn bad_cells_and_sizes_are_named() {
    for text in
        ["", "a", "a0", "a20", "t1", "1a", "a+1", "é1", "aé", "a1b2", "a99999999999999999999"]
    {
        assert_eq!(text.parse::<Cell>(), Err(Error::BadCell(text.into())));
    }
    for text in ["", "x", "5x", "5x5x5", "-1", "five"] {
        assert_eq!(text.parse::<Size>(), Err(Error::BadSize(text.into())));
    }
    for text in ["0x5", "20", "5x99999999999999999999999"] {
        assert_eq!(text.parse::<Size>(), Err(Error::SizeOutOfRange(text.into())));
    }
    let (cell, size): (Cell, Size) = ("c3".parse().unwrap(), "2".parse().unwrap());
    let setup = |size, white| Position::setup(size, cell.into(), white, Color::Black);
    assert_eq!("c3 a1 C3".parse::<CellSet>(), Err(Error::Repeated(cell)));
    assert_eq!(setup(size, CellSet::EMPTY), Err(Error::OffBoard { cell, size }));
    assert_eq!(setup(Size::MAX, cell.into()), Err(Error::BothColors(cell)));
}
