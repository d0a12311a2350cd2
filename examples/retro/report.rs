//! An answer, for people and for programs.

use common::Status;
use gamecore::{Budget, Meter};
use retrochess::{BitBoard, Game, Move, Tail};
use serde_json::Value;

pub struct Report {
    pub status: Status,
    pub json: Value,
    pub text: String,
    pub games: Vec<Game>,
    pub tail: Option<Tail>,
}

impl Report {
    pub fn new(finished: bool, json: Value, text: String) -> Self {
        let status = if finished { Status::Answered } else { Status::Unfinished };
        Report { status, json, text, games: Vec::new(), tail: None }
    }
}

pub fn uci(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}

pub fn games(games: &[Game]) -> Value {
    games.iter().map(|game| uci(game.moves())).collect()
}

pub fn squares(set: BitBoard) -> Value {
    set.into_iter().map(|square| square.to_string()).collect()
}

/// The budget for the first of `searches` that are still to run on one clock.
pub fn share(clock: &Meter, searches: usize) -> Budget {
    let left = clock.remaining();
    left.time().map(|time| time / searches as u32).into_iter().fold(left, Budget::with_time)
}
