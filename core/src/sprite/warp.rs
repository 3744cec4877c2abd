//! The general way to draw a sprite: any look in any pose, as pieces of premultiplied texels.
//!
//! Upright discs, glows and rectangles have a faster way, through masks. A program links this one
//! only if it names a pose, or a shape or a blend that needs it.

use super::blend::BlendKind;
use super::color::{dim, weight};
use super::{Batch, Color, Pose, Shape, Sprite, figures};
use crate::math::{Fx, Vec2};
use crate::simd::{Broad, Lanes, Mask, One, Wide, widest};

/// In a sprite's own coordinates, u and v, its edges are at ±1, which has this many bits.
pub(super) const UNIT_BITS: u32 = 22;

/// The most columns and rows of a piece.
const TILE: [i32; 2] = if cfg!(target_os = "none") { [8, 4] } else { [64, 16] };

/// The longest half axis on the screen, in 256ths of a pixel.
const MAX_AXIS: i64 = 8_192 << 8;

/// The pixels to draw into, and what they show.
pub(crate) struct Window {
    pub(crate) offset: Vec2,
    pub(crate) zoom: Fx,
    pub(crate) first: [i32; 2],
    pub(crate) end: [i32; 2],
}

/// A rectangle of a sprite, ready to blend.
pub(crate) struct Piece<'a> {
    /// From the window's first pixel.
    pub(crate) corner: [usize; 2],
    pub(crate) width: usize,
    /// Rows of this length, which are padded to whole vectors with nothing.
    pub(crate) stride: usize,
    pub(crate) texels: &'a [u32],
    pub(crate) blend: BlendKind,
    /// Blends a texel over an opaque pixel. It is a pointer, so that only its users link it.
    pub(crate) over: fn(BlendKind, One, One) -> One,
    /// The sprite's own, which the texels are already multiplied by.
    pub(crate) alpha: u8,
}

#[derive(Debug)]
pub(crate) struct WarpKernels {
    pub(crate) paint: fn(&Batch<'_>, &Window, &mut Blender<'_>),
    pub(super) extent: fn(&Batch<'_>, usize, Fx) -> Vec2,
}

type Blender<'a> = dyn FnMut(&Piece<'_>) + 'a;

pub(super) const WARP_KERNELS: &WarpKernels = &WarpKernels { paint, extent };

fn extent(batch: &Batch<'_>, index: usize, half_width: Fx) -> Vec2 {
    let Pose { across, down, .. } = *batch.poses.get(index).unwrap_or(&Pose::UPRIGHT);
    let shape = &batch.look.shape;
    let width = half_width * (shape.pivot().x.abs() + 1);
    let height = half_width * shape.aspect * (shape.pivot().y.abs() + 1);
    let along = |across: Fx, down: Fx| width * across.abs() + height * down.abs();
    Vec2 { x: along(across.x, down.x), y: along(across.y, down.y) }
}

fn paint(batch: &Batch<'_>, window: &Window, blend: &mut Blender<'_>) {
    let (shape, kind) = (&batch.look.shape, batch.look.blend.kind);
    let fill = shape.outline.fill.unwrap_or(figures::fill_basic);
    let mut scratch = [0; (TILE[0] * TILE[1]) as usize];
    let poses = batch.poses.iter().chain(core::iter::repeat(&Pose::UPRIGHT));
    for (sprite, pose) in batch.sprites.iter().zip(poses) {
        let Some(warp) = Warp::new(sprite, shape, pose, kind, window) else { continue };
        let [first, end] = warp.pixels;
        for y in (first[1]..end[1]).step_by(TILE[1] as usize) {
            for x in (first[0]..end[0]).step_by(TILE[0] as usize) {
                let size = [(end[0] - x).min(TILE[0]), (end[1] - y).min(TILE[1])];
                let Some(corner) = warp.corner_of([x, y], size) else { continue };
                let stride = (size[0] as usize).next_multiple_of(Wide::LEN);
                let texels = &mut scratch[..stride * size[1] as usize];
                fill(
                    shape,
                    TexelRows {
                        warp: &warp,
                        corner,
                        width: size[0],
                        stride,
                        frame: pose.frame,
                        texels,
                    },
                );
                blend(&Piece {
                    corner: [(x - window.first[0]) as usize, (y - window.first[1]) as usize],
                    width: size[0] as usize,
                    stride,
                    texels,
                    blend: kind,
                    over: BlendKind::over,
                    alpha: sprite.color.alpha(),
                });
            }
        }
    }
}

/// The map from the screen's pixels to one sprite's u and v. It is exactly linear in integers, so a
/// pixel is the same whatever piece it is in.
pub(super) struct Warp {
    /// The first pixel that it may touch in the window, and the end of them.
    pixels: [[i32; 2]; 2],
    /// A pixel near its centre, and the u and v of that pixel's centre.
    anchor: [i32; 2],
    at_anchor: [i64; 2],
    /// What a pixel to the right, and one down, add to u and to v.
    pub(super) steps: [[i32; 2]; 2],
    /// From the centre to the edges where u is 1 and where v is 1, in sixteenths of a pixel.
    pub(super) thickness: [i32; 2],
    /// The u and the v beyond which no pixel is touched.
    limit: [i32; 2],
    /// The sprite's colour, premultiplied.
    ink: i32,
    /// What shadows are multiplied by: the colour itself, so that they get deeper and not grey.
    pub(super) shadow: i32,
}

type Pair = [i64; 2];

fn cross(a: Pair, b: Pair) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

fn length([x, y]: Pair) -> i64 {
    ((x * x + y * y) as u64).isqrt() as i64
}

/// Widens `axis` until its end is `least` from the line of `other`, since anything thinner would
/// flicker as it moves. Returns the share of its opacity, out of 256, that keeps its weight.
fn thicken(axis: &mut Pair, other: Pair, other_length: i64, least: i64) -> i32 {
    let area = cross(other, *axis);
    if area.abs() >= least * other_length {
        return 256;
    }
    let thickness = area.abs() / other_length;
    let more = if area < 0 { thickness - least } else { least - thickness };
    *axis = [axis[0] - other[1] * more / other_length, axis[1] + other[0] * more / other_length];
    (area.abs() * 256 / (least * other_length)) as i32
}

impl Warp {
    fn new(
        sprite: &Sprite,
        shape: &Shape<'_>,
        pose: &Pose,
        blend: BlendKind,
        window: &Window,
    ) -> Option<Self> {
        // Lengths are in 256ths of a pixel.
        let zoom = i64::from(window.zoom.to_bits());
        let half_width = ((i64::from(sprite.size.to_bits()) * zoom) >> 25).clamp(0, 1 << 30);
        let half_height =
            ((half_width * i64::from(shape.aspect.to_bits())) >> 16).clamp(0, 1 << 30);
        let axis = |way: Vec2, half: i64| {
            way.to_bits()
                .map(|part| ((i64::from(part) * half + (1 << 15)) >> 16).clamp(-MAX_AXIS, MAX_AXIS))
        };
        let (mut across, mut down) = (axis(pose.across, half_width), axis(pose.down, half_height));
        let is_clear = sprite.color.alpha() == 0 && blend != BlendKind::Premultiplied;
        if half_width <= 0 || half_height <= 0 || is_clear || cross(across, down) == 0 {
            return None;
        }
        let pivot = shape.pivot().to_bits().map(i64::from);
        let (position, offset) = (sprite.position.to_bits(), window.offset.to_bits());
        let centre = [0, 1].map(|at| {
            let place = (((i64::from(position[at]) - i64::from(offset[at])) >> 1) * zoom) >> 23;
            place - ((across[at] * pivot[0] + down[at] * pivot[1]) >> 16)
        });

        let least = i64::from(shape.outline.min_radius) << 4;
        // An upper bound of the longer axis tells cheaply whether it may be thickened.
        let longest = across[0].abs().max(down[0].abs()) + across[1].abs().max(down[1].abs());
        let slack = 128 + if cross(across, down).abs() < least * longest { 2 * least } else { 0 };
        let mut pixels = [window.first, window.end];
        for at in 0..2 {
            let reach = across[at].abs() + down[at].abs() + slack;
            let edge = |place: i64| {
                (place >> 8).clamp(window.first[at].into(), window.end[at].into()) as i32
            };
            (pixels[0][at], pixels[1][at]) =
                (edge(centre[at] - reach + 128), edge(centre[at] + reach + 128));
            if pixels[0][at] == pixels[1][at] {
                return None;
            }
        }

        let mut lengths = [length(across), 0];
        let mut opacity = thicken(&mut down, across, lengths[0], least);
        lengths[1] = length(down).max(1);
        let kept = thicken(&mut across, down, lengths[1], least);
        if kept < 256 {
            (opacity, lengths[0]) = ((opacity * kept + 128) >> 8, length(across).max(1));
        }
        let area = Some(cross(across, down)).filter(|&area| area != 0)?;
        let step = |part: i64| {
            ((part << (UNIT_BITS + 8)) / area).clamp(-4 << UNIT_BITS, 4 << UNIT_BITS) as i32
        };
        let steps = [[step(down[1]), step(-down[0])], [step(-across[1]), step(across[0])]];
        let within = centre.map(|place| 128 - (place & 255));
        let solid = match blend {
            BlendKind::Premultiplied => One(sprite.color.packed()),
            _ => dim(
                One(sprite.color.with_alpha(255).packed()),
                weight(One(sprite.color.alpha().into())),
            ),
        };
        Some(Self {
            pixels,
            anchor: centre.map(|place| (place >> 8) as i32),
            at_anchor: steps
                .map(|[x, y]| (i64::from(x) * within[0] + i64::from(y) * within[1]) >> 8),
            steps,
            thickness: [lengths[1], lengths[0]]
                .map(|length| (area.abs() / (length << 4)).min(1 << 17) as i32),
            limit: steps.map(|[x, y]| (1 << UNIT_BITS) + x.abs().max(y.abs()) / 2),
            shadow: dim(One(sprite.color.packed()), One(205)).0 | Color::BLACK.packed(),
            ink: dim(solid, One(opacity)).0,
        })
    }

    /// The u and v of the first pixel of a tile, unless the sprite misses all of it.
    fn corner_of(&self, first: [i32; 2], size: [i32; 2]) -> Option<[i32; 2]> {
        let mut corner = [0; 2];
        for (axis, steps) in self.steps.iter().enumerate() {
            let way =
                |pixels: [i32; 2]| [0, 1].map(|at| i64::from(steps[at]) * i64::from(pixels[at]));
            let [right, down] = way([first[0] - self.anchor[0], first[1] - self.anchor[1]]);
            let place = self.at_anchor[axis] + right + down;
            let [across, down] = way([size[0] - 1, size[1] - 1]);
            if (2 * place + across + down).abs()
                > across.abs() + down.abs() + 2 * i64::from(self.limit[axis])
            {
                return None;
            }
            corner[axis] = place as i32;
        }
        Some(corner)
    }

    /// How much of a pixel lies within the sprite's edges, out of 256.
    #[inline(always)]
    pub(super) fn square<L: Lanes>(&self, u: L, v: L) -> L {
        (self.within(u, 0) * self.within(v, 1) + 128) >> 8
    }

    #[inline(always)]
    pub(super) fn within<L: Lanes>(&self, place: L, axis: usize) -> L {
        let depth = (place.splat(1 << UNIT_BITS) - place.abs()) >> (UNIT_BITS - 13);
        (((depth * self.thickness[axis]) >> 9) + 128).clamp(0, 256)
    }

    /// The texel of the sprite's colour at a coverage out of 256.
    #[inline(always)]
    pub(super) fn ink_at<L: Lanes>(&self, coverage: L) -> L {
        dim(coverage.splat(self.ink), coverage)
    }
}

/// A look, as the texel of the pixel whose centre is at `u` and `v`.
pub(super) trait Picture: Copy {
    fn texel<L: Lanes>(&self, u: L, v: L, warp: &Warp) -> L;
}

/// The texels of a piece, to be filled in.
pub(crate) struct TexelRows<'a> {
    pub(super) warp: &'a Warp,
    corner: [i32; 2],
    width: i32,
    stride: usize,
    pub(super) frame: u32,
    texels: &'a mut [u32],
}

impl TexelRows<'_> {
    #[inline(always)]
    pub(super) fn fill(mut self, picture: impl Picture) {
        widest!(broad lanes => self.fill_with(lanes, picture));
    }

    #[inline(always)]
    fn fill_with<L: Lanes>(&mut self, lanes: L, picture: impl Picture) {
        let Warp { steps: [u_steps, v_steps], limit, .. } = *self.warp;
        // Broad lanes cover two rows, as a squarer block wastes less at a turned sprite's edges.
        let (across, down) = (L::LEN.min(Wide::LEN), L::LEN.div_ceil(Wide::LEN));
        let (x, y) = (lanes.indices() & (across as i32 - 1), lanes.indices() >> across.ilog2());
        let mut row_u = x * u_steps[0] + y * u_steps[1] + self.corner[0];
        let mut row_v = x * v_steps[0] + y * v_steps[1] + self.corner[1];
        for rows in self.texels.chunks_mut(down * self.stride) {
            let (mut u, mut v, mut column) = (row_u, row_v, x + 1);
            for at in (0..self.stride).step_by(across) {
                let is_outside = u.abs().greater(u.splat(limit[0]))
                    | v.abs().greater(v.splat(limit[1]))
                    | column.greater(lanes.splat(self.width));
                let mut texel = lanes.splat(0);
                if (!is_outside).any() {
                    texel = L::select(is_outside, texel, picture.texel(u, v, self.warp));
                }
                let mut block = [0; Broad::LEN];
                texel.store(&mut block, 0);
                for row in 0..down {
                    if let Some(run) =
                        rows.get_mut(row * self.stride + at..row * self.stride + at + across)
                    {
                        run.copy_from_slice(&block[row * across..][..across]);
                    }
                }
                column = column + across as i32;
                (u, v) = (u + u_steps[0] * across as i32, v + v_steps[0] * across as i32);
            }
            (row_u, row_v) = (row_u + u_steps[1] * down as i32, row_v + v_steps[1] * down as i32);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::Angle;
    use crate::sprite::Texture;

    proptest! {
        #[test]
        fn a_texture_is_the_same_at_every_width(
            texels in prop::collection::vec(any::<u32>(), Texture::words(7, 5)),
            (size, angle, color) in (1.0..30.0, any::<u32>(), any::<i32>()),
        ) {
            let texture = Texture::new(7, 5, &texels);
            let sprite = Sprite::new((9.3, 7.6), size, Color::from_packed(color).with_alpha(200));
            let window = Window { offset: Vec2::ZERO, zoom: Fx::ONE, first: [0; 2], end: [21, 16] };
            let pose = Pose::turned(Angle::from_bits(angle));
            let warp = Warp::new(&sprite, &Shape::texture(&texture), &pose, BlendKind::Add, &window).unwrap();
            let (corner, sampler) = (warp.corner_of([0; 2], window.end).unwrap(), texture.sampler(0, &warp));
            let (mut scalar, mut vector) = ([0; 24 * 16], [1; 24 * 16]);
            let tile = |texels| TexelRows { warp: &warp, corner, width: 21, stride: 24, frame: 0, texels };
            tile(&mut scalar).fill_with(One(0), sampler);
            tile(&mut vector).fill(sampler);
            prop_assert_eq!(scalar, vector);
        }
    }
}
