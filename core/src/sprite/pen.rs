//! Lines, as the overlapping [`Shape::RIBBON`]s that trails, ribbons and beams are made of.

use super::{BUFFER_LEN, Batch, Blend, Look, Pose, Shape, Sprite};
use crate::math::{Fx, Inverse, Rect, Vec2, direction, saturate};
use crate::simd::One;

/// Collects pieces, and passes them on a batch at a time.
pub(crate) struct Pen<'a, 'b> {
    pub(crate) blend: Blend,
    /// The least and the greatest y in view.
    rows: [i32; 2],
    sprites: &'a mut [Sprite],
    poses: heapless::Vec<Pose, BUFFER_LEN>,
    visit: &'a mut (dyn FnMut(Batch<'_>) + 'b),
}

impl<'a, 'b> Pen<'a, 'b> {
    pub(crate) fn new(
        blend: Blend,
        view: Rect,
        buffer: &'a mut [Sprite],
        visit: &'a mut (dyn FnMut(Batch<'_>) + 'b),
    ) -> Self {
        let rows = [view.min.y.to_bits(), view.max.y.to_bits()];
        Self { blend, rows, sprites: buffer, poses: heapless::Vec::new(), visit }
    }

    /// Whether a piece of that `width` at `centre`, that reaches `half` to either side, may be in view.
    #[inline(always)]
    pub(crate) fn may_show(&self, centre: Vec2, half: Vec2, width: Fx) -> bool {
        // All is quartered, so that it cannot overflow.
        let (y, reach) =
            (centre.y.to_bits() >> 2, (half.y.to_bits() >> 2).abs() + (width.to_bits() >> 3) + 256);
        y + reach >= self.rows[0] >> 2 && y - reach <= self.rows[1] >> 2
    }

    /// Adds a piece with the width and colour of `sprite`, that reaches `half` to either side of it.
    pub(crate) fn piece(&mut self, sprite: Sprite, half: Vec2) {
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
    pub(crate) fn flush(&mut self) {
        let (look, sprites) =
            (Look::new(Shape::RIBBON, self.blend), &self.sprites[..self.poses.len()]);
        if !sprites.is_empty() {
            (self.visit)(Batch::new(look, sprites).with_poses(&self.poses));
        }
        self.poses.clear();
    }
}
