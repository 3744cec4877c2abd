//! Damage to all within a circle.

use super::limits;
use super::upgrade::Scale;
use crate::error::Error;
use crate::limits::FirstProblem;
use crate::math::Fx;

/// An explosion, for [`Battle::blast`](crate::combat::Battle::blast) or the end of a
/// [bullet](crate::combat::BulletKind::blast). It hurts each actor whose hitbox touches its circle,
/// unless a wall stands between their centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Blast {
    pub(crate) radius: Fx,
    pub(crate) damage: u32,
    pub(crate) falloff: Fx,
    pub(crate) knockback: Fx,
    pub(crate) first_problem: FirstProblem,
}

impl Blast {
    /// A blast that does all of its `damage` as far as its `radius`.
    pub const fn new(radius: f64, damage: u32) -> Self {
        let mut first_problem = FirstProblem::NONE;
        let radius = first_problem.number("radius", limits::SIDE, radius);
        Self { radius, damage, falloff: Fx::ZERO, knockback: Fx::ZERO, first_problem }
    }

    /// Loses this share of its damage and knock-back by its rim, evenly with the distance to an actor's
    /// centre. Damage is rounded to the nearest, and does not fall under 1.
    pub const fn falloff(mut self, share: f64) -> Self {
        self.falloff = self.first_problem.number("falloff", limits::SHARE, share);
        self
    }

    /// [Knocks](crate::combat::Actor::knock_back) actors this far away from its centre.
    pub const fn knockback(mut self, px: f64) -> Self {
        self.knockback = self.first_problem.number("knockback", limits::OFFSET, px);
        self
    }

    /// A blast with all of its settings, from a caller that has no floats.
    #[doc(hidden)]
    pub fn exact(radius: Fx, damage: u32, falloff: Fx, knockback: Fx) -> Self {
        let mut first_problem = FirstProblem::NONE;
        for (name, limit, value) in [
            ("radius", limits::SIDE, radius),
            ("falloff", limits::SHARE, falloff),
            ("knockback", limits::OFFSET, knockback),
        ] {
            first_problem.note(name, limit.check_fixed(value.to_bits().into(), 16));
        }
        Self { radius, damage, falloff, knockback, first_problem }
    }

    /// Checks every setting. A blast that is not valid hurts nobody.
    ///
    /// # Errors
    ///
    /// The first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.first_problem.result()
    }

    pub(crate) fn scaled(self, scale: Scale) -> Self {
        Self { radius: (self.radius * scale.get()).min(8_000), ..self }
    }

    /// The damage and the knock-back at that distance.
    pub(crate) fn at(&self, distance: Fx) -> (u32, Fx) {
        let strength = Fx::ONE - self.falloff * (distance / self.radius).min(Fx::ONE);
        let damage = (u64::from(self.damage) * strength.to_bits() as u64 + (1 << 15)) >> 16;
        ((damage as u32).max(self.damage.min(1)), self.knockback * strength)
    }
}
