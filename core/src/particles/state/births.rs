//! The births of one tick: when they are due, and where they come from.

use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;
use crate::sprite::Color;

/// A whole tick, as a moment within one.
pub(crate) const TICK: u32 = 1 << 16;

/// The births of one emitter in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Births {
    /// The birth number of the first.
    pub(crate) first: u32,
    /// How many births there are, in whole volleys. It is kept multiplied out, which takes a Cortex-M0 fifty instructions.
    pub(crate) count: u64,
    pub(crate) per_volley: u32,
    /// The first volley's moment in the tick, and the time to the next, in 2³² to the tick.
    pub(crate) start: u64,
    pub(crate) interval: u64,
}

impl Births {
    /// `count` births at the very end of a tick, which are first seen where they were born.
    pub(crate) const fn newborn(first: u32, count: u32) -> Self {
        Self {
            first,
            count: count as u64,
            per_volley: count,
            start: (TICK as u64) << 16,
            interval: 0,
        }
    }

    pub(crate) const fn count(&self) -> u64 {
        self.count
    }

    /// The births after the first `skip`, as far as there is `room`.
    #[inline(always)]
    pub(crate) fn after(&self, skip: u64, room: u32) -> Due {
        let Self { first, start: moment, interval, per_volley, .. } = *self;
        let (number, left) =
            (first.wrapping_add(skip as u32), (self.count - skip).min(room.into()) as u32);
        let mut due =
            Due { number, left, moment, interval, per_volley, left_in_volley: per_volley };
        if skip > 0 && left > 0 {
            due.moment += skip / u64::from(per_volley) * interval;
            due.left_in_volley -= (skip % u64::from(per_volley)) as u32;
        }
        due
    }

    /// Leaves out the volleys from `moment` on.
    pub(crate) fn until(mut self, moment: u32) -> Self {
        let volleys =
            (u64::from(moment) << 16).saturating_sub(self.start).div_ceil(self.interval.max(1));
        self.count = self.count.min(volleys.saturating_mul(self.per_volley.into()));
        self
    }

    /// Leaves out those of its `volleys` that are before `moment`.
    pub(crate) fn since(mut self, volleys: u64, moment: u32) -> Self {
        let early = (u64::from(moment) << 16).saturating_sub(self.start);
        if early > 0 {
            let skipped = early.div_ceil(self.interval.max(1)).min(volleys);
            let births = skipped * u64::from(self.per_volley);
            self.first = self.first.wrapping_add(births as u32);
            self.start += skipped * self.interval;
            self.count -= births;
        }
        self
    }
}

/// Births that are still to be made, as their birth numbers and their moments.
pub(crate) struct Due {
    pub(crate) number: u32,
    pub(crate) left: u32,
    moment: u64,
    interval: u64,
    per_volley: u32,
    left_in_volley: u32,
}

impl Due {
    /// The place of the next birth in its volley, and the size of that.
    pub(crate) fn place_in_volley(&self) -> [u32; 2] {
        [self.per_volley - self.left_in_volley, self.per_volley]
    }
}

impl Iterator for Due {
    type Item = (u32, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.left = self.left.checked_sub(1)?;
        let birth = (self.number, (self.moment.div_ceil(1 << 16) as u32).min(TICK));
        (self.number, self.left_in_volley) = (self.number.wrapping_add(1), self.left_in_volley - 1);
        if self.left_in_volley == 0 {
            (self.moment, self.left_in_volley) = (self.moment + self.interval, self.per_volley);
        }
        Some(birth)
    }
}

/// Where births come from in one tick.
#[derive(Clone, Copy)]
pub(crate) struct BirthSource {
    pub(crate) stream: Stream,
    /// The emitter's position at the start of the tick, and at its end.
    pub(crate) path: [Vec2; 2],
    pub(crate) owner: u32,
    pub(crate) turn: Angle,
    pub(crate) tint: Color,
    pub(crate) scale: Fx,
}

impl BirthSource {
    /// A source that stands still, and whose particles no emitter counts as its own.
    pub(crate) fn at(stream: Stream, place: Vec2) -> Self {
        Self {
            stream,
            path: [place; 2],
            owner: u32::MAX,
            turn: Angle::RIGHT,
            tint: Color::WHITE,
            scale: Fx::ONE,
        }
    }
}
