//! The numbers that bullets and actors are found by.

use bytemuck::{Pod, Zeroable};

/// Bullets and actors are numbered as they are made, and kept in that order. So a number is a handle
/// that a search finds, and is only used again after 2³² others. 0 is nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Serial(pub(crate) u32);

impl Serial {
    pub(crate) const NOBODY: Self = Self(0);

    pub(crate) fn advance(&mut self) -> Self {
        self.0 = self.0.checked_add(1).unwrap_or(1);
        *self
    }

    /// What sorts the living, even after the numbers have wrapped, when `last` is the youngest's.
    pub(crate) fn rank(self, last: Self) -> u32 {
        !last.0.wrapping_sub(self.0)
    }
}

/// A handle to one actor. Once that has given its slot back, the handle is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ActorId(pub(crate) Serial);

impl ActorId {
    /// The handle of no actor, for a game's state to start with.
    pub const NOBODY: Self = Self(Serial::NOBODY);

    /// This handle as a number, which is 0 for nobody.
    pub const fn to_bits(self) -> u32 {
        self.0.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(Serial(bits))
    }
}

impl Default for ActorId {
    /// [`NOBODY`](Self::NOBODY).
    fn default() -> Self {
        Self::NOBODY
    }
}

/// A handle to one bullet. Once that is gone, the handle is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BulletId(pub(crate) Serial);

impl BulletId {
    /// This handle as a number that is never 0.
    pub const fn to_bits(self) -> u32 {
        self.0.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(Serial(bits))
    }
}
