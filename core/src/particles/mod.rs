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

// Definitions.
mod area;
mod curve;
mod effect;
mod layer;
mod limits;
// State and kernels.
mod appearance;
mod birth;
mod emission;
mod layout;
mod motion;
mod pool;
mod rich;
mod runs;
mod schedule;
mod set;
mod shell;
mod simulation;
mod sizing;
mod snapshot;
mod stateless;

pub use area::Area;
pub use curve::{ColorKey, Ease, SizeKey};
pub use effect::{AsEffect, Effect};
pub use layer::{Layer, WhenFull};
pub use rich::{Collider, Flipbook, Force, Trigger};
pub use set::{EmitterInSet, ParticleSet};
pub use shell::{Emitter, LayerCounts, Particles, Report};
pub use stateless::Stateless;

use crate::error::{Error, Problem};
