//! The `serde` feature: each type's form, and that reading is as strict as constructing.

use std::fmt::Debug;

use gamecore::{Budget, Stop, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(to_value(&value).unwrap(), form);
    assert_eq!(from_value::<T>(form).unwrap(), value);
}

fn is_text<T>(text: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug + std::str::FromStr<Err: Debug>,
{
    has_form(text.parse::<T>().unwrap(), json!(text));
}

fn is_refused<T: DeserializeOwned + Debug>(form: Value, cause: &str) {
    let error = from_value::<T>(form).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_verdict_is_tagged() {
    has_form(Verdict::<u8, ()>::Yes(3), json!({ "yes": 3 }));
    has_form(Verdict::<u8, ()>::Unknown(Stop::Time), json!({ "unknown": "time" }));
}

#[test]
fn hex_types_are_their_text() {
    use hexboard::{Cell, CellSet, Color, Edge, End, Move, Position, Size, Symmetry};
    is_text::<Cell>("s19");
    is_text::<CellSet>("b1 a2");
    is_text::<Size>("7x5");
    is_text::<Move>("swap-pieces");
    is_text::<hexboard::record::Action>("resign");
    has_form(CellSet::EMPTY, json!(CellSet::EMPTY.to_string()));
    has_form(Color::White, json!("white"));
    has_form(End::Edge(Edge::Top), json!({ "edge": "top" }));
    has_form(Symmetry::LongDiagonal, json!("long-diagonal"));
    let position: Position = "O.. / X.. / .X. / White to move".parse().unwrap();
    has_form(position, json!(position.to_string()));
    is_refused::<Size>(json!("20x20"), "19");
}

#[test]
fn a_hex_solution_carries_a_proof_that_is_checked_when_read() {
    use hexboard::proof::Proof;
    let position = "O.. / X.. / .X. / White to move".parse().unwrap();
    let solution = hexsearch::Solver::new().with_proof(true).solve_all(&position, &Budget::new());
    let form = to_value(&solution).unwrap();
    assert_eq!((&form["winner"], &form["winning_moves"]), (&json!("white"), &json!("b2")));
    has_form(solution.proof().unwrap().clone(), form["proof"].clone());
    let forged = form["proof"].as_str().unwrap().replace("winner white", "winner black");
    is_refused::<Proof>(json!(forged), "does not prove the claim");
}

#[test]
fn a_chess_game_is_replayed_when_read() {
    use retrochess::{Game, Position};
    let game = Game::new(["e2e4", "e7e5"].map(|played| played.parse().unwrap())).unwrap();
    has_form(game.position(), json!(game.position().to_string()));
    has_form(game, json!(["e2e4", "e7e5"]));
    is_refused::<Game>(json!(["e2e4", "e2e4"]), "ply 2");
    is_refused::<Position>(json!("8/8 w - -"), "2 ranks");
}

#[test]
fn heaps_keep_their_games_and_their_limit() {
    use impartial::{Nimber, Position, Proof, Rules, Sequence};
    let kayles: Rules = "kayles".parse().unwrap();
    let sum = Position::new(&Rules::nim(), [3]).unwrap() + Position::new(&kayles, [5]).unwrap();
    has_form(sum, json!([{ "rules": "nim", "size": 3 }, { "rules": "kayles", "size": 5 }]));
    has_form(Nimber::new(7), json!(7));
    is_refused::<Position>(json!([{ "rules": "nim", "size": u64::MAX }]), "over the limit");
    assert!(to_value(Rules::custom("nim", |_| vec![vec![]])).is_err());

    let mut sequence = Sequence::new(&kayles);
    let period = to_value(sequence.find_period(&Budget::new()).unwrap()).unwrap();
    assert_eq!(period, json!({ "preperiod": 71, "period": 12, "saltus": 0 }));
    let budget = &Budget::new();
    let span = to_value(sequence.up_to(4, budget).unwrap()).unwrap();
    assert_eq!(span, json!({ "game": "kayles", "upto": 4, "value": 1, "max": 3, "sum": 7 }));
    let solution = impartial::Solver::new().solve(&"nim 1 2".parse().unwrap(), budget).unwrap();
    assert_eq!(to_value(&solution).unwrap()["winner"], "first");
    let winning = solution.winning_moves(budget).next().unwrap().unwrap();
    assert_eq!(to_value(winning).unwrap(), json!({ "index": 1, "heap": 2, "leaves": [1] }));
    let strategy = impartial::Strategy::find(&mut Sequence::new(&"sub:1".parse().unwrap()), budget);
    assert_eq!(to_value(strategy.unwrap()).unwrap()["classes"], json!(["odd sizes"]));
    assert_eq!(to_value(impartial::Quotient::new(&kayles)).unwrap()["order"], 1);
    let proof: Proof = from_value(to_value(sequence.proof()).unwrap()).unwrap();
    assert_eq!(proof.check(&Budget::new()).known(), Some(true));
}

#[test]
fn a_peg_solution_is_replayed_when_read() {
    use pegsol::{Count, Solution};
    let solution = Solution::new("oo.".parse().unwrap(), vec!["a1-c1".parse().unwrap()]).unwrap();
    let start =
        json!({ "lattice": "orthogonal", "holes": ["a1", "b1", "c1"], "pegs": ["a1", "b1"] });
    has_form(solution.proof(), json!(solution.proof().to_string()));
    has_form(solution, json!({ "start": start, "jumps": ["a1-c1"] }));
    is_refused::<Solution>(json!({ "start": start, "jumps": ["c1-a1"] }), "c1-a1");
    assert_eq!(to_value(Count::from(1 << 100)).unwrap(), json!((1u128 << 100).to_string()));
}
