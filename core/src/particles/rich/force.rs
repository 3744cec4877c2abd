//! Forces, and the kernels of those that accelerate.

use core::fmt;

use super::super::Problem;
use super::super::layer::Depth;
use super::super::limits::{self, either};
use super::super::motion::{MAX_GRAVITY, MAX_SPEED, per_tick};
use super::super::pool::Pool;
use super::arithmetic::{
    CLOCK_BITS, UNIT, UNIT_BITS, direction, length, pick, rotated, times, turn_per_count, wave,
};
use super::columns::{Kernel, Needs, Particle};
use crate::math::{Fx, Vec2};
use crate::simd::Lanes;

/// Something that acts on the particles of a layer, before gravity, wind and drag do.
///
/// Places are measured from where the emitter was at a particle's birth, and turn with it, so an effect
/// works wherever it is fired. A program links only the forces that it names.
///
/// ```
/// use pyrotick::{Force, Layer};
///
/// const WHIRL: Layer = Layer::new().forces(&[Force::radial(-80.0, -60.0), Force::turbulence(90.0, 120.0, 0.3)]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Force<'a> {
    pub(super) kind: &'static Kind,
    pub(super) needs: Needs,
    pub(super) numbers: [Fx; 7],
    pub(super) points: &'a [Vec2],
    pub(super) problem: Option<Problem>,
}

pub(super) struct Kind {
    /// Its key in an effect file.
    pub(super) name: &'static str,
    pub(super) needs: Needs,
    /// Whether it says where a particle is, even at its birth.
    pub(super) places: bool,
    pub(super) apply: fn(&Force<'_>, &mut Pool<'_>, &Setting),
}

/// What a force has to know of its layer and its moment.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) needs: Needs,
    pub(super) tick: u32,
    pub(super) tick_rate: u32,
    /// The first of four random purposes that are this force's own.
    pub(super) purpose: u32,
    pub(super) gravity: [i32; 2],
    pub(super) depth: Option<Depth>,
    /// How far the origin has been shifted in all.
    pub(super) shift: [i64; 2],
    pub(super) occasion: Occasion,
}

/// Why a force is applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// The particles are about to take a step.
    Step,
    /// They have just been born, and it puts them where they are.
    Birth,
    /// They have just been born, and it puts them where they would have been a tick ago.
    BeforeBirth,
}

impl Occasion {
    /// The ticks from the life that is left in the columns to the moment that is wanted.
    pub(super) fn ticks(self) -> i32 {
        match self {
            Self::Step => 1,
            Self::Birth => 0,
            Self::BeforeBirth => -1,
        }
    }
}

impl Setting {
    /// px/s² as Q8.24 pixels a tick².
    fn acceleration(&self, value: Fx) -> i32 {
        let limit = i64::from(MAX_GRAVITY);
        per_tick(value, self.tick_rate * self.tick_rate).clamp(-limit, limit) as i32
    }

    /// px/s as Q8.24 pixels a tick.
    pub(super) fn speed(&self, value: Fx) -> i32 {
        per_tick(value, self.tick_rate).clamp((-MAX_SPEED).into(), MAX_SPEED.into()) as i32
    }

    /// The angle that something which turns this often a second has come to.
    pub(super) fn phase(&self, turns_per_second: Fx) -> i32 {
        let per_tick =
            turn_per_count(turns_per_second * 360, self.tick_rate).wrapping_shl(CLOCK_BITS);
        per_tick.wrapping_mul(self.tick as i32)
    }
}

impl<'a> Force<'a> {
    pub(super) const fn new<const N: usize>(
        kind: &'static Kind,
        values: [f64; N],
        problem: Option<Problem>,
    ) -> Self {
        let (mut numbers, mut index) = ([Fx::ZERO; 7], 0);
        while index < N {
            numbers[index] = Fx::new(values[index]);
            index += 1;
        }
        Self { kind, needs: kind.needs, numbers, points: &[], problem }
    }

    /// Notes whether it makes a difference to this force how the emitter is turned.
    pub(super) const fn turning(mut self, turns: bool) -> Self {
        self.needs = self.needs.and_if(turns, Needs::TURN);
        self
    }

    /// Pushes each particle away from the emitter, by its own px/s² from `min` to `max`.
    pub const fn radial(min: f64, max: f64) -> Self {
        let kind =
            &Kind { name: "radial", needs: Needs::ORIGIN, places: false, apply: central::<false> };
        Self::new(kind, [min, max], limits::GRAVITY.check_range(min, max))
    }

    /// Pushes each particle clockwise round the emitter, by its own px/s² from `min` to `max`.
    pub const fn tangential(min: f64, max: f64) -> Self {
        let kind = &Kind {
            name: "tangential",
            needs: Needs::ORIGIN,
            places: false,
            apply: central::<true>,
        };
        Self::new(kind, [min, max], limits::GRAVITY.check_range(min, max))
    }

    /// Pulls particles to a point at `strength` px/s², which fades evenly to nothing at `radius`.
    /// That may be infinite, and a negative strength pushes.
    pub const fn attractor(x: f64, y: f64, strength: f64, radius: f64) -> Self {
        let kind = &Kind { name: "attractor", needs: Needs::ORIGIN, places: false, apply: attract };
        let problem = either(limits::PLACE.check_pair(x, y), limits::GRAVITY.check(strength));
        Self::new(kind, [x, y, strength, radius], either(problem, check_radius(radius)))
            .turning(x != 0.0 || y != 0.0)
    }

    /// Stirs particles by up to `strength` px/s², in eddies about `size` px across that change about
    /// `rate` times a second. Neighbours swirl together, so it looks like air.
    pub const fn turbulence(strength: f64, size: f64, rate: f64) -> Self {
        let kind = &Kind { name: "turbulence", needs: Needs::RICH, places: false, apply: stir };
        let problem = either(limits::GRAVITY.check(strength), limits::RADIUS.check(size));
        Self::new(kind, [strength, size, rate], either(problem, limits::FREQUENCY.check(rate)))
    }

    /// Holds particles to this many px/s, after the forces before it and gravity. Wind comes on top.
    pub const fn speed_limit(px_per_second: f64) -> Self {
        let kind = &Kind { name: "speed_limit", needs: Needs::RICH, places: false, apply: limit };
        Self::new(kind, [px_per_second], limits::SPEED_LIMIT.check(px_per_second))
    }
}

pub(super) const fn check_radius(radius: f64) -> Option<Problem> {
    if radius == f64::INFINITY { None } else { limits::RADIUS.check(radius) }
}

impl PartialEq for Force<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.numbers, self.points)
            == (other.kind.name, other.numbers, other.points)
    }
}

impl Eq for Force<'_> {}

impl fmt::Debug for Force<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.kind.name).field(&self.numbers).field(&self.points).finish()
    }
}

/// A point that is measured from the emitter.
#[derive(Clone, Copy)]
pub(super) struct Point {
    half: [i32; 2],
    turns: bool,
}

impl Point {
    const EMITTER: Self = Self { half: [0; 2], turns: false };

    pub(super) fn new(x: Fx, y: Fx, setting: &Setting) -> Self {
        Self { half: [x.to_bits() >> 1, y.to_bits() >> 1], turns: setting.needs.has(Needs::TURN) }
    }
}

impl<L: Lanes> Particle<L> {
    /// Half the way to it from a point near its origin. All of the way might not fit.
    #[inline(always)]
    pub(super) fn half_way_from(&self, point: Point) -> [L; 2] {
        let ([x, y], [from_x, from_y]) = (self.place, self.origin);
        let mut half = [x.splat(point.half[0]), x.splat(point.half[1])];
        if point.turns {
            half = rotated(half, self.turn);
        }
        [(x >> 1) - (from_x >> 1) - half[0], (y >> 1) - (from_y >> 1) - half[1]]
    }

    #[inline(always)]
    fn push(&mut self, amount: L, direction: [L; 2]) {
        self.velocity[0] = self.velocity[0] + times(amount, direction[0]);
        self.velocity[1] = self.velocity[1] + times(amount, direction[1]);
    }
}

/// Strength that falls evenly with distance.
#[derive(Clone, Copy)]
pub(super) struct Falloff {
    half_radius: i32,
    /// Brings the half radius under 2¹⁵.
    shift: u32,
    slope: i32,
}

impl Falloff {
    pub(super) fn new(radius: Fx) -> Self {
        let half_radius = (radius.to_bits() / 2).max(1);
        let shift = 17_u32.saturating_sub(half_radius.leading_zeros());
        let slope = if radius == Fx::MAX { 0 } else { (1 << 30) / (half_radius >> shift) };
        Self { half_radius, shift, slope }
    }

    /// From [`UNIT`] down to 0.
    #[inline(always)]
    pub(super) fn at<L: Lanes>(&self, half_distance: L) -> L {
        let way = half_distance.min(half_distance.splat(self.half_radius)) >> self.shift;
        way.splat(UNIT) - ((way * self.slope + (UNIT - 1)) >> UNIT_BITS)
    }
}

fn central<const IS_TANGENTIAL: bool>(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [min, max, ..] = force.numbers;
    let range = [setting.acceleration(min), setting.acceleration(max)];
    pool.run(
        setting.needs,
        Central { range, purpose: setting.purpose, is_tangential: IS_TANGENTIAL },
    );
}

#[derive(Clone, Copy)]
struct Central {
    range: [i32; 2],
    purpose: u32,
    is_tangential: bool,
}

impl Kernel for Central {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let [x, y] = direction(particle.half_way_from(Point::EMITTER));
        let way = if self.is_tangential { [x.splat(0) - y, x] } else { [x, y] };
        particle.push(pick(self.range, particle.seed, self.purpose), way);
    }
}

fn attract(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [x, y, strength, radius, ..] = force.numbers;
    let (point, push) = (Point::new(x, y, setting), -setting.acceleration(strength));
    pool.run(setting.needs, Attractor { point, push, falloff: Falloff::new(radius) });
}

#[derive(Clone, Copy)]
struct Attractor {
    point: Point,
    push: i32,
    falloff: Falloff,
}

impl Kernel for Attractor {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        let half_way = particle.half_way_from(self.point);
        let outwards = direction(half_way);
        let share = self.falloff.at(length(half_way, outwards));
        particle.push(times(share.splat(self.push), share), outwards);
    }
}

fn stir(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    let [strength, size, rate, ..] = force.numbers;
    // An eddy is half a wave. The four have no common period, so the pattern never repeats.
    let per_sixteenth = (1_i64 << 43) / i64::from(size.to_bits().max(1));
    let wave = |frequency: i64, pace: i32, offset: i32| {
        let phase = setting.phase(rate * pace / 100).wrapping_add(offset << 27);
        (
            (per_sixteenth * frequency / 100) as i32,
            phase.wrapping_add((setting.purpose << 27) as i32),
        )
    };
    let waves = [wave(100, 61, 1), wave(83, -79, 11), wave(127, 113, 19), wave(179, -137, 29)];
    // The eddies stay where they are in the world when its origin is shifted.
    let shift = setting.shift.map(|part| ((part >> 12) as i32, (part & 0xfff) as i32));
    let strength = setting.acceleration(strength);
    pool.run(setting.needs, Turbulence { strength, waves, shift });
}

#[derive(Clone, Copy)]
struct Turbulence {
    strength: i32,
    /// Each one's angle to a sixteenth of a pixel, and its phase.
    waves: [(i32, i32); 4],
    /// The shift of the origin along each axis, in whole sixteenths and the rest.
    shift: [(i32, i32); 2],
}

impl Kernel for Turbulence {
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

fn limit(force: &Force<'_>, pool: &mut Pool<'_>, setting: &Setting) {
    pool.run(
        setting.needs,
        SpeedLimit { most: setting.speed(force.numbers[0]), gravity: setting.gravity },
    );
}

#[derive(Clone, Copy)]
struct SpeedLimit {
    most: i32,
    gravity: [i32; 2],
}

impl Kernel for SpeedLimit {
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

/// Gives particles of a scaled emitter their share of more or less gravity.
#[derive(Clone, Copy)]
pub(super) struct ScaledGravity(pub(super) [i32; 2]);

impl Kernel for ScaledGravity {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        // A scale is at most 16, so a sixteenth of the excess is a fraction.
        let excess = (particle.scale - Fx::ONE.to_bits()) >> 5;
        for axis in 0..2 {
            let more = times(excess.splat(self.0[axis]), excess)
                .clamp(-MAX_GRAVITY >> 4, MAX_GRAVITY >> 4);
            particle.velocity[axis] = particle.velocity[axis] + (more << 4);
        }
    }
}
