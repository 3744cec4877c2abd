//! What a particle starts with. It is a function of its emitter's stream and its birth number alone.

use crate::limits::{MILLION, millionths};
use crate::math::{Angle, Fx, SINES, Vec2};
use crate::particles::definition::{Area, BakedLayer, Layer, Overrides, WHOLE_TURN, limits};
use crate::particles::lane_math::{Purpose, draw};
use crate::particles::state::{
    BASIC_COLUMNS, BirthSource, FARTHEST, FULL_LIFE, IMMORTAL_AGEING, Launch, MAX_SPEED, Needs,
    Speeds, TICK, per_tick, travel,
};
use crate::random::Stream;
use crate::simd::{Lanes, One};

/// # What particles start with
impl Layer<'_> {
    /// Spreads the births over an area.
    pub const fn area(mut self, area: Area) -> Self {
        self.first_problem.note("area", area.problem);
        self.area = area;
        self
    }

    /// Moves the centre of the area away from the emitter.
    pub const fn offset(mut self, x: f64, y: f64) -> Self {
        self.offset = self.vector("offset", limits::PLACE, x, y);
        self
    }

    /// Lets particles live this long. Infinity means for ever.
    pub const fn life(self, seconds: f64) -> Self {
        if seconds == f64::INFINITY {
            self.life_forever()
        } else {
            self.life_between(seconds, seconds)
        }
    }

    /// Gives each particle a random life.
    pub const fn life_between(mut self, min: f64, max: f64) -> Self {
        self.first_problem.note("life", limits::TIME.check_range(min, max));
        self.life_micros = Some([millionths(min) as u32, millionths(max) as u32]);
        self
    }

    /// Lets particles live until they leave the [`bounds`](Self::bounds) or are replaced. They keep
    /// the size and colour of their birth.
    pub const fn life_forever(mut self) -> Self {
        self.life_micros = None;
        self
    }

    /// Adds or takes up to this long from each life. A particle that is left none is never seen.
    pub const fn life_variance(mut self, seconds: f64) -> Self {
        self.life_variance_micros =
            self.first_problem.micros("life_variance", limits::TIME, seconds);
        self
    }

    /// Launches particles this way: 0 is right, 90 is down, and -90 is up.
    pub const fn direction(self, degrees: f64) -> Self {
        self.direction_between(degrees, degrees)
    }

    /// Launches each particle in a random direction, clockwise from `min` to `max`. Where a range of
    /// over a turn laps itself, more particles go.
    pub const fn direction_between(mut self, min: f64, max: f64) -> Self {
        self.first_problem.note("direction", limits::DIRECTION.check_range(min, max));
        let turns = ((max - min + 0.000_001) / 360.0) as u8;
        let rest = Angle::degrees((max - min - 360.0 * turns as f64).max(0.0));
        self.placement.has_direction = true;
        self.direction = (Angle::degrees(min), turns as u64 * WHOLE_TURN + rest.to_bits() as u64);
        self
    }

    /// Launches particles this fast.
    pub const fn speed(self, px_per_second: f64) -> Self {
        self.speed_between(px_per_second, px_per_second)
    }

    /// Launches each particle at a random speed.
    pub const fn speed_between(mut self, min: f64, max: f64) -> Self {
        self.speed = self.range("speed", limits::SPEED, min, max);
        self
    }

    /// Adds this much to the launch, to the right.
    pub const fn velocity_x(self, px_per_second: f64) -> Self {
        self.velocity_x_between(px_per_second, px_per_second)
    }

    /// Adds a random amount to each launch, to the right.
    pub const fn velocity_x_between(mut self, min: f64, max: f64) -> Self {
        self.velocity[0] = self.range("velocity_x", limits::SPEED, min, max);
        self
    }

    /// Adds this much to the launch, downwards.
    pub const fn velocity_y(self, px_per_second: f64) -> Self {
        self.velocity_y_between(px_per_second, px_per_second)
    }

    /// Adds a random amount to each launch, downwards.
    pub const fn velocity_y_between(mut self, min: f64, max: f64) -> Self {
        self.velocity[1] = self.range("velocity_y", limits::SPEED, min, max);
        self
    }

    /// Adds this share of the emitter's velocity, or the parent's, to each launch.
    pub const fn inherit_velocity(mut self, share: f64) -> Self {
        self.inherited_velocity = self.number("inherit_velocity", limits::FACTOR, share);
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let has_overrides = layer.life_variance_micros > 0 || layer.inherited_velocity.to_bits() != 0;
    Needs::NONE.and_if(has_overrides, Needs::GENERAL_PATH)
}

impl Speeds {
    #[inline(never)]
    fn new([min, max]: [Fx; 2], tick_rate: u32) -> Option<Self> {
        let (min, max) = (per_tick(min, tick_rate), per_tick(max, tick_rate));
        let fits = min >= i64::from(-MAX_SPEED) && max <= i64::from(MAX_SPEED);
        fits.then_some(Self { min: min as i32, width: (max - min) as u32 })
    }

    #[inline(always)]
    fn pick<L: Lanes>(self, luck: L) -> L {
        share(self.width.into(), luck) + self.min
    }
}

/// The part of `width` that the high 16 bits of `luck` say.
#[inline(always)]
fn share<L: Lanes>(width: u64, luck: L) -> L {
    let luck = luck.shift_down(16);
    luck * (width >> 16) as i32 + (luck * (width & 0xffff) as i32).shift_down(16)
}

impl Launch {
    /// Fails with the name of a setting that is too much for one tick.
    pub(crate) fn new(
        layer: &Layer<'_>,
        needs: Needs,
        tick_rate: u32,
    ) -> Result<Self, &'static str> {
        // However short a parent's life is, it has children.
        let makes_all =
            layer.life_variance_micros > 0 || needs.has(Needs::PARENT) || !layer.curves.is_empty();
        let speeds = |range, name| Speeds::new(range, tick_rate).ok_or(name);
        let life = |micros| u64::from(micros) * u64::from(tick_rate * TICK) / MILLION;
        let [min_life, max_life] = layer.life_micros.unwrap_or([u32::MAX; 2]).map(life);
        Ok(Self {
            speed: speeds(layer.speed, "speed")?,
            velocity: [
                speeds(layer.velocity[0], "velocity_x")?,
                speeds(layer.velocity[1], "velocity_y")?,
            ],
            min_life,
            max_life,
            fastest_ageing: ageing_of(min_life) as u32,
            earliest_birth: if makes_all {
                0
            } else {
                u64::from(TICK).saturating_sub(max_life) as u32
            },
        })
    }

    /// No particle starts faster than this along `axis`.
    pub(crate) fn fastest(&self, axis: usize) -> u32 {
        let size = |range: Speeds| {
            range
                .min
                .unsigned_abs()
                .max(range.min.wrapping_add_unsigned(range.width).unsigned_abs())
        };
        size(self.speed) + size({ self.velocity }[axis])
    }

    /// The life left and the ageing of a particle that is `age` old. The life left is a multiple of
    /// the rounded ageing, so the rounding never moves the tick of its death. Where it is negative, it
    /// says how long ago that was.
    #[inline(always)]
    fn life(&self, luck: i32, age: u32, overrides: Option<&Overrides>) -> [i32; 2] {
        let (mut life, mut ageing) = (self.min_life, self.fastest_ageing.into());
        if self.max_life > life {
            life += ((self.max_life - life) * u64::from(luck as u32 >> 12)) >> 20;
            ageing = ageing_of(life);
        }
        let mut is_unborn = false;
        if let Some(&Overrides { more_life, life_factor, .. }) = overrides
            && (more_life != 0 || life_factor != Fx::ONE)
        {
            life = (life * life_factor.to_bits().max(0) as u64) >> 16;
            is_unborn = life.checked_add_signed(more_life).is_none();
            life = life.saturating_add_signed(more_life);
            ageing = ageing_of(life);
        }
        let left = ((life as i64 - i64::from(age)) * ageing as i64) >> 16;
        let left = left as i32 - i32::from(is_unborn);
        [left, ageing as i32]
    }
}

/// What each tick takes from a life of that many [`TICK`]s.
fn ageing_of(life: u64) -> u64 {
    ((FULL_LIFE as u64) << 16) / life.max(TICK.into())
}

/// `amount * age / TICK`, rounded alike for both signs. The multiplies are of 32 bits, which is
/// all that a Cortex-M0 has.
#[inline(always)]
fn for_age<L: Lanes>(amount: L, age: L) -> L {
    let low = (amount & 0xffff) * age + (amount >> 31) + TICK as i32 / 2;
    (amount >> 16) * age + low.shift_down(16)
}

/// The sine of the bits of an angle, with 30 fractional bits: [`Angle`]'s own, in 32-bit products.
#[inline(always)]
fn fine_sine<L: Lanes>(angle: L) -> L {
    const QUARTER: i32 = 1 << 30;
    let (in_quadrant, sign) =
        (angle.splat(QUARTER) - ((angle & i32::MAX) - QUARTER).abs(), angle >> 31);
    let [low, high] = (in_quadrant >> 22).gather_pairs(bytemuck::cast_slice(&SINES));
    let height = low + for_age(high - low, (in_quadrant >> 6) & 0xffff);
    (height ^ sign) - sign
}

/// `length` times a part of a unit vector, which has 30 fractional bits.
#[cfg_attr(not(smallest), inline(always))]
fn along<L: Lanes>(length: L, unit: L) -> L {
    let (size, sign) = (unit.abs(), unit >> 31);
    let way = for_age(length, size >> 14) + ((for_age(length, size & 0x3fff) + (1 << 13)) >> 14);
    (way ^ sign) - sign
}

/// A velocity turned clockwise, as far as [`MAX_SPEED`] along each axis.
#[inline(always)]
fn turned<L: Lanes>([x, y]: [L; 2], turn: Angle) -> [L; 2] {
    let ([cos, sin], mut parts) = (turn.unit(), [x, y]);
    // In halves, as the whole might not fit.
    for (part, [of_x, of_y]) in parts.iter_mut().zip([[cos, -sin], [sin, cos]]) {
        let half = along(x >> 1, x.splat(of_x)) + along(y >> 1, y.splat(of_y));
        *part = half.clamp(-MAX_SPEED / 2, MAX_SPEED / 2) << 1;
    }
    parts
}

/// One particle at the end of its first tick.
pub(crate) struct Newborn {
    pub(crate) words: [i32; BASIC_COLUMNS],
    pub(crate) birthplace: Vec2,
    pub(crate) launch: Angle,
    /// Whether it has life left, and is within bounds.
    pub(crate) is_alive: bool,
}

/// A vector of particles that have just been launched, at the end of their first tick.
pub(crate) struct Launched<L: Lanes> {
    pub(crate) place: [L; 2],
    pub(crate) velocity: [L; 2],
    direction: L,
    pub(crate) is_outside: L::Mask,
}

impl BakedLayer<'_> {
    /// The particle that is born at `moment`, as it is at the end of the tick.
    #[cfg_attr(not(any(smallest, target_arch = "wasm32")), inline(always))]
    pub(crate) fn init_particle(
        &self,
        source: &BirthSource,
        seed: Stream,
        moment: u32,
        overrides: Option<&Overrides>,
    ) -> Newborn {
        let (age, bits) = (TICK - moment, One(seed.0 as i32));
        let [life, ageing] = self.life(draw(bits, Purpose::Life as u32).0, age, overrides);
        let place = self.birthplace(source, seed, moment, overrides);
        let aim = |drawn: One| {
            let Some(&Overrides { direction, turn, .. }) = overrides else { return drawn };
            direction.map_or(drawn, |chosen| One((chosen + source.turn).to_bits() as i32))
                + turn.to_bits() as i32
        };
        let new = self.launch(
            bits,
            One(age as i32),
            source.turn,
            place.map(One),
            aim,
            |velocity, axis| {
                let Some(overrides) = overrides else { return velocity };
                let scaled = (Fx::from_bits(velocity.0)
                    * (overrides.scale * overrides.speed_factor))
                    .to_bits();
                One(scaled.saturating_add(overrides.velocity[axis]).clamp(-MAX_SPEED, MAX_SPEED))
            },
        );
        let ([x, y], [vx, vy]) = (new.place, new.velocity);
        Newborn {
            words: [x.0, y.0, vx.0, vy.0, life, ageing],
            birthplace: Vec2::from_bits(place),
            launch: Angle::from_bits(new.direction.0 as u32),
            is_alive: life >= 0 && !new.is_outside,
        }
    }

    #[inline(always)]
    pub(crate) fn life(&self, luck: i32, age: u32, overrides: Option<&Overrides>) -> [i32; 2] {
        match self.layer.life_micros {
            Some(_) => self.launch.life(luck, age, overrides),
            None => [FULL_LIFE - IMMORTAL_AGEING * age as i32 / TICK as i32, IMMORTAL_AGEING],
        }
    }

    #[inline(always)]
    pub(crate) fn birthplace(
        &self,
        source: &BirthSource,
        seed: Stream,
        moment: u32,
        overrides: Option<&Overrides>,
    ) -> [i32; 2] {
        let [from, to] = source.path;
        let emitter = if from == to { to } else { from.lerp(to, Fx::from_bits(moment as i32)) };
        let draw = |purpose: Purpose| seed.draw(purpose as u32);
        let in_area =
            || self.layer.area.place(|| [draw(Purpose::AreaFirst), draw(Purpose::AreaSecond)]);
        let (in_area, scale) = match overrides {
            Some(&Overrides { place, area_factors: factors, scale, .. }) => {
                let Vec2 { x, y } = place.unwrap_or_else(in_area);
                (Vec2 { x: x * factors.x, y: y * factors.y }, scale)
            }
            None => (in_area(), Fx::ONE),
        };
        let mut aside = self.layer.offset + in_area;
        if source.turn != Angle::RIGHT {
            aside = aside.rotated(source.turn);
        }
        let place = emitter + if scale == Fx::ONE { aside } else { aside * scale };
        place.to_bits().map(|part| part.clamp(-FARTHEST, FARTHEST))
    }

    /// Throws particles from `place`, and moves them on for the `age` that they have by the end of
    /// the tick. `aim` may change their direction first, and `adjust` each part of their velocity.
    #[inline(always)]
    pub(crate) fn launch<L: Lanes>(
        &self,
        seed: L,
        age: L,
        turn: Angle,
        mut place: [L; 2],
        aim: impl Fn(L) -> L,
        adjust: impl Fn(L, usize) -> L,
    ) -> Launched<L> {
        let Self { layer, launch, physics, .. } = *self;
        let ((first, spread), luck, zero) =
            (layer.direction, draw(seed, Purpose::Throw as u32), seed.splat(0));
        // The low half makes it finer too, or a large burst at one speed would have twins.
        let direction = aim(share(spread, luck)
            + share(spread >> 16, luck << 16)
            + (turn + first).to_bits() as i32);
        let speed = launch.speed.pick(luck << 16);
        let mut velocity = [
            along(speed, fine_sine(direction + Angle::DOWN.to_bits() as i32)),
            along(speed, fine_sine(direction)),
        ];
        let ranges = launch.velocity;
        let luck = if ranges[0].width | ranges[1].width == 0 {
            zero
        } else {
            draw(seed, Purpose::Velocity as u32)
        };
        let mut added = [ranges[0].pick(luck), ranges[1].pick(luck << 16)];
        if turn != Angle::RIGHT && layer.velocity != [[Fx::ZERO; 2]; 2] {
            added = turned(added, turn);
        }
        for axis in 0..2 {
            let (thrown, added) = (velocity[axis], added[axis]);
            let added = added
                .min(seed.splat(MAX_SPEED) - thrown.max(zero))
                .max(seed.splat(-MAX_SPEED) - thrown.min(zero));
            let mut start = adjust(thrown + added, axis);
            let (mut lighter, mut wind) = (zero, seed.splat(physics.wind[axis]));
            if let Some(depth) = &layer.depth {
                let (nearness, gravity) = (depth.nearness(seed), seed.splat(physics.gravity[axis]));
                (start, wind, lighter) = (
                    start.scale(nearness),
                    wind.scale(nearness),
                    gravity - gravity.scale(nearness),
                );
            }
            if physics.has_forces() {
                start = start + for_age(physics.accelerate(start - lighter, axis) - start, age);
            }
            (place[axis], velocity[axis]) =
                (place[axis] + for_age(travel(start) + wind, age), start);
        }
        Launched {
            place,
            velocity,
            direction,
            is_outside: place[0].is_outside(physics.edges(0))
                | place[1].is_outside(physics.edges(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::round_shift;

    proptest! {
        #[test]
        fn a_share_for_an_age_is_the_rounded_product(
            amount in prop_oneof![any::<i32>(), -3..3, Just(i32::MIN), Just(i32::MAX)],
            age in prop_oneof![0..=TICK, Just(0), Just(TICK / 2), Just(TICK)],
        ) {
            let product = i64::from(amount) * i64::from(age);
            prop_assert_eq!(i64::from(for_age(One(amount), One(age as i32)).0), round_shift(product, 16));
        }
    }
}
