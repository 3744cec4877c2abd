//! Kinds of players, enemies and pickups.

use core::hash::{Hash, Hasher};

use super::coat::Coat;
use super::hitbox::Hitbox;
use super::limits::{self, TIME};
use super::name::Name;
use super::pattern::Pattern;
use super::team::{Team, check_team};
use crate::error::{Error, Problem};
use crate::limits::FirstProblem;
use crate::math::Fx;

/// One of the eight timed effects that an actor can be under. What it does is up to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Power(pub(crate) u32);

impl Power {
    pub(crate) const COUNT: usize = 8;

    /// The power of that number, from 0 to 7. No actor ever has another, and no kind may grant one.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hitboxes<'a> {
    One(Hitbox),
    Several(&'a [Hitbox]),
}

/// What players, enemies or pickups of one kind are like. Kinds are equal if their names are, so
/// tell them apart with `==`. A battle looks a kind up by its name, and uses the one in its rules.
///
/// Builders take pixels and seconds. They never fail: starting a battle reports the first bad value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ActorKind<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) team: Team,
    pub(crate) race: u8,
    /// None if hits cost it nothing.
    pub(crate) health: Option<u32>,
    pub(crate) hitboxes: Hitboxes<'a>,
    pub(crate) graze: Fx,
    pub(crate) rams: Team,
    pub(crate) ram_damage: u32,
    /// Whether it takes the damage of its own ram too.
    pub(crate) is_ram_mutual: bool,
    pub(crate) knockback: Fx,
    pub(crate) steadiness: Fx,
    pub(crate) takers: Team,
    pub(crate) grant: Option<(Power, u32)>,
    pub(crate) guns: &'a [Pattern<'a>],
    pub(crate) script: Option<u16>,
    pub(crate) arrival_micros: u32,
    pub(crate) waits_outside: bool,
    pub(crate) mercy_micros: u32,
    pub(crate) dying_micros: u32,
    pub(crate) life_micros: Option<u32>,
    pub(crate) margin: Option<Fx>,
    pub(crate) is_confined: bool,
    pub(crate) passes_walls: bool,
    pub(crate) coats: &'a [Coat<'a>],
    pub(crate) hit_effect: Option<u32>,
    pub(crate) death_effect: Option<u32>,
    first_problem: FirstProblem,
}

impl<'a> ActorKind<'a> {
    /// A harmless circle of radius 8 with 1 health, of race 0.
    pub const fn new(name: &'static str, team: Team) -> Self {
        Self::with_name(Name::new(name), team)
    }

    /// Like [`new`](Self::new), with a name that is only known at run time.
    pub const fn named(name: &'a str, team: Team) -> Self {
        Self::with_name(Name::borrowed(name, "an actor that was named at run time"), team)
    }

    const fn with_name(name: Name<'a>, team: Team) -> Self {
        let mut first_problem = FirstProblem::NONE;
        first_problem.note("team", check_team(team));
        Self {
            name,
            team,
            race: 0,
            health: Some(1),
            hitboxes: Hitboxes::One(Hitbox::circle(8.0)),
            graze: Fx::ZERO,
            rams: Team::NONE,
            ram_damage: 0,
            is_ram_mutual: true,
            knockback: Fx::ZERO,
            steadiness: Fx::ZERO,
            takers: Team::NONE,
            grant: None,
            guns: &[],
            script: None,
            arrival_micros: 0,
            waits_outside: false,
            mercy_micros: 0,
            dying_micros: 0,
            life_micros: None,
            margin: None,
            is_confined: false,
            passes_walls: false,
            coats: &[],
            hit_effect: None,
            death_effect: None,
            first_problem,
        }
    }

    /// Puts it in a race, which bullets can have [`bonuses`](crate::combat::BulletKind::bonuses) against.
    pub const fn race(mut self, race: u8) -> Self {
        self.race = race;
        self
    }

    /// Starts it with this much health. It is killed by the hit that leaves none.
    pub const fn health(mut self, health: u32) -> Self {
        self.health = Some(health);
        self
    }

    /// Lets it stop shots and be hit like any other, but never lose health.
    pub const fn immortal(mut self) -> Self {
        self.health = None;
        self
    }

    /// Collides in this shape.
    pub const fn hitbox(mut self, hitbox: Hitbox) -> Self {
        self.first_problem.note("hitbox", hitbox.problem);
        self.hitboxes = Hitboxes::One(hitbox);
        self
    }

    /// Collides in all of these shapes. A bullet that touches several still hits once.
    pub const fn hitboxes(mut self, hitboxes: &'a [Hitbox]) -> Self {
        let mut index = 0;
        while index < hitboxes.len() {
            self.first_problem.note("hitboxes", hitboxes[index].problem);
            index += 1;
        }
        self.hitboxes = Hitboxes::Several(hitboxes);
        self
    }

    /// Reports a graze for a bullet that comes this near without hitting, once in its life.
    pub const fn graze(mut self, px: f64) -> Self {
        self.first_problem.note("graze", limits::SIZE.check(px));
        self.graze = Fx::new(px);
        self
    }

    /// On every tick that its body meets an actor's of these teams, both take this damage, each
    /// unless it is invulnerable.
    pub const fn rams(mut self, teams: Team, damage: u32) -> Self {
        (self.rams, self.ram_damage, self.is_ram_mutual) = (teams, damage, true);
        self
    }

    /// Like [`rams`](Self::rams) and in place of that, but only the other takes the damage.
    pub const fn hurts_on_contact(mut self, teams: Team, damage: u32) -> Self {
        (self.rams, self.ram_damage, self.is_ram_mutual) = (teams, damage, false);
        self
    }

    /// [Knocks](crate::combat::Actor::knock_back) those that its body hurts this far away.
    pub const fn knockback(mut self, px: f64) -> Self {
        self.knockback = self.first_problem.number("knockback", limits::OFFSET, px);
        self
    }

    /// Shrugs off this share of any knock-back: with 1, nothing moves it.
    pub const fn steadiness(mut self, share: f64) -> Self {
        self.steadiness = self.first_problem.number("steadiness", limits::SHARE, share);
        self
    }

    /// Makes it a pickup: nothing can hit it, and the first actor of these teams to touch it takes it.
    pub const fn picked_up_by(mut self, teams: Team) -> Self {
        self.takers = teams;
        self
    }

    /// Puts whoever picks it up under `power` for this long.
    pub const fn grants(mut self, power: Power, seconds: f64) -> Self {
        if power.0 as usize >= Power::COUNT {
            self.first_problem.note("grants", Some(Problem::OutOfRange("a power from 0 to 7")));
        }
        self.grant = Some((power, self.first_problem.micros("grants", TIME, seconds)));
        self
    }

    /// Fires these patterns, each on its own timer, from its arrival to its death.
    pub const fn guns(mut self, patterns: &'a [Pattern<'a>]) -> Self {
        self.guns = patterns;
        self
    }

    /// Runs the BulletML script of that number over and over, if [`Scripts`](crate::script::Scripts) step the
    /// battle. Each run is turned by the facing that it has at the start, and a change of kind ends it.
    pub const fn script(mut self, number: u16) -> Self {
        self.script = Some(number);
        self
    }

    /// For this long after it is spawned, it cannot hit, be hit or fire, and may be outside the field.
    pub const fn arrival(mut self, seconds: f64) -> Self {
        self.arrival_micros = self.first_problem.micros("arrival", TIME, seconds);
        self
    }

    /// If it is spawned outside the field, it is arriving until its centre enters, and then for its
    /// [`arrival`](Self::arrival). This suits the enemies that a field scrolls towards.
    pub const fn waits_outside(mut self) -> Self {
        self.waits_outside = true;
        self
    }

    /// Makes it invulnerable after each hit: for the rest of that tick, and this long. Shots then
    /// pass through it.
    pub const fn mercy(mut self, seconds: f64) -> Self {
        self.mercy_micros = self.first_problem.micros("mercy", TIME, seconds);
        self
    }

    /// Keeps it in its slot for this long after its death, for an animation.
    pub const fn dying(mut self, seconds: f64) -> Self {
        self.dying_micros = self.first_problem.micros("dying", TIME, seconds);
        self
    }

    /// Expires after this long. Until then it may leave the field, unless it has a
    /// [`margin`](Self::margin) too.
    pub const fn life(mut self, seconds: f64) -> Self {
        self.life_micros = Some(self.first_problem.micros("life", TIME, seconds));
        self
    }

    /// Expires once its centre is this far outside the field. The default is as far as its hitboxes
    /// reach.
    pub const fn margin(mut self, px: f64) -> Self {
        self.first_problem.note("margin", limits::LENGTH.check(px));
        self.margin = Some(Fx::new(px));
        self
    }

    /// Holds its hitboxes inside the field, once it has arrived.
    pub const fn confined(mut self) -> Self {
        self.is_confined = true;
        self
    }

    /// Moves through [walls](crate::combat::Rules::tiles), along which it would otherwise slide.
    pub const fn passes_walls(mut self) -> Self {
        self.passes_walls = true;
        self
    }

    /// Asks for the [effect](crate::combat::Battle::effects) of that number where it is hit.
    pub const fn hit_effect(mut self, effect: u32) -> Self {
        self.hit_effect = Some(effect);
        self
    }

    /// Asks for the effect of that number where it is killed or picked up.
    pub const fn death_effect(mut self, effect: u32) -> Self {
        self.death_effect = Some(effect);
        self
    }

    /// Draws it as these sprites, first to last, while it lives. With none, it is the game's to draw.
    pub const fn coats(mut self, coats: &'a [Coat<'a>]) -> Self {
        self.first_problem.note("coats", Coat::first_problem(coats));
        self.coats = coats;
        self
    }

    /// The name that it was given by [`new`](Self::new). One that was [`named`](Self::named) or loaded
    /// from a file has none that lasts for ever, and says so here: ask for its [`label`](Self::label).
    pub const fn name(&self) -> &'static str {
        self.name.lasting
    }

    /// The name that it was given, however it was made.
    pub const fn label(&self) -> &'a str {
        self.name.text
    }

    /// The team that it was given.
    pub const fn team(&self) -> Team {
        self.team
    }

    /// The number given to [`race`](Self::race).
    pub const fn race_number(&self) -> u8 {
        self.race
    }

    /// Whether it has [`coats`](Self::coats), or is the game's to draw.
    pub const fn has_coats(&self) -> bool {
        !self.coats.is_empty()
    }

    /// The health that it starts with, unless it is [`immortal`](Self::immortal).
    pub const fn full_health(&self) -> Option<u32> {
        self.health
    }

    /// Checks every setting of its own.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.problem().result()
    }

    pub(crate) const fn problem(&self) -> FirstProblem {
        let mut problem = self.first_problem;
        if self.knockback.to_bits() != 0 && self.rams.0 == 0 {
            problem.note("knockback", Some(Problem::Needs("rams` or `hurts_on_contact")));
        }
        problem
    }

    pub(crate) fn shapes(&self) -> &[Hitbox] {
        match &self.hitboxes {
            Hitboxes::One(hitbox) => core::slice::from_ref(hitbox),
            Hitboxes::Several(hitboxes) => hitboxes,
        }
    }

    pub(crate) fn is_pickup(&self) -> bool {
        self.takers != Team::NONE
    }
}

impl PartialEq for ActorKind<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name.hash == other.name.hash
    }
}

impl Eq for ActorKind<'_> {}

impl Hash for ActorKind<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.name.hash);
    }
}
