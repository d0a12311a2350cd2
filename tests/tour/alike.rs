//! What holds for the solvers of all four games.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gamecore::{Budget, Cancel, Stop};

/// Runs a search that is far too hard on another thread, and cancels it once it reports work.
fn is_cancelled(search: impl FnOnce(&Budget) -> Option<Stop> + Send) {
    let (cancel, (sender, reports)) = (Cancel::new(), mpsc::channel());
    let budget = Budget::new()
        .with_time(Duration::from_secs(60))
        .with_cancel(cancel.clone())
        .with_progress(move |progress| sender.send(progress.nodes()).unwrap());
    thread::scope(|scope| {
        let worker = scope.spawn(move || search(&budget));
        assert!(reports.iter().any(|nodes| nodes > 0), "no work was reported");
        cancel.cancel();
        assert_eq!(worker.join().unwrap(), Some(Stop::Cancelled));
    });
}

#[test]
fn a_hex_search_is_cancelled_from_another_thread() {
    let (solver, empty) =
        (hexsearch::Solver::new(), hexboard::Position::new("11".parse().unwrap()));
    is_cancelled(move |budget| solver.solve_all(&empty, budget).stop());
}

#[test]
fn a_retro_search_is_cancelled_from_another_thread() {
    let (start, length) = (retrochess::Position::initial(), retrochess::Length::Plies(60));
    is_cancelled(|budget| retrochess::proof_games(&start, length, usize::MAX, budget).ok()?.stop());
}

#[test]
fn a_heap_search_is_cancelled_from_another_thread() {
    let mut officers = impartial::Sequence::new(&"officers".parse().unwrap());
    is_cancelled(move |budget| officers.find_period(budget).err()?.stop());
}

#[test]
fn a_peg_search_is_cancelled_from_another_thread() {
    let (solver, start) = (pegsol::Solver::new(), "wiegleb".parse().unwrap());
    is_cancelled(move |budget| solver.reachable(&start, budget).err());
}

/// The compiler checks that solvers and their answers can be sent and shared, and errors boxed.
const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}
    shared::<(Budget, gamecore::Meter, hexvc::Analysis, hexvc::Connections)>();
    shared::<(hexsearch::Solver, hexsearch::Solution, hexsearch::Checkpoint)>();
    shared::<(hexsearch::play::Player, hexsearch::htp::Engine, hexsearch::compose::Composer)>();
    shared::<(hexsearch::explain::Explanation, hexboard::proof::Proof)>();
    shared::<(retrochess::Argument, retrochess::Tail, retrochess::ProofGames)>();
    shared::<(impartial::Solver, impartial::Solution, impartial::Sequence, impartial::Quotient)>();
    shared::<(pegsol::Solver, pegsol::Minimum, pegsol::Atlas, pegsol::Argument)>();
    error::<hexboard::Error>();
    error::<hexboard::proof::ProofError>();
    error::<hexsearch::CheckpointError>();
    error::<retrochess::ParseError>();
    error::<retrochess::Flaw>();
    error::<impartial::Error>();
    error::<impartial::Flaw>();
    error::<pegsol::Error>();
    error::<pegsol::Flaw>();
};
