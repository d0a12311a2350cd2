//! The line that every stored file opens with.

use std::fmt;

/// How much of a wrong first line an error repeats, in characters: enough to recognise it by.
const EXCERPT: usize = 40;

/// The name of a stored format and its latest version. Its text is the header of a new file.
///
/// ```
/// const PROOF: gamecore::Format = gamecore::Format::new("hexproof", 2);
/// assert_eq!(PROOF.to_string(), "hexproof 2");
/// assert_eq!(PROOF.version_of("hexproof 1"), Ok(1));
/// assert!(PROOF.version_of("hexproof 3").is_err() && PROOF.version_of("pegproof 1").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    name: &'static str,
    latest: u64,
}

impl Format {
    /// A format whose versions run from 1 to `latest`.
    pub const fn new(name: &'static str, latest: u64) -> Format {
        Format { name, latest }
    }

    /// The version that a header names. Letter case and spacing do not matter.
    ///
    /// # Errors
    /// It is not this format's header, or it names an unknown version.
    pub fn version_of(&self, header: &str) -> Result<u64, HeaderError> {
        let format = self.name;
        let mut words = header.split_whitespace();
        let named = words.next().is_some_and(|name| name.eq_ignore_ascii_case(format));
        match (words.next().map(str::parse), words.next()) {
            (Some(Ok(version)), None) if named && (1..=self.latest).contains(&version) => {
                Ok(version)
            }
            (Some(Ok(version)), None) if named => Err(HeaderError::Version { format, version }),
            _ => {
                let found = header.trim().chars().take(EXCERPT).collect();
                Err(HeaderError::Missing { expected: *self, found })
            }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.latest)
    }
}

/// Why a file's first line is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeaderError {
    /// The file is of another kind.
    #[error("expected \"{expected}\", not {found:?}")]
    #[non_exhaustive]
    Missing {
        /// The format that was to be read.
        expected: Format,
        /// How the line begins.
        found: String,
    },
    /// The file is of a version that this release does not know.
    #[error("this is version {version} of {format}, which this release cannot read")]
    #[non_exhaustive]
    Version {
        /// The format's name.
        format: &'static str,
        /// The file's version.
        version: u64,
    },
}
