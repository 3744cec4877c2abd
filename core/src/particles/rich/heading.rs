//! The heading that `align` and `stretch` follow: the direction in which a particle last travelled.
//!
//! It is kept in a column, so a particle that comes to rest goes on pointing the same way.

use super::super::birth::Nursery;
use super::super::motion::travel;
use super::super::pool::{Pool, SEED, VX, X};
use super::collider::CLEARANCE;
use super::columns::{Needs, STUCK};
use crate::simd::{Lanes, Mask, One, widest};

/// A way as one word, with sixteen bits for each axis. Its direction is kept, and its length is not.
#[inline(always)]
pub(super) fn pack<L: Lanes>([x, y]: [L; 2]) -> L {
    let factor = (x.abs() | y.abs()).max(x.splat(1)).headroom();
    ((x * factor) & !0xffff) | (y * factor).shift_down(16)
}

#[inline(always)]
pub(super) fn unpack<L: Lanes>(heading: L) -> [L; 2] {
    [heading >> 16, heading << 16 >> 16]
}

impl Nursery<'_> {
    /// How far their own velocity and the wind take the particles from `at` in a tick. The `columns`
    /// are `capacity` long.
    #[inline(always)]
    pub(super) fn own_way<L: Lanes>(
        &self,
        lanes: L,
        columns: &[u32],
        capacity: usize,
        at: usize,
    ) -> [L; 2] {
        let mut way = [lanes; 2];
        for (axis, way) in way.iter_mut().enumerate() {
            let mut wind = lanes.splat(self.motion.wind[axis]);
            if let Some(depth) = &self.layer.depth {
                wind = wind.scale(depth.nearness(lanes.load(columns, SEED * capacity + at)));
            }
            *way = travel(lanes.load(columns, (VX + axis) * capacity + at)) + wind;
        }
        way
    }

    /// How far the particles from `at` went in the last tick, whatever carried them.
    #[inline(always)]
    pub(super) fn last_way<L: Lanes>(
        &self,
        lanes: L,
        columns: &[u32],
        capacity: usize,
        at: usize,
    ) -> [L; 2] {
        let Some(previous) = self.extent.needs.index_of(Needs::PREVIOUS) else {
            return self.own_way(lanes, columns, capacity, at);
        };
        let (now, before) = (X * capacity + at, previous * capacity + at);
        [
            lanes.load(columns, now) - lanes.load(columns, before),
            lanes.load(columns, now + capacity) - lanes.load(columns, before + capacity),
        ]
    }
}

/// Points the particles that have just moved along their way.
pub(super) fn update(nursery: &Nursery<'_>, pool: &mut Pool<'_>, tick_rate: u32) {
    // Under half a pixel a second, a way has too few bits to tell its direction.
    update_above(nursery, pool, ((1 << 15) / tick_rate as i32).max(64));
}

/// As [`update`], for those that went further than `least` along an axis.
pub(super) fn update_above(nursery: &Nursery<'_>, pool: &mut Pool<'_>, least: i32) {
    let Some(column) = nursery.extent.needs.index_of(Needs::HEADING) else { return };
    widest!(lanes => {
        let done = update_vectors(lanes, nursery, pool, column, least, pool.start);
        update_vectors(One(0), nursery, pool, column, least, done);
    });
}

#[inline(always)]
fn update_vectors<L: Lanes>(
    lanes: L,
    nursery: &Nursery<'_>,
    pool: &mut Pool<'_>,
    column: usize,
    least: i32,
    mut at: usize,
) -> usize {
    let (needs, capacity, zero) = (nursery.extent.needs, pool.capacity, lanes.splat(0));
    let collisions = needs.index_of(Needs::CONTACTS).zip(needs.index_of(Needs::CLOCK));
    while at + L::LEN <= *pool.end as usize {
        let [x, y] = nursery.last_way(lanes, pool.words, capacity, at);
        let distance = x.abs().max(y.abs());
        let mut is_still = !distance.greater(lanes.splat(least));
        if let Some((contacts, clock)) = collisions {
            // On a surface, a particle sinks by up to its clearance and is put back, which is no travel.
            let contacts = lanes.load(pool.words, contacts * capacity + at);
            let is_free = !(contacts.greater(zero) | zero.greater(contacts));
            let is_clear = distance.greater(lanes.splat(2 * CLEARANCE.to_bits()));
            let stuck = lanes.load(pool.words, clock * capacity + at) & STUCK as i32;
            is_still = is_still | !(is_free | is_clear) | stuck.greater(zero);
        }
        if (!is_still).any() {
            let kept = lanes.load(pool.words, column * capacity + at);
            L::select(is_still, kept, pack([x, y])).store(pool.words, column * capacity + at);
        }
        at += L::LEN;
    }
    at
}
