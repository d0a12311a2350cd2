//! Records: each format's meaning, its faults, and writing it back.

use hexboard::record::{Action, Format, Reader, Record};
use hexboard::{Color, Error, Move, Position};

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn brief(position: &Position) -> String {
    let [black, white] = Color::ALL.map(|color| position.stones(color));
    format!("{} / {black} / {white} / {}", position.size(), position.to_move())
}

const GOLEM: &str = r"(;FF[4]EV[null]PB[a\]PW[b;]]SZ[5]RE[B];W[ad];B[swap];W[cb];B[resign])";

#[rustfmt::skip]
pub const SAMPLES: &[(&str, Format, &str)] = &[
    ("(;GM[11];B[a1];W[k11])", Format::Sgf, "11x11 / a1 / k11 / Black"),
    ("(\n;FF[4] GM[11] SZ [4:3]\n;AB[a1]\n [b1]AW[d3]PL[B])", Format::Sgf, "4x3 / a1 b1 / d3 / Black"),
    ("(;SZ[4]AB[a1:b2];AE[a2]AW[b1];W[d4])", Format::Sgf, "4x4 / a1 b2 / b1 d4 / Black"),
    ("(;SZ[4]AB[a1];C[counted])", Format::Sgf, "4x4 / a1 / - / White"),
    ("(;SZ[4];AB[a1]AW[b1:d1])", Format::Sgf, "4x4 / a1 / b1 c1 d1 / Black"),
    ("'''Blue'''\u{a0}to\u{a0}move: <hexboard size=2/>", Format::HexWiki, "2x2 / - / - / White"),
    ("(;SZ[4];B[a1](;W[b1])(;W[c1];B[d1]))", Format::Sgf, "4x4 / a1 / b1 / Black"),
    ("(;SZ[4];B[a2]BL[9];W[swap-pieces];B[c3])", Format::Sgf, "4x4 / c3 / b1 / White"),
    ("(;SZ[4];B[a2];W[swap-pieces];W[c3])", Format::Sgf, "4x4 / a2 / c3 / Black"),
    ("(;AP[PlayHex]SZ[4];B[a2];W[swap-pieces];W[resign])", Format::Sgf, "4x4 / - / b1 / Black"),
    ("(;SZ[4];B[a2];W[swap-sides];W[pass];B[];W[forfeit])", Format::Sgf, "4x4 / a2 / - / White"),
    (r"(;SZ[4]C[\];B[a1\] <hex> https://hexworld.org/board/#5,a1];B[b2])", Format::Sgf, "4x4 / b2 / - / White"),
    // Swaps, as each program means them.
    ("(;AP[HexGui:0.9.GIT]SZ[4];B[a2];W[swap-pieces])", Format::Sgf, "4x4 / a2 / - / White"),
    ("(;AP[HexGui:0.2]SZ[4:3];B[a2];W[swap-pieces];W[c3])", Format::Sgf, "4x3 / a2 / c3 / Black"),
    ("(;AP[HexGui:1.0.]SZ[4];B[a2];W[swap-pieces];B[resign])", Format::Sgf, "4x4 / a2 / - / White"),
    ("(;AP[HexGui:1.0.]SZ[4];B[a2];W[swap-pieces];B[c3])", Format::Sgf, "4x4 / c3 / b1 / White"),
    ("(;AP[HexGui:0.10.GIT]SZ[4];B[a2];W[swap-pieces];W[c3])", Format::Sgf, "4x4 / - / b1 c3 / Black"),
    ("(;GM[11]SZ[4]AB[a2];W[swap-pieces])", Format::Sgf, "4x4 / - / b1 / Black"),
    ("(;SZ[4];B[a1];W[b1];B[swap-pieces];W[d4])", Format::Sgf, "4x4 / a2 / a1 d4 / Black"),
    // The turn after a set-up.
    ("(;AP[HexGui:0.10.GIT]SZ[3]AB[a1])", Format::Sgf, "3x3 / a1 / - / Black"),
    ("(;SZ[3]PL[W];AB[a1]AW[b1])", Format::Sgf, "3x3 / a1 / b1 / White"),
    ("(;AP[HexGui:0.10.GIT]SZ[3];B[a1]PL[B])", Format::Sgf, "3x3 / a1 / - / Black"),
    ("(;SZ[3];PL[W]W[a1])", Format::Sgf, "3x3 / - / a1 / Black"),
    ("(;SZ[3];B[a1]IP[];W[b1])", Format::Sgf, "3x3 / a1 / - / White"),
    ("(;GM[11]SZ[5]AW[aa:ba];B[ab];W[cc])", Format::Sgf, "5x5 / a2 / a1 b1 c3 / Black"),
    ("(;GM[11]SZ[5]SO[littlegolem.net];W[ad];B[cb])", Format::LittleGolem, "5x5 / a4 / c2 / Black"),
    (GOLEM, Format::LittleGolem, "5x5 / c2 / d1 / White"),
    ("https://hexworld.org/board/#6x5r9c1,:pf1c2:rw", Format::HexWorld, "6x5 / c2 / f1 / White"),
    ("See (https://hexworld.org/board/#5n,a2:sc3,d4e5).", Format::HexWorld, "5x5 / c3 / b1 / White"),
    ("#5,a2:Sc3", Format::HexWorld, "5x5 / a2 / c3 / Black"),
    ("https://hexworld.org/board/#7", Format::HexWorld, "7x7 / - / - / Black"),
    ("https://playhex.org/hexplorer#11c1,h4e7f9", Format::HexWorld, "11x11 / h4 f9 / e7 / White"),
    ("11r9c1,b4h4", Format::HexWorld, "11x11 / b4 / h4 / Black"),
    ("5,a2:sc3", Format::HexWorld, "5x5 / c3 / b1 / White"),
    ("5,a1b2,c3", Format::HexWorld, "5x5 / a1 / b2 / Black"),
    ("#4x3c1", Format::HexWorld, "4x3 / - / - / Black"),
    ("Game #3, a win: [here](https://hexworld.org/board/#5,a1)!", Format::HexWorld, "5x5 / a1 / - / White"),
    ("http://www.trmph.com/hex/board#13,a12m1", Format::Trmph, "13x13 / a12 / m1 / Black"),
    (r#"<hexboard size="3x5" xcontents="R e3" contents="R a1 1:b2 B c1 2:c2 E *:d3 S e1"/>"#, Format::HexWiki, "5x3 / a1 b2 / c1 c2 / Black"),
    (r#"Blue to play. <hexboard size=4 contents='S red:area(a1,c1,a3) R a1--c1 B (area(a2,b2,a3) -a2) R ↑:d4'/>"#, Format::HexWiki, "4x4 / a1 b1 c1 d4 / b2 a3 / White"),
    ("<hex>R3 C4 Q1 Vc1 Hd3 Sa1 R1b2</hex>", Format::HexWiki, "4x3 / c1 b2 / d3 / White"),
    ("<hex>R3 C3 Ma1 Mb2 Mc3 *a2 +a3</hex>", Format::HexWiki, "3x3 / a1 c3 / b2 / White"),
    ("<hex>R3 C3 B0a1 R9b2</hex>", Format::HexWiki, "3x3 / b2 / a1 / Black"),
    ("<!-- <hexboard size=2/> -->\n<hexboard size=3 edges=all visible=all/> Blue's turn", Format::HexWiki, "3x3 / - / - / White"),
    ("<hexboard size=3/> It is enough for Blue to play b2, or Blue to play at a3.", Format::HexWiki, "3x3 / - / - / Black"),
    ("Blue to move: <hexboard size=3/>\n\nWith Red to move it is easy.", Format::HexWiki, "3x3 / - / - / White"),
    ("4x4 pass pass", Format::MoveList, "4x4 / - / - / Black"),
    ("4x3", Format::MoveList, "4x3 / - / - / Black"),
    ("5,a1,b2", Format::MoveList, "5x5 / a1 / b2 / Black"),
    ("4x4 a1 b2 # as in https://hexworld.org/board/#5,c3", Format::MoveList, "4x4 / a1 / b2 / Black"),
    ("5x4\n1. a2 b2\n2. c3, pass # a remark", Format::MoveList, "5x4 / a2 c3 / b2 / Black"),
    ("size 5: 1.a2 2.swap 3.c3 resign", Format::MoveList, "5x5 / c3 / b1 / White"),
    ("5 B a2 W swap-sides white b2c3", Format::MoveList, "5x5 / a2 c3 / b2 / White"),
    ("# https://hexworld.org/board/#5,a1\nX. / .O", Format::Diagram, "2x2 / a1 / b2 / Black"),
];

#[test]
fn each_format_is_recognised_and_means_what_its_programs_mean() {
    for &(text, format, position) in SAMPLES {
        let record = read(text);
        assert_eq!(
            (record.format(), &*brief(record.position())),
            (Some(format), position),
            "{text}"
        );
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for &(text, _, position) in SAMPLES {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}\n{text}\n\n").replace('\n', "\r\n").into_bytes();
        for bytes in [utf16, windows, text.replace('\n', "\r").into_bytes()] {
            assert_eq!(brief(Reader::new().read(&bytes).unwrap().position()), position, "{text}");
        }
    }
    let latin = Reader::new().read(b"(;SZ[3]PB[Ren\xe9];B[B2])").unwrap();
    assert_eq!(
        (latin.player(Color::Black), &*brief(latin.position())),
        (Some("René"), "3x3 / b2 / - / White")
    );
    assert_eq!(read(&GOLEM.to_uppercase()).position(), read(GOLEM).position());
    assert_eq!(
        Color::ALL.map(|it| read(GOLEM).player(it).map(String::from)),
        [Some(r"a\".into()), Some("b;]".into())]
    );
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        ("(;SZ[5];B[c3]\n;W[c3])", "line 2, column 4: c3 is already occupied"),
        ("(;SZ[5];B[f1])", "column 11: f1 is off the 5x5 board"),
        ("(;GM[1]SZ[19];B[pd])", "GM[1] is not Hex"),
        ("(;SZ[19];B[pd];W[dp])", "\"pd\" is not a cell"),
        ("(;SZ[5];B[a1]", "expected a closing )"),
        ("(;SZ[5];B[a1", "expected a ] that closes"),
        ("(;SZ[5];B[a1]);W[b1])", "column 15: expected nothing of the game"),
        ("(;SZ[5];B[a1]W[b1])", "one move in a node"),
        ("(;SZ[5];SZ[6])", "both 5x5 and 6x6"),
        ("(;SZ[5]AB[a1]AW[a1])", "a1 is given to both"),
        (r#"<hexboard size="3" contents="B a1"/>"#, "whose turn"),
        ("(;SZ[5];B[a1];W[swap])", "ambiguous"),
        ("5x5 a1 b1 swap-pieces", "only in reply to the first move"),
        ("(;SZ[1];B[a1];W[swap-pieces])", "the game is over"),
        ("(;SZ[5];B[a1](;W[b1])(;W[a1]))", "a1 is already occupied"),
        ("https://hexworld.org/board/#6x5,a1:s", "needs a square board"),
        ("https://hexworld.org/board/#25,a1", "from 1 to 19"),
        ("https://hexworld.org/board/#5,a1:x", "column 33: expected :s"),
        ("https://hexworld.org/board/#5,a1b1\nc1d1", "line 2, column 1: this is ambiguous"),
        ("HTTPS://HEXWORLD.ORG/BOARD/#5,A2:S", "either kind of swap"),
        ("https://example.org/games/1", "a HexWorld or trmph link"),
        (r#"<hexboard size="3x5" contents="R a4"/>"#, "a4 is off the 5x3 board"),
        (r#"<hexboard contents="R a1"/>"#, "size of the board is not given"),
        (r#"<hexboard size="3" contents="a1"/>"#, "expected R, B, E or S"),
        (
            r#"<hexboard size="3" content="R a1"/>"#,
            "expected the attribute contents, but found \"content\"",
        ),
        (
            r#"<hexboard szie="3" contents="R a1"/>"#,
            "expected the attribute size, but found \"szie\"",
        ),
        (
            r#"<hexboard size="3" visible="-a1" contents="R 1:b2"/>"#,
            "column 29: the diagram shows only a part",
        ),
        (r#"<hexboard size="3" edges="bottom" contents="R b2"/>"#, "only a part of a board"),
        ("https://hexworld.org/board/#11,a1b1\n0c3", "cut off from the link"),
        ("https://hexworld.org/board/#5,a2\n:sc3", "cut off from the link"),
        ("https://trmph.com/havannah/board#8,a1b2", "a HexWorld or trmph link"),
        ("5x5 Black: a1 b2 White: c3 d4", "column 15: this is ambiguous"),
        ("a1 b2", "size of the board is not given"),
        ("5x5 1. a1 2. b2 4. c3", "column 17: expected the number of the next move"),
        ("5x5 a1 oops", "column 8: expected a move"),
    ] {
        let error = text.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn what_is_assumed_or_irregular_gets_a_warning() {
    for (text, warning) in [
        ("(;SZ[5];B[a1];B[b1];B[c1])", "line 1, column 17: this move is out of turn"),
        ("(;SZ[5];B[resign];B[a1])", "after the game was given up"),
        ("(;SZ[5];B[a2];W[swap-pieces])", "old HexGui"),
        ("(;SZ[5];B[a1];W[b1];B[swap-sides])", "answers no first move"),
        ("(;SZ[5]AW[a1])", "the one with fewer stones"),
        ("5x5 a2 swap", "taken as swap-pieces"),
        ("#5,a1\n#5,b1", "there are 2 games"),
        (r#"<hexboard size="3" contents="R a1"/>"#, "stones were counted"),
        (r#"<hexboard size="3" visble="-a1" contents="R 1:b2"/>"#, "column 20: this attribute"),
    ] {
        let record = read(text);
        let warnings: Vec<_> = record.warnings().collect();
        assert!(matches!(warnings[..], [only] if only.contains(warning)), "{text}: {warnings:?}");
    }
    assert_eq!(read(GOLEM).warnings().count(), 0);
}

#[test]
fn the_reader_can_be_told_the_game_the_size_and_the_turn() {
    let games = b"(;SZ[3];B[a1])\nthe second:\n(;SZ[4];B[b2])";
    let second = Reader::new().with_game(2).read(games).unwrap();
    assert_eq!((second.games(), &*brief(second.position())), (2, "4x4 / b2 / - / White"));
    assert!(matches!(
        Reader::new().with_game(3).read(games),
        Err(Error::NoSuchGame { games: 2, .. })
    ));
    let sized = Reader::new().with_size("4".parse().unwrap());
    assert_eq!(brief(sized.read(b"B2").unwrap().position()), "4x4 / b2 / - / White");
    assert!(sized.read(games).unwrap_err().to_string().contains("both 4x4 and 3x3"));
    let told = Reader::new().with_to_move(Color::White).read(b"(;SZ[3]AW[a1])").unwrap();
    assert_eq!(brief(told.position()), "3x3 / - / a1 / White");
}

#[test]
fn each_diagram_of_a_page_gets_its_own_caption() {
    let turns = |page: &str| -> Vec<Option<Color>> {
        let page = page.replace('@', "<hexboard size=3/>");
        let diagrams = Reader::new().collection(page.as_bytes()).unwrap();
        diagrams.games().map(|game| Some(game.ok()?.position().to_move())).collect()
    };
    let [black, white] = Color::ALL.map(Some);
    for (page, wanted) in [
        ("@ Blue to move.\n@", [white, black]),
        ("@\nHorizontal to move: @", [black, white]),
        ("@\n\nBlue to move.\n@", [black, white]),
        ("== 1 ==\n@\n\nBlue to play.\n== 2 ==\n@", [white, black]),
        ("Red to move.\n@\nBlue to move.\n@", [black, white]),
        ("@\nBlue to move.\n@\nRed to move.", [white, black]),
        ("@\nBlue to move.\n@", [None, None]),
    ] {
        assert_eq!(turns(page), wanted, "{page}");
    }
}

#[test]
fn a_fault_in_a_later_game_has_its_place_in_the_file() {
    let file = Reader::new().collection(b"(;SZ[3])\n(;SZ[3]) (;SZ[3];B[d1])").unwrap();
    assert!(file.game(2).is_ok() && !file.has_other_text());
    assert!(file.game(3).unwrap_err().to_string().starts_with("line 2, column 20: d1 is off"));
    assert!(Reader::new().collection(b"(;SZ[3]) and so on").unwrap().has_other_text());
}

#[test]
fn nothing_that_was_read_is_missing_from_the_sgf() {
    for (text, kept) in [
        (r"(;GM[11]SZ[5]LB[a1:x\:y][b1:z]C[a:b])", r"LB[a1:x\:y][b1:z]C[a:b]"),
        ("(;GM[11]SZ[5];B[ab]LB[cc:ab]TR[aa:bb])", "B[a2]LB[c3:ab]TR[a1:b2]"),
        ("#5,a1,b2", ";B[a1]IP[]\n;W[b2]"),
        ("# Hein\nX./.. # 1942\nWhite to play and win", "C[Hein\n\n1942\n\nWhite to play and win]"),
        ("# a game\n5x5 a1 # weak\nb2", "C[a game]\n;B[a1]C[weak]\n;W[b2]"),
    ] {
        assert!(read(text).sgf().contains(kept), "{}", read(text).sgf());
    }
    let record = read("(;SZ[5]PB[Ann]C[x];B[a1](;W[b1]C[y])(;W[c1]))");
    assert!(record.missing_from(&read(&record.sgf())).is_empty());
    let missing = record.missing_from(&read(&record.hexworld().unwrap()));
    assert_eq!(missing, ["1 variation", "2 comments", "1 other property"]);
}

#[test]
fn changing_the_turn_or_taking_a_move_back_loses_no_notes() {
    let mut record = read("(;SZ[5]C[keep];B[a2]C[this too];W[c3])");
    record.set_to_move(Color::White);
    assert_eq!(brief(read(&record.sgf()).position()), "5x5 / a2 / c3 / White");
    assert!(record.take_back() && record.take_back() && record.take_back() && !record.take_back());
    record.play(Color::Black, "e5".parse::<Action>().unwrap()).unwrap();
    record.bookmark();
    assert!(record.sgf().ends_with("C[keep]\n(;B[a2]C[this too])\n(;B[e5]IP[]))\n"));
    assert_eq!(read(&record.sgf()).position(), record.position());
}

#[test]
fn seeking_counts_swaps_and_passes_but_not_set_up_or_resigning() {
    let mut record = read("(;SZ[4];AB[a1]AW[b1];W[c1];B[pass];W[d1];B[resign])");
    let mut after = |moves| record.seek(moves).map(|()| brief(record.position()));
    assert_eq!(after(0).unwrap(), "4x4 / a1 / b1 / White");
    assert_eq!(after(2).unwrap(), "4x4 / a1 / b1 c1 / White");
    assert!(matches!(after(4), Err(Error::NoSuchMove { moves: 3, .. })));
    let cut = record.truncated();
    assert_eq!((cut.moves(), cut.position()), (2, record.position()));
}

#[test]
fn what_is_written_reads_back() {
    for &(text, ..) in SAMPLES {
        let record = read(text);
        assert_eq!(read(&record.sgf()).sgf(), record.sgf());
        assert_eq!(read(&record.truncated().sgf()).position(), record.position(), "{text}");
        assert_eq!(read(&record.hexwiki()).position(), record.position(), "{text}");
        match record.hexworld() {
            Ok(link) => assert_eq!(read(&link).position(), record.position(), "{link}"),
            Err(error) => {
                let is_beyond_links = text.contains("AE") || text.contains("B[swap-pieces]");
                assert!(error == Error::NoLink && is_beyond_links, "{text}");
            }
        }
    }
    let link = "https://hexworld.org/board/#5c1,a2:sc3,d4:p:rb";
    assert_eq!(read(link).hexworld().unwrap(), link);
    assert!(
        read("(;SZ[3]DT[2020]XY[1][2];B[a1]BL[5])").sgf().contains("DT[2020]XY[1][2]\n;B[a1]BL[5]")
    );
}

#[test]
fn a_swap_of_pieces_stays_one_even_if_white_moves_next() {
    let mut record = read("5x5 a2");
    record.play(Color::White, Move::SwapPieces).unwrap();
    record.play(Color::White, "c3".parse::<Action>().unwrap()).unwrap();
    assert_eq!(read(&record.sgf()).position(), record.position());
}

#[test]
fn names_and_comments_stay_text() {
    let nasty = "<script>]\\];B[a1])\n(;é\\";
    let mut record = read("3x3 b2");
    record.set_player(Color::White, nasty);
    record.comment(nasty);
    record.label("a1".parse().unwrap(), nasty);
    let back = read(&record.sgf());
    assert_eq!((back.player(Color::White), back.current().comment()), (Some(nasty), Some(nasty)));
    assert_eq!((back.games(), back.position()), (1, record.position()));
    assert!(!(record.hexwiki() + &record.hexworld().unwrap()).contains("script"));
}

#[test]
fn mutated_records_never_panic_and_those_accepted_read_back() {
    let mut rng = fastrand::Rng::with_seed(1942);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..40_000 / SAMPLES.len() {
        for (text, ..) in SAMPLES {
            let mut bytes = text.as_bytes().to_vec();
            for _ in 0..rng.usize(1..4) {
                let (at, donor) =
                    (rng.usize(..bytes.len()), SAMPLES[rng.usize(..SAMPLES.len())].0.as_bytes());
                let from = rng.usize(..donor.len());
                match rng.u8(..5) {
                    0 => bytes[at] = rng.u8(..),
                    1 => bytes[at] = donor[from],
                    2 => bytes.truncate(at + 1),
                    3 if bytes.len() > 1 => drop(bytes.remove(at)),
                    _ => drop(
                        bytes.splice(at..at, donor[from..].iter().copied().take(rng.usize(..12))),
                    ),
                }
            }
            match Reader::new().read(&bytes) {
                Ok(record) => {
                    accepted += 1;
                    let end = |record: &Record| *record.main_line().last().unwrap().position();
                    assert_eq!(end(&read(&record.sgf())), end(&record), "{}", bytes.escape_ascii());
                }
                Err(error) => refused += usize::from(!error.to_string().is_empty()),
            }
        }
    }
    assert!(accepted > 3000 && refused > 3000, "{accepted} {refused}");
}

#[test]
fn input_past_a_limit_is_refused_quickly() {
    let wiki = |contents: String| format!("<hexboard size=\"5\" contents=\"R {contents}\"/>");
    for (text, limit) in [
        ("(;".repeat(3_000_000), "4 MiB"),
        ("(;".repeat(1_000_000), "1,000 nested"),
        ("(;)".repeat(1_000_000), "20,000 games"),
        (format!("({})", ";".repeat(1_000_000)), "20,000 nodes"),
        (format!("(;C{})", "[]".repeat(1_000_000)), "100,000 values"),
        (format!("(;{})", "C[]".repeat(1_000_000)), "100 properties"),
        (format!("#5,{}", ":p".repeat(1_000_000)), "20,000 nodes"),
        (format!("5x5 a1 {}", "pass ".repeat(100_000)), "20,000 nodes"),
        (wiki("(".repeat(10_000)), "16 nested"),
        (wiki("a1 ".repeat(100_000)), "16 KiB"),
        ("#".repeat(1_000_000), "64 KiB"),
    ] {
        let started = std::time::Instant::now();
        let error = text.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(limit) && started.elapsed().as_secs() < 5, "{limit}: {error}");
    }
    let deepest = format!("{}{}", "(;".repeat(Record::MAX_DEPTH), ")".repeat(Record::MAX_DEPTH));
    assert_eq!(read(&read(&deepest).sgf()).main_line().count(), Record::MAX_DEPTH);
}
