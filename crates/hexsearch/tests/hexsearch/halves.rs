//! Halves of wins, against brute force. They are private, so their source is included.

#[allow(dead_code, reason = "the search uses the rest")]
#[path = "../../src/search/half.rs"]
mod source;

mod store {
    pub(crate) use crate::index::{Why, source::Joint, source::Needs};
}

use gamecore::Budget;
use gamecore::reference::minimax;
use hexboard::bits::{Board, Grid, Word};
use hexboard::proof::check;
use hexboard::{Color, Position, Size};
use hexsearch::{Solver, Technique};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::common::{config, positions, weak_rules};
use source::halves;
use store::Needs;

/// Whether a player wins with some stones, inside an area, given who moves first.
fn wins(grid: &Grid<u64>, color: Color, Needs { stones, area }: Needs<u64>, mover: Color) -> bool {
    let board = Board::default().with(color, stones).with(!color, grid.all().minus(area));
    let position = board.position(grid, mover);
    position.winner().map_or_else(
        || minimax(&position, &Budget::new()).known() == Some(mover == color),
        |winner| winner == color,
    )
}

#[test]
fn a_half_wins_however_its_anchors_are_joined_to_the_edge() {
    let (grid, mut random) =
        (Grid::<u64>::new(Size::new(6, 6).unwrap()), fastrand::Rng::with_seed(0));
    let (mut joined, mut failures_unjoined) = (0, 0);
    while joined < 600 {
        let mut some = |percent| {
            let cells = grid.all().ones().filter(|_| random.u32(..100) < percent);
            cells.fold(0, |set, cell| set | u64::bit(cell))
        };
        let (stones, others) = (some(42), [30, 50, 50, 70].map(&mut some));
        let whole = Needs { stones, area: stones | some(40) };
        let [color, mover] = [(); 2].map(|()| Color::ALL[random.usize(..2)]);
        let is_game = whole.area.minus(stones).count() <= 9 && !grid.joins(stones, color);
        if !is_game || !wins(&grid, color, whole, mover) {
            continue;
        }
        halves(&grid, color, whole, |half, joint| {
            for more in others.map(|more| more.minus(half.area)) {
                let needs = Needs { stones: half.stones | more, area: half.area | more };
                let holds = wins(&grid, color, needs, mover);
                if joint.group(&grid, color, needs.stones) == Some(u64::EMPTY) {
                    assert!(holds, "{whole:?} {half:?} {joint:?} {more}");
                    joined += 1;
                } else {
                    failures_unjoined += usize::from(!holds);
                }
            }
        });
    }
    assert!(failures_unjoined > 100, "{failures_unjoined}");
}

/// With weak rules the halves do much of the work, with links of every kind.
#[test]
fn halves_save_nodes_and_the_checker_accepts_their_proofs() {
    let (mut runner, strategy) = (TestRunner::new(config(1)), positions(6..=7, 30..=36));
    let solver = Solver::new().with_rules(weak_rules().with_reach(Some(1)));
    let (mut with, mut without) = (0, 0);
    for case in 0..40 {
        let position: Position = strategy.new_tree(&mut runner).unwrap().current();
        let solver = solver.with(Technique::Incremental, case % 4 != 0);
        let solve = |solver: Solver| solver.solve(&position, &Budget::new());
        let (plain, halved) = (solve(solver.with(Technique::Halves, false)), solve(solver));
        let proof = solve(solver.with_proof(true)).proof().unwrap().to_string();
        let claim = check(proof.as_bytes(), &Budget::new()).unwrap();
        assert_eq!([halved.winner(), Some(claim.winner())], [plain.winner(); 2], "{position}");
        (with, without) = (with + halved.spent().nodes(), without + plain.spent().nodes());
    }
    assert!(5 * with < 4 * without, "{with} nodes, against {without}");
}
