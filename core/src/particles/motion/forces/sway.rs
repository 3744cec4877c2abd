//! Swinging from side to side.

use super::at_depth;
use crate::limits::either;
use crate::particles::definition::Property;
use crate::particles::definition::{Depth, Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::{draw, pick, sine, times};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{CLOCK_BITS, Needs, Pool, turn_per_count};
use crate::simd::Lanes;

impl Force<'_> {
    /// Swings each particle up to `width` px to either side, as a leaf falls, about `rate` times a
    /// second. No two keep time.
    pub const fn sway(width: f64, rate: f64) -> Self {
        let kind = const {
            &ForceKind {
                name: "sway",
                needs: Needs::PREVIOUS.and(Needs::CLOCK),
                places: false,
                apply,
            }
        };
        Self::new(
            kind,
            [width, rate],
            either(limits::SIZE.check(width), limits::FREQUENCY.check(rate)),
        )
        .curved_by(Property::Sway)
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [width, rate, ..] = force.numbers;
    let pace = [rate * 270, rate * 450].map(|degrees| turn_per_count(degrees, context.tick_rate));
    let width = [width.to_bits() / 2, width.to_bits()];
    pool.run(context.needs, Sway { width, pace, purpose: context.purpose, depth: context.depth });
}

#[derive(Clone, Copy)]
struct Sway {
    width: [i32; 2],
    pace: [i32; 2],
    purpose: u32,
    depth: Option<Depth>,
}

impl Update for Sway {
    const CHANGES: [bool; 2] = [true, false];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let seed = particle.seed;
        let pace = pick(self.pace, seed, self.purpose);
        let now = draw(seed, self.purpose + 1) + pace * particle.clock;
        let width = at_depth(pick(self.width, seed, self.purpose + 2), &self.depth, seed);
        // The difference of two places, so that the swings add up to nothing.
        let way = times(width, sine(now)) - times(width, sine(now - (pace << CLOCK_BITS)));
        particle.place[0] = particle.place[0] + way;
    }
}
