use core::fmt;

use super::pieces::{self, Fill, WARP_KERNELS, WarpKernels};
use super::{Batch, Texture, figures, hazes, sampler};
use crate::math::{Fx, Vec2};
use crate::simd::{Lanes, widest};

/// Masks measure in sixteenths of a pixel.
pub(crate) const PIXEL: i32 = 16;

/// The largest half width or half height that is drawn: squared distances then fit in 31 bits.
pub(crate) const MAX_RADIUS: i32 = 2_000 * PIXEL;

/// The outline of a sprite, or its texture. Those that have a front point it to the right, so that
/// a rotation is also a direction. A program links only the shapes that it names.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub(crate) outline: &'static Outline,
    /// Height over width.
    pub(crate) aspect: Fx,
    /// How thick a [`ring`](Shape::ring) is, as a share of its radius. It is 0 for any other shape.
    pub(crate) thickness: Fx,
    pub(crate) texture: Option<&'a Texture<'a>>,
}

/// What a [`Shape`] is, without its proportions or its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// [`Shape::DISC`].
    Disc,
    /// [`Shape::FLOWER`].
    Flower,
    /// [`Shape::GLOW`].
    Glow,
    /// [`Shape::HALO`].
    Halo,
    /// [`Shape::LEAF`].
    Leaf,
    /// [`Shape::PETAL`].
    Petal,
    /// [`Shape::rectangle`], or [`Shape::SQUARE`].
    Rectangle,
    /// [`Shape::RIBBON`].
    Ribbon,
    /// [`Shape::RING`], or [`Shape::ring`].
    Ring,
    /// [`Shape::SNOWFLAKE`].
    Snowflake,
    /// [`Shape::STAR`].
    Star,
    /// [`Shape::STREAK`].
    Streak,
    /// [`Shape::texture`].
    Texture,
    /// [`Shape::TRIANGLE`].
    Triangle,
}

impl ShapeKind {
    /// What effect files call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Disc => "disc",
            Self::Flower => "flower",
            Self::Glow => "glow",
            Self::Halo => "halo",
            Self::Leaf => "leaf",
            Self::Petal => "petal",
            Self::Rectangle => "rectangle",
            Self::Ribbon => "ribbon",
            Self::Ring => "ring",
            Self::Snowflake => "snowflake",
            Self::Star => "star",
            Self::Streak => "streak",
            Self::Texture => "texture",
            Self::Triangle => "triangle",
        }
    }

    /// Whether it looks the same however it is turned.
    pub(crate) const fn is_round(self) -> bool {
        matches!(self, Self::Disc | Self::Glow | Self::Ring | Self::Halo)
    }
}

type Splitter = fn(&Batch<'_>, Fx, &mut dyn FnMut(Batch<'_>));

/// What the rasterizer has to know of a kind of shape.
pub(crate) struct Outline {
    pub(super) kind: ShapeKind,
    /// From 1 to 15, or 0 if it has none: tells this shape's masks from others' in a cache.
    pub(crate) id: u8,
    /// Below this radius the pixels would make the shape flicker as it moves, so it keeps this
    /// radius and fades instead.
    pub(crate) min_radius: i32,
    /// 2²⁰ over the least size, in 256ths of a pixel, of a shape with masks.
    fade_slope: i32,
    /// How far beyond the radius the centre of a touched pixel can be.
    pub(crate) fringe: i32,
    /// Writes how much of each pixel the shape covers, from 0 to 255.
    pub(crate) cover: fn(&MaskRows, &mut [u8]),
    /// How much of its box it can reach from the centre, along its own x and y, out of 256.
    pub(super) share: [u16; 2],
    /// A shape with no masks is always drawn the general way, and has both of these.
    pub(super) warp_kernels: Option<&'static WarpKernels>,
    pub(super) fill: Option<Fill>,
    /// Cuts a batch into parts, for a shape whose masks are worth having only while it is small on the
    /// screen at some zoom.
    pub(crate) split_by_size: Option<Splitter>,
}

impl Outline {
    /// The opacity of a sprite that is `size` 256ths of a pixel across: less, if it is drawn larger.
    #[inline(always)]
    pub(crate) fn faded<L: Lanes>(&self, opacity: L, size: L) -> L {
        let share = size.min(size.splat(32 * self.min_radius)) * self.fade_slope;
        (opacity * share + (1 << 19)) >> 20
    }

    const MASKED: Self = Self {
        kind: ShapeKind::Disc,
        id: 0,
        min_radius: PIXEL / 2,
        fade_slope: (1 << 15) / (PIXEL / 2),
        fringe: PIXEL / 2,
        cover: |_, _| {},
        share: [256; 2],
        warp_kernels: None,
        fill: None,
        split_by_size: None,
    };

    const fn general(kind: ShapeKind, min_radius: i32, fill: Fill) -> Self {
        Self {
            kind,
            min_radius,
            warp_kernels: Some(WARP_KERNELS),
            fill: Some(fill),
            ..Self::MASKED
        }
    }

    /// Of a shape that has faded to nothing at the edges of its box.
    const fn soft(kind: ShapeKind, min_radius: i32, fill: Fill) -> Self {
        Self { fringe: 0, ..Self::general(kind, min_radius, fill) }
    }
}

/// Rows of pixels near a shape, measured from its centre in sixteenths of a pixel.
pub(crate) struct MaskRows {
    /// The shape's half width and half height.
    pub(crate) radius: [i32; 2],
    /// The centre of the top left pixel.
    pub(crate) corner: [i32; 2],
    /// Pixels in a row: a multiple of [`MaskRows::ALIGN`].
    pub(crate) width: usize,
}

impl MaskRows {
    /// Rows are padded to whole vectors.
    pub(crate) const ALIGN: usize = crate::simd::Wide::LEN;

    /// Fills `mask` with the coverage of `field`.
    #[inline(always)]
    fn fill(&self, field: impl Field, mask: &mut [u8]) {
        widest!(lanes => self.fill_with(lanes, &field, mask));
    }

    #[inline(always)]
    fn fill_with<L: Lanes>(&self, lanes: L, field: &impl Field, mask: &mut [u8]) {
        let left = lanes.indices() * PIXEL + self.corner[0];
        let (mut y, mut rest) = (lanes.splat(self.corner[1]), mask);
        // Not by `chunks`, which divides.
        while let Some(row @ [_, ..]) = rest.split_off_mut(..self.width) {
            let mut x = left;
            for run in row.chunks_exact_mut(L::LEN) {
                field.coverage(x, y).store_bytes(run, 0);
                x = x + PIXEL * L::LEN as i32;
            }
            y = y + PIXEL;
        }
    }
}

/// A shape of one size, as the coverage of the pixel whose centre is at (`x`, `y`) from its own.
trait Field {
    fn coverage<L: Lanes>(&self, x: L, y: L) -> L;
}

impl<'a> Shape<'a> {
    /// A solid circle with a smooth edge.
    pub const DISC: Self =
        Self::of(&Outline { kind: ShapeKind::Disc, id: 1, cover: cover_disc, ..Outline::MASKED });

    /// A soft spot that falls from full strength at its centre to nothing at its rim, as
    /// (1 - d²)³.
    pub const GLOW: Self = Self::of(&Outline {
        kind: ShapeKind::Glow,
        id: 2,
        min_radius: 7 * PIXEL / 4,
        fade_slope: const { (1 << 15) / (7 * PIXEL / 4) },
        fringe: 0,
        cover: cover_glow,
        fill: Some(hazes::glow),
        split_by_size: Some(pieces::split_by_size),
        ..Outline::MASKED
    });

    /// A square.
    pub const SQUARE: Self = Self::rectangle(1.0);

    /// A circle's edge, a fifth of its radius thick.
    pub const RING: Self = Self::of(&Outline::general(ShapeKind::Ring, PIXEL, figures::ring));

    /// A soft ring, as of a shock wave or a ripple.
    pub const HALO: Self = Self::of(&Outline::soft(ShapeKind::Halo, 2 * PIXEL, hazes::halo));

    /// A triangle from the left edge to a point at the right.
    pub const TRIANGLE: Self =
        Self::of(&Outline::general(ShapeKind::Triangle, PIXEL / 2, figures::triangle));

    /// A star of five points.
    pub const STAR: Self = Self::of(&Outline::general(ShapeKind::Star, PIXEL, figures::star));

    /// A flower of five petals.
    pub const FLOWER: Self = Self::of(&Outline::general(ShapeKind::Flower, PIXEL, figures::flower));

    /// A snowflake of six arms.
    pub const SNOWFLAKE: Self =
        Self::of(&Outline::general(ShapeKind::Snowflake, PIXEL, figures::snowflake));

    /// A cherry petal, with a notch in its tip.
    pub const PETAL: Self = Self::of(&Outline {
        share: [256, 184],
        ..Outline::general(ShapeKind::Petal, PIXEL, figures::petal)
    });

    /// A leaf with a stalk and a midrib.
    pub const LEAF: Self = Self::of(&Outline {
        share: [256, 132],
        ..Outline::general(ShapeKind::Leaf, PIXEL, figures::leaf)
    });

    /// A soft comet, brightest near its front. A layer stretches it along each particle's velocity.
    pub const STREAK: Self =
        Self::of(&Outline::soft(ShapeKind::Streak, 5 * PIXEL / 4, hazes::streak));

    /// A soft band that fades to both ends, so that overlapping ones add up to an even line. Trails
    /// are made of it.
    pub const RIBBON: Self =
        Self::of(&Outline::soft(ShapeKind::Ribbon, 5 * PIXEL / 4, hazes::ribbon));

    const fn of(outline: &'static Outline) -> Self {
        Self { outline, aspect: Fx::ONE, thickness: Fx::ZERO, texture: None }
    }

    /// A rectangle, `aspect` times as tall as it is wide.
    pub const fn rectangle(aspect: f64) -> Self {
        let outline = &Outline {
            kind: ShapeKind::Rectangle,
            id: 3,
            cover: cover_rectangle,
            ..Outline::MASKED
        };
        Self { aspect: Fx::new(aspect), ..Self::of(outline) }
    }

    /// A circle's edge, whose `thickness` is from 0.01 to 1 times its radius.
    pub const fn ring(thickness: f64) -> Self {
        let outline = const { &Outline::general(ShapeKind::Ring, PIXEL, figures::band) };
        // A layer refuses a thickness that is out of range, and 0 would pass for none.
        let thickness = Fx::new(if thickness >= 0.001 { thickness } else { -1.0 });
        Self { thickness, ..Self::of(outline) }
    }

    /// A picture in its own proportions, multiplied by each sprite's colour.
    pub const fn texture(texture: &'a Texture<'a>) -> Self {
        let outline = const { &Outline::general(ShapeKind::Texture, PIXEL / 2, sampler::fill) };
        Self { aspect: texture.aspect, texture: Some(texture), ..Self::of(outline) }
    }

    /// Which kind of shape it is.
    pub const fn kind(&self) -> ShapeKind {
        self.outline.kind
    }

    /// The texture that it shows, if it is one.
    pub const fn as_texture(&self) -> Option<&'a Texture<'a>> {
        self.texture
    }

    /// The point that is put at a sprite's position, from the centre, in half widths and half heights.
    pub const fn pivot(&self) -> Vec2 {
        match self.texture {
            Some(texture) => texture.pivot,
            None => Vec2::ZERO,
        }
    }

    /// The farthest along x or y that an upright sprite reaches from its position, in half widths.
    pub(crate) fn reach(&self) -> Fx {
        let longest = self.aspect.max(Fx::ONE);
        // A pivot is at most a whole side beyond an edge.
        if self.pivot() == Vec2::ZERO {
            longest
        } else {
            Fx::from_bits(longest.to_bits().saturating_mul(4))
        }
    }

    /// Height over width.
    pub const fn aspect(&self) -> Fx {
        self.aspect
    }

    /// What was given to [`ring`](Self::ring), and 0 for any other shape.
    pub const fn thickness(&self) -> Fx {
        self.thickness
    }

    /// What effect files call this kind of shape. A square is a `rectangle`.
    pub const fn name(&self) -> &'static str {
        self.kind().name()
    }
}

impl PartialEq for Shape<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same_texture = match (self.texture, other.texture) {
            (Some(one), Some(other)) => core::ptr::eq(one, other) || one == other,
            _ => true,
        };
        (self.kind(), self.aspect, self.thickness) == (other.kind(), other.aspect, other.thickness)
            && same_texture
    }
}

impl Eq for Shape<'_> {}

impl fmt::Debug for Shape<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct(self.name()).field("aspect", &self.aspect).finish()
    }
}

fn cover_disc(patch: &MaskRows, mask: &mut [u8]) {
    let radius = patch.radius[0];
    if radius < 3 * PIXEL / 2 {
        // Too small to look round. A square of the same area keeps its brightness as it moves.
        const ROOT_OF_PI_OVER_4: i32 = 227;
        patch.fill(Rectangle { radius: [radius * ROOT_OF_PI_OVER_4; 2] }, mask);
    } else {
        let rim = 2 * radius * PIXEL;
        // A small disc needs fewer bits of this quotient, each of which a Cortex-M0 has to work for.
        let spared = if radius < 4 * PIXEL { 11 } else { 0 };
        let slope = ((255_u32 << 22 >> spared).div_ceil(rim as u32) << spared) as i32;
        patch.fill(Disc { outer: radius * (radius + PIXEL), rim, slope }, mask);
    }
}

/// Coverage falls with the square of the distance over a rim one pixel wide. That needs no root,
/// and adds up to exactly the area of the circle.
struct Disc {
    outer: i32,
    rim: i32,
    slope: i32,
}

impl Field for Disc {
    #[inline(always)]
    fn coverage<L: Lanes>(&self, x: L, y: L) -> L {
        ((x.splat(self.outer) - x * x - y * y).clamp(0, self.rim) * self.slope) >> 22
    }
}

fn cover_glow(patch: &MaskRows, mask: &mut [u8]) {
    let outer = patch.radius[0] * patch.radius[0];
    let shift = 17_u32.saturating_sub(outer.leading_zeros());
    patch.fill(Glow { outer, shift, slope: (1 << 30) / (outer >> shift) }, mask);
}

struct Glow {
    outer: i32,
    /// Brings `outer` under 2¹⁵.
    shift: u32,
    slope: i32,
}

impl Field for Glow {
    #[inline(always)]
    fn coverage<L: Lanes>(&self, x: L, y: L) -> L {
        let inside = (x.splat(self.outer) - x * x - y * y).max(x.splat(0));
        let depth = ((inside >> self.shift) * self.slope) >> 15;
        (((((depth * depth) >> 15) * depth) >> 15) * 255 + (1 << 14)) >> 15
    }
}

fn cover_rectangle(patch: &MaskRows, mask: &mut [u8]) {
    patch.fill(Rectangle { radius: patch.radius.map(|radius| radius * 256) }, mask);
}

/// The exact share of each pixel.
struct Rectangle {
    /// In 256ths of the unit of a patch.
    radius: [i32; 2],
}

impl Field for Rectangle {
    #[inline(always)]
    fn coverage<L: Lanes>(&self, x: L, y: L) -> L {
        let area = overlap(x, self.radius[0]) * overlap(y, self.radius[1]);
        ((area >> 8) * 255 + (1 << 15)) >> 16
    }
}

/// How much of the pixel at `centre` lies within `radius` of 0, from 0 to 4,096.
#[inline(always)]
fn overlap<L: Lanes>(centre: L, radius: i32) -> L {
    let (near, far) = ((centre - PIXEL / 2) << 8, (centre + PIXEL / 2) << 8);
    far.clamp(-radius, radius) - near.clamp(-radius, radius)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{One, enter, wide};

    fn assert_same_at_every_width(field: impl Field) {
        let patch = MaskRows { radius: [0; 2], corner: [-187, -181], width: 24 };
        let (mut scalar, mut vector) = ([0; 24 * 24], [1; 24 * 24]);
        patch.fill_with(One(0), &field, &mut scalar);
        match wide() {
            Some(lanes) => enter(lanes, || patch.fill_with(lanes, &field, &mut vector)),
            None => patch.fill(field, &mut vector),
        }
        assert_eq!(scalar, vector);
        assert!(scalar.contains(&0) && scalar.iter().any(|&coverage| coverage > 200));
    }

    #[test]
    fn masks_are_the_same_at_every_width() {
        assert_same_at_every_width(Disc { outer: 28_160, rim: 5_120, slope: 208_896 });
        assert_same_at_every_width(Glow { outer: 25_600, shift: 0, slope: 41_943 });
        assert_same_at_every_width(Rectangle { radius: [30_000, 9_000] });
    }
}
