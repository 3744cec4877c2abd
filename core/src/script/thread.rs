//! The state of one running script, and how it steers its body.

use bytemuck::{Pod, Zeroable};

use super::Number;
use crate::combat::{BulletRecord, MAX_SPEED};
use crate::math::{Angle, Fx, Vec2, round_shift, saturate};

/// Where a body is going, in the pattern's own degrees and pixels a tick: its direction and speed,
/// and the x and y of a second velocity. The direction is not wrapped.
pub(super) type Course = [Number; 4];

pub(super) const DIRECTION: usize = 0;
pub(super) const SPEED: usize = 1;
pub(super) const DRIFT: [usize; 2] = [2, 3];

/// Whether `tick` has come by `now`, on a clock that wraps.
#[inline(always)]
pub(super) fn has_come(tick: u32, now: u32) -> bool {
    now.wrapping_sub(tick) as i32 >= 0
}

/// A part of a course on its way to `end`. It is reckoned back from there, so no error adds up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tween {
    pub(super) end: Number,
    pub(super) step: Number,
    until: u32,
}

impl Tween {
    #[inline(always)]
    pub(super) fn ticks_left(&self, now: u32) -> i32 {
        self.until.wrapping_sub(now) as i32
    }

    #[inline(always)]
    pub(super) fn value(&self, ticks_left: i32) -> Number {
        let to_go = self.step.to_bits().wrapping_mul(ticks_left.into());
        Number::from_bits(self.end.to_bits().wrapping_sub(to_go))
    }
}

/// How the pattern's own directions and lengths lie in the world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Setting {
    /// The way that its 0° points.
    pub(super) zero: Angle,
    pub(super) scale: Fx,
}

/// A course in the world.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) heading: Angle,
    /// In the bits of an [`Fx`], like the velocity, but either may be far over the speed limit.
    pub(super) speed: i64,
    pub(super) velocity: [i64; 2],
}

impl Setting {
    /// A length in the world, in the bits of an [`Fx`] and `FINER` more. It stops at more than crosses
    /// the world in a tick, which is little enough to multiply by a sine.
    #[inline(always)]
    pub(super) fn length<const FINER: u32>(self, number: Number) -> i64 {
        let most = 100_000 << (16 + FINER);
        let scaled = if self.scale == Fx::ONE { number } else { number * self.scale.into() };
        (((scaled.to_bits() >> (15 - FINER)) + 1) >> 1).clamp(-most, most)
    }

    #[inline(always)]
    pub(super) fn motion(self, course: &Course) -> Motion {
        let along = |length: i64, direction: Angle| {
            direction.unit().map(|unit| round_shift(i64::from(unit) * length, Angle::UNIT_BITS))
        };
        let (heading, speed) =
            (self.zero + course[DIRECTION].to_angle(), self.length::<0>(course[SPEED]));
        let mut velocity = along(speed, heading);
        if course[DRIFT[0]].to_bits() | course[DRIFT[1]].to_bits() != 0 {
            for (axis, quarters) in DRIFT.into_iter().zip([Angle::DOWN, Angle::LEFT]) {
                let [x, y] = along(self.length::<0>(course[axis]), self.zero + quarters);
                velocity = [velocity[0] + x, velocity[1] + y];
            }
        }
        Motion { heading, speed, velocity }
    }
}

/// One top action, or all the actions of one bullet.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Thread {
    pub(super) flags: u32,
    /// The tick at which its next command is due. It may fall behind.
    pub(super) clock: u32,
    pub(super) setting: Setting,
    /// What it last gave its bullet, by which it sees that the game has steered that since.
    pub(super) given_heading: Angle,
    pub(super) given_speed: Fx,
    pub(super) course: Course,
    pub(super) tweens: [Tween; 4],
    /// The direction and the speed of its last shot.
    pub(super) last: [Number; 2],
    /// Offsets in the code: of its next instruction, and of its next action or else 0.
    pub(super) next: u32,
    pub(super) sequel: u32,
    /// Its number in the repertoire.
    pub(super) script: u16,
    /// Cells of its stack. The parameters of the running call lie from `base` up to `repeats`, and
    /// its repeats from there up to `top`. The cell under `base` says where it returns to.
    pub(super) base: u16,
    pub(super) repeats: u16,
    pub(super) top: u16,
}

impl Thread {
    /// A bit for each part of the course that is changing.
    pub(super) const TWEENING: u32 = 15;
    /// Shifted by `DIRECTION` or `SPEED`: there is a last one, and it is meant for the next shot.
    pub(super) const HAS_LAST: u32 = 1 << 4;
    pub(super) const IS_CHOSEN: u32 = 1 << 6;
    /// It has no commands left.
    pub(super) const DONE: u32 = 1 << 8;
    /// Its bullet is faster than a battle moves one, and has to be carried the rest of the way.
    pub(super) const TOO_FAST: u32 = 1 << 9;
    /// It has work on every tick.
    pub(super) const STEERING: u32 = Self::TWEENING | Self::TOO_FAST;

    /// A thread that starts at offset `next` in the tick `clock`.
    pub(super) fn new(script: u16, setting: Setting, next: u32, clock: u32) -> Self {
        Self { script, setting, next, clock, ..Self::zeroed() }
    }

    #[inline(always)]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub(super) fn is_due(&self, now: u32) -> bool {
        !self.has(Self::DONE) && has_come(self.clock, now)
    }

    /// Whether its bullet has no more need of it.
    pub(super) fn is_spent(&self) -> bool {
        self.flags & (Self::DONE | Self::STEERING) == Self::DONE
    }

    /// Gives a bullet as much of `motion` as a battle can move it by, and returns the rest of the way.
    pub(super) fn give(&mut self, motion: Motion, record: &mut BulletRecord) -> [i64; 2] {
        let limit = i64::from(MAX_SPEED.to_bits());
        let [x, y] = motion.velocity.map(|part| part.clamp(-limit, limit));
        record.velocity = Vec2::from_bits([x as i32, y as i32]);
        (record.heading, record.speed) =
            (motion.heading, Fx::from_bits(motion.speed.clamp(-limit, limit) as i32));
        (self.given_heading, self.given_speed) = (record.heading, record.speed);
        let beyond = [motion.velocity[0] - x, motion.velocity[1] - y];
        self.flags &= !Self::TOO_FAST;
        let is_too_fast = beyond != [0; 2] || motion.speed.abs() > limit;
        self.flags |= if is_too_fast { Self::TOO_FAST } else { 0 };
        beyond
    }

    /// Sets a `part` of the course on its way to `end`, from the thread's clock on.
    pub(super) fn start_tween(&mut self, part: usize, end: Number, term: i32) {
        let step = Number::from_bits((end - self.course[part]).to_bits() / i64::from(term.max(1)));
        self.tweens[part] = Tween { end, step, until: self.clock.wrapping_add_signed(term.max(0)) };
        self.flags |= 1 << part;
    }

    /// Puts off all that it is to do by a tick, as its team's time stands still in this one.
    pub(super) fn postpone(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        self.tweens.iter_mut().for_each(|tween| tween.until = tween.until.wrapping_add(1));
    }

    pub(super) fn apply_tweens(&mut self, now: u32) {
        for (part, tween) in self.tweens.iter().enumerate() {
            if self.flags & 1 << part != 0 {
                let left = tween.ticks_left(now).max(0);
                self.course[part] = tween.value(left);
                self.flags &= !(u32::from(left == 0) << part);
            }
        }
    }

    /// Takes over what the game, or the bullet's kind, has changed of its heading and speed,
    /// unless a tween decides that.
    pub(super) fn adopt(&mut self, heading: Angle, speed: Fx) {
        if heading != self.given_heading && !self.has(1 << DIRECTION) {
            self.course[DIRECTION] = Number::degrees_of(heading - self.setting.zero);
        }
        if speed != self.given_speed && !self.has(1 << SPEED) {
            let unscaled = Number::from(speed).quotient(self.setting.scale.into());
            self.course[SPEED] = unscaled.unwrap_or_default();
        }
        (self.given_heading, self.given_speed) = (heading, speed);
    }
}

/// `place`, moved by `way` as far as an [`Fx`] goes.
pub(super) fn moved(place: Fx, way: i64) -> Fx {
    Fx::from_bits(saturate(i64::from(place.to_bits()) + way))
}
