//! A side-scrolling shooter, written on the public API of `pyrotick` alone.
//!
//! A [`Game`] is the gameplay, which follows from a seed and the [`Controls`] of each tick. A
//! [`Shooter`] is a game with its particles and its picture. Both can be cloned, hashed, saved and
//! restored.
//!
//! ```
//! use pyrotick_scenes::shooter::{Game, Screen};
//!
//! let mut game = Game::new(|words| vec![0; words])?;
//! for _ in 0..600 {
//!     game.step(game.pilot());
//! }
//! assert_eq!(game.screen(), Screen::Playing);
//! assert!(game.score() > 0);
//! # Ok::<(), pyrotick::Error>(())
//! ```

// The stage, as data.
mod boss;
mod bullets;
mod cast;
mod waves;
// Gameplay.
mod controls;
mod game;
mod pilot;
mod progress;
mod ship;
// What is only shown.
mod art;
mod effects;
mod show;

pub(crate) use art::coats;
pub use controls::Controls;
pub use game::{GAME_WORDS, Game};
pub use progress::Screen;
pub use show::{Shooter, words};

/// The name of the stage in a replay. Once it is released, a change to its gameplay takes a new one.
///
/// No part of the API: only Pyrotick's own crates may use it.
#[doc(hidden)]
pub const STAGE: &str = "shooter";

/// One line about the game.
///
/// No part of the API: only Pyrotick's own crates may use it.
#[doc(hidden)]
pub const DESCRIPTION: &str = "Nightbloom, a bullet-hell stage that plays itself until you do";

/// The width and height of the picture.
pub const FRAME: [u32; 2] = [960, 540];

/// Ticks to the second.
const SECOND: u32 = 60;
