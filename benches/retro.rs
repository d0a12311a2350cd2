//! Backward perft, legality, forced last moves and proof games.

use std::time::Duration;

use criterion::Criterion;
use gamecore::{Budget, Puzzle};
use retrochess::{Length, Piece, Position, legality, proof_games, unplay};

fn position(fen: &str) -> Position {
    fen.parse().expect("a FEN")
}

/// The end of a seeded game in which pawns move whenever a coin says so, so that many promote.
fn promoted(seed: u64) -> Position {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut now = Position::initial();
    for _ in 0..160 {
        let mut options: Vec<_> = now.successors().collect();
        rng.shuffle(&mut options);
        let by_pawn = |option: &&(retrochess::Move, _)| {
            now.units(now.to_move(), Piece::Pawn).has(option.0.from())
        };
        let quiet = |option: &&(retrochess::Move, _)| now.unit_on(option.0.to()).is_none();
        let chosen =
            options.iter().find(by_pawn).filter(|_| rng.bool()).or(options.iter().find(quiet));
        now = chosen.map_or(now, |option| option.1);
    }
    now
}

fn retro(criterion: &mut Criterion) {
    let budget = Budget::new().with_time(Duration::from_secs(60));
    let sparse = position("q4N2/1p5k/8/8/6P1/4Q3/1K1PB3/7r b - -");
    criterion.bench_function("perft 4", |b| b.iter(|| sparse.perft(4)));

    let games: Vec<_> = (0..10).map(promoted).collect();
    criterion.bench_function("ten games", |b| {
        b.iter(|| assert!(games.iter().all(|goal| legality(goal, &budget).known() == Some(true))));
    });

    // Karl Scherer's 19 forced plies.
    let scherer = position("nrbqrk2/bppppBNQ/1PP2RNN/1K1PPRBp/4N1pP/5p2/6P1/8 b - -");
    criterion.bench_function("unplay", |b| b.iter(|| unplay(&scherer, &budget)));

    // Tibor Orbán's proof game in exactly four moves.
    let orban = position("rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR w KQ -");
    criterion.bench_function("proof game", |b| {
        b.iter(|| proof_games(&orban, Length::Plies(8), 2, &budget))
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    retro(&mut criterion);
    criterion.final_summary();
}
