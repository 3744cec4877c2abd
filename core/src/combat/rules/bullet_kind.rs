//! Kinds of bullets and lasers.

use core::hash::{Hash, Hasher};

use super::blast::Blast;
use super::coat::Coat;
use super::hitbox::Hitbox;
use super::laser::{Form, Laser};
use super::limits::{self, HOMING, PIERCE, SPEED, TIME};
use super::name::Name;
use super::pattern::Pattern;
use super::phase::{Phase, Rates};
use super::team::{Team, check_team};
use crate::error::{Error, Problem};
use crate::limits::FirstProblem;
use crate::math::Fx;

/// A sine wave across a bullet's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weave {
    pub(crate) amplitude: Fx,
    pub(crate) frequency: Fx,
}

/// What bullets of one kind do and look like. Kinds are equal if their names are, so tell them apart
/// with `==`. A battle looks a kind up by its name, and uses the one in its rules. So firing
/// `BOLT.damage(50).speed(600.0)` does the damage of the listed `BOLT`: only the speed counts, which a
/// [`Pattern`] copies. For a shot of its own damage, use an [`Upgrade`](crate::combat::Upgrade).
///
/// Builders take pixels, seconds and degrees. They never fail: starting a battle reports the first
/// bad value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BulletKind<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) team: Team,
    pub(crate) hits: Team,
    pub(crate) hitbox: Hitbox,
    pub(crate) speed: Fx,
    pub(crate) damage: u32,
    pub(crate) bonuses: &'a [(u8, i32)],
    pub(crate) pierce: u32,
    pub(crate) knockback: Fx,
    pub(crate) rates: Rates,
    pub(crate) phases: &'a [Phase],
    pub(crate) weave: Option<Weave>,
    pub(crate) steer_micros: Option<u32>,
    pub(crate) life_micros: Option<u32>,
    pub(crate) margin: Option<Fx>,
    pub(crate) bounces: u32,
    pub(crate) passes_walls: bool,
    pub(crate) split: Option<&'a Pattern<'a>>,
    pub(crate) blast: Option<Blast>,
    pub(crate) form: Form,
    pub(crate) laser: Laser,
    pub(crate) is_upgradable: bool,
    pub(crate) is_cancellable: bool,
    pub(crate) coats: Option<&'a [Coat<'a>]>,
    pub(crate) hit_effect: Option<u32>,
    pub(crate) wall_effect: Option<u32>,
    pub(crate) end_effect: Option<u32>,
    pub(crate) first_problem: FirstProblem,
}

impl<'a> BulletKind<'a> {
    /// A white ball of radius 3 that flies at 120 px/s and does 1 damage to all other teams.
    pub const fn new(name: &'static str, team: Team) -> Self {
        Self::with_name(Name::new(name), team)
    }

    /// Like [`new`](Self::new), with a name that is only known at run time.
    pub const fn named(name: &'a str, team: Team) -> Self {
        Self::with_name(Name::borrowed(name, "a bullet that was named at run time"), team)
    }

    const fn with_name(name: Name<'a>, team: Team) -> Self {
        let mut first_problem = FirstProblem::NONE;
        first_problem.note("team", check_team(team));
        Self {
            name,
            team,
            hits: team.others(),
            hitbox: Hitbox::circle(3.0),
            speed: Fx::from_int(120),
            damage: 1,
            bonuses: &[],
            pierce: 1,
            knockback: Fx::ZERO,
            rates: Rates::NONE,
            phases: &[],
            weave: None,
            steer_micros: None,
            life_micros: None,
            margin: None,
            bounces: 0,
            passes_walls: false,
            split: None,
            blast: None,
            form: Form::Shot,
            laser: Laser::PLAIN,
            is_upgradable: false,
            is_cancellable: true,
            coats: None,
            hit_effect: None,
            wall_effect: None,
            end_effect: None,
            first_problem,
        }
    }

    /// Hits the actors of these teams only.
    pub const fn hits(mut self, teams: Team) -> Self {
        self.hits = teams;
        self
    }

    /// Collides in this shape.
    pub const fn hitbox(mut self, hitbox: Hitbox) -> Self {
        self.first_problem.note("hitbox", hitbox.problem);
        self.hitbox = hitbox;
        self
    }

    /// Leaves the muzzle this fast, unless its pattern says otherwise.
    pub const fn speed(mut self, px_per_second: f64) -> Self {
        self.speed = self.number("speed", SPEED, px_per_second);
        self
    }

    /// Does this much damage, before any bonus.
    pub const fn damage(mut self, base: u32) -> Self {
        self.damage = base;
        self
    }

    /// Pairs of a [`race`](crate::combat::ActorKind::race) and a percentage. Against that race the damage is
    /// `floor(base * (100 + percentage) / 100)`, and never under 0.
    pub const fn bonuses(mut self, against_races: &'a [(u8, i32)]) -> Self {
        self.bonuses = against_races;
        self
    }

    /// Hits up to this many targets, at most 16, each once, before it is spent.
    pub const fn pierce(mut self, targets: u32) -> Self {
        self.first_problem.note("pierce", PIERCE.check(targets as f64));
        self.pierce = targets;
        self
    }

    /// Speeds up or slows down at this rate until it has `final_speed`, which may be negative.
    pub const fn accelerate(mut self, px_per_second_squared: f64, final_speed: f64) -> Self {
        self.rates.accelerate(&mut self.first_problem, px_per_second_squared, final_speed);
        self
    }

    /// Turns clockwise at this rate.
    pub const fn curve(mut self, degrees_per_second: f64) -> Self {
        self.rates.curve = self.number("curve", limits::TURN_RATE, degrees_per_second);
        self
    }

    /// Turns towards the nearest actor that it can hit, at no more than this rate.
    pub const fn home(mut self, degrees_per_second: f64) -> Self {
        self.rates.homing = self.number("home", HOMING, degrees_per_second);
        self
    }

    /// Stops curving and homing after this long, also in its phases.
    pub const fn steer_for(mut self, seconds: f64) -> Self {
        self.steer_micros = Some(self.first_problem.micros("steer_for", TIME, seconds));
        self
    }

    /// Expires after this long. Until then it may leave the field, unless it has a
    /// [`margin`](Self::margin) too.
    pub const fn life(mut self, seconds: f64) -> Self {
        self.life_micros = Some(self.first_problem.micros("life", TIME, seconds));
        self
    }

    /// Expires once its centre is this far outside the field. The default is just out of sight.
    pub const fn margin(mut self, px: f64) -> Self {
        self.margin = Some(self.number("margin", limits::LENGTH, px));
        self
    }

    /// Goes through these timed changes, first to last: at most 16.
    pub const fn phases(mut self, phases: &'a [Phase]) -> Self {
        self.first_problem.note("phases", limits::PHASES.check_len(phases.len()));
        let mut rest = phases;
        while let [phase, later @ ..] = rest {
            self.first_problem.adopt(phase.problem());
            if phase.becomes.is_some() && !later.is_empty() {
                self.first_problem.note("becomes", Some(Problem::OutOfRange("in the last phase")));
            }
            rest = later;
        }
        self.phases = phases;
        self
    }

    /// Swings this far to either side of its way, so many times a second: first to its right, or with
    /// a negative `amplitude` to its left. At rest it does not swing.
    pub const fn weave(mut self, amplitude: f64, per_second: f64) -> Self {
        let amplitude = self.number("weave", limits::WEAVE, amplitude);
        self.weave = Some(Weave {
            amplitude,
            frequency: self.number("weave", limits::FREQUENCY, per_second),
        });
        self
    }

    /// Bounces off [walls](crate::combat::Rules::tiles) this many times, and dies at the next.
    pub const fn bounces(mut self, times: u32) -> Self {
        self.bounces = times;
        self
    }

    /// Flies through walls.
    pub const fn passes_walls(mut self) -> Self {
        self.passes_walls = true;
        self
    }

    /// [Knocks](crate::combat::Actor::knock_back) what it hits this far along its way.
    pub const fn knockback(mut self, px: f64) -> Self {
        self.knockback = self.number("knockback", limits::OFFSET, px);
        self
    }

    /// Fires one volley of `pattern` at its end: as its life runs out, a hit spends it, or it dies at a
    /// wall. The pattern's direction 0 is the way that it flew, or would have bounced. A beam's end is at its tip.
    ///
    /// The shots have its owner, data and upgrade. They spare the actor that it ended on, as long as there is
    /// room for [piercing](crate::combat::Rules::piercing) bullets.
    pub const fn splits(mut self, pattern: &'a Pattern<'a>) -> Self {
        self.split = Some(pattern);
        self
    }

    /// Explodes at its [end](Self::splits), and hurts the teams that it [hits](Self::hits).
    pub const fn blast(mut self, blast: Blast) -> Self {
        self.first_problem.adopt(blast.first_problem);
        self.blast = Some(blast);
        self
    }

    /// Lets each shot have an [`Upgrade`](crate::combat::Upgrade).
    pub const fn upgradable(mut self) -> Self {
        self.is_upgradable = true;
        self
    }

    /// Asks for the [effect](crate::combat::Battle::effects) of that number where it hits an actor.
    pub const fn hit_effect(mut self, effect: u32) -> Self {
        self.hit_effect = Some(effect);
        self
    }

    /// Asks for the effect of that number where it meets a wall.
    pub const fn wall_effect(mut self, effect: u32) -> Self {
        self.wall_effect = Some(effect);
        self
    }

    /// Asks for the effect of that number at its [end](Self::splits).
    pub const fn end_effect(mut self, effect: u32) -> Self {
        self.end_effect = Some(effect);
        self
    }

    /// Makes it immune to [`Battle::cancel`](crate::combat::Battle::cancel).
    pub const fn uncancellable(mut self) -> Self {
        self.is_cancellable = false;
        self
    }

    /// Draws it as these sprites, first to last, in place of its hitbox in white.
    pub const fn coats(mut self, coats: &'a [Coat<'a>]) -> Self {
        self.first_problem.note("coats", Coat::first_problem(coats));
        self.first_problem.note("flash", Coat::check_no_flash(coats));
        self.coats = Some(coats);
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

    /// What one hit does to an actor of that race.
    pub fn damage_to(&self, race: u8) -> u32 {
        self.with_bonus(self.damage, race)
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
        self.check_form(&mut problem);
        if self.passes_walls && self.bounces > 0 {
            problem.note("bounces", Some(Problem::Clashes("passes_walls")));
        }
        if self.passes_walls && self.wall_effect.is_some() {
            problem.note("wall_effect", Some(Problem::Clashes("passes_walls")));
        }
        problem
    }

    pub(crate) fn with_bonus(&self, damage: u32, race: u8) -> u32 {
        let Some((_, bonus)) = self.bonuses.iter().find(|(against, _)| *against == race) else {
            return damage;
        };
        let percentage = u64::try_from(100 + i64::from(*bonus)).unwrap_or(0);
        u32::try_from(u64::from(damage) * percentage / 100).unwrap_or(u32::MAX)
    }

    /// Whether every such bullet has state beyond its 40 bytes.
    pub(crate) const fn needs_extra(&self) -> bool {
        self.is_upgradable
            || self.bounces > 0
            || self.laser.is_anchored
            || self.laser.stops_at_first
            || matches!(self.form, Form::Ribbon { .. })
    }

    /// Whether anything happens at its end.
    pub(crate) const fn bursts(&self) -> bool {
        self.split.is_some() || self.blast.is_some() || self.end_effect.is_some()
    }

    const fn number(&mut self, name: &'static str, limit: &limits::Limit, value: f64) -> Fx {
        self.first_problem.number(name, limit, value)
    }
}

impl PartialEq for BulletKind<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name.hash == other.name.hash
    }
}

impl Eq for BulletKind<'_> {}

impl Hash for BulletKind<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.name.hash);
    }
}
