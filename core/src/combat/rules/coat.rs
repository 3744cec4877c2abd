//! The sprites that bullets and actors are drawn as.

use crate::error::Problem;
use crate::limits;
use crate::limits::{Limit, limit};
use crate::math::{Angle, Fx};
use crate::sprite::{Blend, Color, Look, Shape};

const ROTATION: &Limit = limit!(-360 to 360 "degrees");
const STRETCH: &Limit = limit!(0 to 1000 "times the size");

/// One of the sprites that a bullet or an actor is drawn as, such as its glow or its core. A
/// bullet's faces the way that it travels, and an actor's is upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Coat<'a> {
    pub(crate) look: Look<'a>,
    pub(crate) size: Fx,
    pub(crate) stretch: Fx,
    pub(crate) rotation: Angle,
    pub(crate) color: Color,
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
        self.problem = limits::either(self.problem, STRETCH.check(factor));
        self.stretch = Fx::new(factor);
        self
    }

    /// Turns it clockwise, after any stretch: -90 points a ship up the screen. A laser's is never turned.
    pub const fn rotation(mut self, degrees: f64) -> Self {
        self.problem = limits::either(self.problem, ROTATION.check(degrees));
        self.rotation = Angle::degrees(degrees);
        self
    }

    pub(crate) const fn first_problem(coats: &[Self]) -> Option<Problem> {
        let (mut problem, mut index) = (None, 0);
        while index < coats.len() {
            problem = limits::either(problem, coats[index].problem);
            index += 1;
        }
        problem
    }
}
