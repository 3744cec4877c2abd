//! A picture as an area: particles are born on its solid texels.

use crate::error::Problem;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{Birth, Layer, Overrides, limits};
use crate::particles::lane_math::Purpose;
use crate::simd::One;
use crate::sprite::color::tint;
use crate::sprite::{Color, Texture};

/// The compiler counts the texels of a `const`, and gives up on many more than this.
const MAX_TEXELS: u32 = 256 * 256;

const fn is_solid(texel: u32) -> bool {
    texel >> 31 == 1
}

/// # Pictures as areas
impl<'a> Layer<'a> {
    /// Spreads the births over the texels of a picture that are at least half opaque, in place of an area.
    /// It has up to 65,536 texels, each `texel_px` wide, and its first frame counts.
    pub const fn area_image(mut self, image: &'a Texture<'a>, texel_px: f64) -> Self {
        self.check_image(image);
        self.placement.image = Some((image, self.number("texel_size", limits::TEXEL, texel_px)));
        self
    }

    pub(crate) const fn check_image(&mut self, image: &Texture<'_>) {
        let [width, height] = image.size();
        let problem = if image.frames() == 0 || width * height > MAX_TEXELS {
            Some(Problem::OutOfRange("a picture of 1 to 65536 texels"))
        } else if solid_texels(image) == 0 {
            Some(Problem::OutOfRange("a picture with a texel that is at least half opaque"))
        } else {
            None
        };
        self.first_problem.note("area_image", problem);
    }

    /// Like [`area_image`](Self::area_image), as an [`even`](Self::even) [`burst`](Self::burst) of one particle in
    /// the middle of each of those texels.
    pub const fn area_image_per_texel(self, image: &'a Texture<'a>, texel_px: f64) -> Self {
        self.area_image(image, texel_px).even().burst(solid_texels(image))
    }

    /// Multiplies each particle's colour by that of the texel of the [`area_image`](Self::area_image) that it is born on.
    pub const fn texel_color(mut self) -> Self {
        self.placement.has_texel_color = true;
        self
    }
}

const fn solid_texels(image: &Texture<'_>) -> u32 {
    let [width, height] = image.size();
    let (texels, mut count, mut index) = (image.first_texels(), 0, 0);
    while index < texels.len() && width * height <= MAX_TEXELS {
        (count, index) = (count + is_solid(texels[index]) as u32, index + 1);
    }
    count
}

/// Where a birth is in the `image`, from its centre.
pub(crate) fn place(
    layer: &Layer<'_>,
    (image, side): (&Texture<'_>, Fx),
    birth: &Birth,
    overrides: &mut Overrides,
) -> Vec2 {
    let (texels, [width, height]) = (image.first_texels(), image.size());
    let luck = birth.seed.branch(Purpose::AreaFirst as u32);
    let solid_from =
        |first: usize| (first..texels.len()).chain(0..first).filter(|&at| is_solid(texels[at]));
    let (index, within) = if layer.placement.is_even {
        // Each birth of a burst takes the next solid texel, so one search serves them all.
        let number =
            if birth.place_in_volley[1] > 1 { birth.place_in_volley[0] } else { birth.number };
        let index = match overrides.last_texel {
            Some((last, index)) if last.wrapping_add(1) == number => solid_from(index + 1).next(),
            _ => solid_from(0).nth((number % solid_from(0).count().max(1) as u32) as usize),
        };
        overrides.last_texel = index.map(|index| (number, index));
        (index, [Fx::ONE / 2; 2])
    } else {
        // Trying texels at random is fair. In a very sparse picture the last try searches on instead.
        let mut tries = (0..256)
            .map(|number| ((u64::from(luck.draw(number)) * texels.len() as u64) >> 32) as usize);
        let last_try = tries.next_back().unwrap_or(0);
        let index = tries.find(|&at| is_solid(texels[at])).or_else(|| solid_from(last_try).next());
        let within = birth.seed.draw(Purpose::AreaSecond as u32);
        (index, [within >> 16, within & 0xffff].map(|bits| Fx::from_bits(bits as i32)))
    };
    let index = index.unwrap_or(0);
    if layer.placement.has_texel_color {
        let color = Color::from_premultiplied(texels[index]);
        overrides.tint =
            Color::from_packed(tint(One(overrides.tint.packed()), One(color.packed())).0);
    }
    let cell = [index as u32 % width, index as u32 / width];
    let along = |axis: usize, count: u32| (within[axis] + cell[axis] - Fx::from(count) / 2) * side;
    Vec2 { x: along(0, width), y: along(1, height) }
}
