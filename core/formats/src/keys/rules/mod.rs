//! The keys of a rules file.
//!
//! Such a file is a tree of *parts*: kinds, and their guns, phases and coats. Each part is a table with a
//! group of keys, which are checked as it is built, so that a message names the key itself.

/// The row of a key whose value gives the arguments of the builder of the same name.
macro_rules! call {
    ($part:ident . $builder:ident ($($argument:ident),*), $form:expr, |$it:pat_param, $names:pat_param| $read:expr) => {
        Key::new(stringify!($builder), $form).part(PartBuilder::$part(|part, $it, $names| {
            let ($($argument,)*) = $read;
            Ok(code!(part.$builder($($argument),*)))
        }))
    };
}

macro_rules! number_of {
    ($part:ident . $builder:ident, $limit:expr) => {
        call!($part.$builder(number), Form::number($limit), |it, _| (it.number(),))
    };
}

macro_rules! count_of {
    ($part:ident . $builder:ident, $bounds:expr) => {
        call!($part.$builder(count), Form::Count($bounds), |it, _| (it.count(),))
    };
}

macro_rules! flag_of {
    ($part:ident . $builder:ident) => {
        Key::new(stringify!($builder), Form::Flag).part(PartBuilder::$part(|part, it, _| {
            Ok(if it.flag() { code!(part.$builder()) } else { part })
        }))
    };
}

macro_rules! teams_of {
    ($part:ident . $builder:ident) => {
        call!($part.$builder(teams), TEAMS, |it, names| (names.teams(it)?,))
    };
}

macro_rules! effect_of {
    ($part:ident . $builder:ident) => {
        call!($part.$builder(effect), Form::Text, |it, names| (names.effect(it),))
    };
}

/// A key that takes a table of numbers, one for each argument of its builder.
macro_rules! table_of {
    ($part:ident . $builder:ident ($($field:ident),*), $fields:expr) => {
        call!($part.$builder($($field),*), Form::Table($fields), |it, _| ($(it.field(stringify!($field)).number(),)*))
    };
}

mod actors;
mod battle;
mod bullets;
mod coats;
mod names;
mod parts;
mod patterns;
#[cfg(test)]
mod tests;

pub(crate) use self::actors::script;
pub use self::battle::RULES_VERSION;
pub(crate) use self::battle::{FILE, room, rules};
pub(crate) use self::names::Names;
pub(crate) use self::parts::PartBuilder;

/// Every group, in the order of the manual.
#[cfg(feature = "schema")]
pub(crate) const GROUPS: [&super::Group; 7] = [
    &battle::RULES,
    &bullets::BULLET,
    &bullets::PHASE,
    &actors::ACTOR,
    &patterns::PATTERN,
    &patterns::STAGE,
    &coats::COAT,
];
