use core::fmt;

use super::header::{Kind, VERSION};
use super::storage::Table;
use crate::error::Error;
use crate::particles::linking::Feature;

/// Why a compiled file cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as a compiled file does.
    NotCompiled,
    /// Its end is missing.
    #[non_exhaustive]
    Cut {
        /// The bytes that there are.
        len: usize,
        /// The bytes that there should be, or those of a header if not even that is whole.
        expected: usize,
    },
    /// It does not match its checksum.
    Damaged,
    /// It matches its checksum, but what is at this offset breaks the format.
    Malformed(usize),
    /// It has this later version of the format.
    NewerVersion(u8),
    /// The setting that ends at this offset is of a later release: one that is unknown, or out of its range.
    NewerSetting(usize),
    /// It holds this, and not what was asked for.
    OtherKind(Kind),
    /// It is longer than the buffer of a [`Receiver`](super::Receiver).
    #[non_exhaustive]
    TooLong {
        /// Its bytes.
        len: usize,
        /// Those of the buffer.
        room: usize,
    },
    /// It needs more of this than the [`Storage`](super::Storage) has.
    TooLarge(Table),
    /// It uses this, which is not among the [`Features`](super::Features).
    LeftOut(Feature),
    /// It has textures, which are used where they lie, and the bytes are not [`Aligned`](super::Aligned).
    Misaligned,
    /// What it describes cannot start, as in a block that is too small.
    CannotStart(Error),
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::CannotStart(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotCompiled => {
                formatter.write_str("is no .ptk file; `pyrotick convert` makes one")
            }
            Self::Cut { len, expected } => {
                write!(formatter, "is cut short: it has {len} of {expected} bytes")
            }
            Self::Damaged => formatter.write_str("is damaged: it does not match its checksum"),
            Self::Malformed(at) => write!(formatter, "is damaged: byte {at} breaks the format"),
            Self::NewerVersion(version) => write!(
                formatter,
                "is of format version {version}, which needs a newer Pyrotick; this one reads version {VERSION}"
            ),
            Self::NewerSetting(at) => {
                write!(formatter, "has a setting before byte {at} that needs a newer Pyrotick")
            }
            Self::OtherKind(kind) => write!(formatter, "holds {kind}, which cannot be played here"),
            Self::TooLong { len, room } => {
                write!(formatter, "is too large: it has {len} bytes, and the buffer {room}")
            }
            Self::TooLarge(table) => write!(
                formatter,
                "is too large: it has more {table} than the storage; `pyrotick check` prints what it needs"
            ),
            Self::LeftOut(feature) => write!(formatter, "uses {feature}, which this program was built without"),
            Self::Misaligned => formatter.write_str(
                "has textures, so its bytes must start at a multiple of 4; keep them in an `Aligned`",
            ),
            Self::CannotStart(error @ Error::BlockTooSmall { .. }) => {
                write!(formatter, "is too large: {error}")
            }
            Self::CannotStart(error) => write!(formatter, "cannot start: {error}"),
        }
    }
}

impl core::error::Error for LoadError {}
