//! What the network learns from, and the files that carry it from `solve` and `play` to `fit`.
//!
//! A file is a line that names the format, and then each sample as some lists. A list is its length
//! in bytes, and its items as they lie in memory.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use hexboard::{CellSet, Position};
use hexsearch::model::{Graph, Lists};

const HEADER: &[u8] = b"hexsamples 2\n";
/// More bytes than any list of the largest board has.
const LONGEST: u32 = 1 << 16;

/// A question to the model, and what the search then found.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub graph: Graph,
    /// The row of each move that was ranked, and the share that it should get. All shares are zero
    /// if the search did not show which is best.
    pub moves: Vec<u16>,
    pub shares: Vec<f32>,
    /// Whether the mover won: by proof for the solver, and in the game for the player.
    pub won: Option<bool>,
    /// The rows that the winner needed, if that is known.
    pub carrier: Vec<u16>,
    /// The chance that the mover wins.
    pub chance: f32,
    /// The logarithm of the nodes that the solver spent on it. A player's sample has none.
    pub log_nodes: Option<f32>,
}

/// The rows of some of a position's empty cells.
pub fn rows(position: &Position, cells: CellSet) -> Vec<u16> {
    let rows = (0..).zip(position.empty());
    rows.filter(|&(_, cell)| cells.contains(cell)).map(|(row, _)| row).collect()
}

impl Sample {
    /// How much its loss counts. A mistake costs the solver more in a harder position, and what an
    /// unfinished search believes is less sure than what a finished one knows.
    pub fn weight(&self) -> f32 {
        let divisor = if self.won.is_some() { 3.0 } else { 6.0 };
        self.log_nodes.map_or(1.0, |log_nodes| (1.0 + log_nodes) / divisor)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Graph { features, live, neighbours, groups: [own, opposing] } = &self.graph;
        let (chance, won) = ([self.chance], self.won.map(u8::from));
        let lists: [&[u8]; 13] = [
            cast_slice(features),
            cast_slice(live),
            cast_slice(neighbours),
            cast_slice(&own.rows),
            cast_slice(&own.lengths),
            cast_slice(&opposing.rows),
            cast_slice(&opposing.lengths),
            cast_slice(&self.moves),
            cast_slice(&self.shares),
            cast_slice(&self.carrier),
            cast_slice(&chance),
            won.as_slice(),
            cast_slice(self.log_nodes.as_slice()),
        ];
        lists.into_iter().try_for_each(|list| {
            out.write_all(&(list.len() as u32).to_le_bytes())?;
            out.write_all(list)
        })
    }

    fn read(from: &mut impl Read) -> Result<Sample> {
        let (features, live, neighbours) = (list(from)?, list(from)?, list(from)?);
        let mut lists = || anyhow::Ok(Lists { rows: list(from)?, lengths: list(from)? });
        let graph = Graph { features, live, neighbours, groups: [lists()?, lists()?] };
        let (moves, shares, carrier) = (list(from)?, list(from)?, list(from)?);
        let [chance] = list(from)?.try_into().ok().context("it is damaged")?;
        let (won, log_nodes) = (list::<u8>(from)?.pop().map(|won| won > 0), list(from)?.pop());
        let sample = Sample { graph, moves, shares, won, carrier, chance, log_nodes };
        ensure!(sample.is_whole(), "it is damaged");
        Ok(sample)
    }

    fn is_whole(&self) -> bool {
        let Graph { features, live, neighbours, groups: [own, opposing] } = &self.graph;
        let rows = [live, &own.rows, &opposing.rows, &self.moves, &self.carrier];
        rows.into_iter().flatten().all(|&row| usize::from(row) < features.len())
            && neighbours.len() == features.len()
            && neighbours.as_flattened().iter().all(|&row| usize::from(row) <= features.len())
            && self.shares.len() == self.moves.len()
            && self.shares.iter().chain([&self.chance]).all(|share| (0.0..=1.0).contains(share))
            && self.log_nodes.is_none_or(f32::is_finite)
    }
}

fn list<T: Pod>(from: &mut impl Read) -> Result<Vec<T>> {
    let mut bytes = [0; 4];
    from.read_exact(&mut bytes).context("it is cut short")?;
    let bytes = u32::from_le_bytes(bytes);
    ensure!(bytes < LONGEST && (bytes as usize).is_multiple_of(size_of::<T>()), "it is damaged");
    let mut list = vec![T::zeroed(); bytes as usize / size_of::<T>()];
    from.read_exact(cast_slice_mut(&mut list)).context("it is cut short")?;
    Ok(list)
}

/// Begins a file of samples.
pub fn begin(out: &mut impl Write) -> io::Result<()> {
    out.write_all(HEADER)
}

/// Adds the samples of a file.
pub fn read_all(mut from: impl BufRead, samples: &mut Vec<Sample>) -> Result<()> {
    let mut header = [0; HEADER.len()];
    ensure!(from.read_exact(&mut header).is_ok() && header == HEADER, "these are not samples");
    let before = samples.len();
    while !from.fill_buf()?.is_empty() {
        let number = samples.len() - before + 1;
        samples.push(Sample::read(&mut from).with_context(|| format!("sample {number}"))?);
    }
    Ok(())
}
