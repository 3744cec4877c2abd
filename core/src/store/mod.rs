//! State in the caller's memory: records laid over a block of words, handles, and checksums.

mod block;
mod checksum;
mod handle;

pub(crate) use block::{Block, words_of};
pub(crate) use checksum::Checksum;
pub(crate) use handle::{Generation, Handle};
