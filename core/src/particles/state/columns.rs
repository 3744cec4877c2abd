//! The optional columns of a pool.

use bytemuck::{Pod, Zeroable};

use super::pool::SEED;
use crate::math::{Fx, saturate};
use crate::simd::Lanes;

/// The optional columns that a layer has after its seeds. They lie in the order of their bits, and a trail's points come after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Needs(u16);

impl Needs {
    pub(crate) const NONE: Self = Self(0);
    /// Two columns: where the emitter was at the particle's birth, or is now in local space.
    pub(crate) const ORIGIN: Self = Self(1);
    /// Two columns: where the particle was before the last tick, for motion that its velocity does
    /// not tell.
    pub(crate) const PREVIOUS: Self = Self(1 << 1);
    /// Two columns: the way from the emitter to the particle's birthplace, which it orbits.
    pub(crate) const CENTRE: Self = Self(1 << 2);
    /// The particle's age in the high bits, and flags in the low ones.
    pub(crate) const CLOCK: Self = Self(1 << 3);
    /// The direction of the particle's launch.
    pub(crate) const LAUNCH: Self = Self(1 << 4);
    /// The direction in which the particle last travelled.
    pub(crate) const HEADING: Self = Self(1 << 5);
    /// How the emitter was turned at the particle's birth.
    pub(crate) const TURN: Self = Self(1 << 6);
    /// The emitter's tint at the particle's birth, times any colour that it has inherited.
    pub(crate) const TINT: Self = Self(1 << 7);
    /// The emitter's scale at the particle's birth.
    pub(crate) const SCALE: Self = Self(1 << 8);
    /// A bit for each collider that the particle lies against.
    pub(crate) const CONTACTS: Self = Self(1 << 9);
    /// Two columns: where the emitter's target is, or was when the emitter ended.
    pub(crate) const TARGET: Self = Self(1 << 10);
    /// The factor that the emitter's cycle gave the particle's size.
    pub(crate) const SIZE: Self = Self(1 << 11);
    /// No column, but something comes between moving the particles and removing the dead.
    pub(crate) const LATE_CULL: Self = Self(1 << 14);
    /// No column, but forces are measured from the target in place of the origin.
    pub(crate) const FROM_TARGET: Self = Self(1 << 15);
    /// No column, but births and looks take the general path, as they do with any column.
    pub(crate) const GENERAL_PATH: Self = Self(1 << 12);
    /// No column, but the dead stay until they have emitted their children.
    pub(crate) const PARENT: Self = Self(1 << 13);

    const PAIRS: u16 = Self::ORIGIN.0 | Self::PREVIOUS.0 | Self::CENTRE.0 | Self::TARGET.0;
    const COLUMNS: u16 = (1 << 12) - 1;

    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) const fn and_if(self, is_needed: bool, others: Self) -> Self {
        if is_needed { self.and(others) } else { self }
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) const fn has(self, need: Self) -> bool {
        self.0 & need.0 != 0
    }

    /// Whether the layer needs more than the fast path for births and looks offers.
    pub(crate) const fn takes_general_path(self) -> bool {
        self.0 != 0
    }

    /// What an effect's own settings and its other layers add to a layer's needs.
    pub(crate) const fn with(self, is_adjustable: bool, is_parent: bool) -> Self {
        self.and_if(is_adjustable, Self::TINT.and(Self::SCALE))
            .and_if(is_parent, Self::CLOCK.and(Self::PARENT).and(Self::LATE_CULL))
    }

    pub(crate) const fn columns(self) -> usize {
        ((self.0 & Self::COLUMNS).count_ones() + (self.0 & Self::PAIRS).count_ones()) as usize
    }

    /// The index of the first column of `need`, if it is in this set.
    pub(crate) fn index_of(self, need: Self) -> Option<usize> {
        self.has(need).then(|| SEED + 1 + Self(self.0 & (need.0 - 1)).columns())
    }

    /// Each of the needs in this set, alone.
    pub(crate) fn each(self) -> impl Iterator<Item = Self> {
        (0..u16::BITS).map(|bit| Self(1 << bit)).filter(move |need| self.has(*need))
    }

    pub(crate) fn first_trail_column(self) -> usize {
        SEED + 1 + self.columns()
    }
}

/// The most columns that come before a trail's.
pub(crate) const MAX_COLUMNS: usize = SEED + 1 + Needs(Needs::COLUMNS).columns();

/// The most columns of a layer whose particles do not depend on their past.
pub(crate) const MAX_STATELESS_COLUMNS: usize =
    SEED + 1 + Needs::CLOCK.and(Needs::LAUNCH).and(Needs::HEADING).with(true, false).columns();

/// A flag in the clock column: the particle has not yet had the chance to emit children.
pub(crate) const NEWBORN: u32 = 1;

/// A flag in the clock column: the particle has run into a collider in this tick.
pub(crate) const COLLIDED: u32 = 1 << 1;

/// A flag in the clock column: the particle has stuck to a collider, and its clock stands still.
pub(crate) const STUCK: u32 = 1 << 2;
pub(crate) const FLAG_BITS: u32 = 3;
pub(crate) const CLOCK_TICK: u32 = 1 << (FLAG_BITS + CLOCK_BITS);

/// A clock counts 2⁵ to the tick.
pub(crate) const CLOCK_BITS: u32 = 5;

/// Degrees a second, as the angle that one count of a clock adds.
pub(crate) fn turn_per_count(degrees_per_second: Fx, tick_rate: u32) -> i32 {
    let turn =
        (i64::from(degrees_per_second.to_bits()) << (16 - CLOCK_BITS)) / i64::from(360 * tick_rate);
    saturate(turn).clamp(-(1 << 29), 1 << 29)
}

/// A way as a word of the heading column, with sixteen bits for each axis. Its direction is kept, and its length is not.
#[inline(always)]
pub(crate) fn pack_heading<L: Lanes>([x, y]: [L; 2]) -> L {
    let factor = (x.abs() | y.abs()).max(x.splat(1)).headroom();
    ((x * factor) & !0xffff) | (y * factor).shift_down(16)
}

#[inline(always)]
pub(crate) fn unpack_heading<L: Lanes>(heading: L) -> [L; 2] {
    [heading >> 16, heading << 16 >> 16]
}
