//! Choosing the code that runs.

use hexboard::Size;
use hexboard::bits::Width;

/// Which code a search runs on. Only tests and benchmarks change the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// The narrowest word to use, even if the board fits a narrower one.
    pub width: Width,
    /// Whether to use no optional instructions, even if the processor has them.
    pub portable: bool,
}

impl Platform {
    /// The word for a board.
    pub fn width_for(self, size: Size) -> Width {
        self.width.max(Width::of(size))
    }
}

impl Default for Platform {
    fn default() -> Self {
        Platform { width: Width::W64, portable: false }
    }
}
