//! What a birth takes from the curves over its emitter's cycle.

use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, Birth, Layer, Overrides, Property, value_over_time,
};
use crate::particles::state::Needs;

const PROPERTIES: [Property; 7] = {
    use Property::{Area, AreaX, AreaY, Direction, Life, Size, Speed};
    [Direction, Life, Speed, Size, Area, AreaX, AreaY]
};

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.has_curve(&PROPERTIES, true)
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE
        .and_if(is_used(layer), Needs::GENERAL_PATH)
        .and_if(layer.over_time(Property::Size).is_some(), Needs::SIZE)
}

pub(crate) fn apply(baked: &BakedLayer<'_>, birth: &Birth, overrides: &mut Overrides) {
    if !is_used(baked.layer) {
        return;
    }
    let [turn, factors @ ..] =
        PROPERTIES.map(|it| value_over_time(baked, it, &birth.time, birth.seed.0));
    let [life, speed, size, area, x, y] = factors.map(|factor| factor.unwrap_or(Fx::ONE));
    (overrides.life_factor, overrides.size_factor) = (life, size);
    overrides.speed_factor *= speed;
    overrides.area_factors = Vec2 { x, y } * area;
    overrides.turn += turn.map_or(Angle::RIGHT, Angle::from_fixed_degrees);
}
