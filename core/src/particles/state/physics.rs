//! Gravity, wind, drag and bounds at one tick rate, which act on births and steps alike.

use bytemuck::{Pod, Zeroable};

use super::pool::{LIFE, Pool, X, Y};
use crate::math::{Fx, Rect, Vec2, saturate};
use crate::simd::{Lanes, One};
use crate::store::close_gap;

/// In Q8.24 pixels a tick. With [`MAX_GRAVITY`] added, it still fits.
pub(crate) const MAX_SPEED: i32 = 100 << 24;
pub(crate) const MAX_GRAVITY: i32 = 27 << 24;

/// In Q16.16 pixels. One more step at full speed in a full wind still fits.
const WORLD: i32 = 32_000 << 16;

/// Outside the world, but not so far that a step could overflow.
pub(crate) const FARTHEST: i32 = WORLD + (400 << 16);

/// `value / divisor` in Q8.24, rounded alike for both signs.
#[inline(never)]
pub(crate) fn per_tick(value: Fx, divisor: u32) -> i64 {
    let scaled = u64::from(value.to_bits().unsigned_abs()) << 8;
    let size = ((scaled + u64::from(divisor / 2)) / u64::from(divisor)) as i64;
    if value < Fx::ZERO { -size } else { size }
}

/// Sets `parts` to `vector / divisor`, as far as `limit`, and says whether all of it fitted.
fn set_per_tick(parts: &mut [i32; 2], vector: Vec2, divisor: u32, limit: i32) -> bool {
    let mut fitted = true;
    for (part, value) in parts.iter_mut().zip([vector.x, vector.y]) {
        let exact = per_tick(value, divisor);
        *part = exact.clamp((-limit).into(), limit.into()) as i32;
        fitted &= i64::from(*part) == exact;
    }
    fitted
}

/// `place - by`, as far as [`FARTHEST`].
pub(crate) fn shifted(place: i32, by: i32) -> i32 {
    place.saturating_sub(by).clamp(-FARTHEST, FARTHEST)
}

/// How far a velocity goes in a tick, in Q16.16, rounded alike for both signs.
#[inline(always)]
pub(crate) fn travel<L: Lanes>(velocity: L) -> L {
    (velocity + 128 + (velocity >> 31)) >> 8
}

/// What acts on all the particles of a layer, for one tick.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Physics {
    pub(crate) gravity: [i32; 2],
    /// In Q16.16, as it moves positions.
    pub(crate) wind: [i32; 2],
    /// Drag takes `drag / 2^(16 + drag_shift)` of the speed, so even a faint one has 16 good bits.
    pub(crate) drag: i32,
    pub(crate) drag_shift: u32,
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
    /// How far the origin has been shifted in all, in 65,536ths of a pixel.
    pub(crate) shift: [i64; 2],
}

impl Physics {
    pub(crate) fn set_gravity(&mut self, gravity: Vec2, tick_rate: u32) -> bool {
        set_per_tick(&mut self.gravity, gravity, tick_rate * tick_rate, MAX_GRAVITY)
    }

    pub(crate) fn set_wind(&mut self, wind: Vec2, tick_rate: u32) -> bool {
        set_per_tick(&mut self.wind, wind, tick_rate << 8, MAX_SPEED >> 8)
    }

    pub(crate) fn set_bounds(&mut self, bounds: Rect) {
        self.min = bounds.min.to_bits().map(|edge| edge.max(-WORLD));
        self.max = bounds.max.to_bits().map(|edge| edge.min(WORLD));
    }

    /// Where the point (0, 0) of the layer's colliders is, once the origin has been shifted.
    pub(crate) fn anchor(&self) -> Vec2 {
        -Vec2::from_bits({ self.shift }.map(saturate))
    }

    /// Moves the colliders, gusts and eddies, and the edges that are not the world's own.
    pub(crate) fn shift_bounds(&mut self, origin: Vec2) {
        let ([x, y], [by_x, by_y]) = (self.shift, origin.to_bits());
        self.shift = [x.wrapping_add(by_x.into()), y.wrapping_add(by_y.into())];
        let edges = self.min.iter_mut().chain(&mut self.max);
        for (edge, by) in edges.zip(origin.to_bits().into_iter().cycle()) {
            if edge.unsigned_abs() != WORLD as u32 {
                *edge = edge.saturating_sub(by).clamp(-WORLD, WORLD);
            }
        }
    }

    /// The share of its speed that drag leaves a particle in a tick, out of 2³².
    pub(crate) fn kept_share(&self) -> u64 {
        (1 << 32) - ((self.drag as u64) << (16 - self.drag_shift))
    }

    /// This motion with neither gravity nor drag.
    pub(crate) fn coasting(self) -> Self {
        Self { gravity: [0; 2], drag: 0, ..self }
    }

    /// This motion as a particle of that nearness has it.
    pub(crate) fn at_depth(mut self, nearness: One) -> Self {
        for part in self.gravity.iter_mut().chain(&mut self.wind) {
            *part = One(*part).scale(nearness).0;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn has_forces(&self) -> bool {
        (self.gravity[0] | self.gravity[1] | self.drag) != 0
    }

    /// The least and the greatest place along `axis` that is within bounds.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn edges(&self, axis: usize) -> [i32; 2] {
        // Bounds that are inside out hold nothing, and no particle is ever at this place.
        if self.min[axis] > self.max[axis] {
            [i32::MIN; 2]
        } else {
            [self.min[axis], self.max[axis]]
        }
    }

    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        !One(x).is_outside(self.edges(0)) && !One(y).is_outside(self.edges(1))
    }

    /// The velocity along `axis` after a tick of gravity and drag.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn accelerate<L: Lanes>(&self, velocity: L, axis: usize) -> L {
        let velocity = velocity + self.gravity[axis];
        // Drag works on the size alone, so that it cannot favour a direction.
        let speed = velocity.with_sign_of(velocity);
        let product = (speed >> 16) * self.drag + ((speed & 0xffff) * self.drag).shift_down(16);
        let loss = (product + (1 << self.drag_shift >> 1)).shift_down(self.drag_shift);
        (speed - loss).min(speed.splat(MAX_SPEED)).with_sign_of(velocity)
    }

    /// Removes the particles whose life is over, or that are out of bounds.
    pub(crate) fn cull(&self, pool: &mut Pool<'_>) {
        let (end, mut written, mut gap) = (*pool.end as usize, pool.start, 0);
        while written + gap < end {
            let from = |column: usize| &pool.words[column * pool.capacity..][written + gap..end];
            let stays = |&((&x, &y), &life): &((&u32, &u32), &u32)| {
                life as i32 >= 0 && self.contains([x as i32, y as i32])
            };
            let count = from(X).iter().zip(from(Y)).zip(from(LIFE)).take_while(stays).count();
            close_gap(pool.words, pool.capacity, written + gap..written + gap + count, gap);
            (written, gap) = (written + count, gap + 1);
        }
        *pool.end = written as u32;
    }
}

/// `place`, as far as a step from it cannot overflow.
pub(crate) fn safe_place(place: Vec2) -> Vec2 {
    Vec2::from_bits(place.to_bits().map(|part| part.clamp(-FARTHEST, FARTHEST)))
}

/// The bits of a `velocity`, as far as [`MAX_SPEED`].
pub(crate) fn safe_velocity(velocity: Vec2) -> Vec2 {
    Vec2::from_bits(velocity.to_bits().map(|part| part.clamp(-MAX_SPEED, MAX_SPEED)))
}
