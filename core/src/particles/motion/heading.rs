//! The heading that `align` and `stretch` follow: the direction in which a particle last travelled.
//!
//! It is kept in a column, so a particle that comes to rest goes on pointing the same way.

use super::collider::CLEARANCE;
use super::integrate;
use crate::particles::definition::{BakedLayer, MotionKernels};
use crate::particles::state::{MAX_COLUMNS, Needs, Pool, STUCK, X, pack_heading};
use crate::simd::{Lanes, Mask, One, widest};

pub(crate) const KERNELS: &MotionKernels =
    &MotionKernels { on_step: update, on_birth: point_newborn };

/// Points the particles that have just moved along their way.
fn update(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    // Under half a pixel a second, a way has too few bits to tell its direction.
    update_above(baked, pool, ((1 << 15) / baked.scope.tick_rate as i32).max(64));
}

/// As [`update`], for those that went further than `least` along an axis.
fn update_above(baked: &BakedLayer<'_>, pool: &mut Pool<'_>, least: i32) {
    let Some(column) = baked.extent.needs.index_of(Needs::HEADING) else { return };
    widest!(lanes => {
        let done = update_vectors(lanes, baked, pool, column, least, pool.start);
        update_vectors(One(0), baked, pool, column, least, done);
    });
}

#[cfg_attr(not(smallest), inline(always))]
fn update_vectors<L: Lanes>(
    lanes: L,
    baked: &BakedLayer<'_>,
    pool: &mut Pool<'_>,
    column: usize,
    least: i32,
    mut at: usize,
) -> usize {
    let (needs, capacity, zero) = (baked.extent.needs, pool.capacity, lanes.splat(0));
    let collisions = needs.index_of(Needs::CONTACTS).zip(needs.index_of(Needs::CLOCK));
    while at + L::LEN <= *pool.end as usize {
        let [x, y] = baked.last_way(lanes, pool.words, capacity, at);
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
            L::select(is_still, kept, pack_heading([x, y]))
                .store(pool.words, column * capacity + at);
        }
        at += L::LEN;
    }
    at
}

/// Gives newborn particles a heading. One that has not moved yet points the way that it is about to go.
fn point_newborn(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let Some(column) = baked.extent.needs.index_of(Needs::HEADING) else { return };
    update_above(baked, pool, 0);
    if baked.layer.forces.is_empty() && baked.physics.gravity == [0; 2] {
        return;
    }
    for index in pool.start..*pool.end as usize {
        if *pool.word(column, index) == 0 {
            let mut words = [0; MAX_COLUMNS];
            let columns = pool.words.chunks(pool.capacity);
            words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[index]);
            let twin = &mut Pool { words: &mut words, capacity: 1, start: 0, end: &mut 1 };
            if let Some(forces) = baked.kernels().forces {
                (forces.on_step)(baked, twin);
            }
            integrate::advance(baked, twin);
            let way = twin.pair(X, 0) - pool.pair(X, index);
            *pool.word(column, index) = pack_heading(way.to_bits().map(One)).0 as u32;
        }
    }
}
