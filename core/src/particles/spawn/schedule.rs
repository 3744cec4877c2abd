//! When births are due. All of it is exact integer fractions, so no rate ever drifts.

use crate::limits::{MILLION, millionths, ticks};
use crate::math::Fx;
use crate::math::wide::wide_div_ceil;
use crate::particles::definition::{Emission, Layer, limits};
use crate::particles::state::{Births, Schedule, Track};

/// # When particles are born
impl Layer<'_> {
    /// Emits this many particles a second, evenly spaced, the first at once.
    pub const fn rate(mut self, per_second: f64) -> Self {
        self.first_problem.note("rate", limits::RATE.check(per_second));
        self.emission = Emission::Rate(millionths(per_second));
        self
    }

    /// Emits this many particles at once.
    pub const fn burst(mut self, count: u32) -> Self {
        self.first_problem.note("burst", limits::CAPACITY.check(count as f64));
        self.emission = Emission::Burst(count);
        self
    }

    /// Repeats the [`burst`](Self::burst) at this interval.
    pub const fn every(mut self, seconds: f64) -> Self {
        self.every_micros = Some(self.first_problem.micros("every", limits::PERIOD, seconds));
        self
    }

    /// Keeps this many particles alive, or as many as fit: one that dies is reborn in the same tick.
    pub const fn population(mut self, count: u32) -> Self {
        self.first_problem.note("population", limits::CAPACITY.check(count as f64));
        self.emission = Emission::Population(count);
        self
    }

    /// Waits this long, to the nearest tick, before the first birth.
    pub const fn delay(self, seconds: f64) -> Self {
        self.delay_between(seconds, seconds)
    }

    /// Gives each emitter a random delay.
    pub const fn delay_between(mut self, min: f64, max: f64) -> Self {
        self.first_problem.note("delay", limits::TIME.check_range(min, max));
        self.delay_micros = millionths(max) as u32;
        self.delay_spread_micros = self.delay_micros.saturating_sub(millionths(min) as u32);
        self
    }

    /// Stops emitting after this long. However short it is, the first birth happens.
    pub const fn duration(mut self, seconds: f64) -> Self {
        self.duration_micros = Some(self.first_problem.micros("duration", limits::TIME, seconds));
        self
    }
}

/// The room of an emitter whose particles pile up without end.
pub(crate) const UNBOUNDED_ROOM: u64 = 4_096;

/// Rounding can keep a particle for 1/65,536 of a tick beyond its life, which is less than this.
const LIFE_SLACK_MICROS: u64 = 32;

/// Rates, bursts and batches are all volleys: `volleys` of them in `seconds`, of `count` each.
struct Cadence {
    count: u32,
    volleys: u64,
    seconds: u64,
}

impl Cadence {
    #[inline(never)]
    const fn of(layer: &Layer<'_>) -> Self {
        match (layer.emission, layer.every_micros) {
            (Emission::Rate(volleys), _) => Self { count: 1, volleys, seconds: MILLION },
            (Emission::Distance(volleys), _) => {
                Self { count: 1, volleys: volleys as u64, seconds: MILLION }
            }
            (Emission::Burst(count), Some(every)) => {
                Self { count, volleys: MILLION, seconds: every as u64 }
            }
            (Emission::Burst(count) | Emission::Population(count), _) => {
                Self { count, volleys: 1, seconds: 1 }
            }
        }
    }

    /// The most births in a stretch of time.
    const fn births_within(&self, micros: u64) -> u64 {
        // In two parts, as the whole product could overflow.
        let whole = (micros / MILLION) * self.volleys;
        let volleys = (whole + micros % MILLION * self.volleys / MILLION) / self.seconds + 1;
        volleys * self.count as u64
    }
}

/// The most births of one emitter of a rate or a burst, in a stretch of up to a few hours.
pub(crate) const fn births_within(layer: &Layer<'_>, micros: u64) -> u64 {
    Cadence::of(layer).births_within(match layer.emitting_micros() {
        Some(duration) if (duration as u64) < micros => duration as u64,
        _ => micros,
    })
}

/// The most particles that the layer's emitters can have alive.
pub(crate) const fn most_alive(layer: &Layer<'_>, emitters: u32) -> u32 {
    let cadence = Cadence::of(layer);
    let each = match (layer.emission, layer.emitting_micros(), layer.life_micros) {
        (Emission::Population(count), ..) => count as u64,
        (_, None, None) => UNBOUNDED_ROOM,
        (_, Some(duration), None) => cadence.births_within(duration as u64),
        (_, Some(duration), Some([_, life])) if duration <= life => {
            cadence.births_within(duration as u64)
        }
        (.., Some([_, life])) => cadence.births_within(life as u64 + LIFE_SLACK_MICROS),
    };
    let all = each.saturating_mul(emitters as u64);
    if all > u32::MAX as u64 { u32::MAX } else { all as u32 }
}

impl Schedule {
    pub(crate) fn new(layer: &Layer<'_>, tick_rate: u32) -> Self {
        let Cadence { count, volleys: tick, seconds } = Cadence::of(layer);
        let first_age = ticks(layer.delay_micros, tick_rate);
        let (last_age, last_tick) = match layer.emitting_micros() {
            None => (u32::MAX, tick),
            Some(micros) => {
                let millionth_ticks = u64::from(micros) * u64::from(tick_rate);
                let whole_ticks =
                    millionth_ticks.saturating_sub((!layer.is_whole_ticks).into()) / MILLION;
                let rest = millionth_ticks - whole_ticks * MILLION;
                (first_age + whole_ticks as u32, (rest * tick).div_ceil(MILLION).max(1))
            }
        };
        let period = seconds * u64::from(tick_rate);
        let interval = if period < tick { (period << 32) / tick } else { 0 };
        Self { tick, period, interval, last_tick, count, first_age, last_age }
    }

    /// This schedule at `factor` times the rate, or else times the count, for a factor up to 16.
    #[cold]
    pub(crate) fn at_rate(mut self, layer: &Layer<'_>, factor: Fx) -> Self {
        let factor = u64::from(factor.to_bits().unsigned_abs());
        let scaled = |amount: u64| {
            (amount >> 16) * factor + (((amount & 0xffff) * factor + (1 << 15)) >> 16)
        };
        if let Emission::Rate(_) | Emission::Distance(_) = layer.emission {
            (self.tick, self.last_tick) = (scaled(self.tick), scaled(self.last_tick));
            self.interval = (self.period << 32) / self.tick.max(1);
        } else {
            self.count = scaled(self.count.into()) as u32;
        }
        self
    }

    /// An emitter's track as it begins the tick at `age`.
    pub(crate) fn track_at(&self, age: u32) -> Track {
        let elapsed = u128::from(age.saturating_sub(self.first_age)) * u128::from(self.tick);
        let volleys = wide_div_ceil(elapsed, self.period.into());
        Track {
            until_next_volley: (volleys * u128::from(self.period) - elapsed) as u64,
            births: (volleys as u32).wrapping_mul(self.count),
        }
    }

    /// The volleys in the tick before an emitter that keeps no track is `age` old, in 2³² to the tick.
    pub(crate) fn volleys_before(&self, age: u64) -> Births {
        let Some(end) = age.checked_sub(u64::from(self.first_age) << 32) else {
            return Births::default();
        };
        let (tick, period) = (u128::from(self.tick), u128::from(self.period) << 32);
        let duration =
            (u128::from(self.last_age - self.first_age) * tick + u128::from(self.last_tick)) << 32;
        let count_by = |time: u64| wide_div_ceil((u128::from(time) * tick).min(duration), period);
        let (first, next) = (count_by(end.saturating_sub(1 << 32)), count_by(end));
        if first == next {
            return Births::default();
        }
        Births {
            first: (first as u32).wrapping_mul(self.count),
            count: (next - first) as u64 * u64::from(self.count),
            per_volley: self.count,
            start: ((first * period / tick) as u64 + (1 << 32)).saturating_sub(end),
            interval: self.interval,
        }
    }

    pub(crate) fn is_emitting(&self, age: u32) -> bool {
        self.first_age <= age && age <= self.last_age
    }

    /// The births that top a population up from `alive`, as far as there is `room`. The first are all
    /// due, so that those which never fit are counted as lost, once.
    pub(crate) fn refill(&self, track: &mut Track, age: u32, alive: u32, room: u32) -> Births {
        let missing = if self.is_emitting(age) { self.count.saturating_sub(alive) } else { 0 };
        let count = missing.min(room);
        let births =
            Births::newborn(track.births, if age == self.first_age { missing } else { count });
        track.births = track.births.wrapping_add(count);
        births
    }

    /// The volleys in the tick that an emitter begins at `age`. Those before the moment `earliest`
    /// would not live to its end, and so need no room.
    pub(crate) fn volleys(&self, track: &mut Track, age: u32, earliest: u32) -> Births {
        if !self.is_emitting(age) {
            return Births::default();
        }
        let length = if age == self.last_age { self.last_tick } else { self.tick };
        let wait = track.until_next_volley;
        if wait >= length {
            track.until_next_volley = wait - length;
            return Births::default();
        }
        let volleys = (length - wait).div_ceil(self.period);
        let births = Births {
            first: track.births,
            count: volleys * u64::from(self.count),
            per_volley: self.count,
            start: (wait << 16).div_ceil(self.tick) << 16,
            interval: if volleys > 1 { self.interval } else { 0 },
        };
        track.until_next_volley = wait + volleys * self.period - length;
        track.births = track.births.wrapping_add(births.count() as u32);
        births.since(volleys, earliest)
    }
}
