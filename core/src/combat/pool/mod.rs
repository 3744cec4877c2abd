//! The state of a battle, as words in the caller's block.

mod bodies;
mod bullets;
mod handles;
mod log;
mod plans;
pub(crate) mod snapshot;
mod state;
mod units;

pub(crate) use self::bodies::Body;
pub(crate) use self::bullets::{BulletRecord, Steering, TAG, Tag, VX, VY, X, Y};
pub(crate) use self::handles::Serial;
pub use self::handles::{ActorId, BulletId};
pub(crate) use self::log::{Entry, Side};
pub(crate) use self::plans::BulletPlan;
pub(crate) use self::state::{State, StateMut, Touch};
pub(crate) use self::units::{MAX_SPEED, Pace, WORLD, in_range, with_margin};
