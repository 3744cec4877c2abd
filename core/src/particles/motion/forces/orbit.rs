//! Circles that particles are held on.

use crate::limits::either;
use crate::math::Fx;
use crate::particles::definition::{Force, ForceContext, ForceKind, Occasion, limits};
use crate::particles::lane_math::{UNIT_BITS, cosine, pick, rotated, sine, times};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{CLOCK_BITS, FULL_LIFE, LIFE_BITS, Needs, Pool, turn_per_count};
use crate::simd::Lanes;

impl Force<'_> {
    /// Holds each particle on a circle round its birthplace, from its launch direction on. Each has its
    /// own `speed` in degrees a second, and a radius that goes evenly over its life from one in
    /// `radius` to one in `radius_end`, or stays if that is `None`. `aspect` flattens the circle.
    pub const fn orbit(
        speed: [f64; 2],
        radius: [f64; 2],
        radius_end: Option<[f64; 2]>,
        aspect: f64,
    ) -> Self {
        const NEEDS: Needs = Needs::ORIGIN
            .and(Needs::PREVIOUS)
            .and(Needs::CENTRE)
            .and(Needs::CLOCK)
            .and(Needs::LAUNCH);
        let kind = &ForceKind { name: "orbit", needs: NEEDS, places: true, apply };
        let mut problem =
            either(limits::SPIN.check_range(speed[0], speed[1]), limits::SHARE.check(aspect));
        problem = either(problem, limits::ORBIT.check_range(radius[0], radius[1]));
        let end = match radius_end {
            Some(end) => {
                problem = either(problem, limits::ORBIT.check_range(end[0], end[1]));
                end
            }
            None => [f64::INFINITY; 2],
        };
        Self::new(kind, [speed[0], speed[1], radius[0], radius[1], end[0], end[1], aspect], problem)
            .turning(aspect != 1.0)
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [slowest, fastest, least, most, least_end, most_end, aspect] = force.numbers;
    let orbit = Orbit {
        speed: [slowest, fastest].map(|speed| turn_per_count(speed, context.tick_rate)),
        radius: [least.to_bits(), most.to_bits()],
        radius_end: (most_end < Fx::MAX).then_some([least_end.to_bits(), most_end.to_bits()]),
        aspect: aspect.to_bits() >> 1,
        purpose: context.purpose,
        needs: context.needs,
        occasion: context.occasion,
    };
    pool.run(context.needs, orbit);
}

#[derive(Clone, Copy)]
struct Orbit {
    speed: [i32; 2],
    radius: [i32; 2],
    radius_end: Option<[i32; 2]>,
    aspect: i32,
    purpose: u32,
    needs: Needs,
    occasion: Occasion,
}

impl Update for Orbit {
    const CHANGES: [bool; 2] = [true, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let Particle { seed, life: [life, ageing], origin, .. } = *particle;
        let mut radius = pick(self.radius, seed, self.purpose);
        if let Some(end) = self.radius_end {
            let left = (life - ageing * self.occasion.ticks()).max(life.splat(0));
            let lived = (life.splat(FULL_LIFE) - left) >> (LIFE_BITS - UNIT_BITS);
            radius = radius + times(pick(end, seed, self.purpose + 1) - radius, lived);
        }
        // A step has moved the clocks on already.
        let clock = particle.clock + (self.occasion.ticks().min(0) << CLOCK_BITS);
        let turn = if self.needs.has(Needs::TURN) { particle.turn } else { seed.splat(0) };
        let angle = particle.launch - turn + pick(self.speed, seed, self.purpose + 2) * clock;
        let height = times(radius, radius.splat(self.aspect));
        let [mut x, mut y] =
            rotated([times(radius, cosine(angle)), times(height, sine(angle))], turn);
        if self.needs.has(Needs::CENTRE) {
            (x, y) = (x + particle.centre[0], y + particle.centre[1]);
        }
        particle.place = [origin[0] + x, origin[1] + y];
        particle.velocity = [seed.splat(0); 2];
    }
}
