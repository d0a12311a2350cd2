//! The flags that limit a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use gamecore::Budget;

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up on a problem after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// Give up on a problem after examining this many positions [default: never]
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// The most memory to take, in all
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    pub memory: usize,
    /// The most threads to use; in a batch each problem takes one [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let budget = Budget::new().with_memory(self.memory.saturating_mul(1 << 20));
        let budget = self.time.into_iter().fold(budget, Budget::with_time);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }

    /// The same limits, with this time if they have none on time or nodes.
    pub fn or_time(&self, time: Duration) -> Limits {
        Limits { time: self.time.or(self.nodes.is_none().then_some(time)), ..self.clone() }
    }

    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, like 2.5")
}
