//! `retro facts`.

use common::Status;
use gamecore::{Budget, Verdict};
use retrochess::{BitBoard, Color, Facts, File, Position, Rank};
use serde_json::{Map, json};

use crate::input::Problem;
use crate::legal;
use crate::report::{self, Report};

pub fn answer(problem: &Problem, budget: &Budget) -> Report {
    // The first position for each side to move claims least, so its facts hold for the others.
    let clock = budget.start();
    let mut bases: Vec<_> = problem.positions.clone();
    bases.dedup_by_key(|position| (position.to_move(), position.en_passant()));
    let reports: Vec<_> = bases
        .iter()
        .enumerate()
        .map(|(index, base)| one(base, &report::share(&clock, bases.len() - index)))
        .collect();
    let (mut status, mut texts, mut objects) = (reports[0].status, Vec::new(), Vec::new());
    for (base, mut report) in bases.iter().zip(reports) {
        if problem.is_whole() {
            return report;
        }
        status = status.worse(report.status);
        texts.push(format!("With {}:\n{}", legal::fields(base), report.text));
        report.json["fen"] = base.to_string().into();
        objects.push(report.json);
    }
    Report { status, ..Report::new(true, json!({ "positions": objects }), texts.join("\n\n")) }
}

fn one(position: &Position, budget: &Budget) -> Report {
    let (clock, corners) = (budget.start(), position.conceivable_castling());
    let verdict = retrochess::legality(position, &report::share(&clock, 2));
    let (known, facts) = (verdict.known(), Facts::new(position));
    let mut report = legal::one(position, verdict, false, &clock);
    let Some(facts) = facts.filter(|_| known != Some(false)) else { return report };
    report.text = match known {
        Some(_) => format!("Legal. In every game that leads to it:\n{facts}"),
        None => format!("{} If any game leads to it:\n{facts}", report.text),
    };

    let mut castling = Map::new();
    for (index, corner) in corners.into_iter().enumerate() {
        let side = if corner.rank() == Rank::First { "White" } else { "Black" };
        let wing = if corner.file() == File::H { "short" } else { "long" };
        let claimed = position.with_castling(position.castling() | corner.bitboard());
        let verdict =
            retrochess::legality(&claimed, &report::share(&clock, corners.len() as usize - index));
        castling.insert(corner.to_string(), verdict.known().into());
        if verdict.known().is_none() {
            report.status = Status::Unfinished;
        }
        report.text += &match verdict {
            _ if position.castling().has(corner) => {
                format!("\n{side} has the right to castle {wing}.")
            }
            Verdict::Yes(_) => format!("\nThe board allows that {side} may still castle {wing}."),
            Verdict::No(why) => format!(
                "\n{side} cannot castle {wing}. Otherwise:\n  {}",
                why.to_string().replace('\n', "\n  ")
            ),
            Verdict::Unknown(_) => format!("\nWhether {side} may castle {wing} was not settled."),
        };
    }

    let by_side =
        |of: &dyn Fn(Color) -> u32| json!({ "white": of(Color::White), "black": of(Color::Black) });
    let units = BitBoard::FULL.into_iter().filter(|&square| position.unit_on(square).is_some());
    let origins = units.map(|square| (square.to_string(), report::squares(facts.origins(square))));
    let captures = facts.captures().iter().map(|capture| {
        let (squares, victims) = (report::squares(capture.squares()), report::squares(capture.victims()));
        json!({ "pawn": capture.pawn().map(|pawn| pawn.to_string()), "squares": squares, "victims": victims })
    });
    report.json["unmoved"] = report::squares(facts.unmoved());
    report.json["promoted"] = report::squares(facts.promoted());
    report.json["promotions"] = by_side(&|color| facts.promotions(color));
    report.json["pawn_captures"] = by_side(&|color| facts.pawn_captures(color));
    report.json["origins"] = origins.collect();
    report.json["captures"] = captures.collect();
    report.json["castling"] = castling.into();
    report
}
