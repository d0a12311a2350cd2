use std::sync::LazyLock;

use gamecore::reference::search_forward;
use gamecore::{Stop, Verdict};
use hashbrown::HashMap;

use super::*;
use crate::search::Pruning;
use crate::{
    Diagram, FactsReport, Flaw, Game, LegalityReport, Length, legality, proof_games, unplay,
};

/// Karl Scherer's problems of 19 and 4 forced plies.
const SCHERER: [(&str, &str); 2] = [
    (
        "nrbqrk2/bppppBNQ/1PP2RNN/1K1PPRBp/4N1pP/5p2/6P1/8 b - -",
        "g4f6 g8f8 f6g8 f7f6 e6f7 f6f5 d6f6 f5f4 g5f5 g6g5 h5g6 g5g4 h6g5 h7h6 g6h7 h6h5 g8h6 f4f3 h8g6",
    ),
    ("2QRNbqr/pk1pBppp/RppKp3/P2N4/8/7P/2P1P1P1/5B2 b - -", "b7b6 c8b7 a8b7 c7c8q"),
];

fn moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|played| played.parse().unwrap()).collect()
}

#[test]
fn positions_of_random_games_get_games() {
    let mut found = 0;
    let count = seeds(40).end;
    for seed in 0..count {
        let goal = random_game(seed).last().unwrap().1;
        match legality(&goal, &nodes(30_000)) {
            Verdict::Yes(game) => {
                assert_eq!(Game::new(game.moves().iter().copied()).unwrap().position(), goal);
                found += 1;
            }
            Verdict::No(argument) => panic!("{goal}: {argument}"),
            Verdict::Unknown(_) => {}
        }
    }
    assert!(found * 10 >= count * 9, "{found} of {count}");
}

#[test]
fn a_game_has_exactly_the_rights_and_the_en_passant_field_asked_for() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kq -",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - e3",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq -",
    ] {
        let game = legality(&position(fen), &nodes(1_000_000)).yes().expect(fen);
        assert_eq!(game.check(&position(fen)), Ok(()));
        assert!(
            game.check(&position(fen).with_castling(cozy_chess::Square::A1.bitboard())).is_err()
        );
    }
}

/// The cage opens only by `Nc6+ Nb8 Nxb8 axb8=B`, with a shield that is not on the board.
#[test]
fn a_cage_that_an_uncaptured_unit_opens_is_legal() {
    let goal = position("KBrk4/1pppRp2/1p2p3/8/8/8/8/8 b - -");
    assert_eq!(legality(&goal, &nodes(10_000_000)).yes().map(|game| game.position()), Some(goal));
}

/// For each length up to four plies, the number of games to each position.
static SHORT_GAMES: LazyLock<Vec<HashMap<Position, usize>>> = LazyLock::new(|| {
    let mut lengths = vec![HashMap::<_, usize>::from([(Position::initial(), 1)])];
    for plies in 0..4 {
        let mut next = HashMap::new();
        for (position, count) in &lengths[plies] {
            position.successors().for_each(|(_, after)| *next.entry(after).or_default() += count);
        }
        lengths.push(next);
    }
    lengths
});

#[test]
fn short_proof_games_agree_with_plain_search() {
    let shortest = |goal| proof_games(&goal, Length::Shortest, 1, &Budget::new()).unwrap();
    for seed in seeds(30) {
        let goal = random_game(seed).iter().take(4).next_back().unwrap().1;
        let plain = SHORT_GAMES.iter().position(|positions| positions.contains_key(&goal));
        assert_eq!(Some(shortest(goal).games()[0].moves().len()), plain, "{goal}");
    }
    let goal = random_game(0)[1].1;
    let plain = search_forward(&Position::initial(), |position| *position == goal, &Budget::new());
    assert_eq!(shortest(goal).games()[0].moves(), plain.yes().unwrap());
}

#[test]
fn all_games_of_a_length_are_found() {
    let mut counts: Vec<_> = SHORT_GAMES[4].clone().into_iter().collect();
    counts
        .sort_by_cached_key(|(position, count)| (std::cmp::Reverse(*count), position.to_string()));
    for (goal, count) in counts.iter().take(5).chain(counts.iter().step_by(1500)) {
        let found = proof_games(goal, Length::Plies(4), usize::MAX, &Budget::new()).unwrap();
        assert_eq!((found.games().len(), found.stop()), (*count, None), "{goal}");
    }
}

/// Were any bound too high, under castling and en passant above all, the game would be missed.
#[test]
fn the_game_that_was_played_is_among_all_of_its_length() {
    let special = [
        "g2g4 e7e5 f1h3 e8e7 e1f1 e7e6 g4g5 f7f5 g5f6",
        "e2e4 d7d5 g1f3 c8g4 f1b5 b8c6 e1g1 d8d7 f1e1 e8c8",
        "h2h4 g7g5 h4g5 g8f6 g5g6 f8h6 g6g7 a7a6 g7h8n",
    ];
    let random = seeds(25).map(|seed| random_game(seed).iter().take(8).map(|ply| ply.0).collect());
    let mut finished = 0;
    for played in special.into_iter().map(moves).chain(random) {
        let game = Game::new(played).unwrap();
        let length = Length::Plies(game.moves().len() as u32);
        let found = proof_games(&game.position(), length, usize::MAX, &nodes(30_000)).unwrap();
        assert!(found.stop().is_some() || found.games().contains(&game), "{game}");
        assert!(found.stop().is_none() || finished >= special.len());
        finished += usize::from(found.stop().is_none());
    }
    assert!(finished > 15);
}

#[test]
fn a_rook_may_castle_and_then_be_captured() {
    for played in [
        "g1f3 f7f6 e2e4 g8h6 f1c4 h6f5 e1g1 f5g3 a2a4 g3f1",
        "g1f3 d7d5 f3e5 c8f5 a2a3 b8a6 b2b3 d8d6 h2h3 e8c8 e5f7 h7h6 f7d8",
    ] {
        let game = Game::new(moves(played)).unwrap();
        let plies = game.moves().len() as u32;
        let search = |length, most| proof_games(&game.position(), length, most, &Budget::new());
        assert!(search(Length::Plies(plies), usize::MAX).unwrap().games().contains(&game));
        assert_eq!(search(Length::Shortest, 1).unwrap().plies(), plies);
    }
}

#[test]
fn the_shortest_game_to_a_diagram_is_the_shortest_over_its_fields() {
    let shortest = |text: &str| {
        text.parse::<Diagram>().unwrap().proof_games(Length::Shortest, 9, &Budget::new()).unwrap()
    };
    let board = "rnbqkbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBQKBNR";
    assert_eq!(shortest(board).games(), [Game::new(moves("e2e3")).unwrap()]);
    assert_eq!(shortest(&format!("{board} w")).plies(), 8);

    // Each side to move fails for a reason of its own, and both are told.
    let illegal = shortest("k6R/8/8/8/8/8/8/K6r");
    let text = illegal.to_string();
    assert!(illegal.refutation().is_some() && illegal.stop().is_none());
    assert!(text.contains("yet Black is in check") && text.contains("yet White is in check"));
}

#[test]
fn a_list_of_games_keeps_to_its_memory_and_says_so() {
    let budget = Budget::new().with_memory(1 << 20);
    let found = proof_games(&Position::initial(), Length::Plies(100), usize::MAX, &budget).unwrap();
    assert_eq!(found.stop(), Some(Stop::Memory));
    assert!((1..(1 << 20) / 300).contains(&found.games().len()));
    assert!(found.to_string().contains("stopped (out of memory), so there may be more"));
}

#[test]
fn every_search_charges_all_its_nodes_and_gives_back_all_its_memory() {
    type Search = fn(&Position, &Budget) -> Option<Stop>;
    let searches: [Search; 4] = [
        |goal, budget| legality(goal, budget).stop(),
        |goal, budget| FactsReport::new(&Diagram::from(*goal), budget).stop(),
        |goal, budget| unplay(goal, budget).stop(),
        |goal, budget| proof_games(goal, Length::Shortest, 1, budget).unwrap().stop(),
    ];
    let goal = position(SCHERER[0].0);
    for search in searches {
        let job = nodes(500).start();
        assert_eq!(search(&goal, &job.remaining()), Some(Stop::Nodes));
        assert_eq!((job.progress().nodes(), job.progress().memory()), (500, 0));
        let job = Budget::new().with_memory(32 << 10).start();
        assert_eq!(search(&goal, &job.remaining()), Some(Stop::Memory));
        assert!(job.progress().nodes() > 0 && job.progress().memory() == 0);
    }
}

#[test]
fn the_fillings_of_a_diagram_share_one_budget_and_spend_all_of_it() {
    let diagram = "r1b1k2r/p1p1p1pp/1p3p2/8/8/P7/1PPPPPPP/2BQKB2".parse().unwrap();
    let spend = |limit| {
        let meter = nodes(limit).start();
        (LegalityReport::new(&diagram, &meter.remaining()).stop(), meter.progress().nodes())
    };
    let (stop, needed) = spend(u64::MAX);
    assert_eq!(stop, None);
    assert_eq!(spend(needed), (None, needed));
    assert_eq!(spend(needed / 2), (Some(Stop::Nodes), needed / 2));
}

#[test]
fn orbans_problem_has_one_solution_in_four_moves_though_three_and_a_half_are_enough() {
    let goal = position("rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR w KQ -");
    let found = proof_games(&goal, Length::Plies(8), 2, &Budget::new()).unwrap();
    assert_eq!(found.games().len(), 1);
    assert_eq!(found.games()[0].to_string(), "1. e4 e6 2. Bb5 Ke7 3. Bxd7 c6 4. Be8 Kxe8");
    assert!(proof_games(&goal, Length::Plies(7), 2, &Budget::new()).unwrap().games().is_empty());
    assert!(proof_games(&goal, Length::Plies(401), 1, &Budget::new()).is_err());
}

#[test]
fn the_shortest_game_to_an_illegal_position_is_a_refutation() {
    let found = proof_games(
        &position("4k3/8/8/8/8/4P3/1K1PRP2/4b3 b - -"),
        Length::Shortest,
        1,
        &Budget::new(),
    )
    .unwrap();
    assert!(found.games().is_empty() && found.stop().is_none() && found.refutation().is_some());
}

#[test]
fn a_forced_tail_agrees_with_the_game_that_was_played() {
    let mut forced = 0;
    for seed in seeds(30) {
        let mut game = random_game(seed);
        // Positions with a check, or just after a double step, are the likeliest to have a tail.
        let early = || game.iter().take(60).map(|ply| ply.1);
        let end = early()
            .position(|after| after.en_passant().is_some())
            .or_else(|| early().position(|after| after.in_check(after.turn)));
        game.truncate(end.unwrap_or(0) + 1);
        let (played, goal): (Vec<_>, _) =
            (game.iter().map(|ply| ply.0).collect(), game.last().unwrap().1);
        let verdict = unplay(&goal, &nodes(20_000));
        assert_ne!(verdict.known(), Some(false), "{goal}");
        let Some(tail) = verdict.yes() else { continue };
        assert!(played.ends_with(&tail.moves()), "{goal}");
        assert_eq!(tail.check(&goal, &Budget::new()), Verdict::Yes(()), "{goal}");
        for (ply, pair) in tail.plies().iter().zip(game.windows(2).rev()) {
            let before = pair[0].1;
            let after = pair[1].1;
            let victim = (before.side(after.turn) - after.side(after.turn)).next_square();
            assert!(
                ply.captured().contains(&victim.and_then(|square| before.piece_on(square))),
                "{goal}"
            );
            forced += 1;
        }
    }
    assert!(forced >= 5, "{forced}");
}

#[test]
fn scherers_claims_hold() {
    for (fen, forced) in SCHERER {
        let tail = unplay(&position(fen), &nodes(10_000_000)).yes().unwrap();
        assert_eq!((tail.moves(), tail.stop()), (moves(forced), None));
        assert_eq!(tail.check(&position(fen), &Budget::new()), Verdict::Yes(()));
        assert!(matches!(
            tail.check(&Position::initial(), &Budget::new()),
            Verdict::No(Flaw::Retractions { .. })
        ));
    }
}

#[test]
fn out_of_budget_a_tail_has_the_plies_so_far_and_the_open_rivals() {
    let goal = position(SCHERER[0].0);
    let forced = moves(SCHERER[0].1);
    let meter = Budget::new().start();
    assert_eq!(crate::verdict::legality::decide(&goal, Pruning::ALL, &meter).known(), Some(true));
    let tail = unplay(&goal, &nodes(meter.progress().nodes() + 20)).yes().unwrap();
    assert!(forced.ends_with(&tail.moves()) && tail.stop() == Some(Stop::Nodes));
    assert!(!tail.open_rivals().is_empty() && tail.to_string().contains("open at the ply before"));
    assert_eq!(tail.check(&goal, &Budget::new()), Verdict::Yes(()));
}
