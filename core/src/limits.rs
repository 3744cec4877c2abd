//! What the builders accept. They never fail: they keep their first problem for the start to report.

use core::fmt;

use crate::error::{Error, Problem};

/// The values that a setting may take.
///
/// ```
/// use pyrotick::particles::limits::SPEED;
///
/// assert_eq!((SPEED.max(), SPEED.unit()), (6_000.0, "px/s"));
/// ```
#[derive(Debug)]
pub struct Limit {
    pub(crate) min: f64,
    pub(crate) max: f64,
    /// Both without their fractions, for the checks that a program makes as it runs, with no float routines.
    pub(crate) whole: [i32; 2],
    pub(crate) unit: &'static str,
    /// All three in words, as an error has them.
    pub(crate) allowed: &'static str,
}

macro_rules! limit {
    ($min:literal to $max:literal $($unit:literal)?) => {
        &$crate::limits::Limit {
            min: $min as f64,
            max: $max as f64,
            whole: [$min as i32, $max as i32],
            unit: concat!("" $(, $unit)?),
            allowed: concat!("from ", $min, " to ", $max $(, " ", $unit)?),
        }
    };
}
pub(crate) use limit;

/// A number of particles.
pub const CAPACITY: &Limit = limit!(0 to 16777216 "particles");
/// A width, a height or a radius in the world.
pub const LENGTH: &Limit = limit!(0 to 32000 "px");
/// A coordinate in the world.
pub const PLACE: &Limit = limit!(-32000 to 32000 "px");
/// The width of a sprite.
pub const SIZE: &Limit = limit!(0 to 4000 "px");
/// A life, a delay or a duration.
pub const TIME: &Limit = limit!(0 to 3600 "seconds");

impl Limit {
    /// The least value.
    pub const fn min(&self) -> f64 {
        self.min
    }

    /// The greatest value.
    pub const fn max(&self) -> f64 {
        self.max
    }

    /// The words that follow those numbers, which are none for a plain factor.
    pub const fn unit(&self) -> &'static str {
        self.unit
    }

    pub(crate) const fn problem(&self) -> Problem {
        Problem::OutOfRange(self.allowed)
    }

    /// What is wrong with the range from `low` to `high`.
    #[inline(never)] // Every builder calls it, and a download should hold it once.
    pub(crate) const fn check_range(&self, low: f64, high: f64) -> Option<Problem> {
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
    pub(crate) const fn check(&self, value: f64) -> Option<Problem> {
        self.check_range(value, value)
    }

    /// What is wrong with a number that has so many `fraction_bits`, by a limit of whole numbers.
    pub(crate) const fn check_fixed(&self, value: i64, fraction_bits: u32) -> Option<Problem> {
        let [min, max] = self.whole;
        let fits = (min as i64) << fraction_bits <= value && value <= (max as i64) << fraction_bits;
        if fits { None } else { Some(self.problem()) }
    }

    /// What is wrong with the length of a list.
    pub(crate) const fn check_len(&self, len: usize) -> Option<Problem> {
        self.check_fixed(len as i64, 0)
    }

    /// What is wrong with either part of a pair.
    pub(crate) const fn check_pair(&self, x: f64, y: f64) -> Option<Problem> {
        either(self.check(x), self.check(y))
    }
}

/// The range in words, as in "from 0 to 60 seconds".
impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.allowed)
    }
}

pub(crate) const fn either(first: Option<Problem>, second: Option<Problem>) -> Option<Problem> {
    if first.is_some() { first } else { second }
}

/// The first bad setting of a definition, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FirstProblem(Option<(&'static str, Problem)>);

impl FirstProblem {
    pub(crate) const NONE: Self = Self(None);

    #[inline(never)]
    pub(crate) const fn note(&mut self, name: &'static str, problem: Option<Problem>) {
        if let (None, Some(problem)) = (self.0, problem) {
            self.0 = Some((name, problem));
        }
    }

    /// `value` in millionths, with a note if it is outside `limit`.
    pub(crate) const fn micros(&mut self, name: &'static str, limit: &Limit, value: f64) -> u32 {
        self.note(name, limit.check(value));
        millionths(value) as u32
    }

    /// Takes over the problem of a part, unless there is one already.
    pub(crate) const fn adopt(&mut self, part: Self) {
        if self.0.is_none() {
            *self = part;
        }
    }

    pub(crate) const fn result(self) -> Result<(), Error> {
        match self.error(None) {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// This problem as one of the bullet or actor of that `kind`.
    pub(crate) const fn error_of(self, kind: &'static str) -> Option<Error> {
        match self.0 {
            Some((name, problem)) => Some(Error::Kind { kind, name, problem }),
            None => None,
        }
    }

    pub(crate) const fn error(self, layer: Option<usize>) -> Option<Error> {
        match self.0 {
            Some((name, problem)) => Some(Error::Setting { layer, name, problem }),
            None => None,
        }
    }
}

pub(crate) const MILLION: u64 = 1_000_000;

/// `value` in millionths, which hold the decimals that people write exactly.
pub(crate) const fn millionths(value: f64) -> u64 {
    (value * MILLION as f64 + 0.5) as u64
}

/// The nearest number of ticks.
#[cfg_attr(target_os = "none", inline(never))] // It is 64-bit arithmetic, and has many callers.
pub(crate) const fn ticks(micros: u32, tick_rate: u32) -> u32 {
    ((micros as u64 * tick_rate as u64 + MILLION / 2) / MILLION) as u32
}
