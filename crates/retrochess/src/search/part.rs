//! Parts of a job, each on a child of the job's meter.
//!
//! No one method settles every position, and any of them can run for ever. So each gets a limit of
//! its own. A method that reaches it has merely not helped; the job goes on with the next.

use gamecore::{Meter, Stop};

/// A child of `meter` that may count at most so many `nodes`.
pub(crate) fn part(meter: &Meter, nodes: u64) -> Meter {
    meter.remaining().with_nodes(nodes).start()
}

/// Whether a [`part`] has counted all the nodes that it was given.
pub(crate) fn is_spent(part: &Meter) -> bool {
    part.budget().nodes() == Some(part.progress().nodes())
}

/// The result of a part of `meter`'s job, or `None` if the part ran out of nodes or memory and the
/// job can go on.
pub(crate) fn unless_spent<T>(meter: &Meter, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Stop::Nodes | Stop::Memory) => meter.stop().map_or(Ok(None), Err),
        Err(stop) => Err(stop),
    }
}

/// The result of `search` on a [`part`] of so many `nodes`, [`unless_spent`].
pub(crate) fn within<T>(
    meter: &Meter,
    nodes: u64,
    search: impl FnOnce(&Meter) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    unless_spent(meter, search(&part(meter, nodes)))
}
