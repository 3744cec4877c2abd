//! A flow round a point.

use super::point::{Falloff, Point, check_radius};
use crate::limits::either;
use crate::math::Fx;
use crate::particles::definition::Property;
use crate::particles::definition::{Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::{UNIT, UNIT_BITS, direction, length, times};
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{Needs, Pool};
use crate::simd::Lanes;

impl Force<'_> {
    /// Carries particles clockwise round a point, at `speed` degrees a second there. The speed
    /// fades to nothing at `radius`, which may be infinite, so streams wind into spirals.
    pub const fn vortex(x: f64, y: f64, speed: f64, radius: f64) -> Self {
        let kind = const {
            &ForceKind {
                name: "vortex",
                needs: Needs::ORIGIN.and(Needs::PREVIOUS),
                places: false,
                apply,
            }
        };
        let problem = either(limits::PLACE.check_pair(x, y), limits::SPIN.check(speed));
        Self::new(kind, [x, y, speed, radius], either(problem, check_radius(radius)))
            .turning(x != 0.0 || y != 0.0)
            .curved_by(Property::Vortex)
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    const QUARTER_PI: Fx = Fx::new(core::f64::consts::FRAC_PI_4);
    let [x, y, speed, radius, ..] = force.numbers;
    let eighths = (i64::from(speed.to_bits()) << 14) / i64::from(45 * context.tick_rate);
    let radians = (eighths.clamp(-1 << 30, 1 << 30) * i64::from(QUARTER_PI.to_bits())) >> 16;
    let point = Point::new(x, y, context);
    pool.run(context.needs, Vortex { point, turn: radians as i32, falloff: Falloff::new(radius) });
}

#[derive(Clone, Copy)]
struct Vortex {
    point: Point,
    /// Radians a tick, in 2³⁰.
    turn: i32,
    falloff: Falloff,
}

/// `amount * turn / 2³⁰`.
#[inline(always)]
fn turned<L: Lanes>(amount: L, turn: L) -> L {
    times(amount, turn >> UNIT_BITS) + times(amount >> UNIT_BITS, turn & (UNIT - 1))
}

impl Update for Vortex {
    const CHANGES: [bool; 2] = [true, false];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let [x, y] = particle.half_way_from(self.point);
        let share = self.falloff.at(length([x, y], direction([x, y])));
        let turn = times(times(share.splat(self.turn), share), share);
        // Three shears make a rotation that keeps the radius, however they are rounded.
        let first = turned(y, turn) >> 1;
        let down = turned(x - first, turn);
        let across = first + (turned(y + down, turn) >> 1);
        particle.place = [particle.place[0] - (across << 1), particle.place[1] + (down << 1)];
    }
}
