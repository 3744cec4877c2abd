//! Accelerations away from, round and towards a point.

use super::point::{Falloff, Point, check_radius};
use crate::limits::either;
use crate::particles::definition::Property;
use crate::particles::definition::{Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::{direction, length, pick, times};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{Needs, Pool};
use crate::simd::Lanes;

impl Force<'_> {
    /// Pushes each particle away from the emitter, by its own px/s² from `min` to `max`.
    pub const fn radial(min: f64, max: f64) -> Self {
        let kind = &ForceKind {
            name: "radial",
            needs: Needs::ORIGIN,
            places: false,
            apply: apply_central::<false>,
        };
        Self::new(kind, [min, max], limits::GRAVITY.check_range(min, max))
            .curved_by(Property::Radial)
    }

    /// Pushes each particle clockwise round the emitter, by its own px/s² from `min` to `max`.
    pub const fn tangential(min: f64, max: f64) -> Self {
        let kind = &ForceKind {
            name: "tangential",
            needs: Needs::ORIGIN,
            places: false,
            apply: apply_central::<true>,
        };
        Self::new(kind, [min, max], limits::GRAVITY.check_range(min, max))
            .curved_by(Property::Tangential)
    }

    /// Pulls particles to a point at `strength` px/s², which fades evenly to nothing at `radius`.
    /// That may be infinite, and a negative strength pushes.
    pub const fn attractor(x: f64, y: f64, strength: f64, radius: f64) -> Self {
        let kind = &ForceKind {
            name: "attractor",
            needs: Needs::ORIGIN,
            places: false,
            apply: apply_attractor,
        };
        let problem = either(limits::PLACE.check_pair(x, y), limits::GRAVITY.check(strength));
        Self::new(kind, [x, y, strength, radius], either(problem, check_radius(radius)))
            .turning(x != 0.0 || y != 0.0)
            .curved_by(Property::Attractor)
    }
}

fn apply_central<const IS_TANGENTIAL: bool>(
    force: &Force<'_>,
    pool: &mut Pool<'_>,
    context: &ForceContext,
) {
    let [min, max, ..] = force.numbers;
    let range = [context.acceleration(min), context.acceleration(max)];
    pool.run(
        context.needs,
        Central { range, purpose: context.purpose, is_tangential: IS_TANGENTIAL },
    );
}

#[derive(Clone, Copy)]
struct Central {
    range: [i32; 2],
    purpose: u32,
    is_tangential: bool,
}

impl Update for Central {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let [x, y] = direction(particle.half_way_from(Point::EMITTER));
        let way = if self.is_tangential { [x.splat(0) - y, x] } else { [x, y] };
        particle.push(pick(self.range, particle.seed, self.purpose), way);
    }
}

fn apply_attractor(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [x, y, strength, radius, ..] = force.numbers;
    let (point, push) = (Point::new(x, y, context), -context.acceleration(strength));
    pool.run(context.needs, Attractor { point, push, falloff: Falloff::new(radius) });
}

#[derive(Clone, Copy)]
struct Attractor {
    point: Point,
    push: i32,
    falloff: Falloff,
}

impl Update for Attractor {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let half_way = particle.half_way_from(self.point);
        let outwards = direction(half_way);
        let share = self.falloff.at(length(half_way, outwards));
        particle.push(times(share.splat(self.push), share), outwards);
    }
}
