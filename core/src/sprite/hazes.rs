//! The soft shapes, which fade to nothing at ±1 and so need no edge.
//!
//! They take u and v in 2¹⁴ths, and work in the 2¹⁵ths of [`Halves::times`].

use super::Shape;
use super::pieces::{Content, Patch, Picture};
use crate::simd::Halves;

const BITS: u32 = 14;
const ONE: i16 = 1 << BITS;
/// Just under 1, in 2¹⁵ths.
const FULL: i16 = i16::MAX;

const fn q(value: f64) -> i16 {
    (value * ONE as f64) as i16
}

/// How far a place is from the middle, up to 1, in 2¹⁵ths.
#[inline(always)]
fn distance<H: Halves>(place: H) -> H {
    place.abs().min(place.splat(ONE - 1)) << 1
}

/// 1 - u² - v², and not under 0, in 2¹⁵ths.
#[inline(always)]
fn inside<H: Halves>(u: H, v: H) -> H {
    (u.splat(FULL >> 2) - u.times(u) - v.times(v)).max(u.splat(0)) << 2
}

/// Declares each haze by its density in 2¹⁵ths, and the function that fills a patch with it.
macro_rules! hazes {
    ($($fill:ident: $haze:ident($u:ident, $v:ident), is_round: $is_round:literal, $density:block)*) => {$(
        #[derive(Clone, Copy)]
        struct $haze;

        impl Picture for $haze {
            const BITS: u32 = BITS;
            const IS_ROUND: bool = $is_round;

            #[inline(always)]
            fn coverage<H: Halves>(&self, $u: H, $v: H) -> H {
                $u.splat(256).times($density)
            }
        }

        pub(super) fn $fill(_: &Shape<'_>, patch: &mut Patch<'_>) -> Content {
            patch.fill($haze)
        }
    )*};
}

hazes! {
    glow: Glow(u, v), is_round: true, {
        let inside = inside(u, v);
        inside.times(inside).times(inside)
    }

    streak: Streak(u, v), is_round: false, {
        // Half of a round glow in front of 0.6, and a long half behind it.
        let ahead = u.clamp(-ONE, ONE) - q(0.6);
        let behind = ahead.times(u.splat(-2 * q(0.625)));
        let ahead = ahead.max(u.splat(0));
        let inside = inside(((ahead << 1) + (ahead >> 1)).max(behind), v);
        inside.times(inside)
    }

    ribbon: Ribbon(u, v), is_round: false, {
        let across = inside(v.splat(0), v);
        across.times(across).times(u.splat(FULL) - distance(u))
    }

    halo: Halo(u, v), is_round: true, {
        // Brightest at a radius of 0.85, with a long fall inwards and a short one outwards.
        let inside = inside(u, v);
        let squared = (u.splat(FULL) - inside).min(u.splat(2 * q(0.719)));
        let rise = squared + squared.times(u.splat(2 * q(0.39)));
        let fall = inside.min(u.splat(2 * q(0.2777))).times(u.splat(2 * q(0.9))) << 2;
        let lack = u.splat(FULL) - rise.times(rise).times(rise).min(fall);
        u.splat(FULL) - lack.times(lack)
    }
}

/// How much of a glow's radius, out of 256, can change a pixel, if its strongest channel has this `level`.
/// Beyond that, it would add less than half a level. Large glows are mostly faint, so this skips much of them.
pub(super) fn glow_reach(level: u8) -> i32 {
    static REACHES: [u8; 256] = {
        let (mut reaches, mut level, mut reach) = ([0; 256], 1, 0);
        while level < 256 {
            let inside: u64 = (1 << 16) - (reach + 1) * (reach + 1);
            // Coverage is rounded before it is used, by up to half a 256th.
            if (inside.pow(3) + (1 << 39)) * level as u64 >= 1 << 47 {
                reach += 1;
            } else {
                (reaches[level], level) = (reach as u8, level + 1);
            }
        }
        reaches
    };
    i32::from(REACHES[usize::from(level)]) + 1
}
