//! The values that the settings of an effect may take, for importers and editors to keep to.
//!
//! A later release may widen a limit, and never narrows one.

use crate::limits::limit;
pub use crate::limits::{CAPACITY, LENGTH, Limit, PLACE, SIZE, TIME};

/// How long light takes to fade from LEDs.
pub const AFTERGLOW: &Limit = limit!(0 to 60 "seconds");
/// The proportions of a sprite.
pub const ASPECT: &Limit = limit!(0.01 to 100 "times as tall as wide");
/// How many layers, colliders or colours there are in a list.
pub const COUNT: &Limit = limit!(1 to 64 "in number");
/// How far a particle is set back from the viewer.
pub const DEPTH: &Limit = limit!(1 to 100);
/// The direction of a launch.
pub const DIRECTION: &Limit = limit!(-720 to 720 "degrees");
/// How fast a particle is slowed.
pub const DRAG: &Limit = limit!(0 to 1000 "per second");
/// How many copies of an effect play at once.
pub const EMITTERS: &Limit = limit!(1 to 10000);
/// The share of a velocity that is inherited.
pub const FACTOR: &Limit = limit!(-10 to 10 "times");
/// How many forces a layer has.
pub const FORCES: &Limit = limit!(0 to 16 "in number");
/// A side of the picture that an effect is made for.
pub const FRAME: &Limit = limit!(1 to 8192 "px");
/// The pace of a flipbook.
pub const FRAME_RATE: &Limit = limit!(0 to 1000 "frames a second");
/// How often something swings, twinkles or changes.
pub const FREQUENCY: &Limit = limit!(0 to 60 "times a second");
/// Any acceleration.
pub const GRAVITY: &Limit = limit!(-30000 to 30000 "px/s²");
/// The moment of a key in a curve.
pub const KEY_TIME: &Limit = limit!(0 to 1 "in the time of each key");
/// How many keys a curve has.
pub const KEYS: &Limit = limit!(1 to 64 "keys long");
/// The radius of an orbit, or a coordinate of a path.
pub const ORBIT: &Limit = limit!(-8000 to 8000 "px");
/// How many points a path of straight lines has.
pub const PATH_POINTS: &Limit = limit!(2 to 64 "points");
/// How many points a path of Bézier curves has: one, and three for each curve.
pub const BEZIER_POINTS: &Limit = limit!(4 to 25 "points");
/// The size of a particle at the peak of its curve.
pub const PEAK_SIZE: &Limit = limit!(0 to 4000 "px wide once multiplied by `size`");
/// A time that cannot be 0.
pub const PERIOD: &Limit = limit!(0.001 to 3600 "seconds");
/// How long an effect has run when it starts.
pub const PREWARM: &Limit = limit!(0 to 60 "seconds");
/// The reach of a force.
pub const RADIUS: &Limit = limit!(1 to 32000 "px");
/// How often a particle is born.
pub const RATE: &Limit = limit!(0.0001 to 10000000 "per second");
/// How far a sprite is turned.
pub const ROTATION: &Limit = limit!(-16000 to 16000 "degrees");
/// A share of a whole.
pub const SHARE: &Limit = limit!(0 to 1);
/// A width that is measured in the particle's own.
pub const SIZE_FACTOR: &Limit = limit!(0 to 1000 "times the size");
/// Any speed or velocity.
pub const SPEED: &Limit = limit!(-6000 to 6000 "px/s");
/// A top speed.
pub const SPEED_LIMIT: &Limit = limit!(0 to 6000 "px/s");
/// How fast something turns.
pub const SPIN: &Limit = limit!(-10000 to 10000 "degrees a second");
/// The time of travel that a sprite is stretched over.
pub const STRETCH: &Limit = limit!(0 to 4 "seconds");
/// How many points a trail bends at.
pub const TRAIL_POINTS: &Limit = limit!(3 to 32 "points");
/// A value of a curve that may also reverse what it multiplies.
pub const CURVE_FACTOR: &Limit = limit!(-100 to 100 "times");
/// A value of a curve that only strengthens or weakens.
pub const CURVE_GAIN: &Limit = limit!(0 to 100 "times");
/// Any value of a curve, before its property is known.
pub const CURVE_VALUE: &Limit = limit!(-16000 to 16000);
/// How many particles are born along a way.
pub const DENSITY: &Limit = limit!(0.0001 to 1000 "for each px");
/// How many events there is room for.
pub const EVENTS: &Limit = limit!(1 to 65536 "events");
/// How many branches a beam has.
pub const FORKS: &Limit = limit!(0 to 16);
/// The width of a cell of a grid of grains.
pub const GRAIN: &Limit = limit!(0.001 to 4096 "px");
/// How many cells a grid of grains has on a side.
pub const GRAIN_CELLS: &Limit = limit!(1 to 64 "cells across and down within the `bounds`");
/// How far a hue is turned either way.
pub const HUE: &Limit = limit!(0 to 180 "degrees");
/// The radius of particles that collide with each other.
pub const PARTICLE_RADIUS: &Limit = limit!(0.25 to 1000 "px");
/// A number of the game's own.
pub const TAG: &Limit = limit!(0 to 255);
/// The width of a texel of a picture that is an area.
pub const TEXEL: &Limit = limit!(0.01 to 1000 "px");
/// The thickness of a ring.
pub const THICKNESS: &Limit = limit!(0.01 to 1 "times the radius");
/// The width of a tile.
pub const TILE: &Limit = limit!(0.25 to 4096 "px");
