//! The commonly named templates.
//!
//! The shapes and names are those of HexWiki and of David King's list. Nothing here is taken on
//! trust: a test proves each entry, and no verdict rests on them.
//!
//! A shape is its rows, top first: `X` is a terminal, `x` another stone, `.` a cell of the carrier
//! and `-` a cell outside the template. An edge template stands on its last row.

use std::sync::LazyLock;

use hexboard::{Cell, CellSet, Size};

use crate::template::{Error, Template};

/// The short name, the name in a sentence, and the shape.
type Row = (&'static str, &'static str, &'static str);

const INTERIOR: &[Row] = &[
    ("bridge", "a bridge", "-X .. X-"),
    ("wheel", "a wheel", "-X. ..X X.-"),
    ("trapezoid", "a trapezoid", "-XX ... X.X"),
    ("crescent", "a crescent", "-X. X.. X.X"),
    ("span", "a span", "-... X..X X.X-"),
    ("parallelogram", "a parallelogram", "-..X X..X X..-"),
    ("box", "a box", "-X.X .... X.X-"),
    ("diamond", "a diamond", "-.X. X..X .X.-"),
];

const EDGE: &[Row] = &[
    ("II", "edge template II", "-X .."),
    ("IIIa", "the ziggurat", "--X. -... ...."),
    ("IIIb", "edge template IIIb", "--.X. -.... ..-.."),
    ("III-2-a", "edge template III-2-a", "-XX ... ..."),
    ("III-2-b", "edge template III-2-b", "-X. X.. ..."),
    ("IVa", "edge template IVa", "----X.- --..... -...... ......."),
    ("IVb", "edge template IVb", "----.X.- --...... -...-... ........"),
    ("IV-2-a", "edge template IV-2-a", "--XX -... -... ...."),
    ("IV-2-b", "edge template IV-2-b", "--X.- -X... -.... ....."),
    ("Va", "edge template Va", "-----.X.-- ----.....- --........ -......... .........."),
    (
        "Vb",
        "edge template Vb",
        "-----...------ ----X.......-- ---..........- --............ -............. ..............",
    ),
];

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let interior = INTERIOR.iter().map(|row| Entry::read(row, false));
    interior.chain(EDGE.iter().map(|row| Entry::read(row, true))).collect()
});

/// The named templates: the interior ones, then those of the edge by height.
pub fn catalogue() -> &'static [Entry] {
    &CATALOGUE
}

/// A template of the [`catalogue`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    id: &'static str,
    name: &'static str,
    template: Template,
}

impl Entry {
    /// The entry with this [`id`](Self::id) or [`name`](Self::name), in either case. A name may
    /// lack its article.
    ///
    /// # Errors
    /// [`Error::UnknownName`].
    pub fn find(name: &str) -> Result<&'static Entry, Error> {
        let matches = |entry: &&Entry| {
            let bare = entry.name.trim_start_matches("a ").trim_start_matches("the ");
            [entry.id, entry.name, bare].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        let unknown = || Error::UnknownName(name.chars().take(40).collect());
        catalogue().iter().find(matches).ok_or_else(unknown)
    }

    /// A name of one word, such as `bridge` or `IVa`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The name in a sentence, such as "a bridge" or "edge template IVa".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The template, on the smallest board that holds it.
    pub fn template(&self) -> &Template {
        &self.template
    }

    fn read(&(id, name, shape): &Row, to_edge: bool) -> Entry {
        let rows: Vec<&str> = shape.split(' ').collect();
        let size = Size::new(rows[0].len(), rows.len()).expect("a shape fits on a board");
        let cells = |symbols: &[u8]| -> CellSet {
            let drawn = |cell: &Cell| symbols.contains(&rows[cell.row()].as_bytes()[cell.col()]);
            size.cells().iter().filter(drawn).collect()
        };
        let stones = cells(b"Xx");
        let carrier = cells(b".");
        let terminals = cells(b"X");
        Entry { id, name, template: Template { size, stones, carrier, terminals, to_edge } }
    }
}
