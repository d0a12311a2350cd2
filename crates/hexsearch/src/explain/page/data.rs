//! A proof as JSON, for the page's script.

use std::fmt::{self, Display, Formatter, Write};

use hexboard::proof::Proof;
use hexboard::proof::draft::{Rule, parts};
use hexboard::{Cell, CellSet, Color, Size};

/// The `ProofData` of `strategy.js`. It holds only numbers and fixed words, so it needs no escaping.
pub(super) struct ProofData<'a>(pub &'a Proof);

impl Display for ProofData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let claim = self.0.claim();
        let position = claim.position();
        let size = position.size();
        let (lemmas, verdict, moves) = parts(self.0);
        write!(f, r#"{{"cols":{},"rows":{},"#, size.cols(), size.rows())?;
        write!(
            f,
            r#""mover":"{}","winner":"{}","#,
            position.to_move().name(),
            claim.winner().name()
        )?;
        for color in Color::ALL {
            write!(f, r#""{}":{},"#, color.name(), Bits(position.stones(color), size))?;
        }
        write!(f, r#""verdict":{verdict},"moves":["#)?;
        for (at, moves) in moves.iter().enumerate() {
            write!(f, "{}[{},{},{}]", comma(at), Bits(moves.cells, size), moves.win, moves.lemma)?;
        }
        f.write_str(r#"],"lemmas":["#)?;
        for (at, (lemma, step)) in lemmas.enumerate() {
            let cells: Vec<usize> = match step.rule {
                Rule::Key(key) => vec![index(key, size)],
                _ => step.answers.as_flattened().iter().map(|&cell| index(cell, size)).collect(),
            };
            let rule = step.rule.name();
            let carrier = Bits(lemma.carrier, size);
            write!(f, "{}\n[\"{rule}\",{carrier},{:?},{cells:?}]", comma(at), step.premises)?;
        }
        f.write_str("]}")
    }
}

/// What comes before this element of an array.
fn comma(at: usize) -> &'static str {
    if at == 0 { "" } else { "," }
}

/// A cell's place in reading order.
fn index(cell: Cell, size: Size) -> usize {
    cell.row() * size.cols() + cell.col()
}

/// A set of cells as a JSON string that `BigInt` reads, with a bit for each cell in reading order.
struct Bits(CellSet, Size);

impl Display for Bits {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut digits = vec![0_usize; self.1.area().div_ceil(4)];
        for index in self.0.iter().map(|cell| index(cell, self.1)) {
            digits[index / 4] |= 1 << (index % 4);
        }
        f.write_str("\"0x0")?;
        for &digit in digits.iter().rev().skip_while(|&&digit| digit == 0) {
            f.write_char(b"0123456789abcdef"[digit].into())?;
        }
        f.write_char('"')
    }
}
