//! Known games of realistic length, rich in the moves that bounds tend to get wrong: castling, en
//! passant, promotion, and the capture of a rook that has castled or of a promoted unit.

use std::cell::Cell;

use cozy_chess::{BitBoard, Board, Piece, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::seeds;
use crate::board::forward;
use crate::board::geometry::{EMPTY, attacks, beside, height, rank};
use crate::board::unmove::Manner;
use crate::{Game, Move, Position, Unmove};

/// One ply of a known game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownPly {
    pub(crate) before: Position,
    pub(crate) unmove: Unmove,
    pub(crate) after: Position,
    /// Whether it captures a rook that has castled.
    pub(crate) takes_castled_rook: bool,
    /// Whether it captures a promoted unit.
    pub(crate) takes_promoted: bool,
}

impl KnownPly {
    pub(crate) fn is_special(&self) -> bool {
        self.unmove.manner != Manner::Plain || self.takes_castled_rook || self.takes_promoted
    }

    /// Where the victim stood, if there is one.
    pub(crate) fn grave(&self) -> Option<Square> {
        (self.before.side(self.after.turn) - self.after.side(self.after.turn)).next_square()
    }

    /// The squares that each moving unit leaves and enters: for castling, the king's and the rook's.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (Square, Square)> {
        let rook = (self.unmove.manner == Manner::Castling).then(|| self.unmove.rook_path());
        [(self.unmove.from, self.unmove.to)].into_iter().chain(rook)
    }

    /// Where the mover's units on `squares` stood before this ply. Other squares stay.
    pub(crate) fn traced_back(&self, squares: BitBoard) -> BitBoard {
        let moved = self.paths().filter(|path| squares.has(path.1));
        moved.fold(squares, |set, (from, to)| set ^ from.bitboard() ^ to.bitboard())
    }
}

/// The game of these `plies`, which start from the initial position.
pub(crate) fn game_of(plies: &[KnownPly]) -> Game {
    Game::new(plies.iter().map(|ply| ply.unmove.played())).unwrap()
}

/// The beginnings of `game` whose ends make good goals: the whole, and those that end with a
/// special move or just after one.
pub(crate) fn beginnings(game: &[KnownPly]) -> impl Iterator<Item = &[KnownPly]> {
    let all = (1..=game.len()).map(|length| &game[..length]);
    all.filter(|it| it.len() == game.len() || it.iter().rev().take(2).any(KnownPly::is_special))
}

/// Runs `test` on so many games of 20 to 70 plies, the same each time. A failure is shrunk.
pub(crate) fn for_known_games(count: u64, test: &dyn Fn(&[KnownPly])) {
    let cases = seeds(count).end as u32;
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    let games = (any::<bool>(), vec(any::<u32>(), 20..=70));
    let result = TestRunner::new_with_rng(config, rng).run(&games, |(pawns_race, choices)| {
        test(&play(pawns_race, &choices));
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// The game in which each of the `choices` picks one move, by their weights.
fn play(pawns_race: bool, choices: &[u32]) -> Vec<KnownPly> {
    let mut board = Board::default();
    let mut game: Vec<KnownPly> = Vec::new();
    let mut castled = EMPTY;
    let mut promoted = EMPTY;
    for choice in choices {
        let before = Position::of(&board);
        let weigh = |&played: &_| weight(&before, played, castled | promoted, pawns_race);
        let moves = forward::moves(&board);
        let weights: Vec<u32> = moves.iter().map(weigh).collect();
        let Some(mut left) = choice.checked_rem(weights.iter().sum()) else { break };
        let chosen =
            weights.iter().position(|&it| left.checked_sub(it).map(|rest| left = rest).is_none());
        let played = moves[chosen.unwrap()];
        let name = Move::on(&board, played);
        board.play_unchecked(played);

        let after = Position::of(&board);
        let undoes = |it: &Unmove| it.played() == name && after.back(*it).has_units_of(&before);
        let unmove = after.unmoves().find(undoes).unwrap();
        let takes_castled_rook = castled.has(unmove.to);
        let takes_promoted = promoted.has(unmove.to);
        for set in [&mut castled, &mut promoted] {
            let follows = if set.has(unmove.from) { unmove.to.bitboard() } else { EMPTY };
            *set = (*set - unmove.from.bitboard() - unmove.to.bitboard()) | follows;
        }
        match unmove.manner {
            Manner::Castling => castled |= unmove.rook_path().1.bitboard(),
            Manner::Promotion => promoted |= unmove.to.bitboard(),
            _ => {}
        }
        game.push(KnownPly { before, unmove, after, takes_castled_rook, takes_promoted });
    }
    game
}

/// How likely a move is. The units on `prey` are hunted, and seldom run.
fn weight(position: &Position, played: cozy_chess::Move, prey: BitBoard, pawns_race: bool) -> u32 {
    let cozy_chess::Move { from, to, promotion } = played;
    let color = position.turn;
    let piece = position.piece_on(from).unwrap();
    let enemy_prey = prey & position.side(!color);
    let enemy_pawns = position.units(!color, Piece::Pawn);
    let may_castle = !position.castling.is_disjoint(rank(color, 0));
    let is_double_step = piece == Piece::Pawn && height(color, to) == height(color, from) + 2;
    let hits = attacks(color, piece, to, position.occupied());
    match piece {
        Piece::King if position.side(color).has(to) => 3000,
        Piece::Pawn if position.en_passant() == Some(to) => 3000,
        _ if enemy_prey.has(to) => 3000,
        _ if promotion.is_some() => 300,
        _ if prey.has(from) || position.castlers().has(from) || height(color, to) == 0 => 1,
        _ if !hits.is_disjoint(enemy_prey) => 600,
        _ if is_double_step && !beside(to.bitboard()).is_disjoint(enemy_pawns) => 300,
        Piece::Pawn if pawns_race && height(color, from) > 2 => 250,
        Piece::Pawn if height(color, from) == 1 => 15,
        _ if may_castle && height(color, from) == 0 => 80,
        Piece::Knight if height(color, to) > height(color, from) => 30,
        _ => 6,
    }
}

/// Each test that walks games takes at least these, so none passes for want of a special move.
#[test]
fn the_first_games_are_rich_in_every_special_move() {
    let kinds: [fn(&KnownPly) -> bool; 6] = [
        |ply| ply.unmove.manner == Manner::Castling && ply.unmove.to.file() == cozy_chess::File::G,
        |ply| ply.unmove.manner == Manner::Castling && ply.unmove.to.file() == cozy_chess::File::C,
        |ply| ply.takes_castled_rook,
        |ply| ply.unmove.manner == Manner::EnPassant,
        |ply| ply.unmove.manner == Manner::Promotion,
        |ply| ply.takes_promoted,
    ];
    let counts = [const { Cell::new(0) }; 6];
    for_known_games(24, &|game| {
        for (is_kind, count) in kinds.iter().zip(&counts) {
            count.update(|count| count + game.iter().filter(|ply| is_kind(ply)).count());
        }
    });
    assert!(counts.iter().all(|count| count.get() >= 5), "{counts:?}");
}
