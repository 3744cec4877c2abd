//! What a birth takes from the curves over its emitter's cycle.

use crate::limits::{MILLION, ticks};
use crate::math::wide::wide_div;
use crate::math::{Angle, Fx};
use crate::particles::definition::{BakedLayer, Birth, CURVE_END, Layer, Overrides, Property};
use crate::particles::state::Needs;

const PROPERTIES: &[Property] =
    &[Property::Life, Property::Speed, Property::Size, Property::Direction, Property::Area];

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.has_curve(PROPERTIES, true)
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE
        .and_if(is_used(layer), Needs::GENERAL_PATH)
        .and_if(layer.over_time(Property::Size).is_some(), Needs::SIZE)
}

pub(crate) fn apply(baked: &BakedLayer<'_>, birth: &Birth, overrides: &mut Overrides) {
    let (layer, tick_rate, [age, moment]) = (baked.layer, baked.scope.tick_rate, birth.time);
    if !is_used(layer) {
        return;
    }
    // Times are in millionths of a tick.
    let whole_ticks = age.saturating_sub(ticks(layer.delay_micros, tick_rate));
    let time = u64::from(whole_ticks) * MILLION + ((u64::from(moment) * MILLION) >> 16);
    let cycle = u64::from(layer.cycle_or_duration_micros()) * u64::from(tick_rate);
    let phase = wide_div(u128::from(time % cycle) * CURVE_END as u128, cycle.into()) as i64;
    let value = |property| layer.over_time(property).map(|curve| curve.at(phase, birth.seed.0));
    let factor = |property| value(property).unwrap_or(Fx::ONE);
    overrides.life_factor = factor(Property::Life);
    overrides.speed_factor *= factor(Property::Speed);
    overrides.size_factor = factor(Property::Size);
    overrides.area_factor = factor(Property::Area);
    overrides.turn += value(Property::Direction).map_or(Angle::RIGHT, Angle::from_fixed_degrees);
}
