//! The keys of volleys and their timers.

use pyrotick::combat::{Pattern, limits};

use super::names::TEAMS;
use super::parts::WHOLE;
use super::{Names, PartBuilder};
use crate::code::code;
use crate::keys::form::{Bounds, Form};
use crate::keys::{Group, Key, Read, Setting};

const SHOTS: Key =
    Key::new("shots", Form::Count(WHOLE)).required().help("How many each shot becomes.");

/// A stage that takes a count of shots and one number.
macro_rules! stage {
    ($builder:ident, $field:literal, $limit:expr, $help:literal) => {
        call!(
            Pattern.$builder(shots, amount),
            Form::Table(&[SHOTS, Key::new($field, Form::number($limit)).required().help($help)]),
            |it, _| (it.field("shots").count(), it.field($field).number())
        )
    };
}

pub(super) const STAGE: Group = Group {
    name: "stage",
    keys: &[
        stage!(parallel, "spacing", limits::LENGTH, "From one lane to the next.")
            .help("Lanes side by side."),
        stage!(fan, "angle", limits::DEGREES, "From one shot to the next.")
            .help("Shots at even angles."),
        count_of!(Pattern.ring, WHOLE).help("So many shots, evenly all round."),
        stage!(spread, "angle", limits::SPREAD, "The width of the cone.")
            .help("Shots at random angles."),
        stage!(stack, "step", limits::SPEED, "How much faster each is.").help("Shots in a row."),
    ],
};

pub(super) const PATTERN: Group = Group {
    name: "pattern",
    keys: &[
        Key::new("bullet", Form::Text).required().help("The name of the kind that it fires."),
        STAGE.keys[0],
        STAGE.keys[1],
        STAGE.keys[2],
        STAGE.keys[3],
        STAGE.keys[4],
        Key::new("stages", Form::Parts(&STAGE, Bounds { min: 0.0, max: 6.0, unit: "tables" }))
            .part(PartBuilder::Pattern(|pattern, it, names| {
                it.items().try_fold(pattern, |pattern, stage| {
                    stage.checked_part()?.apply(pattern, &[], names)
                })
            }))
            .help("More of the five keys above, for a pattern that has one of them twice."),
        number_of!(Pattern.direction, limits::DEGREES)
            .or(0.0)
            .help("Added to the aim, or to the facing of who fires it."),
        teams_of!(Pattern.aimed).help("Fires at the nearest actor of these teams."),
        number_of!(Pattern.speed, limits::SPEED)
            .or_else("the bullet's")
            .help("How fast its shots leave."),
        call!(Pattern.offset(x, y), Form::numbers(&["x", "y"], limits::PLACE), |it, _| it
            .numbers()
            .into())
        .or_pair([0.0; 2])
        .help("From the muzzle to where it fires."),
        number_of!(Pattern.delay, limits::TIME).or(0.0).help("The wait before the first volley."),
        number_of!(Pattern.every, limits::TIME)
            .or_else("once")
            .help("From one volley to the next."),
        count_of!(Pattern.times, WHOLE)
            .or_else("for ever")
            .needs_one_of(&["every"])
            .help("How many volleys it fires."),
        number_of!(Pattern.repeat, limits::TIME)
            .help("Starts the volleys again at this interval, for bursts."),
        number_of!(Pattern.spiral, limits::DEGREES)
            .or(0.0)
            .needs_one_of(&["every", "repeat"])
            .help("Turns each volley further than the one before."),
    ],
};

pub(super) fn pattern<'a>(setting: Setting<'a>, names: &Names<'a>) -> Read<Pattern<'a>> {
    let bullet = names.bullet(setting.checked_part()?.field("bullet"))?;
    setting.apply(code!(Pattern::named(bullet)), &[], names)
}
