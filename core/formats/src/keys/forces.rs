//! The keys that are forces. Each has the name of its constructor.

use pyrotick::Force;
use pyrotick::particles::limits;

use super::areas::{POINT, POINTS, POLYLINE};
use super::form::{Bounds, Form};
use super::row::Key;
use super::row::Scaling::{Length, Reach};
use super::setting::Setting;
use crate::code::{Code, code};

/// Forces act in this order, however they are written. A stored effect relies on it, so add at the end.
pub(super) const KEYS: &[Key] = &[
    Key::new("orbit", Form::Tables(ORBIT))
        .force(|orbit| {
            let range = |field: Setting<'_>| Code::array(field.range());
            let (speed, radius, end) = (range(orbit.field("speed")), range(orbit.field("radius")), orbit.field("radius_end"));
            let (end, aspect) = (Code::option(end.is_given().then(|| range(end))), orbit.field("aspect").number());
            Ok(code!(Force::orbit(speed, radius, end, aspect)))
        })
        .overrules(OTHER_MOTION, "which alone says where a particle is")
        .help("Holds particles on circles round their birthplaces, from their `direction` on."),
    Key::new("path", POLYLINE)
        .force(|path| path.list(Setting::point).map(|points| code!(Force::path(points))))
        .scales(Length)
        .over_life()
        .help("Straight lines that are travelled once in a life at an even speed, from the birthplace."),
    Key::new("bezier", Form::List(POINTS, &POINT, Bounds::of(limits::BEZIER_POINTS)))
        .force(|path| path.list(Setting::point).map(|points| code!(Force::bezier(points))))
        .scales(Length)
        .over_life()
        .help("Like `path`, on cubic curves: a start, and then three points for each curve."),
    Key::new("radial", Form::range(limits::GRAVITY))
        .force(|setting| {
            let [min, max] = setting.range();
            Ok(code!(Force::radial(min, max)))
        })
        .or(0.0)
        .scales(Length)
        .help("Accelerates particles away from the emitter."),
    Key::new("tangential", Form::range(limits::GRAVITY))
        .force(|setting| {
            let [min, max] = setting.range();
            Ok(code!(Force::tangential(min, max)))
        })
        .or(0.0)
        .scales(Length)
        .help("Accelerates particles clockwise round the emitter."),
    Key::new("attractor", Form::Tables(&[STRENGTH.help("The pull at the point. A negative one pushes."), AT, RADIUS]))
        .force(|it| {
            let ([x, y], strength, radius) = (it.field("at").numbers(), it.field("strength").number(), it.field("radius").number());
            Ok(code!(Force::attractor(x, y, strength, radius)))
        })
        .help("Pulls particles to a point."),
    Key::new("vortex", Form::Tables(&[Key::new("speed", Form::number(limits::SPIN)).required().help("The speed at the point."), AT, RADIUS]))
        .force(|it| {
            let ([x, y], speed, radius) = (it.field("at").numbers(), it.field("speed").number(), it.field("radius").number());
            Ok(code!(Force::vortex(x, y, speed, radius)))
        })
        .help("Carries particles clockwise round a point."),
    Key::new("turbulence", Form::Tables(TURBULENCE))
        .force(|it| {
            let [strength, size, rate] = ["strength", "size", "rate"].map(|name| it.field(name).number());
            Ok(code!(Force::turbulence(strength, size, rate)))
        })
        .help("Eddies that neighbours share. Add `drag`, or the speed piles up."),
    Key::new("gusts", Form::Tables(GUSTS))
        .force(|it| {
            let ([x, y], rate) = (it.field("wind").numbers(), it.field("rate").number());
            Ok(code!(Force::gusts(x, y, rate)))
        })
        .help("A wind that rises and falls."),
    Key::new("sway", Form::Tables(SWAY))
        .force(|it| {
            let [width, rate] = ["width", "rate"].map(|name| it.field(name).number());
            Ok(code!(Force::sway(width, rate)))
        })
        .help("Swings each particle from side to side."),
    Key::new("speed_limit", Form::number(limits::SPEED_LIMIT))
        .force(|setting| {
            let most = setting.number();
            Ok(code!(Force::speed_limit(most)))
        })
        .scales(Length)
        .help("A top speed. Wind and the forces that carry come on top."),
    Key::new("seek", Form::Table(SEEK))
        .force(|it| {
            let [start, end] = ["start", "end"].map(|name| it.field(name).number());
            let seek = if it.field("to").is_word("birthplace") { code!(Force::seek_birthplace(start, end)) } else { code!(Force::seek(start, end)) };
            Ok(match it.given("release").map(Setting::number) {
                Some(share) => code!(seek.release(share)),
                None => seek,
            })
        })
        .over_life()
        .help("Draws every particle to the target, ever faster, and has it there on time from any distance."),
];

const OTHER_MOTION: &[&str] = &[
    "speed",
    "velocity_x",
    "velocity_y",
    "inherit_velocity",
    "gravity",
    "wind",
    "drag",
    "path",
    "bezier",
    "radial",
    "tangential",
    "attractor",
    "vortex",
    "turbulence",
    "gusts",
    "sway",
    "speed_limit",
    "seek",
];

const STRENGTH: Key = Key::new("strength", Form::number(limits::GRAVITY)).required().scales(Length);
const RATE: Key = Key::new("rate", Form::number(limits::FREQUENCY));
const AT: Key = Key::new("at", Form::numbers(&["x", "y"], limits::PLACE))
    .or_pair([0.0; 2])
    .scales(Length)
    .help("The point, from the emitter.");
const RADIUS: Key =
    Key::new("radius", Form::Either(&[Form::number(limits::RADIUS), Form::Infinity]))
        .or(f64::INFINITY)
        .scales(Reach)
        .help("The distance at which the force has faded to nothing.");

const ORBIT: &[Key] = &[
    Key::new("speed", Form::range(limits::SPIN))
        .required()
        .help("How fast a particle goes round, clockwise."),
    Key::new("radius", Form::range(limits::ORBIT))
        .required()
        .scales(Length)
        .help("The radius at birth."),
    Key::new("radius_end", Form::range(limits::ORBIT))
        .or_else("the radius")
        .scales(Length)
        .over_life()
        .help("The radius at death."),
    Key::new("aspect", Form::number(limits::SHARE)).or(1.0).help("Flattens the circle."),
];

const TURBULENCE: &[Key] = &[
    STRENGTH.help("The strongest push."),
    Key::new("size", Form::number(limits::RADIUS))
        .required()
        .scales(Reach)
        .help("The width of an eddy."),
    RATE.or(0.3).help("How often the eddies change."),
];

const GUSTS: &[Key] = &[
    Key::new("wind", Form::numbers(&["x", "y"], limits::SPEED))
        .required()
        .scales(Length)
        .help("The wind at its strongest."),
    RATE.or(0.2).help("How often a gust comes."),
];

const SWAY: &[Key] = &[
    Key::new("width", Form::number(limits::SIZE))
        .required()
        .scales(Length)
        .help("The most that a particle swings to either side."),
    RATE.or(0.5).help("How often a particle swings."),
];

const SEEK: &[Key] = &[
    Key::new("start", Form::number(limits::SHARE))
        .or(0.0)
        .help("The share of its life at which a particle starts to home in."),
    Key::new("end", Form::number(limits::SHARE)).or(1.0).help(
        "The share of its life at which it is there. It then stays, whatever else pulls at it.",
    ),
    Key::new("release", Form::number(limits::SHARE))
        .or_else("never")
        .help("The share of its life at which it is let go again, at rest."),
    Key::new("to", Form::Words(&["target", "birthplace"])).or_word("target").help("Where it goes."),
];
