//! The built-in BulletML patterns.
//!
//! Each pattern is a constant, compiled at build time from its file in `patterns/`.
//!
//! ```
//! use pyrotick::combat::{Battle, BulletKind, Rules, Team};
//! use pyrotick::script::{Room, Script, Scripts};
//! use pyrotick_scenes::patterns::LOTUS;
//!
//! const ORB: BulletKind = BulletKind::new("orb", Team::new(1));
//! const RULES: Rules = Rules::new(&[ORB], &[]);
//! const ROOM: Room = Room::new().scripts(700);
//!
//! let mut battle = Battle::new(RULES, vec![0; RULES.words()])?;
//! let mut scripts = Scripts::new([Script::new(LOTUS, &[ORB])], ROOM, vec![0; ROOM.words()])?;
//! scripts.start(0, (400, 300));
//! for _ in 0..120 {
//!     scripts.step(&mut battle);
//! }
//! assert!(battle.bullet_count() > 0);
//! # Ok::<(), pyrotick::Error>(())
//! ```

use pyrotick::combat::{BulletKind, Coat, Hitbox, Team};
use pyrotick::script::Program;

use crate::shooter::coats::{self, AMBER, AZURE, JADE, LIME, ROSE, SCARLET, VIOLET};

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

/// A built-in pattern.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the `pyrotick` command calls it.
    pub name: &'static str,
    /// One line about it.
    pub description: &'static str,
    /// Its file, with comments.
    pub xml: &'static str,
    /// Its bytecode.
    pub program: Program<'static>,
}

/// Every built-in pattern, in the order of the gallery. A later release may add more, anywhere in the list.
pub static PATTERNS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// The team that [`KINDS`] hit.
#[doc(hidden)]
pub const TARGETS: Team = Team::new(0);

const COLORS: [&str; 7] = ["rose", "azure", "amber", "violet", "jade", "scarlet", "lime"];
const FIGURES: [&str; 6] = ["orb", "petal", "thorn", "pearl", "star", "sun"];

const fn kind(name: &'static str, radius: f64, coats: &'static [Coat<'_>]) -> BulletKind<'static> {
    let kind = BulletKind::new(name, Team::new(1)).hits(TARGETS);
    kind.hitbox(Hitbox::circle(radius)).margin(0.0).coats(coats)
}

macro_rules! in_each_color {
    ($($figure:literal, $radius:literal, $coats:ident $(, $size:literal)?;)*) => {[$([
        kind(concat!("rose ", $figure), $radius, &coats::$coats(ROSE $(, $size)?)),
        kind(concat!("azure ", $figure), $radius, &coats::$coats(AZURE $(, $size)?)),
        kind(concat!("amber ", $figure), $radius, &coats::$coats(AMBER $(, $size)?)),
        kind(concat!("violet ", $figure), $radius, &coats::$coats(VIOLET $(, $size)?)),
        kind(concat!("jade ", $figure), $radius, &coats::$coats(JADE $(, $size)?)),
        kind(concat!("scarlet ", $figure), $radius, &coats::$coats(SCARLET $(, $size)?)),
        kind(concat!("lime ", $figure), $radius, &coats::$coats(LIME $(, $size)?)),
    ]),*]};
}

const TABLE: &[[BulletKind<'_>; COLORS.len()]; FIGURES.len()] = &in_each_color! {
    "orb", 3.0, orb, 10.0;
    "petal", 3.0, petal;
    "thorn", 2.5, thorn;
    "pearl", 2.0, orb, 6.0;
    "star", 3.0, star;
    "sun", 6.0, orb, 19.0;
};

/// Kinds of bullets to show any pattern with: six figures in seven colours. Stars and suns are drawn over the trails that they leave. All expire
/// at the edge of the field.
#[doc(hidden)]
pub const KINDS: &[BulletKind<'_>] = TABLE.as_flattened();

/// The kind for the `<bullet>` with that `number` and `label`. A colour or a figure among the words
/// of the label is obeyed, as in `rose-petal`, and the number chooses the rest.
#[doc(hidden)]
pub fn kind_for(number: usize, label: &str) -> &'static BulletKind<'static> {
    const UNNAMED_FIGURES: [usize; 3] = [0, 2, 3];
    let named = |names: &[&str]| {
        let mut words = label.split(|letter: char| !letter.is_ascii_alphabetic());
        words.find_map(|word| names.iter().position(|name| name.eq_ignore_ascii_case(word)))
    };
    let figure = named(&FIGURES).unwrap_or(UNNAMED_FIGURES[number % UNNAMED_FIGURES.len()]);
    &KINDS[figure * COLORS.len() + named(&COLORS).unwrap_or(number % COLORS.len())]
}
