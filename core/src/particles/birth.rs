//! New particles. Each is a function of its emitter's stream and its birth number alone.

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::layout::Extent;
use super::limits::MILLION;
use super::motion::{MAX_SPEED, Motion, per_tick, travel};
use super::pool::{BASIC_COLUMNS, FULL_LIFE, IMMORTAL_AGEING, Pool};
use super::rich::Engine;
use super::schedule::{Births, TICK};
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;
use crate::simd::{Lanes, One};
use crate::sprite::Color;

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

/// A random part of `width`, of which only the low 32 bits are kept.
#[inline(always)]
fn share(width: impl Into<u64>, seed: Stream, purpose: Purpose) -> u32 {
    let width = width.into();
    if width == 0 {
        return 0;
    }
    (width.wrapping_mul(seed.draw(purpose as u32).into()) >> 32) as u32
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
    earliest_birth: u32,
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
            earliest_birth: match layer.rich.life_variance_micros {
                0 => u64::from(TICK).saturating_sub(max_life) as u32,
                _ => 0,
            },
        })
    }

    /// The first moment in a tick at which a particle can be born and live to its end.
    pub(super) fn earliest_birth(&self) -> u32 {
        self.earliest_birth
    }

    /// No particle starts faster than this along `axis`.
    pub(super) fn fastest(&self, axis: usize) -> u32 {
        let size = |range: Speeds| {
            range
                .min
                .unsigned_abs()
                .max(range.min.wrapping_add_unsigned(range.width).unsigned_abs())
        };
        size(self.speed) + size({ self.velocity }[axis])
    }

    /// The life left and the ageing of a particle that is `age` old. The life left is a multiple of
    /// the rounded ageing, so the rounding never moves the tick of its death.
    #[inline(always)]
    fn life(&self, seed: Stream, age: u32, more: i64) -> [i32; 2] {
        let (mut life, mut ageing) = (self.min_life, self.fastest_ageing.into());
        if self.max_life > life {
            life +=
                ((self.max_life - life) * u64::from(seed.draw(Purpose::Life as u32) >> 12)) >> 20;
            ageing = ageing_of(life);
        }
        if more != 0 {
            let Some(changed) = life.checked_add_signed(more) else { return [-1, 0] };
            (life, ageing) = (changed, ageing_of(changed));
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
    pub(super) turn: Angle,
    pub(super) tint: Color,
    pub(super) scale: Fx,
}

impl Source {
    /// A source that stands still, and whose particles no emitter counts as its own.
    pub(super) fn at(stream: Stream, place: Vec2) -> Self {
        Self {
            stream,
            path: [place; 2],
            owner: u32::MAX,
            turn: Angle::RIGHT,
            tint: Color::WHITE,
            scale: Fx::ONE,
        }
    }
}

/// All that a layer makes its particles from.
pub(super) struct Nursery<'a> {
    pub(super) layer: &'a Layer<'a>,
    pub(super) extent: &'a Extent,
    pub(super) launch: &'a Launch,
    pub(super) motion: &'a Motion,
}

/// What only the births of a rich layer have.
pub(super) struct Kick {
    pub(super) scale: Fx,
    pub(super) velocity: [i32; 2],
    /// In [`TICK`]s.
    pub(super) more_life: i64,
}

/// Births on their way into a pool.
pub(super) struct Delivery<'a, 'b> {
    pub(super) nursery: &'a Nursery<'a>,
    pub(super) pool: &'a mut Pool<'b>,
    pub(super) births: &'a Births,
    /// The first this many are left out.
    pub(super) skip: u64,
    pub(super) tick: u32,
    pub(super) tick_rate: u32,
}

impl Delivery<'_, '_> {
    /// Makes as many as there is room for, and returns how many of them all were lost.
    #[inline(always)]
    pub(super) fn make(mut self, source: &Source, engine: Option<&Engine>) -> u64 {
        match engine {
            Some(engine) => (engine.deliver)(&mut self, source),
            None => self.nursery.deliver(self.pool, source, self.births, self.skip),
        }
    }
}

impl Nursery<'_> {
    fn deliver(&self, pool: &mut Pool<'_>, source: &Source, births: &Births, skip: u64) -> u64 {
        births.for_each(skip, pool.room(), source.stream, |seed, moment| {
            self.bear(pool, source, seed, moment)
        })
    }

    // Apart on bare metal, where the loop around it would crowd it out of the registers.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bear(&self, pool: &mut Pool<'_>, source: &Source, seed: Stream, moment: u32) {
        if let Some((particle, _)) = self.conceive(source, seed, moment, None) {
            pool.push(particle, &[seed.0, source.owner][self.extent.extras()]);
        }
    }

    /// The particle that is born at `moment`, as it is at the end of the tick unless it has died,
    /// and the direction of its launch.
    #[inline(always)]
    pub(super) fn conceive(
        &self,
        source: &Source,
        seed: Stream,
        moment: u32,
        kick: Option<&Kick>,
    ) -> Option<([i32; BASIC_COLUMNS], Angle)> {
        let Self { layer, launch, .. } = *self;
        let age = TICK - moment;
        let [life, ageing] = match layer.life_micros {
            Some(_) => launch.life(seed, age, kick.map_or(0, |kick| kick.more_life)),
            None => [FULL_LIFE - IMMORTAL_AGEING * age as i32 / TICK as i32, IMMORTAL_AGEING],
        };
        let nearness = layer.depth.map(|depth| depth.nearness(One(seed.0 as i32)));
        let scaled = nearness.map(|nearness| self.motion.at_depth(nearness));
        let motion = scaled.as_ref().unwrap_or(self.motion);

        let (first, spread) = layer.direction;
        let direction =
            source.turn + first + Angle::from_bits(share(spread, seed, Purpose::Direction));
        let thrown = direction.project(launch.speed.pick(seed, Purpose::Speed));
        let [from, to] = source.path;
        let emitter = if from == to { to } else { from.lerp(to, Fx::from_bits(moment as i32)) };
        let draw = |purpose: Purpose| seed.draw(purpose as u32);
        let scatter = layer.area.place(|| [draw(Purpose::AreaFirst), draw(Purpose::AreaSecond)]);
        let mut aside = layer.offset + scatter;
        if source.turn != Angle::RIGHT {
            aside = aside.rotated(source.turn);
        }
        let birthplace = (emitter + kick.map_or(aside, |kick| aside * kick.scale)).to_bits();

        let mut particle: [i32; BASIC_COLUMNS] = [0, 0, 0, 0, life, ageing];
        let mut is_outside = false;
        for (axis, purpose) in [Purpose::VelocityX, Purpose::VelocityY].into_iter().enumerate() {
            let added = { launch.velocity }[axis].pick(seed, purpose);
            let mut start = thrown[axis].saturating_add(added);
            if let Some(kick) = kick {
                start = (Fx::from_bits(start) * kick.scale)
                    .to_bits()
                    .saturating_add(kick.velocity[axis]);
            }
            let start = One(start.clamp(-MAX_SPEED, MAX_SPEED));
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
        (life >= 0 && !is_outside).then_some((particle, direction))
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
