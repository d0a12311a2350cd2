//! Stored files: their first line, and writing them without losing anything.

mod destination;
mod format;
mod reservation;
mod save;
mod scratch;

pub use format::{Format, HeaderError};
pub use reservation::Reservation;
pub use save::save;
