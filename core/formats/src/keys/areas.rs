//! The keys that say where particles are born.

use bumpalo::Bump;
use pyrotick::particles::limits;
use pyrotick::{Aim, Area, Layer};

use super::form::{Bounds, Form};
use super::row::Key;
use super::row::Scaling::{Length, Reach};
use super::setting::{Read, Setting};
use super::textures::{setting, texture_of};
use crate::code::{Code, code, kept};
use crate::text::{Kind, Table, Value};

pub(super) const KEYS: &[Key] = &[
    Key::new("area", Form::Either(&[Form::Words(&["point"]), Form::OneOf(AREAS)]))
        .layer(|layer, setting| match setting.given("polyline") {
            Some(points) => points.list(Setting::point).map(|points| code!(layer.polyline(points))),
            None => {
                let area = area(setting);
                Ok(code!(layer.area(area)))
            }
        })
        .or_word("point")
        .excludes(&["area_image"])
        .help("Where particles are born, at random round the emitter."),
    numbers!(offset, [x, y], limits::PLACE)
        .or_pair([0.0; 2])
        .scales(Length)
        .help("From the emitter to the centre of the area."),
    numbers!(arc, [from, to], limits::DIRECTION)
        .or_else("all round")
        .help("Uses only this part of a disc, a ring or an ellipse, clockwise."),
    flag!(even).help("Spaces the directions and places of a burst evenly. Births that come one by one fill the gaps."),
    choice!(launch, "direction" => Aim::Direction, "outward" => Aim::Outward, "inward" => Aim::Inward)
        .or_word("direction")
        .help("Launches from the area's centre, or to it. `direction` is then added to that, and is 0 unless given."),
    Key::new("area_image", Form::Text)
        .excludes(&["area"])
        .help("A picture, named like a `texture`. Particles are born on those of its texels that are at least half opaque."),
    Key::new("texel_size", Form::number(limits::TEXEL))
        .or(1.0)
        .scales(Reach)
        .needs_one_of(&["area_image"])
        .help("The width of one of those texels."),
    Key::new("per_texel", Form::Flag)
        .excludes(&["rate", "burst", "population", "rate_over_distance"])
        .needs_one_of(&["area_image"])
        .help("A burst of one particle in the middle of each of those texels."),
    flag!(texel_color).help("Multiplies a particle's colour by that of its texel."),
];

const SIDES: Form = Form::numbers(&["width", "height"], limits::LENGTH);

const AREAS: &[Key] = &[
    Key::new("line", Form::numbers(&["across", "down"], limits::PLACE))
        .scales(Length)
        .help("A line, from one end to the other."),
    Key::new("polyline", POLYLINE).scales(Length).help("Straight lines through these points."),
    Key::new("box", SIDES).scales(Length).help("An upright box."),
    Key::new("box_edge", SIDES).scales(Length).help("The outline of an upright box."),
    Key::new("disc", Form::number(limits::LENGTH))
        .scales(Length)
        .help("A filled circle of this radius."),
    Key::new("ring", Form::range(limits::LENGTH))
        .scales(Length)
        .help("The band between two radii, or the edge of a circle."),
    Key::new("ellipse", SIDES).scales(Length).help("A filled, upright ellipse."),
    Key::new("ellipse_edge", SIDES).scales(Length).help("The outline of an upright ellipse."),
];

pub(super) const POINTS: &str = "points such as [[0, 0], [100, 50]]";
pub(super) const POINT: Form = Form::numbers(&["x", "y"], limits::ORBIT);
pub(super) const POLYLINE: Form = Form::List(POINTS, &POINT, Bounds::of(limits::PATH_POINTS));

fn area(setting: Setting<'_>) -> Code<Area> {
    let pair = |name| setting.given(name).map(Setting::numbers);
    if let Some([across, down]) = pair("line") {
        code!(Area::line(across, down))
    } else if let Some([width, height]) = pair("box") {
        code!(Area::rectangle(width, height))
    } else if let Some([width, height]) = pair("box_edge") {
        code!(Area::rectangle_edge(width, height))
    } else if let Some([width, height]) = pair("ellipse") {
        code!(Area::ellipse(width, height))
    } else if let Some([width, height]) = pair("ellipse_edge") {
        code!(Area::ellipse_edge(width, height))
    } else if let Some(radius) = setting.given("disc").map(Setting::number) {
        code!(Area::disc(radius))
    } else if let Some([inner, outer]) = setting.given("ring").map(Setting::range) {
        code!(Area::ring(inner, outer))
    } else {
        code!(Area::POINT)
    }
}

/// Gives `layer` the `area_image` of its `settings`, whose picture has been loaded, if they have one.
pub(crate) fn apply_image<'a>(
    layer: Code<Layer<'a>>,
    settings: &'a Table,
    arena: &'a Bump,
) -> Read<Layer<'a>> {
    let Some(Value { kind: Kind::Picture(picture), .. }) = settings.get("area_image") else {
        return Ok(layer);
    };
    let image = kept(arena, texture_of(picture));
    let size = setting(settings, "texel_size", arena)?.map_or(1.0.into(), Setting::number);
    Ok(if setting(settings, "per_texel", arena)?.is_some_and(Setting::flag) {
        code!(layer.area_image_per_texel(image, size))
    } else {
        code!(layer.area_image(image, size))
    })
}
