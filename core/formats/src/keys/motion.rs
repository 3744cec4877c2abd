//! The keys that say how particles are launched, and what acts on them all.

use pyrotick::particles::{defaults, limits};

use super::form::Form;
use super::row::Key;
use super::row::Scaling::{Length, Place};
use crate::code::code;

pub(super) const KEYS: &[Key] = &[
    range!(direction, direction_between, limits::DIRECTION)
        .or_else("any")
        .help("The direction of a launch: 0 is right, and -90 is up."),
    range!(speed, speed_between, limits::SPEED)
        .or(defaults::SPEED)
        .scales(Length)
        .help("The speed of a launch."),
    range!(velocity_x, velocity_x_between, limits::SPEED)
        .or(0.0)
        .scales(Length)
        .help("Added to a launch, to the right."),
    range!(velocity_y, velocity_y_between, limits::SPEED)
        .or(0.0)
        .scales(Length)
        .help("Added to a launch, downwards."),
    numbers!(gravity, [x, y], limits::GRAVITY)
        .or_pair([0.0; 2])
        .scales(Length)
        .help("Accelerates particles."),
    numbers!(wind, [x, y], limits::SPEED)
        .or_pair([0.0; 2])
        .scales(Length)
        .help("Carries particles along, on top of their own velocity."),
    number!(drag, limits::DRAG)
        .or(0.0)
        .help("Slows particles. A fall settles at gravity over drag."),
    numbers!(bounds, [left, top, right, bottom], limits::PLACE)
        .scales(Place)
        .help("A particle outside them is removed, after any collider on its way."),
    Key::new("at_bounds", Form::Words(&["die", "wrap"]))
        .layer(|layer, setting| {
            Ok(if setting.is_word("wrap") { code!(layer.wrap()) } else { layer })
        })
        .or_word("die")
        .help("With `\"wrap\"`, a particle that leaves the `bounds` comes back on the far side."),
    range!(depth, depth_between, limits::DEPTH)
        .or(1.0)
        .help("At 2 a particle is half as big, fast and opaque."),
    Key::new("space", Form::Words(&["world", "local"]))
        .layer(|layer, setting| {
            Ok(if setting.is_word("local") { code!(layer.local_space()) } else { layer })
        })
        .or_word("world")
        .help("In local space, particles move with their emitter."),
];

pub(super) const GAME_KEYS: &[Key] = &[
    Key::new("emit_from", Form::Words(&["emitter", "target"]))
        .layer(|layer, setting| {
            Ok(if setting.is_word("target") { code!(layer.emit_from_target()) } else { layer })
        })
        .or_word("emitter")
        .help("What the area is centred on. In local `space`, particles move with that."),
    Key::new("forces_from", Form::Words(&["emitter", "target"]))
        .layer(|layer, setting| {
            Ok(if setting.is_word("target") { code!(layer.forces_from_target()) } else { layer })
        })
        .or_word("emitter")
        .help("What `radial`, `tangential`, `attractor` and `vortex` are measured from."),
    flag!(report).help("Lists the layer's collisions, arrivals and deaths as events."),
    count!(game_force, limits::TAG)
        .help("Passes the particles, with this tag, to a force that the game has written."),
];
