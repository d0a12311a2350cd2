//! Adjacency, the rules and the two theorems.

use crate::common::{config, positions};
use gamecore::{Budget, reference::minimax};
use hexboard::bits::{Board, DIRECTIONS, Grid, Width, Word};
use hexboard::{
    Cell, CellSet, Color, Edge, Error, History, Move, Position, Size, Symmetry, with_word,
};
use proptest::prelude::*;

fn step(cell: Cell, (across, down): (isize, isize), size: Size) -> Option<Cell> {
    let next =
        Cell::new(cell.col().checked_add_signed(across)?, cell.row().checked_add_signed(down)?)?;
    size.contains(next).then_some(next)
}

fn plain_neighbours(cell: Cell, size: Size) -> impl Iterator<Item = Cell> {
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
    steps.into_iter().filter_map(move |by| step(cell, by, size))
}

/// Whether a player has a chain, by walking from cell to cell.
fn has_chain(position: &Position, color: Color) -> bool {
    let size = position.size();
    let (along, length): (fn(Cell) -> usize, _) = match color {
        Color::Black => (Cell::row, size.rows()),
        Color::White => (Cell::col, size.cols()),
    };
    let mut unseen = position.stones(color);
    let mut stack: Vec<Cell> = unseen.iter().filter(|&cell| along(cell) == 0).collect();
    while let Some(cell) = stack.pop() {
        if along(cell) == length - 1 {
            return true;
        }
        stack.extend(plain_neighbours(cell, size).filter(|&next| unseen.remove(next)));
    }
    false
}

fn check_width<W: Word>(position: &Position) {
    let size = position.size();
    let grid = Grid::<W>::new(size);
    let board = Board::new(&grid, position);
    let (black, cells) = (board[Color::Black], position.stones(Color::Black));
    assert_eq!(grid.unpack(board.empty(&grid)), position.empty());
    assert_eq!(black.count() as usize, cells.len());
    assert_eq!(grid.unpack(grid.grow(black)), cells | cells.neighbours(size));
    assert_eq!(
        grid.unpack(grid.rotated(black)),
        Symmetry::Rotation.position(position).stones(Color::Black)
    );
    for (direction, &by) in DIRECTIONS.iter().enumerate() {
        let beside = |&cell: &Cell| step(cell, by, size).is_some_and(|next| cells.contains(next));
        let found = grid.beside(black, direction);
        assert_eq!(grid.unpack(found), size.cells().iter().filter(beside).collect());
        assert!(found.ones().all(|index| black.has(grid.step(index, direction))));
    }
    for edge in Edge::ALL {
        assert_eq!(grid.unpack(grid.edge(edge)), size.edge(edge));
    }
    for color in Color::ALL {
        assert_eq!(grid.joins(board[color], color), has_chain(position, color));
    }
}

#[test]
fn neighbours_follow_the_coordinates_on_every_board() {
    for size in (0..361).map(|n| Size::new(n % 19 + 1, n / 19 + 1).unwrap()) {
        assert_eq!(size.cells().len(), size.area());
        for cell in size.cells() {
            assert_eq!(cell.neighbours(size), plain_neighbours(cell, size).collect(), "{size}");
        }
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_full_board_has_exactly_one_winner(position in positions(0)) {
        let [black, white] = Color::ALL.map(|color| has_chain(&position, color));
        prop_assert_ne!(black, white);
        prop_assert_eq!(position.winner(), Some(if black { Color::Black } else { Color::White }));
    }

    #[test]
    fn every_width_agrees_with_the_coordinates(position in positions(10)) {
        for width in Width::ALL.into_iter().filter(|&width| width >= Width::of(position.size())) {
            with_word!(width, W => check_width::<W>(&position));
        }
    }

    #[test]
    fn groups_partition_the_stones(position in positions(30)) {
        let size = position.size();
        for color in Color::ALL {
            let mut rest = position.stones(color);
            let mut joined = false;
            for group in position.groups(color) {
                prop_assert!(group.stones().is_subset(rest));
                rest -= group.stones();
                let around: CellSet =
                    group.stones().iter().flat_map(|cell| plain_neighbours(cell, size)).collect();
                prop_assert!((around & position.stones(color)).is_subset(group.stones()));
                prop_assert_eq!(group.liberties(), around & position.empty());
                joined |= color.edges().iter().all(|&edge| group.touches(edge));
            }
            prop_assert!(rest.is_empty());
            prop_assert_eq!(joined, has_chain(&position, color));
        }
    }

    #[test]
    fn play_matches_a_fresh_setup_and_undo_restores(start in positions(80), seed in 0..1000_usize) {
        let mut position = start;
        let mut played = Vec::new();
        while position.winner().is_none() {
            let cell = position.empty().iter().nth(seed % position.empty().len()).unwrap();
            played.push((cell, position));
            position.play(cell).unwrap();
        }
        let [black, white] = Color::ALL.map(|color| position.stones(color));
        prop_assert_eq!(Position::setup(start.size(), black, white, position.to_move()), Ok(position));
        for (cell, before) in played.into_iter().rev() {
            prop_assert_ne!(position.zobrist(), before.zobrist());
            position.undo(cell).unwrap();
            prop_assert_eq!(position, before);
        }
    }

    #[test]
    fn symmetries_keep_the_winner_and_share_a_canonical_form(position in positions(15)) {
        let (canonical, to_canonical) = position.canonical();
        prop_assert_eq!(to_canonical.position(&canonical), position);
        prop_assert_eq!(canonical.to_move(), Color::Black);
        for symmetry in Symmetry::ALL {
            let image = symmetry.position(&position);
            prop_assert_eq!(image.winner(), position.winner().map(|color| symmetry.color(color)));
            prop_assert_eq!(symmetry.position(&image), position);
            prop_assert_eq!(image.canonical().0, canonical);
        }
    }
}

#[test]
fn the_first_player_wins_a_square_and_the_shorter_way_wins_a_rectangle() {
    for (cols, rows) in [(1, 1), (2, 2), (3, 3), (2, 1), (1, 5), (3, 2), (2, 4), (3, 4)] {
        for mover in Color::ALL {
            let position = Position::new(Size::new(cols, rows).unwrap()).with_to_move(mover);
            let wins = cols == rows || (rows < cols) == (mover == Color::Black);
            assert_eq!(minimax(&position, &Budget::new()).known(), Some(wins), "{position}");
        }
    }
}

#[test]
fn the_hash_tells_turns_and_sizes_apart() {
    let empty = |size: &str| Position::new(size.parse().unwrap());
    assert_ne!(empty("3x4").zobrist(), empty("4x3").zobrist());
    assert_ne!(empty("3").zobrist(), empty("3").with_to_move(Color::White).zobrist());
}

fn game(size: &str, moves: &str) -> Result<History, Error> {
    let mut game = History::new(Position::new(size.parse()?));
    moves.split(' ').try_for_each(|mv| game.play(mv.parse()?))?;
    Ok(game)
}

#[test]
fn the_two_swaps_give_mirror_images() {
    let (sides, pieces) =
        (game("5", "b4 swap-sides").unwrap(), game("5", "b4 swap-pieces").unwrap());
    assert_eq!(sides.position(), game("5", "b4").unwrap().position());
    assert_eq!(pieces.position().stones(Color::White).to_string(), "d2");
    assert_eq!(Symmetry::LongDiagonal.position(sides.position()), *pieces.position());
    for mut swapped in [sides, pieces] {
        assert_eq!(swapped.position().to_move(), swapped.first_player());
        assert!(matches!(swapped.undo(), Some(Move::SwapSides | Move::SwapPieces)));
        assert_eq!(Ok(swapped), game("5", "b4"));
    }
}

#[test]
fn illegal_moves_are_refused() {
    let (cell, size) = ("d1".parse().unwrap(), "3x2".parse().unwrap());
    assert_eq!(game("3x2", "d1"), Err(Error::OffBoard { cell, size }));
    assert_eq!(game("4", "d1 d1"), Err(Error::Occupied(cell)));
    assert_eq!(game("2", "a1 b1 a2 b2"), Err(Error::GameOver(Color::Black)));
    assert_eq!(game("1", "a1 swap-sides"), Err(Error::GameOver(Color::Black)));
    assert_eq!(game("3x2", "a1 swap-pieces"), Err(Error::SwapNotSquare(size)));
    for moves in ["swap-sides", "a1 a2 swap-pieces", "a1 swap-sides swap-sides"] {
        assert_eq!(game("4", moves), Err(Error::SwapOutOfTurn));
    }
    let mut position = *game("4", "d1 a1").unwrap().position();
    assert_eq!(position.undo(cell), Err(Error::CannotUndo(cell)));
}
