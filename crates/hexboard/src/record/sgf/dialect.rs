//! Which program wrote a file. They differ over swaps, cells, colours and the turn after a set-up.

use super::syntax::Raw;
use crate::Color;
use crate::record::source::{after, occurrences, span};

/// The first release of HexGui in which `swap-pieces` swaps pieces is 0.10.
const MENDED_MINOR_VERSION: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// HexGui from 0.10 on. A set-up with no `PL` has Black to move.
    HexGui,
    /// HexGui up to 0.9, which wrote `swap-pieces` for a swap of sides.
    OldHexGui,
    /// Benzene, and the first HexGui, which called itself 1.0. They did as 0.9 does, but a later
    /// HexGui may take that number again, so the move after a swap has the last word.
    OldestHexGui,
    /// PlayHex and this crate, which mean what they write.
    Standard,
    /// Cells are two letters, the first mover is tagged `W`, and `swap` swaps pieces.
    LittleGolem,
    Unknown,
}

impl Dialect {
    pub fn of(nodes: &[Raw<'_>]) -> Dialect {
        let program = nodes[0].get("AP").unwrap_or_default();
        let is_by = |name| occurrences(program, name).next().is_some();
        if let Some(version) = after(program, "HexGui") {
            Dialect::of_hexgui(version.trim_start_matches([':', '\\', ' ']))
        } else if is_by("benzene") {
            Dialect::OldestHexGui
        } else if is_by("PlayHex") || is_by("hexboard") {
            Dialect::Standard
        } else if is_little_golem(nodes) {
            Dialect::LittleGolem
        } else {
            Dialect::Unknown
        }
    }

    fn of_hexgui(version: &str) -> Dialect {
        let mut numbers =
            version.split('.').map(|part| span(part, |c| c.is_ascii_digit()).0.parse::<u32>().ok());
        match (numbers.next().flatten(), numbers.next().flatten()) {
            (Some(0), Some(minor)) if minor < MENDED_MINOR_VERSION => Dialect::OldHexGui,
            (Some(1), Some(0)) | (None, _) => Dialect::OldestHexGui,
            _ => Dialect::HexGui,
        }
    }
}

/// The site names itself in `SO`, and writes no `GM`. Either will do if the first move is like its own.
fn is_little_golem(nodes: &[Raw<'_>]) -> bool {
    let names_site = nodes[0]
        .get("SO")
        .is_some_and(|source| occurrences(source, "littlegolem").next().is_some());
    match nodes.iter().find_map(Raw::tagged_move) {
        Some((Color::White, value)) if value.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            names_site || nodes[0].get("GM").is_none() && value.len() == 2
        }
        first => first.is_none() && names_site,
    }
}
