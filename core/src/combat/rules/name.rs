//! How a game tells its kinds apart.

use crate::store::hash_bytes;

/// The name of a kind. Constants have no address to know them by, so its hash stands for one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub(crate) text: &'static str,
    pub(crate) hash: u64,
}

impl Name {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, hash: hash_bytes(text.as_bytes()) }
    }
}
