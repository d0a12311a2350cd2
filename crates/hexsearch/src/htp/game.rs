//! The commands that set up and play a game.

use std::time::Duration;

use gamecore::{Budget, Game};
use hexboard::record::{Action, Reader};
use hexboard::{Color, Move, Position, Size};

use super::analyze::asked;
use super::args::{Args, Failure, Reply};
use super::board::Board;
use super::{Engine, limited};
use crate::cell_list::list;

/// The time for a move if nothing else limits it.
const MOVE_TIME: Duration = Duration::from_secs(1);
/// The time for a move if only `max_games` limits it. Scripts for MoHex set that far higher than
/// this engine's nodes could reach, and rely on MoHex's own limit of 10 s.
const COUNTED_MOVE_TIME: Duration = Duration::from_secs(10);

impl Engine {
    fn restart(&mut self, board: Board) {
        self.board = board;
        self.settings.clocks = [self.settings.game_time; 2];
    }

    pub(super) fn move_budget(&self, position: &Position, budget: &Budget) -> Budget {
        let settings = &self.settings;
        // About a quarter of the empty cells are each player's still to fill.
        let moves_left = position.empty().len() as u32 / 4 + 4;
        let share = settings.clocks[position.to_move() as usize].map(|left| left / moves_left);
        let time = settings.move_time.into_iter().chain(share).min().or(budget.time());
        let fallback = match settings.move_nodes {
            Some(_) => Some(COUNTED_MOVE_TIME),
            None => budget.nodes().is_none().then_some(MOVE_TIME),
        };
        let nodes = settings.move_nodes.into_iter().chain(budget.nodes()).min();
        nodes.into_iter().fold(limited(budget, time.or(fallback)), Budget::with_nodes)
    }

    fn decide(&mut self, color: Color, budget: &Budget) -> Action {
        let position = self.board.facing(color);
        let budget = self.move_budget(&position, budget);
        self.listen();
        self.player.take_turn(&position, self.board.turns(), self.settings.allow_swap, &budget).0
    }

    fn spell(&self, action: Action) -> String {
        let is_short = self.settings.on_little_golem && action == Move::SwapPieces.into();
        if is_short { "swap".to_owned() } else { action.to_string() }
    }
}

pub(super) fn boardsize(engine: &mut Engine, args: Args<'_>) -> Reply {
    engine.restart(Board::new(Size::new(args.number(0)?, args.number(args.words.len() - 1)?)?));
    Ok(String::new())
}

pub(super) fn clear_board(engine: &mut Engine, _: Args<'_>) -> Reply {
    engine.restart(Board::new(engine.board.size()));
    Ok(String::new())
}

fn action(word: &str) -> Result<Action, Failure> {
    Ok(if word.eq_ignore_ascii_case("swap") { Move::SwapPieces.into() } else { word.parse()? })
}

pub(super) fn play(engine: &mut Engine, args: Args<'_>) -> Reply {
    engine.board.play(args.color()?, action(args.words[1])?).map(|()| String::new())
}

pub(super) fn play_game(engine: &mut Engine, args: Args<'_>) -> Reply {
    let mut board = Board::new(engine.board.size());
    for word in args.words {
        board.play(board.position().to_move(), action(word)?)?;
    }
    engine.restart(board);
    Ok(String::new())
}

pub(super) fn undo(engine: &mut Engine, _: Args<'_>) -> Reply {
    engine.board.undo().map(|()| String::new())
}

pub(super) fn load(engine: &mut Engine, args: Args<'_>) -> Reply {
    let path = args.words[0];
    let in_file = |error: &dyn std::fmt::Display| Failure(format!("cannot load {path:?}: {error}"));
    let bytes = (engine.loader)(path).map_err(|error| in_file(&error))?;
    let mut record = Reader::new().read(&bytes).map_err(|error| in_file(&error))?;
    if args.words.len() > 1 {
        record.seek(args.number(1)?.min(record.moves()))?;
    }
    engine.restart(Board::from_record(&record));
    Ok(String::new())
}

pub(super) fn genmove(engine: &mut Engine, args: Args<'_>) -> Reply {
    let color = args.color()?;
    let meter = args.budget.start();
    let action = engine.decide(color, &meter.remaining());
    if !action.gives_up() {
        engine.board.answer(color, action)?;
    }
    let clock = &mut engine.settings.clocks[color as usize];
    *clock = clock.map(|left| left.saturating_sub(meter.progress().elapsed()));
    Ok(engine.spell(action))
}

pub(super) fn suggest(engine: &mut Engine, args: Args<'_>) -> Reply {
    let color = asked(engine, args)?.to_move();
    let action = engine.decide(color, args.budget);
    Ok(engine.spell(action))
}

pub(super) fn legal_moves(engine: &mut Engine, args: Args<'_>) -> Reply {
    Ok(list(asked(engine, args)?.moves()))
}

pub(super) fn final_score(engine: &mut Engine, _: Args<'_>) -> Reply {
    Ok(engine.position().winner().map_or("cannot score", |it| ["B+", "W+"][it as usize]).to_owned())
}
