//! Published results, large boards, and budgets.

use std::time::Duration;

use gamecore::{Budget, Cancel, Stop, Verdict};
use pegsol::{Atlas, Diagonals, Goal, Lattice, Method, Position, Problem, Question, Solver};

fn named(name: &str) -> Position {
    Position::named(name).unwrap()
}

fn complement(name: &str) -> Problem {
    Problem::new(named(name), named(name).complement()).unwrap()
}

#[test]
fn diagonal_solitaire_leaves_four_by_the_class_of_each_half() {
    let minimum = Solver::new().minimum(&named("diagonal8x8"), &Budget::new());
    assert_eq!((minimum.pegs(), minimum.best().jumps().len()), (Some(4), 44));
    let steps = minimum.refutation().unwrap().steps();
    assert_eq!(steps.len(), 2);
    for step in steps {
        let half = step.problem().start();
        assert_eq!((step.method(), half.board().holes().len()), (Method::Class, 32));
        let counts: Vec<_> =
            Diagonals::of(half.board()).iter().map(|family| family.counts(half)).collect();
        assert_eq!(counts, [[10, 10, 4], [10, 4, 10]]);
    }
}

/// The counts are those of Bell (arXiv:0903.3696) and of OEIS A112738; the 18 moves are Bergholt's.
#[test]
fn the_english_central_game_has_its_published_figures() {
    let (solver, budget) = (Solver::new().with_threads(2), Budget::new().with_memory(128 << 20));
    let problem = complement("english");
    let atlas = solver.atlas(&problem, &budget).yes().unwrap();
    assert_eq!(atlas.count(), 1_679_072.into());
    assert!(
        crate::positions(&crate::eighteen_moves()).iter().all(|position| atlas.contains(position))
    );
    assert_eq!(solver.count(&problem, &budget), Verdict::Yes(40_861_647_040_079_968.into()));
    assert_eq!(solver.shortest(&problem, &budget).yes().unwrap().moves(), Some(18));
}

#[test]
fn the_tables_have_their_published_numbers_of_solvable_problems() {
    for (name, problems, solvable) in
        [("english", 21, 21), ("french", 10, 10), ("triangle5", 17, 12)]
    {
        let table = Solver::new().table(named(name).board(), &Budget::new());
        let solutions =
            table.iter().filter_map(|entry| Some((entry, entry.verdict().clone().yes()?)));
        assert_eq!((table.len(), solutions.clone().count()), (problems, solvable), "{name}");
        assert!(table.iter().all(|entry| entry.verdict().known().is_some()));
        for (entry, solution) in solutions {
            assert!(solution.start().complement().pegs().eq([entry.vacancy()]));
            assert!(solution.finish().pegs().eq([entry.survivor()]));
        }
    }
}

/// Bell gives 20 or 21 moves for each of the French problems.
#[test]
fn fewest_moves_that_are_out_of_reach_are_bracketed() {
    let single = |hole: &str| Position::with_pegs(named("french").board(), hole.parse()).unwrap();
    let problem = Problem::new(single("c7").complement(), single("e1")).unwrap();
    let shortest =
        Solver::new().shortest(&problem, &Budget::new().with_nodes(100_000)).yes().unwrap();
    assert_eq!((shortest.moves(), shortest.stop()), (None, Some(Stop::Nodes)));
    assert!((12..=20).contains(&shortest.at_least()), "{shortest:?}");
    assert!((20..=24).contains(&shortest.best().moves().count()), "{shortest:?}");
}

#[test]
fn counts_go_past_128_bits() {
    // Forty separate rows with one jump each, which can be played in any of 40! orders.
    let rows = |row| Position::parse(&[row; 40].join("/_/"), Lattice::Orthogonal).unwrap();
    let problem = Problem::new(rows("oo."), rows("..o")).unwrap();
    let count = Solver::new().count(&problem, &Budget::new()).yes().unwrap();
    assert_eq!(count.to_string(), "815915283247897734345611269596115894272000000000");
    assert_eq!(count.to_u128(), None);
    assert_eq!(Solver::new().reachable(problem.start(), &Budget::new()), Ok((1 << 40).into()));
}

#[test]
fn counts_within_one_search_go_past_128_bits() {
    // Three columns, in each of which one peg must take 30 others in turn: 90! / 30!^3 orders.
    let rows = ["o_o_o/o_o_o/._._."].into_iter().chain(["o_o_o/._._."; 29]);
    let start = Position::parse(&rows.collect::<Vec<_>>().join("/"), Lattice::Orthogonal).unwrap();
    let count = |goal: Goal| {
        Solver::new()
            .count(&Problem::new(start.clone(), goal).unwrap(), &Budget::new())
            .yes()
            .unwrap()
    };
    let finish = Solver::new().minimum(&start, &Budget::new()).best().finish().clone();
    let bottom = ["a1", "c1", "e1"].map(|hole| hole.parse().unwrap());
    let exact = count(Position::with_pegs(start.board(), bottom).unwrap().into());
    assert_eq!(finish.peg_count(), 3);
    assert_eq!(exact.to_string(), "79607789567531236214574346454361782651136");
    // Each column can also end otherwise. A goal of three pegs anywhere is searched as one board.
    let column = start.on(&start.board().parts()[0]);
    let endings =
        Solver::new().count(&Problem::new(column, Goal::Pegs(1)).unwrap(), &Budget::new());
    assert_eq!(endings, Verdict::Yes(2.into()));
    assert_eq!(count(Goal::Pegs(3)).to_string(), "636862316540249889716594771634894261209088");
}

#[test]
fn boards_of_every_word_width_are_solved() {
    for (name, pegs) in [("9x9", 1), ("triangle17", 1)] {
        let minimum = Solver::new().minimum(&named(name), &Budget::new());
        assert_eq!(minimum.pegs(), Some(pegs), "{name}");
        assert_eq!(minimum.proof().unwrap().check(&Budget::new()), Verdict::Yes(()));
    }
}

#[test]
fn hints_are_the_jumps_after_which_the_problem_is_still_solvable() {
    let (solver, budget, mut position) = (Solver::new(), Budget::new(), named("triangle5"));
    let problem = complement("triangle5");
    let atlas = solver.atlas(&problem, &budget).yes().unwrap();
    while position.peg_count() > 1 {
        let wins = |jump: &_| {
            let rest = Problem::new(position.play(*jump).unwrap(), problem.goal().clone()).unwrap();
            solver.solve(&rest, &budget).known().unwrap()
        };
        let hints = atlas.hints(&position);
        assert_eq!(hints, position.jumps().filter(wins).collect::<Vec<_>>());
        position = position.play(hints[0]).unwrap();
    }
    assert!(!atlas.contains(&named("english")));
}

#[test]
fn a_search_out_of_budget_says_unknown() {
    let cancel = Cancel::new();
    cancel.cancel();
    let (solver, problem) = (Solver::new().with_threads(2), complement("english"));
    for (budget, stop) in [
        (Budget::new().with_time(Duration::ZERO), Stop::Time),
        (Budget::new().with_nodes(5), Stop::Nodes),
        (Budget::new().with_memory(1000), Stop::Memory),
        (Budget::new().with_cancel(cancel), Stop::Cancelled),
    ] {
        assert_eq!(solver.solve(&problem, &budget).stop(), Some(stop));
        assert_eq!(solver.count(&problem, &budget).stop(), Some(stop));
        assert_eq!(solver.shortest(&problem, &budget).stop(), Some(stop));
        assert_eq!(solver.atlas(&problem, &budget).stop(), Some(stop));
        assert_eq!(solver.hints(&problem, &budget).stop(), Some(stop));
        assert_eq!(solver.reachable(problem.start(), &budget), Err(stop));
        let table = solver.table(problem.start().board(), &budget);
        assert!(
            table.len() == 21 && table.iter().all(|entry| entry.verdict().stop() == Some(stop))
        );
        let minimum = solver.minimum(&named("french"), &budget);
        assert_eq!((minimum.pegs(), minimum.at_least(), minimum.stop()), (None, 2, Some(stop)));
        assert!(minimum.proof().is_none());
    }
}

#[test]
fn a_budget_that_runs_out_midway_never_changes_an_answer() {
    let problem = complement("triangle6");
    let full = Solver::new().count(&problem, &Budget::new());
    let budgets = (10..25).flat_map(|bits| {
        [Budget::new().with_nodes(1 << bits), Budget::new().with_memory(1 << bits)]
    });
    let verdicts: Vec<_> = budgets.map(|budget| Solver::new().count(&problem, &budget)).collect();
    assert!(verdicts.iter().all(|verdict| *verdict == full || verdict.stop().is_some()));
    assert!(verdicts.contains(&full) && verdicts.contains(&Verdict::Unknown(Stop::Memory)));
}

#[test]
fn solvers_and_their_answers_can_be_sent_to_other_threads() {
    let solver = Solver::new();
    let search = move || solver.atlas(&complement("triangle5"), &Budget::new());
    let atlas: Atlas = std::thread::spawn(search).join().unwrap().yes().unwrap();
    assert_eq!((atlas.symmetries(), atlas.levels().len()), (2, 14));
}

/// The nodes that a search takes when nothing limits it.
fn nodes_of(search: impl FnOnce(&Budget)) -> u64 {
    let meter = Budget::new().start();
    search(&meter.remaining());
    meter.progress().nodes()
}

#[test]
fn a_verdict_outlives_the_search_for_a_better_argument() {
    let start: Position = "oo..../....../....../......".parse().unwrap();
    let problem = Problem::new(start.clone(), Goal::parse("f1", &start).unwrap()).unwrap();
    let method = |budget: &Budget| {
        Solver::new().solve(&problem, budget).no().map(|argument| argument.steps()[0].method())
    };
    assert_eq!(method(&Budget::new()), Some(Method::Pagoda));
    assert_eq!(method(&Budget::new().with_nodes(3)), Some(Method::Search));
}

#[test]
fn an_impossible_part_decides_a_problem_whose_other_part_is_too_large() {
    // Only a search shows that the lower part cannot be solved.
    let start: Position = format!("{}/_/.o.o/o..o/ooo.", named("english")).parse().unwrap();
    let budget = Budget::new().with_memory(1 << 20);
    assert_eq!(Solver::new().count(&complement("english"), &budget).stop(), Some(Stop::Memory));
    let lower = start.on(&start.board().parts()[1]);
    let finishes = pegsol::Classes::of(lower.board()).finishes(&lower);
    let solver = Solver::new().with(pegsol::Technique::Pagodas, false);
    let goal = Goal::parse(&format!("d8 {}", finishes[0]), &start).unwrap();
    let argument = solver.count(&Problem::new(start, goal).unwrap(), &budget).no().unwrap();
    assert_eq!(argument.steps()[0].method(), Method::Search);
}

#[test]
fn a_count_that_runs_out_still_says_that_there_is_a_solution() {
    let problem = complement("triangle5");
    let nodes = nodes_of(|budget| _ = Solver::new().count(&problem, budget));
    let report =
        Solver::new().report(Question::Count, &problem, &Budget::new().with_nodes(nodes - 1));
    assert_eq!(report.stop(), Some(Stop::Nodes));
    assert!(
        report.to_string().contains("There is a solution.\n\nSolutions: unknown (out of nodes)")
    );
}

#[test]
fn the_parts_of_a_question_share_one_limit_on_nodes() {
    let problem = complement("triangle5");
    let report = |question, budget: &Budget| Solver::new().report(question, &problem, budget);
    let searches = [Question::Table, Question::Minimum, Question::Solve, Question::Shortest];
    for question in searches.into_iter().chain([Question::Count, Question::Atlas, Question::Hints])
    {
        let nodes = nodes_of(|budget| assert_eq!(report(question, budget).stop(), None));
        let limited = nodes_of(|budget| {
            let stop = report(question, &budget.clone().with_nodes(nodes / 2)).stop();
            assert_eq!(stop, Some(Stop::Nodes), "{question:?}");
        });
        assert!(limited <= nodes / 2, "{question:?}");
    }
    let solutions = nodes_of(|budget| _ = report(Question::Solutions, budget));
    let reachable = nodes_of(|budget| _ = Solver::new().reachable(problem.start(), budget));
    let either = Budget::new().with_nodes(solutions.max(reachable));
    assert_eq!(report(Question::Count, &either).stop(), Some(Stop::Nodes));
}

#[test]
fn a_table_ends_at_once_if_no_search_can_begin() {
    let start = named("16x15").with_lattice(Lattice::Both);
    // To try its 14,464 problems in turn would take a minute.
    let budget = Budget::new().with_memory(6 << 20).with_time(Duration::from_secs(10));
    let table = Solver::new().table(start.board(), &budget);
    assert_eq!(table.len(), 14_464);
    assert!(table.iter().all(|entry| entry.verdict().stop() == Some(Stop::Memory)));
}
