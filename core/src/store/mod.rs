//! State in the caller's memory: records laid over a block of words, handles, checksums and
//! snapshots.

mod block;
mod checksum;
mod handle;
mod snapshot;

pub(crate) use block::{Block, as_words, close_gap, words_of};
pub(crate) use checksum::{Checksum, hash_bytes};
pub(crate) use handle::{Generation, Handle};
pub use snapshot::SnapshotError;
pub(crate) use snapshot::{ENVELOPE_WORDS, Saved};
