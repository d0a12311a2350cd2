//! The proof of a solution: its winner, and each move that it has a value for.

use gamecore::{Game, Stop};
use hexboard::proof::Proof;
use hexboard::proof::draft::Moves;
use hexboard::{CellSet, Color, Position};

use super::ProofWriter;
use crate::Solution;
use crate::lemmas::Id;
use crate::search::backend::Start;
use crate::search::question::{Question, Refutation};

/// Proves a solution whose winner is known. Losing moves that the `refutations` do not cover, and
/// anything that the table has forgotten, are solved again.
pub(in crate::search) fn prove(
    question: &mut Question<'_>,
    solution: &Solution,
    refutations: &[Refutation],
) -> Result<Proof, Stop> {
    let position = solution.position;
    let mover = position.to_move();
    let winner = solution.winner().ok_or(Stop::Fault)?;
    let mut writer = ProofWriter::new(question.solver, position.size());
    let mut moves = Vec::new();
    let mut verdict = None;

    // If a pass wins, its lemma shows all the moves to win at once.
    let mut winning = solution.winning_moves();
    let passed = position.with_to_move(!mover);
    if winning.len() > 1 && pass_wins(question, solution, &passed)? {
        let lemma = win_of(mover, &mut writer, question, &passed)?;
        moves.push(Moves { cells: std::mem::take(&mut winning), win: true, lemma });
        verdict = Some(lemma);
    }
    for cell in winning {
        let lemma = win_of(mover, &mut writer, question, &position.after(&cell))?;
        moves.push(Moves { cells: cell.into(), win: true, lemma });
        verdict = verdict.or_else(|| Some(writer.lemmas.key(lemma, cell)));
    }
    let verdict = match verdict {
        Some(verdict) => verdict,
        None => win_of(winner, &mut writer, question, &position)?,
    };

    // If the mover loses, the verdict covers every move.
    let mut losing = if winner == mover { solution.losing_moves() } else { CellSet::EMPTY };
    let mut refutations = refutations.iter().rev();
    while let Some(cell) = losing.first() {
        let lemma = match refutations.find(|it| !losing.is_subset(it.carrier)) {
            Some(refutation) => {
                let lemma = writer.write(question, refutation.why)?;
                if refutation.turned { writer.lemmas.turn(lemma) } else { lemma }
            }
            None => win_of(!mover, &mut writer, question, &position.after(&cell))?,
        };
        let cells = losing - writer.lemmas.lemma(lemma).carrier;
        moves.push(Moves { cells, win: false, lemma });
        losing -= cells;
    }
    Ok(writer.lemmas.finish(position, verdict, moves))
}

/// Whether the mover wins even after a pass. That is not so if a move loses, and is not searched
/// for if moves were left undecided.
fn pass_wins(
    question: &mut Question<'_>,
    solution: &Solution,
    passed: &Position,
) -> Result<bool, Stop> {
    let all_win = solution.winning_moves() == passed.empty();
    Ok(all_win && question.settle(passed, Start::Winner)?.winner != passed.to_move())
}

/// The lemma of a position that the solution says this player wins.
fn win_of(
    winner: Color,
    writer: &mut ProofWriter,
    question: &mut Question<'_>,
    position: &Position,
) -> Result<Id, Stop> {
    let win = question.settle(position, Start::Winner)?;
    if win.winner != winner {
        return Err(Stop::Fault);
    }
    writer.write(question, win.why)
}
