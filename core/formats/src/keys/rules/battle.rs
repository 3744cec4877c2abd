//! The keys of a whole rules file.

use pyrotick::combat::{Rules, limits};
use pyrotick::script::{self, Room};

use super::actors::{ACTOR, actor};
use super::bullets::{BULLET, bullet};
use super::coats::{COATS, coats};
use super::names::index_of;
use super::patterns::{PATTERN, pattern};
use super::{Names, PartBuilder};
use crate::code::{Code, Rust, code, slice};
use crate::error::{Fault, quoted};
use crate::keys::effect::{TILES, tile_map};
use crate::keys::form::{Bounds, Form};
use crate::keys::{Group, Key, Read, Setting};

/// The version of the rules format that is written, and the newest that is read.
pub const RULES_VERSION: u32 = 1;

/// The whole file, as a part.
pub(crate) static FILE: Key = Key::new("file", Form::Part(&RULES));

pub(super) const RULES: Group = Group {
    name: "rules",
    keys: &[
        Key::new("version", Form::Count(Bounds { min: 1.0, max: RULES_VERSION as f64, unit: "" }))
            .or(1.0)
            .help("The version of the format."),
        Key::new("description", Form::Text).help("One line about the rules."),
        call!(
            Rules.teams(all),
            Form::List("names", &Form::Text, Bounds { min: 1.0, max: 8.0, unit: "names" }),
            |it, _| { (it.list(|name| Ok(name.text()))?,) }
        )
        .required()
        .help("The names of the teams."),
        call!(
            Rules.field(left, top, right, bottom),
            Form::numbers(&["left", "top", "right", "bottom"], limits::PLACE),
            |it, _| { it.numbers().into() }
        )
        .or_else("`[0, 0, 800, 600]`")
        .help("Outside this, things are recycled. Viewers show it."),
        Key::new("background", Form::Color)
            .or_word("#0a0714")
            .help("What viewers show the battle on."),
        Key::new("player", Form::Text)
            .or_else("the first that is aimed at")
            .help("The kind of actor that follows the pointer in a viewer."),
        count_of!(Rules.tick_rate, Bounds::of(limits::TICK_RATE))
            .or(60.0)
            .help("The steps of a second."),
        call!(Rules.tiles(map), Form::Table(TILES), |it, _| (
            tile_map(it).map_err(|fault| it.named(fault))?,
        ))
        .help("The walls."),
        call!(Rules.tile_coats(all), COATS, |it, names| (coats(it, false, names)?,))
            .help("The sprites that each solid tile is drawn as."),
        count_of!(Rules.bullets, Bounds::of(limits::ROOM))
            .or(1_024.0)
            .help("The room for bullets."),
        count_of!(Rules.actors, Bounds::of(limits::ACTORS)).or(64.0).help("The room for actors."),
        count_of!(Rules.events, Bounds::of(limits::ROOM))
            .or(256.0)
            .help("The room for the events of one step."),
        count_of!(Rules.piercing, Bounds::of(limits::ACTORS))
            .or_else("128, if needed")
            .help("How many of the bullets can pierce."),
        count_of!(Rules.extras, Bounds::of(limits::ROOM))
            .or_else("all, if needed")
            .help("How many can be upgradable, bounce or be lasers."),
        count_of!(Rules.lasers, Bounds::of(limits::ACTORS))
            .or(32.0)
            .help("How many can be lasers that curve or have `hit_every`."),
        count_of!(Rules.hurts, Bounds::of(limits::ROOM))
            .or_else("as `actors`")
            .help("How many of a game's hurts can wait for a step."),
        Key::new("room", Form::Table(ROOM)).help("The room for BulletML."),
        Key::new("bullet", Form::Named(&BULLET))
            .help("The kinds of bullets, each under a line `[bullet.NAME]`."),
        Key::new("actor", Form::Named(&ACTOR))
            .help("The kinds of actors, each under a line `[actor.NAME]`."),
        Key::new("pattern", Form::Named(&PATTERN))
            .part(PartBuilder::Rules(|rules, it, names| {
                let named = it
                    .named_parts()
                    .map(|(name, part)| Ok(Code::pair(name.into(), pattern(part, names)?)));
                let all = slice(it.arena, named.collect::<Result<_, Fault>>()?);
                Ok(code!(rules.patterns(all)))
            }))
            .help("Patterns for the game to fire, each under a line `[pattern.NAME]`."),
        Key::new("effect", Form::Effects)
            .help("Effects, each with the keys of an effect file under a line `[effect.NAME]`."),
    ],
};

const ROOM: &[Key] = &[
    Key::new("scripts", Form::count(script::limits::SCRIPTS))
        .or(1_024.0)
        .help("How many top actions and steered bullets can run."),
    Key::new("shooters", Form::count(script::limits::SHOOTERS))
        .or_else("as `actors`")
        .help("How many actors can run a `script`."),
    Key::new("depth", Form::count(script::limits::DEPTH))
        .or(32.0)
        .help("The cells of each one's stack."),
    Key::new("budget", Form::count(script::limits::BUDGET))
        .or(250_000.0)
        .help("What one can run in a tick."),
];

/// The rules of a checked `file`.
pub(crate) fn rules<'a>(file: Setting<'a>, names: &Names<'a>) -> Read<Rules<'a>> {
    for (index, team) in file.field("teams").items().enumerate() {
        if names.teams[..index].contains(&team.word()) {
            return Err(Fault::new(
                team.at(),
                format!("`teams` has {} twice; give each its own name", quoted(team.word())),
            ));
        }
    }
    let bullets = file.field("bullet").named_parts().map(|(name, part)| bullet(name, part, names));
    let bullets = slice(file.arena, bullets.collect::<Result<_, _>>()?);
    let actors = file.field("actor").named_parts().map(|(name, part)| actor(name, part, names));
    let actors = slice(file.arena, actors.collect::<Result<_, _>>()?);
    if let Some(player) = file.given("player") {
        index_of(player, "actor", &Vec::from_iter(actors.value.iter().map(|kind| kind.label())))?;
    }
    file.apply(code!(Rules::new(bullets, actors)), &[], names)
}

/// The room for the scripts of a checked `file`, which is none if it names none.
pub(crate) fn room(file: Setting<'_>, names: &Names<'_>) -> Code<Room> {
    let (room, [depth, budget]) = (
        file.field("room"),
        ["depth", "budget"].map(|name| file.field("room").field(name).count()),
    );
    let counts = [room.field("scripts"), room.given("shooters").unwrap_or(file.field("actors"))];
    let [scripts, shooters] =
        counts.map(|count| if names.scripts.is_empty() { 0.into() } else { count.count() });
    let room =
        Code { value: Room::new(), rust: Rust::new(|| "::pyrotick::script::Room::new()".into()) };
    let room = code!(room.scripts(scripts));
    let room = code!(room.shooters(shooters));
    let room = code!(room.depth(depth));
    code!(room.budget(budget))
}
