use super::limits::{BUDGET, DEPTH, SCRIPTS, SHOOTERS};
use super::pool;
use crate::error::Error;
use crate::limits::{FirstProblem, Limit};
use crate::store::ENVELOPE_WORDS;

/// How much [`Scripts`](super::Scripts) can hold and do. `pyrotick check` prints what a file needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Room {
    pub(crate) scripts: u32,
    pub(crate) shooters: u32,
    pub(crate) depth: u32,
    pub(crate) budget: u32,
    first_problem: FirstProblem,
}

impl Room {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            scripts: 256,
            shooters: 4,
            depth: 16,
            budget: 250_000,
            first_problem: FirstProblem::NONE,
        }
    }

    /// Makes room for this many scripts at once: 256 by default. Each top action takes one, as does
    /// each bullet until its actions have ended. One costs 200 bytes and its stack.
    pub const fn scripts(mut self, count: u32) -> Self {
        self.scripts = self.checked("scripts", SCRIPTS, count);
        self
    }

    /// Makes room for this many patterns to be running at once: 4 by default.
    pub const fn shooters(mut self, count: u32) -> Self {
        self.shooters = self.checked("shooters", SHOOTERS, count);
        self
    }

    /// Gives each script a stack of this many cells of 8 bytes: 16 by default. A repeat, a reference
    /// and a parameter take one each, but a reference that ends an action takes its caller's.
    pub const fn depth(mut self, cells: u32) -> Self {
        self.depth = self.checked("depth", DEPTH, cells);
        self
    }

    /// Stops a script that runs this many instructions in one tick: 250,000 by default. A shot takes
    /// about ten. Once all scripts together have run twice as many, each of the rest runs 64 and
    /// goes on in the next tick.
    pub const fn budget(mut self, instructions: u32) -> Self {
        self.budget = self.checked("budget", BUDGET, instructions);
        self
    }

    const fn checked(&mut self, name: &'static str, limit: &Limit, value: u32) -> u32 {
        self.first_problem.note(name, limit.check_fixed(value as i64, 0));
        value
    }

    /// Checks every setting, as [`Scripts::new`](super::Scripts::new) does.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.first_problem.result()
    }

    /// The length of the block of `u32`s that it takes; 0 if a setting is not valid. It may change
    /// between versions, so never write it out.
    pub const fn words(&self) -> usize {
        if self.validate().is_ok() { pool::words(self) } else { 0 }
    }

    /// The most words that [`Scripts::save`](super::Scripts::save) can need.
    pub const fn snapshot_words(&self) -> usize {
        ENVELOPE_WORDS + self.words()
    }
}

impl Default for Room {
    fn default() -> Self {
        Self::new()
    }
}
