//! Puts single shapes on the picture.

use pyrotick::{Angle, Batch, Blend, Color, Fx, Look, Pose, Rect, Shape, Sprite, Sprites, Vec2};

pub(super) type Style = Look<'static>;

pub(super) const fn paint(shape: Shape<'static>) -> Style {
    Look::new(shape, Blend::ALPHA)
}

pub(super) const fn light(shape: Shape<'static>) -> Style {
    Look::new(shape, Blend::ADD)
}

/// The colour `share` of the way from one to another.
pub(super) fn blend(from: Color, to: Color, share: Fx) -> Color {
    let (from, to, share) = (from.to_array(), to.to_array(), share.clamp(Fx::ZERO, Fx::ONE));
    let [red, green, blue, alpha] =
        core::array::from_fn(|at| Fx::from(from[at]).lerp(to[at].into(), share).round() as u8);
    Color::rgba(red, green, blue, alpha)
}

/// `color` with a share of its opacity.
pub(super) fn faded(color: Color, share: Fx) -> Color {
    blend(color.with_alpha(0), color, share)
}

/// A moment, in 65,536ths of a tick.
#[derive(Clone, Copy)]
pub(super) struct Time(pub(super) i64);

impl Time {
    /// `fraction` of the way through the tick that brought a count to `ticks`.
    pub(super) fn during(ticks: u32, fraction: Fx) -> Self {
        Self((((i64::from(ticks) - 1) << 16) + i64::from(fraction.to_bits())).max(0))
    }

    /// The angle of a wheel that turns once in `period` ticks, backwards if that is negative.
    pub(super) fn turn(self, period: i32) -> Angle {
        Angle::from_bits((self.0 << 16).checked_div(period.into()).unwrap_or(0) as u32)
    }

    /// 0 until tick `start`, and then rising to 1 over `length` ticks.
    pub(super) fn ramp(self, start: u32, length: u32) -> Fx {
        let share = (self.0 - (i64::from(start) << 16)) / i64::from(length);
        Fx::from_bits(share.clamp(0, 1 << 16) as i32)
    }
}

pub(super) struct Brush<'a> {
    pub(super) view: Rect,
    pub(super) buffer: &'a mut [Sprite],
    pub(super) visit: &'a mut dyn FnMut(Batch<'_>),
}

impl Brush<'_> {
    pub(super) fn sprites(&mut self, sprites: &impl Sprites) {
        sprites.batches_in(self.view, self.buffer, self.visit);
    }

    /// Whether anything within `reach` of `place` can show.
    pub(super) fn sees(&self, place: Vec2, reach: impl Into<Fx>) -> bool {
        self.view.grown(reach).contains(place)
    }

    pub(super) fn dab(&mut self, style: Style, place: Vec2, size: impl Into<Fx>, color: Color) {
        (self.visit)(Batch::new(style, &[Sprite::new(place, size, color)]));
    }

    /// A shape whose own axes reach `across` and `down` from its centre.
    pub(super) fn stroke(&mut self, style: Style, centre: Vec2, axes: [Vec2; 2], color: Color) {
        let [across, down] = axes.map(Vec2::length);
        let is_circle = (across - down).abs() < Fx::ONE / 16
            && [Shape::DISC, Shape::GLOW].contains(&style.shape);
        if is_circle {
            // It needs no pose, and is faster without.
            return self.dab(style, centre, across * 2, color);
        }
        const RADIUS: i32 = 16;
        let pose = Pose { across: axes[0] / RADIUS, down: axes[1] / RADIUS, ..Pose::UPRIGHT };
        let sprite = Sprite::new(centre, 2 * RADIUS, color);
        (self.visit)(Batch::new(style, &[sprite]).with_poses(&[pose]));
    }

    /// An upright box, by its top left corner.
    pub(super) fn bar(&mut self, corner: impl Into<Vec2>, size: impl Into<Vec2>, color: Color) {
        let half = size.into() / 2;
        let axes = [(half.x, 0).into(), (0, half.y).into()];
        self.stroke(paint(Shape::SQUARE), corner.into() + half, axes, color);
    }
}
