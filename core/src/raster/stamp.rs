//! From a sprite in the world to a mask's place on the screen.

use super::Camera;
use crate::math::Fx;
use crate::simd::{Lanes, One};
use crate::sprite::shape::{MAX_RADIUS, MaskRows, PIXEL};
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

/// Farther off than any canvas reaches, in sixteenths of a pixel.
const FAR: i64 = 1 << 28;

impl Camera {
    /// `(place - offset) * zoom` in 256ths of a pixel, which leaves room to be rounded once more.
    #[inline(always)]
    pub(super) fn fine<L: Lanes>(&self, place: L, offset: i32) -> L {
        if self.zoom == Fx::ONE {
            return (place >> 8) - (offset >> 8) + (((place & 255) - (offset & 255)) >> 8);
        }
        place.map(|place| {
            let way = (i64::from(place) - i64::from(offset)) >> 1;
            ((way * i64::from(self.zoom.to_bits())) >> 23).clamp(-FAR << 2, FAR << 2) as i32
        })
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
            ((i64::from(width) * i64::from(shape.aspect.to_bits())) >> 16).clamp(0, FAR) as i32
        };
        let coarseness = match width.min(height) >> 8 {
            0..4 => 0,
            4..16 => 1,
            _ => 2,
        };

        let mut stamp = Self {
            first: [0; 2],
            pixels: [0; 2],
            patch: MaskRows { radius: [0; 2], corner: [0; 2], width: 0 },
            opacity: alpha + (alpha >> 7),
        };
        let (position, offset) = (sprite.position.to_bits(), camera.offset.to_bits());
        for (axis, size) in [width, height].into_iter().enumerate() {
            let min_size = shape.outline.min_radius * 32;
            if size < min_size {
                stamp.opacity = shape.outline.faded(One(stamp.opacity), One(size)).0;
            }
            let radius = round(size.max(min_size) >> 1, coarseness).min(MAX_RADIUS);
            let centre = round(camera.fine(One(position[axis]), offset[axis]).0, coarseness);
            // The pixels whose centres are less than `reach` from the sprite's.
            let reach = radius + shape.outline.fringe;
            let first = (centre - reach + PIXEL / 2) >> 4;
            stamp.first[axis] = first;
            stamp.pixels[axis] = ((centre + reach + PIXEL / 2 - 1) >> 4) - first;
            stamp.patch.radius[axis] = radius;
            stamp.patch.corner[axis] = first * PIXEL + PIXEL / 2 - centre;
        }
        stamp.patch.width = (stamp.pixels[0] as usize).next_multiple_of(MaskRows::ALIGN);
        Some(stamp)
    }
}

/// 256ths of a pixel as the nearest multiple of `2^coarseness` sixteenths.
#[inline(always)]
fn round(fine: i32, coarseness: u32) -> i32 {
    (fine + (8 << coarseness)) >> (4 + coarseness) << coarseness
}
