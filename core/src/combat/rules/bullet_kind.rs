//! Kinds of bullets and lasers.

use core::hash::{Hash, Hasher};

use super::coat::Coat;
use super::hitbox::Hitbox;
use super::name::Name;
use super::team::{Team, check_team};
use crate::limits;
use crate::limits::{FirstProblem, Limit, limit};
use crate::math::Fx;

pub(crate) const SPEED: &Limit = limit!(-30000 to 30000 "px/s");
pub(crate) const TIME: &Limit = limit!(0 to 1000 "seconds");
const ACCELERATION: &Limit = limit!(0 to 30000 "px/s²");
const CURVE: &Limit = limit!(-30000 to 30000 "degrees a second");
const HOMING: &Limit = limit!(0 to 30000 "degrees a second");
const PIERCE: &Limit = limit!(1 to 16 "targets");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Laser {
    pub(crate) length: Fx,
    pub(crate) warning_micros: u32,
}

/// What bullets of one kind do and look like. Kinds are equal if their names are, so tell them apart
/// with `==`. A battle looks a kind up by its name, and uses the one in its rules.
///
/// Builders take pixels, seconds and degrees. They never fail: starting a battle reports the first
/// bad value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BulletKind<'a> {
    pub(crate) name: Name,
    pub(crate) team: Team,
    pub(crate) hits: Team,
    pub(crate) hitbox: Hitbox,
    pub(crate) speed: Fx,
    damage: u32,
    bonuses: &'a [(u8, i32)],
    pub(crate) pierce: u32,
    pub(crate) acceleration: Fx,
    pub(crate) final_speed: Fx,
    pub(crate) curve: Fx,
    pub(crate) homing: Fx,
    pub(crate) steer_micros: Option<u32>,
    pub(crate) life_micros: Option<u32>,
    pub(crate) margin: Option<Fx>,
    pub(crate) laser: Option<Laser>,
    pub(crate) is_cancellable: bool,
    pub(crate) coats: Option<&'a [Coat<'a>]>,
    pub(crate) first_problem: FirstProblem,
}

impl<'a> BulletKind<'a> {
    /// A white ball of radius 3 that flies at 120 px/s and does 1 damage to all other teams.
    pub const fn new(name: &'static str, team: Team) -> Self {
        let mut first_problem = FirstProblem::NONE;
        first_problem.note("team", check_team(team));
        Self {
            name: Name::new(name),
            team,
            hits: team.others(),
            hitbox: Hitbox::circle(3.0),
            speed: Fx::from_int(120),
            damage: 1,
            bonuses: &[],
            pierce: 1,
            acceleration: Fx::ZERO,
            final_speed: Fx::ZERO,
            curve: Fx::ZERO,
            homing: Fx::ZERO,
            steer_micros: None,
            life_micros: None,
            margin: None,
            laser: None,
            is_cancellable: true,
            coats: None,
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
        self.acceleration = self.number("accelerate", ACCELERATION, px_per_second_squared);
        self.final_speed = self.number("accelerate", SPEED, final_speed);
        self
    }

    /// Turns clockwise at this rate.
    pub const fn curve(mut self, degrees_per_second: f64) -> Self {
        self.curve = self.number("curve", CURVE, degrees_per_second);
        self
    }

    /// Turns towards the nearest actor that it can hit, at no more than this rate.
    pub const fn home(mut self, degrees_per_second: f64) -> Self {
        self.homing = self.number("home", HOMING, degrees_per_second);
        self
    }

    /// Stops curving and homing after this long.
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

    /// Makes it a straight beam from the muzzle. For `warning` seconds it is a harmless thin line.
    /// For `burning` seconds more it hits all that it touches, on every tick.
    ///
    /// A beam moves with its owner and ends when that dies. [`curve`](Self::curve) sweeps it.
    pub const fn laser(mut self, length: f64, width: f64, warning: f64, burning: f64) -> Self {
        let hitbox = Hitbox::capsule(length, 0.0, width / 2.0).offset(length / 2.0, 0.0);
        self.first_problem.note("laser", limits::SIZE.check_pair(length, width));
        let warning_micros = self.first_problem.micros("laser", TIME, warning);
        self.first_problem.note("laser", TIME.check(burning));
        self.life_micros = Some(self.first_problem.micros("laser", TIME, warning + burning));
        self.laser = Some(Laser { length: Fx::new(length), warning_micros });
        self.hitbox(hitbox).speed(0.0)
    }

    /// Makes it immune to [`Battle::cancel`](crate::combat::Battle::cancel).
    pub const fn uncancellable(mut self) -> Self {
        self.is_cancellable = false;
        self
    }

    /// Draws it as these sprites, first to last, in place of its hitbox in white.
    pub const fn coats(mut self, coats: &'a [Coat<'a>]) -> Self {
        self.first_problem.note("coats", Coat::first_problem(coats));
        self.coats = Some(coats);
        self
    }

    /// The name that it was given.
    pub const fn name(&self) -> &'static str {
        self.name.text
    }

    /// The team that it was given.
    pub const fn team(&self) -> Team {
        self.team
    }

    /// What one hit does to an actor of that race.
    pub fn damage_to(&self, race: u8) -> u32 {
        let Some((_, bonus)) = self.bonuses.iter().find(|(against, _)| *against == race) else {
            return self.damage;
        };
        let percentage = u64::try_from(100 + i64::from(*bonus)).unwrap_or(0);
        u32::try_from(u64::from(self.damage) * percentage / 100).unwrap_or(u32::MAX)
    }

    const fn number(&mut self, name: &'static str, limit: &Limit, value: f64) -> Fx {
        self.first_problem.note(name, limit.check(value));
        Fx::new(value)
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
