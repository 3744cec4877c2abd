//! The keys of shapes, sizes and colours.

use pyrotick::particles::{defaults, limits};
use pyrotick::{Blend, ColorKey, Ease, Shape, SizeKey};

use super::curves::over_life;
use super::form::{Bounds, Form};
use super::row::Key;
use super::row::Scaling::Length;
use super::setting::Setting;
use crate::code::{Code, code};

macro_rules! ease {
    ($builder:ident) => {
        choice!($builder, "linear" => Ease::Linear, "in" => Ease::In, "out" => Ease::Out, "smooth" => Ease::Smooth)
            .or_word("linear")
    };
}

const COLORS: Form = Form::List("colours", &Form::Color, Bounds::of(limits::COUNT));

pub(super) const KEYS: &[Key] = &[
    Key::new("shape", SHAPE)
        .layer(|layer, setting| {
            let shape = shape(setting);
            Ok(code!(layer.shape(shape)))
        })
        .or_word("disc")
        .excludes(&["texture"])
        .help("What a particle is drawn as."),
    Key::new("blend", BLEND).layer(|layer, setting| {
        let blend = blend(setting);
        Ok(code!(layer.blend(blend)))
    })
    .or_word("alpha")
    .help("How a particle mixes with what is under it. With `\"premultiplied\"`, a colour with no alpha is pure light."),
    range!(size, size_between, limits::SIZE).or(defaults::SIZE).scales(Length).help("The full width."),
    number!(size_variance, limits::SIZE).or(0.0).scales(Length).help("Added to the size or taken from it at random, down to 0."),
    range!(size_end, size_end_between, limits::SIZE)
        .or_else("the size")
        .scales(Length)
        .over_life()
        .help("The size that is reached over the life."),
    number!(size_end_variance, limits::SIZE).or(0.0).scales(Length).help("Like `size_variance`, for `size_end`."),
    over_life!(size, Size)
        .layer(|layer, setting| {
            // The engine works a plain curve of sizes out in advance, and can ease it.
            if setting.is_table() {
                return Ok(layer);
            }
            let keys = setting.curve(|time, factor| {
                let factor = factor.number();
                code!(SizeKey::new(time, factor))
            });
            Ok(code!(layer.size_over_life(keys)))
        })
        .help("Multiplies the size."),
    ease!(size_ease)
        .needs_one_of(&["size_over_life", "size_end"])
        .help("How the size gets from each key to the next, or with no curve, to `size_end`."),
    Key::new("color", Form::Either(&[Form::Color, Form::Colors, Form::Words(&["random"])]))
        .layer(|layer, setting| {
            Ok(if setting.is_word("random") {
                code!(layer.color_random())
            } else if setting.is_list() {
                let [one, other] = setting.each(Setting::color);
                code!(layer.color_between(one, other))
            } else {
                let color = setting.color();
                code!(layer.color(color))
            })
        })
        .or_word("#fff")
        .excludes(&["palette", "gradient"])
        .help("The colour at birth. Of two, each particle has a random mix."),
    single!(palette, COLORS, colors).excludes(&["color", "gradient"]).help("Each particle takes one of these."),
    single!(gradient, COLORS, colors).excludes(&["color", "palette"]).help("Each particle takes a random place along these."),
    single!(color_variance, Form::Color, variance)
        .help("Added or taken at random, channel by channel. Alpha varies only if it is written."),
    number!(hue_variance, limits::HUE).or(0.0).help("Turns each particle's hue by up to this much either way."),
    single!(color_end, Form::Color, color)
        .or_else("the colour")
        .over_life()
        .help("The colour that is reached over the life. To fade without darkening, give the same colour with no alpha."),
    single!(color_end_variance, Form::Color, variance).help("Like `color_variance`, for `color_end`."),
    Key::new("color_over_life", Form::Curve(&Form::Color))
        .layer(|layer, setting| {
            let keys = setting.curve(|time, color| {
                let color = color.color();
                code!(ColorKey::new(time, color))
            });
            Ok(code!(layer.color_over_life(keys)))
        })
        .over_life()
        .help("Multiplies the colour, alpha included."),
    ease!(color_ease).needs_one_of(&["color_over_life", "color_end"]).help("Like `size_ease`, for the colour."),
    Key::new("twinkle", Form::Table(TWINKLE))
        .layer(|layer, it| {
            let [depth, rate] = ["depth", "rate"].map(|name| it.field(name).number());
            Ok(code!(layer.twinkle(depth, rate)))
        })
        .help("Dims each particle now and then."),
    Key::new("glow", Form::Table(GLOW))
        .layer(|layer, it| {
            let [size, strength] = ["size", "strength"].map(|name| it.field(name).number());
            Ok(code!(layer.glow(size, strength)))
        })
        .help("A light of its own colour behind each particle."),
    Key::new("trail", Form::Table(TRAIL))
        .layer(|layer, it| {
            let (time, width, points) = (it.field("time").number(), it.field("width").number(), it.field("points").count());
            Ok(code!(layer.trail(time, width, points)))
        })
        .help("A fading ribbon behind each particle."),
    flag!(ribbon)
        .excludes(&["beam"])
        .overrules(OF_SPRITES, "which is drawn in place of sprites")
        .help("Draws one band through each emitter's particles in their order, as wide as their sizes."),
    Key::new("beam", Form::Table(BEAM))
        .layer(|layer, it| {
            let (jaggedness, forks) = (it.field("jaggedness").number(), it.field("forks").count());
            Ok(code!(layer.beam(jaggedness, forks)))
        })
        .excludes(&["ribbon"])
        .overrules(OF_SPRITES, "which is drawn in place of sprites")
        .help("Draws each particle as a line to the target, as wide as its size. `{}` is a straight one."),
    Key::new("order", Form::Words(&["newest-on-top", "oldest-on-top"]))
        .layer(|layer, setting| Ok(if setting.is_word("oldest-on-top") { code!(layer.oldest_on_top()) } else { layer }))
        .or_word("newest-on-top")
        .help("Which of two particles is drawn over the other."),
];

const OF_SPRITES: &[&str] =
    &["shape", "texture", "order", "rotation", "spin", "tumble", "aspect", "stretch", "align"];

/// Declares the form of some words that each stand for a constant of the engine, and the function that reads one.
macro_rules! words {
    ($form:ident, $read:ident -> $type:ty, $($word:literal => $owner:ident :: $constant:ident),+ $(,)?) => {
        pub(super) const $form: Form = Form::Words(&[$($word),+]);

        pub(super) fn $read(setting: Setting<'_>) -> Code<$type> {
            match setting.word() {
                $($word => code!($owner::$constant),)+
                _ => unreachable!("the form has no other word"),
            }
        }
    };
}

words!(
    BLEND, blend -> Blend,
    "alpha" => Blend::ALPHA,
    "add" => Blend::ADD,
    "premultiplied" => Blend::PREMULTIPLIED,
    "multiply" => Blend::MULTIPLY,
    "screen" => Blend::SCREEN,
);

pub(super) const SHAPE: Form = Form::Either(&[NAMED_SHAPE, Form::OneOf(SHAPES)]);

pub(super) fn shape(setting: Setting<'_>) -> Code<Shape<'static>> {
    if !setting.is_table() {
        return named_shape(setting);
    }
    if let Some(thickness) = setting.given("ring").map(Setting::number) {
        return code!(Shape::ring(thickness));
    }
    let aspect = setting.field("rectangle").number();
    code!(Shape::rectangle(aspect))
}

words!(
    NAMED_SHAPE, named_shape -> Shape<'static>,
    "disc" => Shape::DISC,
    "glow" => Shape::GLOW,
    "square" => Shape::SQUARE,
    "ring" => Shape::RING,
    "halo" => Shape::HALO,
    "triangle" => Shape::TRIANGLE,
    "star" => Shape::STAR,
    "flower" => Shape::FLOWER,
    "snowflake" => Shape::SNOWFLAKE,
    "petal" => Shape::PETAL,
    "leaf" => Shape::LEAF,
    "streak" => Shape::STREAK,
    "ribbon" => Shape::RIBBON,
);

const SHAPES: &[Key] = &[
    Key::new("rectangle", Form::number(limits::ASPECT)).help("A rectangle of these proportions."),
    Key::new("ring", Form::number(limits::THICKNESS)).help("A ring that is this thick."),
];

const BEAM: &[Key] = &[
    Key::new("jaggedness", Form::number(limits::SHARE))
        .or(0.0)
        .help("How far each part of it is bent aside."),
    Key::new("forks", Form::count(limits::FORKS)).or(0.0).help("How many branches leave it."),
];

const TWINKLE: &[Key] = &[
    Key::new("depth", Form::number(limits::SHARE))
        .or(0.7)
        .help("The most of its light that a particle loses."),
    Key::new("rate", Form::number(limits::FREQUENCY)).or(3.0).help("How often a particle dims."),
];

const GLOW: &[Key] = &[
    Key::new("size", Form::number(limits::SIZE_FACTOR)).or(4.0).help("The width of the light."),
    Key::new("strength", Form::number(limits::SHARE)).or(0.3).help("The brightness of the light."),
];

const TRAIL: &[Key] = &[
    Key::new("time", Form::number(limits::PERIOD))
        .required()
        .help("How far back the trail reaches."),
    Key::new("width", Form::number(limits::SIZE_FACTOR)).or(1.0).help("The width at the head."),
    Key::new("points", Form::count(limits::TRAIL_POINTS))
        .or(8.0)
        .help("Where the trail bends. Points are whole ticks apart, and take 8 bytes each."),
];
