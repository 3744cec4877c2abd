//! The keys of a layer. Each has the name of the builder that it calls.

use bumpalo::Bump;
use pyrotick::{Area, Blend, ColorKey, Layer, Shape, SizeKey, WhenFull};

use super::code::{Code, code, slice};
use super::force_keys::FORCE_KEYS;
use super::rich_keys::RICH_KEYS;
use super::texture_keys::with_texture;
use super::values::{Amount, Read};
use crate::document::Value;

pub(super) type Reader = for<'a> fn(Code<Layer<'a>>, &Value, &'a Bump) -> Read<Layer<'a>>;

/// A key whose value, read by the method `$form`, is the builder's one argument.
macro_rules! single {
    ($builder:ident, $form:ident) => {
        (stringify!($builder), |layer, value, _| {
            let argument = value.$form()?;
            Ok(code!(layer.$builder(argument)))
        })
    };
}

/// A key that takes a number or a range.
macro_rules! ranged {
    ($builder:ident, $between:ident) => {
        (stringify!($builder), |layer, value, _| {
            Ok(match value.amount()? {
                Amount::Fixed(amount) => code!(layer.$builder(amount)),
                Amount::Between(min, max) => code!(layer.$between(min, max)),
            })
        })
    };
}

pub(super) use {ranged, single};

/// A key that takes a list of numbers, one for each argument.
macro_rules! listed {
    ($builder:ident, $($part:ident),*) => {
        (stringify!($builder), |layer, value, _| {
            let [$($part),*] = value.numbers(stringify!([$($part),*]))?;
            Ok(code!(layer.$builder($($part),*)))
        })
    };
}

/// Every key of a layer, with its reader. The forces are read together, afterwards.
pub(super) fn layer_keys() -> impl Iterator<Item = (&'static str, Reader)> {
    let forces = FORCE_KEYS.iter().map(|(key, _)| (*key, (|layer, _, _| Ok(layer)) as Reader));
    BASIC_KEYS.iter().chain(RICH_KEYS).copied().chain(forces)
}

const BASIC_KEYS: &[(&str, Reader)] = &[
    single!(rate, number),
    single!(burst, count),
    single!(every, number),
    single!(population, count),
    single!(delay, number),
    single!(duration, number),
    single!(capacity, count),
    single!(when_full, when_full),
    single!(area, area),
    listed!(offset, x, y),
    ranged!(life, life_between),
    ranged!(direction, direction_between),
    ranged!(speed, speed_between),
    ranged!(velocity_x, velocity_x_between),
    ranged!(velocity_y, velocity_y_between),
    listed!(gravity, x, y),
    listed!(wind, x, y),
    single!(drag, number),
    listed!(bounds, left, top, right, bottom),
    ranged!(depth, depth_between),
    single!(shape, shape),
    ("texture", with_texture),
    ("frames", with_texture),
    ("pivot", with_texture),
    ("filter", with_texture),
    ("texture_alpha", with_texture),
    ("texture_aspect", with_texture),
    single!(blend, blend),
    ranged!(size, size_between),
    ("size_over_life", size_over_life),
    single!(size_ease, ease),
    ("color", color),
    ("color_over_life", color_over_life),
    single!(color_ease, ease),
];

/// Keys of which a layer takes only one, since each would undo the others.
pub(super) const RIVAL_KEYS: &[&[&str]] =
    &[&["rate", "burst", "population"], &["color", "palette", "gradient"], &["shape", "texture"]];

fn size_over_life<'a>(layer: Code<Layer<'a>>, value: &Value, arena: &'a Bump) -> Read<Layer<'a>> {
    let keys = value
        .curve(|time, value| value.number().map(|factor| code!(SizeKey::new(time, factor))))?;
    let keys = slice(arena, keys);
    Ok(code!(layer.size_over_life(keys)))
}

fn color<'a>(layer: Code<Layer<'a>>, value: &Value, _: &'a Bump) -> Read<Layer<'a>> {
    if value.as_text() == Some("random") {
        return Ok(code!(layer.color_random()));
    }
    if value.as_list().is_none() {
        return value.color().map(|color| code!(layer.color(color)));
    }
    let [one, other] = value.items(r#"a colour, two colours to mix at random, or "random""#)?;
    let (one, other) = (one.color()?, other.color()?);
    Ok(code!(layer.color_between(one, other)))
}

fn color_over_life<'a>(layer: Code<Layer<'a>>, value: &Value, arena: &'a Bump) -> Read<Layer<'a>> {
    let keys =
        value.curve(|time, value| value.color().map(|color| code!(ColorKey::new(time, color))))?;
    let keys = slice(arena, keys);
    Ok(code!(layer.color_over_life(keys)))
}

impl Value {
    fn when_full(&self) -> Read<WhenFull> {
        self.choice([
            ("drop-new", code!(WhenFull::DropNew)),
            ("replace-oldest", code!(WhenFull::ReplaceOldest)),
        ])
    }

    fn area(&self) -> Read<Area> {
        if self.as_text() == Some("point") {
            return Ok(code!(Area::POINT));
        }
        let form = r#""point" or a table such as { disc = 20 }"#;
        let entry = self.variant(form, &["line", "box", "disc", "ring"])?;
        let value = &entry.value;
        match entry.key.as_str() {
            "line" => {
                value.numbers("{ line = [across, down] }").map(|[x, y]| code!(Area::line(x, y)))
            }
            "box" => value
                .numbers("{ box = [width, height] }")
                .map(|[x, y]| code!(Area::rectangle(x, y))),
            "disc" => value.number().map(|radius| code!(Area::disc(radius))),
            _ => Ok(match value.amount()? {
                Amount::Fixed(radius) => code!(Area::ring(radius, radius)),
                Amount::Between(inner, outer) => code!(Area::ring(inner, outer)),
            }),
        }
    }

    fn shape(&self) -> Read<Shape<'static>> {
        if self.as_table().is_some() {
            let aspect = self.variant("{ rectangle = 2 }", &["rectangle"])?.value.number()?;
            return Ok(code!(Shape::rectangle(aspect)));
        }
        self.choice([
            ("disc", code!(Shape::DISC)),
            ("glow", code!(Shape::GLOW)),
            ("square", code!(Shape::SQUARE)),
            ("ring", code!(Shape::RING)),
            ("halo", code!(Shape::HALO)),
            ("triangle", code!(Shape::TRIANGLE)),
            ("star", code!(Shape::STAR)),
            ("flower", code!(Shape::FLOWER)),
            ("snowflake", code!(Shape::SNOWFLAKE)),
            ("petal", code!(Shape::PETAL)),
            ("leaf", code!(Shape::LEAF)),
            ("streak", code!(Shape::STREAK)),
            ("ribbon", code!(Shape::RIBBON)),
        ])
    }

    fn blend(&self) -> Read<Blend> {
        self.choice([
            ("alpha", code!(Blend::ALPHA)),
            ("add", code!(Blend::ADD)),
            ("premultiplied", code!(Blend::PREMULTIPLIED)),
            ("multiply", code!(Blend::MULTIPLY)),
            ("screen", code!(Blend::SCREEN)),
        ])
    }
}
