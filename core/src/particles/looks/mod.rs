//! Looks: from particles to batches of sprites.

// In this order, the builders are documented from the most common to the least.
pub(crate) mod size;

pub(crate) mod color;

pub(crate) mod glow;
pub(crate) mod pose;
pub(crate) mod trail;

pub(crate) mod order;
pub(crate) mod strand;

pub(crate) mod adjust;
mod appearance;
mod curve;
mod fast;
mod general;
pub(crate) mod pixelate;
mod sieve;

use self::appearance::Appearance;
use crate::error::Problem;
use crate::math::{Fx, Rect};
use crate::particles::definition::{Kernels, Layer, Passes, View, Visitor, limits};
use crate::particles::state::Region;
use crate::sprite::{Batch, Blend, Shape, Sprite};

/// # Shape and blend
impl<'a> Layer<'a> {
    /// Draws particles in this shape.
    pub const fn shape(mut self, shape: Shape<'a>) -> Self {
        // To the decimals of the limit, which fixed point cannot hold exactly.
        const fn rounded(value: Fx) -> f64 {
            (value.to_f64() * 1e4 + 0.5) as i64 as f64 / 1e4
        }
        let problem = match shape.as_texture() {
            Some(texture) if texture.frames() == 0 => Some(Problem::OutOfRange(
                "a texture of 1 to 4096 texels a side, with a whole frame",
            )),
            Some(_) => None,
            None if shape.thickness.to_bits() != 0 => {
                limits::THICKNESS.check(rounded(shape.thickness))
            }
            None => limits::ASPECT.check(rounded(shape.aspect())),
        };
        self.first_problem.note("shape", problem);
        self.look.shape = shape;
        self
    }

    /// Mixes particles with what is under them in this way.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.look.blend = blend;
        self
    }
}

/// Works out a layer's sizes and curves.
pub(crate) fn bake(layer: &Layer<'_>, region: &mut Region<&mut [u32]>) {
    size::bake(layer, region);
    color::bake(layer, region);
}

/// Streams the sprites of one layer through `buffer`, back to front.
#[inline(always)]
pub(crate) fn list(
    kernels: &Kernels,
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let mut single = [Sprite::EMPTY];
    let buffer = if buffer.is_empty() { &mut single } else { buffer };
    match kernels.general.filter(|_| region.plan.extent.needs.takes_general_path()) {
        Some(general) => (general.list)(kernels, layer, region, view, buffer, visit),
        None => Appearance::new(layer, region, view).batches(buffer, visit),
    }
}

/// The general path, which lists a layer's trails, then its glows, and then its particles.
pub(crate) fn list_general(
    kernels: &Kernels,
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    // Pixel art moves and grows its sprites after they are listed, and leaves out by itself what is not in view.
    let (area, is_pixelated) = (view.area, kernels.pixelate.is_some());
    let view = &View {
        area: if is_pixelated { Rect::EVERYWHERE } else { area },
        adjust_sprites: kernels.adjust_sprites.filter(|_| adjust::is_used(layer)),
        ..*view
    };
    // Whoever asks for the particles alone wants one sprite for each, in their order.
    let is_drawn = !view.passes.has(Passes::AS_THEY_ARE);
    let strand = kernels.strand.filter(|_| is_drawn && layer.strand.is_some());
    let particles = strand.or(kernels.reverse.filter(|_| is_drawn && layer.is_oldest_on_top));
    let most = buffer.len();
    let visit = &mut |batch: Batch<'_>| match kernels.pixelate.filter(|_| is_drawn) {
        Some(pixelate) => pixelate(batch, area, &mut |pixels| {
            general::visit_batches(pixels.look, pixels.sprites, &[], most, visit)
        }),
        None => visit(batch),
    };
    for (pass, lister) in [
        (Passes::TRAILS, kernels.trail.map(|trail| trail.list)),
        (Passes::GLOWS, kernels.glow),
        (Passes::PARTICLES, particles.or(Some(general::list))),
    ] {
        if let Some(lister) = lister.filter(|_| view.passes.has(pass)) {
            lister(layer, region, view, buffer, visit);
        }
    }
}
