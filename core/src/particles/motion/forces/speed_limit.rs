//! A top speed.

use crate::particles::definition::{Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::{direction, length, times};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{Needs, Pool};
use crate::simd::Lanes;

impl Force<'_> {
    /// Holds particles to this many px/s, after the forces before it and gravity. Wind comes on top.
    pub const fn speed_limit(px_per_second: f64) -> Self {
        let kind = &ForceKind { name: "speed_limit", needs: Needs::NONE, places: false, apply };
        Self::new(kind, [px_per_second], limits::SPEED_LIMIT.check(px_per_second))
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    pool.run(
        context.needs,
        SpeedLimit { most: context.speed(force.numbers[0]), gravity: context.gravity },
    );
}

#[derive(Clone, Copy)]
struct SpeedLimit {
    most: i32,
    gravity: [i32; 2],
}

impl Update for SpeedLimit {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let coming =
            [particle.velocity[0] + self.gravity[0], particle.velocity[1] + self.gravity[1]];
        let (way, most) = (direction(coming), coming[0].splat(self.most));
        let is_over = length(coming, way).greater(most);
        for (axis, way) in way.into_iter().enumerate() {
            let held = times(most, way) - self.gravity[axis];
            particle.velocity[axis] = L::select(is_over, held, particle.velocity[axis]);
        }
    }
}
