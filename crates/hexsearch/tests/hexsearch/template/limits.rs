//! Templates at the limits: of the board, of the budget and of what is accepted.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gamecore::{Budget, Cancel, Stop, Verdict};
use hexboard::{CellSet, Size};
use hexsearch::template::{Entry, Error, Method, Template};

fn cells(text: &str) -> CellSet {
    text.parse().unwrap()
}

fn named(name: &str) -> Template {
    *Entry::find(name).unwrap().template()
}

#[test]
fn a_template_with_no_room_for_wires_is_still_decided() {
    let (stones, carrier) = (cells("b1 a3 s1 j1 a10 s10 a19 j19 s19"), cells("a2 b2"));
    let bridge = Template::interior(Size::MAX, stones, carrier, cells("b1 a3")).unwrap();
    let outcome = bridge.solve(&Budget::new());
    assert_eq!(outcome.holds(), Some(true));
    assert_ne!(outcome.method(), Some(Method::Embedding));
}

#[test]
fn one_budget_covers_all_the_searches_of_a_call() {
    let template = named("IVa");
    let nodes = template.solve(&Budget::new()).spent().nodes();
    let budget = Budget::new().with_nodes(nodes + 3);
    assert_eq!(template.solve(&budget).holds(), Some(true));
    assert_eq!(template.minimal(&budget), Verdict::Unknown(Stop::Nodes));
    assert_eq!(template.shrink(&budget).yes().unwrap().stop(), Some(Stop::Nodes));
    let answers: Vec<_> = template.intrusions(&budget).iter().map(|i| i.answer().known()).collect();
    assert!(answers.contains(&Some(true)) && answers.contains(&None));
    assert!(!answers.contains(&Some(false)));
}

#[test]
fn every_method_stops_on_time_and_when_cancelled() {
    let (size, stones) = (Size::new(13, 13).unwrap(), cells("f6 h5 g7 e8"));
    let vast = Template::interior(size, stones, size.cells() - stones, stones).unwrap();
    for template in [vast, named("Vb")] {
        let (start, budget) = (Instant::now(), Budget::new().with_time(Duration::from_millis(30)));
        assert_eq!(template.minimal(&budget), Verdict::Unknown(Stop::Time));
        assert!(start.elapsed() < Duration::from_secs(5));

        let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(0)));
        let (flag, count) = (cancel.clone(), Arc::clone(&reports));
        let budget = Budget::new().with_cancel(cancel).with_progress(move |_| {
            *count.lock().unwrap() += 1;
            flag.cancel();
        });
        assert_eq!(template.minimal(&budget), Verdict::Unknown(Stop::Cancelled));
        assert_eq!(*reports.lock().unwrap(), 1);
    }
}

#[test]
fn the_exhaustive_search_works_in_no_memory() {
    let outcome = named("box").solve(&Budget::new().with_memory(0));
    assert_eq!((outcome.holds(), outcome.method()), (Some(true), Some(Method::Exhaustive)));
}

#[test]
fn bad_templates_are_refused_with_the_cell_at_fault() {
    let size = Size::new(3, 3).unwrap();
    let edge = |a, b, c| Template::edge(size, cells(a), cells(b), cells(c)).unwrap_err();
    let cell = |name: &str| name.parse().unwrap();
    assert_eq!(edge("b1", "a2 d2", "b1"), Error::OffBoard { cell: cell("d2"), size });
    assert_eq!(edge("b1", "b1 a2", "b1"), Error::StoneInCarrier(cell("b1")));
    assert_eq!(edge("b1", "a2", "c1"), Error::NotAStone(cell("c1")));
    assert_eq!(edge("b1", "a2", "-"), Error::NoTerminal);
    let lonely = Template::interior(size, cells("b1 c1"), cells("a2"), cells("b1"));
    assert_eq!(lonely, Err(Error::TooFewTerminals));
}
