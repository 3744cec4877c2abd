//! The keys of a whole effect.

use pyrotick::particles::{defaults, limits};
use pyrotick::{Effect, TileMap};

use super::form::{Bounds, Form};
use super::row::Scaling::{Length, Place, Reach};
use super::row::{Builder, Key};
use super::setting::{Read, Setting};
use crate::code::{Code, code};
use crate::error::{Fault, quoted};

/// The version of the effect format that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// Like [`single`], for a builder of the effect.
macro_rules! whole {
    ($builder:ident($($part:ident),*), $form:expr, |$setting:ident| $read:expr) => {
        Key {
            builder: Builder::Effect(|effect, $setting| {
                let [$($part),*] = $read;
                Ok(code!(effect.$builder($($part),*)))
            }),
            ..Key::new(stringify!($builder), $form)
        }
    };
}

/// Like [`flag`], for a builder of the effect.
macro_rules! switch {
    ($builder:ident) => {
        Key {
            builder: Builder::Effect(|effect, it| {
                Ok(if it.flag() { code!(effect.$builder()) } else { effect })
            }),
            ..Key::new(stringify!($builder), Form::Flag)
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
        builder: Builder::Effect(|effect, it| {
            let [afterglow, blur] = ["afterglow", "blur"].map(|name| it.field(name).number());
            Ok(code!(effect.leds(afterglow, blur)))
        }),
        ..Key::new("leds", Form::Table(LEDS))
    }
    .help("Says that it is made for LEDs, which stretch its `frame` over any matrix or strip. Viewers show it on them."),
    switch!(adjustable).help("Lets a game give each emitter its own tint, scale and speed."),
    switch!(pixelated).help("Draws hard edges on whole pixels, for pixel art."),
    whole!(target(x, y), Form::numbers(&["x", "y"], limits::PLACE), |it| it.numbers())
        .or_pair([0.0; 2])
        .scales(Length)
        .help("From where an emitter is fired to its target, until the game or the pointer moves that."),
    switch!(aimed).help("Keeps each emitter turned to its target, so that a `direction` of 0 leads there."),
    Key { builder: Builder::Effect(tiles), ..Key::new("tiles", Form::Table(TILES)) }
        .help("A tile map for `world` colliders while no game lends one. Viewers show it."),
    whole!(events(count), Form::count(limits::EVENTS), |it| [it.count()])
        .or(defaults::EVENTS as f64)
        .help("How many events of one step there is room for. Any more are counted."),
    Key::new("layer", Form::Layers).help("The layers, drawn first to last. Each starts with a line `[[layer]]`."),
];

const LEDS: &[Key] = &[
    Key::new("afterglow", Form::number(limits::AFTERGLOW))
        .or(0.0)
        .help("How long full light takes to fade out."),
    Key::new("blur", Form::number(limits::SHARE))
        .or(0.0)
        .help("How far each LED shares its light with those around it."),
];

/// How many rows a file's map can have, and how many columns.
const MAP_SIDE: Bounds = Bounds { min: 1.0, max: 256.0, unit: "" };

pub(super) const TILES: &[Key] = &[
    Key::new("size", Form::number(limits::TILE))
        .required()
        .scales(Reach)
        .help("The width of a tile."),
    Key::new("at", Form::numbers(&["x", "y"], limits::PLACE))
        .or_pair([0.0; 2])
        .scales(Place)
        .help("The top left corner."),
    Key::new("rows", Form::List("rows such as \"##..#\"", &Form::Text, MAP_SIDE))
        .required()
        .help("From the top, with `#` for a solid tile and `.` for an empty one."),
];

fn tiles<'a>(effect: Code<Effect<'a>>, setting: Setting<'a>) -> Read<Effect<'a>> {
    let map = setting.keep(tile_map(setting)?);
    Ok(code!(effect.tiles(map)))
}

pub(super) fn tile_map(setting: Setting<'_>) -> Read<TileMap<'_>> {
    let (rows, most) = (setting.field("rows"), MAP_SIDE.max as usize);
    let columns = rows.items().map(|row| row.word().len()).max().unwrap_or(0);
    if columns == 0 || columns.max(rows.items().len()) > most {
        return Err(Fault::new(
            rows.at(),
            format!("must have 1 to {most} rows of up to {most} tiles"),
        ));
    }
    let mut cells = vec![0; columns * rows.items().len()];
    for (cells, row) in cells.chunks_mut(columns).zip(rows.items()) {
        if let Some(other) = row.word().chars().find(|letter| !"#. ".contains(*letter)) {
            return Err(Fault::new(
                row.at(),
                format!(
                    "has {} in a row; write `#` for a solid tile and `.` for an empty one",
                    quoted(&other.to_string())
                ),
            ));
        }
        cells
            .iter_mut()
            .zip(row.word().bytes())
            .for_each(|(cell, letter)| *cell = u8::from(letter == b'#'));
    }
    let (cells, columns, size) =
        (setting.bytes(&cells), Code::from(columns as u32), setting.field("size").number());
    let (map, [x, y]) = (code!(TileMap::new(cells, columns, size)), setting.field("at").numbers());
    Ok(code!(map.at(x, y)))
}
