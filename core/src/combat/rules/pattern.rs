//! Volleys of bullets, and their timers.

use core::marker::PhantomData;

use super::bullet_kind::BulletKind;
use super::limits::{self, DEGREES, SPEED, SPREAD, TIME};
use super::name::hash_of;
use super::team::Team;
use crate::error::{Error, Problem};
use crate::limits::{FirstProblem, ticks};
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;

pub(crate) const MAX_STAGES: usize = 6;

/// What a stage does to each of its shots. Angles are in [`Angle`]'s bits, with a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Parallel(Fx),
    /// Half the angle between neighbours.
    Fan(Angle),
    Ring,
    Random(u32),
    Stack(Fx),
}

/// One shot, on its way through the stages.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) position: Vec2,
    pub(crate) heading: Angle,
    /// In px/s.
    pub(crate) speed: Fx,
}

/// An arrangement of shots, and when it repeats.
///
/// It starts as one shot. Each of [`parallel`](Self::parallel), [`fan`](Self::fan),
/// [`ring`](Self::ring), [`spread`](Self::spread) and [`stack`](Self::stack) then turns every shot so
/// far into several, up to six levels deep.
///
/// ```
/// # use pyrotick::combat::*;
/// # const ORB: BulletKind = BulletKind::new("orb", Team::new(1));
/// // A ring of fans, five times a second, that turns as it goes.
/// const FLOWER: Pattern = Pattern::of(&ORB).ring(8).fan(3, 6.0).every(0.2).spiral(7.0);
/// assert_eq!(FLOWER.shots(), 24);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pattern<'a> {
    /// The hash of its bullet's name.
    pub(crate) kind: u64,
    lifetime: PhantomData<&'a str>,
    pub(crate) stages: [(u32, Spread); MAX_STAGES],
    pub(crate) depth: usize,
    pub(crate) direction: Angle,
    pub(crate) aimed_at: Team,
    pub(crate) spiral: Angle,
    /// None for the speed of the kind in the rules.
    pub(crate) speed: Option<Fx>,
    pub(crate) offset: Vec2,
    pub(crate) delay_micros: u32,
    pub(crate) every_micros: Option<u32>,
    pub(crate) times: u32,
    pub(crate) repeat_micros: Option<u32>,
    pub(crate) first_problem: FirstProblem,
}

/// # The shots
impl<'a> Pattern<'a> {
    /// One bullet of that kind, to the right. It takes the name and the speed of `kind`, and all else
    /// is as the rules have it.
    pub const fn of(kind: &'a BulletKind<'a>) -> Self {
        Self::new(kind.name.hash, Some(kind.speed))
    }

    /// One bullet of the kind that has this name in the rules.
    pub const fn named(kind: &str) -> Self {
        Self::new(hash_of(kind), None)
    }

    const fn new(kind: u64, speed: Option<Fx>) -> Self {
        Self {
            kind,
            lifetime: PhantomData,
            stages: [(1, Spread::Ring); MAX_STAGES],
            depth: 0,
            direction: Angle::RIGHT,
            aimed_at: Team::NONE,
            spiral: Angle::RIGHT,
            speed,
            offset: Vec2::ZERO,
            delay_micros: 0,
            every_micros: None,
            times: u32::MAX,
            repeat_micros: None,
            first_problem: FirstProblem::NONE,
        }
    }

    /// Lanes side by side, from the centre outwards, where + is clockwise from the direction of fire.
    /// Three are at 0, +1 and -1 spacings, and four at -0.5, +0.5, -1.5 and +1.5.
    pub const fn parallel(mut self, lanes: u32, spacing: f64) -> Self {
        self.first_problem.note("parallel", limits::LENGTH.check(spacing));
        self.stage("parallel", lanes, Spread::Parallel(Fx::new(spacing)))
    }

    /// Shots that are `degrees` apart, in the order of [`parallel`](Self::parallel).
    pub const fn fan(mut self, shots: u32, degrees: f64) -> Self {
        self.first_problem.note("fan", DEGREES.check(degrees));
        self.stage("fan", shots, Spread::Fan(Angle::degrees(degrees / 2.0)))
    }

    /// Shots evenly round a circle, clockwise from the direction of fire.
    pub const fn ring(self, shots: u32) -> Self {
        self.stage("ring", shots, Spread::Ring)
    }

    /// Shots in random directions within a cone that is `degrees` wide.
    pub const fn spread(mut self, shots: u32, degrees: f64) -> Self {
        self.first_problem.note("spread", SPREAD.check(degrees));
        self.stage("spread", shots, Spread::Random((degrees / 360.0 * u32::MAX as f64) as u32))
    }

    /// Shots in a row, each this much faster than the one before.
    pub const fn stack(mut self, shots: u32, px_per_second: f64) -> Self {
        self.first_problem.note("stack", SPEED.check(px_per_second));
        self.stage("stack", shots, Spread::Stack(Fx::new(px_per_second)))
    }

    /// Fires this way: 0 is right, and 90 is down. It adds to the aim, and to the muzzle's direction.
    pub const fn direction(mut self, degrees: f64) -> Self {
        self.first_problem.note("direction", DEGREES.check(degrees));
        self.direction = Angle::degrees(degrees);
        self
    }

    /// Fires at the nearest actor of these teams. With none, the muzzle's direction stands.
    pub const fn aimed(mut self, teams: Team) -> Self {
        self.aimed_at = teams;
        self
    }

    /// Fires this fast, in place of the bullet's own speed.
    pub const fn speed(mut self, px_per_second: f64) -> Self {
        self.first_problem.note("speed", SPEED.check(px_per_second));
        self.speed = Some(Fx::new(px_per_second));
        self
    }

    /// Fires from this far to the right of the muzzle and below it. That turns and scales with the
    /// muzzle's owner.
    pub const fn offset(mut self, x: f64, y: f64) -> Self {
        self.first_problem.note("offset", limits::PLACE.check_pair(x, y));
        self.offset = Vec2::new(x, y);
        self
    }

    /// How many bullets one volley has.
    pub const fn shots(&self) -> u32 {
        let (mut shots, mut index) = (1_u32, 0);
        while index < self.depth {
            shots = shots.saturating_mul(self.stages[index].0);
            index += 1;
        }
        shots
    }

    /// Checks every setting. A pattern that is not valid fires nothing.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.first_problem.result()
    }

    const fn stage(mut self, name: &'static str, count: u32, spread: Spread) -> Self {
        if self.depth == MAX_STAGES {
            self.first_problem.note(name, Some(Problem::OutOfRange("at most 6 levels deep")));
        } else {
            self.stages[self.depth] = (count, spread);
            self.depth += 1;
        }
        self
    }

    /// Shot `number` of a volley that starts out as `aim`.
    pub(crate) fn shot(&self, mut aim: Aim, mut number: u32, mut stream: Stream) -> Aim {
        let stages = &self.stages[..self.depth];
        let mut places = [0; MAX_STAGES];
        for (place, (count, _)) in places.iter_mut().zip(stages).rev() {
            (number, *place) = (number / count, number % count);
        }
        for (&(count, spread), place) in stages.iter().zip(places) {
            stream = stream.branch(place);
            match spread {
                Spread::Parallel(spacing) => {
                    let aside = i64::from(spacing.to_bits()) * i64::from(half_steps(place, count));
                    let aside = Fx::from_bits(crate::math::saturate(aside / 2));
                    aim.position += Vec2::polar(aside, aim.heading + Angle::DOWN);
                }
                Spread::Fan(half) => aim.heading += half * half_steps(place, count),
                Spread::Ring => {
                    let turn = (u64::from(place) << 32) / u64::from(count);
                    aim.heading += Angle::from_bits(turn as u32);
                }
                Spread::Random(width) => {
                    let share = (u64::from(width) * u64::from(stream.0)) >> 32;
                    aim.heading += Angle::from_bits((share as u32).wrapping_sub(width / 2));
                }
                Spread::Stack(step) => {
                    let more = i64::from(step.to_bits()) * i64::from(place);
                    aim.speed += Fx::from_bits(crate::math::saturate(more));
                }
            }
        }
        aim
    }
}

/// How far from the centre that place in a row of `count` is, in half spacings.
fn half_steps(place: u32, count: u32) -> i32 {
    let size = if count % 2 == place % 2 { place + 1 } else { place } as i32;
    if place % 2 == 1 { size } else { -size }
}

/// # The timer
///
/// It applies to an actor's [`guns`](crate::combat::ActorKind::guns), and to
/// [`Battle::fire_timed`](crate::combat::Battle::fire_timed). Without one, a pattern fires once.
impl Pattern<'_> {
    /// Waits this long before the first volley.
    pub const fn delay(mut self, seconds: f64) -> Self {
        self.delay_micros = self.first_problem.micros("delay", TIME, seconds);
        self
    }

    /// Fires a volley at this interval, and at most one a tick.
    pub const fn every(mut self, seconds: f64) -> Self {
        self.every_micros = Some(self.first_problem.micros("every", TIME, seconds));
        self
    }

    /// Stops after this many volleys.
    pub const fn times(mut self, volleys: u32) -> Self {
        self.times = volleys;
        self
    }

    /// Starts the volleys again at this interval, so that with [`times`](Self::times) they come in
    /// bursts.
    pub const fn repeat(mut self, seconds: f64) -> Self {
        self.repeat_micros = Some(self.first_problem.micros("repeat", TIME, seconds));
        self
    }

    /// Turns each volley this much further clockwise than the one before.
    pub const fn spiral(mut self, degrees: f64) -> Self {
        self.first_problem.note("spiral", DEGREES.check(degrees));
        self.spiral = Angle::degrees(degrees);
        self
    }

    /// The number of the volley that is due `tick` ticks after the timer's start, if one is. The
    /// timer has no state, so there is nothing to save or to get out of step.
    pub(crate) fn volley_at(&self, tick: u32, tick_rate: u32) -> Option<u32> {
        let interval =
            |micros: Option<u32>| micros.map_or(u32::MAX, |m| ticks(m, tick_rate).max(1));
        let (every, repeat) = (interval(self.every_micros), interval(self.repeat_micros));
        let tick = tick.checked_sub(ticks(self.delay_micros, tick_rate))?;
        let (round, tick) = (tick / repeat, tick % repeat);
        let each_round = self.times.min(repeat.div_ceil(every));
        (tick.is_multiple_of(every) && tick / every < self.times)
            .then(|| round * each_round + tick / every)
    }
}
