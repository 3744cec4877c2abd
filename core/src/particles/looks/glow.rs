//! Glows: a light behind each particle.

use super::general::{for_each_chunk, visit_batches};
use super::sieve::Sieve;
use crate::particles::definition::{Glow, Layer, View, Visitor, limits};
use crate::particles::state::{Needs, Region};
use crate::simd::One;
use crate::sprite::color::fade;
use crate::sprite::{Blend, Color, Look, Shape, Sprite};

/// # Glows
impl Layer<'_> {
    /// Puts a light of its own colour behind each particle, `size` times as wide, at a `strength`
    /// from 0 to 1.
    pub const fn glow(mut self, size: f64, strength: f64) -> Self {
        self.glow = Some(Glow {
            size: self.number("glow", limits::SIZE_FACTOR, size),
            strength: self.number("glow", limits::SHARE, strength),
        });
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.glow.is_some(), Needs::GENERAL_PATH)
}

pub(super) fn light_of(sprite: Sprite, Glow { size, strength }: Glow) -> Sprite {
    let color = fade(One(sprite.color.packed()), One(strength.to_bits() >> 8));
    Sprite { size: sprite.size * size, color: Color::from_packed(color.0), ..sprite }
}

pub(crate) fn list(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    // A ribbon or a beam draws its own.
    let Some(glow) = layer.glow.filter(|_| layer.strand.is_none()) else { return };
    let sieve = Sieve::new(layer, region, view, glow.size.to_bits());
    for_each_chunk(layer, region, view, false, &|at| sieve.next(at), &mut |_, sprites, _| {
        sprites.iter_mut().for_each(|sprite| *sprite = light_of(*sprite, glow));
        visit_batches(Look::new(Shape::GLOW, Blend::ADD), sprites, &[], buffer.len(), visit);
    });
}
