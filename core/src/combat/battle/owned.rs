//! A battle that owns its rules.

use core::fmt;

use crate::combat::battle::Battle;
use crate::combat::rules::{AsRules, Rules};
use crate::error::Error;
use crate::math::{Rect, ShiftOrigin, Vec2};
use crate::sprite::{Batch, Sprite, Sprites};

/// A [`Battle`] together with what lends its rules, such as a loaded file. It is `Send + Sync + 'static`
/// if that and its block are.
///
/// Borrow the battle with [`get`](Self::get) or [`get_mut`](Self::get_mut), which cost next to nothing.
/// Events and actors then point into the rules for as long as that borrow lasts. [`RulesVec`](crate::combat::RulesVec)
/// has an example.
#[derive(Clone)]
pub struct OwnedBattle<R, B> {
    rules: R,
    block: B,
}

impl<R: AsRules, B: AsRef<[u32]> + AsMut<[u32]>> OwnedBattle<R, B> {
    /// An empty battle with seed 0, in a `block` of at least [`Rules::words`] words.
    ///
    /// # Errors
    ///
    /// As [`Battle::new`].
    pub fn new(rules: R, mut block: B) -> Result<Self, Error> {
        Battle::new(rules.as_rules(), block.as_mut())?;
        Ok(Self { rules, block })
    }

    /// The battle, to look at.
    pub fn get(&self) -> Battle<'_, &[u32]> {
        Battle::over(self.rules.as_rules(), self.block.as_ref())
    }

    /// The battle, to step and change.
    pub fn get_mut(&mut self) -> Battle<'_, &mut [u32]> {
        Battle::over(self.rules.as_rules(), self.block.as_mut())
    }

    /// Its rules.
    pub fn rules(&self) -> Rules<'_> {
        self.rules.as_rules()
    }

    /// Gives back what lent the rules, and the block.
    pub fn into_parts(self) -> (R, B) {
        (self.rules, self.block)
    }
}

impl<R: AsRules, B: AsRef<[u32]> + AsMut<[u32]>> ShiftOrigin for OwnedBattle<R, B> {
    fn shift_origin(&mut self, origin: Vec2) {
        self.get_mut().shift_origin(origin);
    }
}

impl<R: AsRules, B: AsRef<[u32]> + AsMut<[u32]>> Sprites for OwnedBattle<R, B> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.get().batches_in(view, buffer, visit);
    }
}

impl<R: AsRules, B: AsRef<[u32]> + AsMut<[u32]>> fmt::Debug for OwnedBattle<R, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}
