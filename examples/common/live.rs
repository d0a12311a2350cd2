//! Text that is redrawn in place while work goes on.

use std::fmt::Display;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A display on standard error, if that is a terminal. It is wiped when the last clone is dropped.
#[derive(Clone)]
pub struct Live(ProgressBar);

impl Live {
    #[expect(clippy::new_without_default, reason = "it takes over a part of the terminal")]
    pub fn new() -> Live {
        let style = ProgressStyle::with_template("{msg}").expect("it is a template");
        Live(ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, text: impl Display) {
        self.0.set_message(text.to_string());
    }
}
