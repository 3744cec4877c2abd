//! How a game tells its kinds apart.

use crate::error::Error;
use crate::limits::FirstProblem;
use crate::store::hash_bytes;

/// The name of a kind. Constants have no address to know them by, so its hash stands for one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    /// The same where a `&'static str` is promised, or else words that stand in for it.
    pub(crate) lasting: &'static str,
    is_borrowed: bool,
    pub(crate) hash: u64,
}

impl<'a> Name<'a> {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, lasting: text, is_borrowed: false, hash: hash_of(text) }
    }

    pub(crate) const fn borrowed(text: &'a str, stand_in: &'static str) -> Self {
        Self { text, lasting: stand_in, is_borrowed: true, hash: hash_of(text) }
    }

    /// `problem` as one of the kind of this name, which is at `index` in its list.
    pub(crate) const fn blame(&self, problem: FirstProblem, index: usize) -> Option<Error> {
        problem.error_of(self.lasting, if self.is_borrowed { Some(index as u8) } else { None })
    }
}

pub(crate) const fn hash_of(name: &str) -> u64 {
    hash_bytes(name.as_bytes())
}
