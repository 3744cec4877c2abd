//! From a sprite in the world to a mask's place on the screen.

use super::Camera;
use crate::math::Fx;
use crate::simd::{Lanes, One};
use crate::sprite::color::weight;
use crate::sprite::shape::{MAX_RADIUS, MaskRows, Outline, PIXEL};
use crate::sprite::warp::zoomed;
use crate::sprite::{Shape, Sprite};

/// A sprite on the screen, rounded to what a mask can tell apart. Pairs are x, then y.
pub(super) struct Stamp {
    /// The top left pixel that it may touch.
    pub(super) first: [i32; 2],
    /// How many pixels it may touch.
    pub(super) pixels: [i32; 2],
    /// Its mask, from `first` on.
    pub(super) patch: MaskRows,
    /// From 0 to 256.
    pub(super) opacity: i32,
}

/// Taller than any mask gets, in 256ths of a pixel.
const TALLEST: i32 = 1 << 28;

impl Camera {
    /// `(place - offset) * zoom` in 256ths of a pixel, which leaves room to be rounded once more.
    #[inline(always)]
    pub(super) fn fine<L: Lanes>(&self, place: L, offset: i32) -> L {
        if self.zoom == Fx::ONE {
            return (place >> 8) - (offset >> 8) + (((place & 255) - (offset & 255)) >> 8);
        }
        place.map(|place| zoomed(place, offset, self.zoom))
    }
}

impl Stamp {
    #[inline(always)]
    pub(super) fn new(sprite: &Sprite, shape: &Shape, camera: &Camera) -> Option<Self> {
        let width = camera.fine(One(sprite.size.to_bits()), 0).0;
        let alpha = i32::from(sprite.color.alpha());
        if width <= 0 || alpha == 0 {
            return None;
        }
        let height = if shape.aspect == Fx::ONE {
            width
        } else {
            ((i64::from(width) * i64::from(shape.aspect.to_bits())) >> 16).clamp(0, TALLEST.into())
                as i32
        };
        let coarseness = match width.min(height) >> 8 {
            0..4 => 0,
            4..16 => 1,
            _ => 2,
        };

        let (position, offset, outline) =
            (sprite.position.to_bits(), camera.offset.to_bits(), shape.outline);
        let x = Side::new(camera.fine(One(position[0]), offset[0]).0, width, coarseness, outline);
        let y = Side::new(camera.fine(One(position[1]), offset[1]).0, height, coarseness, outline);
        let mut opacity = weight(One(alpha));
        if width.min(height) < outline.min_radius * 32 {
            opacity = outline.faded(outline.faded(opacity, One(width)), One(height));
        }
        let padded = (x.pixels as usize).next_multiple_of(MaskRows::ALIGN);
        let patch =
            MaskRows { radius: [x.radius, y.radius], corner: [x.corner, y.corner], width: padded };
        Some(Self {
            first: [x.first, y.first],
            pixels: [x.pixels, y.pixels],
            patch,
            opacity: opacity.0,
        })
    }
}

/// The x or the y of a stamp and its patch.
struct Side {
    first: i32,
    pixels: i32,
    radius: i32,
    corner: i32,
}

impl Side {
    /// From a `centre` and a `size` in 256ths of a pixel.
    #[inline(always)]
    fn new(centre: i32, size: i32, coarseness: u32, outline: &Outline) -> Self {
        let radius = round(size.max(outline.min_radius * 32) >> 1, coarseness).min(MAX_RADIUS);
        // The pixels whose centres are less than `reach` from the sprite's.
        let (centre, reach) = (round(centre, coarseness), radius + outline.fringe);
        let first = (centre - reach + PIXEL / 2) >> 4;
        let end = (centre + reach + PIXEL / 2 - 1) >> 4;
        Self { first, pixels: end - first, radius, corner: first * PIXEL + PIXEL / 2 - centre }
    }
}

/// 256ths of a pixel as the nearest multiple of `2^coarseness` sixteenths.
#[inline(always)]
fn round(fine: i32, coarseness: u32) -> i32 {
    (fine + (8 << coarseness)) >> (4 + coarseness) << coarseness
}
