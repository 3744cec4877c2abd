//! The functions and the records of the header, in its order. The first line of each module is a heading there.

pub mod numbers;

pub mod worlds;

pub mod loading;

pub mod effects;

pub mod emitters;

pub mod walls;

pub mod battles;

pub mod actors;

pub mod bullets;

pub mod snapshots;

pub mod pixels;

pub mod leds;

pub mod gpu;

pub mod sprites;

use self::worlds::PyroWorld;
use crate::platform;
use crate::status::{Outcome, PyroStatus, call};
use crate::world::World;

fn look_at(world: PyroWorld, look: impl FnOnce(&World) -> Outcome) -> PyroStatus {
    call(|| platform::look_at(world.id, look))
}

fn change(world: PyroWorld, change: impl FnOnce(&mut World) -> Outcome) -> PyroStatus {
    call(|| platform::change(world.id, change))
}

/// The item of that number, in a list of what is `called` so.
fn item<'a, T>(list: &'a [T], number: u32, called: &str) -> Outcome<&'a T> {
    let unknown =
        || failure!(PYRO_INVALID, "there is no {called} {number}: the rules have {}", list.len());
    list.get(number as usize).ok_or_else(unknown)
}

/// What comes of a change to something that is `called` so, and may be gone.
fn found(is_there: bool, called: &str) -> Outcome {
    is_there.then_some(()).ok_or_else(|| failure!(PYRO_STALE, "the {called} is gone"))
}
