//! Forces that carry particles along, as wind does, and leave their own velocities alone.

use super::super::layer::Depth;
use super::super::limits::{self, either};
use super::super::pool::{FULL_LIFE, LIFE_BITS, Pool};
use super::arithmetic::{
    CLOCK_BITS, UNIT, UNIT_BITS, cosine, direction, draw, length, pick, rotated, sine, times,
    turn_per_count, wave,
};
use super::columns::{Kernel, Needs, Particle};
use super::force::{Falloff, Force, Kind, Occasion, Point, Setting, check_radius};
use crate::math::Fx;
use crate::simd::Lanes;

impl Force<'_> {
    /// Carries particles clockwise round a point, at `speed` degrees a second there. The speed
    /// fades to nothing at `radius`, which may be infinite, so streams wind into spirals.
    pub const fn vortex(x: f64, y: f64, speed: f64, radius: f64) -> Self {
        let kind = const {
            &Kind {
                name: "vortex",
                needs: Needs::ORIGIN.and(Needs::PREVIOUS),
                places: false,
                apply: whirl,
            }
        };
        let problem = either(limits::PLACE.check_pair(x, y), limits::SPIN.check(speed));
        Self::new(kind, [x, y, speed, radius], either(problem, check_radius(radius)))
            .turning(x != 0.0 || y != 0.0)
    }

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
        let kind = &Kind { name: "orbit", needs: NEEDS, places: true, apply: revolve };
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

    /// A wind that rises and falls between nothing and (`x`, `y`) px/s, about `rate` times a second.
    /// Each gust travels across the particles.
    pub const fn gusts(x: f64, y: f64, rate: f64) -> Self {
        let kind = &Kind { name: "gusts", needs: Needs::PREVIOUS, places: false, apply: blow };
        Self::new(
            kind,
            [x, y, rate],
            either(limits::SPEED.check_pair(x, y), limits::FREQUENCY.check(rate)),
        )
    }

    /// Swings each particle up to `width` px to either side, as a leaf falls, about `rate` times a
    /// second. No two keep time.
    pub const fn sway(width: f64, rate: f64) -> Self {
        let kind = const {
            &Kind {
                name: "sway",
                needs: Needs::PREVIOUS.and(Needs::CLOCK),
                places: false,
                apply: swing,
            }
        };
        Self::new(
            kind,
            [width, rate],
            either(limits::SIZE.check(width), limits::FREQUENCY.check(rate)),
        )
    }
}

/// `amount`, less for particles that are farther back.
#[inline(always)]
fn at_depth<L: Lanes>(amount: L, depth: &Option<Depth>, seed: L) -> L {
    match depth {
        Some(depth) => amount.scale(depth.nearness(seed)),
        None => amount,
    }
}

fn whirl(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    const QUARTER_PI: Fx = Fx::new(core::f64::consts::FRAC_PI_4);
    let [x, y, speed, radius, ..] = force.numbers;
    let eighths = (i64::from(speed.to_bits()) << 14) / i64::from(45 * setting.tick_rate);
    let radians = (eighths.clamp(-1 << 30, 1 << 30) * i64::from(QUARTER_PI.to_bits())) >> 16;
    let point = Point::new(x, y, setting);
    pool.run(setting.needs, Vortex { point, turn: radians as i32, falloff: Falloff::new(radius) });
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

impl Kernel for Vortex {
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

fn revolve(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [slowest, fastest, least, most, least_end, most_end, aspect] = force.numbers;
    let orbit = Orbit {
        speed: [slowest, fastest].map(|speed| turn_per_count(speed, setting.tick_rate)),
        radius: [least.to_bits(), most.to_bits()],
        radius_end: (most_end < Fx::MAX).then_some([least_end.to_bits(), most_end.to_bits()]),
        aspect: aspect.to_bits() >> 1,
        purpose: setting.purpose,
        needs: setting.needs,
        occasion: setting.occasion,
    };
    pool.run(setting.needs, orbit);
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

impl Kernel for Orbit {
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

fn blow(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [x, y, rate, ..] = force.numbers;
    let gusts = Gusts {
        wind: [x, y].map(|part| setting.speed(part) >> 8),
        phases: [setting.phase(rate), setting.phase(rate * 37 / 100).wrapping_add(1 << 29)],
        downwind: if x < Fx::ZERO { 1 } else { -1 },
        depth: setting.depth,
        shift: setting.shift.map(|part| part as i32),
    };
    pool.run(setting.needs, gusts);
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

impl Kernel for Gusts {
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

fn swing(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [width, rate, ..] = force.numbers;
    let pace = [rate * 270, rate * 450].map(|degrees| turn_per_count(degrees, setting.tick_rate));
    let width = [width.to_bits() / 2, width.to_bits()];
    pool.run(setting.needs, Sway { width, pace, purpose: setting.purpose, depth: setting.depth });
}

#[derive(Clone, Copy)]
struct Sway {
    width: [i32; 2],
    pace: [i32; 2],
    purpose: u32,
    depth: Option<Depth>,
}

impl Kernel for Sway {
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
