//! The keys that are curves of numbers, over a particle's life or over its emitter's cycle.

use bumpalo::Bump;
use pyrotick::particles::limits;
use pyrotick::{CurveKey, Layer};

use super::form::Form;
use super::layer_key;
use super::row::{Builder, Key};
use super::setting::{Read, Setting};
use crate::code::{Code, code, slice};
use crate::text::Table;

macro_rules! curve {
    ($name:expr, $constructor:ident, $property:ident) => {{
        use pyrotick::{Curve, Property};
        const VALUE: Form = Form::number(Property::$property.limit());
        Key {
            curve: Some(|keys| {
                let property = code!(Property::$property);
                code!(Curve::$constructor(property, keys))
            }),
            ..Key::new($name, Form::Either(&[Form::Curve(&VALUE), Form::Ranged]))
        }
    }};
}

macro_rules! over_life {
    ($name:ident, $property:ident) => {
        super::curves::curve!(concat!(stringify!($name), "_over_life"), over_life, $property)
            .over_life()
    };
}

macro_rules! over_time {
    ($name:ident, $property:ident) => {
        curve!(concat!(stringify!($name), "_over_time"), over_time, $property)
    };
}

pub(super) use {curve, over_life};

pub(super) const KEYS: &[Key] = &[
    over_life!(speed, Speed).help("Multiplies how far a particle's own velocity takes it."),
    over_life!(direction, Direction).help("Turns a particle's own travel clockwise."),
    over_life!(gravity, Gravity).needs_one_of(&["gravity"]).help("Multiplies `gravity`."),
    over_life!(wind, Wind).needs_one_of(&["wind"]).help("Multiplies `wind`."),
    over_life!(wind_x, WindX)
        .needs_one_of(&["wind"])
        .help("Multiplies its part to the right alone."),
    over_life!(wind_y, WindY).needs_one_of(&["wind"]).help("Multiplies its part downwards alone."),
    over_life!(drag, Drag).needs_one_of(&["drag"]).help("Multiplies `drag`."),
    over_life!(width, Width).help("Multiplies the width of a sprite, and leaves its height."),
    over_life!(aspect, Aspect).help("Multiplies the height of a sprite."),
    over_life!(rotation, Rotation).help("Is added to the rotation."),
    over_life!(spin, Spin).needs_one_of(&["spin"]).help("Multiplies `spin`."),
    over_life!(opacity, Opacity).help("Multiplies the opacity."),
    over_life!(radial, Radial).needs_one_of(&["radial"]).help("Multiplies `radial`."),
    over_life!(tangential, Tangential)
        .needs_one_of(&["tangential"])
        .help("Multiplies `tangential`."),
    over_life!(attractor, Attractor).needs_one_of(&["attractor"]).help("Multiplies `attractor`."),
    over_life!(vortex, Vortex).needs_one_of(&["vortex"]).help("Multiplies `vortex`."),
    over_life!(turbulence, Turbulence)
        .needs_one_of(&["turbulence"])
        .help("Multiplies `turbulence`."),
    over_life!(gusts, Gusts).needs_one_of(&["gusts"]).help("Multiplies `gusts`."),
    over_life!(sway, Sway).needs_one_of(&["sway"]).help("Multiplies `sway`."),
    over_time!(rate, Rate)
        .help("Multiplies `rate`. The births add up to the area under the curve."),
    over_time!(life, Life).help("Multiplies the life of each birth."),
    over_time!(speed, Speed).help("Multiplies the speed of each launch."),
    over_time!(size, Size).help("Multiplies the size of each birth."),
    over_time!(direction, Direction).help("Is added to the direction of each launch."),
    over_time!(area, Area)
        .needs_one_of(&["area", "area_image"])
        .help("Multiplies the size of the area."),
    over_time!(area_x, AreaX)
        .needs_one_of(&["area", "area_image"])
        .help("Multiplies its width alone."),
    over_time!(area_y, AreaY)
        .needs_one_of(&["area", "area_image"])
        .help("Multiplies its height alone."),
    over_time!(start_age, StartAge)
        .needs_one_of(&["start_age"])
        .help("Multiplies the `start_age` of each birth."),
    number!(cycle, limits::PERIOD)
        .or_else("the duration")
        .needs_one_of(&[
            "rate_over_time",
            "life_over_time",
            "speed_over_time",
            "size_over_time",
            "direction_over_time",
            "area_over_time",
            "area_x_over_time",
            "area_y_over_time",
            "start_age_over_time",
            "pause",
        ])
        .help("How long the curves over time take, before they start again."),
    number!(pause, limits::TIME)
        .or(0.0)
        .help("A rest after each `cycle`, in which a `rate` makes no births."),
];

/// The fields of [`Form::Ranged`]. What they come to has to be within the range of their key.
pub(super) const RANGED: &[Key] = &[
    Key::new("curve", Form::Curve(&Form::number(limits::CURVE_VALUE)))
        .required()
        .help("The curve, on which 0 stands for `low` and 1 for `high`."),
    Key::new("low", Form::range(limits::CURVE_VALUE))
        .or(0.0)
        .help("Each particle draws its own from a range."),
    Key::new("high", Form::range(limits::CURVE_VALUE))
        .or(1.0)
        .help("The same, with a draw of its own."),
    Key::new("relative", Form::Flag).help("Measures `high` from `low`."),
    Key::new("per_cycle", Form::Flag)
        .help("Over time, lets the emitter draw the two once in each cycle, for all its births."),
];

/// Gives `layer` the curves among its `settings`.
pub(crate) fn apply<'a>(
    layer: Code<Layer<'a>>,
    settings: &'a Table,
    arena: &'a Bump,
) -> Read<Layer<'a>> {
    let mut curves = Vec::new();
    for entry in &settings.0 {
        let Some(key @ Key { curve: Some(build), .. }) = layer_key(&entry.key) else { continue };
        let setting = Setting::checked(key, entry, arena)?;
        if setting.is_table() {
            let [low, high] = ["low", "high"].map(|name| Code::array(setting.field(name).range()));
            let curve = build(keys(setting.field("curve")));
            let mut curve = code!(curve.between(low, high));
            if setting.field("relative").flag() {
                curve = code!(curve.relative());
            }
            if setting.field("per_cycle").flag() {
                curve = code!(curve.per_cycle());
            }
            curves.push(curve);
        } else if matches!(key.builder, Builder::None) {
            curves.push(build(keys(setting)));
        }
    }
    if curves.is_empty() {
        return Ok(layer);
    }
    let curves = slice(arena, curves);
    Ok(code!(layer.curves(curves)))
}

fn keys(setting: Setting<'_>) -> Code<&[CurveKey]> {
    setting.curve(|time, value| {
        let value = value.number();
        code!(CurveKey::new(time, value))
    })
}
