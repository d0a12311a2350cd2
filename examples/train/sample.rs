//! Examples in the form that the network reads.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use half::bf16;
use hexboard::{CellSet, Color};
use hexsearch::model::{Graph, Row, WIDTH};
use hexsearch::training::{Describer, Example};
use hexsearch::{Solver, Technique};
use rayon::prelude::*;

/// How many consecutive examples are searched for each other's ancestors.
const WINDOW: usize = 2000;

/// An example, ready for the network.
#[derive(Clone)]
pub struct Sample {
    pub graph: Graph,
    /// The row of each move that the search would consider, and the share that it should get.
    pub moves: Vec<(usize, f32)>,
    pub won: bool,
    pub log_nodes: f32,
}

impl Sample {
    fn new(describer: &mut Describer, example: &Example) -> Option<Sample> {
        let Example { position, won, nodes, moves } = example;
        let (graph, choices) = describer.graph(position)?;
        // The loser's best move is the one that is hardest to refute.
        let work = |cell| moves.iter().find(|mv| mv.0 == cell).map_or(0.0, |mv| mv.1 as f32);
        let sum: f32 = choices.iter().map(work).sum();
        let rows = position.empty().iter().enumerate().filter(|&(_, cell)| choices.contains(cell));
        let moves = rows.map(|(row, cell)| (row, work(cell) / sum)).collect();
        (sum > 0.0).then(|| Sample { graph, moves, won: *won, log_nodes: (*nodes as f32).ln() })
    }

    /// How much its loss counts: a mistake costs the search more in a harder position.
    pub fn weight(&self) -> f32 {
        (1.0 + self.log_nodes) / 3.0
    }
}

/// A sample with its features in half the room, since they are most of the trainer's memory.
pub struct Packed {
    rest: Sample,
    features: [Vec<[bf16; WIDTH]>; 2],
}

impl Packed {
    fn new(mut rest: Sample) -> Packed {
        let pack = |rows: Vec<Row>| rows.iter().map(|row| row.map(bf16::from_f32)).collect();
        Packed { features: std::mem::take(&mut rest.graph.features).map(pack), rest }
    }

    pub fn unpack(&self) -> Sample {
        let mut sample = self.rest.clone();
        for (rows, packed) in sample.graph.features.iter_mut().zip(&self.features) {
            rows.extend(packed.iter().map(|row| row.map(bf16::to_f32)));
        }
        sample
    }
}

/// The examples that the search would ask the model about, each position once.
pub fn samples(mut examples: Vec<Example>) -> Vec<Packed> {
    let mut seen = HashSet::new();
    examples.retain(|example| seen.insert(example.position));
    // The order of the moves is not needed.
    let solver = Solver::new().with(Technique::Resistance, false);
    let describe = |window| {
        let mut describers = HashMap::new();
        depth_first(window).into_iter().filter_map(move |example| {
            let size = example.position.size();
            let describer = describers.entry(size).or_insert_with(|| Describer::new(solver));
            Sample::new(describer, example).map(Packed::new)
        })
    };
    examples.par_chunks(WINDOW).flat_map_iter(describe).collect()
}

/// The examples, each soon after the nearest one that leads to it, whose connections it inherits.
fn depth_first(examples: &[Example]) -> Vec<&Example> {
    let mut sorted: Vec<_> = examples.iter().collect();
    sorted.sort_by_key(|example| Reverse(example.position.empty().len()));
    let stones = |example: &&Example| Color::ALL.map(|color| example.position.stones(color));
    let stones: Vec<_> = sorted.iter().map(stones).collect();
    let (mut children, mut stack) = (vec![Vec::new(); sorted.len()], Vec::new());
    for (at, later) in stones.iter().enumerate() {
        let leads =
            |earlier: &[CellSet; 2]| (0..2).all(|side| (earlier[side] - later[side]).is_empty());
        stones[..at]
            .iter()
            .rposition(leads)
            .map_or(&mut stack, |parent| &mut children[parent])
            .push(at);
    }
    let visit = || {
        let at = stack.pop()?;
        stack.append(&mut children[at]);
        Some(sorted[at])
    };
    std::iter::from_fn(visit).collect()
}
