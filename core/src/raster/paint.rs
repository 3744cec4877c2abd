//! Clips each sprite, finds its mask, and hands both to a brush.

use core::marker::PhantomData;

use super::cache::Masks;
use super::small_sprites::{GROUP, Placings};
use super::stamp::Stamp;
use super::{Camera, PixelRect};
use crate::math::{Bounds, Fx};
use crate::simd::{Lanes, One};
use crate::sprite::blend::{BlendFormula, Ink};
use crate::sprite::color::weight;
use crate::sprite::shape::{MaskRows, PIXEL};
use crate::sprite::{Batch, Color, Shape, Sprite};

/// Where a canvas's pixels lie in the frame, and what they show.
pub(super) struct Viewport<'a> {
    pub(super) width: i32,
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) rows: i32,
    pub(super) camera: Camera,
    pub(super) masks: Option<Masks<'a>>,
    /// The first and the end of the frame's pixels that sprites may have changed, which may lie beyond the canvas.
    pub(super) touched: Bounds,
    /// Whether nothing but light has been drawn on transparent black, and the format has yet to settle that.
    pub(super) holds_only_light: bool,
}

impl Viewport<'_> {
    pub(super) fn new(width: i32, rows: i32) -> Self {
        let (camera, touched) = (Camera::default(), Bounds::NONE);
        Self { width, left: 0, top: 0, rows, camera, masks: None, touched, holds_only_light: false }
    }

    pub(super) fn touched(&self) -> PixelRect {
        let [[left, right], [top, bottom]] = [(0, self.left, self.width), (1, self.top, self.rows)]
            .map(|(axis, first, len)| {
                [self.touched.min[axis], self.touched.max[axis]]
                    .map(|edge| (edge.clamp(first, first + len) - first) as usize)
            });
        if left < right && top < bottom {
            PixelRect::new(left, top, right - left, bottom - top)
        } else {
            PixelRect::EMPTY
        }
    }
}

/// A rectangle of pixels under a rectangle of a mask.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) first_pixel: usize,
    pub(super) pixel_stride: usize,
    pub(super) mask_stride: usize,
    pub(super) width: usize,
    pub(super) rows: usize,
}

impl Tile {
    /// Calls `blend` with each row of pixels and the mask from that row on.
    #[inline(always)]
    pub(super) fn for_each_row<P>(
        self,
        pixels: &mut [P],
        mask: &[u8],
        mut blend: impl FnMut(&mut [P], &[u8]),
    ) {
        let (mut pixel, mut coverage) = (self.first_pixel, 0);
        for _ in 0..self.rows {
            blend(&mut pixels[pixel..][..self.width], &mask[coverage..]);
            (pixel, coverage) = (pixel + self.pixel_stride, coverage + self.mask_stride);
        }
    }
}

/// Blends a colour through a mask into one kind of pixel.
pub(super) trait Brush {
    fn paint(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32);

    /// Paints a tile whose rows are whole runs, and whose mask is no wider. A tile that begins at the
    /// pixel `later` may soon follow.
    #[inline(always)]
    fn paint_whole(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32, _later: usize) {
        self.paint(tile, mask, color, opacity);
    }
}

/// A brush for pixels of four bytes, a vector at a time.
pub(super) struct VectorBrush<'a, L, K> {
    pub(super) lanes: L,
    pub(super) pixels: &'a mut [[u8; 4]],
    pub(super) is_xrgb: bool,
    pub(super) kernel: PhantomData<K>,
}

impl<L: Lanes, K: BlendFormula> Brush for VectorBrush<'_, L, K> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn paint(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32) {
        let solid = solid(color, self.is_xrgb);
        let whole = tile.width - tile.width % L::LEN;
        blend_rows::<L, K>(
            self.lanes,
            self.pixels,
            Tile { width: whole, ..tile },
            mask,
            solid,
            opacity,
        );
        if whole < tile.width {
            let rest =
                Tile { first_pixel: tile.first_pixel + whole, width: tile.width - whole, ..tile };
            blend_rows::<One, K>(One(0), self.pixels, rest, &mask[whole..], solid, opacity);
        }
    }

    #[inline(always)]
    fn paint_whole(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32, later: usize) {
        let (lanes, solid) = (self.lanes, solid(color, self.is_xrgb));
        let ink = K::prepare(Ink { solid: lanes.splat(solid), opacity: lanes.splat(opacity) });
        // With the width as a constant, a row is straight code. That gains nothing where the blend is long.
        match if K::IS_SHORT { tile.width / L::LEN } else { 0 } {
            1 => blend_runs::<L, K, 1>(self.pixels, tile, mask, ink, later),
            2 => blend_runs::<L, K, 2>(self.pixels, tile, mask, ink, later),
            3 => blend_runs::<L, K, 3>(self.pixels, tile, mask, ink, later),
            4 => blend_runs::<L, K, 4>(self.pixels, tile, mask, ink, later),
            _ => self.paint(tile, mask, color, opacity),
        }
    }
}

/// As [`blend_rows`], for rows that are `RUNS` vectors long in the pixels and the mask alike.
#[inline(always)]
fn blend_runs<L: Lanes, K: BlendFormula, const RUNS: usize>(
    pixels: &mut [[u8; 4]],
    tile: Tile,
    mask: &[u8],
    ink: Ink<L>,
    later: usize,
) {
    let (lanes, width, mut down) = (ink.solid, RUNS * L::LEN, 0);
    for mask in mask[..tile.rows * width].chunks_exact(width) {
        lanes.prefetch(pixels.as_ptr().wrapping_add(later + down));
        lanes.prefetch(pixels.as_ptr().wrapping_add(later + down + width - 1));
        let row = &mut pixels[tile.first_pixel + down..][..width];
        // A build for size would not unroll a loop over the runs.
        macro_rules! blend {
            ($($run:literal)*) => {$(
                if $run < RUNS {
                    let at = $run * L::LEN;
                    K::blend(lanes.load(row, at), ink, weight(lanes.load_bytes(mask, at))).store(row, at);
                }
            )*};
        }
        blend!(0 1 2 3);
        down += tile.pixel_stride;
    }
}

/// The pixel that `color` gives where it is opaque.
#[inline(always)]
pub(super) fn solid(color: Color, is_xrgb: bool) -> i32 {
    if is_xrgb { color.to_xrgb() as i32 } else { color.with_alpha(255).packed() }
}

#[inline(always)]
fn blend_rows<L: Lanes, K: BlendFormula>(
    lanes: L,
    pixels: &mut [[u8; 4]],
    tile: Tile,
    mask: &[u8],
    solid: i32,
    opacity: i32,
) {
    let ink = K::prepare(Ink { solid: lanes.splat(solid), opacity: lanes.splat(opacity) });
    tile.for_each_row(
        pixels,
        mask,
        #[inline(always)]
        |row, mask| {
            for (run, mask) in row.chunks_exact_mut(L::LEN).zip(mask.chunks_exact(L::LEN)) {
                K::blend(lanes.load(run, 0), ink, weight(lanes.load_bytes(mask, 0))).store(run, 0);
            }
        },
    );
}

/// A mask that is not cached is worked out on the stack, this many bytes at a time.
const SCRATCH_BYTES: usize = if cfg!(target_os = "none") { 64 } else { 2_048 };

impl Viewport<'_> {
    #[inline(always)]
    pub(super) fn paint(&mut self, batch: &Batch<'_>, mut brush: impl Brush) {
        let mut scratch = [0; SCRATCH_BYTES];
        for sprite in batch.sprites {
            self.paint_one::<One>(sprite, &batch.look.shape, &mut brush, &mut scratch);
        }
    }

    /// Like [`paint`](Self::paint), for a brush that paints `lanes` at a time.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn paint_swiftly<L: Lanes>(
        &mut self,
        lanes: L,
        batch: &Batch<'_>,
        brush: &mut (impl Brush + ?Sized),
    ) {
        let shape = &batch.look.shape;
        let is_addressable = i64::from(self.width) * i64::from(self.rows) < 1 << 31;
        let is_swift =
            L::LEN > 1 && self.masks.is_some() && shape.aspect == Fx::ONE && is_addressable;
        let (mut placings, mut scratch) = (Placings::EMPTY, [0; SCRATCH_BYTES]);
        for group in batch.sprites.chunks(GROUP) {
            let placed = if is_swift { placings.place(lanes, self, shape, group) } else { 0 };
            // Those that show, and then the last few, which fill no vector.
            for nth in 0..placings.len() + group.len() - placed {
                let index = placings.index(nth);
                let sprite = &group[index.unwrap_or_else(|| placed + nth - placings.len())];
                if index.is_none() || !placings.paint(nth, self, sprite, brush) {
                    self.paint_one::<L>(sprite, shape, brush, &mut scratch);
                }
            }
        }
        placings.add_touched(&mut self.touched);
    }

    #[inline(always)]
    fn paint_one<L: Lanes>(
        &mut self,
        sprite: &Sprite,
        shape: &Shape<'_>,
        brush: &mut (impl Brush + ?Sized),
        scratch: &mut [u8; SCRATCH_BYTES],
    ) {
        let Some(stamp) = Stamp::new(sprite, shape, &self.camera) else { return };
        let [left, top] = [stamp.first[0] - self.left, stamp.first[1] - self.top];
        let (right, bottom) = (left + stamp.pixels[0], top + stamp.pixels[1]);
        let (x, y) = (left.max(0), top.max(0));
        let (width, rows) = (right.min(self.width) - x, bottom.min(self.rows) - y);
        if width <= 0 || rows <= 0 {
            return;
        }
        self.touched.take_in(stamp.first, [right + self.left, bottom + self.top]);
        let clipped = [x - left, y - top];
        // A mask's padding covers nothing, so whole vectors may run on into it.
        let padded = (width as usize).next_multiple_of(L::LEN);
        let can_pad = clipped[0] == 0 && padded <= (self.width - x) as usize;
        let tile = Tile {
            first_pixel: y as usize * self.width as usize + x as usize,
            pixel_stride: self.width as usize,
            mask_stride: stamp.patch.width,
            width: if can_pad { padded } else { width as usize },
            rows: rows as usize,
        };

        if let Some(mask) = self.masks.as_mut().and_then(
            #[inline(always)]
            |masks| masks.get(shape, &stamp),
        ) {
            let skipped = clipped[1] as usize * tile.mask_stride + clipped[0] as usize;
            brush.paint(tile, &mask[skipped..], sprite.color, stamp.opacity);
        } else {
            let mut pieces = Pieces { shape, stamp: &stamp, clipped, tile, column: 0, row: 0 };
            while let Some(piece) = pieces.cover_next(scratch) {
                brush.paint(piece, scratch, sprite.color, stamp.opacity);
            }
        }
    }
}

/// A tile, cut into pieces whose masks fit the scratch.
struct Pieces<'a> {
    shape: &'a Shape<'a>,
    stamp: &'a Stamp,
    /// How far into the stamp the tile begins.
    clipped: [i32; 2],
    tile: Tile,
    column: usize,
    row: usize,
}

impl Pieces<'_> {
    /// Writes the next piece's mask into `scratch`.
    #[inline(always)]
    fn cover_next(&mut self, scratch: &mut [u8; SCRATCH_BYTES]) -> Option<Tile> {
        let Self { tile, column, row, .. } = *self;
        if column >= tile.width {
            return None;
        }
        let width = (tile.width - column).min(SCRATCH_BYTES);
        let mask_stride = width.next_multiple_of(MaskRows::ALIGN);
        let mut rows = tile.rows - row;
        // Tested first, because a Cortex-M0 divides slowly and most sprites fit.
        if rows * mask_stride > SCRATCH_BYTES {
            rows = SCRATCH_BYTES / mask_stride;
        }
        let MaskRows { radius, corner: [left, top], .. } = self.stamp.patch;
        let [x, y] = [self.clipped[0] + column as i32, self.clipped[1] + row as i32];
        let patch =
            MaskRows { radius, corner: [left + x * PIXEL, top + y * PIXEL], width: mask_stride };
        (self.shape.outline.cover)(&patch, &mut scratch[..mask_stride * rows]);

        (self.column, self.row) =
            if row + rows < tile.rows { (column, row + rows) } else { (column + width, 0) };
        let first_pixel = tile.first_pixel + row * tile.pixel_stride + column;
        Some(Tile { first_pixel, mask_stride, width, rows, ..tile })
    }
}
