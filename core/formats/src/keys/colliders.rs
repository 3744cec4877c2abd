//! The key of the things that particles run into.

use pyrotick::Collider;
use pyrotick::particles::{defaults, limits};

use super::form::Form;
use super::row::Key;
use super::row::Scaling::{Length, Place};
use super::setting::{Read, Setting};
use crate::code::code;
use crate::error::Fault;

pub(super) const KEYS: &[Key] = &[Key::new("colliders", Form::Tables(FIELDS))
    .layer(|layer, setting| setting.list(collider).map(|colliders| code!(layer.colliders(colliders))))
    .help("Up to 64 things in the particles' way. Each is a `line`, a `box`, or a `circle` with its `at`.")];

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
    let given = |name| Some(setting.field(name)).filter(|field| field.is_given());
    let collider = match ["line", "box", "circle", "at"].map(given) {
        [Some(line), None, None, None] => {
            let [x1, y1, x2, y2] = line.numbers();
            code!(Collider::line(x1, y1, x2, y2))
        }
        [None, Some(edges), None, None] => {
            let [left, top, right, bottom] = edges.numbers();
            code!(Collider::rectangle(left, top, right, bottom))
        }
        [None, None, Some(radius), Some(centre)] => {
            let ([x, y], radius) = (centre.numbers(), radius.number());
            code!(Collider::circle(x, y, radius))
        }
        _ => {
            return Err(Fault::new(
                setting.at(),
                "must each have a `line`, a `box`, or a `circle` with its `at`",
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
