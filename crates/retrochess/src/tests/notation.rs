use super::*;
use crate::{Diagram, Game, GameError, unplay};

#[test]
fn positions_come_back_from_fen_epd_and_diagrams() {
    for seed in seeds(30) {
        let goal = random_game(seed).last().unwrap().1;
        let epd = format!("{goal:#}");
        let fields = epd.split_once(' ').unwrap().1;
        let drawn = format!("{}\n{fields}", goal.diagram());
        let framed = drawn.replace("\n", " |\r\n  +---+\r\n").replace("h |", "h");
        for text in [
            goal.to_string(),
            format!("{epd} bm e4; id \"a; b\";"),
            format!("\u{feff} {epd}\r\n"),
            format!("# {}\r% two\r{epd} # mate in 2\r\r// end", Position::initial()),
            format!("{epd} c0 \"{}\";id x;", Position::initial()),
            format!("# title\n{drawn} 0 1 id \"a b\";"),
            drawn,
            framed,
        ] {
            assert_eq!(text.parse(), Ok(goal), "{text}");
        }
    }
}

#[test]
fn a_malformed_position_is_refused_with_its_place() {
    for (text, message) in [
        (" ", "empty"),
        ("8/8/8/8/8/8/8 w - -", "7 ranks"),
        ("8/8/8/7/8/8/8/8 w - -", "rank 5 has 7 squares"),
        ("8/8/8/8/8/8/8/8K w - -", "rank 1 has 9 squares"),
        ("8/8/44/8/8/8/8/8 w - -", "rank 6 has two digits"),
        ("8/7Z/8/8/8/8/8/8 w - -", "'Z' on rank 7"),
        ("8/8/8/8/8/8/8/8 x - -", "side to move is \"x\""),
        ("8/8/8/8/8/8/8/8 w KK -", "castling field is \"KK\""),
        ("8/8/8/8/8/8/8/8 w - e4", "en-passant field is \"e4\""),
        ("8/8/8/8/8/8/8/8 w - - 0 1 8/8/8/8/8/8/8/8 w - -", "line 1 has a second position"),
        ("8/8/8/8/8/8/8/8 w - - id a;\n\n8/8/8/8/8/8/8/8 w - - id b;", "line 3 has a second"),
        ("8/8/8/8/8/8/8/8 w - - id \"a;\r8/8/8/8/8/8/8 w - - id b;", "line 2 has a second"),
        ("8/8/8/8/8/8/8/8\n8/8/8/8/8/8/8/8", "line 2 has a second"),
        ("8/8/8/8/8/8/8/8 w - - id a; 8/8 w - - id b;", "text after"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 2", "text after"),
        ("Mate in two\n8/8/8/8/8/8/8/8 w - -", "\"Mate\" on line 1 comes before the FEN"),
        (&format!("{}hgfedcba", "........\n".repeat(8)), "from Black's side"),
        ("# 8/8/8/8/8/8/8/8 w - -", "empty"),
        ("8/8/8/8/8/8/8/8 w -", "en-passant field is missing"),
        ("8/8/8/8/8/8/8/8 w", "castling field is missing"),
        (&"8/".repeat(9000), "limit"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_text_and_no_board_causes_a_panic() {
    let alphabet: Vec<char> = "kKqQrRbBnNpP0189/ -?wae36;.\n|+♔é".chars().collect();
    let ends: Vec<_> = (0..20).map(|seed| random_game(seed).last().unwrap().1).collect();
    let mut parsed = 0;
    for seed in seeds(1500) {
        let mut rng = Rng::with_seed(seed);
        let board =
            (0..rng.u8(..4)).fold(ends[seed as usize % 20], |board, _| disturbed(board, &mut rng));
        let mut text: Vec<char> =
            if rng.bool() { board.to_string() } else { board.diagram() }.chars().collect();
        let at = rng.usize(..text.len());
        text.splice(at..(at + rng.usize(..2)), rng.choice(alphabet.clone()));
        for position in
            String::from_iter(text).parse::<Diagram>().iter().flat_map(Diagram::positions)
        {
            let argument = crate::legality(&position, &nodes(2)).no();
            assert!(argument.is_none_or(|argument| !argument.to_string().is_empty()));
            assert!(position.successors().count() + position.plausible_unmoves().count() < 2000);
            parsed += 1;
        }
    }
    assert!(parsed > 100);
}

#[test]
fn a_bare_diagram_lists_what_its_fields_could_be() {
    let fields = |text: &str| {
        let positions = text.parse::<Diagram>().unwrap().positions();
        positions
            .iter()
            .map(|position| format!("{position:#}").split_once(' ').unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        fields("4k3/8/8/3pP3/8/8/8/4K2R"),
        ["w - -", "w K -", "w - d6", "w K d6", "b - -", "b K -"]
    );
    assert_eq!(fields("4k3/8/8/3pP3/8/8/8/4K2R ? K -"), ["w K -", "b K -"]);
}

/// White can have played Kf5-e4 only if Black had just played g7-g5, allowing an en-passant capture.
#[test]
fn a_predecessor_reads_back_with_its_en_passant_field_open() {
    let after = position("6Bk/7P/5P1P/6pP/4K3/8/8/8 b - -");
    let before = |name| after.before(after.unmoves().find(|it| it.to_string() == name).unwrap());
    let before = before("Kf5-e4").unwrap();
    assert_eq!(before.to_string(), "6Bk/7P/5P1P/5KpP/8/8/8/8 w - ? 0 1");
    assert_eq!(before.to_string().parse(), Ok(before));
    assert_eq!(before.to_string().parse(), Ok(Diagram::from(before)));
    assert!(before.unmoves().any(|unmove| unmove.to_string() == "g7-g5"));
    assert_eq!(position("4k3/8/8/8/8/8/8/4K3 w - ?"), position("4k3/8/8/8/8/8/8/4K3 w - -"));
}

#[test]
fn every_move_is_named_as_uci_names_it() {
    known::for_known_games(24, &|game| {
        for plies in 0..game.len() {
            let opening = known::game_of(&game[..plies]);
            for played in crate::board::forward::moves(opening.board()) {
                let name = cozy_chess::util::display_uci_move(opening.board(), played).to_string();
                assert_eq!(name.parse(), Ok(Move::on(opening.board(), played)));
            }
        }
    });
}

#[test]
fn pgn_has_the_result_of_a_mate_or_a_stalemate() {
    // The last is Sam Loyd's stalemate in ten.
    let loyd = "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 \
                b8c8 f7g6 c8e6";
    let mut file = String::new();
    let mut games = Vec::new();
    for (moves, last, result) in [
        ("f2f3 e7e5 g2g4 d8h4", "Qh4#", "0-1"),
        ("f2f3 e7e5 g2g4", "g4", "*"),
        ("e2e3 f7f6 a2a3 g7g5 d1h5", "Qh5#", "1-0"),
        (loyd, "Qe6", "1/2-1/2"),
    ] {
        let game = Game::new(moves.split(' ').map(|played| played.parse().unwrap())).unwrap();
        let pgn = game.pgn();
        assert!(pgn.contains(&format!("[Result \"{result}\"]\n\n1. ")), "{pgn}");
        assert!(pgn.ends_with(&format!(" {last} {result}\n\n")), "{pgn}");
        assert!(pgn.lines().all(|line| line.len() < 80), "{pgn}");
        file += &pgn;
        games.push(game);
    }
    assert_eq!(crate::pgn(&games).to_string(), file);
    assert!(Game::default().pgn().ends_with("]\n\n*\n\n"));
}

#[test]
fn a_game_is_replayed_and_written_as_pgn() {
    let game = |text: &str| Game::new(text.split(' ').map(|played| played.parse().unwrap()));
    let pgn = game("e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8b4 c7b8n e8g8").unwrap().pgn();
    assert!(
        pgn.ends_with("\n\n1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Bb4 5. cxb8=N O-O *\n\n"),
        "{pgn}"
    );
    assert!(matches!(game("e2e4 e7e5 e4e5"), Err(GameError::Illegal { ply: 3, .. })));
    assert!(game("e2e4 e7e5 g1f3 g8f6 f1e2 f8e7 e1h1").is_err());
    assert!(["e2", "e2e9", "e7e8k", "é2e4"].iter().all(|text| text.parse::<Move>().is_err()));
}

#[test]
fn pictures_are_well_formed_and_the_page_has_a_board_for_each_ply() {
    let goal = position("rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6");
    let svg = goal.svg(None);
    let drawn = roxmltree::Document::parse(&svg)
        .unwrap()
        .descendants()
        .filter(|node| node.has_tag_name("path"))
        .count();
    assert_eq!(drawn, 32);
    let tail = unplay(&goal, &Budget::new()).yes().unwrap();
    assert_eq!(tail.html().matches("<svg").count(), tail.plies().len() + 1);
    assert!(tail.html().contains("Black played f7-f5."));
}
