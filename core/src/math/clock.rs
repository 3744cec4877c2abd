use core::time::Duration;

use super::Fx;

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// The time since the last frame: a [`Duration`], or seconds as a float.
///
/// Negative seconds and NaN count as no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elapsed {
    /// Saturated at about four seconds, which is more than a clock ever catches up.
    pub(crate) nanos: u32,
}

impl From<Duration> for Elapsed {
    #[inline]
    fn from(duration: Duration) -> Self {
        let seconds = duration.as_secs().min(3) as u32;
        Self { nanos: seconds * NANOS_PER_SECOND + duration.subsec_nanos() }
    }
}

impl From<f64> for Elapsed {
    #[inline]
    fn from(seconds: f64) -> Self {
        Self { nanos: (seconds * f64::from(NANOS_PER_SECOND) + 0.5) as u32 }
    }
}

impl From<f32> for Elapsed {
    #[inline]
    fn from(seconds: f32) -> Self {
        f64::from(seconds).into()
    }
}

/// Turns the uneven time between frames into whole ticks, and keeps the remainder exactly.
///
/// ```
/// use pyrotick::Clock;
///
/// let mut clock = Clock::new(60);
/// assert_eq!(clock.advance(0.025), 1);
/// assert_eq!(clock.fraction().to_f32(), 0.5);
/// assert_eq!(clock.advance(30.0), 15, "a stall is not caught up");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    tick_rate: u32,
    /// Billionths of a tick.
    remainder: u32,
}

impl Clock {
    /// A clock with `tick_rate` ticks to the second.
    pub const fn new(tick_rate: u32) -> Self {
        Self { tick_rate, remainder: 0 }
    }

    /// A clock, or the lack of one, as a word of a snapshot.
    pub(crate) fn to_word(clock: Option<Self>) -> u32 {
        clock.map_or(u32::MAX, |clock| clock.remainder)
    }

    pub(crate) fn from_word(remainder: u32, tick_rate: u32) -> Option<Self> {
        (remainder < NANOS_PER_SECOND).then_some(Self { tick_rate, remainder })
    }

    /// Ticks to the second.
    pub const fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// Lets time pass, and returns the number of ticks to run: at most a quarter of a second's
    /// worth, rounded up. The rest of a stall is skipped, so one slow frame never causes another.
    pub fn advance(&mut self, elapsed: impl Into<Elapsed>) -> u32 {
        let nanos = u64::from(elapsed.into().nanos);
        let due = u64::from(self.remainder) + nanos * u64::from(self.tick_rate);
        self.remainder = (due % u64::from(NANOS_PER_SECOND)) as u32;
        (due / u64::from(NANOS_PER_SECOND)).min(self.tick_rate.div_ceil(4).into()) as u32
    }

    /// How much of the next tick has passed, from 0 up to 1.
    pub fn fraction(&self) -> Fx {
        Fx::from_bits(((u64::from(self.remainder) << 16) / u64::from(NANOS_PER_SECOND)) as i32)
    }
}
