//! A meter is charged for all that its children spend, from any thread.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use gamecore::{Budget, Cancel, Stop};

#[test]
fn threads_on_children_spend_exactly_the_parents_nodes() {
    let job = Budget::new().with_nodes(10_000).start();
    let budget = job.remaining();
    let spend = || {
        let part = budget.start();
        while part.count_node().is_ok() {}
        part.progress().nodes()
    };
    let spent: u64 = thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(spend)).into_iter().map(|part| part.join().unwrap()).sum()
    });
    assert_eq!((spent, job.progress().nodes()), (10_000, 10_000));
    assert_eq!(job.stop(), Some(Stop::Nodes));
}

#[test]
fn a_child_cannot_escape_its_ancestors_limits() {
    let cancel = Cancel::new();
    let job = Budget::new().with_nodes(5).with_memory(100).with_cancel(cancel.clone()).start();
    let greedy = |budget: Budget| budget.with_nodes(99).with_memory(999).with_cancel(Cancel::new());
    let part = greedy(greedy(job.remaining()).start().remaining()).start();
    assert_eq!(part.count_nodes(6), Err(Stop::Nodes));
    assert_eq!(part.claim(101).err(), Some(Stop::Memory));
    assert_eq!((part.progress().nodes(), part.progress().memory(), part.room()), (0, 0, 100));
    assert_eq!(part.remaining().nodes(), Some(5));
    cancel.cancel();
    assert_eq!(part.check(), Err(Stop::Cancelled));

    let late = Budget::new().with_time(Duration::ZERO).start();
    assert_eq!(late.remaining().with_time(Duration::MAX).start().check(), Err(Stop::Time));
}

#[test]
fn the_end_of_a_share_is_not_the_end_of_the_job() {
    let job = Budget::new().with_nodes(100).with_time(Duration::MAX).start();
    let part = job.share(0.25).start();
    while part.count_node().is_ok() {}
    assert_eq!((part.stop(), job.stop()), (Some(Stop::Nodes), None));
    assert_eq!(job.share(0.0).start().check(), Err(Stop::Time));

    let rest = job.share(1.0).start();
    while rest.count_nodes(10).is_ok() {}
    assert_eq!((job.progress().nodes(), job.stop()), (95, Some(Stop::Nodes)));
}

#[test]
fn memory_goes_back_to_the_parent() {
    let job = Budget::new().with_memory(1000).start();
    let part = job.remaining().start();
    let mut claim = part.claim(300).unwrap();
    part.hold(500).unwrap();
    part.hold(400).unwrap();
    assert_eq!((claim.grow(301), claim.bytes(), job.room()), (Err(Stop::Memory), 300, 300));
    drop(claim);
    assert_eq!(job.room(), 600);
    drop(part);
    assert_eq!(job.room(), 1000);
}

#[test]
fn memory_that_the_system_lacks_is_refused() {
    let meter = Budget::new().with_memory(usize::MAX).start();
    assert_eq!(meter.claim(usize::MAX / 2).err(), Some(Stop::Memory));
    assert_eq!(meter.progress().memory(), 0);
}

#[test]
fn the_jobs_observer_sees_the_work_of_its_parts() {
    let seen = Arc::new(Mutex::new(None));
    let report = Arc::clone(&seen);
    let job = Budget::new().with_progress(move |it| *report.lock().unwrap() = Some(*it)).start();
    job.count_nodes(7).unwrap();
    let part = job.remaining().start();
    part.count_nodes(3).unwrap();
    thread::sleep(Duration::from_millis(110));
    part.check().unwrap();
    assert_eq!(seen.lock().unwrap().unwrap().nodes(), 10);
}

#[test]
fn polling_heeds_the_flag_and_counts_no_nodes() {
    let cancel = Cancel::new();
    let meter = Budget::new().with_nodes(0).with_cancel(cancel.clone()).start();
    let mut polls = meter.polling(10);
    assert_eq!(polls.take(95), Ok(()));
    cancel.cancel();
    assert_eq!([polls.take(4), polls.take(1)], [Ok(()), Err(Stop::Cancelled)]);
}
