//! Depth: a particle that is farther back feels less of the gravity and the wind.

use crate::particles::definition::{Depth, Layer, limits};
use crate::particles::state::{MAX_SPEED, Physics, Pool};
use crate::simd::{Lanes, One, widest};

/// # Depth
impl Layer<'_> {
    /// Sets particles back from the viewer: at depth 2 they are half as big, fast and opaque as at 1.
    pub const fn depth(self, depth: f64) -> Self {
        self.depth_between(depth, depth)
    }

    /// Gives each particle a random depth.
    pub const fn depth_between(mut self, near: f64, far: f64) -> Self {
        self.first_problem.note("depth", limits::DEPTH.check_range(near, far));
        let nearness = [(256.0 / far + 0.5) as i32, (256.0 / near + 0.5) as i32];
        self.depth = Some(Depth { nearness });
        self
    }
}

/// Like [`Physics::step`], for a layer with depth.
pub(crate) fn step_with_depth(physics: &Physics, pool: &mut Pool<'_>, depth: &Depth) {
    widest!(lanes => {
        let done = pull_by_depth(lanes, physics, pool, depth, 0);
        pull_by_depth(One(0), physics, pool, depth, done);
    });
    Physics { gravity: [0; 2], wind: [0; 2], ..*physics }.step(pool);
}

/// Applies the gravity and the wind that differ between particles, to whole vectors from `at`.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn pull_by_depth<L: Lanes>(
    lanes: L,
    physics: &Physics,
    pool: &mut Pool<'_>,
    depth: &Depth,
    mut at: usize,
) -> usize {
    let start = pool.start;
    let ([xs, ys, vxs, vys, ..], seeds) = pool.split();
    while at + L::LEN <= xs.len() {
        let nearness = depth.nearness(lanes.load(seeds, start + at));
        let [gravity_x, gravity_y] = physics.gravity;
        let [wind_x, wind_y] = physics.wind;
        for (column, amount) in [(&mut *xs, wind_x), (&mut *ys, wind_y)] {
            (lanes.load(column, at) + lanes.splat(amount).scale(nearness)).store(column, at);
        }
        for (column, amount) in [(&mut *vxs, gravity_x), (&mut *vys, gravity_y)] {
            let pulled = lanes.load(column, at) + lanes.splat(amount).scale(nearness);
            pulled.clamp(-MAX_SPEED, MAX_SPEED).store(column, at);
        }
        at += L::LEN;
    }
    at
}
