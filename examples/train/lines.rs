//! Examples as lines of text, which pass from one step of the training to the next.
//!
//! A line has the size of the board, a character for each cell, the mover, `won` or `lost`, the
//! nodes, and then each move with its nodes.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use hexboard::{Color, Position, Size};
use hexsearch::training::Example;

fn letter(stone: Option<Color>) -> char {
    stone.map_or('.', |color| if color == Color::Black { 'X' } else { 'O' })
}

pub fn write(example: &Example, out: &mut impl Write) -> io::Result<()> {
    let Example { position, won, nodes, moves } = example;
    let size = position.size();
    let cells: String = size.cells().iter().map(|cell| letter(position.stone_at(cell))).collect();
    let result = if *won { "won" } else { "lost" };
    write!(out, "{size} {cells} {} {result} {nodes}", position.to_move())?;
    moves.iter().try_for_each(|(cell, nodes)| write!(out, " {cell} {nodes}"))?;
    writeln!(out)
}

pub fn read(line: &str) -> Result<Example> {
    let words: Vec<_> = line.split(' ').collect();
    let [size, cells, mover, result @ ("won" | "lost"), nodes, moves @ ..] = &words[..] else {
        bail!("this is not an example");
    };
    let size: Size = size.parse()?;
    let drawn = cells.len() == size.area() && cells.chars().all(|mark| "XO.".contains(mark));
    ensure!(drawn, "the board is not one of {size}");
    let [black, white] = Color::ALL.map(|color| {
        let marks = size.cells().iter().zip(cells.chars());
        marks.filter(|&(_, mark)| mark == letter(Some(color))).map(|(cell, _)| cell).collect()
    });
    let moves = moves.chunks(2).map(|pair| {
        Ok((pair[0].parse()?, pair.get(1).context("a move has no count of nodes")?.parse()?))
    });
    Ok(Example {
        position: Position::setup(size, black, white, mover.parse()?)?,
        won: *result == "won",
        nodes: nodes.parse()?,
        moves: moves.collect::<Result<_>>()?,
    })
}
