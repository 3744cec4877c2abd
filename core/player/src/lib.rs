//! What the Pyrotick frontends share. It opens no files, and runs in a browser too.
//!
//! A [`Source`] is anything that can be played. Starting one gives a [`Scene`], which the headless
//! commands step by hand. A [`Player`] runs a scene in real time, and a [`Painter`] draws it.
//! A game keeps a [`Replay`] of itself, which is a source in turn.
//!
//! This crate serves our own frontends, and offers no API: all in it can change in any release. A game
//! needs only `pyrotick`.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod arena_scene;
mod bands;
mod effect_scene;
pub mod export;
mod fill;
mod game_scene;
mod history;
mod led_scene;
mod looping;
mod overlay;
mod painter;
mod pattern_scene;
mod player;
mod props;
mod replay;
mod sandbox_scene;
mod scene;
mod source;
mod stagehand;
mod trace;

pub use fill::{Fill, typical_fill};
pub use led_scene::{LedOptions, MAX_LEDS};
pub use looping::Loop;
pub use overlay::{Corner, Overlay};
pub use painter::{Lens, Painter};
pub use player::{Command, Player};
pub use replay::Replay;
pub use scene::{Buttons, Input, Scene, Status, TICK_RATE};
pub use source::{Options, Source, measure_pattern, measure_rules, try_effect};
pub use trace::{Detail, write_trace};
