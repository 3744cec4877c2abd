//! Looks: from particles to batches of sprites.

// In this order, the builders are documented from the most common to the least.
pub(crate) mod size;

pub(crate) mod color;

pub(crate) mod glow;
pub(crate) mod pose;
pub(crate) mod trail;

mod appearance;
mod curve;
mod fast;
pub(crate) mod general;

use self::appearance::Appearance;
use crate::error::Problem;
use crate::particles::definition::{Kernels, Layer, Passes, View, Visitor, limits};
use crate::particles::state::Region;
use crate::sprite::{Blend, Shape, Sprite};

/// # Shape and blend
impl<'a> Layer<'a> {
    /// Draws particles in this shape.
    pub const fn shape(mut self, shape: Shape<'a>) -> Self {
        // To the decimals of the limit, which fixed point cannot hold exactly.
        let aspect = (shape.aspect().to_f64() * 1e4 + 0.5) as i64 as f64 / 1e4;
        let problem = match shape.as_texture() {
            Some(texture) if texture.frames() == 0 => Some(Problem::OutOfRange(
                "a texture of 1 to 4096 texels a side, with a whole frame",
            )),
            Some(_) => None,
            None => limits::ASPECT.check(aspect),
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
    let Some(general) = kernels.general.filter(|_| region.plan.extent.needs.takes_general_path())
    else {
        return Appearance::new(layer, region, view).batches(buffer, visit);
    };
    for (pass, lister) in [
        (Passes::TRAILS, kernels.trail.map(|trail| trail.list)),
        (Passes::GLOWS, kernels.glow),
        (Passes::PARTICLES, Some(general.list)),
    ] {
        if let Some(lister) = lister.filter(|_| view.passes.has(pass)) {
            lister(layer, region, view, buffer, visit);
        }
    }
}
