//! Squares, home squares, and the regions that a unit can roam between walls.

use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

pub(crate) const EMPTY: BitBoard = BitBoard::EMPTY;
pub(crate) const CORNERS: BitBoard = BitBoard(0x8100_0000_0000_0081);
/// The first and the eighth rank.
pub(crate) const EDGES: BitBoard = BitBoard(0xff00_0000_0000_00ff);
pub(crate) const SHADES: [BitBoard; 2] = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES];
/// What a pawn may become.
pub(crate) const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

const NOT_A: u64 = !File::A.bitboard().0;
const NOT_H: u64 = !File::H.bitboard().0;

/// The rank `n` steps from `color`'s back rank.
pub(crate) fn rank(color: Color, n: usize) -> BitBoard {
    Rank::index(n).relative_to(color).bitboard()
}

/// How many steps `square` is from `color`'s back rank.
pub(crate) fn height(color: Color, square: Square) -> usize {
    square.rank().relative_to(color) as usize
}

/// The square of `file` that is `n` steps from `color`'s back rank.
pub(crate) fn square_at(color: Color, file: File, n: usize) -> Square {
    Square::new(file, Rank::index(n).relative_to(color))
}

/// 0 for a dark square and 1 for a light one.
pub(crate) fn shade(square: Square) -> usize {
    usize::from(BitBoard::LIGHT_SQUARES.has(square))
}

/// Where the units of one kind start.
pub(crate) fn homes(color: Color, piece: Piece) -> BitBoard {
    let white = BitBoard([0xff00, 0x42, 0x24, 0x81, 0x08, 0x10][piece as usize]);
    if color == Color::White { white } else { white.flip_ranks() }
}

/// Where all of one side's units start.
pub(crate) fn camp(color: Color) -> BitBoard {
    rank(color, 0) | rank(color, 1)
}

/// The unit that starts on `origin`, which is in one of the camps.
pub(crate) fn starter(origin: Square) -> (Color, Piece) {
    let color = if (origin as usize) < 32 { Color::White } else { Color::Black };
    let piece = Piece::ALL.into_iter().find(|&piece| homes(color, piece).has(origin));
    (color, piece.unwrap_or(Piece::Pawn))
}

/// `set`, moved one rank in the direction of `color`'s pawns.
pub(crate) fn ahead(color: Color, set: BitBoard) -> BitBoard {
    BitBoard(if color == Color::White { set.0 << 8 } else { set.0 >> 8 })
}

/// The squares to the left and right of `set`.
pub(crate) fn beside(set: BitBoard) -> BitBoard {
    BitBoard((set.0 & NOT_A) >> 1 | (set.0 & NOT_H) << 1)
}

/// The squares that pawns of `color` on `set` attack.
pub(crate) fn pawn_attacks(color: Color, set: BitBoard) -> BitBoard {
    ahead(color, beside(set))
}

#[inline]
pub(crate) fn attacks(color: Color, piece: Piece, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, color),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}

/// The squares from which a unit of `color` attacks `target` with no room for a shield between.
pub(crate) fn contacts(color: Color, piece: Piece, target: Square) -> BitBoard {
    attacks(!color, piece, target, BitBoard::FULL)
}

/// The squares one shortest move from `set`. No move goes straight between a square of `gates`
/// and the square above it. `piece` is not a pawn.
#[inline]
pub(crate) fn steps(piece: Piece, set: BitBoard, gates: BitBoard) -> BitBoard {
    let side = beside(set).0;
    let straight = side | (set.0 & !gates.0) << 8 | (set.0 >> 8 & !gates.0);
    let diagonal = side << 8 | side >> 8;
    BitBoard(match piece {
        Piece::Bishop => diagonal,
        Piece::Rook => straight,
        Piece::Knight => {
            let far = ((set.0 & NOT_A) >> 1 & NOT_A) >> 1 | ((set.0 & NOT_H) << 1 & NOT_H) << 1;
            side << 16 | side >> 16 | far << 8 | far >> 8
        }
        _ => straight | diagonal,
    })
}

/// `from`, and every square that any number of moves over `open` squares lead to.
pub(crate) fn flood(piece: Piece, from: BitBoard, open: BitBoard, gates: BitBoard) -> BitBoard {
    let mut region = from;
    loop {
        let wider = region | steps(piece, region, gates) & open;
        if wider == region {
            return region;
        }
        region = wider;
    }
}

/// Whether every move within `region` changes the shade of the unit's square.
pub(crate) fn alternates(piece: Piece, region: BitBoard) -> bool {
    let diagonal = !(steps(Piece::Bishop, region, EMPTY) & region).is_empty();
    let r = region.0;
    let three_in_line = r & (r & NOT_A) >> 1 & (r & NOT_H) << 1 | r & r >> 8 & r << 8 != 0;
    match piece {
        Piece::Knight => true,
        Piece::Bishop => !diagonal,
        Piece::Rook => !three_in_line,
        // A king's three squares in line would allow castling.
        _ => !diagonal && !three_in_line,
    }
}
