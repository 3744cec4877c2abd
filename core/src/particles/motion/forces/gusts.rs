//! A wind that rises and falls.

use super::at_depth;
use crate::limits::either;
use crate::math::Fx;
use crate::particles::definition::Property;
use crate::particles::definition::{Depth, Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::{UNIT, UNIT_BITS, times, wave};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{Needs, Pool};
use crate::simd::Lanes;

impl Force<'_> {
    /// A wind that rises and falls between nothing and (`x`, `y`) px/s, about `rate` times a second.
    /// Each gust travels across the particles.
    pub const fn gusts(x: f64, y: f64, rate: f64) -> Self {
        let kind = &ForceKind { name: "gusts", needs: Needs::PREVIOUS, places: false, apply };
        Self::new(
            kind,
            [x, y, rate],
            either(limits::SPEED.check_pair(x, y), limits::FREQUENCY.check(rate)),
        )
        .curved_by(Property::Gusts)
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [x, y, rate, ..] = force.numbers;
    let gusts = Gusts {
        wind: [x, y].map(|part| context.speed(part) >> 8),
        phases: [context.phase(rate), context.phase(rate * 37 / 100).wrapping_add(1 << 29)],
        downwind: if x < Fx::ZERO { 1 } else { -1 },
        depth: context.depth,
        shift: context.shift.map(|part| part as i32),
    };
    pool.run(context.needs, gusts);
}

#[derive(Clone, Copy)]
struct Gusts {
    wind: [i32; 2],
    phases: [i32; 2],
    downwind: i32,
    /// The shift of the origin. It may wrap round, as the fronts repeat over that distance.
    shift: [i32; 2],
    depth: Option<Depth>,
}

impl Update for Gusts {
    const CHANGES: [bool; 2] = [true, false];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        // Fronts are some 2,000 px apart, and lean a little.
        let (x, y) = (particle.place[0] + self.shift[0], particle.place[1] + self.shift[1]);
        let lag = x * (31 * self.downwind) + y * 9;
        let swell =
            (wave(lag + self.phases[0]) + wave(lag - y * 23 + self.phases[1]) + 2 * UNIT) >> 2;
        let strength = (swell * swell) >> UNIT_BITS;
        for axis in 0..2 {
            let way = times(x.splat(self.wind[axis]), strength);
            particle.place[axis] = particle.place[axis] + at_depth(way, &self.depth, particle.seed);
        }
    }
}
