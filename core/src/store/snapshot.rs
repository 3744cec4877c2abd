//! The envelope of a snapshot. A simulation only lists the parts of its state.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::{Block, Checksum, words_of};

/// Why a snapshot was not saved or restored. The simulation is untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SnapshotError {
    /// The memory to save into is too small.
    #[non_exhaustive]
    TooSmall {
        /// The words that it takes.
        needed: usize,
        /// The words that were given.
        given: usize,
    },
    /// Another version of Pyrotick saved it.
    OtherVersion,
    /// It is of a simulation with other settings or capacities.
    OtherShape,
    /// It is cut short or changed, or is no snapshot.
    Damaged,
}

impl SnapshotError {
    /// [`TooSmall`](Self::TooSmall), for a game that saves state of its own beside the engine's.
    pub const fn too_small(needed: usize, given: usize) -> Self {
        Self::TooSmall { needed, given }
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall { needed, given } => {
                write!(formatter, "this snapshot needs {needed} words, but was given {given}")
            }
            Self::OtherVersion => {
                formatter.write_str("the snapshot is from another version of Pyrotick")
            }
            Self::OtherShape => {
                formatter.write_str("the snapshot is of a simulation with other settings")
            }
            Self::Damaged => formatter.write_str("the snapshot is cut short or damaged"),
        }
    }
}

impl core::error::Error for SnapshotError {}

const MAGIC: u32 = u32::from_le_bytes(*b"PyrS");

const VERSION: u32 = {
    let (mut hash, mut digits) = (0_u32, env!("CARGO_PKG_VERSION").as_bytes());
    while let [digit, rest @ ..] = digits {
        (hash, digits) = (hash.wrapping_mul(131).wrapping_add(*digit as u32), rest);
    }
    hash
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
struct Envelope {
    magic: u32,
    version: u32,
    shape: u64,
    /// Of the body, so that lengths and indices in it can be trusted.
    checksum: u64,
    body_words: u32,
}

pub(crate) const ENVELOPE_WORDS: usize = words_of::<Envelope>(1);

/// A simulation whose state can be saved.
pub(crate) trait Saved {
    /// A hash of the settings that the state is only good for.
    fn shape(&self) -> u64;

    /// Calls `visit` with each part of the state, in the order in which it is read back.
    fn parts(&self, visit: &mut dyn FnMut(&[u32]));

    fn snapshot_len(&self) -> usize {
        let mut len = ENVELOPE_WORDS;
        self.parts(&mut |part| len += part.len());
        len
    }

    fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        let (needed, given) = (self.snapshot_len(), snapshot.len());
        let mut body =
            snapshot.get_mut(..needed).ok_or(SnapshotError::TooSmall { needed, given })?;
        let envelope = Block::take_one::<Envelope>(&mut body);
        let mut rest = &mut *body;
        self.parts(&mut |part| Block::take(&mut rest, part.len()).copy_from_slice(part));
        *envelope = Envelope {
            magic: MAGIC,
            version: VERSION,
            shape: self.shape(),
            checksum: Checksum::of_bulk(body),
            body_words: body.len() as u32,
        };
        Ok(needed)
    }

    /// The parts in `snapshot`, end to end, if they are whole and fit this simulation.
    fn unseal<'s>(&self, snapshot: &'s [u32]) -> Result<&'s [u32], SnapshotError> {
        let (mut head, rest) =
            snapshot.split_at_checked(ENVELOPE_WORDS).ok_or(SnapshotError::Damaged)?;
        let envelope = *Block::take_one::<Envelope>(&mut head);
        if envelope.magic != MAGIC {
            return Err(SnapshotError::Damaged);
        }
        if envelope.version != VERSION {
            return Err(SnapshotError::OtherVersion);
        }
        if { envelope.shape } != self.shape() {
            return Err(SnapshotError::OtherShape);
        }
        let body = rest.get(..envelope.body_words as usize);
        body.filter(|body| Checksum::of_bulk(body) == { envelope.checksum })
            .ok_or(SnapshotError::Damaged)
    }
}
