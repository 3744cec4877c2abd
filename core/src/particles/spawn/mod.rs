//! Births: when they are due, what particles start with, and the families that emit each other.

// In this order, the builders are documented from the most common to the least.
pub(crate) mod schedule;

mod emit;

pub(crate) mod launch;

pub(crate) mod placement;

pub(crate) mod image;

pub(crate) mod early;

pub(crate) mod family;

pub(crate) mod cycle;
pub(crate) mod events;
pub(crate) mod forecast;
pub(crate) mod spawner;
pub(crate) mod timing;

pub(crate) use self::emit::{emit, make_room};
pub(crate) use self::spawner::spawn;
