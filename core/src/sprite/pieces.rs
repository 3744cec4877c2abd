//! The general way to draw a sprite: any look in any pose.
//!
//! Each row's span is a run, or several if it is long. A [`Picture`] fills in a list of runs, and a canvas blends
//! that [`Piece`]. Both are flat loops that know nothing of rows, and neither is compiled once for each form
//! of the other.
//!
//! Upright discs, rectangles and small glows have a faster way, through masks. A program links this one
//! only if it names a pose, or a shape or a blend that needs it.

use super::blend::BlendKind;
use super::spans::Span;
use super::warp::{UNIT_BITS, Warp, Window};
use super::{Batch, Color, Pose, Shape, Sprite, figures};
use crate::math::{Bounds, Fx, Inverse, Vec2, scaled};
use crate::simd::{Halves, Lanes, One, Packing, Wide, widest};

/// The most runs in a piece, and the most values.
const RUNS: usize = if cfg!(target_os = "none") { 8 } else { 64 };
const VALUES: usize = if cfg!(target_os = "none") { 64 } else { 1_024 };

/// The room that those take, as the last run is worked out in whole vectors of halves too.
pub(super) const ROOM: usize = VALUES + 2 * Wide::LEN;

/// Some pixels of one row.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// The index of the first among the window's pixels.
    pub(crate) first: usize,
    /// Where its values lie among those of its piece. It has at least one.
    start: u32,
    len: u32,
    /// The u and the v of the first.
    place: [i32; 2],
}

/// What a piece holds for each pixel. Either way, 0 leaves the pixel as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// How much of it the sprite covers, out of 256. Only paint and light come in this form.
    Coverage,
    /// A premultiplied colour.
    Texels,
}

/// A part of a sprite, ready to blend.
pub(crate) struct Piece<'a> {
    pub(crate) runs: &'a [Run],
    values: &'a [u32; ROOM],
    pub(crate) content: Content,
    pub(crate) blend: BlendKind,
    pub(crate) color: Color,
    /// The colour's alpha out of 256, or less where the sprite is drawn thicker than it is.
    pub(crate) opacity: i32,
    /// The colour, premultiplied by that.
    pub(crate) ink: i32,
    /// Blends a texel over a pixel of 16 bits. It is a pointer, so that only its users link it.
    pub(crate) over_rgb565: fn(BlendKind, u16, One) -> u16,
}

impl Piece<'_> {
    /// The values of one of its runs, followed by zeros up to a whole vector.
    #[inline(always)]
    pub(crate) fn values_of<L: Lanes>(&self, run: &Run) -> &[u32] {
        let len = (run.len as usize + L::LEN - 1) & !(L::LEN - 1);
        &self.values[run.start as usize..run.start as usize + len]
    }

    /// One of its values as a premultiplied colour.
    pub(crate) fn texel(&self, value: One) -> One {
        if self.content == Content::Texels { value } else { One(self.ink).dim(value) }
    }
}

#[derive(Debug)]
pub(crate) struct WarpKernels {
    /// Passes on the pieces of a batch's sprites, and widens the bounds by the first and the end of their pixels.
    pub(crate) paint: fn(&Batch<'_>, &Window, &mut Bounds, &mut Blender<'_>),
    pub(super) extent: fn(&Batch<'_>, usize, Fx) -> Vec2,
}

type Blender<'a> = dyn FnMut(&Piece<'_>) + 'a;

pub(super) const WARP_KERNELS: &WarpKernels = &WarpKernels { paint, extent };

/// Glows from this width on are drawn the general way: their masks would seldom come twice, and have empty corners.
const LARGE_PIXELS: i32 = 64;

/// Passes on a batch of upright sprites in parts, of which the large ones are to be drawn the general way.
pub(super) fn split_by_size(batch: &Batch<'_>, zoom: Fx, visit: &mut dyn FnMut(Batch<'_>)) {
    let least = Inverse::of(zoom.to_bits() as u32).times(LARGE_PIXELS << 2, 30);
    let is_large = |sprite: &Sprite| i64::from(sprite.size.to_bits()) >= least;
    for sprites in batch.sprites.chunk_by(|one, next| is_large(one) == is_large(next)) {
        visit(Batch {
            sprites,
            warp_kernels: is_large(&sprites[0]).then_some(WARP_KERNELS),
            ..*batch
        });
    }
}

fn extent(batch: &Batch<'_>, index: usize, half_width: Fx) -> Vec2 {
    let Pose { across, down, .. } = *batch.poses.get(index).unwrap_or(&Pose::UPRIGHT);
    let (shape, one) = (&batch.look.shape, Fx::ONE.to_bits());
    // In 256ths of a pixel, and rounded up.
    let (half_width, [pivot_x, pivot_y]) =
        ((half_width.to_bits() >> 8) + 1, shape.pivot().to_bits());
    let width = scaled(half_width, one + pivot_x.abs());
    let height = scaled(scaled(half_width, shape.aspect.to_bits()) + 1, one + pivot_y.abs());
    let along = |across: Fx, down: Fx| {
        let reach = scaled(width, across.to_bits()).unsigned_abs()
            + scaled(height, down.to_bits()).unsigned_abs()
            + 1;
        Fx::from_bits((reach.min(i32::MAX as u32 >> 8) << 8) as i32)
    };
    Vec2 { x: along(across.x, down.x), y: along(across.y, down.y) }
}

fn paint(batch: &Batch<'_>, window: &Window, touched: &mut Bounds, blend: &mut Blender<'_>) {
    widest!(lanes => paint_with(lanes, batch, window, touched, blend));
}

#[inline(always)]
fn paint_with(
    lanes: impl Lanes,
    batch: &Batch<'_>,
    window: &Window,
    touched: &mut Bounds,
    blend: &mut Blender<'_>,
) {
    let ([left, top], width) = (window.first, (window.end[0] - window.first[0]) as usize);
    let mut runs = [Run { first: 0, start: 0, len: 0, place: [0; 2] }; RUNS];
    let mut values = [0; ROOM];
    for (index, sprite) in batch.sprites.iter().enumerate() {
        let pose = batch.poses.get(index).unwrap_or(&Pose::UPRIGHT);
        let Some(warp) = Warp::new(sprite, pose, batch, window) else { continue };
        touched.take_in(warp.pixels[0], warp.pixels[1]);
        let (mut count, mut start) = (0, 0);
        warp.for_each_span(
            #[inline(always)]
            |Span { row, mut first, end, mut place }| loop {
                let len = ((end - first) as usize).min(VALUES);
                if count >= RUNS || start + len > VALUES {
                    pass_on(
                        batch,
                        Patch { warp: &warp, runs: &runs[..count], values: &mut values },
                        blend,
                    );
                    (count, start) = (0, 0);
                }
                let index = (row - top) as usize * width + (first - left) as usize;
                // Other work lies between here and the blend, and hides the wait for these.
                for ahead in [0, 16.min(len), len | 7] {
                    lanes.prefetch(window.address.wrapping_add(index + ahead));
                }
                runs[count] = Run { first: index, start: start as u32, len: len as u32, place };
                (count, start, first) =
                    (count + 1, start + len.next_multiple_of(Wide::LEN), first + len as i32);
                if first == end {
                    break;
                }
                place = [0, 1]
                    .map(|at| place[at].wrapping_add(warp.steps[at][0].wrapping_mul(len as i32)));
            },
        );
        pass_on(batch, Patch { warp: &warp, runs: &runs[..count], values: &mut values }, blend);
    }
}

/// Fills in `patch`, and gives it to `blend`.
#[inline(never)]
fn pass_on(batch: &Batch<'_>, mut patch: Patch<'_>, blend: &mut Blender<'_>) {
    let (shape, kind) = (&batch.look.shape, batch.look.blend.kind);
    let mut content = shape.outline.fill.unwrap_or(figures::fill_basic)(shape, &mut patch);
    let Warp { color, opacity, ink, .. } = *patch.warp;
    if content == Content::Coverage && !matches!(kind, BlendKind::Alpha | BlendKind::Add) {
        widest!(lanes => ink_in(lanes.splat(ink), patch.values_in_use()));
        content = Content::Texels;
    }
    let over_rgb565 = |blend: BlendKind, under, texel| {
        Color::from_packed(blend.over(One(Color::from_rgb565(under).packed()), texel).0).to_rgb565()
    };
    blend(&Piece {
        runs: patch.runs,
        values: patch.values,
        content,
        blend: kind,
        color,
        opacity,
        ink,
        over_rgb565,
    });
}

/// Turns coverage into texels.
#[inline(always)]
fn ink_in<L: Lanes>(ink: L, values: &mut [u32]) {
    for values in values.chunks_exact_mut(L::LEN) {
        ink.dim(ink.load(values, 0)).store(values, 0);
    }
}

/// A look at one size, as a function of the u and v of a pixel's centre.
pub(super) trait Picture {
    /// The bits of a fraction in the u and v that it takes, from 12 to 14.
    const BITS: u32;
    const CONTENT: Content = Content::Coverage;
    /// Whether it is only ever drawn with a [`Warp`] that is round.
    const IS_ROUND: bool = false;

    /// Out of 256.
    fn coverage<H: Halves>(&self, u: H, v: H) -> H;

    /// How far out of the shadow the pixel is, out of 256.
    #[inline(always)]
    fn shade<H: Halves>(&self, u: H, _v: H) -> H {
        u
    }

    /// The value that a piece holds for the pixel, at index `_at`. Its `_place` has all of the [`UNIT_BITS`].
    #[inline(always)]
    fn value<L: Lanes>(&mut self, _at: usize, _place: [L; 2], coverage: L, _shade: L) -> L {
        coverage
    }
}

/// Fills in a patch of a shape, and tells with what.
pub(super) type Fill = fn(&Shape<'_>, &mut Patch<'_>) -> Content;

/// Some runs of a sprite, to be filled in.
pub(crate) struct Patch<'a> {
    pub(super) warp: &'a Warp,
    runs: &'a [Run],
    values: &'a mut [u32; ROOM],
}

impl Patch<'_> {
    /// The values up to the last run's last vector.
    pub(super) fn values_in_use(&mut self) -> &mut [u32] {
        let end = self.runs.last().map_or(0, |run| (run.start + run.len) as usize);
        &mut self.values[..end.next_multiple_of(Wide::LEN)]
    }

    #[inline(always)]
    pub(super) fn fill<P: Picture>(&mut self, picture: P) -> Content {
        widest!(lanes => self.fill_with(lanes, picture));
        P::CONTENT
    }

    #[inline(always)]
    fn fill_with<L: Packing, P: Picture>(&mut self, lanes: L, mut picture: P) {
        let (finer, values) = (P::BITS + 16 - UNIT_BITS, &mut *self.values);
        let [[u_step, _], [v_step, _]] = self.warp.steps;
        let (u_ramp, v_ramp) = (lanes.indices() * u_step, lanes.indices() * v_step);
        // What one vector of pixels adds. A round picture has none for v, which spares its loop some work.
        let u_stride = lanes.splat(u_step) * L::LEN as i32;
        let v_stride = lanes.splat(if P::IS_ROUND { 0 } else { v_step }) * L::LEN as i32;
        for run in self.runs {
            let (mut u, mut v) = (u_ramp + run.place[0], v_ramp + run.place[1]);
            let (mut at, end) = (run.start as usize, (run.start + run.len) as usize);
            while at < end.min(VALUES) {
                let places = [[u, v], [u + u_stride, v + v_stride]];
                let coarse_u = L::pack([places[0][0] << finer, places[1][0] << finer]);
                let coarse_v = L::pack([places[0][1] << finer, places[1][1] << finer]);
                let (coverage, shade) =
                    (picture.coverage(coarse_u, coarse_v), picture.shade(coarse_u, coarse_v));
                for (part, place) in places.into_iter().enumerate().take(L::PARTS) {
                    picture
                        .value(at, place, L::unpack(coverage, part), L::unpack(shade, part))
                        .store(values, at);
                    (u, v, at) = (u + u_stride, v + v_stride, at + L::LEN);
                }
            }
            // Beyond its span a picture may be anything, as u and v wrap round.
            lanes.splat(0).store(values, end);
        }
    }
}
