//! What a path that is to be written really stands for.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Destination {
    /// An ordinary file, which may not exist yet. The path is absolute and free of links.
    File(PathBuf),
    /// A file that the program was started with, by a name such as `/dev/stdout`. Whoever started
    /// it chose whether to truncate or to append.
    Descriptor(PathBuf),
    /// A device or a pipe.
    Stream(PathBuf),
}

impl Destination {
    /// Follows links, even to a file that does not exist, and refuses what must not be replaced.
    pub fn of(path: &Path) -> io::Result<Destination> {
        let descriptors = fs::canonicalize("/dev/fd").ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let names_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/") || path.is_dir();
            let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_folder)
            else {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
            };
            let folder = fs::canonicalize(folder).map_err(|error| match error.kind() {
                ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
                _ => error,
            })?;
            let whole = folder.join(name);
            if Some(&folder) == descriptors.as_ref() {
                return fs::metadata(&whole).map(|_| Destination::Descriptor(whole));
            }
            match fs::symlink_metadata(&whole) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Destination::File(whole));
                }
                Err(error) => return Err(error),
                Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(whole)?),
                Ok(found) if !found.is_file() => return Ok(Destination::Stream(whole)),
                // Renaming over a file needs no right to write it, so that right is tested here.
                Ok(found) if found.permissions().readonly() => {
                    return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
                }
                Ok(_) => return append_to(&whole).map(|_| Destination::File(whole)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// A writer that goes on where the program's other output to this descriptor has got to.
pub(super) fn descriptor(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(match path.file_name().and_then(|name| name.to_str()) {
        Some("1") => Box::new(io::stdout().lock()),
        Some("2") => Box::new(io::stderr().lock()),
        _ => Box::new(append_to(path)?),
    })
}

pub(super) fn append_to(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}
