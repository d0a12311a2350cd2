//! Reading and writing the user's files.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use gamecore::{Budget, Reservation, Stop};
use same_file::Handle;

use crate::watched::watched;

/// The outputs of this run. They are global so that a signal can give them up.
static RESERVED: Mutex<Vec<Reservation>> = Mutex::new(Vec::new());

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// The contents, cut one byte past `limit`: enough for a reader to refuse a file of any size.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// A text file of at most `limit` bytes, in any encoding that `gamecore::text` reads.
pub fn text(path: &Path, limit: usize) -> Result<String> {
    let bytes = read(path, limit)?;
    ensure!(
        bytes.len() <= limit,
        "in {}: the file is longer than the limit of {}",
        path.display(),
        if limit < 1 << 20 {
            format!("{} KiB", limit >> 10)
        } else {
            format!("{} MiB", limit >> 20)
        }
    );
    Ok(gamecore::text::decode(&bytes))
}

/// Keeps the outputs for this run until it ends. Call it before any long search: it refuses a path
/// that cannot be written, that another run is using, or whose writing would lose something.
pub fn reserve(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let mut in_use = vec![
        (Handle::stdin().ok(), "the input"),
        (Handle::stdout().ok(), "where the answer is printed"),
        (Handle::stderr().ok(), "where errors are printed"),
    ];
    in_use.extend(inputs.iter().map(|&input| (regular(input), "the input")));

    let mut reserved = RESERVED.lock().unwrap_or_else(PoisonError::into_inner);
    for path in outputs {
        let cannot = format!("cannot write {}", path.display());
        let reservation = match Reservation::new(path) {
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                // Once this run's own are given up, only another run can still have it.
                reserved.clear();
                Reservation::new(path).context(cannot)?;
                bail!("{} is named twice, and would be overwritten", path.display());
            }
            reservation => reservation.context(cannot)?,
        };
        if let Some(file) = reservation.file().and_then(regular)
            && let Some((_, role)) = in_use.iter().find(|(it, _)| it.as_ref() == Some(&file))
        {
            bail!("{} is named twice: it is {role}, and would be overwritten", path.display());
        }
        reserved.push(reservation);
    }
    Ok(())
}

/// Gives up the reserved outputs.
pub(crate) fn release() {
    RESERVED.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

/// Writes the text atomically, if a path is given. A pipe that its reader has closed is no fault.
pub fn write<T: Display>(path: Option<&Path>, text: impl FnOnce() -> T) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    match gamecore::save(path, text()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        saved => saved.with_context(|| format!("cannot write {}", path.display())),
    }
}

/// Like [`write()`], for a text so long that the budget must be heeded. If that runs out, nothing is
/// written, and the reason is returned.
pub fn write_within(
    path: Option<&Path>,
    text: impl Display,
    budget: &Budget,
) -> Result<Option<Stop>> {
    let stop = Cell::new(None);
    let written = write(path, || watched(text, budget, &stop));
    stop.get().map_or(written.map(|()| None), |stop| Ok(Some(stop)))
}
