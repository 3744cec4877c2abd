//! The keys that say when particles are born.

use pyrotick::particles::{defaults, limits};
use pyrotick::{Trigger, WhenFull};

use super::form::{Bounds, Form};
use super::row::Key;
use super::row::Scaling::Density;
use super::setting::Setting;
use crate::code::code;

pub(super) const KEYS: &[Key] = &[
    number!(rate, limits::RATE)
        .or(defaults::RATE)
        .excludes(&["burst", "population", "rate_over_distance", "per_texel"])
        .help("Evenly spaced births, the first at once."),
    count!(burst, limits::CAPACITY).excludes(&["rate", "population", "rate_over_distance", "per_texel"]).help("This many births at once."),
    number!(every, limits::PERIOD).help("Repeats the `burst`."),
    count!(population, limits::CAPACITY)
        .excludes(&["rate", "burst", "rate_over_distance", "per_texel"])
        .help("Keeps this many alive: one that dies is reborn in the same tick."),
    number!(rate_over_distance, limits::DENSITY)
        .scales(Density)
        .excludes(&["rate", "burst", "population", "per_texel"])
        .help("Evenly spaced births along the emitter's way, at any frame rate."),
    count!(total, limits::CAPACITY).or_else("no end").help("The layer ends after this many births."),
    count!(first_burst, limits::CAPACITY).or(0.0).help("This many births at once, as a `rate` starts."),
    Key::new("alive", Form::Counts(&["fewest", "most"], Bounds::of(limits::CAPACITY)))
        .layer(|layer, setting| {
            let [fewest, most] = setting.each(Setting::count);
            Ok(code!(layer.alive(fewest, most)))
        })
        .help("Tops each emitter's particles up to the first number while its `rate` runs, and skips births beyond the second."),
    range!(delay, delay_between, limits::TIME).or(0.0).help("The wait before the first birth. Each emitter draws its own from a range."),
    number!(duration, limits::TIME).or_else("endless").help("How long the layer emits."),
    count!(capacity, limits::CAPACITY).or_else("automatic").help("The room of this layer."),
    choice!(when_full, "drop-new" => WhenFull::DropNew, "replace-oldest" => WhenFull::ReplaceOldest)
        .or_word("drop-new")
        .help("Who loses when there is no room."),
    range!(life, life_between, limits::TIME)
        .takes(Form::Either(&[Form::range(limits::TIME), Form::Infinity]))
        .or(defaults::LIFE)
        .help("How long a particle lives."),
    number!(life_variance, limits::TIME)
        .or(0.0)
        .help("Added to a life or taken from it at random. A particle that is left none is never seen."),
    range!(start_age, start_age_between, limits::TIME)
        .or(0.0)
        .help("A particle is born this old, and as far along its way. Forces and colliders act only from there on."),
    flag!(whole_ticks).help("Makes the births of a `rate` at the starts of ticks, as cocos and libGDX do."),
];

pub(super) const FAMILY_KEYS: &[Key] = &[
    single!(name, Form::Text, text).help("What other layers call this one."),
    single!(parent, Form::Text, text).help("The `name` of the layer whose particles emit this one."),
    choice!(on, "birth" => Trigger::Birth, "collision" => Trigger::Collision, "death" => Trigger::Death)
        .or_word("death")
        .help("When a parent emits the `burst`."),
    flag!(inherit_color).help("Multiplies the colour by the one that the parent was born with."),
    number!(inherit_velocity, limits::FACTOR)
        .or(0.0)
        .help("Adds this much of the parent's velocity to a launch, or of the emitter's."),
];
