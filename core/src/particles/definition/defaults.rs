//! The settings that an effect has until it is given others, where those are not simply nothing.
//!
//! No release changes them, since stored effects rely on them.

/// The width and height of the picture that an effect is made for, in pixels.
pub const FRAME: [u32; 2] = [800, 600];
/// How many copies of an effect that ends by itself can play at once.
pub const EMITTERS: u32 = 8;
/// The births of a layer in a second.
pub const RATE: f64 = 50.0;
/// The life of a particle, in seconds.
pub const LIFE: f64 = 1.0;
/// The speed of a launch, in px/s.
pub const SPEED: f64 = 50.0;
/// The width of a particle, in pixels.
pub const SIZE: f64 = 4.0;
/// The share of its speed into a collider that a particle keeps.
pub const BOUNCE: f64 = 0.5;
/// The time of travel that a streak is stretched over, in seconds.
pub const STREAK_STRETCH: f64 = 0.04;
/// How many events of one step there is room for, in an effect that has any.
pub const EVENTS: u32 = 256;
