//! The keys of players, enemies and pickups.

use pyrotick::combat::{ActorKind, Power, Rules, limits};
use pyrotick::script::{self, Program, Script};

use super::bullets::RACE;
use super::coats::{COATS, HITBOXES, coats, hitbox};
use super::names::{TEAMS, index_of};
use super::parts::{LIST, WHOLE};
use super::patterns::{PATTERN, pattern};
use super::{Names, PartBuilder};
use crate::code::{Code, Rust, code};
use crate::keys::form::{Bounds, Form};
use crate::keys::{Group, Key, Read, Setting};

macro_rules! contact {
    ($builder:ident) => {
        call!(Actor.$builder(teams, damage), Form::Table(CONTACT), |it, names| {
            (names.teams(it.field("teams"))?, it.field("damage").count())
        })
    };
}

pub(super) const ACTOR: Group = Group {
    name: "actor",
    keys: &[
        Key::new("team", TEAMS).required().help("Whose it is."),
        call!(Actor.race(number), Form::Count(RACE), |it, _| (Code::literal(
            it.count().value as u8
        ),))
        .or(0.0)
        .help("What the `bonuses` of bullets go by."),
        count_of!(Actor.health, WHOLE).or(1.0).help("The hit that leaves none kills it."),
        flag_of!(Actor.immortal).excludes(&["health"]).help("It is hit, but loses nothing."),
        Key::new("hitbox", HITBOXES)
            .part(PartBuilder::Actor(|kind, it, _| {
                Ok(if it.is_list() {
                    let shapes = it.list(hitbox)?;
                    code!(kind.hitboxes(shapes))
                } else {
                    let shape = hitbox(it)?;
                    code!(kind.hitbox(shape))
                })
            }))
            .or(8.0)
            .help("A circle of this radius, or one or more other shapes."),
        number_of!(Actor.graze, limits::SIZE)
            .or(0.0)
            .help("A bullet that comes this near has grazed it."),
        contact!(rams)
            .excludes(&["hurts_on_contact"])
            .help("Both take damage on each tick that their bodies meet."),
        contact!(hurts_on_contact).help("Only the other does."),
        number_of!(Actor.knockback, limits::OFFSET)
            .or(0.0)
            .help("How far it pushes those that its body hurts."),
        number_of!(Actor.steadiness, limits::SHARE)
            .or(0.0)
            .help("The share of any knock-back that it shrugs off."),
        teams_of!(Actor.picked_up_by).help("Makes it a pickup for these teams."),
        call!(Actor.grants(power, time), Form::Table(GRANT), |it, _| {
            let number = it.field("power").count();
            (code!(Power::new(number)), it.field("time").number())
        })
        .needs_one_of(&["picked_up_by"])
        .help("Puts whoever picks it up under a power."),
        call!(Actor.guns(all), Form::Parts(&PATTERN, LIST), |it, names| (
            it.list(|gun| pattern(gun, names))?,
        ))
        .help("What it fires, each on its own timer."),
        call!(Actor.script(number), Form::Table(SCRIPT), |it, names| (names.script(it),))
            .help("A BulletML pattern that it runs over and over."),
        number_of!(Actor.arrival, limits::TIME)
            .or(0.0)
            .help("How long it cannot hit, be hit or fire at first."),
        flag_of!(Actor.waits_outside)
            .help("Spawned outside the field, it is arriving until it enters."),
        number_of!(Actor.mercy, limits::TIME)
            .or(0.0)
            .help("How long it is invulnerable after a hit."),
        number_of!(Actor.dying, limits::TIME)
            .or(0.0)
            .help("How long it keeps its slot after its death."),
        number_of!(Actor.life, limits::TIME)
            .or_else("until it leaves")
            .help("It expires after this long."),
        number_of!(Actor.margin, limits::LENGTH)
            .or_else("its hitbox, or none with a `life`")
            .help("It is recycled this far outside the field."),
        flag_of!(Actor.confined).help("Holds it inside the field."),
        flag_of!(Actor.passes_walls).help("Lets it move through walls."),
        call!(Actor.coats(all), COATS, |it, names| (coats(it, false, names)?,))
            .help("The sprites that it is drawn as, first to last."),
        effect_of!(Actor.hit_effect).help(
            "The effect where it is hit: the name of an `[effect.NAME]`, or the path of a file.",
        ),
        effect_of!(Actor.death_effect).help("The effect where it is killed or picked up."),
    ],
};

const CONTACT: &[Key] = &[
    Key::new("teams", TEAMS).required().help("Whom it meets."),
    Key::new("damage", Form::Count(WHOLE)).or(1.0).help("What one tick does."),
];

const GRANT: &[Key] = &[
    Key::new("power", Form::Count(Bounds { min: 0.0, max: 7.0, unit: "" }))
        .required()
        .help("What it does is up to the game."),
    Key::new("time", Form::number(limits::TIME)).required().help("How long it lasts."),
];

const SCRIPT: &[Key] = &[
    Key::new("file", Form::Text).required().help("Its path from this file's folder."),
    Key::new(
        "bullets",
        Form::List("names of bullets", &Form::Text, Bounds::of(script::limits::KINDS)),
    )
    .required()
    .help("The kinds that its `<bullet>` elements fire, in their order, round and round."),
    Key::new("aimed", TEAMS).or_else("whom the first kind hits").help("Whom it aims at."),
    Key::new("scale", Form::number(script::limits::SCALE)).or(1.0).help("Multiplies its speeds."),
];

pub(super) fn actor<'a>(
    name: &'a str,
    setting: Setting<'a>,
    names: &Names<'a>,
) -> Read<ActorKind<'a>> {
    let team = names.owner(setting.checked_part()?.field("team"))?;
    let rust = Rust::call(None, "ActorKind::new", &[&Code::from(name).rust, &team.rust]);
    setting.apply(Code { value: ActorKind::named(name, team.value), rust }, &[], names)
}

/// The script that the `script` of an actor describes. Its Rust calls the rules `RULES`.
pub(crate) fn script<'a>(
    setting: Setting<'a>,
    program: Code<Program<'a>>,
    rules: &Rules<'a>,
    names: &Names<'a>,
) -> Read<Script<'a>> {
    let kinds = setting.field("bullets").list(|name| {
        let index = index_of(name, "bullet", &names.bullets)?;
        Ok(Code {
            value: rules.bullet_kinds()[index],
            rust: Rust::new(|| format!("RULES.bullet_kinds()[{index}]")),
        })
    })?;
    let kinds = Code { rust: Rust::new(|| format!("const {{ {} }}", kinds.rust.text())), ..kinds };
    let (mut script, scale) = (code!(Script::new(program, kinds)), setting.field("scale").number());
    if let Some(teams) = setting.given("aimed") {
        let teams = names.teams(teams)?;
        script = code!(script.aimed(teams));
    }
    Ok(code!(script.scale(scale)))
}
