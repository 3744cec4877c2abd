//! The C functions against the Rust API that they stand for. `tests/bindings` runs them from the other languages.
#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each passes its own locals, with their sizes"
)]
#![allow(clippy::unit_arg, reason = "see `beside`")]

mod battles;
mod drawing;
mod effects;
mod misuse;

use std::ffi::CStr;

use pyrotick::{Fx, Vec2};

use crate::api::loading::*;
use crate::api::numbers::*;
use crate::api::worlds::*;
use crate::status::PyroStatus::{self, *};

const TEXT: &CStr = c"text.toml";
const SHOOTER: &CStr = c"love/shooter/rules.toml";

fn message() -> String {
    unsafe { CStr::from_ptr(pyro_message()) }.to_str().unwrap().into()
}

#[track_caller]
fn ok(status: PyroStatus) {
    assert_eq!(status, PYRO_OK, "{}", message());
}

/// Pairs something that is done in Rust with the call that is to do the same.
fn beside<T>(_in_rust: T, status: PyroStatus) -> PyroStatus {
    status
}

fn fixed(number: f64) -> PyroFixed {
    Fx::new(number).into()
}

fn vec(x: f64, y: f64) -> PyroVec2 {
    Vec2::new(x, y).into()
}

/// What a call writes into its last argument.
#[track_caller]
fn got<T: Default>(call: impl FnOnce(Option<&mut T>) -> PyroStatus) -> T {
    let mut value = T::default();
    ok(call(Some(&mut value)));
    value
}

/// The same of a struct that goes with its size.
#[track_caller]
fn record<T: Default>(call: impl FnOnce(*mut T, usize) -> PyroStatus) -> T {
    got(|value: Option<&mut T>| call(value.unwrap(), size_of::<T>()))
}

/// The same of a list, which is first only counted.
#[track_caller]
fn listed<T: Clone + Default>(
    call: impl Fn(*mut T, usize, usize, Option<&mut usize>) -> PyroStatus,
) -> Vec<T> {
    let mut count = 0;
    let status = call(std::ptr::null_mut(), 0, 0, Some(&mut count));
    assert_eq!(status, if count == 0 { PYRO_OK } else { PYRO_SHORT }, "{}", message());
    let mut items = vec![T::default(); count];
    assert_eq!(got(|all| call(items.as_mut_ptr(), size_of::<T>(), count, all)), count);
    items
}

fn new_world(seed: u64) -> PyroWorld {
    let setup = PyroSetup { seed, ..PyroSetup::default() };
    got(|world| unsafe { pyro_create_world(&setup, size_of_val(&setup), world) })
}

fn time(seconds: f64) -> PyroTime {
    PyroTime { nanoseconds: (seconds * 1e9).round() as u64 }
}

fn of_text(text: &str) -> PyroSource {
    PyroSource { bytes: text.as_ptr().cast(), length: text.len(), ..PyroSource::default() }
}

fn add(world: PyroWorld, name: &CStr, source: &PyroSource) -> u32 {
    got(|effect| unsafe {
        pyro_add_effect(world, name.as_ptr(), source, size_of_val(source), effect)
    })
}

fn new_battle(seed: u64, name: &CStr, source: &PyroSource) -> PyroWorld {
    let world = new_world(seed);
    ok(unsafe { pyro_load_rules(world, name.as_ptr(), source, size_of_val(source)) });
    world
}

fn info(world: PyroWorld) -> PyroWorldInfo {
    record(|info, size| unsafe { pyro_world_info(world, info, size) })
}

fn warnings(world: PyroWorld) -> String {
    unsafe { CStr::from_ptr(got(|text| pyro_warnings(world, text))) }.to_str().unwrap().into()
}
