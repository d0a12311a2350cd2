//! Text so long that writing it must heed the budget.

use std::cell::Cell;
use std::fmt::{self, Display, Formatter, Write};

use gamecore::{Budget, Steps, Stop};

/// Some milliseconds of writing. A shorter text is always written, even when the time is up.
const BYTES_BETWEEN_POLLS: u64 = 256 << 10;

/// The same text, which fails once the budget runs out, and leaves the reason in `stop`.
pub fn watched(text: impl Display, budget: &Budget, stop: &Cell<Option<Stop>>) -> impl Display {
    fmt::from_fn(move |out| {
        let polls = budget.start().polling(BYTES_BETWEEN_POLLS);
        write!(Watched { out, polls, stop }, "{text}")
    })
}

struct Watched<'a, 'b> {
    out: &'a mut Formatter<'b>,
    polls: Steps,
    stop: &'a Cell<Option<Stop>>,
}

impl Write for Watched<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.stop.set(self.polls.take(text.len()).err());
        self.stop.get().map_or_else(|| self.out.write_str(text), |_| Err(fmt::Error))
    }
}
