//! Smooth lines of any width and colour, for ribbons, beams and curved lasers.
//!
//! A line is made of [`Shape::RIBBON`](crate::Shape::RIBBON)s at even steps. Each fades out two steps to either side,
//! so four overlap everywhere, and no joint shows under any blend.

use super::color::{faded, mixed};
use super::pen::Pen;
use super::{BlendKind, Color, Sprite};
use crate::math::{Fx, Vec2};

/// A line that is being drawn.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The last point that it has been drawn to, and how far beyond that its next step ends.
    last: Sprite,
    to_go: Fx,
    /// Where its last two steps ended. The piece at the second waits for the next, to know its direction.
    before: Vec2,
    waiting: Sprite,
}

impl Line {
    pub(crate) fn starting_at(first: Sprite) -> Self {
        Self { last: first, to_go: Self::step(first.size), before: first.position, waiting: first }
    }

    fn step(width: Fx) -> Fx {
        (width / 8).max(2)
    }
}

impl Pen<'_, '_> {
    /// Adds one of the pieces of a line, which are twice as dense as needed.
    fn dense_piece(&mut self, sprite: Sprite, half: Vec2) {
        if self.may_show(sprite.position, half, sprite.size) {
            self.piece(Sprite { color: thinned(sprite.color, self.blend.kind()), ..sprite }, half);
        }
    }

    /// Goes on to `next`, and to its width and colour.
    pub(crate) fn draw_to(&mut self, line: &mut Line, next: Sprite) {
        const MOST_STEPS: i32 = 256;
        let (from, length) = (line.last, (next.position - line.last.position).length().min(30_000));
        while line.to_go <= length {
            let share = line.to_go / length;
            let sprite = Sprite {
                position: from.position.lerp(next.position, share),
                size: from.size + (next.size - from.size) * share,
                color: mixed(from.color, next.color, share),
            };
            self.dense_piece(line.waiting, sprite.position - line.before);
            (line.before, line.waiting) = (line.waiting.position, sprite);
            line.to_go += Line::step(sprite.size).max(length / MOST_STEPS);
        }
        (line.last, line.to_go) = (next, line.to_go - length);
    }

    pub(crate) fn end(&mut self, line: Line) {
        self.dense_piece(line.waiting, line.last.position - line.before);
    }
}

/// The colour of which overlapping pieces, that are twice as dense as needed, come to `color`.
fn thinned(color: Color, blend: BlendKind) -> Color {
    let cover = if blend == BlendKind::Add { Fx::ZERO } else { Fx::from(color.alpha()) / 255 };
    // Paint hides less of what is already hidden. This is within 0.02 of the root of (1 - x)(1 - x/2)² = 1 - a.
    let cubed = cover * cover * cover;
    faded(color, (cover * 2 + cubed * cubed * 3 + 5) / 10, blend)
}
