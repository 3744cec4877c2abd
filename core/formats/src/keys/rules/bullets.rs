//! The keys of bullets and their phases.

use pyrotick::combat::{Blast, BulletKind, Pattern, Phase, limits};

use super::coats::{COATS, HITBOX, coats, hitbox};
use super::names::TEAMS;
use super::parts::WHOLE;
use super::patterns::{PATTERN, pattern};
use super::{Names, PartBuilder};
use crate::code::{Code, Rust, code};
use crate::error::Fault;
use crate::keys::form::{Bounds, Form};
use crate::keys::{Group, Key, Read, Setting};

pub(super) const RACE: Bounds = Bounds { min: 0.0, max: 255.0, unit: "" };

pub(super) const BULLET: Group = Group {
    name: "bullet",
    keys: &[
        Key::new("team", TEAMS).required().help("Whose it is."),
        teams_of!(Bullet.hits).or_else("all other teams").help("Whom it hits."),
        call!(Bullet.hitbox(shape), HITBOX, |it, _| (hitbox(it)?,)).or(3.0).help("A circle of this radius, or another shape."),
        number_of!(Bullet.speed, limits::SPEED).or_else("`120`, or `0` for a `laser`").help("How fast it leaves the muzzle."),
        count_of!(Bullet.damage, WHOLE).or(1.0).help("What a hit does."),
        call!(Bullet.bonuses(all), Form::Tables(BONUS), |it, _| (it.list(bonus)?,)).help("More or less damage to some races."),
        count_of!(Bullet.pierce, Bounds::of(limits::PIERCE)).or(1.0).help("How many it hits before it is spent."),
        number_of!(Bullet.knockback, limits::OFFSET).or(0.0).help("How far it pushes what it hits."),
        flag_of!(Bullet.upgradable).help("Lets a game give each shot its own damage, scale, tint and pierce."),
        flag_of!(Bullet.uncancellable).help("Keeps it when a game clears the screen."),
        table_of!(Bullet.accelerate(rate, to), ACCELERATE).help("Speeds it up or slows it down."),
        number_of!(Bullet.curve, limits::TURN_RATE).or(0.0).help("Turns it clockwise."),
        number_of!(Bullet.home, limits::HOMING).or(0.0).help("Turns it to the nearest actor that it can hit."),
        number_of!(Bullet.steer_for, limits::TIME)
            .or_else("for ever")
            .needs_one_of(&["curve", "home", "phases"])
            .help("How long it curves and homes."),
        table_of!(Bullet.weave(amplitude, rate), WEAVE).help("Swings it from side to side."),
        call!(Bullet.phases(all), Form::Parts(&PHASE, Bounds::of(limits::PHASES)), |it, names| (it.list(|it| phase(it, names))?,))
            .help("Timed changes of its flight."),
        number_of!(Bullet.life, limits::TIME).or_else("until it leaves").help("It ends after this long."),
        number_of!(Bullet.margin, limits::LENGTH)
            .or_else("just out of sight, or none with a `life`")
            .help("It is recycled this far outside the field."),
        count_of!(Bullet.bounces, WHOLE).or(0.0).help("How many walls it bounces off. It dies at the next."),
        flag_of!(Bullet.passes_walls).help("Lets it fly through walls."),
        call!(Bullet.splits(volley), Form::Part(&PATTERN), |it, names| (it.keep(split(it, names)?),))
            .help("What it fires at its end: as its life runs out, a hit spends it, or it dies at a wall."),
        call!(Bullet.blast(explosion), Form::Table(BLAST), |it, _| (blast(it),)).help("Hurts all around it at its end."),
        Key::new("laser", Form::Table(LASER))
            .part(PartBuilder::Bullet(|kind, it, _| {
                let [length, width, warning, burning] = ["length", "width", "warning", "burning"].map(|name| it.field(name).number());
                let kind = code!(kind.laser(length, width, warning, burning));
                Ok(code!(kind.anchored()))
            }))
            .excludes(&["curved_laser", "hitbox", "life", "pierce"])
            .help("Makes it a straight beam, which is `anchored` to its owner."),
        table_of!(Bullet.curved_laser(time, width), CURVED_LASER)
            .excludes(&["hitbox", "pierce"])
            .help("Makes it a ribbon along the way that it has flown."),
        number_of!(Bullet.hit_every, limits::TIME).or_else("every tick").help("From one hit of a laser to its next on the same actor."),
        number_of!(Bullet.grows, limits::GROWTH).or_else("at once").help("How fast a beam shoots out."),
        flag_of!(Bullet.turns_with_owner).help("Swings a beam with its owner's facing."),
        flag_of!(Bullet.stops_at_first).help("Ends a beam at the first actor that it hits."),
        // It needs to know of `curved_laser`, so `bullet` reads it.
        Key::new("coats", COATS).or_else("its hitbox, in white").help("The sprites that it is drawn as, first to last."),
        effect_of!(Bullet.hit_effect).help("The effect where it hits: the name of an `[effect.NAME]`, or the path of a file."),
        effect_of!(Bullet.wall_effect).help("The effect where it meets a wall."),
        effect_of!(Bullet.end_effect).help("The effect at its end."),
    ],
};

pub(super) const PHASE: Group = Group {
    name: "phase",
    keys: &[
        Key::new("after", Form::number(limits::TIME))
            .required()
            .help("From the phase before it, or from the shot, to its start."),
        flag_of!(Phase.stop).excludes(&["speed"]).help("Starts at rest."),
        number_of!(Phase.speed, limits::SPEED).help("Starts at this speed."),
        number_of!(Phase.direction, limits::DEGREES).help("Starts facing this way."),
        teams_of!(Phase.aim).help("Starts facing the nearest actor of these teams."),
        number_of!(Phase.turn, limits::DEGREES).or(0.0).help("Starts with this turn, after those."),
        table_of!(Phase.accelerate(rate, to), ACCELERATE)
            .help("As a bullet's, until the next phase."),
        number_of!(Phase.curve, limits::TURN_RATE)
            .or(0.0)
            .help("As a bullet's, until the next phase."),
        number_of!(Phase.home, limits::HOMING).or(0.0).help("As a bullet's, until the next phase."),
        call!(Phase.becomes(kind), Form::Text, |it, names| (names.bullet(it)?,))
            .help("Changes it into the kind of that name, at the speed that it has. Only the last phase can."),
    ],
};

const BONUS: &[Key] = &[
    Key::new("race", Form::Count(RACE)).required().help("The `race` of the actor."),
    Key::new("percent", Form::Number(Bounds { min: -100.0, max: 1e9, unit: "" }))
        .required()
        .help("What is added to the damage, as a whole number."),
];

const ACCELERATE: &[Key] = &[
    Key::new("rate", Form::number(limits::ACCELERATION))
        .required()
        .help("How fast the speed changes."),
    Key::new("to", Form::number(limits::SPEED)).required().help("The speed at which that stops."),
];

const WEAVE: &[Key] = &[
    Key::new("amplitude", Form::number(limits::WEAVE))
        .required()
        .help("How far it swings, first to its right."),
    Key::new("rate", Form::number(limits::FREQUENCY))
        .or(2.0)
        .help("How often it swings there and back."),
];

const BLAST: &[Key] = &[
    Key::new("radius", Form::number(limits::SIDE)).required().help("How far it reaches."),
    Key::new("damage", Form::Count(WHOLE)).required().help("What it does at its centre."),
    Key::new("falloff", Form::number(limits::SHARE))
        .or(0.0)
        .help("The share that it has lost at its rim."),
    Key::new("knockback", Form::number(limits::OFFSET))
        .or(0.0)
        .help("How far it pushes from its centre."),
];

const LASER: &[Key] = &[
    Key::new("length", Form::number(limits::SIZE)).required().help("How far it reaches."),
    Key::new("width", Form::number(limits::SIZE)).required().help("The width of its hitbox."),
    Key::new("warning", Form::number(limits::TIME)).or(0.0).help("How long it is a harmless line."),
    Key::new("burning", Form::number(limits::TIME)).required().help("How long it then hits."),
];

const CURVED_LASER: &[Key] = &[
    Key::new("time", Form::number(limits::TAIL))
        .required()
        .help("How far its tail is behind its head."),
    Key::new("width", Form::number(limits::SIZE)).required().help("The width of its hitbox."),
];

pub(super) fn bullet<'a>(
    name: &'a str,
    setting: Setting<'a>,
    names: &Names<'a>,
) -> Read<BulletKind<'a>> {
    let team = names.owner(setting.checked_part()?.field("team"))?;
    let rust = Rust::call(None, "BulletKind::new", &[&Code::from(name).rust, &team.rust]);
    let mut kind = Code { value: BulletKind::named(name, team.value), rust };
    if let Some(all) = setting.given("coats") {
        let all = coats(all, setting.given("curved_laser").is_some(), names)?;
        kind = code!(kind.coats(all));
    }
    // A laser sets the speed too, which must not undo a `speed` above it.
    setting.apply(kind, &["laser"], names)
}

fn phase<'a>(setting: Setting<'a>, names: &Names<'a>) -> Read<Phase> {
    let after = setting.checked_part()?.field("after").number();
    setting.apply(code!(Phase::after(after)), &[], names)
}

fn split<'a>(setting: Setting<'a>, names: &Names<'a>) -> Read<Pattern<'a>> {
    match setting
        .entries()
        .find(|entry| ["delay", "every", "times", "repeat", "spiral"].contains(&&*entry.key))
    {
        Some(entry) => Err(entry
            .fault(Fault::new(entry.at, "does nothing in `splits`, which fires once; remove it"))),
        None => pattern(setting, names),
    }
}

fn bonus(setting: Setting<'_>) -> Read<(u8, i32)> {
    let (race, percent) = (setting.field("race").count().value, setting.field("percent"));
    if percent.number().value.fract() != 0.0 {
        return Err(percent.named(percent.value().expected("a whole number")));
    }
    Ok(Code::literal((race as u8, percent.number().value as i32)))
}

fn blast(setting: Setting<'_>) -> Code<Blast> {
    let [radius, falloff, knockback] =
        ["radius", "falloff", "knockback"].map(|name| setting.field(name).number());
    let damage = setting.field("damage").count();
    let blast = code!(Blast::new(radius, damage));
    let blast = code!(blast.falloff(falloff));
    code!(blast.knockback(knockback))
}
