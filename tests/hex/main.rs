//! The `hex` program, run as a user would run it.

mod analyse;
mod budget;
mod cluster;
mod evidence;
mod files;
mod games;
mod htp;
#[path = "../common/limits.rs"]
mod limits;
mod long;
#[path = "../common/manual.rs"]
mod manual;
mod review;
#[path = "../common/run.rs"]
mod run;
mod solve;
mod template;

#[test]
fn the_manuals_show_what_their_commands_print() {
    for page in [
        include_str!("../../docs/architecture.md"),
        include_str!("../../docs/templates.md"),
        include_str!("../../docs/explanations.md"),
        include_str!("../../docs/records.md"),
        include_str!("../../docs/analysis.md"),
    ] {
        manual::verify(page);
    }
}
