//! Writing a file so that it is never seen half written.

use std::fmt::{self, Display, Write as _};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::destination::{self, Destination};
use super::scratch::{self, Lock, PREFIX};

/// Writes text to a file, atomically: the path holds its old contents until it holds all the new.
///
/// The text goes to a temporary file in the same folder, which then takes the path's place, with
/// the old file's permissions. Temporary files that killed programs left there are removed. A link
/// is followed, even to a file that does not exist yet. A device, a pipe or a name such as
/// `/dev/stdout` cannot be replaced, so the text is added to it.
///
/// # Errors
/// Those of the file system; one of kind [`PermissionDenied`](io::ErrorKind::PermissionDenied) if
/// the file is read-only; or one of kind [`Other`](io::ErrorKind::Other) if `text` gives up with an
/// error of its own. Any earlier file is then unchanged.
pub fn save(path: impl AsRef<Path>, text: impl Display) -> io::Result<()> {
    save_to(path.as_ref(), &text)
}

fn save_to(path: &Path, text: &dyn Display) -> io::Result<()> {
    match Destination::of(path)? {
        Destination::File(path) => replace(&path, text),
        Destination::Descriptor(path) => write(&mut destination::descriptor(&path)?, text),
        Destination::Stream(path) => write(&mut destination::append_to(&path)?, text),
    }
}

fn replace(path: &Path, text: &dyn Display) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    scratch::sweep(folder);
    let mut file = temporary(folder)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    write(file.as_file_mut(), text)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder, create)?;
        // Only another program's sweep can have taken a new file.
        if let Lock::Taken = scratch::lock(file.as_file(), file.path())? {
            return Ok(file);
        }
    }
}

fn write(file: &mut dyn Write, text: &dyn Display) -> io::Result<()> {
    let mut sink = Sink { writer: BufWriter::with_capacity(1 << 16, file), failure: None };
    match write!(sink, "{text}") {
        Ok(()) => sink.writer.flush(),
        Err(error) => Err(sink.failure.unwrap_or_else(|| io::Error::other(error))),
    }
}

/// Tells a failure of the file from one of the text, on which `io::Write::write_fmt` would panic.
struct Sink<'a> {
    writer: BufWriter<&'a mut dyn Write>,
    failure: Option<io::Error>,
}

impl fmt::Write for Sink<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.writer.write_all(text.as_bytes()).map_err(|error| {
            self.failure = Some(error);
            fmt::Error
        })
    }
}
