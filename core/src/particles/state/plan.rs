//! A layer's settings at one tick rate. Each topic bakes its own part.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::columns::Needs;
use super::physics::Physics;
use super::pool::BASIC_COLUMNS;
use crate::store::words_of;

/// A layer's settings at one tick rate, and how many of its particles are alive.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Plan {
    pub(crate) extent: Extent,
    /// The first particle that a tick reaches: 0, unless one emitter is being prewarmed.
    pub(crate) start: u32,
    pub(crate) len: u32,
    /// The particles that the layer has dropped or replaced for lack of room.
    pub(crate) dropped: u64,
    pub(crate) schedule: Schedule,
    pub(crate) launch: Launch,
    pub(crate) physics: Physics,
    pub(crate) sizes: Sizes,
}

impl Plan {
    pub(crate) fn count_dropped(&mut self, count: u64) {
        self.dropped = self.dropped.saturating_add(count);
    }
}

/// The lengths of the parts of a region. They follow the definition, so a layer pays only for what
/// it uses.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extent {
    pub(crate) capacity: u32,
    pub(crate) emitters: u32,
    /// How long a birth leaves a trace, its descendants included, or [`u32::MAX`] for ever.
    pub(crate) lasting_micros: u32,
    pub(crate) size_segments: u8,
    pub(crate) color_segments: u8,
    pub(crate) has_seed: u8,
    pub(crate) has_owner: u8,
    pub(crate) needs: Needs,
    pub(crate) trail_points: u8,
    /// How many columns lie between the seed and the owner.
    pub(crate) optional_columns: u8,
}

impl Extent {
    pub(crate) const fn has_seed(&self) -> bool {
        self.has_seed != 0
    }

    pub(crate) const fn has_owner(&self) -> bool {
        self.has_owner != 0
    }

    /// Which of a seed and an owner, in that order, have a column.
    pub(crate) const fn extras(&self) -> Range<usize> {
        1 - self.has_seed as usize..1 + self.has_owner as usize
    }

    pub(crate) const fn columns(&self) -> usize {
        BASIC_COLUMNS
            + self.has_seed as usize
            + self.optional_columns as usize
            + self.has_owner as usize
    }

    pub(crate) const fn tallies(&self) -> usize {
        if self.has_owner() { self.emitters as usize } else { 0 }
    }

    pub(crate) const fn words(&self) -> usize {
        (words_of::<Plan>(1)
            + words_of::<Track>(self.emitters as usize)
            + words_of::<Segment>(self.size_segments as usize + self.color_segments as usize)
            + self.tallies())
        .saturating_add(self.columns().saturating_mul(self.capacity as usize))
    }
}

/// A layer's timing at one tick rate, in a unit that divides both a tick and a period.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Schedule {
    pub(crate) tick: u64,
    pub(crate) period: u64,
    /// The period in 2³² to the tick, if a tick can hold more than one volley.
    pub(crate) interval: u64,
    /// How much of the last tick is within the duration.
    pub(crate) last_tick: u64,
    pub(crate) count: u32,
    pub(crate) first_age: u32,
    /// The emitter's age in its last tick; [`u32::MAX`], which ages stop short of, for never.
    pub(crate) last_age: u32,
}

/// One emitter's progress through one layer's schedule.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Track {
    pub(crate) until_next_volley: u64,
    /// Lost births count too, so a full pool does not change the particles that do get born.
    pub(crate) births: u32,
}

/// What a layer's particles start with, at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Launch {
    pub(crate) speed: Speeds,
    pub(crate) velocity: [Speeds; 2],
    /// The shortest life, in 65,536ths of a tick like the longest.
    pub(crate) min_life: u64,
    pub(crate) max_life: u64,
    /// The ageing of the shortest life, which spares lives that are all alike a division.
    pub(crate) fastest_ageing: u32,
    /// The first moment in a tick at which a particle can be born and live to the tick's end.
    pub(crate) earliest_birth: u32,
}

/// A range of Q8.24 pixels a tick.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Speeds {
    pub(crate) min: i32,
    pub(crate) width: u32,
}

/// The range of a layer's sizes at the peak of its curve, in 256ths of a pixel. The curve is kept
/// as shares of that peak, so that their product fits in 32 bits.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sizes {
    pub(crate) min: i32,
    pub(crate) width: i32,
}

/// The stretch of a curve from one key to the next, with its division done.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Segment {
    pub(crate) start: i32,
    pub(crate) end: i32,
    pub(crate) slope: i32,
    pub(crate) from: i32,
    pub(crate) to: i32,
}
