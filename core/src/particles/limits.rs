//! What the builders accept. They never fail: they keep their first fault for the start to report.

use super::{Error, Problem};

/// The values that a setting may take.
pub(super) struct Limit {
    min: f64,
    max: f64,
    allowed: &'static str,
}

macro_rules! limit {
    ($min:literal to $max:literal $($unit:literal)?) => {
        &Limit {
            min: $min as f64,
            max: $max as f64,
            allowed: concat!("from ", $min, " to ", $max $(, " ", $unit)?),
        }
    };
}

pub(super) const CAPACITY: &Limit = limit!(0 to 16777216 "particles");
pub(super) const DEPTH: &Limit = limit!(1 to 100);
pub(super) const DIRECTION: &Limit = limit!(-720 to 720 "degrees");
pub(super) const DRAG: &Limit = limit!(0 to 1000 "per second");
pub(super) const EMITTERS: &Limit = limit!(1 to 10000);
pub(super) const FRAME: &Limit = limit!(1 to 8192 "px");
pub(super) const GRAVITY: &Limit = limit!(-30000 to 30000 "px/s²");
pub(super) const ASPECT: &Limit = limit!(0.01 to 100 "times as tall as wide");
pub(super) const KEY_TIME: &Limit = limit!(0 to 1 "in the time of each key");
pub(super) const KEYS: &Limit = limit!(1 to 64 "keys long");
pub(super) const LAYERS: &Limit = limit!(1 to 64 "in number");
pub(super) const LENGTH: &Limit = limit!(0 to 32000 "px");
pub(super) const PLACE: &Limit = limit!(-32000 to 32000 "px");
pub(super) const PERIOD: &Limit = limit!(0.001 to 3600 "seconds");
pub(super) const PREWARM: &Limit = limit!(0 to 60 "seconds");
pub(super) const RATE: &Limit = limit!(0.0001 to 10000000 "per second");
pub(super) const SIZE: &Limit = limit!(0 to 4000 "px");
pub(super) const PEAK_SIZE: &Limit = limit!(0 to 4000 "px wide once multiplied by `size`");
pub(super) const SIZE_FACTOR: &Limit = limit!(0 to 1000 "times the size");
pub(super) const SPEED: &Limit = limit!(-6000 to 6000 "px/s");
pub(super) const TIME: &Limit = limit!(0 to 3600 "seconds");

impl Limit {
    pub(super) const fn problem(&self) -> Problem {
        Problem::OutOfRange(self.allowed)
    }

    /// What is wrong with the range from `low` to `high`.
    pub(super) const fn check_range(&self, low: f64, high: f64) -> Option<Problem> {
        if low.is_nan() || high.is_nan() {
            Some(Problem::NotANumber)
        } else if low.min(high) < self.min || low.max(high) > self.max {
            Some(self.problem())
        } else if low > high {
            Some(Problem::Reversed)
        } else {
            None
        }
    }

    /// What is wrong with `value`.
    pub(super) const fn check(&self, value: f64) -> Option<Problem> {
        self.check_range(value, value)
    }

    /// What is wrong with either part of a pair.
    pub(super) const fn check_pair(&self, x: f64, y: f64) -> Option<Problem> {
        either(self.check(x), self.check(y))
    }
}

pub(super) const fn either(first: Option<Problem>, second: Option<Problem>) -> Option<Problem> {
    if first.is_some() { first } else { second }
}

/// The first bad setting of a definition, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fault(Option<(&'static str, Problem)>);

impl Fault {
    pub(super) const NONE: Self = Self(None);

    pub(super) const fn note(&mut self, name: &'static str, problem: Option<Problem>) {
        if let (None, Some(problem)) = (self.0, problem) {
            self.0 = Some((name, problem));
        }
    }

    pub(super) const fn error(self, layer: Option<usize>) -> Option<Error> {
        match self.0 {
            Some((name, problem)) => Some(Error::Setting { layer, name, problem }),
            None => None,
        }
    }
}

pub(super) const MILLION: u64 = 1_000_000;

/// `value` in millionths, which hold the decimals that people write exactly.
pub(super) const fn millionths(value: f64) -> u64 {
    (value * MILLION as f64 + 0.5) as u64
}
