//! Making sure, before a long search, that its result can be saved.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::destination::Destination;
use super::scratch::{self, Lock, PREFIX};

/// A sweep holds a leftover's lock for a moment, so a lock that is busy is tried this often.
const TRIES: usize = 5;
const PAUSE: Duration = Duration::from_millis(10);

/// A path that [`save`](crate::save) can write, and that no other `Reservation`, in this program
/// or another, has until this one is dropped. The file itself is not touched.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("long.checkpoint");
/// let reservation = gamecore::Reservation::new(&path)?;
/// assert!(gamecore::Reservation::new(&path).is_err());
/// gamecore::save(&path, "what the search found")?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Reservation(Option<Held>);

#[derive(Debug)]
struct Held {
    file: PathBuf,
    /// A temporary file beside it, named after it, and the lock on that.
    marker: PathBuf,
    _lock: File,
}

impl Reservation {
    /// Reserves the path. A device or a pipe may be reserved by many.
    ///
    /// # Errors
    /// What would make `save` fail at once, or one of kind
    /// [`ResourceBusy`](ErrorKind::ResourceBusy) if the path is reserved already.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Reservation> {
        let Destination::File(file) = Destination::of(path.as_ref())? else {
            return Ok(Reservation(None));
        };
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        let marker = file.with_file_name(format!("{PREFIX}{:08x}.lock", crc32fast::hash(name)));
        for _ in 0..TRIES {
            let opened = match File::create_new(&marker) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => File::open(&marker).ok(),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Err(io::Error::new(error.kind(), "no file can be made in its folder"));
                }
                created => Some(created?),
            };
            if let Some(lock) = opened
                && let Lock::Taken = scratch::lock(&lock, &marker)?
            {
                return Ok(Reservation(Some(Held { file, marker, _lock: lock })));
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::new(ErrorKind::ResourceBusy, "another run is using it"))
    }

    /// The file that saving would replace or create, by its one name that has no links in it.
    /// There is none for a device or a pipe.
    pub fn file(&self) -> Option<&Path> {
        self.0.as_ref().map(|held| &*held.file)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.marker);
    }
}
