//! The keys that say when and where particles are born.

use pyrotick::particles::{defaults, limits};
use pyrotick::{Area, Trigger, WhenFull};

use super::form::Form;
use super::row::Key;
use super::row::Scaling::Length;
use super::setting::Setting;
use crate::code::{Code, code};

pub(super) const KEYS: &[Key] = &[
    number!(rate, limits::RATE)
        .or(defaults::RATE)
        .excludes(&["burst", "population"])
        .help("Evenly spaced births, the first at once."),
    count!(burst, limits::CAPACITY).excludes(&["rate", "population"]).help("This many births at once."),
    number!(every, limits::PERIOD).help("Repeats the `burst`."),
    count!(population, limits::CAPACITY)
        .excludes(&["rate", "burst"])
        .help("Keeps this many alive: one that dies is reborn in the same tick."),
    number!(delay, limits::TIME).or(0.0).help("The wait before the first birth."),
    number!(duration, limits::TIME).or_else("endless").help("How long the layer emits."),
    count!(capacity, limits::CAPACITY).or_else("automatic").help("The room of this layer."),
    choice!(when_full, "drop-new" => WhenFull::DropNew, "replace-oldest" => WhenFull::ReplaceOldest)
        .or_word("drop-new")
        .help("Who loses when there is no room."),
    Key::new("area", Form::Either(&[Form::Words(&["point"]), Form::OneOf(AREAS)]))
        .layer(|layer, setting| {
            let area = area(setting);
            Ok(code!(layer.area(area)))
        })
        .or_word("point")
        .help("Where particles are born, spread evenly round the emitter."),
    numbers!(offset, [x, y], limits::PLACE)
        .or_pair([0.0; 2])
        .scales(Length)
        .help("From the emitter to the centre of the area."),
    range!(life, life_between, limits::TIME)
        .takes(Form::Either(&[Form::range(limits::TIME), Form::Infinity]))
        .or(defaults::LIFE)
        .help("How long a particle lives."),
    number!(life_variance, limits::TIME)
        .or(0.0)
        .help("Added to a life or taken from it at random. A particle that is left none is never seen."),
    flag!(whole_ticks).help("Counts a `rate` as cocos does, for imported effects."),
];

const AREAS: &[Key] = &[
    Key::new("line", Form::numbers(&["across", "down"], limits::PLACE))
        .scales(Length)
        .help("A line, from one end to the other."),
    Key::new("box", Form::numbers(&["width", "height"], limits::LENGTH))
        .scales(Length)
        .help("An upright box."),
    Key::new("disc", Form::number(limits::LENGTH))
        .scales(Length)
        .help("A filled circle of this radius."),
    Key::new("ring", Form::range(limits::LENGTH))
        .scales(Length)
        .help("The band between two radii, or the edge of a circle."),
];

fn area(setting: Setting<'_>) -> Code<Area> {
    let given = |name| Some(setting.field(name)).filter(|field| field.is_given());
    if let Some([across, down]) = given("line").map(Setting::numbers) {
        code!(Area::line(across, down))
    } else if let Some([width, height]) = given("box").map(Setting::numbers) {
        code!(Area::rectangle(width, height))
    } else if let Some(radius) = given("disc").map(Setting::number) {
        code!(Area::disc(radius))
    } else if let Some([inner, outer]) = given("ring").map(Setting::range) {
        code!(Area::ring(inner, outer))
    } else {
        code!(Area::POINT)
    }
}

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
