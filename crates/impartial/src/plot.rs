//! A sequence as an SVG picture.
//!
//! A short sequence is a dot for each heap. A long one is a grid of cells, shaded by how many values
//! fall in each, so that the size of the file is bounded and a single stray value still shows.

use std::fmt::{self, Display, Formatter};

use gamecore::{Budget, Stop, escape};

use crate::{Period, Span};

const LEFT: f64 = 72.0;
const TOP: f64 = 48.0;
const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 400.0;
const MAX_DOTS: u64 = 1200;
const COLUMNS: u64 = 210;
const MAX_ROWS: u64 = 128;
/// From a cell with few values to one with many.
const SHADES: [&str; 4] = ["#a3c4e6", "#6a9fd4", "#2f6db5", "#123a6b"];

pub(crate) struct Plot {
    game: String,
    period: Option<Period>,
    last: u64,
    max: u64,
    marks: Marks,
}

enum Marks {
    Dots(Vec<u64>),
    /// The values that share a row, and the count in each cell, row by row from the bottom.
    Cells(u64, Vec<u64>),
}

impl Plot {
    pub fn new(span: Span<'_>, budget: &Budget) -> Result<Plot, Stop> {
        let (last, max) = (span.last, span.max().get());
        let marks = if last < MAX_DOTS {
            Marks::Dots(span.values().map(u64::from).collect())
        } else {
            let (per_row, mut work) = ((max + 1).div_ceil(MAX_ROWS), crate::budget::start(budget));
            let mut cells = vec![0; ((max / per_row + 1) * COLUMNS) as usize];
            let mut values = span.values();
            let edge = |column| u128::from(last + 1) * u128::from(column) / u128::from(COLUMNS);
            for column in 0..COLUMNS {
                for (_, value) in (edge(column)..edge(column + 1)).zip(&mut values) {
                    work.take(1)?;
                    cells[(value.get() / per_row * COLUMNS + column) as usize] += 1;
                }
            }
            Marks::Cells(per_row, cells)
        };
        let (game, period) = (span.sequence.rules().to_string(), span.sequence.period());
        Ok(Plot { game, period, last, max, marks })
    }

    fn x(&self, heap: u64) -> f64 {
        LEFT + WIDTH * (heap as f64 + 0.5) / (self.last as f64 + 1.0)
    }

    fn y(&self, value: u64) -> f64 {
        let span = match &self.marks {
            Marks::Dots(_) => self.max + 1,
            Marks::Cells(per_row, _) => (self.max + 1).next_multiple_of(*per_row),
        };
        TOP + HEIGHT - HEIGHT * (value as f64 + 0.5) / span as f64
    }

    fn axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (bottom, right) = (TOP + HEIGHT, LEFT + WIDTH);
        for value in ticks(self.max) {
            let (x, y, label) = (LEFT - 8.0, self.y(value), label(value));
            writeln!(f, r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e6e6e6"/>"##)?;
            writeln!(f, r#"<text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"#)?;
        }
        for heap in ticks(self.last) {
            let (x, y, label) = (self.x(heap), bottom + 20.0, label(heap));
            writeln!(f, r##"<path d="M{x:.1} {bottom}v5" stroke="#555"/>"##)?;
            writeln!(f, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#)?;
        }
        writeln!(f, r##"<path d="M{LEFT} {TOP}V{bottom}H{right}" fill="none" stroke="#555"/>"##)?;
        let (x, y) = (LEFT + WIDTH / 2.0, bottom + 42.0);
        writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="middle">heap</text>"#)?;
        let y = TOP + HEIGHT / 2.0;
        writeln!(
            f,
            r#"<text transform="translate(18 {y}) rotate(-90)" text-anchor="middle">value</text>"#
        )
    }

    fn dots(&self, f: &mut Formatter<'_>, values: &[u64]) -> fmt::Result {
        let size = (WIDTH / values.len() as f64).clamp(3.0, 9.0);
        write!(
            f,
            r#"<path stroke="{}" stroke-width="{size:.1}" stroke-linecap="round" d=""#,
            SHADES[2]
        )?;
        for (heap, &value) in (0..).zip(values) {
            write!(f, "M{:.1} {:.1}h0", self.x(heap), self.y(value))?;
        }
        writeln!(f, r#""/>"#)
    }

    fn cells(&self, f: &mut Formatter<'_>, cells: &[u64]) -> fmt::Result {
        // Shades go by the logarithm: cell counts from 1 to `most` are cut into equal ratios.
        let most = cells.iter().copied().fold(1, u64::max) as f64 + 1.0;
        let least = |shade: usize| most.powf(shade as f64 / SHADES.len() as f64).ceil() as u64;
        let floors: [u64; SHADES.len()] = std::array::from_fn(least);
        let shade_of = |count: &u64| floors.iter().rposition(|floor| count >= floor);
        let rows = cells.len() as f64 / COLUMNS as f64;
        let (across, up, bottom) =
            (WIDTH / COLUMNS as f64, HEIGHT / rows, TOP + HEIGHT - HEIGHT / rows / 2.0);
        let thickness = (12.0 / up).min(1.0);
        writeln!(
            f,
            r#"<g transform="translate({LEFT} {bottom:.3}) scale({across} -{up:.5})" stroke-width="{thickness:.3}" shape-rendering="crispEdges">"#
        )?;
        for (shade, colour) in SHADES.iter().enumerate() {
            write!(f, r#"<path stroke="{colour}" d=""#)?;
            for (row, cells) in cells.chunks(COLUMNS as usize).enumerate() {
                let (mut column, mut pen) = (0, None);
                for run in cells.chunk_by(|a, b| shade_of(a) == shade_of(b)) {
                    if shade_of(&run[0]) == Some(shade) {
                        match pen.replace(column + run.len()) {
                            None => write!(f, "M{column} {row}h{}", run.len())?,
                            Some(pen) => write!(f, "m{} 0h{}", column - pen, run.len())?,
                        }
                    }
                    column += run.len();
                }
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</g>")?;

        let (mut x, y) = (LEFT + WIDTH - 264.0, TOP + HEIGHT + 42.0);
        writeln!(f, r#"<text x="{}" y="{y}" text-anchor="end">heaps in a cell</text>"#, x - 10.0)?;
        for (shade, floor) in floors.iter().enumerate().filter(|(at, f)| shade_of(f) == Some(*at)) {
            let (top, colour) = (y - 10.0, SHADES[shade]);
            writeln!(f, r#"<rect x="{x}" y="{top}" width="11" height="11" fill="{colour}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="{y}">{floor}+</text>"#, x + 15.0)?;
            x += 66.0;
        }
        Ok(())
    }
}

/// Up to nine round numbers from 0 to `last`.
fn ticks(last: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| last / step < 9).unwrap_or(last);
    (0..=last / step).map(move |tick| tick * step)
}

fn label(number: u64) -> String {
    if number < 1_000_000 { number.to_string() } else { format!("{number:e}") }
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (LEFT + WIDTH + 32.0, TOP + HEIGHT + 56.0);
        let period = self.period.map_or(String::new(), |period| format!(": {period}"));
        let title = format!("Values of {}, heaps 0 to {}{period}", escape(&self.game), self.last);
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" font-family="sans-serif" font-size="13" fill="#222">"##
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        writeln!(f, r#"<text x="{LEFT}" y="28" font-size="16">{title}</text>"#)?;
        self.axes(f)?;
        match &self.marks {
            Marks::Dots(values) => self.dots(f, values)?,
            Marks::Cells(_, cells) => self.cells(f, cells)?,
        }
        writeln!(f, "</svg>")
    }
}
