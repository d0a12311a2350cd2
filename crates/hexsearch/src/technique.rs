//! The switches of the search.

/// One way in which a [`Solver`](crate::Solver) saves work. All are on by default.
///
/// Switching one off changes the time, never the winner. That is useful for measuring what it is
/// worth, and for checking a result by another route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Stop at a position where a connection between the edges shows the winner.
    Connections,
    /// Try only moves that meet all of the opponent's threats. Needs `Connections`.
    Mustplay,
    /// Update connections from an earlier position instead of deriving them afresh.
    Incremental,
    /// Fill dead cells.
    DeadCells,
    /// Fill captured cells.
    CapturedCells,
    /// Fill a full connection that is walled in by its own two ends. Needs `Connections`.
    Decomposition,
    /// Skip moves that the opponent can kill.
    VulnerableCells,
    /// Let the carrier of one move's refutation refute all moves outside it.
    Carriers,
    /// Apply a win to every position that has the stones and the room that it needs.
    Reuse,
    /// In a position that looks the same upside down, turn each refutation and winning move too.
    Symmetry,
    /// Order moves by the resistance evaluation. Needs `Connections`.
    Resistance,
    /// Let a small learned model, which reads the resistance evaluation, order the moves. Needs
    /// `Resistance`.
    Policy,
    /// Let that model estimate the work to prove and to refute a position. Needs `Policy`.
    Estimates,
    /// Leave unrefuted the moves that are inferior inside the cells which the opponent's threats
    /// and refutations use.
    Zones,
    /// Tell that model what the search has found in like positions. Needs `Policy`.
    Precedents,
    /// Apply the part of a win between one edge and a group wherever that group is connected to the
    /// other edge. Needs `Reuse`.
    Halves,
    /// Let the player's tree search order the moves of a position that has taken thousands of nodes.
    /// Needs `Estimates`.
    Advice,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Technique] = &[
        Technique::Connections,
        Technique::Mustplay,
        Technique::Incremental,
        Technique::DeadCells,
        Technique::CapturedCells,
        Technique::Decomposition,
        Technique::VulnerableCells,
        Technique::Carriers,
        Technique::Reuse,
        Technique::Symmetry,
        Technique::Resistance,
        Technique::Policy,
        Technique::Estimates,
        Technique::Zones,
        Technique::Precedents,
        Technique::Halves,
        Technique::Advice,
    ];
}
