//! The state of a battle, as words in the caller's block.

mod bodies;
mod bullets;
mod clocks;
mod handles;
mod hurts;
mod loading;
mod log;
mod plans;
mod side_pool;
mod sliding;
pub(crate) mod snapshot;
mod state;
mod units;

pub(crate) use self::bodies::Body;
pub(crate) use self::bullets::{BulletRecord, Steering, TAG, Tag, VX, VY, X, Y, mirrored};
pub(crate) use self::clocks::Tempo;
pub(crate) use self::handles::Serial;
pub use self::handles::{ActorId, BulletId};
pub(crate) use self::hurts::Hurt;
pub(crate) use self::log::{Entry, Subject, wall_side};
pub(crate) use self::plans::{BulletPlan, TickRates};
pub(crate) use self::side_pool::{Burn, Extra, Side};
pub(crate) use self::state::{State, StateMut, Touch};
pub(crate) use self::units::{MAX_SPEED, Pace, WORLD, in_range, with_margin};
