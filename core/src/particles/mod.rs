//! Particle effects: an [`Effect`] of [`Layer`]s describes one, and [`Particles`] runs it.
//!
//! # One tick
//!
//! For each layer, in this order:
//!
//! 1. Every particle feels the layer's [`Force`]s, and takes one step: `v = (v + gravity·dt) / (1 + drag·dt)`, then
//!    `position += (v + wind)·dt`. On its way it runs into any [`Collider`]s, and emits the layers that it
//!    is the [`parent`](Layer::parent) of. Only then is it removed, if its age exceeds its life or it is
//!    out of bounds. The survivors keep their order.
//! 2. Every emitter makes the births that are due from the start of the tick up to its end. Each is
//!    placed where the emitter was at that moment, and takes the same steps for the rest of the tick.
//!
//! # Limits
//!
//! The world reaches 32,000 px from the origin on each axis, and a particle that leaves it dies.
//! Speed along an axis stops at 100 px a tick.

// The topics. Each imports only from those that are listed before it.
mod lane_math;

pub(crate) mod state;

pub(crate) mod definition;

// In this order, their builders are documented as data flows.
mod spawn;

mod motion;

mod looks;

// What puts the topics together.
pub(crate) mod linking;
#[expect(clippy::module_inception, reason = "a file has the name of its type")]
mod particles;
mod retune;
mod set;
mod simulation;
mod sizing;
mod stateless;

pub use definition::{
    Aim, Area, AsEffect, Collider, ColorKey, Curve, CurveKey, Ease, Effect, Flipbook, Force, Layer,
    ParticleRun, Property, SizeKey, Trigger, WhenFull, World,
};
// These are for our readers of files. The manual has their values.
#[doc(hidden)]
pub use definition::{defaults, limits};
pub use particles::{Emitter, Particles};
pub use set::{EmitterInSet, ParticleSet};
pub use simulation::{LayerCounts, Report};
pub use spawn::events::{ParticleEvent, ParticleEventKind};
pub use stateless::Stateless;
