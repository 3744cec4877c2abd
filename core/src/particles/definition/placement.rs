//! The settings of where particles are born and which way they fly, beyond an area and a direction.

use crate::math::{Angle, Fx, Vec2};
use crate::sprite::Texture;

/// Which way particles are launched, before their [`direction`](crate::Layer::direction) is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The direction alone says.
    #[default]
    Direction,
    /// Away from the centre of the area.
    Outward,
    /// Towards the centre of the area.
    Inward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement<'a> {
    pub(crate) is_even: bool,
    pub(crate) aim: Aim,
    /// Whether the layer has been given a direction.
    pub(crate) has_direction: bool,
    pub(crate) has_texel_color: bool,
    /// Where the part of a round area that is used starts, and how far it reaches. All of it is [`u32::MAX`].
    pub(crate) arc: (Angle, u32),
    /// What takes the place of the area, unless it is empty.
    pub(crate) polyline: &'a [Vec2],
    /// What takes the place of the area, with the width of a texel.
    pub(crate) image: Option<(&'a Texture<'a>, Fx)>,
}

impl Placement<'_> {
    pub(crate) const RANDOM: Self = Self {
        is_even: false,
        aim: Aim::Direction,
        has_direction: false,
        has_texel_color: false,
        arc: (Angle::RIGHT, u32::MAX),
        polyline: &[],
        image: None,
    };

    /// Whether births are placed or aimed in any of these ways.
    pub(crate) const fn is_used(&self) -> bool {
        let Self { is_even, aim, arc, polyline, image, has_direction: _, has_texel_color: _ } =
            *self;
        is_even
            || !matches!(aim, Aim::Direction)
            || arc.1 != u32::MAX
            || !polyline.is_empty()
            || image.is_some()
    }
}
