//! New particles. Each is a function of its emitter's stream and its birth number alone.

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::layout::Extent;
use super::limits::MILLION;
use super::motion::{MAX_SPEED, Motion, per_tick, travel};
use super::pool::{BASIC_COLUMNS, FULL_LIFE, IMMORTAL_AGEING, Pool};
use super::schedule::{Births, TICK};
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;
use crate::simd::{Lanes, One};

/// What each of a particle's random draws decides.
#[derive(Clone, Copy)]
enum Purpose {
    Direction = 1,
    Speed,
    Life,
    VelocityX,
    VelocityY,
    AreaFirst,
    AreaSecond,
}

/// A range of Q8.24 pixels a tick.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Speeds {
    min: i32,
    width: u32,
}

impl Speeds {
    fn new([min, max]: [Fx; 2], tick_rate: u32) -> Option<Self> {
        let (min, max) = (per_tick(min, tick_rate), per_tick(max, tick_rate));
        let fits = min >= i64::from(-MAX_SPEED) && max <= i64::from(MAX_SPEED);
        fits.then_some(Self { min: min as i32, width: (max - min) as u32 })
    }

    #[inline(always)]
    fn pick(self, seed: Stream, purpose: Purpose) -> i32 {
        self.min.wrapping_add_unsigned(share(self.width, seed, purpose))
    }
}

/// A random part of `width`.
#[inline(always)]
fn share(width: u32, seed: Stream, purpose: Purpose) -> u32 {
    if width == 0 {
        return 0;
    }
    ((u64::from(width) * u64::from(seed.draw(purpose as u32))) >> 32) as u32
}

/// What a layer's particles start with, at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Launch {
    speed: Speeds,
    velocity: [Speeds; 2],
    /// In [`TICK`]s.
    min_life: u64,
    max_life: u64,
    /// The ageing of the shortest life, which spares lives that are all alike a division.
    fastest_ageing: u32,
}

impl Launch {
    /// Fails with the name of a setting that is too much for one tick.
    pub(super) fn new(layer: &Layer<'_>, tick_rate: u32) -> Result<Self, &'static str> {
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
        })
    }

    /// The first moment in a tick at which a particle can be born and live to its end.
    pub(super) fn earliest_birth(&self) -> u32 {
        u64::from(TICK).saturating_sub(self.max_life) as u32
    }

    /// The life left and the ageing of a particle that is `age` old. The life left is a multiple of
    /// the rounded ageing, so the rounding never moves the tick of its death.
    #[inline(always)]
    fn life(&self, seed: Stream, age: u32) -> [i32; 2] {
        let (mut life, mut ageing) = (self.min_life, self.fastest_ageing.into());
        if self.max_life > life {
            life +=
                ((self.max_life - life) * u64::from(seed.draw(Purpose::Life as u32) >> 12)) >> 20;
            ageing = ageing_of(life);
        }
        let left = life.checked_sub(age.into()).map_or(-1, |left| ((left * ageing) >> 16) as i32);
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
fn for_age(amount: i32, age: u32) -> i32 {
    let low = (amount as u32 & 0xffff) * age;
    let half = (TICK as i32 / 2 + (amount >> 31)) as u32;
    (amount >> 16) * age as i32 + ((low + half) >> 16) as i32
}

/// Where births come from in one tick.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) stream: Stream,
    /// The emitter's position at the start of the tick, and at its end.
    pub(super) path: [Vec2; 2],
    pub(super) owner: u32,
}

/// All that a layer makes its particles from.
pub(super) struct Nursery<'a> {
    pub(super) layer: &'a Layer<'a>,
    pub(super) extent: &'a Extent,
    pub(super) launch: &'a Launch,
    pub(super) motion: &'a Motion,
}

impl Nursery<'_> {
    /// Makes the `births` after the first `skip`, as far as there is room, and returns how many of
    /// them all were lost.
    pub(super) fn deliver(
        &self,
        pool: &mut Pool<'_>,
        source: &Source,
        births: &Births,
        skip: u64,
    ) -> u64 {
        let count = (births.count() - skip).min(pool.room().into()) as u32;
        if count > 0 {
            let (mut moment, mut left_in_volley) = (births.start, births.per_volley);
            if skip > 0 {
                let per_volley = u64::from(births.per_volley);
                moment += skip / per_volley * births.interval;
                left_in_volley -= (skip % per_volley) as u32;
            }
            let first = births.first.wrapping_add(skip as u32);
            for number in (0..count).map(|index| first.wrapping_add(index)) {
                let rounded = (moment.div_ceil(1 << 16) as u32).min(TICK);
                self.bear(pool, source, source.stream.branch(number), rounded);
                left_in_volley -= 1;
                if left_in_volley == 0 {
                    (moment, left_in_volley) = (moment + births.interval, births.per_volley);
                }
            }
        }
        births.count() - u64::from(count)
    }

    /// Makes the particle that is born at `moment`, and moves it on to the end of the tick.
    // Apart on bare metal, where the loop around it would crowd it out of the registers.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bear(&self, pool: &mut Pool<'_>, source: &Source, seed: Stream, moment: u32) {
        let Self { layer, launch, .. } = *self;
        let age = TICK - moment;
        let [life, ageing] = match layer.life_micros {
            Some(_) => launch.life(seed, age),
            None => [FULL_LIFE - IMMORTAL_AGEING * age as i32 / TICK as i32, IMMORTAL_AGEING],
        };
        let nearness = layer.depth.map(|depth| depth.nearness(One(seed.0 as i32)));
        let scaled = nearness.map(|nearness| self.motion.at_depth(nearness));
        let motion = scaled.as_ref().unwrap_or(self.motion);

        let [first, spread] = layer.direction;
        let direction = first + Angle::from_bits(share(spread.to_bits(), seed, Purpose::Direction));
        let thrown = direction.project(launch.speed.pick(seed, Purpose::Speed));
        let [from, to] = source.path;
        let emitter = if from == to { to } else { from.lerp(to, Fx::from_bits(moment as i32)) };
        let draw = |purpose: Purpose| seed.draw(purpose as u32);
        let scatter = layer.area.place(|| [draw(Purpose::AreaFirst), draw(Purpose::AreaSecond)]);
        let birthplace = (emitter + layer.offset + scatter).to_bits();

        let mut particle: [i32; BASIC_COLUMNS] = [0, 0, 0, 0, life, ageing];
        let mut is_outside = false;
        for (axis, purpose) in [Purpose::VelocityX, Purpose::VelocityY].into_iter().enumerate() {
            let added = { launch.velocity }[axis].pick(seed, purpose);
            let start = One(thrown[axis].saturating_add(added).clamp(-MAX_SPEED, MAX_SPEED));
            let start = nearness.map_or(start, |nearness| start.scale(nearness));
            let mut velocity = start;
            if motion.has_forces() {
                velocity = start + for_age((motion.accelerate(start, axis) - start).0, age);
            }
            let flight = for_age((travel(velocity) + motion.wind[axis]).0, age);
            let place = birthplace[axis].saturating_add(flight);
            is_outside |= motion.is_outside(One(place), axis);
            (particle[axis], particle[2 + axis]) = (place, velocity.0);
        }
        if life >= 0 && !is_outside {
            pool.push(particle, &[seed.0, source.owner][self.extent.extras()]);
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
            prop_assert_eq!(i64::from(for_age(amount, age)), round_shift(product, 16));
        }
    }
}
