//! Samples a texture for the pixels of a patch.
//!
//! It makes two passes: one finds the texels and their weights, and one fetches and mixes them. In one long
//! pass, a processor would spend most of its time waiting for the step before.

use super::Shape;
use super::color::tint;
use super::edge::Rectangle;
use super::pieces::{Content, Patch, Picture, ROOM};
use super::texture::Level;
use super::warp::UNIT_BITS;
use crate::simd::{Halves, Lanes, widest};

/// A weight is from 0 to 256.
const WEIGHT_BITS: u32 = 9;
const WEIGHT: i32 = (1 << WEIGHT_BITS) - 1;

pub(super) fn fill(shape: &Shape<'_>, patch: &mut Patch<'_>) -> Content {
    let (warp, mut indices) = (patch.warp, [0; ROOM]);
    let level = shape.texture.map(|texture| texture.level(warp.frame, warp.thickness));
    let Level { texels, size, is_nearest } =
        level.unwrap_or(Level { texels: &[], size: [1; 2], is_nearest: false });
    patch.fill(Finder { size, is_nearest, edges: Rectangle::new(warp), indices: &mut indices });

    // Neighbours that have no weight still have to exist.
    let doubled = [texels.first().copied().unwrap_or(0); 2];
    let above = if texels.len() < 2 { &doubled } else { texels };
    let rows = [above, if size[1] > 1 { &above[size[0] as usize..] } else { above }];
    widest!(lanes => mix(lanes.splat(warp.ink), rows, &indices, patch.values_in_use()));
    Content::Texels
}

/// Gives each pixel these, from the lowest bits: the weights of the texels to the right and of those below, and
/// its coverage.
struct Finder<'a> {
    size: [i32; 2],
    is_nearest: bool,
    edges: Rectangle,
    /// For each pixel, that of the top left one of its four texels.
    indices: &'a mut [u32; ROOM],
}

impl Finder<'_> {
    /// The first of the two columns or rows that a place lies between, and the weight of the second.
    #[inline(always)]
    fn between<L: Lanes>(&self, place: L, axis: usize) -> (L, L) {
        let last = self.size[axis] - 1;
        // In 256ths of a texel from the centre of the first.
        let way = ((((place >> (UNIT_BITS - 16)) * self.size[axis]) >> 9) + (last << 7))
            .clamp(0, last << 8);
        let first = (way >> 8).min(place.splat((last - 1).max(0)));
        (first, way - (first << 8))
    }
}

impl Picture for Finder<'_> {
    const BITS: u32 = Rectangle::BITS;

    #[inline(always)]
    fn coverage<H: Halves>(&self, u: H, v: H) -> H {
        self.edges.coverage(u, v)
    }

    #[inline(always)]
    fn value<L: Lanes>(&mut self, at: usize, [u, v]: [L; 2], coverage: L, _: L) -> L {
        const BOTH: i32 = 1 + (1 << WEIGHT_BITS);
        let ((column, right), (row, down)) = (self.between(u, 0), self.between(v, 1));
        (row * self.size[0] + column).store(self.indices, at);
        let weights = right | (down << WEIGHT_BITS);
        let weights = if self.is_nearest { (weights + 128 * BOTH) & (256 * BOTH) } else { weights };
        weights | (coverage << (2 * WEIGHT_BITS))
    }
}

/// Turns `values` from weights into texels. `rows` are the texture, and the same from its second row on.
#[inline(always)]
fn mix<L: Lanes>(ink: L, rows: [&[u32]; 2], indices: &[u32], values: &mut [u32]) {
    for (values, indices) in values.chunks_exact_mut(L::LEN).zip(indices.chunks_exact(L::LEN)) {
        let ([above, below], weights) = (ink.load_pairs(rows, indices), ink.load(values, 0));
        let (right, down) = (weights & WEIGHT, (weights >> WEIGHT_BITS) & WEIGHT);
        let sample = above[0].mix(above[1], right).mix(below[0].mix(below[1], right), down);
        tint(sample, ink.dim(weights >> (2 * WEIGHT_BITS))).store(values, 0);
    }
}
