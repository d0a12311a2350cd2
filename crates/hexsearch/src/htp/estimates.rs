//! The commands that estimate, and the signs that the engine is thinking.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hexboard::Color;

use super::Engine;
use super::analyze::asked;
use super::args::{Args, Failure, Reply};
use crate::analysis::{Assessment, for_color};
use crate::cell_list::list;

/// The milliseconds between two notices. HexGui draws its whole board for each.
const INTERVAL: u64 = 300;

/// Something to show while a command is being carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// A line for a log. It comes only once a GUI has asked for `hexgui-analyze_commands`.
    Status(&'a str),
    /// A block that HexGui draws, to be sent before the reply and the same way. It comes only if live
    /// graphics are on, since other programs would take it for the reply.
    Graphics(&'a str),
}

#[derive(Clone)]
pub(super) struct Listener(Arc<dyn Fn(Notice<'_>) + Send + Sync>);

impl Listener {
    pub fn new(listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Listener {
        Listener(Arc::new(listener))
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

impl Engine {
    /// Lets the listener hear of the next search, as far as the settings allow.
    pub(super) fn listen(&mut self) {
        let Some(Listener(listener)) = self.listener.clone() else { return };
        let (has_gui, draws) = (self.settings.has_gui, self.settings.live_graphics);
        let due = AtomicU64::new(0);
        let observer = move |assessment: &Assessment| {
            let now = assessment.spent().elapsed().as_millis() as u64;
            if now < due.load(Ordering::Relaxed) || assessment.candidates().is_empty() {
                return;
            }
            due.store(now + INTERVAL, Ordering::Relaxed);
            if has_gui {
                listener(Notice::Status(&status(assessment)));
            }
            if draws {
                listener(Notice::Graphics(&graphics(assessment)));
            }
        };
        self.player.searcher().analyst = (has_gui || draws).then(|| Arc::new(observer) as _);
    }
}

fn line(assessment: &Assessment) -> String {
    list(assessment.candidates().first().into_iter().flat_map(|it| it.line()).copied())
}

fn status(assessment: &Assessment) -> String {
    let nodes = assessment.spent().nodes();
    format!("Thinking, {nodes} nodes: {}. {}", line(assessment), assessment.headline())
}

/// As MoHex sends it: the first two moves of the line, and each candidate's chance and visits.
fn graphics(assessment: &Assessment) -> String {
    let (mover, candidates) = (assessment.position().to_move(), assessment.candidates());
    let letter = |color| if color == Color::Black { 'B' } else { 'W' };
    let moves = candidates.iter().take(1).flat_map(|best| best.line().iter().zip([mover, !mover]));
    let moves: String = moves.map(|(cell, color)| format!(" {} {cell}", letter(color))).collect();
    let (mut chances, mut visits) = (String::new(), String::new());
    for it in candidates {
        chances += &format!(" {} {:.3}", it.cell(), for_color(mover, it.chance()));
        visits += &format!(" {} {}", it.cell(), it.visits());
    }
    let text = status(assessment);
    format!("gogui-gfx:\nuct\nVAR{moves}\nINFLUENCE{chances}\nLABEL{visits}\nTEXT {text}\n\n")
}

/// An analysis with the budget of a move.
fn analyse(engine: &mut Engine, args: Args<'_>) -> Result<Assessment, Failure> {
    let position = asked(engine, args)?;
    let budget = engine.move_budget(&position, args.budget);
    let swap_rule = engine.settings.allow_swap && engine.board.turns() < 2;
    engine.listen();
    let searcher = engine.player.searcher();
    let assessment = match swap_rule {
        true => searcher.analyse_with_swap(&position, &budget),
        false => searcher.analyse(&position, &budget),
    };
    match assessment.stop().filter(|_| assessment.chance().is_none()) {
        Some(stop) => Err(stop.into()),
        None => Ok(assessment),
    }
}

pub(super) fn candidates(engine: &mut Engine, args: Args<'_>) -> Reply {
    let assessment = analyse(engine, args)?;
    let mover = assessment.position().to_move();
    let pairs =
        assessment.candidates().iter().map(|it| format!("\n{} {}", it.cell(), it.label(mover)));
    Ok(pairs.collect())
}

pub(super) fn expected_line(engine: &mut Engine, args: Args<'_>) -> Reply {
    Ok(line(&analyse(engine, args)?))
}

pub(super) fn chances(engine: &mut Engine, args: Args<'_>) -> Reply {
    Ok(analyse(engine, args)?.headline())
}
