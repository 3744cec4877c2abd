//! When births are due. All of it is exact integer fractions, so no rate ever drifts.

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::layer::Emission;
use super::limits::{MILLION, ticks};
use crate::math::Fx;

/// A whole tick, as a moment within one.
pub(super) const TICK: u32 = 1 << 16;

/// The room of an emitter whose particles pile up without end.
pub(super) const UNBOUNDED_ROOM: u64 = 4_096;

/// Rounding can keep a particle for 1/65,536 of a tick beyond its life, which is less than this.
const LIFE_SLACK_MICROS: u64 = 32;

/// Rates, bursts and batches are all volleys: `volleys` of them in `seconds`, of `count` each.
struct Cadence {
    count: u32,
    volleys: u64,
    seconds: u64,
}

impl Cadence {
    const fn of(layer: &Layer<'_>) -> Self {
        match (layer.emission, layer.every_micros) {
            (Emission::Rate(volleys), _) => Self { count: 1, volleys, seconds: MILLION },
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

/// How long the layer emits, if it ever stops. A lone burst is over at once.
const fn duration_micros(layer: &Layer<'_>) -> Option<u32> {
    match (layer.emission, layer.every_micros) {
        (Emission::Burst(_), None) => Some(0),
        _ => layer.duration_micros,
    }
}

pub(super) const fn is_endless(layer: &Layer<'_>) -> bool {
    duration_micros(layer).is_none()
}

/// The most births of one emitter of a rate or a burst, in a stretch of up to a few hours.
pub(super) const fn births_within(layer: &Layer<'_>, micros: u64) -> u64 {
    Cadence::of(layer).births_within(match duration_micros(layer) {
        Some(duration) if (duration as u64) < micros => duration as u64,
        _ => micros,
    })
}

/// The most particles that the layer's emitters can have alive.
pub(super) const fn most_alive(layer: &Layer<'_>, emitters: u32) -> u32 {
    let cadence = Cadence::of(layer);
    let each = match (layer.emission, duration_micros(layer), layer.life_micros) {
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

/// A layer's timing at one tick rate, in a unit that divides both a tick and a period.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Schedule {
    tick: u64,
    period: u64,
    /// The period in 2³² to the tick, if a tick can hold more than one volley.
    interval: u64,
    /// How much of the last tick is within the duration.
    last_tick: u64,
    pub(super) count: u32,
    first_age: u32,
    /// The emitter's age in its last tick; [`u32::MAX`], which ages stop short of, for never.
    pub(super) last_age: u32,
}

/// One emitter's progress through one layer's schedule.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Track {
    until_next_volley: u64,
    /// Lost births count too, so a full pool does not change the particles that do get born.
    pub(super) births: u32,
}

/// The births of one emitter in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Births {
    /// The birth number of the first.
    pub(super) first: u32,
    /// Whole volleys. It is kept multiplied out, which takes a Cortex-M0 fifty instructions.
    count: u64,
    pub(super) per_volley: u32,
    /// The first volley's moment in the tick, and the time to the next, in 2³² to the tick.
    pub(super) start: u64,
    pub(super) interval: u64,
}

impl Births {
    /// `count` births at the very end of a tick, which are first seen where they were born.
    pub(super) const fn newborn(first: u32, count: u32) -> Self {
        Self {
            first,
            count: count as u64,
            per_volley: count,
            start: (TICK as u64) << 16,
            interval: 0,
        }
    }

    pub(super) const fn count(&self) -> u64 {
        self.count
    }

    /// The births after the first `skip`, as far as there is `room`.
    #[inline(always)]
    pub(super) fn after(&self, skip: u64, room: u32) -> Due {
        let Self { first, start: moment, interval, per_volley, .. } = *self;
        let (number, left) =
            (first.wrapping_add(skip as u32), (self.count - skip).min(room.into()) as u32);
        let mut due =
            Due { number, left, moment, interval, per_volley, left_in_volley: per_volley };
        if skip > 0 && left > 0 {
            due.moment += skip / u64::from(per_volley) * interval;
            due.left_in_volley -= (skip % u64::from(per_volley)) as u32;
        }
        due
    }

    /// Leaves out the volleys from `moment` on.
    pub(super) fn until(mut self, moment: u32) -> Self {
        let volleys =
            (u64::from(moment) << 16).saturating_sub(self.start).div_ceil(self.interval.max(1));
        self.count = self.count.min(volleys.saturating_mul(self.per_volley.into()));
        self
    }

    /// Leaves out those of its `volleys` that are before `moment`.
    fn since(mut self, volleys: u64, moment: u32) -> Self {
        let early = (u64::from(moment) << 16).saturating_sub(self.start);
        if early > 0 {
            let skipped = early.div_ceil(self.interval.max(1)).min(volleys);
            let births = skipped * u64::from(self.per_volley);
            self.first = self.first.wrapping_add(births as u32);
            self.start += skipped * self.interval;
            self.count -= births;
        }
        self
    }
}

/// Births that are still to be made, as their birth numbers and their moments.
pub(super) struct Due {
    pub(super) number: u32,
    pub(super) left: u32,
    moment: u64,
    interval: u64,
    per_volley: u32,
    left_in_volley: u32,
}

impl Iterator for Due {
    type Item = (u32, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.left = self.left.checked_sub(1)?;
        let birth = (self.number, (self.moment.div_ceil(1 << 16) as u32).min(TICK));
        (self.number, self.left_in_volley) = (self.number.wrapping_add(1), self.left_in_volley - 1);
        if self.left_in_volley == 0 {
            (self.moment, self.left_in_volley) = (self.moment + self.interval, self.per_volley);
        }
        Some(birth)
    }
}

impl Schedule {
    pub(super) fn new(layer: &Layer<'_>, tick_rate: u32) -> Self {
        let Cadence { count, volleys: tick, seconds } = Cadence::of(layer);
        let first_age = ticks(layer.delay_micros, tick_rate);
        let (last_age, last_tick) = match duration_micros(layer) {
            None => (u32::MAX, tick),
            Some(micros) => {
                let millionth_ticks = u64::from(micros) * u64::from(tick_rate);
                let whole_ticks =
                    millionth_ticks.saturating_sub((!layer.rich.is_whole_ticks).into()) / MILLION;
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
    pub(super) fn at_rate(mut self, layer: &Layer<'_>, factor: Fx) -> Self {
        let factor = u64::from(factor.to_bits().unsigned_abs());
        let scaled = |amount: u64| {
            (amount >> 16) * factor + (((amount & 0xffff) * factor + (1 << 15)) >> 16)
        };
        if let Emission::Rate(_) = layer.emission {
            (self.tick, self.last_tick) = (scaled(self.tick), scaled(self.last_tick));
            self.interval = (self.period << 32) / self.tick.max(1);
        } else {
            self.count = scaled(self.count.into()) as u32;
        }
        self
    }

    /// An emitter's track as it begins the tick at `age`.
    pub(super) fn track_at(&self, age: u32) -> Track {
        let elapsed = u128::from(age.saturating_sub(self.first_age)) * u128::from(self.tick);
        let volleys = elapsed.div_ceil(self.period.into());
        Track {
            until_next_volley: (volleys * u128::from(self.period) - elapsed) as u64,
            births: (volleys as u32).wrapping_mul(self.count),
        }
    }

    /// The volleys in the tick before an emitter that keeps no track is `age` old, in 2³² to the tick.
    pub(super) fn volleys_before(&self, age: u64) -> Births {
        let Some(end) = age.checked_sub(u64::from(self.first_age) << 32) else {
            return Births::default();
        };
        let (tick, period) = (u128::from(self.tick), u128::from(self.period) << 32);
        let duration =
            (u128::from(self.last_age - self.first_age) * tick + u128::from(self.last_tick)) << 32;
        let count_by = |time: u64| (u128::from(time) * tick).min(duration).div_ceil(period);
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

    /// The births of a tick as cocos counts them. The track holds time that has been saved up.
    pub(super) fn saved_up(&self, track: &mut Track, age: u32, room: u32) -> Births {
        if room == 0 || !self.is_emitting(age) {
            return Births::default();
        }
        let saved = track.until_next_volley.saturating_add(self.tick);
        let births = Births::newborn(track.births, (saved / self.period).min(room.into()) as u32);
        track.until_next_volley = saved - births.count * self.period;
        track.births = track.births.wrapping_add(births.count as u32);
        births
    }

    fn is_emitting(&self, age: u32) -> bool {
        self.first_age <= age && age <= self.last_age
    }

    /// The births that top a population up from `alive`, as far as there is `room`. The first are all
    /// due, so that those which never fit are counted as lost, once.
    pub(super) fn refill(&self, track: &mut Track, age: u32, alive: u32, room: u32) -> Births {
        let missing = if self.is_emitting(age) { self.count.saturating_sub(alive) } else { 0 };
        let count = missing.min(room);
        let births =
            Births::newborn(track.births, if age == self.first_age { missing } else { count });
        track.births = track.births.wrapping_add(count);
        births
    }

    /// The volleys in the tick that an emitter begins at `age`. Those before the moment `earliest`
    /// would not live to its end, and so need no room.
    pub(super) fn volleys(&self, track: &mut Track, age: u32, earliest: u32) -> Births {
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
