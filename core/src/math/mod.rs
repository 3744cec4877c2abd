//! Fixed-point numbers, vectors, angles and time.
//!
//! Nothing here panics or depends on the build profile: results saturate, angles wrap, and rounding
//! treats both signs alike, so that mirrored inputs give mirrored results.

mod angle;
mod bounds;
mod clock;
mod direction;
mod fx;
mod inverse;
mod origin;
mod rect;
mod vec2;
pub(crate) mod wide;

pub use angle::Angle;
pub(crate) use angle::SINES;
pub(crate) use bounds::Bounds;
pub use clock::{Clock, Elapsed};
pub(crate) use direction::{UNIT, UNIT_BITS, direction};
pub use fx::Fx;
#[cfg(feature = "defmt")]
pub(crate) use fx::decimal;
pub(crate) use fx::{round_shift, saturate};
pub(crate) use inverse::{Inverse, scaled};
pub use origin::{ShiftOrigin, shift_origin};
pub use rect::Rect;
pub use vec2::Vec2;
