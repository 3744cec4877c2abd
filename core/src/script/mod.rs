//! BulletML patterns: a [`Program`] is their bytecode, a [`Script`] says what it fires and at whom,
//! and [`Scripts`] runs them on the bullets of a [`Battle`](crate::combat::Battle).
//!
//! `pyrotick convert ring.xml -o ring.rs` makes the program a constant. `pyrotick-formats` compiles
//! one at run time.
//!
//! ```
//! use pyrotick::combat::*;
//! use pyrotick::script::*;
//!
//! // <action label="top"><repeat><times>10 * $rank</times><action><fire><bullet/></fire>...
//! const BURST: Program = Program::from_const(&[
//!     80, 121, 66, 1, 1, 0, 0, 0, 12, 0, 0, 128, 5, 138, 61, 10, 7, 10, 0, 0, 2, 0,
//! ]);
//! const ORB: BulletKind = BulletKind::new("orb", Team::new(1));
//! const RULES: Rules = Rules::new(&[ORB], &[]);
//! const ROOM: Room = Room::new().scripts(16);
//!
//! let mut battle = Battle::new(RULES, [0; RULES.words()])?;
//! let mut scripts = Scripts::new([Script::new(BURST, &[ORB])], ROOM, [0; ROOM.words()])?;
//! scripts.set_rank(0.7);
//! scripts.start(0, (400, 100));
//! scripts.step(&mut battle); // In place of `battle.step()`.
//! assert_eq!(battle.bullet_count(), 7);
//! # Ok::<(), pyrotick::Error>(())
//! ```
//!
//! A frame of BulletML is one tick. Scripts run after bullets have steered and before they move:
//! those of the shooters, then those of the bullets, oldest first. A bullet that a script fires
//! stands still for the rest of that tick.
//!
//! Scripts are kept apart from their bullets, so a bullet with none, or whose script has ended, is
//! a plain one. A step's work is bounded by the [`Room`], and the [`Tally`] counts what met a limit.

// Definitions.
#[doc(hidden)]
pub mod bytecode;
#[doc(hidden)]
pub mod limits;
mod number;
mod program;
mod repertoire;
mod room;
// What a game holds.
mod scripts;
// State and kernels.
mod glide;
mod interpreter;
mod pool;
mod runner;
mod thread;

pub use number::Number;
pub use pool::Tally;
pub use program::{Program, ProgramError};
pub use repertoire::{Repertoire, Script};
pub use room::Room;
pub use scripts::{Scripts, ShooterId};
