//! What the example programs share: limits, signals, progress, batches, files and exit statuses.

// Nobody depends on this package but the programs, which only print an error.
#![allow(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]

pub mod batch;
pub mod files;
mod limits;
mod live;
mod session;
mod signals;
mod status;
mod watched;

pub use limits::Limits;
pub use live::Live;
pub use session::Session;
pub use signals::quit_on_signal;
pub use status::{Status, exit, print, print_within};
