//! The values that the builders of scripts and rooms accept.

pub use crate::limits::Limit;
use crate::limits::limit;

/// The room for scripts.
pub const SCRIPTS: &Limit = limit!(0 to 262144);
/// The room for patterns.
pub const SHOOTERS: &Limit = limit!(0 to 65535);
/// The cells of a stack.
pub const DEPTH: &Limit = limit!(0 to 1000);
/// What a script can run in a tick.
pub const BUDGET: &Limit = limit!(100 to 1000000000 "instructions");
/// The factor of a script's speeds.
pub const SCALE: &Limit = limit!(0.001 to 1000);
/// How many kinds a script fires.
pub const KINDS: &Limit = limit!(1 to 256 "kinds");
