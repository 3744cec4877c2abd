//! Tells cheaply which particles cannot reach the rows in view. A frame that is drawn in strips lists a layer for
//! each of them, and would otherwise work out every sprite every time.
//!
//! Lengths are in 256ths of a pixel, and factors in Q16.16. All bounds err on the large side.

use super::fast::first_within;
use crate::math::{Fx, scaled};
use crate::particles::definition::{Layer, Property, View};
use crate::particles::state::{CLOCK_BITS, Needs, Region, VX, VY, X, Y};

const ONE: i32 = Fx::ONE.to_bits();

/// Finds the particles whose sprites may show.
pub(super) struct Sieve<'a> {
    ys: &'a [u32],
    /// The least and the greatest y at which one that stands still may show, in the bits of places.
    rows: [i32; 2],
    /// How much of its way a sprite may lie from its particle, in counts of a clock.
    counts: i32,
    ways: Ways<'a>,
}

/// What tells how far particles went in the last tick.
enum Ways<'a> {
    Between { places: [&'a [u32]; 2], previous: [&'a [u32]; 2] },
    Velocities { velocities: [&'a [u32]; 2], wind: i32 },
}

impl<'a> Sieve<'a> {
    /// For the layer's sprites in their poses.
    pub(super) fn of_particles(layer: &Layer<'_>, region: &'a Region<&[u32]>, view: &View) -> Self {
        let ([stretch, shear], shape) =
            (layer.pose.deformation.map(Fx::to_bits), &layer.look.shape);
        let [pivot_x, pivot_y] = shape.pivot().to_bits().map(|part| ONE + part.abs());
        // As shares of half the size, in 256ths: the sprite's own half axes, and what its pivot adds to them.
        let wide = scaled((ONE + stretch + 255) >> 8, pivot_x);
        let tall =
            (shear >> 8) + scaled((ONE + stretch + 255) >> 8, layer.pose.aspect.to_bits()) + 2;
        let tall = [shape.aspect().to_bits(), pivot_y, peak(layer, Property::Aspect)]
            .into_iter()
            .fold(tall, |tall, factor| scaled(tall, factor) + 1);
        // No turn reaches farther than the diagonal, unless the axes lean towards each other.
        let corner = if shear == 0 { wide.max(tall) + wide.min(tall) / 2 } else { wide + tall };
        let mut sieve = Self::new(layer, region, view, corner.min(i32::MAX >> 8) << 8);
        let counts = layer.stretch_counts(view.tick_rate);
        if counts > 0 {
            let growth = most_growth(layer, region).max(ONE);
            sieve.counts += scaled(scaled(counts, wide << 8) + 1, growth) + 1;
        }
        sieve
    }

    /// For upright sprites that are `factor` times as large as the layer's.
    pub(super) fn new(
        layer: &Layer<'_>,
        region: &'a Region<&[u32]>,
        view: &View,
        factor: i32,
    ) -> Self {
        let (size, needs) = (&layer.size, region.plan.extent.needs);
        let end = size.end.map_or(Fx::ZERO, |[_, most]| most + size.end_variance);
        let largest = ((size.start[1] + size.variance).max(end).to_bits() >> 9) + 2;
        let reach = [
            size.peak_factor().to_bits() + 256,
            most_in(region, Needs::SCALE),
            most_growth(layer, region),
            factor,
        ]
        .into_iter()
        .fold(largest, |reach, factor| scaled(reach, factor) + 1);
        let reach = Fx::from_bits(reach.min(i32::MAX >> 8) << 8);
        let pair = |x, y| [region.column(x), region.column(y)];
        let ways = match needs.index_of(Needs::PREVIOUS) {
            Some(x) => Ways::Between { places: pair(X, Y), previous: pair(x, x + 1) },
            None => {
                let wind = region.plan.physics.wind.map(|part| (part >> 8).abs() + 1);
                Ways::Velocities { velocities: pair(VX, VY), wind: wind[0] + wind[1] }
            }
        };
        let rows = match reach.to_bits() < i32::MAX >> 1 {
            true => [(view.area.min.y - reach).to_bits(), (view.area.max.y + reach).to_bits()],
            false => [i32::MIN, i32::MAX],
        };
        Self {
            ys: region.column(Y),
            rows,
            counts: if view.lag == 0 { 0 } else { 1 << CLOCK_BITS },
            ways,
        }
    }

    /// The first particle from `at` on that may show.
    pub(super) fn next(&self, at: usize) -> Option<usize> {
        if self.counts == 0 {
            return Some(at + first_within(self.ys.get(at..)?, self.rows)?);
        }
        (at..self.ys.len()).find(|&index| {
            let y = self.ys[index] as i32 >> 8;
            self.may_show(index, y, y)
        })
    }

    /// Whether the particle at `index` may show, if it had a sprite at each y from `top` to `bottom`.
    #[cfg_attr(not(smallest), inline(always))]
    pub(super) fn may_show(&self, index: usize, top: i32, bottom: i32) -> bool {
        let gap = ((self.rows[0] >> 8) - bottom).max(top - (self.rows[1] >> 8)) - 1;
        if gap <= 0 || self.counts == 0 {
            return gap <= 0;
        }
        let at = |column: &[u32]| column[index] as i32;
        let way = match self.ways {
            Ways::Between { places: [x, y], previous: [last_x, last_y] } => {
                (at(x).wrapping_sub(at(last_x)) >> 8).abs()
                    + (at(y).wrapping_sub(at(last_y)) >> 8).abs()
            }
            Ways::Velocities { velocities: [x, y], wind } => {
                (at(x) >> 16).abs() + (at(y) >> 16).abs() + wind
            }
        } + 4;
        // Beyond these the product would not fit.
        (way | self.counts) >> 15 != 0 || way * self.counts >= gap << CLOCK_BITS
    }
}

/// The most that curves multiply a particle's size by.
fn most_growth(layer: &Layer<'_>, region: &Region<&[u32]>) -> i32 {
    scaled((most_in(region, Needs::SIZE) >> 8) + 1, peak(layer, Property::Size)).min(i32::MAX >> 9)
        * 256
        + 256
}

fn peak(layer: &Layer<'_>, property: Property) -> i32 {
    layer.over_life(property).map_or(ONE, |curve| curve.peak.to_bits())
}

/// The greatest factor in an optional column.
fn most_in(region: &Region<&[u32]>, need: Needs) -> i32 {
    let column = region.plan.extent.needs.index_of(need).map(|index| region.column(index));
    column.map_or(ONE, |factors| factors.iter().fold(0, |most, &factor| most.max(factor as i32)))
}
