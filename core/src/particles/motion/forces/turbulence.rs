//! Eddies that neighbours share.

use crate::limits::either;
use crate::particles::definition::Property;
use crate::particles::definition::{Force, ForceContext, ForceKind, limits};
use crate::particles::lane_math::wave;
use crate::particles::motion::update::{Particle, Update};
use crate::particles::state::{Needs, Pool};
use crate::simd::Lanes;

impl Force<'_> {
    /// Stirs particles by up to `strength` px/s², in eddies about `size` px across that change about
    /// `rate` times a second. Neighbours swirl together, so it looks like air.
    pub const fn turbulence(strength: f64, size: f64, rate: f64) -> Self {
        let kind = &ForceKind { name: "turbulence", needs: Needs::NONE, places: false, apply };
        let problem = either(limits::GRAVITY.check(strength), limits::RADIUS.check(size));
        Self::new(kind, [strength, size, rate], either(problem, limits::FREQUENCY.check(rate)))
            .curved_by(Property::Turbulence)
    }
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [strength, size, rate, ..] = force.numbers;
    // An eddy is half a wave. The four have no common period, so the pattern never repeats.
    let per_sixteenth = (1_i64 << 43) / i64::from(size.to_bits().max(1));
    let wave = |frequency: i64, pace: i32, offset: i32| {
        let phase = context.phase(rate * pace / 100).wrapping_add(offset << 27);
        (
            (per_sixteenth * frequency / 100) as i32,
            phase.wrapping_add((context.purpose << 27) as i32),
        )
    };
    let waves = [wave(100, 61, 1), wave(83, -79, 11), wave(127, 113, 19), wave(179, -137, 29)];
    // The eddies stay where they are in the world when its origin is shifted.
    let shift = context.shift.map(|part| ((part >> 12) as i32, (part & 0xfff) as i32));
    let strength = context.acceleration(strength);
    pool.run(context.needs, Turbulence { strength, waves, shift });
}

#[derive(Clone, Copy)]
struct Turbulence {
    strength: i32,
    /// For each wave, its angle to a sixteenth of a pixel, and its phase.
    waves: [(i32, i32); 4],
    /// The shift of the origin along each axis, in whole sixteenths and the rest.
    shift: [(i32, i32); 2],
}

impl Update for Turbulence {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        // Each wave pushes across its own direction, so particles swirl and do not bunch up.
        let x = ((particle.place[0] + self.shift[0].1) >> 12) + self.shift[0].0;
        let y = ((particle.place[1] + self.shift[1].1) >> 12) + self.shift[1].0;
        let [first, second, third, fourth] = self.waves;
        let (across, down) = (wave(y * first.0 + first.1), wave(x * second.0 + second.1));
        let (rising, falling) =
            (wave((x + y) * third.0 + third.1), wave((x - y) * fourth.0 + fourth.1));
        let way = [(across * 2 + rising + falling) >> 2, (down * 2 - rising + falling) >> 2];
        particle.push(x.splat(self.strength), way);
    }
}
