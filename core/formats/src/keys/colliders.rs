//! The keys of the things that particles run into.

use pyrotick::Collider;
use pyrotick::particles::{defaults, limits};

use super::form::Form;
use super::row::Key;
use super::row::Scaling::{Length, Place, Reach};
use super::setting::{Read, Setting};
use crate::code::code;
use crate::error::Fault;

pub(super) const KEYS: &[Key] = &[
    Key::new("colliders", Form::Tables(FIELDS))
        .layer(|layer, setting| setting.list(collider).map(|colliders| code!(layer.colliders(colliders))))
        .help("Up to 64 things in the particles' way. Each is a `line`, a `box`, a `circle` with its `at`, a `floor` or the `world`."),
    Key::new("collide", Form::Table(COLLIDE))
        .layer(|layer, it| {
            let [radius, bounce, friction] = ["radius", "bounce", "friction"].map(|name| it.field(name).number());
            Ok(code!(layer.collide(radius, bounce, friction)))
        })
        .help("Makes the layer's particles collide with each other as discs, so that they pile up."),
    number!(grains, limits::GRAIN)
        .scales(Reach)
        .help("Makes them pile up as sand in a grid of cells this wide, which fills the `bounds`. It is far cheaper, and suits LEDs."),
];

const COLLIDE: &[Key] = &[
    Key::new("radius", Form::number(limits::PARTICLE_RADIUS))
        .required()
        .scales(Reach)
        .help("The radius of each disc."),
    Key::new("bounce", Form::number(limits::SHARE))
        .or(0.0)
        .help("The share of their speed into each other that two keep."),
    Key::new("friction", Form::number(limits::SHARE))
        .or(0.5)
        .help("With more of it, a pile is steeper."),
];

const FIELDS: &[Key] = &[
    Key::new("line", Form::numbers(&["x1", "y1", "x2", "y2"], limits::PLACE))
        .scales(Place)
        .help("A line, which is solid from both sides."),
    Key::new("box", Form::numbers(&["left", "top", "right", "bottom"], limits::PLACE))
        .scales(Place)
        .help("An upright box."),
    Key::new("circle", Form::number(limits::LENGTH)).scales(Length).help("The radius of a circle."),
    Key::new("at", Form::numbers(&["x", "y"], limits::PLACE))
        .scales(Place)
        .help("The centre of the circle."),
    Key::new("floor", Form::range(limits::PLACE))
        .scales(Length)
        .help("A level floor this far below the emitter, wherever that is fired. A range gives each particle its own."),
    Key::new("world", Form::Flag).help(
        "The shapes and the tile map that the game lends each step, or else the effect's `tiles`.",
    ),
    Key::new("then", Form::Words(&["bounce", "stick", "die"]))
        .or_word("bounce")
        .help("What a particle does there."),
    Key::new("bounce", Form::number(limits::SHARE))
        .or(defaults::BOUNCE)
        .help("The share of its speed into the surface that a particle keeps."),
    Key::new("friction", Form::number(limits::SHARE))
        .or(0.0)
        .help("The share of its speed along the surface that a particle loses."),
];

fn collider(setting: Setting<'_>) -> Read<Collider> {
    let (given, is_world) = (|name| setting.given(name), setting.field("world").flag());
    let collider = match ["line", "box", "circle", "at", "floor"].map(given) {
        [None, None, None, None, None] if is_world => code!(Collider::world()),
        [None, None, None, None, Some(depth)] if !is_world => {
            let [min, max] = depth.range();
            code!(Collider::floor(min, max))
        }
        [Some(line), None, None, None, None] if !is_world => {
            let [x1, y1, x2, y2] = line.numbers();
            code!(Collider::line(x1, y1, x2, y2))
        }
        [None, Some(edges), None, None, None] if !is_world => {
            let [left, top, right, bottom] = edges.numbers();
            code!(Collider::rectangle(left, top, right, bottom))
        }
        [None, None, Some(radius), Some(centre), None] if !is_world => {
            let ([x, y], radius) = (centre.numbers(), radius.number());
            code!(Collider::circle(x, y, radius))
        }
        _ => {
            return Err(Fault::new(
                setting.at(),
                "must each have a `line`, a `box`, a `circle` with its `at`, a `floor`, or `world = true`",
            ));
        }
    };
    let of_a_bounce =
        ["bounce", "friction"].into_iter().find_map(|name| Some((name, given(name)?)));
    match (setting.field("then").word(), of_a_bounce) {
        ("bounce", _) => {
            let [bounce, friction] =
                ["bounce", "friction"].map(|name| setting.field(name).number());
            Ok(code!(collider.bounce(bounce, friction)))
        }
        (_, Some((name, field))) => Err(Fault::new(
            field.at(),
            format!("has a `{name}` where nothing bounces; remove it, or `then`"),
        )),
        ("stick", None) => Ok(code!(collider.stick())),
        (_, None) => Ok(code!(collider.die())),
    }
}
