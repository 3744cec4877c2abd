//! Figures that are built of layered shapes. Each faces +x, and is lit from above.

use pyrotick::{Angle, Blend, Color, Fx, Pose, Shape, Vec2};

use super::brush::{Brush, Style, Time, blend, faded, paint};

type Pair = (f64, f64);

/// One shape of a model, and its copies.
#[derive(Clone, Copy)]
pub(super) struct Part {
    style: Style,
    color: Color,
    /// It turns about its root. Its centre and axes are measured from there.
    root: Vec2,
    centre: Vec2,
    axes: [Vec2; 2],
    angle: Angle,
    /// In degrees each way, and ticks.
    flap: (i32, i32),
    spin_ticks: i32,
    copies: u32,
    is_mirrored: bool,
}

impl Part {
    pub(super) const fn new(shape: Shape<'static>, rgb: u32, centre: Pair, size: Pair) -> Self {
        Self {
            style: paint(shape),
            color: Color::hex(rgb),
            root: Vec2::new(centre.0, centre.1),
            centre: Vec2::ZERO,
            axes: [Vec2::new(size.0 / 2.0, 0.0), Vec2::new(0.0, size.1 / 2.0)],
            angle: Angle::RIGHT,
            flap: (0, 0),
            spin_ticks: 0,
            copies: 1,
            is_mirrored: false,
        }
    }

    pub(super) const fn oval(rgb: u32, centre: Pair, size: Pair) -> Self {
        Self::new(Shape::DISC, rgb, centre, size)
    }

    pub(super) const fn plate(rgb: u32, centre: Pair, size: Pair) -> Self {
        Self::new(Shape::SQUARE, rgb, centre, size)
    }

    pub(super) const fn glow(rgb: u32, centre: Pair, size: Pair) -> Self {
        Self::new(Shape::GLOW, rgb, centre, size).shining()
    }

    /// The triangle with those corners.
    pub(super) const fn facet(rgb: u32, tip: Pair, left: Pair, right: Pair) -> Self {
        let base = ((left.0 + right.0) / 2.0, (left.1 + right.1) / 2.0);
        Self {
            centre: Vec2::new((tip.0 + base.0) / 2.0, (tip.1 + base.1) / 2.0),
            axes: [
                Vec2::new((tip.0 - base.0) / 2.0, (tip.1 - base.1) / 2.0),
                Vec2::new((right.0 - left.0) / 2.0, (right.1 - left.1) / 2.0),
            ],
            ..Self::new(Shape::TRIANGLE, rgb, (0.0, 0.0), (0.0, 0.0))
        }
    }

    /// Makes it grow out of where its centre was, in that direction.
    pub(super) const fn sprouting(self, degrees: f64) -> Self {
        Self { centre: self.axes[0], ..self.turned(degrees) }
    }

    pub(super) const fn turned(self, degrees: f64) -> Self {
        Self { angle: Angle::degrees(degrees), ..self }
    }

    pub(super) const fn flapping(self, degrees: i32, period_ticks: i32) -> Self {
        Self { flap: (degrees, period_ticks), ..self }
    }

    /// Repeats it round the model's centre, about which it turns once in `period_ticks`, or never
    /// for 0.
    pub(super) const fn around(self, copies: u32, period_ticks: i32) -> Self {
        Self { copies, spin_ticks: period_ticks, ..self }
    }

    /// Adds its mirror image below, in shadow.
    pub(super) const fn paired(self) -> Self {
        Self { is_mirrored: true, ..self }
    }

    pub(super) const fn shining(mut self) -> Self {
        self.style.blend = Blend::ADD;
        self
    }

    pub(super) const fn sheer(self, alpha: u8) -> Self {
        Self { color: self.color.with_alpha(alpha), ..self }
    }
}

/// Where and how a model is drawn.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub(super) place: Vec2,
    pub(super) pose: Pose,
    pub(super) time: Time,
    /// A colour that washes over it, as far as that is opaque.
    pub(super) wash: Color,
    pub(super) opacity: Fx,
}

impl Stance {
    pub(super) fn at(place: impl Into<Vec2>, time: Time) -> Self {
        let (pose, wash) = (Pose::UPRIGHT, Color::TRANSPARENT);
        Self { place: place.into(), pose, time, wash, opacity: Fx::ONE }
    }

    pub(super) fn scaled(self, across: impl Into<Fx>, down: impl Into<Fx>) -> Self {
        Self { pose: self.pose.stretched(across, down), ..self }
    }
}

/// No model reaches farther from its centre.
const REACH: i32 = 260;

impl Brush<'_> {
    pub(super) fn model(&mut self, parts: &[Part], stance: Stance) {
        if self.sees(stance.place, REACH) {
            parts.iter().for_each(|part| self.part(part, &stance));
        }
    }

    fn part(&mut self, part: &Part, stance: &Stance) {
        let Stance { place, pose, time, wash, opacity } = *stance;
        let swing = time.turn(part.flap.1).sin() * part.flap.0;
        let angle = part.angle + Angle::degrees(1.0 / 256.0) * (swing * 256).round();
        let centre = part.root + part.centre.rotated(angle);
        let axes = part.axes.map(|axis| axis.rotated(angle));

        let alpha = part.color.alpha();
        let lit = blend(part.color, wash.with_alpha(alpha), Fx::from(wash.alpha()) / u8::MAX);
        let shadow = Color::hex(0x0c0a24).with_alpha(alpha);
        let dim =
            if part.style.blend == Blend::ADD { lit } else { blend(lit, shadow, Fx::ONE / 4) };
        for copy in 0..part.copies {
            let share = (u64::from(copy) << 32) / u64::from(part.copies);
            let turn = time.turn(part.spin_ticks) + Angle::from_bits(share as u32);
            for (side, color) in
                [(1, lit), (-1, dim)].into_iter().take(1 + part.is_mirrored as usize)
            {
                let posed = |way: Vec2| {
                    let Vec2 { x, y } = Vec2 { y: way.y * side, ..way }.rotated(turn);
                    pose.across * x + pose.down * y
                };
                self.stroke(
                    part.style,
                    place + posed(centre),
                    axes.map(posed),
                    faded(color, opacity),
                );
            }
        }
    }
}
