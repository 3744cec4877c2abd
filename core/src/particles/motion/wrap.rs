//! Bounds that particles come back through on the far side.

use crate::math::{Vec2, saturate};
use crate::particles::definition::{BakedLayer, Layer};
use crate::particles::state::{Needs, Pool, X, safe_place};

/// # Wrapping
impl Layer<'_> {
    /// Brings a particle that leaves the [`bounds`](Self::bounds) back on the far side, in place of removing it.
    pub const fn wrap(mut self) -> Self {
        self.wraps = true;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.wraps, Needs::LATE_CULL)
}

pub(crate) fn wrap(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    if !baked.layer.wraps {
        return;
    }
    let (needs, edges) =
        (baked.extent.needs, [0, 1].map(|axis| baked.physics.edges(axis).map(i64::from)));
    for index in pool.indices() {
        let place = pool.pair(X, index).to_bits();
        if baked.physics.contains(place) {
            continue;
        }
        let jump = [0, 1].map(|axis| {
            let ([min, max], place) = (edges[axis], i64::from(place[axis]));
            if (min..=max).contains(&place) {
                0
            } else {
                min + (place - min).rem_euclid((max - min).max(1)) - place
            }
        });
        // Its past jumps with it, so that nothing is drawn or collided across the frame.
        let trail = (0..usize::from(baked.extent.trail_points))
            .map(|point| needs.first_trail_column() + 2 * point);
        for column in [X].into_iter().chain(needs.index_of(Needs::PREVIOUS)).chain(trail) {
            let old = pool.pair(column, index).to_bits();
            let new = [0, 1].map(|axis| saturate(i64::from(old[axis]) + jump[axis]));
            pool.set_pair(column, index, safe_place(Vec2::from_bits(new)));
        }
    }
}
