use core::fmt;

use super::color::{tint, weight};
use super::pieces::{WARP_KERNELS, WarpKernels};
use crate::simd::Lanes;

/// How a sprite mixes with what is under it.
///
/// Blends are constants so that firmware links only those that it names. To `match`, use the
/// [`kind`](Self::kind).
#[derive(Clone, Copy)]
pub struct Blend {
    pub(crate) kind: BlendKind,
    /// Only alpha and add work through masks. The others are drawn the general way.
    pub(super) warp_kernels: Option<&'static WarpKernels>,
}

/// Which [`Blend`] it is, to `match` on.
///
/// A GPU needs three blend states for the [`Quad`](crate::Quad)s of an [`Atlas`](crate::Atlas):
///
/// | kind | source factor | destination factor |
/// |---|---|---|
/// | `Multiply` | destination colour | 1 - source alpha |
/// | `Screen` | 1 | 1 - source colour |
/// | any other | 1 | 1 - source alpha |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendKind {
    /// [`Blend::ALPHA`].
    Alpha,
    /// [`Blend::ADD`].
    Add,
    /// [`Blend::PREMULTIPLIED`].
    Premultiplied,
    /// [`Blend::MULTIPLY`].
    Multiply,
    /// [`Blend::SCREEN`].
    Screen,
}

impl BlendKind {
    /// Blends one premultiplied pixel over another.
    #[inline(always)]
    pub(crate) fn over<L: Lanes>(self, under: L, texel: L) -> L {
        match self {
            Self::Alpha | Self::Premultiplied => texel.add_bytes(beside(under, texel)),
            Self::Add => under.add_bytes(texel & 0x00ff_ffff),
            Self::Multiply => {
                tint(under, texel).add_bytes(beside(under, texel)).add_bytes(beside(texel, under))
            }
            Self::Screen => texel.add_bytes(tint(under, texel ^ -1)),
        }
    }
}

/// The part of `pixel` that `other` does not cover.
#[inline(always)]
fn beside<L: Lanes>(pixel: L, other: L) -> L {
    pixel.dim(weight((other ^ -1).shift_down(24)))
}

/// `pixel`, with its alpha raised as far as its brightest channel needs.
#[inline(always)]
pub(crate) fn with_enough_alpha<L: Lanes>(pixel: L) -> L {
    let brightest = (pixel & 255).max((pixel >> 8) & 255).max((pixel >> 16) & 255);
    (pixel & 0x00ff_ffff) | (brightest.max(pixel.shift_down(24)) << 24)
}

impl Blend {
    /// Paint: the sprite hides what is under it, as far as it is opaque.
    pub const ALPHA: Self = Self { kind: BlendKind::Alpha, warp_kernels: None };

    /// Light: the sprite's colour, weighted by its alpha, adds to what is under it.
    pub const ADD: Self = Self { kind: BlendKind::Add, warp_kernels: None };

    /// Both at once: the colour is taken as already multiplied by its alpha. So an opaque colour
    /// paints, one with no alpha adds light, and a gradient can turn a flame into smoke.
    pub const PREMULTIPLIED: Self = Self::general(BlendKind::Premultiplied);

    /// Stain: what is under the sprite is multiplied by its colour, and can only get darker.
    pub const MULTIPLY: Self = Self::general(BlendKind::Multiply);

    /// A gentler light, which comes ever nearer to white and never clips.
    pub const SCREEN: Self = Self::general(BlendKind::Screen);

    const fn general(kind: BlendKind) -> Self {
        Self { kind, warp_kernels: Some(WARP_KERNELS) }
    }

    /// Which blend this is.
    pub const fn kind(&self) -> BlendKind {
        self.kind
    }

    /// What effect files call this blend.
    pub const fn name(&self) -> &'static str {
        match self.kind {
            BlendKind::Alpha => "alpha",
            BlendKind::Add => "add",
            BlendKind::Premultiplied => "premultiplied",
            BlendKind::Multiply => "multiply",
            BlendKind::Screen => "screen",
        }
    }
}

impl PartialEq for Blend {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Blend {}

impl fmt::Debug for Blend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(formatter)
    }
}

/// A sprite's colour, ready to blend.
#[derive(Clone, Copy)]
pub(crate) struct Ink<L> {
    /// What a pixel holds once the sprite has covered it fully, in the target's channel order.
    pub(crate) solid: L,
    /// From 0 to 256.
    pub(crate) opacity: L,
}

/// The arithmetic of a blend, on premultiplied pixels. No coverage must leave a pixel as it is.
pub(crate) trait BlendFormula {
    /// Whether it takes only a few instructions, so that a loop around it is worth unrolling.
    const IS_SHORT: bool = true;

    /// Does once for a sprite what is the same in all its pixels.
    #[inline(always)]
    fn prepare<L: Lanes>(ink: Ink<L>) -> Ink<L> {
        ink
    }

    /// Blends ink that has been prepared, at a `coverage` out of 256.
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L;
}

/// [`Blend::ALPHA`]. One rounding for both terms, so that no edge comes out darker than either.
pub(crate) struct Paint;

impl BlendFormula for Paint {
    #[inline(always)]
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L {
        under.mix(ink.solid, ink.opacity.weigh(coverage))
    }
}

/// [`Blend::ADD`] on a target without alpha.
pub(crate) struct Light;

impl BlendFormula for Light {
    #[inline(always)]
    fn prepare<L: Lanes>(ink: Ink<L>) -> Ink<L> {
        Ink { solid: (ink.solid & 0x00ff_ffff).dim(ink.opacity), ..ink }
    }

    #[inline(always)]
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L {
        under.add_bytes(ink.solid.dim(coverage))
    }
}

/// [`Blend::ADD`] on a target with alpha, which rises only as far as the brightest channel needs.
/// Over black that is exactly [`Light`], and over white it leaves no dark halo.
pub(crate) struct TranslucentLight;

impl BlendFormula for TranslucentLight {
    #[inline(always)]
    fn prepare<L: Lanes>(ink: Ink<L>) -> Ink<L> {
        Light::prepare(ink)
    }

    #[inline(always)]
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L {
        let raised = with_enough_alpha(Light::blend(under, ink, coverage));
        L::select(coverage.greater(coverage.splat(0)), raised, under)
    }
}
