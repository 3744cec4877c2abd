//! The keys of how kinds look, and of what they collide as.

use pyrotick::Shape;
use pyrotick::combat::{Coat, Hitbox, limits};

use super::parts::LIST;
use super::{Names, PartBuilder};
use crate::code::code;
use crate::error::Fault;
use crate::keys::form::Form;
use crate::keys::{Group, Key, Read, Setting, looks, textures};

pub(super) const COATS: Form = Form::Parts(&COAT, LIST);

pub(super) const COAT: Group = Group {
    name: "coat",
    keys: &[
        Key::new("shape", looks::SHAPE)
            .or_else("`\"disc\"`, or `\"ribbon\"` on a curved laser")
            .excludes(&["texture"])
            .help("What it is drawn as."),
        Key::new("size", Form::number(limits::SIZE)).required().help("The full width."),
        Key::new("color", Form::Color).or_word("#fff").help("Its colour, which multiplies a texture."),
        call!(Coat.blend(blend), looks::BLEND, |it, _| (looks::blend(it),))
            .or_word("alpha")
            .help("How it mixes with what is under it."),
        number_of!(Coat.stretch, limits::STRETCH).or(1.0).help("Lengthens it along a bullet's travel or an actor's facing."),
        number_of!(Coat.rotation, limits::ROTATION).or(0.0).help("Turns it clockwise."),
        flag_of!(Coat.upright).help("Keeps it from turning with its bullet or actor."),
        number_of!(Coat.flipbook, limits::FREQUENCY).needs_one_of(&["frames"]).help("Shows the `frames` of its texture in turn, round and round."),
        number_of!(Coat.spin, limits::TURN_RATE).or(0.0).help("Turns it on and on."),
        table_of!(Coat.pulse(depth, rate), PULSE).help("Swells and shrinks it."),
        number_of!(Coat.fade_in, limits::TIME).or(0.0).help("Brings it in from nothing."),
        call!(Coat.flash(color, time), Form::Table(FLASH), |it, _| (it.field("color").color(), it.field("time").number()))
            .help("Lights an actor up at each hit."),
        textures::KEYS[0].help("The path of a PNG, a JPEG or a TIFF from this file's folder, or a `data:image/png;base64,` URL."),
        textures::KEYS[1],
        textures::KEYS[2],
        textures::KEYS[3],
        textures::KEYS[4],
        textures::KEYS[5],
    ],
};

const PULSE: &[Key] = &[
    Key::new("depth", Form::number(limits::SHARE))
        .or(0.2)
        .help("The share of its size that it gains and loses."),
    Key::new("rate", Form::number(limits::FREQUENCY)).or(3.0).help("How often it swells."),
];

const FLASH: &[Key] = &[
    Key::new("color", Form::Color).or_word("#fff").help("The colour that it turns to."),
    Key::new("time", Form::number(limits::TIME)).or(0.15).help("How long it takes to turn back."),
];

/// The coats in `setting`, of which those with no shape are ribbons if `are_ribbons`.
pub(super) fn coats<'a>(
    setting: Setting<'a>,
    are_ribbons: bool,
    names: &Names<'a>,
) -> Read<&'a [Coat<'a>]> {
    setting.list(|coat| {
        let coat = coat.checked_part()?;
        let texture =
            coat.value().as_table().map(|table| textures::shape(table, coat.arena)).transpose()?;
        let plain = if are_ribbons { code!(Shape::RIBBON) } else { code!(Shape::DISC) };
        let shape = texture.flatten().or(coat.given("shape").map(looks::shape)).unwrap_or(plain);
        let (size, color) = (coat.field("size").number(), coat.field("color").color());
        coat.apply(code!(Coat::new(shape, size, color)), &[], names)
    })
}

/// The radius of a circle, or a table.
pub(super) const HITBOX: Form =
    Form::Either(&[Form::number(limits::SIDE), Form::Table(HITBOX_FIELDS)]);

/// The same, or a list of tables.
pub(super) const HITBOXES: Form =
    Form::Either(&[Form::number(limits::SIDE), Form::Tables(HITBOX_FIELDS)]);

const HITBOX_FIELDS: &[Key] = &[
    Key::new("radius", Form::number(limits::SIDE)).help("That of a circle, or of a `capsule`."),
    Key::new("capsule", Form::numbers(&["across", "down"], limits::OFFSET))
        .help("From one end of its line to the other."),
    Key::new("rectangle", Form::numbers(&["width", "height"], limits::SIDE))
        .help("A box, in place of a `radius`."),
    Key::new("offset", Form::numbers(&["x", "y"], limits::OFFSET))
        .or_pair([0.0; 2])
        .help("Moves it from the centre."),
];

pub(super) fn hitbox(setting: Setting<'_>) -> Read<Hitbox> {
    if !setting.is_table() {
        let radius = setting.number();
        return Ok(code!(Hitbox::circle(radius)));
    }
    let radius = setting.given("radius").map(Setting::number);
    let [capsule, rectangle] =
        ["capsule", "rectangle"].map(|name| setting.given(name).map(Setting::numbers));
    let hitbox = match (radius, capsule, rectangle) {
        (Some(radius), None, None) => code!(Hitbox::circle(radius)),
        (Some(radius), Some([across, down]), None) => code!(Hitbox::capsule(across, down, radius)),
        (None, None, Some([width, height])) => code!(Hitbox::rectangle(width, height)),
        _ => {
            let message = "must have a `radius`, a `capsule` and a `radius`, or a `rectangle`";
            return Err(setting.named(Fault::new(setting.at(), message)));
        }
    };
    Ok(match setting.given("offset").map(Setting::numbers) {
        Some([x, y]) => code!(hitbox.offset(x, y)),
        None => hitbox,
    })
}
