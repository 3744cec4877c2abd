//! The limits of the world, and the units of time.

use crate::math::{Fx, Rect, Vec2, saturate};

/// What leaves this is recycled.
pub(crate) const WORLD: Rect = Rect::new(-32_000.0, -32_000.0, 32_000.0, 32_000.0);

/// In pixels a tick. One step at this speed from the farthest place still fits.
pub(crate) const MAX_SPEED: Fx = Fx::from_int(500);
const FARTHEST: Fx = Fx::from_int(32_200);

/// A position that a step cannot overflow.
pub(crate) fn in_range(Vec2 { x, y }: Vec2) -> Vec2 {
    Vec2 { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) }
}

/// `field` with a margin, as far as the world goes.
pub(crate) fn with_margin(field: Rect, margin: Fx) -> Rect {
    let Rect { min, max } = field.grown(margin);
    Rect {
        min: Vec2 { x: min.x.max(WORLD.min.x), y: min.y.max(WORLD.min.y) },
        max: Vec2 { x: max.x.min(WORLD.max.x), y: max.y.min(WORLD.max.y) },
    }
}

/// Converts between seconds, which a game speaks in, and ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace(pub(crate) u32);

impl Pace {
    pub(crate) fn per_tick(self, per_second: Fx) -> Fx {
        let size = (per_second.to_bits().unsigned_abs() + self.0 / 2) / self.0;
        let size = Fx::from_bits(size.min(MAX_SPEED.to_bits() as u32) as i32);
        if per_second < Fx::ZERO { -size } else { size }
    }

    pub(crate) fn velocity_per_tick(self, Vec2 { x, y }: Vec2) -> Vec2 {
        Vec2 { x: self.per_tick(x), y: self.per_tick(y) }
    }

    pub(crate) fn ticks(self, seconds: Fx) -> u32 {
        ((seconds.to_bits().max(0) as u64 * u64::from(self.0) + (1 << 15)) >> 16) as u32
    }

    /// Degrees a second as bits of an angle a tick, up to half a turn.
    pub(crate) fn turn(self, degrees_per_second: Fx) -> i32 {
        let bits = (i64::from(degrees_per_second.to_bits()) << 16) / i64::from(360 * self.0);
        saturate(bits)
    }
}
