//! The switches and limits of the calculus.

use crate::engine::Platform;

/// How the OR rule looks for semi-connections with no cell in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OrRule {
    /// Anshelevich's method: try each subset in which every member shrinks the intersection.
    Subsets,
    /// The semi-combiner of Pawlewicz, Hayward, Henderson and Arneson. It branches on the cells that
    /// a new carrier must avoid, and finds the same connections as `Subsets` far sooner.
    Combiner,
    /// The semi-combiner, cut short. It seeks only connections that survive a move which would kill
    /// all the known ones, and those that leave a cell for its edge by a new route.
    Greedy,
}

/// Which rules are applied, and which of their results are kept. Every setting is sound.
///
/// | preset | finds | cost |
/// |---|---|---|
/// | [`pure`](Self::pure) | all that Anshelevich's rules derive | grows exponentially: give it a budget |
/// | [`fast`](Self::fast) | what pays for itself in a search | milliseconds on 11x11 |
/// | [`strong`](Self::strong) | more, for a single position | five to fifteen times that |
///
/// The limits of `fast` and `strong` may be retuned in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) or_rule: OrRule,
    pub(crate) captured_cells: bool,
    pub(crate) across_edges: bool,
    pub(crate) fill_in: bool,
    pub(crate) short_lists: bool,
    pub(crate) reach: Option<usize>,
    pub(crate) platform: Platform,
}

impl Rules {
    /// Anshelevich's calculus with no limits and no additions. Edges count as stones, so the AND
    /// rule crosses them.
    pub fn pure() -> Rules {
        Rules {
            or_rule: OrRule::Combiner,
            captured_cells: false,
            across_edges: true,
            fill_in: false,
            short_lists: false,
            reach: None,
            platform: Platform::default(),
        }
    }

    /// The search's rules: captured cells and fill-in, with short lists and a short reach.
    pub fn fast() -> Rules {
        Rules::strong().with_reach(Some(3))
    }

    /// As [`fast`](Self::fast), with a longer reach. This is the default.
    pub fn strong() -> Rules {
        Rules {
            or_rule: OrRule::Greedy,
            captured_cells: true,
            fill_in: true,
            short_lists: true,
            reach: Some(8),
            ..Rules::pure()
        }
    }

    /// Sets the method of the OR rule.
    #[must_use]
    pub fn with_or_rule(self, or_rule: OrRule) -> Rules {
        Rules { or_rule, ..self }
    }

    /// Lets carriers overlap in cells that a stone on an end or on the key would capture. This
    /// finds connections that the pure calculus cannot.
    #[must_use]
    pub fn with_captured_cells(self, captured_cells: bool) -> Rules {
        Rules { captured_cells, ..self }
    }

    /// Lets an edge be the midpoint of the AND rule. Under a [reach](Self::with_reach), that joins
    /// only empty cells.
    #[must_use]
    pub fn with_and_across_edges(self, across_edges: bool) -> Rules {
        Rules { across_edges, ..self }
    }

    /// Makes an [`Analysis`](crate::Analysis) fill dead and captured cells first, and discount
    /// vulnerable moves. It does not affect [`Connections`](crate::Connections) on their own.
    #[must_use]
    pub fn with_fill_in(self, fill_in: bool) -> Rules {
        Rules { fill_in, ..self }
    }

    /// Keeps a connection only if it is likely to add something to those of the same two ends: a
    /// full one, for instance, only if some move would kill all of them and not it.
    #[must_use]
    pub fn with_short_lists(self, short_lists: bool) -> Rules {
        Rules { short_lists, ..self }
    }

    /// Connects two empty cells only if they are at most this many steps apart, and by the AND rule
    /// only with a carrier that is small for that distance. Groups and edges reach any distance.
    #[must_use]
    pub fn with_reach(self, reach: Option<usize>) -> Rules {
        Rules { reach, ..self }
    }

    /// For tests and benchmarks; no part of the public API.
    #[doc(hidden)]
    #[must_use]
    pub fn with_platform(self, platform: Platform) -> Rules {
        Rules { platform, ..self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::strong()
    }
}
