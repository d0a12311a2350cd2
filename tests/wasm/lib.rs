//! The solvers where there are no threads and no files, and a `usize` has 32 bits.
//!
//! Each exported function is a test, which `wasm.test.js` calls. A failed assertion traps.

#![cfg(target_family = "wasm")]

use std::error::Error;
use std::time::Duration;

use gamecore::{Budget, Stop, Verdict};
use hexsearch::hexboard::{self, Color};
use impartial::{MAX_HEAP, Proof, Sequence};
use pegsol::{Goal, Problem};
use retrochess::Length;

type Outcome = Result<(), Box<dyn Error>>;

/// None of them can be had, and the solvers must do without.
const THREADS: usize = 4;

/// A problem by Karl Scherer. The shortest game to it is far out of reach.
const SCHERER: &str = "2QRNbqr/pk1pBppp/RppKp3/P2N4/8/7P/2P1P1P1/5B2 b - -";

/// Far more than a puzzle takes. It is there so that the clock is read.
fn ample() -> Budget {
    Budget::new().with_time(Duration::from_secs(120))
}

/// The script holds the tests whose names end in `out_of_time` to this.
fn brief() -> Budget {
    Budget::new().with_time(Duration::from_millis(200))
}

fn hex_is_solved_and_checked() -> Outcome {
    let puzzle = hexboard::Position::setup(
        "5x5".parse()?,
        "a2 e4".parse()?,
        "b2 c3".parse()?,
        Color::Black,
    )?;
    let solver = hexsearch::Solver::new().with_threads(THREADS).with_proof(true);
    let proof = solver.solve_all(&puzzle, &ample()).proof().ok_or("no proof")?.to_string();
    let claim = hexboard::proof::check(proof.as_bytes(), &ample())?;
    assert_eq!((claim.winner(), claim.winning_moves()), (Color::Black, "a3".parse()?));
    Ok(())
}

fn hex_runs_out_of_time() -> Outcome {
    let puzzle =
        hexboard::Position::setup("11x11".parse()?, "a2".parse()?, "k9".parse()?, Color::Black)?;
    let solution = hexsearch::Solver::new().with_threads(THREADS).solve(&puzzle, &brief());
    assert_eq!((solution.winner(), solution.stop()), (None, Some(Stop::Time)));
    Ok(())
}

fn retro_is_solved_and_checked() -> Outcome {
    let position: retrochess::Position =
        "rn1qkbnr/pppppppp/8/8/8/2P5/P1PPPPPP/RNBQKBNR b KQkq -".parse()?;
    let argument = retrochess::legality(&position, &ample()).no().ok_or("not refuted")?;
    assert_eq!(argument.check(&position, &ample()), Verdict::Yes(()));

    let mate: retrochess::Position =
        "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq -".parse()?;
    let found = retrochess::proof_games(&mate, Length::Shortest, 10, &ample())?;
    // White's two moves may come in either order.
    assert_eq!((found.plies(), found.games().len(), found.stop()), (4, 2, None));
    found.games().iter().try_for_each(|game| game.check(&mate))?;
    Ok(())
}

fn retro_runs_out_of_time() -> Outcome {
    let games = retrochess::proof_games(&SCHERER.parse()?, Length::Shortest, 1, &brief())?;
    assert_eq!((games.games().len(), games.stop()), (0, Some(Stop::Time)));
    Ok(())
}

fn heaps_are_solved_and_checked() -> Outcome {
    let solver = impartial::Solver::new().with_threads(THREADS);
    let solution = solver.solve(&"scholes 3 4 5 6".parse()?, &ample())?;
    let moves = solution.winning_moves(&ample()).collect::<Result<Vec<_>, _>>()?;
    assert_eq!(moves.iter().map(ToString::to_string).collect::<Vec<_>>(), ["3 -> 2"]);

    for (game, period, largest) in [("kayles", 12, 1), ("hex:0.3F", 6, MAX_HEAP / 2 - 1)] {
        let mut sequence = Sequence::new(&game.parse()?).with_threads(THREADS);
        assert_eq!(sequence.find_period(&ample())?.period(), period);
        assert_eq!(sequence.value(MAX_HEAP, &ample())?.get(), largest);
        let proof: Proof = sequence.proof().ok_or("no proof")?.to_string().parse()?;
        assert_eq!(proof.check(&ample()).known(), Some(true));
    }
    Ok(())
}

fn heaps_run_out_of_time() -> Outcome {
    let outcome = Sequence::new(&"0.6".parse()?).with_threads(THREADS).find_period(&brief());
    assert_eq!(outcome.err().and_then(|error| error.stop()), Some(Stop::Time));
    Ok(())
}

/// The numbers in a file must not wrap round in 32 bits, nor may a refused allocation trap.
fn a_huge_claim_is_refused_or_out_of_memory() -> Outcome {
    let claim = |game: &str, values: &str| {
        format!(
            "heapproof 1 game {game} preperiod 0 period 2 saltus 0 mask 0 alternating 0 \
             values {values}"
        )
        .parse::<Proof>()
    };
    assert_eq!(claim("sub:1", "0 4294967295")?.check(&ample()).known(), Some(false));
    let unlimited = ample().with_memory(usize::MAX);
    let verdict = claim("take:1/1,1000000000/1,1/2/min1000000000", "0 1")?.check(&unlimited);
    assert_eq!(verdict.stop(), Some(Stop::Memory));
    Ok(())
}

fn pegs_are_solved_and_checked() -> Outcome {
    let solver = pegsol::Solver::new().with_threads(THREADS);
    let problem = |name| Problem::new(pegsol::Position::named(name)?, Goal::Pegs(1));
    let solution = solver.solve(&problem("triangle5")?, &ample()).yes().ok_or("not solved")?;
    assert_eq!((solution.jumps().len(), solution.proof().check(&ample())), (13, Verdict::Yes(())));
    assert_eq!(solver.count(&problem("triangle5")?, &ample()), Verdict::Yes(29_760.into()));
    let argument = solver.solve(&problem("french")?, &ample()).no().ok_or("not refuted")?;
    assert_eq!(argument.proof().check(&ample()), Verdict::Yes(()));
    Ok(())
}

fn pegs_run_out_of_time() -> Outcome {
    let start = pegsol::Position::named("french")?;
    let counted = pegsol::Solver::new().with_threads(THREADS).reachable(&start, &brief());
    assert_eq!(counted.err(), Some(Stop::Time));
    Ok(())
}

#[allow(unsafe_code)]
#[link(wasm_import_module = "test")]
unsafe extern "C" {
    /// Throws this text. The script only reads it, so any pointer is safe.
    safe fn fail(text: *const u8, len: usize);
}

fn run(test: fn() -> Outcome) {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        fail(text.as_ptr(), text.len());
    }));
    test().unwrap();
}

macro_rules! export {
    ($($test:ident,)*) => {$(
        const _: () = {
            // Nothing else is linked under a name that begins so.
            #[allow(unsafe_code)]
            #[unsafe(export_name = concat!("test_", stringify!($test)))]
            extern "C" fn exported() {
                run($test);
            }
        };
    )*};
}

export! {
    hex_is_solved_and_checked,
    hex_runs_out_of_time,
    retro_is_solved_and_checked,
    retro_runs_out_of_time,
    heaps_are_solved_and_checked,
    heaps_run_out_of_time,
    a_huge_claim_is_refused_or_out_of_memory,
    pegs_are_solved_and_checked,
    pegs_run_out_of_time,
}
