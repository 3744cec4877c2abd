//! The common case of painting, a vector of sprites at a time: they are small, square, within the
//! canvas's sides and in the cache. It gives the same pixels as the plain way in `paint` and `stamp`.

use super::cache::MAX_CACHED_RADIUS;
use super::paint::{Brush, Tile, Viewport};
use crate::math::Bounds;
use crate::simd::{Lanes, Mask, Wide};
use crate::sprite::shape::PIXEL;
use crate::sprite::{Shape, Sprite};

/// Sprites are placed this many at a time, and then painted.
pub(super) const GROUP: usize = 64;

/// In place of a key.
const AWKWARD: i32 = 1;

/// The pixels under a sprite are fetched while the one this many before it is painted.
const LOOKAHEAD: usize = 3;

/// Where the masks of a group go, for those of its sprites that show.
pub(super) struct Placings {
    len: usize,
    keys: [u32; GROUP],
    first_pixels: [u32; GROUP],
    /// A byte each, from the lowest: the padded width, the rows that show, and those above them.
    sizes: [u32; GROUP],
    /// The opacity, over a byte for the sprite's index.
    inks: [u32; GROUP],
    /// For each axis and lane, the first and the end of the pixels of all that has been placed.
    firsts: [[u32; Wide::LEN]; 2],
    ends: [[u32; Wide::LEN]; 2],
}

impl Placings {
    pub(super) const EMPTY: Self = Self {
        len: 0,
        keys: [0; GROUP],
        first_pixels: [0; GROUP],
        sizes: [0; GROUP],
        inks: [0; GROUP],
        firsts: [[i32::MAX as u32; Wide::LEN]; 2],
        ends: [[i32::MIN as u32; Wide::LEN]; 2],
    };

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
        self.len = 0;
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
            let is_awkward = zero.greater(column)
                | (column + padded).greater(lanes.splat(width))
                | radius.greater(lanes.splat(MAX_CACHED_RADIUS - 1));
            let is_hidden = !size.min(alpha).greater(zero)
                | !(end[0] - left).min(end[1] - top).greater(zero)
                | column.greater(lanes.splat(width - 1))
                | row.greater(lanes.splat(rows - 1));
            let key = L::select(is_awkward, lanes.splat(AWKWARD), key);
            let (shown, len, first_row) = (!is_hidden, self.len, row.max(zero));
            let height = (end[1] - top).min(lanes.splat(rows)) - first_row;
            key.store_chosen(shown, &mut self.keys, len);
            (first_row * width + column).store_chosen(shown, &mut self.first_pixels, len);
            (((first_row - row) << 16) | (height << 8) | padded).store_chosen(
                shown,
                &mut self.sizes,
                len,
            );
            ((opacity << 8) | (lanes.indices() + at as i32)).store_chosen(
                shown,
                &mut self.inks,
                len,
            );
            self.len += shown.count();
            for axis in 0..2 {
                let (least, most) =
                    (lanes.load(&self.firsts[axis], 0), lanes.load(&self.ends[axis], 0));
                L::select(shown, least.min(first[axis]), least).store(&mut self.firsts[axis], 0);
                L::select(shown, most.max(end[axis]), most).store(&mut self.ends[axis], 0);
            }
        }
        whole
    }

    /// Widens `touched` by all that has been placed.
    pub(super) fn add_touched(&self, touched: &mut Bounds) {
        for lane in 0..Wide::LEN {
            let [first, end] =
                [&self.firsts, &self.ends].map(|[x, y]| [x[lane] as i32, y[lane] as i32]);
            touched.take_in(first, end);
        }
    }

    /// The index in its group of the sprite that is the `nth` to show.
    #[inline(always)]
    pub(super) fn index(&self, nth: usize) -> Option<usize> {
        (nth < self.len).then_some(self.inks[nth % GROUP] as usize & 255)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Paints the sprite that is the `nth` to show, unless it needs the plain way.
    #[inline(always)]
    pub(super) fn paint(
        &self,
        nth: usize,
        viewport: &Viewport<'_>,
        sprite: &Sprite,
        brush: &mut (impl Brush + ?Sized),
    ) -> bool {
        let at = nth % GROUP;
        let Some(mask) = viewport.masks.as_ref().and_then(|masks| masks.kept(self.keys[at])) else {
            return false;
        };
        let [width, rows, skipped, _] = self.sizes[at].to_le_bytes();
        let width = usize::from(width);
        let tile = Tile {
            first_pixel: self.first_pixels[at] as usize,
            pixel_stride: viewport.width as usize,
            mask_stride: width,
            width,
            rows: rows.into(),
        };
        let (mask, opacity) = (&mask[usize::from(skipped) * width..], (self.inks[at] >> 8) as i32);
        let later = self.first_pixels[(nth + LOOKAHEAD) % GROUP] as usize;
        brush.paint_whole(tile, mask, sprite.color, opacity, later);
        true
    }
}

/// 256ths of a pixel as the nearest multiple of `step` sixteenths.
#[inline(always)]
fn round<L: Lanes>(fine: L, step: L) -> L {
    ((fine + (step << 3)) >> 4) & (step.splat(0) - step)
}
