//! The settings of a layer's looks.

use super::curve::{ColorKey, Ease, SizeKey};
use super::defaults;
use crate::math::Fx;
use crate::sprite::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeSettings<'a> {
    /// The range of widths at birth.
    pub(crate) start: [Fx; 2],
    pub(crate) variance: Fx,
    pub(crate) end: Option<[Fx; 2]>,
    pub(crate) end_variance: Fx,
    pub(crate) keys: &'a [SizeKey],
    pub(crate) ease: Ease,
}

impl SizeSettings<'_> {
    pub(crate) const DEFAULT: Self = Self {
        start: [Fx::new(defaults::SIZE); 2],
        variance: Fx::ZERO,
        end: None,
        end_variance: Fx::ZERO,
        keys: &[],
        ease: Ease::Linear,
    };

    /// The largest factor of the size curve.
    pub(crate) const fn peak_factor(&self) -> Fx {
        let (mut peak, mut index) = (0, 0);
        while index < self.keys.len() {
            let factor = self.keys[index].0.value;
            peak = if factor > peak { factor } else { peak };
            index += 1;
        }
        if index == 0 { Fx::ONE } else { Fx::from_bits(peak) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColorSettings<'a> {
    pub(crate) start: Coloring<'a>,
    pub(crate) variance: Color,
    pub(crate) end: Option<Color>,
    pub(crate) end_variance: Color,
    pub(crate) keys: &'a [ColorKey],
    pub(crate) ease: Ease,
    /// The depth of the twinkling, and its rate.
    pub(crate) twinkle: [Fx; 2],
    /// In degrees, either way.
    pub(crate) hue_variance: Fx,
}

impl ColorSettings<'_> {
    pub(crate) const DEFAULT: Self = Self {
        start: Coloring::Plain(Color::WHITE),
        variance: Color::TRANSPARENT,
        end: None,
        end_variance: Color::TRANSPARENT,
        keys: &[],
        ease: Ease::Linear,
        twinkle: [Fx::ZERO; 2],
        hue_variance: Fx::ZERO,
    };
}

/// How the colour that a particle is born with is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coloring<'a> {
    Plain(Color),
    Between(Color, Color),
    Random,
    Palette(&'a [Color]),
    Gradient(&'a [Color]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PoseSettings {
    /// Whether any of the others has been set. A pose is drawn more finely, even an upright one.
    pub(crate) is_posed: bool,
    pub(crate) rotation: [Fx; 2],
    pub(crate) rotation_end: Option<[Fx; 2]>,
    pub(crate) turns_with_launch: bool,
    pub(crate) spin: [Fx; 2],
    pub(crate) tumble: [Fx; 2],
    pub(crate) is_aligned: bool,
    pub(crate) stretch_micros: Option<u32>,
    pub(crate) aspect: Fx,
    /// The most random stretch, and the most random shear.
    pub(crate) deformation: [Fx; 2],
    pub(crate) is_mirrored: bool,
    pub(crate) flipbook: Option<Flipbook>,
}

impl PoseSettings {
    pub(crate) const UPRIGHT: Self = Self {
        is_posed: false,
        rotation: [Fx::ZERO; 2],
        rotation_end: None,
        turns_with_launch: false,
        spin: [Fx::ZERO; 2],
        tumble: [Fx::ZERO; 2],
        is_aligned: false,
        stretch_micros: None,
        aspect: Fx::ONE,
        deformation: [Fx::ZERO; 2],
        is_mirrored: false,
        flipbook: None,
    };
}

/// Which frame of its texture a particle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flipbook(pub(crate) FrameOrder);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrameOrder {
    Life,
    Random,
    Rate(Fx),
}

impl Flipbook {
    /// Every frame in turn, once over its life.
    pub const LIFE: Self = Self(FrameOrder::Life);

    /// One frame of its own.
    pub const RANDOM: Self = Self(FrameOrder::Random);

    /// This many frames a second, round and round from the first.
    pub const fn rate(frames_per_second: f64) -> Self {
        Self(FrameOrder::Rate(if frames_per_second.is_nan() {
            Fx::MIN
        } else {
            Fx::new(frames_per_second)
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glow {
    /// The glow's width over its particle's.
    pub(crate) size: Fx,
    pub(crate) strength: Fx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail {
    pub(crate) micros: u32,
    pub(crate) points: u8,
    pub(crate) width: Fx,
}

/// A line that is drawn in place of a layer's sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strand {
    /// It runs through the particles of each emitter.
    Ribbon,
    /// It runs from each particle to its target. The jaggedness is a share, out of 255.
    Beam { jaggedness: u8, forks: u8 },
}
