//! The sprites that bullets and actors are drawn as.

use super::limits::{self, Limit, ROTATION, STRETCH};
use crate::error::{Error, Problem};
use crate::limits::{FirstProblem, either};
use crate::math::{Angle, Fx};
use crate::sprite::{Blend, Color, Look, Shape};

/// How a coat changes with time. Rates are in frames, turns and beats a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Animation {
    pub(crate) frame_rate: Fx,
    pub(crate) spin: Fx,
    pub(crate) pulse_depth: Fx,
    pub(crate) pulse_rate: Fx,
    pub(crate) fade_seconds: Fx,
    pub(crate) flash_color: Color,
    pub(crate) flash_seconds: Fx,
}

impl Animation {
    pub(crate) const NONE: Self = Self {
        frame_rate: Fx::ZERO,
        spin: Fx::ZERO,
        pulse_depth: Fx::ZERO,
        pulse_rate: Fx::ZERO,
        fade_seconds: Fx::ZERO,
        flash_color: Color::TRANSPARENT,
        flash_seconds: Fx::ZERO,
    };
}

/// One of the sprites that a bullet or an actor is drawn as, such as its glow or its core. A
/// bullet's faces the way that it travels, and an actor's the way that it [faces](crate::combat::Actor::set_facing).
/// Animations run on the age of what wears the coat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Coat<'a> {
    pub(crate) look: Look<'a>,
    pub(crate) size: Fx,
    pub(crate) stretch: Fx,
    pub(crate) rotation: Angle,
    pub(crate) color: Color,
    pub(crate) is_upright: bool,
    pub(crate) animation: Animation,
    problem: Option<Problem>,
}

impl<'a> Coat<'a> {
    /// A shape `size` px wide, painted in `color`.
    pub const fn new(shape: Shape<'a>, size: f64, color: Color) -> Self {
        let look = Look::new(shape, Blend::ALPHA);
        Self {
            look,
            size: Fx::new(size),
            stretch: Fx::ONE,
            rotation: Angle::RIGHT,
            color,
            is_upright: false,
            animation: Animation::NONE,
            problem: limits::SIZE.check(size),
        }
    }

    /// Mixes it with what is under it in this way.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.look.blend = blend;
        self
    }

    /// Makes it this many times as long, along a bullet's travel or an actor's x. A laser's is
    /// always as long as the beam.
    pub const fn stretch(mut self, factor: f64) -> Self {
        self.problem = either(self.problem, STRETCH.check(factor));
        self.stretch = Fx::new(factor);
        self
    }

    /// Turns it clockwise, after any stretch: -90 points a ship up the screen. A laser's is never turned.
    pub const fn rotation(mut self, degrees: f64) -> Self {
        self.problem = either(self.problem, ROTATION.check(degrees));
        self.rotation = Angle::degrees(degrees);
        self
    }

    /// Keeps it from turning with its bullet or actor, as suits a shadow or a face.
    pub const fn upright(mut self) -> Self {
        self.is_upright = true;
        self
    }

    /// Shows the frames of its texture in turn, round and round.
    pub const fn flipbook(mut self, frames_per_second: f64) -> Self {
        self.animation.frame_rate = self.number(limits::FREQUENCY, frames_per_second);
        if self.look.shape.as_texture().is_none() {
            self.problem = either(self.problem, Some(Problem::Needs("texture")));
        }
        self
    }

    /// Turns it clockwise at this rate.
    pub const fn spin(mut self, degrees_per_second: f64) -> Self {
        self.problem = either(self.problem, limits::TURN_RATE.check(degrees_per_second));
        self.animation.spin = Fx::new(degrees_per_second / 360.0);
        self
    }

    /// Swells and shrinks it by the share `depth` of its size, so many times a second.
    pub const fn pulse(mut self, depth: f64, per_second: f64) -> Self {
        self.animation.pulse_depth = self.number(limits::SHARE, depth);
        self.animation.pulse_rate = self.number(limits::FREQUENCY, per_second);
        self
    }

    /// Brings it in from nothing over this long.
    pub const fn fade_in(mut self, seconds: f64) -> Self {
        self.animation.fade_seconds = self.number(limits::TIME, seconds);
        self
    }

    /// Turns an actor's coat to `color` at each hit, and back over this long. A texture lights up too.
    pub const fn flash(mut self, color: Color, seconds: f64) -> Self {
        self.animation.flash_color = color;
        self.animation.flash_seconds = self.number(limits::TIME, seconds);
        self
    }

    /// Checks every setting.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        let mut problem = FirstProblem::NONE;
        problem.note("coats", self.problem);
        problem.result()
    }

    const fn number(&mut self, limit: &Limit, value: f64) -> Fx {
        self.problem = either(self.problem, limit.check(value));
        Fx::new(value)
    }

    /// For the coats of what is never hit.
    pub(crate) const fn check_no_flash(mut coats: &[Self]) -> Option<Problem> {
        while let [coat, rest @ ..] = coats {
            if coat.animation.flash_seconds.to_bits() != 0 {
                return Some(Problem::OutOfRange("on an actor's coat, as only actors are hit"));
            }
            coats = rest;
        }
        None
    }

    pub(crate) const fn first_problem(coats: &[Self]) -> Option<Problem> {
        let (mut problem, mut index) = (None, 0);
        while index < coats.len() {
            problem = either(problem, coats[index].problem);
            index += 1;
        }
        problem
    }
}
