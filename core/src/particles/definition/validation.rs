//! Holding settings to their limits, and to each other.

use super::animation::Property;
use super::area::AreaForm;
use super::family::{MAX_GENERATIONS, Trigger, find_layer, generation, parent_of, trigger_of};
use super::layer::{Emission, Layer};
use super::limits;
use crate::error::{Error, Problem};
use crate::limits::{FirstProblem, Limit, MILLION, either, millionths};
use crate::math::{Fx, Vec2};

impl Layer<'_> {
    /// `value` in fixed point. The builders note a problem under their `name` through this and the next two.
    pub(crate) const fn number(&mut self, name: &'static str, limit: &Limit, value: f64) -> Fx {
        self.range(name, limit, value, value)[0]
    }

    pub(crate) const fn range(
        &mut self,
        name: &'static str,
        limit: &Limit,
        min: f64,
        max: f64,
    ) -> [Fx; 2] {
        self.first_problem.note(name, limit.check_range(min, max));
        [Fx::new(min), Fx::new(max)]
    }

    pub(crate) const fn vector(
        &mut self,
        name: &'static str,
        limit: &Limit,
        x: f64,
        y: f64,
    ) -> Vec2 {
        self.first_problem.note(name, limit.check_pair(x, y));
        Vec2::new(x, y)
    }

    /// The first bad setting, or else the first that does not go with the others. It works in integers, as a
    /// firmware that loads files runs it.
    pub(crate) const fn check(&self) -> FirstProblem {
        let mut first_problem = self.first_problem;
        if self.every_micros.is_some() && !matches!(self.emission, Emission::Burst(_)) {
            first_problem.note("every", Some(Problem::Needs("burst")));
        }
        let at_birth = self.size.start[1].to_bits() as i64 + self.size.variance.to_bits() as i64;
        let at_death = match self.size.end {
            Some([_, end]) => end.to_bits() as i64 + self.size.end_variance.to_bits() as i64,
            None => 0,
        };
        let largest = if at_birth > at_death { at_birth } else { at_death };
        let peak = largest.saturating_mul(self.size.peak_factor().to_bits() as i64);
        let name = if !self.size.keys.is_empty() {
            "size_over_life"
        } else if self.size.end.is_some() {
            "size_end"
        } else {
            "size_variance"
        };
        first_problem.note(name, limits::PEAK_SIZE.check_fixed(peak, 32));
        let needs = [
            (
                self.size.end_variance.to_bits() != 0 && self.size.end.is_none(),
                "size_end_variance",
                "size_end",
            ),
            (
                self.color.end_variance.packed() != 0 && self.color.end.is_none(),
                "color_end_variance",
                "color_end",
            ),
            (
                self.pose.flipbook.is_some() && self.look.shape.as_texture().is_none(),
                "flipbook",
                "texture",
            ),
            (self.pause_micros > 0 && self.cycle_micros == 0, "pause", "cycle"),
            (self.life_variance_micros > 0 && self.life_micros.is_none(), "life_variance", "life"),
            (self.wraps && self.bounds.max.x.to_bits() == Fx::MAX.to_bits(), "at_bounds", "bounds"),
            (
                self.placement.has_texel_color && self.placement.image.is_none(),
                "texel_color",
                "area_image",
            ),
        ];
        if self.has_grains() {
            first_problem.note("grains", self.problem_of_grains());
        }
        if self.placement.arc.1 != u32::MAX
            && !matches!(self.area.form(), AreaForm::Round | AreaForm::RoundEdge)
        {
            first_problem.note("arc", Some(Problem::Needs("area = { disc, ring or ellipse }")));
        }
        if self.total != u32::MAX && matches!(self.emission, Emission::Population(_)) {
            first_problem.note("total", Some(Problem::Clashes("population")));
        }
        let mut curves = self.curves;
        while let [curve, others @ ..] = curves {
            let problem = match (curve.is_over_time, self.family.parent) {
                (true, Some(_)) => Some(Problem::Clashes("parent")),
                (true, _) if self.cycle_or_duration_micros() == 0 => Some(Problem::Needs("cycle")),
                _ => None,
            };
            if problem.is_some() {
                first_problem.note(curve.check().0, problem);
            }
            curves = others;
        }
        if matches!(self.lives_micros(), Some([_, longest]) if longest > 7_200 * MILLION) {
            first_problem.note(
                "life_over_time",
                Some(Problem::OutOfRange("so that no life is over two hours")),
            );
        }
        if let (Emission::Rate(rate), Some(_)) = (self.emission, self.over_time(Property::Rate)) {
            // The peak is rounded up.
            if self.at_peak(Property::Rate, rate) > const { millionths(limits::RATE.max() * 1.001) }
            {
                let problem =
                    Problem::OutOfRange("so that the rate stays within 10000000 per second");
                first_problem.note("rate_over_time", Some(problem));
            }
        }
        let of_a_rate = match self.key_of_early_births() {
            Some(name) if self.total != u32::MAX => {
                first_problem.note("total", Some(Problem::Clashes(name)));
                None
            }
            None if self.pause_micros > 0 => Some("pause"),
            None if self.over_time(Property::Rate).is_some() => Some("rate_over_time"),
            name => name,
        };
        if let (Some(name), false) = (of_a_rate, matches!(self.emission, Emission::Rate(_))) {
            first_problem.note(name, Some(Problem::Needs("rate")));
        }
        let mut index = 0;
        while index < needs.len() {
            if let (true, name, other) = needs[index] {
                first_problem.note(name, Some(Problem::Needs(other)));
            }
            index += 1;
        }
        first_problem
    }

    /// The first setting that makes births before a tick's motion, if there is one.
    pub(crate) const fn key_of_early_births(&self) -> Option<&'static str> {
        if self.is_whole_ticks {
            Some("whole_ticks")
        } else if self.first_burst > 0 {
            Some("first_burst")
        } else if self.counts_the_living() {
            Some("alive")
        } else {
            None
        }
    }

    const fn problem_of_grains(&self) -> Option<Problem> {
        let [across, down] = self.grain_grid();
        if self.bounds.max.x.to_bits() == Fx::MAX.to_bits() {
            Some(Problem::Needs("bounds"))
        } else if self.discs.is_some() {
            Some(Problem::Clashes("collide"))
        } else if self.wraps {
            Some(Problem::Clashes("at_bounds"))
        } else {
            let limit = limits::GRAIN_CELLS;
            either(limit.check_fixed(across as i64, 0), limit.check_fixed(down as i64, 0))
        }
    }
}

/// What is wrong with the place of the layer at `index` in its family.
pub(crate) const fn check_family(layers: &[Layer<'_>], index: usize) -> Option<Error> {
    let layer = &layers[index];
    let parent = parent_of(layers, index);
    let is_taken = match layer.family.name {
        Some(name) => !matches!(find_layer(layers, name), Some(first) if first == index),
        None => false,
    };
    let (name, problem) = if is_taken {
        ("name", Problem::Taken)
    } else if layer.family.parent.is_some() && parent.is_none() {
        ("parent", Problem::OutOfRange("the `name` of another layer"))
    } else if generation(layers, index) > MAX_GENERATIONS {
        ("parent", Problem::OutOfRange("at most 4 generations from a layer that has none"))
    } else if let Some(parent) = parent {
        if matches!(layer.emission, Emission::Population(_)) {
            ("population", Problem::Clashes("parent"))
        } else if matches!(layer.emission, Emission::Distance(_)) {
            ("rate_over_distance", Problem::Clashes("parent"))
        } else if layer.total != u32::MAX {
            ("total", Problem::Clashes("parent"))
        } else if layer.is_local {
            ("space", Problem::Clashes("parent"))
        } else if let Some(name) = layer.key_of_early_births() {
            (name, Problem::Clashes("parent"))
        } else if layer.pause_micros > 0 {
            ("pause", Problem::Clashes("parent"))
        } else if layer.delay_spread_micros > 0 {
            ("delay", Problem::OutOfRange("one number, in a layer that has a `parent`"))
        } else if layer.family.trigger.is_some() && trigger_of(layer).is_none() {
            ("on", Problem::Clashes(if layer.every_micros.is_some() { "every" } else { "rate" }))
        } else if trigger_of(layer).is_some() && layer.delay_micros > 0 {
            ("delay", Problem::Needs("every"))
        } else if matches!(layer.family.trigger, Some(Trigger::Collision))
            && layers[parent].colliders.is_empty()
        {
            ("on", Problem::OutOfRange("something that happens: the parent has no `colliders`"))
        } else {
            return None;
        }
    } else if layer.family.trigger.is_some() {
        ("on", Problem::Needs("parent"))
    } else if layer.family.inherits_color {
        ("inherit_color", Problem::Needs("parent"))
    } else {
        return None;
    };
    Some(Error::Setting { layer: Some(index), name, problem })
}
