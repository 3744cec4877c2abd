//! The keys that turn and deform sprites.

use pyrotick::Flipbook;
use pyrotick::particles::limits;

use super::form::Form;
use super::row::Key;
use crate::code::code;

pub(super) const KEYS: &[Key] = &[
    range!(rotation, rotation_between, limits::ROTATION).or(0.0).help("Turns a particle clockwise."),
    range!(rotation_end, rotation_end_between, limits::ROTATION)
        .or_else("the rotation")
        .over_life()
        .help("The rotation that is reached evenly over the life."),
    flag!(rotation_from_direction).help("Adds the direction of the launch to the rotation."),
    flag!(align).help("Adds the direction of travel to the rotation. A particle at rest keeps its last one."),
    number!(stretch, limits::STRETCH)
        .or_else("0, or 0.04 for a streak")
        .help("Aligns a particle, and lengthens it backwards by its way in this time."),
    range!(spin, spin_between, limits::SPIN).or(0.0).help("Spins a particle clockwise."),
    range!(tumble, tumble_between, limits::SPIN).or(0.0).help("Rolls a particle over, so that petals and paper flutter."),
    number!(aspect, limits::ASPECT).or(1.0).help("Makes any shape this much taller."),
    Key::new("deform", Form::Table(DEFORM))
        .layer(|layer, it| {
            let [stretch, shear] = ["stretch", "shear"].map(|name| it.field(name).number());
            Ok(code!(layer.deform(stretch, shear)))
        })
        .help("A random deformation of each particle's own."),
    flag!(mirror).help("Mirrors half of the particles."),
    Key::new("flipbook", Form::Either(&[Form::Words(&["life", "random"]), Form::number(limits::FRAME_RATE)]))
        .layer(|layer, setting| {
            let flipbook = if setting.is_word("life") {
                code!(Flipbook::LIFE)
            } else if setting.is_word("random") {
                code!(Flipbook::RANDOM)
            } else {
                let rate = setting.number();
                code!(Flipbook::rate(rate))
            };
            Ok(code!(layer.flipbook(flipbook)))
        })
        .or_else("the first frame")
        .needs_one_of(&["frames"])
        .help("Which frame of the texture shows: each in turn over the life, a random one, or so many a second."),
];

const DEFORM: &[Key] = &[
    Key::new("stretch", Form::number(limits::SHARE))
        .or(0.0)
        .help("The most by which a side is longer or shorter."),
    Key::new("shear", Form::number(limits::SHARE))
        .or(0.0)
        .help("The most by which a particle leans."),
];
