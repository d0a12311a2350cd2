//! The outputs of `review` and `compose`, whose work is of use even if it is cut short.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use common::files;
use gamecore::{Reservation, Stop};

use crate::input::note;

/// A file that is written whether or not the work is finished. Unfinished work does not replace a
/// file that is there: it goes beside it, from `game.sgf` to `game.unfinished.sgf`.
pub struct Output {
    path: PathBuf,
    beside: Option<PathBuf>,
}

impl Output {
    pub fn new(path: &Path) -> Output {
        // A reservation tells a file that would be replaced from a stream, such as /dev/stdout.
        let replaced = Reservation::new(path).ok().and_then(|it| fs::metadata(it.file()?).ok());
        let beside = replaced.filter(|file| file.len() > 0).map(|_| {
            let beside = path.with_extension("unfinished");
            beside.with_added_extension(path.extension().unwrap_or_default())
        });
        Output { path: path.to_owned(), beside }
    }

    /// All that it may write.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.path), self.beside.as_deref()].into_iter().flatten()
    }

    /// `stop` says why the text is unfinished, if it is.
    pub fn write(&self, text: impl Display, stop: Option<Stop>) -> Result<()> {
        let Some((beside, stop)) = self.beside.as_deref().zip(stop) else {
            return files::write(Some(&self.path), || text);
        };
        files::write(Some(beside), || text)?;
        note(format_args!(
            "the work was cut short ({stop}), so it is in {}, and {} is as it was",
            beside.display(),
            self.path.display()
        ));
        Ok(())
    }
}

/// A folder for numbered proofs, such as `move-7.hexproof`.
pub struct ProofFolder<'a> {
    folder: &'a Path,
    prefix: &'static str,
    /// The highest number that may be written.
    last: usize,
}

impl<'a> ProofFolder<'a> {
    pub fn new(folder: &'a Path, prefix: &'static str, last: usize) -> Result<Self> {
        ensure!(folder.is_dir(), "cannot write into {}: it is not a folder", folder.display());
        Ok(ProofFolder { folder, prefix, last })
    }

    pub fn path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{}-{number}.hexproof", self.prefix))
    }
}

/// Reserves all that a run may write.
///
/// A reservation keeps a file open, and a folder may be due thousands of proofs. So the first stands
/// for them all: it shows that the folder can be written, and keeps out another run of the command.
/// The others matter only if a file is there already, or if another output has the same name.
pub fn reserve(
    inputs: &[&Path],
    outputs: &[&Output],
    proofs: Option<&ProofFolder<'_>>,
) -> Result<()> {
    let named: Vec<&Path> = outputs.iter().flat_map(|output| output.paths()).collect();
    let is_in_use = |path: &Path| {
        path.symlink_metadata().is_ok() || named.iter().any(|it| it.file_name() == path.file_name())
    };
    let mut numbered = Vec::new();
    if let Some(proofs) = proofs {
        numbered.push(proofs.path(1));
        numbered.extend((2..=proofs.last).map(|it| proofs.path(it)).filter(|path| is_in_use(path)));
    }
    let all: Vec<&Path> = named.iter().copied().chain(numbered.iter().map(|it| &**it)).collect();
    files::reserve(inputs, &all)
}
