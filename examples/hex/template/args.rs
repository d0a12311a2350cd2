//! The command line of `hex template`, and the problem that it states.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use common::Limits;
use hexboard::{CellSet, Edge, Size};
use hexsearch::template::{Entry, Questions, Template};

#[derive(Args)]
pub struct TemplateArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Read a template from each line of FILE (- for standard input), and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with = "Shape")]
    pub batch: Option<PathBuf>,
    /// Save the proof of the Hex position that settles the template
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "escape"])]
    pub proof: Option<PathBuf>,
    #[command(flatten)]
    pub shape: Shape,
    #[command(flatten)]
    pub questions: QuestionArgs,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "Template")]
pub struct Shape {
    /// An entry of the catalogue, such as ziggurat or IVa
    #[arg(conflicts_with_all = ["size", "black", "carrier", "stone", "interior"])]
    name: Option<String>,
    /// The board, from 1x1 to 19x19
    #[arg(long, value_name = "COLSxROWS")]
    size: Option<Size>,
    /// Black's stones
    #[arg(long, visible_alias = "red", value_name = "CELLS", num_args = 1..)]
    black: Vec<String>,
    /// The empty cells; all others are White's
    #[arg(long, value_name = "CELLS", num_args = 1..)]
    carrier: Vec<String>,
    /// The stone, or stones, to join to the bottom edge
    #[arg(long, value_name = "CELLS", num_args = 1..)]
    stone: Vec<String>,
    /// Join those stones to each other instead [default: all of Black's]
    #[arg(long)]
    interior: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Questions")]
pub struct QuestionArgs {
    /// Is every cell of the carrier needed?
    #[arg(long)]
    minimal: bool,
    /// Find a minimal carrier inside this one
    #[arg(long)]
    shrink: bool,
    /// Answer each of White's first moves
    #[arg(long)]
    intrusions: bool,
    /// Does it hold if White moves twice first?
    #[arg(long)]
    second_order: bool,
    /// Ask instead whether the stones and carrier escape every ladder on this row, 2 or 3
    #[arg(long, value_name = "ROW")]
    #[arg(conflicts_with_all = ["minimal", "shrink", "intrusions", "second_order", "stone", "interior"])]
    pub escape: Option<usize>,
    /// Where those ladders come from [default: left]
    #[arg(long, value_name = "SIDE", requires = "escape")]
    from: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Left,
    Right,
}

impl QuestionArgs {
    pub fn about_template(&self) -> Questions {
        Questions::new()
            .with_minimal(self.minimal)
            .with_shrink(self.shrink)
            .with_intrusions(self.intrusions)
            .with_second_order(self.second_order)
    }

    pub fn side(&self) -> Edge {
        if matches!(self.from, Some(Side::Right)) { Edge::Right } else { Edge::Left }
    }
}

/// Stones and empty cells, with nothing yet claimed of them.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub size: Size,
    pub stones: CellSet,
    pub carrier: CellSet,
}

impl Shape {
    pub fn pattern(&self) -> Result<Pattern> {
        if let Some(name) = &self.name {
            let template = find(name)?;
            return Ok(Pattern {
                size: template.size(),
                stones: template.stones(),
                carrier: template.carrier(),
            });
        }
        let Some(size) = self.size else {
            bail!("no template: give a name, or --size with --black, --carrier and --stone");
        };
        let stones = cells(&self.black, "--black")?;
        let carrier = cells(&self.carrier, "--carrier")?;
        Ok(Pattern { size, stones, carrier })
    }

    pub fn template(&self) -> Result<Template> {
        if let Some(name) = &self.name {
            return find(name);
        }
        let Pattern { size, stones, carrier } = self.pattern()?;
        let terminals = cells(&self.stone, "--stone")?;
        Ok(match (self.interior, self.stone.is_empty()) {
            (true, true) => Template::interior(size, stones, carrier, stones)?,
            (true, false) => Template::interior(size, stones, carrier, terminals)?,
            (false, true) => bail!("nothing to join: give --stone, or --interior"),
            (false, false) => Template::edge(size, stones, carrier, terminals)?,
        })
    }
}

fn find(name: &str) -> Result<Template> {
    match Entry::find(name) {
        Ok(entry) => Ok(*entry.template()),
        Err(error) => bail!("{error}: `hex catalogue` lists them"),
    }
}

fn cells(lists: &[String], flag: &'static str) -> Result<CellSet> {
    lists.join(" ").parse().context(flag)
}
