//! What one thread needs for itself.

mod advice;
mod children;
mod dfpn;
mod expand;
mod networks;
mod precedents;
mod rank;
mod recall;
mod scout;
mod seat;
mod team;

use hexboard::bits::Word;

use super::backend::Contents;
use super::context::Context;
use super::node::{Node, Solved};
use super::step::Step;
pub(super) use advice::Advice;
use children::Children;
pub(crate) use children::{FOCUS, IMPATIENCE};
use expand::Expander;
pub(super) use recall::remember;
pub(super) use scout::Scouts;
pub(crate) use scout::{Appraisal, Scout};
pub(super) use team::Team;

/// Called before each node of the thread that asked the question.
pub(super) type Pause<'a> = &'a mut dyn FnMut(&dyn Contents);

#[derive(Debug)]
pub(super) struct Worker<W> {
    pub expander: Expander<W>,
    children: Children<W>,
    /// The positions that it has expanded for the present question.
    expanded: u64,
}

impl<W: Word> Worker<W> {
    fn new(context: &Context<W>) -> Self {
        Worker { expander: Expander::new(context), children: Children::default(), expanded: 0 }
    }

    /// The win of the position after a step, if the table or the library has it.
    pub fn look_up(&mut self, context: &Context<W>, step: &Step<W>) -> Option<Solved<W>> {
        let mut threats = match step.entry(context) {
            Some(Node::Solved(win)) => return Some(win),
            Some(Node::Open(open)) => open.threats,
            _ => step.no_threats(context),
        };
        self.expander.recall(context, step, &mut threats)
    }
}
