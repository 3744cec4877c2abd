use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Fx, Vec2};

/// How a sprite is turned, stretched, sheared or mirrored, and which frame of a flipbook it shows.
///
/// A point (x, y) from the centre of the upright sprite goes to `across * x + down * y`.
///
/// ```
/// use pyrotick::{Angle, Pose, Vec2};
///
/// let long_and_falling = Pose::turned(Angle::DOWN).stretched(3, 1);
/// assert_eq!(long_and_falling.across, Vec2::new(0.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// Where the sprite's own x axis points.
    pub across: Vec2,
    /// Where its own y axis points.
    pub down: Vec2,
    /// The frame, from 0.
    pub frame: u32,
}

impl Pose {
    /// The pose that changes nothing.
    pub const UPRIGHT: Self =
        Self { across: Vec2::new(1.0, 0.0), down: Vec2::new(0.0, 1.0), frame: 0 };

    /// Turned clockwise by `angle`.
    pub fn turned(angle: Angle) -> Self {
        let across = Vec2::polar(Fx::ONE, angle);
        Self { across, down: Vec2 { x: -across.y, y: across.x }, frame: 0 }
    }

    /// This pose, of a sprite that is first made `across` times as wide and `down` times as tall.
    #[must_use]
    pub fn stretched(self, across: impl Into<Fx>, down: impl Into<Fx>) -> Self {
        Self { across: self.across * across, down: self.down * down, ..self }
    }

    /// The direction of the sprite's own x axis.
    pub fn rotation(&self) -> Angle {
        self.across.angle()
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::UPRIGHT
    }
}
