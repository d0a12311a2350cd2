//! The engine for code that is not worth compiling for each width.
//!
//! Sets come and go in the widest word. A board has the same layout in every word, so converting
//! costs a copy, and the work itself is still done in the narrowest.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use gamecore::{Meter, Stop};
use hexboard::bits::{Board, U384, Word};
use hexboard::{Color, Size, with_word};

use super::inferior::{FillIn, Filled};
use super::{
    Circuit, Closure, Engine, EngineWord, Kind, Lemma, LemmaId, Log, Network, Node, Until,
};
use crate::Rules;

/// A workspace for one size of board, which keeps a log if asked.
pub fn workspace(size: Size, rules: Rules, log: bool) -> Box<dyn Workspace> {
    with_word!(rules.platform.width_for(size), W => {
        let engine = W::engine(size, rules.platform.level);
        Box::new(Narrow { closure: engine.closure(rules, log), engine, slots: Vec::new() })
    })
}

/// H-search with numbered *slots*, each of which holds the network that was last built in it.
/// Unless it is said here, a method does what that of [`Engine`], [`Closure`] or [`Network`] does.
#[allow(missing_docs, clippy::missing_errors_doc)]
pub trait Workspace: Debug + Send + Sync {
    /// Builds a network in a slot. That of the `earlier` slot is reused if it leads to this board.
    fn build(
        &mut self,
        slot: usize,
        board: Board<U384>,
        color: Color,
        earlier: Option<usize>,
        until: Until,
        meter: &Meter,
    ) -> Result<(), Stop>;
    /// Empties a slot, and frees its memory.
    fn clear(&mut self, slot: usize);
    fn bytes(&self, slot: usize) -> usize;
    fn limit_memory(&mut self, bytes: usize);
    fn count_nodes(&mut self);
    fn clear_log(&mut self);
    fn boxed_clone(&self) -> Box<dyn Workspace>;

    fn between_edges(&self, slot: usize, kind: Kind) -> Vec<U384>;
    fn key(&self, slot: usize, carrier: U384) -> Option<Node>;
    fn lemmas(&self, slot: usize, kind: Kind) -> Vec<([Node; 2], &[LemmaId])>;
    /// A lemma of the log, which must be kept.
    fn lemma(&self, id: LemmaId) -> Lemma<U384>;
    /// The premises of an OR step in the log.
    fn premises(&self, range: Range<usize>) -> &[LemmaId];
    fn walled_in(&self, slot: usize) -> Option<U384>;
    fn solve_circuit(&self, circuit: &mut Circuit, slot: usize) -> f32;

    /// The position before fill-in, and after each of its stages.
    fn fill_in_stages(&self, start: Filled<U384>, first: Color, kinds: FillIn)
    -> Vec<Filled<U384>>;
    /// The winner's stones, and those that are left after each stage of [`Engine::support`].
    fn support_stages(&self, board: &Board<U384>, winner: Color, carrier: U384) -> Vec<U384>;
    /// The cells that a player's next stone can kill.
    fn victims(&self, board: &Board<U384>, color: Color) -> U384;
}

#[derive(Debug)]
struct Narrow<W> {
    engine: Arc<dyn Engine<W>>,
    closure: Box<dyn Closure<W>>,
    slots: Vec<Network<W>>,
}

impl<W> Narrow<W> {
    fn log(&self) -> &Log<W> {
        self.closure.log().expect("only a log that is kept is read")
    }
}

fn widen<W: Word>(sets: &[W]) -> Vec<U384> {
    sets.iter().map(|set| set.resize()).collect()
}

impl<W: Word> Workspace for Narrow<W> {
    fn build(
        &mut self,
        slot: usize,
        board: Board<U384>,
        color: Color,
        earlier: Option<usize>,
        until: Until,
        meter: &Meter,
    ) -> Result<(), Stop> {
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, Network::default);
        }
        let board = board.resize();
        let mut net = std::mem::take(&mut self.slots[slot]);
        let earlier = earlier.map(|slot| &self.slots[slot]).filter(|net| net.leads_to(&board));
        let built = self.closure.build(&mut net, board, color, earlier, until, meter);
        self.slots[slot] = net;
        built
    }

    fn clear(&mut self, slot: usize) {
        self.slots[slot] = Network::default();
    }

    fn bytes(&self, slot: usize) -> usize {
        self.slots[slot].bytes()
    }

    fn limit_memory(&mut self, bytes: usize) {
        self.closure.limit_memory(bytes);
    }

    fn count_nodes(&mut self) {
        self.closure.count_nodes();
    }

    fn clear_log(&mut self) {
        self.closure.clear_log();
    }

    fn boxed_clone(&self) -> Box<dyn Workspace> {
        Box::new(Narrow {
            engine: Arc::clone(&self.engine),
            closure: self.closure.boxed_clone(),
            slots: self.slots.clone(),
        })
    }

    fn between_edges(&self, slot: usize, kind: Kind) -> Vec<U384> {
        widen(self.slots[slot].between_edges(kind))
    }

    fn key(&self, slot: usize, carrier: U384) -> Option<Node> {
        self.slots[slot].key(carrier.resize())
    }

    fn lemmas(&self, slot: usize, kind: Kind) -> Vec<([Node; 2], &[LemmaId])> {
        self.slots[slot].lemmas(kind).collect()
    }

    fn lemma(&self, id: LemmaId) -> Lemma<U384> {
        self.log().lemma(id).map(Word::resize)
    }

    fn premises(&self, range: Range<usize>) -> &[LemmaId] {
        self.log().premises(range)
    }

    fn walled_in(&self, slot: usize) -> Option<U384> {
        self.engine.walled_in(&self.slots[slot]).map(|(_, carrier)| carrier.resize())
    }

    fn solve_circuit(&self, circuit: &mut Circuit, slot: usize) -> f32 {
        self.engine.solve_circuit(circuit, &self.slots[slot])
    }

    fn fill_in_stages(
        &self,
        start: Filled<U384>,
        first: Color,
        kinds: FillIn,
    ) -> Vec<Filled<U384>> {
        let mut stages = vec![start.resize()];
        self.engine.fill_in(stages[0], first, kinds, Some(&mut stages));
        stages.iter().map(Filled::resize).collect()
    }

    fn support_stages(&self, board: &Board<U384>, winner: Color, carrier: U384) -> Vec<U384> {
        let mut stages = vec![board[winner].resize()];
        self.engine.support(&board.resize(), winner, carrier.resize(), Some(&mut stages));
        widen(&stages)
    }

    fn victims(&self, board: &Board<U384>, color: Color) -> U384 {
        self.engine.killers(&board.resize(), color).victims().resize()
    }
}
