//! What a battle can hold, as plain data that can be a `const`.

mod actor_kind;
mod blast;
mod bullet_kind;
mod coat;
mod hitbox;
mod laser;
pub mod limits;
mod name;
mod pattern;
mod phase;
mod storage;
mod survey;
mod team;
mod upgrade;

pub(crate) use self::actor_kind::Hitboxes;
pub use self::actor_kind::{ActorKind, Power};
pub use self::blast::Blast;
pub use self::bullet_kind::BulletKind;
pub(crate) use self::bullet_kind::Weave;
pub(crate) use self::coat::Animation;
pub use self::coat::Coat;
pub use self::hitbox::Hitbox;
pub(crate) use self::laser::{Form, taper};
pub(crate) use self::name::{Name, hash_of};
pub use self::pattern::Pattern;
pub(crate) use self::pattern::{Aim, MAX_STAGES, Spread};
pub use self::phase::Phase;
pub(crate) use self::phase::Rates;
pub use self::storage::{AsRules, RulesVec};
pub use self::team::Team;
pub use self::upgrade::Upgrade;
pub(crate) use self::upgrade::{Scale, Tint};

use self::limits::{ACTORS, ROOM, TICK_RATE};
use self::survey::Survey;
use crate::error::{Error, Problem};
use crate::limits::{FirstProblem, either};
use crate::math::Rect;
use crate::spatial::TileMap;
use crate::sprite::Shape;

/// All that a [`Battle`](crate::combat::Battle) can hold, as plain data that can be a `const` in flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules<'a> {
    pub(crate) bullet_kinds: &'a [BulletKind<'a>],
    pub(crate) actor_kinds: &'a [ActorKind<'a>],
    pub(crate) team_names: &'a [&'a str],
    pub(crate) patterns: &'a [(&'a str, Pattern<'a>)],
    pub(crate) bullets: u32,
    pub(crate) actors: u32,
    pub(crate) events: u32,
    /// None for the room that suits the kinds.
    pub(crate) piercing: Option<u32>,
    pub(crate) extras: Option<u32>,
    pub(crate) hurts: Option<u32>,
    pub(crate) lasers: u32,
    pub(crate) field: Rect,
    pub(crate) tiles: Option<TileMap<'a>>,
    /// Whether the game has lent `tiles`, and so keeps them in step with the origin itself.
    pub(crate) are_tiles_lent: bool,
    pub(crate) tile_coats: &'a [Coat<'a>],
    pub(crate) tick_rate: u32,
    first_problem: FirstProblem,
    pub(crate) survey: Survey,
}

impl<'a> Rules<'a> {
    /// Rules with these kinds, up to 256 of each. They are drawn in this order, actors first.
    pub const fn new(bullet_kinds: &'a [BulletKind<'a>], actor_kinds: &'a [ActorKind<'a>]) -> Self {
        let rules = Self {
            bullet_kinds,
            actor_kinds,
            team_names: &[],
            patterns: &[],
            bullets: 1_024,
            actors: 64,
            events: 256,
            piercing: None,
            extras: None,
            hurts: None,
            lasers: 32,
            field: Rect::new(0.0, 0.0, 800.0, 600.0),
            tiles: None,
            are_tiles_lent: false,
            tile_coats: &[],
            tick_rate: 60,
            first_problem: FirstProblem::NONE,
            survey: Survey::EMPTY,
        };
        rules.surveyed()
    }

    /// Makes room for this many bullets, at 40 bytes each: 1,024 by default.
    pub const fn bullets(mut self, count: u32) -> Self {
        self.first_problem.note("bullets", ROOM.check(count as f64));
        self.bullets = count;
        self
    }

    /// Lets this many of the bullets be ones that pierce, at 64 bytes more each: 128 by default, if
    /// any kind does, splits or is upgradable.
    pub const fn piercing(mut self, count: u32) -> Self {
        self.first_problem.note("piercing", ACTORS.check(count as f64));
        self.piercing = Some(count);
        self
    }

    /// Lets this many of the bullets be ones that are upgradable, bounce or are lasers, at 64 bytes more
    /// each. By default all can be, if any kind needs it.
    pub const fn extras(mut self, count: u32) -> Self {
        self.first_problem.note("extras", ROOM.check(count as f64));
        self.extras = Some(count);
        self
    }

    /// Lets this many of the bullets be lasers that curve or hit at an interval: 32 by default. With no
    /// other [`extras`](Self::extras), it is also how many beams can be cut short or lengthened.
    pub const fn lasers(mut self, count: u32) -> Self {
        self.first_problem.note("lasers", ACTORS.check(count as f64));
        self.lasers = count;
        self
    }

    /// Lets this many [hurts](crate::combat::Battle::hurt) wait for a step, at 24 bytes each: by default,
    /// one for each actor. Any more do their damage, but name nobody and count as lost events.
    pub const fn hurts(mut self, count: u32) -> Self {
        self.first_problem.note("hurts", ROOM.check(count as f64));
        self.hurts = Some(count);
        self
    }

    /// Makes room for this many actors: 64 by default.
    pub const fn actors(mut self, count: u32) -> Self {
        self.first_problem.note("actors", ACTORS.check(count as f64));
        self.actors = count;
        self
    }

    /// Makes room for this many events in one step: 256 by default. Any more are counted and not
    /// reported, and the battle goes on just the same.
    pub const fn events(mut self, count: u32) -> Self {
        self.first_problem.note("events", ROOM.check(count as f64));
        self.events = count;
        self
    }

    /// Starts with this field, outside which things are recycled: 800 x 600 from (0, 0) by default.
    pub const fn field(mut self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let across = limits::PLACE.check_range(left, right);
        self.first_problem.note("field", either(across, limits::PLACE.check_range(top, bottom)));
        self.field = Rect::new(left, top, right, bottom);
        self
    }

    /// Makes walls of the solid tiles of `map`. For a map that changes, see
    /// [`Battle::with_tiles`](crate::combat::Battle::with_tiles).
    pub const fn tiles(mut self, map: TileMap<'a>) -> Self {
        self.tiles = Some(map);
        self
    }

    /// Draws each solid tile as these sprites, under the actors. With none, walls are the game's to draw.
    pub const fn tile_coats(mut self, coats: &'a [Coat<'a>]) -> Self {
        self.first_problem.note("tile_coats", Coat::first_problem(coats));
        self.first_problem.note("tile_coats", Coat::check_no_flash(coats));
        self.tile_coats = coats;
        self
    }

    /// Names the teams, from team 0 on, for [`team`](Self::team).
    pub const fn teams(mut self, names: &'a [&'a str]) -> Self {
        if names.len() > 8 {
            self.first_problem.note("teams", Some(Problem::OutOfRange("at most 8 names")));
        }
        self.team_names = names;
        self
    }

    /// Names patterns for the game to fire, such as a player's weapons, for [`pattern`](Self::pattern).
    pub const fn patterns(mut self, patterns: &'a [(&'a str, Pattern<'a>)]) -> Self {
        self.patterns = patterns;
        self.surveyed()
    }

    /// These rules with other kinds of actors.
    #[doc(hidden)]
    pub const fn recast(self, actor_kinds: &'a [ActorKind<'a>]) -> Self {
        Self { actor_kinds, ..self }.surveyed()
    }

    /// Runs this many steps to the second: 60 by default.
    pub const fn tick_rate(mut self, per_second: u32) -> Self {
        self.first_problem.note("tick_rate", TICK_RATE.check(per_second as f64));
        self.tick_rate = per_second;
        self
    }

    /// Every shape that a battle can be drawn with, perhaps more than once, for an [`Atlas`](crate::Atlas).
    pub fn shapes(&self) -> impl Iterator<Item = Shape<'a>> + Clone + use<'a> {
        let coats = self.bullet_kinds.iter().flat_map(|kind| kind.coats.unwrap_or_default());
        let coats = coats.chain(self.actor_kinds.iter().flat_map(|kind| kind.coats));
        let ribbon = self.survey.tail_micros.map(|_| Shape::RIBBON);
        let shapes = coats.chain(self.tile_coats).map(|coat| coat.look.shape);
        shapes.chain([Shape::DISC, Shape::SQUARE]).chain(ribbon)
    }

    /// Checks every setting, as starting a battle does.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        match (self.survey.error, self.first_problem.error(None)) {
            (Some(error), _) | (_, Some(error)) => Err(error),
            (None, None) => Ok(()),
        }
    }
}

/// # Finding by name
///
/// These are `const`, so a misspelt name in `RULES.actor_kind("ship").unwrap()` can fail to compile.
impl<'a> Rules<'a> {
    /// The kind of bullet of that name.
    pub const fn bullet_kind(&self, name: &str) -> Option<&'a BulletKind<'a>> {
        let Some(index) = self.bullet_index(hash_of(name)) else { return None };
        Some(&self.bullet_kinds[index])
    }

    /// The kind of actor of that name.
    pub const fn actor_kind(&self, name: &str) -> Option<&'a ActorKind<'a>> {
        let Some(index) = self.actor_index(hash_of(name)) else { return None };
        Some(&self.actor_kinds[index])
    }

    /// The one of its [`patterns`](Self::patterns) that has that name.
    pub const fn pattern(&self, name: &str) -> Option<&'a Pattern<'a>> {
        find_pattern(self.patterns, hash_of(name))
    }

    /// The one of its [`teams`](Self::teams) that has that name.
    pub const fn team(&self, name: &str) -> Option<Team> {
        let mut index = 0;
        while index < self.team_names.len() {
            if hash_of(self.team_names[index]) == hash_of(name) {
                return Some(Team::new(index as u32));
            }
            index += 1;
        }
        None
    }

    /// Every kind of bullet. A [flat](crate::combat::FlatEvent) record names one by its index here.
    pub const fn bullet_kinds(&self) -> &'a [BulletKind<'a>] {
        self.bullet_kinds
    }

    /// Every kind of actor, likewise.
    pub const fn actor_kinds(&self) -> &'a [ActorKind<'a>] {
        self.actor_kinds
    }

    /// Its [`patterns`](Self::patterns), with their names.
    pub const fn named_patterns(&self) -> &'a [(&'a str, Pattern<'a>)] {
        self.patterns
    }

    /// The names of its [`teams`](Self::teams).
    pub const fn team_names(&self) -> &'a [&'a str] {
        self.team_names
    }

    /// The number given to [`tick_rate`](Self::tick_rate).
    pub const fn ticks_per_second(&self) -> u32 {
        self.tick_rate
    }

    pub(crate) const fn bullet_index(&self, hash: u64) -> Option<usize> {
        let mut index = 0;
        while index < self.bullet_kinds.len() && self.bullet_kinds[index].name.hash != hash {
            index += 1;
        }
        if index < self.bullet_kinds.len() { Some(index) } else { None }
    }

    pub(crate) const fn actor_index(&self, hash: u64) -> Option<usize> {
        let mut index = 0;
        while index < self.actor_kinds.len() && self.actor_kinds[index].name.hash != hash {
            index += 1;
        }
        if index < self.actor_kinds.len() { Some(index) } else { None }
    }
}

const fn find_pattern<'a>(
    mut patterns: &'a [(&str, Pattern<'a>)],
    hash: u64,
) -> Option<&'a Pattern<'a>> {
    while let [(name, pattern), rest @ ..] = patterns {
        if hash_of(name) == hash {
            return Some(pattern);
        }
        patterns = rest;
    }
    None
}
