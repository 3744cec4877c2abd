//! The ranges of an effect's settings.

pub(super) use crate::limits::*;

pub(super) const DEPTH: &Limit = limit!(1 to 100);
pub(super) const DIRECTION: &Limit = limit!(-720 to 720 "degrees");
pub(super) const DRAG: &Limit = limit!(0 to 1000 "per second");
pub(super) const EMITTERS: &Limit = limit!(1 to 10000);
pub(super) const FRAME: &Limit = limit!(1 to 8192 "px");
pub(super) const GRAVITY: &Limit = limit!(-30000 to 30000 "px/s²");
pub(super) const ASPECT: &Limit = limit!(0.01 to 100 "times as tall as wide");
pub(super) const KEY_TIME: &Limit = limit!(0 to 1 "in the time of each key");
pub(super) const KEYS: &Limit = limit!(1 to 64 "keys long");
pub(super) const PERIOD: &Limit = limit!(0.001 to 3600 "seconds");
pub(super) const PREWARM: &Limit = limit!(0 to 60 "seconds");
pub(super) const RATE: &Limit = limit!(0.0001 to 10000000 "per second");
pub(super) const PEAK_SIZE: &Limit = limit!(0 to 4000 "px wide once multiplied by `size`");
pub(super) const SIZE_FACTOR: &Limit = limit!(0 to 1000 "times the size");
pub(super) const SPEED: &Limit = limit!(-6000 to 6000 "px/s");

pub(super) const COUNT: &Limit = limit!(1 to 64 "in number");
pub(super) const FACTOR: &Limit = limit!(-10 to 10 "times");
pub(super) const FORCES: &Limit = limit!(0 to 16 "in number");
pub(super) const FRAME_RATE: &Limit = limit!(0 to 1000 "frames a second");
pub(super) const FREQUENCY: &Limit = limit!(0 to 60 "times a second");
pub(super) const ORBIT: &Limit = limit!(-8000 to 8000 "px");
pub(super) const RADIUS: &Limit = limit!(1 to 32000 "px");
pub(super) const ROTATION: &Limit = limit!(-16000 to 16000 "degrees");
pub(super) const SHARE: &Limit = limit!(0 to 1);
pub(super) const SPEED_LIMIT: &Limit = limit!(0 to 6000 "px/s");
pub(super) const SPIN: &Limit = limit!(-10000 to 10000 "degrees a second");
pub(super) const STRETCH: &Limit = limit!(0 to 4 "seconds");
pub(super) const TRAIL_POINTS: &Limit = limit!(3 to 32 "points");
