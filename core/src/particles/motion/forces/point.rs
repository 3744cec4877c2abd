//! What the forces that act from a point have in common.

use crate::error::Problem;
use crate::math::Fx;
use crate::particles::definition::{ForceContext, limits};
use crate::particles::lane_math::{UNIT, UNIT_BITS, rotated};
use crate::particles::motion::update::Particle;
use crate::particles::state::Needs;
use crate::simd::Lanes;

pub(crate) const fn check_radius(radius: f64) -> Option<Problem> {
    if radius == f64::INFINITY { None } else { limits::RADIUS.check(radius) }
}

/// A point that is measured from the emitter.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    half: [i32; 2],
    turns: bool,
}

impl Point {
    pub(crate) const EMITTER: Self = Self { half: [0; 2], turns: false };

    pub(crate) fn new(x: Fx, y: Fx, context: &ForceContext) -> Self {
        Self { half: [x.to_bits() >> 1, y.to_bits() >> 1], turns: context.needs.has(Needs::TURN) }
    }
}

impl<L: Lanes> Particle<L> {
    /// Half the way to it from a point near its origin. All of the way might not fit.
    #[inline(always)]
    pub(crate) fn half_way_from(&self, point: Point) -> [L; 2] {
        let ([x, y], [from_x, from_y]) = (self.place, self.origin);
        let mut half = [x.splat(point.half[0]), x.splat(point.half[1])];
        if point.turns {
            half = rotated(half, self.turn);
        }
        [(x >> 1) - (from_x >> 1) - half[0], (y >> 1) - (from_y >> 1) - half[1]]
    }
}

/// Strength that falls evenly with distance.
#[derive(Clone, Copy)]
pub(crate) struct Falloff {
    half_radius: i32,
    /// Brings the half radius under 2¹⁵.
    shift: u32,
    slope: i32,
}

impl Falloff {
    pub(crate) fn new(radius: Fx) -> Self {
        let half_radius = (radius.to_bits() / 2).max(1);
        let shift = 17_u32.saturating_sub(half_radius.leading_zeros());
        let slope = if radius == Fx::MAX { 0 } else { (1 << 30) / (half_radius >> shift) };
        Self { half_radius, shift, slope }
    }

    /// From [`UNIT`] down to 0.
    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, half_distance: L) -> L {
        let way = half_distance.min(half_distance.splat(self.half_radius)) >> self.shift;
        way.splat(UNIT) - ((way * self.slope + (UNIT - 1)) >> UNIT_BITS)
    }
}
