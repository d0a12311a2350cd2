//! A position as the network sees it: its empty cells, and which of them hear each other.

use gamecore::cpu::Instructions;

use super::{Block, Row, WIDTH, add_product, add_scaled};

/// Cells are related if they touch, if they touch one of the mover's groups, or one of the
/// opponent's. An edge counts as a group.
pub const RELATIONS: usize = 3;

/// The empty cells in the order of their bits. A cell's place in that order is its *row*.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// What is known of each cell, for the mover and for the opponent.
    pub features: [Vec<Row>; 2],
    /// The rows in the mustplay region.
    pub region: Vec<u16>,
    /// Each cell's neighbours.
    pub(super) neighbours: Lists,
    /// The cells around each group of the mover, and of the opponent.
    pub(super) groups: [Lists; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    rows: Vec<u16>,
    lengths: Vec<u16>,
}

impl Lists {
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.lengths.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rows: impl Iterator<Item = u16>) {
        let before = self.rows.len();
        self.rows.extend(rows);
        self.lengths.push((self.rows.len() - before) as u16);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut rest = &self.rows[..];
        self.lengths.iter().filter_map(move |&length| rest.split_off(..usize::from(length)))
    }

    /// Sets `sums` to the sum of each list's rows, times a share that may depend on its length.
    #[inline(always)]
    fn gather(&self, rows: &[Row], share: impl Fn(usize) -> f32, sums: &mut Vec<Row>) {
        sums.clear();
        for list in self.iter() {
            let (mut sum, share) = ([0.0; WIDTH], share(list.len()));
            for &row in list {
                add_scaled(&mut sum, share, &rows[usize::from(row)]);
            }
            sums.push(sum);
        }
    }
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.features[0].len()
    }

    /// Sets `heard` to what each cell hears of its neighbours' `rows`. This linear map is its own
    /// transpose.
    #[inline(always)]
    pub fn spread(&self, rows: &[Row], heard: &mut Vec<Row>) {
        self.neighbours.gather(rows, |_| 0.25, heard);
    }

    /// Sets `pooled` to the mean of the rows around each of one side's groups.
    #[inline(always)]
    pub fn pool(&self, side: usize, rows: &[Row], pooled: &mut Vec<Row>) {
        self.groups[side].gather(rows, |length| 1.0 / length.max(1) as f32, pooled);
    }

    /// Adds to each cell's row a linear map of what is `pooled` in each group that it touches.
    #[inline(always)]
    pub fn tell(
        &self,
        cpu: impl Instructions,
        side: usize,
        pooled: &[Row],
        map: &Block,
        rows: &mut [Row],
    ) {
        for (list, pooled) in self.groups[side].iter().zip(pooled) {
            let mut image = [[0.0; WIDTH]];
            add_product(cpu, &mut image, std::slice::from_ref(pooled), map);
            for &row in list {
                add_scaled(&mut rows[usize::from(row)], 1.0, &image[0]);
            }
        }
    }

    /// How many cells are around each of one side's groups.
    pub fn rims(&self, side: usize) -> &[u16] {
        &self.groups[side].lengths
    }
}
