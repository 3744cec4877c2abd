//! The values that the builders of rules accept.

use crate::limits::{FirstProblem, limit};
pub use crate::limits::{LENGTH, Limit, PLACE, SIZE};
use crate::math::Fx;

/// A bullet's speed.
pub const SPEED: &Limit = limit!(-30000 to 30000 "px/s");
/// A life, a delay or an interval.
pub const TIME: &Limit = limit!(0 to 1000 "seconds");
/// How fast a bullet's speed changes.
pub const ACCELERATION: &Limit = limit!(0 to 30000 "px/s²");
/// How fast a bullet curves, or a coat spins.
pub const TURN_RATE: &Limit = limit!(-30000 to 30000 "degrees a second");
/// How fast a bullet turns to its target.
pub const HOMING: &Limit = limit!(0 to 30000 "degrees a second");
/// How many actors a bullet hits.
pub const PIERCE: &Limit = limit!(1 to 16 "targets");
/// How many phases a bullet has.
pub const PHASES: &Limit = limit!(0 to 16 "phases");
/// How far a bullet weaves to either side.
pub const WEAVE: &Limit = limit!(-250 to 250 "px");
/// How often something repeats.
pub const FREQUENCY: &Limit = limit!(0 to 1000 "a second");
/// How fast a laser grows.
pub const GROWTH: &Limit = limit!(1 to 30000 "px/s");
/// How far behind its head the tail of a curved laser is.
pub const TAIL: &Limit = limit!(0 to 4 "seconds");
/// A part of a whole.
pub const SHARE: &Limit = limit!(0 to 1);
/// A direction or a turn.
pub const DEGREES: &Limit = limit!(-720 to 720 "degrees");
/// The width of a cone.
pub const SPREAD: &Limit = limit!(0 to 360 "degrees");
/// A side or the radius of a hitbox.
pub const SIDE: &Limit = limit!(0 to 8000 "px");
/// The offset of a hitbox, or the line of a capsule.
pub const OFFSET: &Limit = limit!(-8000 to 8000 "px");
/// How far a coat is turned.
pub const ROTATION: &Limit = limit!(-360 to 360 "degrees");
/// How long a coat is.
pub const STRETCH: &Limit = limit!(0 to 1000 "times the size");
/// The room for actors, piercing bullets or lasers.
pub const ACTORS: &Limit = limit!(0 to 65535);
/// How many kinds of bullets there are, or of actors.
pub const KINDS: &Limit = limit!(0 to 256 "kinds");
/// The room for bullets or events.
pub const ROOM: &Limit = limit!(0 to 16777216);
/// The steps of a second.
pub const TICK_RATE: &Limit = limit!(1 to 1000 "per second");

impl FirstProblem {
    /// `value` in fixed point, with a note if it is outside `limit`.
    pub(super) const fn number(&mut self, name: &'static str, limit: &Limit, value: f64) -> Fx {
        self.note(name, limit.check(value));
        Fx::new(value)
    }
}
