//! The state of an effect, as words in the caller's block.
//!
//! It knows no definition. The other topics bake their settings into it, and their kernels work on it.

mod births;
mod columns;
mod layout;
mod physics;
mod plan;
mod pool;
mod slot;
mod snapshot;

pub(crate) use self::births::{BirthSource, Births, Due, TICK};
pub(crate) use self::columns::{
    CLOCK_BITS, CLOCK_TICK, COLLIDED, FLAG_BITS, MAX_COLUMNS, MAX_STATELESS_COLUMNS, NEWBORN,
    Needs, STUCK, pack_heading, turn_per_count, unpack_heading,
};
pub(crate) use self::layout::{
    Header, Region, State, regions, shared_words, shift_optional_columns,
};
pub(crate) use self::physics::{
    FARTHEST, MAX_GRAVITY, MAX_SPEED, Physics, per_tick, safe_place, safe_velocity, shifted, travel,
};
pub(crate) use self::plan::{Extent, Launch, Plan, Schedule, Segment, Sizes, Speeds, Track};
pub(crate) use self::pool::{
    AGEING, BASIC_COLUMNS, FULL_LIFE, IMMORTAL_AGEING, LIFE, LIFE_BITS, Pool, SEED, VX, VY, X, Y,
};
pub(crate) use self::slot::{Control, Slot};
