//! What a battle can hold, as plain data that can be a `const`.

mod actor_kind;
mod bullet_kind;
mod coat;
mod hitbox;
mod name;
mod pattern;
mod team;

pub use self::actor_kind::{ActorKind, Power};
pub use self::bullet_kind::BulletKind;
pub use self::coat::Coat;
pub use self::hitbox::Hitbox;
pub(crate) use self::pattern::Aim;
pub use self::pattern::Pattern;
pub use self::team::Team;

use crate::error::{Error, Problem};
use crate::limits;
use crate::limits::{FirstProblem, Limit, either, limit};
use crate::math::Rect;
use crate::sprite::Shape;

const ACTORS: &Limit = limit!(0 to 65535);
const KINDS: &Limit = limit!(0 to 256 "kinds");
const ROOM: &Limit = limit!(0 to 16777216);
const TICK_RATE: &Limit = limit!(1 to 1000 "per second");

/// All that a [`Battle`](crate::combat::Battle) can hold, as plain data that can be a `const` in flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules<'a> {
    pub(crate) bullet_kinds: &'a [BulletKind<'a>],
    pub(crate) actor_kinds: &'a [ActorKind<'a>],
    pub(crate) bullets: u32,
    pub(crate) actors: u32,
    pub(crate) events: u32,
    pub(crate) piercing: u32,
    pub(crate) field: Rect,
    pub(crate) tick_rate: u32,
    first_problem: FirstProblem,
    /// Found when the rules are made, so that firmware carries no code to look for it.
    kind_error: Option<Error>,
}

impl<'a> Rules<'a> {
    /// Rules with these kinds, up to 256 of each. They are drawn in this order, actors first.
    pub const fn new(bullet_kinds: &'a [BulletKind<'a>], actor_kinds: &'a [ActorKind<'a>]) -> Self {
        let mut rules = Self {
            bullet_kinds,
            actor_kinds,
            bullets: 1_024,
            actors: 64,
            events: 256,
            piercing: 0,
            field: Rect::new(0.0, 0.0, 800.0, 600.0),
            tick_rate: 60,
            first_problem: FirstProblem::NONE,
            kind_error: None,
        };
        let counts = KINDS.check_pair(bullet_kinds.len() as f64, actor_kinds.len() as f64);
        rules.first_problem.note("new", counts);
        if counts.is_none() {
            rules.study_kinds();
        }
        rules
    }

    const fn study_kinds(&mut self) {
        let mut index = 0;
        while index < self.bullet_kinds.len() {
            let BulletKind { name, mut first_problem, pierce, .. } = self.bullet_kinds[index];
            if !matches!(self.bullet_index(name.hash), Some(first) if first == index) {
                first_problem.note("name", Some(Problem::Taken));
            }
            self.note(first_problem.error_of(name.text));
            if pierce > 1 {
                self.piercing = 128;
            }
            index += 1;
        }
        index = 0;
        while index < self.actor_kinds.len() {
            let ActorKind { name, mut first_problem, mut guns, .. } = self.actor_kinds[index];
            if !matches!(self.actor_index(name.hash), Some(first) if first == index) {
                first_problem.note("name", Some(Problem::Taken));
            }
            while let [gun, rest @ ..] = guns {
                self.note(gun.first_problem.error_of(name.text));
                if self.bullet_index(gun.kind.name.hash).is_none() {
                    first_problem.note("guns", Some(Problem::Unlisted));
                }
                guns = rest;
            }
            self.note(first_problem.error_of(name.text));
            index += 1;
        }
    }

    const fn note(&mut self, error: Option<Error>) {
        if self.kind_error.is_none() {
            self.kind_error = error;
        }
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

    /// Makes room for this many bullets, at 40 bytes each: 1,024 by default.
    pub const fn bullets(mut self, count: u32) -> Self {
        self.first_problem.note("bullets", ROOM.check(count as f64));
        self.bullets = count;
        self
    }

    /// Lets this many of the bullets be ones that pierce, at 64 bytes more each: 128 by default, if
    /// any kind does.
    pub const fn piercing(mut self, count: u32) -> Self {
        self.first_problem.note("piercing", ACTORS.check(count as f64));
        self.piercing = count;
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
        coats.map(|coat| coat.look.shape).chain([Shape::DISC, Shape::SQUARE])
    }

    /// Checks every setting, as starting a battle does.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        match (self.kind_error, self.first_problem.error(None)) {
            (Some(error), _) | (_, Some(error)) => Err(error),
            (None, None) => Ok(()),
        }
    }
}
