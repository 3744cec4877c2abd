//! The shapes that collide.

use crate::error::Problem;
use crate::limits::{Limit, either, limit};
use crate::math::{Angle, Fx, Vec2};
use crate::spatial::Solid;

const SIDE: &Limit = limit!(0 to 8000 "px");
const OFFSET: &Limit = limit!(-8000 to 8000 "px");

/// The part of a bullet or an actor that collides, centred on its position. Edges count as inside.
///
/// A bullet's offset and capsule turn with it, with x along its travel. Boxes stay upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Hitbox {
    pub(crate) solid: Solid,
    pub(crate) problem: Option<Problem>,
}

impl Hitbox {
    /// An upright box.
    pub const fn rectangle(width: f64, height: f64) -> Self {
        let solid = Solid { half: Vec2::new(width / 2.0, height / 2.0), ..Solid::POINT };
        Self { solid, problem: SIDE.check_pair(width, height) }
    }

    /// A circle.
    pub const fn circle(radius: f64) -> Self {
        Self::capsule(0.0, 0.0, radius)
    }

    /// All within `radius` of a line that runs `across` and `down` from one end to the other.
    pub const fn capsule(across: f64, down: f64, radius: f64) -> Self {
        let axis = Vec2::new(across / 2.0, down / 2.0);
        Self {
            solid: Solid { axis, radius: Fx::new(radius), ..Solid::POINT },
            problem: either(OFFSET.check_pair(across, down), SIDE.check(radius)),
        }
    }

    /// Moves it away from its owner's position.
    pub const fn offset(mut self, x: f64, y: f64) -> Self {
        self.solid.centre = Vec2::new(x, y);
        self.problem = either(self.problem, OFFSET.check_pair(x, y));
        self
    }

    pub(crate) fn at(&self, position: Vec2) -> Solid {
        Solid { centre: self.solid.centre + position, ..self.solid }
    }

    pub(crate) fn facing(&self, position: Vec2, heading: Angle) -> Solid {
        let turn = |part: Vec2| if part == Vec2::ZERO { part } else { part.rotated(heading) };
        let Solid { centre, axis, .. } = self.solid;
        Solid { centre: position + turn(centre), axis: turn(axis), ..self.solid }
    }

    /// The farthest that it reaches along x or y, however it is turned.
    pub(crate) fn reach(&self) -> Fx {
        let Solid { centre, half, axis, radius } = self.solid;
        // Turning rounds, and so may lengthen a little.
        let slack = if (centre, axis) == (Vec2::ZERO, Vec2::ZERO) { Fx::ZERO } else { Fx::ONE };
        centre.length() + axis.length() + half.x.max(half.y) + radius + slack
    }
}
