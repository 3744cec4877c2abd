//! New particles. Each is a function of its emitter's stream and its birth number alone.

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::layout::Extent;
use super::limits::MILLION;
use super::motion::{FARTHEST, MAX_SPEED, Motion, per_tick, travel};
use super::pool::{BASIC_COLUMNS, FULL_LIFE, IMMORTAL_AGEING, Pool};
use super::rich::{Engine, Needs};
use super::schedule::{Births, Due, TICK};
use crate::math::{Angle, Fx, SINES, Vec2};
use crate::random::{Stream, scramble};
use crate::simd::{Lanes, Mask, One, Wide, enter, wide};
use crate::sprite::Color;

/// What each of a particle's random draws decides.
#[derive(Clone, Copy)]
enum Purpose {
    /// Its high half the direction, and its low half the speed.
    Throw = 1,
    /// Its high half x, and its low half y.
    Velocity,
    Life,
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

/// As [`Stream::draw`].
#[inline(always)]
fn draw<L: Lanes>(seed: L, purpose: Purpose) -> L {
    scramble(seed + scramble(One(purpose as i32)).0)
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
    pub(super) fn new(
        layer: &Layer<'_>,
        needs: Needs,
        tick_rate: u32,
    ) -> Result<Self, &'static str> {
        // However short a parent's life is, it has children.
        let makes_all = layer.rich.life_variance_micros > 0 || needs.has(Needs::PARENT);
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
    /// the rounded ageing, so the rounding never moves the tick of its death. Where it is negative, it
    /// says how long ago that was.
    #[inline(always)]
    fn life(&self, luck: i32, age: u32, more: i64) -> [i32; 2] {
        let (mut life, mut ageing) = (self.min_life, self.fastest_ageing.into());
        if self.max_life > life {
            life += ((self.max_life - life) * u64::from(luck as u32 >> 12)) >> 20;
            ageing = ageing_of(life);
        }
        let mut is_unborn = false;
        if more != 0 {
            is_unborn = life.checked_add_signed(more).is_none();
            life = life.saturating_add_signed(more);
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
fn sine<L: Lanes>(angle: L) -> L {
    const QUARTER: i32 = 1 << 30;
    let (in_quadrant, sign) =
        (angle.splat(QUARTER) - ((angle & i32::MAX) - QUARTER).abs(), angle >> 31);
    let [low, high] = (in_quadrant >> 22).gather_pairs(bytemuck::cast_slice(&SINES));
    let height = low + for_age(high - low, (in_quadrant >> 6) & 0xffff);
    (height ^ sign) - sign
}

/// `length` times a part of a unit vector, which has 30 fractional bits.
#[inline(always)]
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

/// One particle at the end of its first tick.
pub(super) struct Newborn {
    pub(super) words: [i32; BASIC_COLUMNS],
    pub(super) birthplace: Vec2,
    pub(super) launch: Angle,
    /// Whether it has life left, and is within bounds.
    pub(super) is_alive: bool,
}

/// A vector of particles that have just been launched, at the end of their first tick.
struct Launched<L: Lanes> {
    place: [L; 2],
    velocity: [L; 2],
    direction: L,
    is_outside: L::Mask,
}

impl Nursery<'_> {
    fn deliver(&self, pool: &mut Pool<'_>, source: &Source, births: &Births, skip: u64) -> u64 {
        let mut due = births.after(skip, pool.room());
        let lost = births.count() - u64::from(due.left);
        if let Some(lanes) = wide().filter(|_| due.left as usize >= Wide::LEN) {
            enter(
                lanes,
                #[inline(always)]
                || self.bear_vectors(lanes, pool, source, &mut due),
            );
        }
        for (number, moment) in due {
            self.bear(pool, source, source.stream.branch(number), moment);
        }
        lost
    }

    // Apart, as the loop around it would crowd it out of the registers of a small processor.
    #[inline(never)]
    fn bear(&self, pool: &mut Pool<'_>, source: &Source, seed: Stream, moment: u32) {
        let Newborn { words, is_alive, .. } = self.conceive(source, seed, moment, None);
        if is_alive {
            pool.push(words, &[seed.0, source.owner][self.extent.extras()]);
        }
    }

    /// As [`bear`](Self::bear), for as many whole vectors as are `due`.
    #[inline(always)]
    fn bear_vectors<L: Lanes>(
        &self,
        lanes: L,
        pool: &mut Pool<'_>,
        source: &Source,
        due: &mut Due,
    ) {
        let is_one_place = source.path[0] == source.path[1] && self.layer.area.is_point();
        let one_place = self.birthplace(source, Stream(0), 0, Fx::ONE);
        while due.left as usize >= L::LEN {
            let seed =
                scramble(scramble(lanes.indices() + due.number as i32) + source.stream.0 as i32);
            let [mut seeds, mut lucks, mut ages, mut lives, mut ageings] = [[0_u32; Wide::LEN]; 5];
            let mut places = one_place.map(|part| [part as u32; Wide::LEN]);
            seed.store(&mut seeds, 0);
            draw(seed, Purpose::Life).store(&mut lucks, 0);
            for (at, (_, moment)) in (0..L::LEN).zip(&mut *due) {
                ages[at] = TICK - moment;
                [lives[at], ageings[at]] =
                    self.life(lucks[at] as i32, ages[at], 0).map(|word| word as u32);
                if !is_one_place {
                    let place = self.birthplace(source, Stream(seeds[at]), moment, Fx::ONE);
                    [places[0][at], places[1][at]] = place.map(|part| part as u32);
                }
            }
            let places = [lanes.load(&places[0], 0), lanes.load(&places[1], 0)];
            let new =
                self.launch(seed, lanes.load(&ages, 0), source.turn, places, |velocity, _| {
                    velocity
                });
            let (life, ageing) = (lanes.load(&lives, 0), lanes.load(&ageings, 0));
            let is_alive = !(new.is_outside | lanes.splat(0).greater(life));
            let extras = [seed, lanes.splat(source.owner as i32)];
            let basic =
                [new.place[0], new.place[1], new.velocity[0], new.velocity[1], life, ageing];
            let mut at = *pool.end as usize;
            for column in basic.iter().chain(&extras[self.extent.extras()]) {
                column.store_chosen(is_alive, pool.words, at);
                at += pool.capacity;
            }
            *pool.end += is_alive.count() as u32;
        }
    }

    /// The particle that is born at `moment`, as it is at the end of the tick.
    #[inline(always)]
    pub(super) fn conceive(
        &self,
        source: &Source,
        seed: Stream,
        moment: u32,
        kick: Option<&Kick>,
    ) -> Newborn {
        let (age, bits) = (TICK - moment, One(seed.0 as i32));
        let [life, ageing] =
            self.life(draw(bits, Purpose::Life).0, age, kick.map_or(0, |kick| kick.more_life));
        let place = self.birthplace(source, seed, moment, kick.map_or(Fx::ONE, |kick| kick.scale));
        let new =
            self.launch(bits, One(age as i32), source.turn, place.map(One), |velocity, axis| {
                let Some(kick) = kick else { return velocity };
                let scaled = (Fx::from_bits(velocity.0) * kick.scale).to_bits();
                One(scaled.saturating_add(kick.velocity[axis]).clamp(-MAX_SPEED, MAX_SPEED))
            });
        let ([x, y], [vx, vy]) = (new.place, new.velocity);
        Newborn {
            words: [x.0, y.0, vx.0, vy.0, life, ageing],
            birthplace: Vec2::from_bits(place),
            launch: Angle::from_bits(new.direction.0 as u32),
            is_alive: life >= 0 && !new.is_outside,
        }
    }

    #[inline(always)]
    fn life(&self, luck: i32, age: u32, more: i64) -> [i32; 2] {
        match self.layer.life_micros {
            Some(_) => self.launch.life(luck, age, more),
            None => [FULL_LIFE - IMMORTAL_AGEING * age as i32 / TICK as i32, IMMORTAL_AGEING],
        }
    }

    #[inline(always)]
    fn birthplace(&self, source: &Source, seed: Stream, moment: u32, scale: Fx) -> [i32; 2] {
        let [from, to] = source.path;
        let emitter = if from == to { to } else { from.lerp(to, Fx::from_bits(moment as i32)) };
        let draw = |purpose: Purpose| seed.draw(purpose as u32);
        let mut aside = self.layer.offset
            + self.layer.area.place(|| [draw(Purpose::AreaFirst), draw(Purpose::AreaSecond)]);
        if source.turn != Angle::RIGHT {
            aside = aside.rotated(source.turn);
        }
        let place = emitter + if scale == Fx::ONE { aside } else { aside * scale };
        place.to_bits().map(|part| part.clamp(-FARTHEST, FARTHEST))
    }

    /// Throws particles from `place`, and moves them on for the `age` that they have by the end of
    /// the tick. `adjust` may change each part of their velocity first.
    #[inline(always)]
    fn launch<L: Lanes>(
        &self,
        seed: L,
        age: L,
        turn: Angle,
        mut place: [L; 2],
        adjust: impl Fn(L, usize) -> L,
    ) -> Launched<L> {
        let Self { layer, launch, motion, .. } = *self;
        let ((first, spread), luck, zero) =
            (layer.direction, draw(seed, Purpose::Throw), seed.splat(0));
        // The low half makes it finer too, or a large burst at one speed would have twins.
        let direction =
            share(spread, luck) + share(spread >> 16, luck << 16) + (turn + first).to_bits() as i32;
        let speed = launch.speed.pick(luck << 16);
        let mut velocity = [
            along(speed, sine(direction + Angle::DOWN.to_bits() as i32)),
            along(speed, sine(direction)),
        ];
        let ranges = launch.velocity;
        let luck = if ranges[0].width | ranges[1].width == 0 {
            zero
        } else {
            draw(seed, Purpose::Velocity)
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
            let (mut lighter, mut wind) = (zero, seed.splat(motion.wind[axis]));
            if let Some(depth) = &layer.depth {
                let (nearness, gravity) = (depth.nearness(seed), seed.splat(motion.gravity[axis]));
                (start, wind, lighter) = (
                    start.scale(nearness),
                    wind.scale(nearness),
                    gravity - gravity.scale(nearness),
                );
            }
            if motion.has_forces() {
                start = start + for_age(motion.accelerate(start - lighter, axis) - start, age);
            }
            (place[axis], velocity[axis]) =
                (place[axis] + for_age(travel(start) + wind, age), start);
        }
        Launched {
            place,
            velocity,
            direction,
            is_outside: place[0].is_outside(motion.edges(0)) | place[1].is_outside(motion.edges(1)),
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
