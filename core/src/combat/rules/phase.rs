//! How a bullet steers, and the timed changes of that.

use super::limits;
use super::name::hash_of;
use super::team::Team;
use crate::error::{Error, Problem};
use crate::limits::FirstProblem;
use crate::math::{Angle, Fx};

/// What changes a bullet's speed and direction on every tick, in units of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rates {
    pub(crate) acceleration: Fx,
    pub(crate) final_speed: Fx,
    pub(crate) curve: Fx,
    pub(crate) homing: Fx,
}

impl Rates {
    pub(crate) const NONE: Self =
        Self { acceleration: Fx::ZERO, final_speed: Fx::ZERO, curve: Fx::ZERO, homing: Fx::ZERO };

    pub(crate) const fn accelerate(
        &mut self,
        problem: &mut FirstProblem,
        rate: f64,
        final_speed: f64,
    ) {
        self.acceleration = problem.number("accelerate", limits::ACCELERATION, rate);
        self.final_speed = problem.number("accelerate", limits::SPEED, final_speed);
    }

    const fn is_none(&self) -> bool {
        self.acceleration.to_bits() | self.curve.to_bits() | self.homing.to_bits() == 0
    }
}

/// A timed change in a bullet's flight. It ends all steering that went before, and starts its own.
///
/// ```
/// # use pyrotick::combat::*;
/// # const HEROES: Team = Team::new(0);
/// // It flies out, hangs for a second, and then darts at a hero ever faster.
/// const DART: BulletKind = BulletKind::new("dart", Team::new(1)).phases(&[
///     Phase::after(0.5).stop(),
///     Phase::after(1.0).aim(HEROES).speed(60.0).accelerate(400.0, 500.0),
/// ]);
/// # assert!(DART.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Phase {
    pub(crate) after_micros: u32,
    pub(crate) speed: Option<Fx>,
    pub(crate) direction: Option<Angle>,
    pub(crate) aimed_at: Team,
    pub(crate) turn: Angle,
    pub(crate) rates: Rates,
    /// The hash of the next kind's name.
    pub(crate) becomes: Option<u64>,
    first_problem: FirstProblem,
}

impl Phase {
    /// A phase that starts this long after the one before it, or else after the shot.
    pub const fn after(seconds: f64) -> Self {
        let mut first_problem = FirstProblem::NONE;
        Self {
            after_micros: first_problem.micros("after", limits::TIME, seconds),
            speed: None,
            direction: None,
            aimed_at: Team::NONE,
            turn: Angle::RIGHT,
            rates: Rates::NONE,
            becomes: None,
            first_problem,
        }
    }

    /// Starts at rest, facing as it did.
    pub const fn stop(self) -> Self {
        self.speed(0.0)
    }

    /// Starts at this speed.
    pub const fn speed(mut self, px_per_second: f64) -> Self {
        self.speed = Some(self.first_problem.number("speed", limits::SPEED, px_per_second));
        self
    }

    /// Starts facing this way: 0 is right, and 90 is down.
    pub const fn direction(mut self, degrees: f64) -> Self {
        self.first_problem.note("direction", limits::DEGREES.check(degrees));
        self.direction = Some(Angle::degrees(degrees));
        self
    }

    /// Starts facing the nearest actor of these teams, if there is one.
    pub const fn aim(mut self, teams: Team) -> Self {
        self.aimed_at = teams;
        self
    }

    /// Starts with this turn, clockwise, after any [`direction`](Self::direction) or [`aim`](Self::aim).
    pub const fn turn(mut self, degrees: f64) -> Self {
        self.first_problem.note("turn", limits::DEGREES.check(degrees));
        self.turn = Angle::degrees(degrees);
        self
    }

    /// As [`BulletKind::accelerate`](crate::combat::BulletKind::accelerate), until the next phase.
    pub const fn accelerate(mut self, px_per_second_squared: f64, final_speed: f64) -> Self {
        self.rates.accelerate(&mut self.first_problem, px_per_second_squared, final_speed);
        self
    }

    /// As [`BulletKind::curve`](crate::combat::BulletKind::curve), until the next phase.
    pub const fn curve(mut self, degrees_per_second: f64) -> Self {
        self.rates.curve =
            self.first_problem.number("curve", limits::TURN_RATE, degrees_per_second);
        self
    }

    /// As [`BulletKind::home`](crate::combat::BulletKind::home), until the next phase.
    pub const fn home(mut self, degrees_per_second: f64) -> Self {
        self.rates.homing = self.first_problem.number("home", limits::HOMING, degrees_per_second);
        self
    }

    /// [Changes it](crate::combat::Bullet::set_kind) into the kind of that name, whose steering and
    /// phases take over. That may be its own, to go through them again.
    pub const fn becomes(mut self, kind: &str) -> Self {
        self.becomes = Some(hash_of(kind));
        self
    }

    /// Checks every setting.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.problem().result()
    }

    pub(crate) const fn problem(&self) -> FirstProblem {
        let mut problem = self.first_problem;
        if self.becomes.is_some() && !self.rates.is_none() {
            let name = match (self.rates.curve.to_bits(), self.rates.homing.to_bits()) {
                (0, 0) => "accelerate",
                (0, _) => "home",
                _ => "curve",
            };
            problem.note(name, Some(Problem::Clashes("becomes")));
        }
        problem
    }
}
