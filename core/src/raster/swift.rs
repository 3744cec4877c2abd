//! The common case of painting, a vector of sprites at a time: they are small, square, wholly on the
//! canvas and in the cache. It gives the same pixels as the plain way in `paint` and `stamp`.

use super::cache::MAX_CACHED_RADIUS;
use super::paint::{Brush, Tile, Viewport};
use crate::simd::Lanes;
use crate::sprite::shape::PIXEL;
use crate::sprite::{Shape, Sprite};

/// Sprites are placed this many at a time, and then painted.
pub(super) const GROUP: usize = 64;

/// In place of a key.
const HIDDEN: i32 = 0;
const AWKWARD: i32 = 1;

/// Where the masks of a group go.
pub(super) struct Placings {
    keys: [u32; GROUP],
    first_pixels: [u32; GROUP],
    /// The rows, over the opacity, over the padded width.
    details: [u32; GROUP],
}

impl Placings {
    pub(super) const EMPTY: Self =
        Self { keys: [0; GROUP], first_pixels: [0; GROUP], details: [0; GROUP] };

    /// Places whole vectors of `sprites`, and returns how many that is.
    #[inline(always)]
    pub(super) fn place<L: Lanes>(
        &mut self,
        lanes: L,
        viewport: &Viewport<'_>,
        shape: &Shape<'_>,
        sprites: &[Sprite],
    ) -> usize {
        let Viewport { left, top, width, rows, camera, .. } = *viewport;
        let (outline, zero) = (shape.outline, lanes.splat(0));
        let min_size = outline.min_radius * 32;
        let words: &[u32] = bytemuck::cast_slice(sprites);
        let whole = sprites.len() - sprites.len() % L::LEN;
        for at in (0..whole).step_by(L::LEN) {
            let [x, y, size, color] = lanes.load_records(&words[4 * at..]);
            let size = camera.fine(size, 0);
            let alpha = color.shift_down(24);
            // Once for its width, and once for its height.
            let opacity = outline.faded(alpha + (alpha >> 7), size.max(zero));
            let opacity = outline.faded(opacity, size.max(zero));

            let is_middling = size.greater(lanes.splat((4 << 8) - 1));
            let is_large = size.greater(lanes.splat((16 << 8) - 1));
            let step = L::select(
                is_large,
                lanes.splat(4),
                L::select(is_middling, lanes.splat(2), lanes.splat(1)),
            );
            let radius = round(size.max(lanes.splat(min_size)) >> 1, step);
            let reach = radius + outline.fringe;
            let [offset_x, offset_y] = camera.offset.to_bits();
            let centre =
                [round(camera.fine(x, offset_x), step), round(camera.fine(y, offset_y), step)];
            let first =
                [(centre[0] - reach + PIXEL / 2) >> 4, (centre[1] - reach + PIXEL / 2) >> 4];
            let end = [
                (centre[0] + reach + (PIXEL / 2 - 1)) >> 4,
                (centre[1] + reach + (PIXEL / 2 - 1)) >> 4,
            ];
            let padded = (end[0] - first[0] + (L::LEN as i32 - 1)) & -(L::LEN as i32);
            let (column, row) = (first[0] - left, first[1] - top);

            let phase = (((lanes.splat(PIXEL / 2) - centre[0]) & 15) << 4)
                | ((lanes.splat(PIXEL / 2) - centre[1]) & 15);
            let key = (radius << 18) | (radius << 8) | phase | (i32::from(outline.id) << 28);
            let is_awkward = zero.greater(column | row)
                | (column + padded).greater(lanes.splat(width))
                | end[1].greater(lanes.splat(top + rows))
                | radius.greater(lanes.splat(MAX_CACHED_RADIUS - 1));
            let is_hidden = !size.min(alpha).greater(zero)
                | !(end[0] - left).min(end[1] - top).greater(zero)
                | column.greater(lanes.splat(width - 1))
                | row.greater(lanes.splat(rows - 1));
            let key = L::select(is_awkward, lanes.splat(AWKWARD), key);
            L::select(is_hidden, lanes.splat(HIDDEN), key).store(&mut self.keys, at);
            (row * width + column).store(&mut self.first_pixels, at);
            (((end[1] - first[1]) << 20) | (opacity << 10) | padded).store(&mut self.details, at);
        }
        whole
    }

    /// Paints the sprite that was placed at `index`, unless it needs the plain way.
    #[inline(always)]
    pub(super) fn paint(
        &self,
        index: usize,
        viewport: &Viewport<'_>,
        sprite: &Sprite,
        brush: &mut impl Brush,
    ) -> bool {
        let (key, details) = (self.keys[index % GROUP], self.details[index % GROUP] as usize);
        if key == HIDDEN as u32 {
            return true;
        }
        let Some(mask) = viewport.masks.as_ref().and_then(|masks| masks.kept(key)) else {
            return false;
        };
        let (width, first_pixel) = (details & 1_023, self.first_pixels[index % GROUP] as usize);
        let tile = Tile {
            first_pixel,
            pixel_stride: viewport.width as usize,
            mask_stride: width,
            width,
            rows: details >> 20,
        };
        brush.paint_whole(tile, mask, sprite.color, (details >> 10 & 1_023) as i32);
        true
    }
}

/// 256ths of a pixel as the nearest multiple of `step` sixteenths.
#[inline(always)]
fn round<L: Lanes>(fine: L, step: L) -> L {
    ((fine + (step << 3)) >> 4) & (step.splat(0) - step)
}
