//! The keys of a layer's sub-emitters, colliders, poses and finer looks.

use bumpalo::Bump;
use pyrotick::{Collider, Color, Flipbook, Layer, Trigger};

use super::code::{Code, code, slice};
use super::layer_keys::{Reader, ranged, single};
use super::values::{Amount, Read};
use crate::color_text::has_alpha;
use crate::document::Value;
use crate::error::Fault;

/// A key that is `true` or `false`, for a builder with no argument.
macro_rules! flag {
    ($builder:ident) => {
        (stringify!($builder), |layer, value, _| {
            Ok(if value.flag()? { code!(layer.$builder()) } else { layer })
        })
    };
}

/// A key whose value, read into the arena by the method `$form`, is the builder's one argument.
macro_rules! kept {
    ($builder:ident, $form:ident) => {
        (stringify!($builder), |layer, value, arena| {
            let argument = value.$form(arena)?;
            Ok(code!(layer.$builder(argument)))
        })
    };
}

pub(super) const RICH_KEYS: &[(&str, Reader)] = &[
    kept!(name, name),
    kept!(parent, name),
    single!(on, trigger),
    flag!(inherit_color),
    single!(inherit_velocity, number),
    ("space", |layer, value, _| {
        let is_local = value.choice([("world", false), ("local", true)])?;
        Ok(if is_local { code!(layer.local_space()) } else { layer })
    }),
    flag!(whole_ticks),
    single!(life_variance, number),
    kept!(colliders, colliders),
    single!(size_variance, number),
    ranged!(size_end, size_end_between),
    single!(size_end_variance, number),
    kept!(palette, colors),
    kept!(gradient, colors),
    single!(color_variance, variance),
    single!(color_end, color),
    single!(color_end_variance, variance),
    ("twinkle", |layer, value, _| {
        let [depth, rate] = value.fields([("depth", Some(0.7)), ("rate", Some(3.0))])?;
        Ok(code!(layer.twinkle(depth, rate)))
    }),
    ("glow", |layer, value, _| {
        let [size, strength] = value.fields([("size", Some(4.0)), ("strength", Some(0.3))])?;
        Ok(code!(layer.glow(size, strength)))
    }),
    ("trail", trail),
    ranged!(rotation, rotation_between),
    ranged!(rotation_end, rotation_end_between),
    flag!(rotation_from_direction),
    flag!(align),
    single!(stretch, number),
    ranged!(spin, spin_between),
    ranged!(tumble, tumble_between),
    single!(aspect, number),
    ("deform", |layer, value, _| {
        let [stretch, shear] = value.fields([("stretch", Some(0.0)), ("shear", Some(0.0))])?;
        Ok(code!(layer.deform(stretch, shear)))
    }),
    flag!(mirror),
    single!(flipbook, flipbook),
];

fn trail<'a>(layer: Code<Layer<'a>>, value: &Value, _: &'a Bump) -> Read<Layer<'a>> {
    let table = value.table("a table such as { time = 0.5 }", &["time", "width", "points"])?;
    let (time, width) = (value.field("time", None)?, value.field("width", Some(1.0))?);
    let points = table.get("points").map_or(Ok(8.into()), Value::count)?;
    Ok(code!(layer.trail(time, width, points)))
}

impl Value {
    fn name<'a>(&self, arena: &'a Bump) -> Read<&'a str> {
        let text = self.as_text().ok_or_else(|| self.expected("a name in quotes"))?;
        Ok(Code::from(&*arena.alloc_str(text)))
    }

    fn trigger(&self) -> Read<Trigger> {
        self.choice([
            ("birth", code!(Trigger::Birth)),
            ("collision", code!(Trigger::Collision)),
            ("death", code!(Trigger::Death)),
        ])
    }

    fn colors<'a>(&self, arena: &'a Bump) -> Read<&'a [Color]> {
        let colors = self.as_list().ok_or_else(|| self.expected("a list of colours"))?;
        Ok(slice(arena, colors.iter().map(Self::color).collect::<Result<_, _>>()?))
    }

    /// A colour whose alpha, if it is left out, does not vary.
    fn variance(&self) -> Read<Color> {
        let color = self.color()?.value;
        Ok(if self.as_text().is_some_and(has_alpha) { color } else { color.with_alpha(0) }.into())
    }

    fn flipbook(&self) -> Read<Flipbook> {
        match self.number() {
            Ok(rate) => Ok(code!(Flipbook::rate(rate))),
            Err(_) => {
                self.choice([("life", code!(Flipbook::LIFE)), ("random", code!(Flipbook::RANDOM))])
            }
        }
    }

    fn colliders<'a>(&self, arena: &'a Bump) -> Read<&'a [Collider]> {
        Ok(slice(arena, self.one_or_more().iter().map(Self::collider).collect::<Result<_, _>>()?))
    }

    fn collider(&self) -> Read<Collider> {
        let form = "tables such as { line = [0, 580, 800, 580] }";
        let table =
            self.table(form, &["line", "box", "circle", "at", "then", "bounce", "friction"])?;
        let collider = match ["line", "box", "circle", "at"].map(|key| table.get(key)) {
            [Some(line), None, None, None] => {
                let [x1, y1, x2, y2] = line.numbers("{ line = [x1, y1, x2, y2] }")?;
                code!(Collider::line(x1, y1, x2, y2))
            }
            [None, Some(edges), None, None] => {
                let [left, top, right, bottom] =
                    edges.numbers("{ box = [left, top, right, bottom] }")?;
                code!(Collider::rectangle(left, top, right, bottom))
            }
            [None, None, Some(radius), Some(centre)] => {
                let ([x, y], radius) = (centre.numbers("{ at = [x, y] }")?, radius.number()?);
                code!(Collider::circle(x, y, radius))
            }
            _ => {
                return Err(Fault::new(
                    self.at,
                    "must each have a `line`, a `box`, or a `circle` with its `at`",
                ));
            }
        };
        let choices = [("bounce", None), ("stick", Some(true)), ("die", Some(false))];
        let sticks = table.get("then").map(|then| then.choice(choices)).transpose()?.flatten();
        match (sticks, table.entry("bounce").or(table.entry("friction"))) {
            (None, _) => {
                let (bounce, friction) =
                    (self.field("bounce", Some(0.5))?, self.field("friction", Some(0.0))?);
                Ok(code!(collider.bounce(bounce, friction)))
            }
            (Some(_), Some(entry)) => Err(Fault::new(
                entry.at,
                format!("has a `{}` where nothing bounces; remove it, or `then`", entry.key),
            )),
            (Some(true), None) => Ok(code!(collider.stick())),
            (Some(false), None) => Ok(code!(collider.die())),
        }
    }
}
