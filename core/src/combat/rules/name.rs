//! How a game tells its kinds apart.

use crate::store::hash_bytes;

/// The name of a kind. Constants have no address to know them by, so its hash stands for one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    /// The same where a `&'static str` is promised, or else words that stand in for it.
    pub(crate) lasting: &'static str,
    pub(crate) hash: u64,
}

impl<'a> Name<'a> {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, lasting: text, hash: hash_of(text) }
    }

    pub(crate) const fn borrowed(text: &'a str, stand_in: &'static str) -> Self {
        Self { text, lasting: stand_in, hash: hash_of(text) }
    }
}

pub(crate) const fn hash_of(name: &str) -> u64 {
    hash_bytes(name.as_bytes())
}
