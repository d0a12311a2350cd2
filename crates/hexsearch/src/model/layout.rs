//! Where each map lies in the weights, which are a list of rows.
//!
//! A linear map is the image of each number of its input, so it takes as many rows as that has.

use super::{FEATURES, WIDTH};

/// The map from a cell's features to its first row.
pub const INPUT: usize = 0;
/// Three maps to the summary: from the mean of all cells, the mean of the live ones, and the
/// greatest of each number among those.
pub const SUMMARY: usize = INPUT + FEATURES;
/// The bias of the input.
const INPUT_BIAS: usize = SUMMARY + 3 * WIDTH;
/// The bias of the summary.
pub const SUMMARY_BIAS: usize = INPUT_BIAS + 1;
/// From a cell to the logit of its move.
pub const POLICY: usize = SUMMARY_BIAS + 1;
/// Two rows, from a cell to the logit of its being needed for a win and for a loss. Only training
/// reads them: they give it a lesson for every cell.
pub const CARRIER: usize = POLICY + 1;
/// Three rows, from the summary to the [outlook](super::Pass::outlook).
pub const OUTLOOK: usize = CARRIER + 2;
/// The outlook's three biases.
pub const OFFSETS: usize = OUTLOOK + 3;
/// Where the layers begin. Each map starts at an even row, since the product reads them in twos.
const LAYERS: usize = (OFFSETS + 1).next_multiple_of(2);
/// The rows of a layer: a map for each voice, and a bias.
const LAYER: usize = (VOICES * WIDTH + 1).next_multiple_of(2);
const VOICES: usize = Voice::All as usize + 1;

/// What a cell hears in a layer, each through a map of its own.
#[derive(Clone, Copy, Debug)]
pub enum Voice {
    /// Its own row.
    Own,
    /// A quarter of the sum of its neighbours'.
    Neighbours,
    /// The mean around each group of the mover's that it touches.
    MoverGroups,
    /// The same for the opponent's.
    OpponentGroups,
    /// The mean of all cells.
    All,
}

impl Voice {
    /// Those of the two players' groups.
    pub const GROUPS: [Voice; 2] = [Voice::MoverGroups, Voice::OpponentGroups];

    /// Its map in a layer.
    pub const fn map(self, layer: usize) -> usize {
        count(layer) + self as usize * WIDTH
    }
}

/// The bias of a stage. The input is stage 0, and the layers follow.
pub const fn bias(stage: usize) -> usize {
    if stage == 0 { INPUT_BIAS } else { count(stage - 1) + VOICES * WIDTH }
}

/// The rows of a network with so many layers.
pub const fn count(layers: usize) -> usize {
    LAYERS + layers * LAYER
}

/// The layers of a network with so many rows.
pub const fn layers(rows: usize) -> usize {
    rows.saturating_sub(LAYERS) / LAYER
}

/// The first row of each map from rows to rows.
pub fn squares(layers: usize) -> impl Iterator<Item = usize> {
    let voices = (0..layers).flat_map(|layer| (0..VOICES).map(move |at| count(layer) + at * WIDTH));
    (0..3).map(|at| SUMMARY + at * WIDTH).chain(voices)
}
