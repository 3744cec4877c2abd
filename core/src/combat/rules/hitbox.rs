//! The shapes that collide.

use super::limits::{OFFSET, SIDE};
use super::upgrade::Scale;
use crate::error::Problem;
use crate::limits::either;
use crate::math::{Angle, Fx, Vec2};
use crate::spatial::Solid;

/// The part of a bullet or an actor that collides, centred on its position. Edges count as inside.
///
/// A bullet's offset and capsule turn with it, with x along its travel, and its box stays upright. All of
/// an actor's turns with its [facing](crate::combat::Actor::set_facing).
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

    /// Like [`facing`](Self::facing), and a box turns too.
    pub(crate) fn turned(&self, position: Vec2, facing: Angle) -> Solid {
        let (solid, Vec2 { x, y }) = (self.facing(position, facing), self.solid.half);
        if facing == Angle::RIGHT || self.solid.half == Vec2::ZERO {
            return solid;
        }
        let (axis, cross_axis) = (Vec2::polar(x, facing), Vec2::polar(y, facing + Angle::DOWN));
        Solid { half: Vec2::ZERO, axis, cross_axis, ..solid }
    }

    /// It stops at the limits of a hitbox, so that no test can overflow.
    pub(crate) fn scaled(mut self, scale: Scale) -> Self {
        if scale != Scale::ONE {
            let times = |length: Fx| (length * scale.get()).clamp(-8_000, 8_000);
            for part in [&mut self.solid.centre, &mut self.solid.half, &mut self.solid.axis] {
                *part = Vec2 { x: times(part.x), y: times(part.y) };
            }
            self.solid.radius = times(self.solid.radius);
        }
        self
    }

    /// Half the side of the square that a bullet meets walls as, whichever way it faces.
    pub(crate) fn thickness(&self) -> Fx {
        self.solid.radius + self.solid.half.x.min(self.solid.half.y)
    }

    /// The farthest that it reaches along x or y, however it is turned.
    pub(crate) fn reach(&self) -> Fx {
        let Solid { centre, half, axis, radius, .. } = self.solid;
        // Turning rounds, and so may lengthen a little.
        let slack = if (centre, axis) == (Vec2::ZERO, Vec2::ZERO) { Fx::ZERO } else { Fx::ONE };
        centre.length() + axis.length() + half.x.max(half.y) + radius + slack
    }
}
