//! The `tour` program, run as a user would run it.

#[allow(dead_code, reason = "the tour prints no JSON")]
#[path = "../common/run.rs"]
mod run;

mod alike;
mod forms;

#[test]
fn the_classics_get_their_published_answers_and_a_gallery() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.html");
    let run = run::run(&format!("--output '{}'", path.display()), "");
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);

    let page = std::fs::read_to_string(path).unwrap();
    let sections: Vec<_> = page.split("<section>").skip(1).collect();
    let published = [
        ("Hein", "White wins with b3."),
        ("Berge", "White wins with b3."),
        ("Enderton", "Black wins with b4."),
        ("Demer", "Black wins with a3."),
        ("Scherer", "The last 4 plies: b7-b6 Bc8-b7 Ka8xBb7 c7-c8=Q."),
        ("Scherer", "The last 19 plies"),
        ("Scholes", "wins with 3 -> 2."),
        ("Diagonal", "4 pegs can remain, and no fewer."),
    ];
    assert_eq!(sections.len(), published.len());
    for ((text, section), (author, answer)) in run.out.split("\n\n").zip(sections).zip(published) {
        assert!([author, answer, "Verified"].iter().all(|part| text.contains(part)), "{text}");
        let answer = gamecore::escape(answer).to_string();
        assert!([author, &answer, "<svg"].iter().all(|part| section.contains(part)), "{section}");
    }
}

#[test]
fn out_of_time_it_claims_nothing_that_it_has_not_checked() {
    let run = run::run("--time 0", "");
    assert_eq!(run.status, 3, "{}", run.err);
    assert!(run.out.contains("Unknown: out of time.") && !run.out.contains("plies"), "{}", run.out);
}

#[test]
fn an_unfinished_tour_writes_a_new_gallery_but_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.html");
    let args = format!("--time 0 --output '{}'", path.display());
    assert_eq!(run::run(&args, "").status, 3);
    assert!(std::fs::read_to_string(&path).unwrap().contains("Unknown: out of time."));

    std::fs::write(&path, "finished").unwrap();
    let run = run::run(&args, "");
    assert!(run.status == 3 && run.out.contains("is left as it was"), "{}", run.out);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "finished");
}

#[test]
fn a_gallery_that_cannot_be_written_is_refused_before_any_work() {
    let run = run::run("--output no-such-folder/tour.html", "");
    assert_eq!((run.status, &*run.out), (2, ""));
    assert!(run.err.contains("no-such-folder"), "{}", run.err);
}
