//! The keys of a whole effect.

use pyrotick::particles::{defaults, limits};

use super::form::{Bounds, Form};
use super::row::{Builder, Key};
use super::setting::Setting;
use crate::code::code;

/// The version of the effect format that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// Like [`single`], for a builder of the effect.
macro_rules! whole {
    ($builder:ident($($part:ident),*), $form:expr, |$setting:ident| $read:expr) => {
        Key {
            builder: Builder::Effect(|effect, $setting| {
                let [$($part),*] = $read;
                code!(effect.$builder($($part),*))
            }),
            ..Key::new(stringify!($builder), $form)
        }
    };
}

pub(super) const KEYS: &[Key] = &[
    Key::new("version", Form::Count(Bounds { min: 1.0, max: FORMAT_VERSION as f64, unit: "" }))
        .or(1.0)
        .help("The version of the format."),
    Key::new("description", Form::Text).help("One line about the effect."),
    whole!(frame(width, height), Form::Counts(&["width", "height"], Bounds::of(limits::FRAME)), |it| it.each(Setting::count))
        .or_pair([defaults::FRAME[0] as f64, defaults::FRAME[1] as f64])
        .help("The picture that the effect is made for."),
    whole!(origin(x, y), Form::numbers(&["x", "y"], limits::PLACE), |it| it.numbers())
        .or_else("the centre")
        .help("Where viewers fire the effect."),
    whole!(background(color), Form::Color, |it| [it.color()])
        .or_word("#000")
        .help("What viewers show the effect on."),
    whole!(prewarm(seconds), Form::number(limits::PREWARM), |it| [it.number()])
        .or(0.0)
        .help("Starts the effect as if it had run for this long."),
    whole!(emitters(count), Form::count(limits::EMITTERS), |it| [it.count()])
        .or_else("8, or 1 if endless")
        .help("How many copies can emit at once. The automatic capacity holds that many, fading ones included."),
    whole!(capacity(count), Form::count(limits::CAPACITY), |it| [it.count()])
        .or_else("automatic")
        .overrules(&["spare"], "which is all the room there is")
        .help("The room of all layers together."),
    whole!(spare(count), Form::count(limits::CAPACITY), |it| [it.count()])
        .or(0.0)
        .help("More room in each layer, for bursts that are fired by hand."),
    Key {
        builder: Builder::Effect(|effect, it| if it.flag() { code!(effect.adjustable()) } else { effect }),
        ..Key::new("adjustable", Form::Flag)
    }
    .help("Lets a game give each emitter its own tint and scale."),
    Key::new("layer", Form::Layers).help("The layers, drawn first to last. Each starts with a line `[[layer]]`."),
];
