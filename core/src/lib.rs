//! A 2D particle and bullet-hell engine that never allocates and gives the same bits on every target.
//!
//! ```
//! use core::time::Duration;
//! use pyrotick::{Canvas, Color, Effect, Layer, Particles};
//!
//! const SPARKS: Effect = Effect::new(&[Layer::new().burst(40).speed_between(20.0, 90.0)]);
//!
//! let mut sparks = Particles::new(SPARKS, [0; SPARKS.words()])?;
//! sparks.fire((80, 60));
//!
//! // Once a frame:
//! sparks.advance(Duration::from_millis(50));
//! let mut pixels = [0; 160 * 120];
//! let mut canvas = Canvas::xrgb(&mut pixels, 160);
//! canvas.clear(Color::BLACK);
//! canvas.draw(&sparks);
//! # assert_eq!(sparks.len(), 40);
//! # assert_ne!(pixels[60 * 160 + 80], 0);
//! # Ok::<(), pyrotick::Error>(())
//! ```
//!
//! # A tour
//!
//! Data flows one way, and no stage knows the next.
//!
//! | module | holds |
//! |---|---|
//! | [`particles`] | An [`Effect`] describes, and [`Particles`] runs it in memory that you own. |
//! | [`combat`] | [`Rules`](combat::Rules) describe bullets and actors, and a [`Battle`](combat::Battle) moves and collides them. |
//! | [`script`] | [`Scripts`](script::Scripts) runs BulletML patterns on the bullets of a battle. |
//! | [`sprite`] | What a simulation shows: batches of [`Sprite`]s, for our rasterizer or your GPU. |
//! | [`raster`] | A [`Canvas`] draws sprites over your pixels, a frame or a strip at a time. |
//! | [`display`] | A [`Screen`] draws to a small display in strips, and [`Leds`] to a strip or matrix. |
//! | [`compiled`] | A [`Compiled`](compiled::Compiled) file gives a firmware any of those definitions as it runs. |
//! | [`random`] | The seeded generator. |
//! | [`math`] | Fixed-point numbers, vectors and angles, and the [`Clock`] that turns time into ticks. |
//!
//! Lengths are pixels, with x to the right and y down. Angle 0 is +x, and angles grow clockwise.
//!
//! # Features
//!
//! | feature | gives |
//! |---|---|
//! | `simd`, on by default | Steps and blends with AVX2, NEON or simd128 where the target has them. Results are the same without it. |
//! | `serde` | Exact `Serialize` and `Deserialize` for [`Fx`], [`Angle`], [`Vec2`], [`Rect`], [`Color`], [`Random`] and handles. Text formats get plain numbers, degrees and `"#rrggbb"`. |
//! | `defmt` | `defmt::Format` for those, and for reports and errors, with no float routines. |

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod combat;
pub mod compiled;
pub mod display;
mod error;
#[cfg(feature = "defmt")]
mod for_defmt;
#[cfg(feature = "serde")]
mod for_serde;
mod limits;
pub mod math;
pub mod particles;
pub mod random;
pub mod raster;
#[doc(hidden)]
pub mod restyle;
pub mod script;
mod simd;
mod spatial;
pub mod sprite;
mod store;

pub use display::{Leds, Screen, Wiring};
pub use error::{Error, Problem};
pub use math::{Angle, Clock, Fx, Rect, ShiftOrigin, Vec2, shift_origin};
pub use particles::{
    Aim, Area, AsEffect, Collider, ColorKey, Curve, CurveKey, Ease, Effect, Emitter, EmitterInSet,
    Flipbook, Force, Layer, ParticleEvent, ParticleEventKind, ParticleRun, ParticleSet, Particles,
    Property, SizeKey, Stateless, Trigger, WhenFull, World,
};
pub use random::Random;
pub use raster::{Atlas, Camera, Canvas, MaskCache, PixelRect, Quad};
pub use simd::vector_path;
pub use spatial::{TileMap, WallHit};
pub use sprite::{
    Batch, Blend, BlendKind, Color, Look, Pose, Shape, ShapeKind, Sprite, Sprites, Texture,
};
pub use store::SnapshotError;
