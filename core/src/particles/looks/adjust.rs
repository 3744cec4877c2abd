//! Changes to sprites that have been worked out: curves on looks, and a hue of each particle's own.

use crate::math::wide::{wide_div_signed, wide_mul};
use crate::math::{Angle, Fx};
use crate::particles::definition::{Layer, Property, View, limits};
use crate::particles::lane_math::{Purpose, pick};
use crate::particles::state::{
    AGEING, CLOCK_BITS, FLAG_BITS, FULL_LIFE, LIFE, Needs, Region, SEED, STUCK, turn_per_count,
};
use crate::simd::One;
use crate::sprite::color::faded;
use crate::sprite::{Color, Pose, Sprite};

pub(crate) const fn turns_or_stretches(layer: &Layer<'_>) -> bool {
    layer.has_curve(&[Property::Aspect, Property::Width, Property::Rotation], false)
}

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.color.hue_variance.to_bits() != 0
        || turns_or_stretches(layer)
        || layer.has_curve(&[Property::Size, Property::Spin, Property::Opacity], false)
        || layer.over_time(Property::Size).is_some()
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(is_used(layer), Needs::GENERAL_PATH)
}

pub(crate) fn adjust(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    first: usize,
    sprites: &mut [Sprite],
    poses: &mut [Pose],
) {
    use Property::{Aspect, Opacity, Rotation, Size, Spin, Width};
    let [size, width, opacity, aspect, rotation, spin] =
        [Size, Width, Opacity, Aspect, Rotation, Spin].map(|it| layer.over_life(it));
    let [sizes, clocks] =
        [Needs::SIZE, Needs::CLOCK].map(|need| region.plan.extent.needs.index_of(need));
    let paces =
        spin.map_or([0; 2], |_| layer.pose.spin.map(|speed| turn_per_count(speed, view.tick_rate)));
    let hue_variance = layer.color.hue_variance.to_bits();
    for (offset, sprite) in sprites.iter_mut().enumerate() {
        let word = |column| region.column(column)[first + offset];
        let (seed, lag) = (word(SEED), i64::from(view.lag));
        let lived = (i64::from(FULL_LIFE - word(LIFE) as i32)
            - ((i64::from(word(AGEING)) * lag) >> 8))
            .max(0);

        let factor = sizes.map_or(Fx::ONE, |column| Fx::from_bits(word(column) as i32));
        let factor = size.map_or(factor, |curve| factor * curve.at(lived, seed));
        let width = width.map(|curve| curve.at(lived, seed));
        let factor = width.map_or(factor, |width| factor * width);
        sprite.size = (sprite.size * factor).clamp(Fx::ZERO, const { Fx::new(limits::SIZE.max()) });
        if hue_variance != 0 {
            let degrees =
                pick([-hue_variance, hue_variance], One(seed as i32), Purpose::Hue as u32);
            sprite.color = with_hue_turned(sprite.color, Fx::from_bits(degrees.0));
        }
        if let Some(curve) = opacity {
            sprite.color = faded(sprite.color, curve.at(lived, seed), layer.look.blend.kind());
        }

        let Some(pose) = poses.get_mut(offset) else { continue };
        if let Some(curve) = aspect {
            pose.down *= curve.at(lived, seed);
        }
        // A sprite's size is its width, so the height is taken back to what it was.
        if let Some(width) = width {
            pose.down *= Fx::ONE / width;
        }
        let mut turn =
            rotation.map_or(Angle::RIGHT, |curve| Angle::from_fixed_degrees(curve.at(lived, seed)));
        if let (Some(curve), Some(clock), 1..) = (spin, clocks.map(word), lived) {
            // The pose has the steady spin already. Under the curve, it is that times the curve's mean so far.
            let behind = if clock & STUCK == 0 { lag >> (8 - CLOCK_BITS) } else { 0 };
            let counts = (i64::from(clock >> FLAG_BITS) - behind).max(0);
            let steady = i128::from(pick(paces, One(seed as i32), Purpose::Spin as u32).0)
                * i128::from(counts);
            // One that has stuck lives on while its clock stands still.
            let spun = if clock & STUCK == 0 {
                lived
            } else {
                ((counts * i64::from(word(AGEING))) >> CLOCK_BITS).max(1)
            };
            let curved = wide_div_signed(
                wide_mul(steady, curve.area(spun, seed).into()),
                i128::from(spun) << 2,
            );
            turn += Angle::from_bits((curved - steady) as u32);
        }
        if turn != Angle::RIGHT {
            (pose.across, pose.down) = (pose.across.rotated(turn), pose.down.rotated(turn));
        }
    }
}

/// `color` with its hue turned, as HSV has it.
fn with_hue_turned(color: Color, degrees: Fx) -> Color {
    let [red, green, blue, alpha] = color.to_array().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    if chroma == 0 {
        return color;
    }
    // A sixth of the circle is as long as the chroma.
    let hue = match most {
        _ if most == red => green - blue,
        _ if most == green => 2 * chroma + blue - red,
        _ => 4 * chroma + red - green,
    } + (degrees / 60 * chroma).round();
    let [red, green, blue] = [5, 3, 1].map(|sixths| {
        let way = (hue + sixths * chroma).rem_euclid(6 * chroma);
        (most - way.min(4 * chroma - way).clamp(0, chroma)) as u8
    });
    Color::rgba(red, green, blue, alpha as u8)
}
