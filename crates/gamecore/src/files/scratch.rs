//! Temporary files that do not pile up.
//!
//! A temporary file is locked for as long as it is in use, and the system drops the lock when its
//! program ends, even by a kill. So one that can be locked is left over, and is removed by the next
//! program that writes in its folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

/// How the name of every temporary file begins.
pub(super) const PREFIX: &str = ".gamecore-tmp-";

/// What became of an attempt to lock a temporary file.
pub(super) enum Lock {
    Taken,
    /// Somebody else has it.
    Busy,
    /// It was removed between the opening and the locking.
    Gone,
}

/// On a file system without locks this always succeeds, and nothing is ever swept.
pub(super) fn lock(file: &File, path: &Path) -> io::Result<Lock> {
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(Lock::Busy);
    }
    Ok(if is_at(file, path)? { Lock::Taken } else { Lock::Gone })
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let opened = Handle::from_file(file.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|named| named == opened))
}

/// Removes the leftovers that it can.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
            && is_at(&file, &entry.path()).unwrap_or(false)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
