//! The kinds of bullets that are lasers.

use super::bullet_kind::BulletKind;
use super::hitbox::Hitbox;
use super::limits;
use crate::error::Problem;
use crate::limits::FirstProblem;
use crate::math::Fx;

/// What a bullet's body is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Shot,
    Beam { length: Fx, warning_micros: u32 },
    Ribbon { tail_micros: u32 },
}

/// The settings that only a laser has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laser {
    pub(crate) interval_micros: Option<u32>,
    /// In px/s.
    pub(crate) growth: Option<Fx>,
    pub(crate) is_anchored: bool,
    pub(crate) turns_with_owner: bool,
    pub(crate) stops_at_first: bool,
}

impl Laser {
    pub(crate) const PLAIN: Self = Self {
        interval_micros: None,
        growth: None,
        is_anchored: false,
        turns_with_owner: false,
        stops_at_first: false,
    };
}

/// # Lasers
///
/// A laser hits all that it touches, on every tick, and no hit spends it.
impl BulletKind<'_> {
    /// Makes it a straight beam from the muzzle. For `warning` seconds it is a harmless thin line, and
    /// for `burning` seconds more it hits.
    ///
    /// A beam moves with its owner, best if it is [`anchored`](Self::anchored), and ends when that dies. One
    /// that another bullet has split or changed into is on its own. [`curve`](Self::curve) sweeps it, and a game
    /// can [turn](crate::combat::Bullet::set_direction) and [lengthen](crate::combat::Bullet::set_length) it.
    pub const fn laser(mut self, length: f64, width: f64, warning: f64, burning: f64) -> Self {
        let hitbox = Hitbox::capsule(length, 0.0, width / 2.0).offset(length / 2.0, 0.0);
        self.first_problem.note("laser", limits::SIZE.check_pair(length, width));
        let warning_micros = self.first_problem.micros("laser", limits::TIME, warning);
        self.first_problem.note("laser", limits::TIME.check(burning));
        self.life_micros =
            Some(self.first_problem.micros("laser", limits::TIME, warning + burning));
        self.form = Form::Beam { length: Fx::new(length), warning_micros };
        self.hitbox(hitbox).speed(0.0)
    }

    /// Makes it a ribbon along the way that its head has flown in the last `seconds`. The head steers as
    /// any bullet does. Where that would end, it stops, and the tail runs in.
    ///
    /// The ribbon is `width` px wide, and narrows to a quarter of that over the last 15% at each end.
    /// Coats of [`Shape::RIBBON`](crate::Shape::RIBBON) are drawn along it, and any others at its head.
    pub const fn curved_laser(mut self, seconds: f64, width: f64) -> Self {
        self.first_problem.note("curved_laser", limits::SIZE.check(width));
        self.form = Form::Ribbon {
            tail_micros: self.first_problem.micros("curved_laser", limits::TAIL, seconds),
        };
        self.hitbox(Hitbox::circle(width / 2.0))
    }

    /// Hits an actor as it first touches, and then no sooner than this again. It grazes at this interval too.
    ///
    /// It keeps time for 16 actors at once, and hits any more on a common beat.
    pub const fn hit_every(mut self, seconds: f64) -> Self {
        self.laser.interval_micros =
            Some(self.first_problem.micros("hit_every", limits::TIME, seconds));
        self
    }

    /// Makes a beam shoot out to its length at this speed, once it burns.
    pub const fn grows(mut self, px_per_second: f64) -> Self {
        self.laser.growth = Some(self.first_problem.number("grows", limits::GROWTH, px_per_second));
        self
    }

    /// Holds a beam where it was fired, as seen from its owner, however that gets about. A plain one only adds
    /// its owner's motion, so it stays behind at a teleport, and runs ahead if it is fired after a `move_to`.
    pub const fn anchored(mut self) -> Self {
        self.laser.is_anchored = true;
        self
    }

    /// [Anchors](Self::anchored) a beam, and swings it round its owner as that
    /// [turns](crate::combat::Actor::set_facing).
    pub const fn turns_with_owner(mut self) -> Self {
        self.laser.turns_with_owner = true;
        self.anchored()
    }

    /// Ends a beam at the first actor that it can hit, and hits only that.
    pub const fn stops_at_first(mut self) -> Self {
        self.laser.stops_at_first = true;
        self
    }

    pub(crate) const fn is_beam(&self) -> bool {
        matches!(self.form, Form::Beam { .. })
    }

    /// Notes a setting that its form has no use for.
    pub(super) const fn check_form(&self, problem: &mut FirstProblem) {
        let no_beam = if self.is_beam() { None } else { Some(Problem::Needs("laser")) };
        if self.laser.interval_micros.is_some() && matches!(self.form, Form::Shot) {
            problem.note("hit_every", Some(Problem::Needs("laser` or `curved_laser")));
        }
        if self.laser.growth.is_some() {
            problem.note("grows", no_beam);
        }
        if self.laser.turns_with_owner {
            problem.note("turns_with_owner", no_beam);
        }
        if self.laser.is_anchored {
            problem.note("anchored", no_beam);
        }
        if self.laser.stops_at_first {
            problem.note("stops_at_first", no_beam);
        }
        if self.is_beam() && self.bounces > 0 {
            problem.note("bounces", Some(Problem::Clashes("laser")));
        }
        if self.is_beam() && self.weave.is_some() {
            problem.note("weave", Some(Problem::Clashes("laser")));
        }
    }
}

/// The share of a curved laser's width that it has at `point`, of the `last` from its head to its tail.
pub(crate) fn taper(point: Fx, last: usize) -> Fx {
    let along = point / last.max(1);
    (Fx::ONE / 4 + along.min(Fx::ONE - along) * 5).min(Fx::ONE)
}
