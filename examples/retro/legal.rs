//! `retro legal`, for a whole FEN and for a diagram with unknown fields.

use common::Status;
use gamecore::{Budget, Meter, Verdict};
use retrochess::{Argument, Flaw, Game, Position};
use serde_json::{Value, json};

use crate::input::Problem;
use crate::report::{self, Report};

pub fn answer(problem: &Problem, check: bool, budget: &Budget) -> Report {
    let (clock, positions) = (budget.start(), &problem.positions);
    let reports = positions.iter().enumerate().map(|(index, position)| {
        one(
            position,
            retrochess::legality(position, &report::share(&clock, positions.len() - index)),
            check,
            &clock,
        )
    });
    let mut reports: Vec<_> = reports.collect();
    if problem.is_whole() { reports.remove(0) } else { combine(positions, reports) }
}

pub fn one(
    position: &Position,
    verdict: Verdict<Game, Argument>,
    check: bool,
    clock: &Meter,
) -> Report {
    match verdict {
        Verdict::Yes(game) => {
            let json = json!({ "verdict": "legal", "game": report::uci(game.moves()) });
            let text = match game.moves().len() {
                0 => "Legal: it is the initial position.".into(),
                _ => format!("Legal. This game leads to it:\n{game}"),
            };
            Report { games: vec![game], ..Report::new(true, json, text) }
        }
        Verdict::No(argument) => {
            let reason = argument.to_string();
            let text = format!("Illegal.\n{reason}");
            let json = json!({ "verdict": "illegal", "reason": reason, "exhaustive": argument.is_exhaustive() });
            let mut report = Report::new(true, json, text);
            if check {
                record_check(&mut report, argument.check(position, &clock.remaining()));
            }
            report
        }
        Verdict::Unknown(stop) => {
            Report::new(false, json!({ "verdict": null }), format!("Unknown: {stop}."))
        }
    }
}

pub fn record_check(report: &mut Report, verdict: Verdict<(), Flaw>) {
    let (checked, status, text) = match verdict {
        Verdict::Yes(()) => (Some(true), Status::Answered, "The checker accepts this.".into()),
        Verdict::Unknown(stop) => (None, Status::Unfinished, format!("Not checked: {stop}.")),
        Verdict::No(flaw) => {
            (Some(false), Status::Refused, format!("The checker refuses this: {flaw}."))
        }
    };
    report.json["checked"] = checked.into();
    report.status = report.status.worse(status);
    report.text += &format!("\n{text}");
}

/// The side to move, castling and en-passant fields.
pub fn fields(position: &Position) -> String {
    format!("{position:#}").split_once(' ').map_or_else(String::new, |parts| parts.1.into())
}

/// A diagram is legal if some way to fill its fields is.
fn combine(positions: &[Position], reports: Vec<Report>) -> Report {
    let with = |verdict: Value| {
        positions.iter().zip(&reports).filter(move |pair| pair.1.json["verdict"] == verdict)
    };
    let named = |verdict| with(verdict).map(|pair| fields(pair.0)).collect::<Vec<_>>();
    let (legal, open) = (named(json!("legal")), named(Value::Null));
    let mut text = match (legal.is_empty(), open.is_empty()) {
        (false, _) => format!(
            "Legal, with these sides to move, castling rights and en-passant squares:\n  {}",
            legal.join("\n  ")
        ),
        (true, true) => "Illegal, however the unknown fields are filled.".into(),
        (true, false) => "Unknown.".into(),
    };
    if !open.is_empty() {
        text += &format!("\nNot settled within the budget:\n  {}", open.join("\n  "));
    }
    // A right that is impossible alone is impossible with others, so only the least claims are told.
    let mut told: Vec<&Position> = Vec::new();
    let mut reasons = String::new();
    for (position, report) in with(json!("illegal")) {
        let implies = |less: &&Position| {
            less.castling().is_subset(position.castling())
                && less.with_castling(position.castling()) == *position
        };
        if !told.iter().any(implies) {
            told.push(position);
            let more = if position.castling() == position.conceivable_castling() {
                ""
            } else {
                ", or more rights"
            };
            reasons += &format!("\n\nWith {}{more}: {}", fields(position), report.text);
        }
    }
    let mut json = match with(json!("legal")).next() {
        Some((position, report)) => {
            text += &format!("\n\nWith {}: {}", fields(position), report.text);
            report.json.clone()
        }
        None if open.is_empty() => json!({ "verdict": "illegal", "reason": reasons.trim_start() }),
        None => json!({ "verdict": null }),
    };
    let cases = positions.iter().zip(&reports).map(|(position, report)| {
        let mut case = report.json.clone();
        case["fen"] = position.to_string().into();
        case
    });
    json["positions"] = cases.collect();
    let status =
        reports.iter().fold(Status::Answered, |status, report| status.worse(report.status));
    let games = reports.into_iter().flat_map(|report| report.games).collect();
    Report { status, json, text: text + &reasons, games, tail: None }
}
