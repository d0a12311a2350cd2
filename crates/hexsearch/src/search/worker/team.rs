//! Several threads on one position.
//!
//! Each runs the same search from the top, over the shared table, and all charge the same meter. The
//! calling thread leads, and the helpers stop when it does.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;

use gamecore::{Cancel, Meter, Stop};
use hexboard::bits::Word;

use super::dfpn::Dfpn;
use super::seat::Seat;
use super::{Pause, Worker};
use crate::search::allowance::Allowance;
use crate::search::context::Context;
use crate::search::node::Solved;
use crate::search::step::Step;

/// The nodes that the leader expands alone, since most searches are over sooner than threads start.
const HEAD_START: u64 = 16;
/// Counters of visitors for each thread: enough that positions on two paths seldom share one.
const COUNTERS: usize = 4096;

#[derive(Debug)]
pub(in crate::search) struct Team<W> {
    leader: Worker<W>,
    /// These and the counters are made when they are first needed.
    helpers: Vec<Worker<W>>,
    visitors: Vec<AtomicU32>,
}

impl<W: Word> Team<W> {
    pub fn new(context: &Context<W>) -> Self {
        Team { leader: Worker::new(context), helpers: Vec::new(), visitors: Vec::new() }
    }

    pub fn leader(&mut self) -> &mut Worker<W> {
        &mut self.leader
    }

    pub fn bytes(&self) -> usize {
        self.helpers.iter().chain([&self.leader]).map(|worker| worker.expander.bytes()).sum()
    }

    /// Starts a question in which each worker's connections may take so many bytes.
    pub fn begin(&mut self, networks: usize) {
        for worker in self.helpers.iter_mut().chain([&mut self.leader]) {
            worker.expanded = 0;
            worker.expander.limit_memory(networks);
        }
    }

    /// Solves the position after a step, with as many threads as the solver has.
    pub fn solve(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        meter: &Meter,
        allowance: &Allowance,
        pause: Pause<'_>,
    ) -> Result<Solved<W>, Stop> {
        let search = |worker: &mut Worker<W>, meter: &Meter, seat, pause: Pause<'_>| {
            let visitors: Option<&[AtomicU32]> = seat;
            let seat = visitors.map(Seat::new);
            Dfpn { context, worker, meter, allowance, seat, pause }.solve(step)
        };
        let threads = context.solver.threads;
        if threads == 1 || allowance.alone {
            return search(&mut self.leader, meter, None, pause);
        }
        let head_start = meter.remaining().with_nodes(HEAD_START).start();
        match search(&mut self.leader, &head_start, None, pause) {
            Err(Stop::Nodes) if meter.stop().is_none() => {}
            ended => return ended,
        }

        self.visitors.resize_with(COUNTERS * threads, AtomicU32::default);
        self.helpers.resize_with(threads - 1, || {
            let mut helper = Worker::new(context);
            helper.expander.limit_memory(allowance.shares.networks(threads));
            helper
        });
        let over = Cancel::new();
        let together = meter.remaining().with_cancel(over.clone()).start();
        let answer = OnceLock::new();
        let work = |worker: &mut Worker<W>, pause: Pause<'_>| {
            let win = search(worker, &together, Some(&self.visitors), pause)?;
            let _ = answer.set(win);
            over.cancel();
            Ok(win)
        };
        let own = std::thread::scope(|scope| {
            for helper in &mut self.helpers {
                // A thread that cannot start is one helper fewer.
                let _ =
                    std::thread::Builder::new().spawn_scoped(scope, || work(helper, &mut |_| ()));
            }
            let own = work(&mut self.leader, pause);
            over.cancel();
            own
        });
        answer.into_inner().map_or(own, Ok)
    }
}
