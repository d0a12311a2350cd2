//! Running the solvers under the user's limits, with progress and signals.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gamecore::{Budget, Cancel, Progress};
use indicatif::ProgressBar;

use crate::Limits;
use crate::signals::{Signal, on_signal};
use crate::status::{Status, quit};

/// Quicker work than this shows no progress.
const QUIET: Duration = Duration::from_millis(500);
/// `timeout` sends its signal twice, to the program and to its group. So soon after the first, a
/// signal is taken for the same one.
const ECHO: Duration = Duration::from_millis(50);

pub struct Session {
    budget: Budget,
    cancel: Cancel,
    /// How many answers are being worked out or waiting to be printed.
    pending: Arc<AtomicUsize>,
}

impl Session {
    pub fn new(limits: &Limits) -> Session {
        let cancel = Cancel::new();
        let pending = Arc::new(AtomicUsize::new(0));
        let budget = limits.budget().with_cancel(cancel.clone());

        // With nothing to report, as when waiting for input, a signal ends the program at once.
        // So does a second Ctrl-C.
        let interrupt = cancel.clone();
        let busy = Arc::clone(&pending);
        let mut first = None;
        on_signal(move |signal| {
            interrupt.cancel();
            let waited = first.get_or_insert_with(Instant::now).elapsed();
            let impatient = signal == Signal::Interrupt && waited >= ECHO;
            if impatient || busy.load(Ordering::SeqCst) == 0 {
                quit(Status::Unfinished);
            }
        });
        Session { budget, cancel, pending }
    }

    pub fn memory(&self) -> usize {
        self.budget.memory()
    }

    pub fn interrupted(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Notes that an answer is owed: from now on a signal waits for it.
    pub fn owe(&self) {
        self.pending.fetch_add(1, Ordering::SeqCst);
    }

    /// Notes that an answer has been printed, and says whether any is still owed.
    pub fn settle(&self) -> bool {
        self.pending.fetch_sub(1, Ordering::SeqCst) > 1
    }

    /// The budget of one of several problems, with its share of the memory.
    pub fn share(&self, memory: usize) -> Budget {
        self.budget.clone().with_memory(memory)
    }

    /// Does the program's only piece of work, which shows its own progress.
    pub fn quietly<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        self.owe();
        work(&self.budget)
    }

    /// Does the program's only piece of work, and shows its progress on a terminal.
    pub fn alone<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        self.owe();
        let mut budget = self.budget.clone();
        let spinner = io::stderr().is_terminal().then(ProgressBar::new_spinner);
        if let Some(spinner) = spinner.clone() {
            budget = budget.with_progress(move |progress| show(&spinner, progress));
        }
        let result = work(&budget);
        spinner.inspect(|spinner| spinner.finish_and_clear());
        result
    }
}

fn show(spinner: &ProgressBar, progress: &Progress) {
    if progress.elapsed() >= QUIET {
        let seconds = progress.elapsed().as_secs();
        spinner.set_message(match progress.nodes() {
            0 => format!("{seconds} s"),
            nodes => format!("{seconds} s, {nodes} nodes, {} MiB", progress.memory() >> 20),
        });
        spinner.tick();
    }
}
