//! The keys of a layer that are forces. Each has the name of its constructor.

use bumpalo::Bump;
use pyrotick::{Force, Layer, Vec2};

use super::code::{Code, code, slice};
use super::values::Read;
use crate::document::{Table, Value};
use crate::error::Fault;

type Reader = for<'a> fn(&Value, &'a Bump) -> Read<Force<'a>>;

/// In the order in which they act, however they are written.
pub(super) const FORCE_KEYS: &[(&str, Reader)] = &[
    ("orbit", orbit),
    ("path", |value, arena| value.points(arena).map(|points| code!(Force::path(points)))),
    ("bezier", |value, arena| value.points(arena).map(|points| code!(Force::bezier(points)))),
    ("radial", |value, _| value.range().map(|[min, max]| code!(Force::radial(min, max)))),
    ("tangential", |value, _| value.range().map(|[min, max]| code!(Force::tangential(min, max)))),
    ("attractor", |value, _| {
        let [x, y, strength, radius] = value.around("strength")?;
        Ok(code!(Force::attractor(x, y, strength, radius)))
    }),
    ("vortex", |value, _| {
        let [x, y, speed, radius] = value.around("speed")?;
        Ok(code!(Force::vortex(x, y, speed, radius)))
    }),
    ("turbulence", |value, _| {
        let [strength, size, rate] =
            value.fields([("strength", None), ("size", None), ("rate", Some(0.3))])?;
        Ok(code!(Force::turbulence(strength, size, rate)))
    }),
    ("gusts", |value, _| {
        value.table("a table such as { wind = [80, 0] }", &["wind", "rate"])?;
        let ([x, y], rate) = (
            value.required("wind")?.numbers("{ wind = [x, y] }")?,
            value.field("rate", Some(0.2))?,
        );
        Ok(code!(Force::gusts(x, y, rate)))
    }),
    ("sway", |value, _| {
        let [width, rate] = value.fields([("width", None), ("rate", Some(0.5))])?;
        Ok(code!(Force::sway(width, rate)))
    }),
    ("speed_limit", |value, _| value.number().map(|most| code!(Force::speed_limit(most)))),
];

/// Gives `layer` all the forces in its `settings`. A list of tables is several of one kind.
pub(super) fn apply<'a>(
    layer: Code<Layer<'a>>,
    settings: &Table,
    arena: &'a Bump,
) -> Read<Layer<'a>> {
    let mut forces = Vec::new();
    for (key, read) in FORCE_KEYS {
        let Some(value) = settings.get(key) else { continue };
        let are_tables = value.one_or_more().first().is_some_and(|item| item.as_table().is_some());
        for item in if are_tables { value.one_or_more() } else { std::slice::from_ref(value) } {
            forces.push(
                read(item, arena)
                    .map_err(|fault| Fault::new(fault.at, format!("`{key}` {}", fault.message)))?,
            );
        }
    }
    if forces.is_empty() {
        return Ok(layer);
    }
    let forces = slice(arena, forces);
    Ok(code!(layer.forces(forces)))
}

fn orbit<'a>(value: &Value, _: &'a Bump) -> Read<Force<'a>> {
    let form = "a table such as { speed = 90, radius = [50, 80] }";
    let table = value.table(form, &["speed", "radius", "radius_end", "aspect"])?;
    let range = |value: &Value| value.range().map(Code::array);
    let (speed, radius) = (range(value.required("speed")?)?, range(value.required("radius")?)?);
    let end = Code::option(table.get("radius_end").map(range).transpose()?);
    let aspect = value.field("aspect", Some(1.0))?;
    Ok(code!(Force::orbit(speed, radius, end, aspect)))
}

impl Value {
    /// The x and y of a force's point, its `amount`, and its radius.
    fn around(&self, amount: &str) -> Result<[Code<f64>; 4], Fault> {
        let form = format!("a table such as {{ at = [0, 0], {amount} = 90, radius = 200 }}");
        let at = self.table(&form, &["at", amount, "radius"])?.get("at");
        let [x, y] = at.map_or(Ok([0.0; 2].map(Code::from)), |at| at.numbers("{ at = [x, y] }"))?;
        Ok([x, y, self.field(amount, None)?, self.field("radius", Some(f64::INFINITY))?])
    }

    fn points<'a>(&self, arena: &'a Bump) -> Read<&'a [Vec2]> {
        let form = "a list of points such as [[0, 0], [100, 50]]";
        let point = |item: &Self| match item.numbers(form)? {
            [x, y] if x.value.is_nan() || y.value.is_nan() => Err(item.expected(form)),
            [x, y] => Ok(code!(Vec2::new(x, y))),
        };
        Ok(slice(arena, self.one_or_more().iter().map(point).collect::<Result<_, _>>()?))
    }
}
