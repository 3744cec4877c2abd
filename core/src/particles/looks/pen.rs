//! Lines, as the overlapping [`Shape::RIBBON`]s that trails, ribbons and beams are made of.

use super::general::visit_batches;
use crate::math::{Fx, Inverse, Vec2, saturate};
use crate::particles::definition::{View, Visitor};
use crate::particles::lane_math::direction;
use crate::simd::One;
use crate::sprite::{BUFFER_LEN, Blend, Look, Pose, Shape, Sprite};

/// Collects pieces, and passes them on a batch at a time.
pub(super) struct Pen<'a, 'b> {
    pub(super) blend: Blend,
    /// The least and the greatest y in view.
    rows: [i32; 2],
    sprites: &'a mut [Sprite],
    poses: heapless::Vec<Pose, BUFFER_LEN>,
    visit: &'a mut Visitor<'b>,
}

impl<'a, 'b> Pen<'a, 'b> {
    pub(super) fn new(
        blend: Blend,
        view: &View,
        buffer: &'a mut [Sprite],
        visit: &'a mut Visitor<'b>,
    ) -> Self {
        let rows = [view.area.min.y.to_bits(), view.area.max.y.to_bits()];
        Self { blend, rows, sprites: buffer, poses: heapless::Vec::new(), visit }
    }

    /// Whether a piece of that `width` at `centre`, that reaches `half` to either side, may be in view.
    #[inline(always)]
    pub(super) fn may_show(&self, centre: Vec2, half: Vec2, width: Fx) -> bool {
        // All is quartered, so that it cannot overflow.
        let (y, reach) =
            (centre.y.to_bits() >> 2, (half.y.to_bits() >> 2).abs() + (width.to_bits() >> 3) + 256);
        y + reach >= self.rows[0] >> 2 && y - reach <= self.rows[1] >> 2
    }

    /// Adds a piece with the width and colour of `sprite`, that reaches `half` to either side of it.
    pub(super) fn piece(&mut self, sprite: Sprite, half: Vec2) {
        if sprite.size <= Fx::ZERO || half == Vec2::ZERO {
            return;
        }
        let ([x, y], width) = (half.to_bits(), Inverse::of(sprite.size.to_bits() as u32));
        let [right, down] = direction([One(x >> 1), One(y >> 1)]);
        self.sprites[self.poses.len()] = sprite;
        _ = self.poses.push(Pose {
            across: Vec2::from_bits([saturate(width.times(x, 17)), saturate(width.times(y, 17))]),
            down: Vec2::from_bits([-2 * down.0, 2 * right.0]),
            frame: 0,
        });
        if self.poses.len() == self.sprites.len().min(BUFFER_LEN) {
            self.flush();
        }
    }

    /// Passes on the last pieces.
    pub(super) fn flush(&mut self) {
        let (look, sprites) =
            (Look::new(Shape::RIBBON, self.blend), &self.sprites[..self.poses.len()]);
        visit_batches(look, sprites, &self.poses, BUFFER_LEN, self.visit);
        self.poses.clear();
    }
}
