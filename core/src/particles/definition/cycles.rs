//! An emitter's own time: its delay, and the cycles that its curves over time go through.

use super::{BakedLayer, CURVE_END, EmitterTime, Layer, Property};
use crate::limits::{MILLION, ticks};
use crate::math::Fx;
use crate::math::wide::wide_div;
use crate::particles::lane_math::Purpose;
use crate::random::Stream;

/// The delay of the emitter with that `stream`.
pub(crate) fn delay_ticks(baked: &BakedLayer<'_>, stream: Stream) -> u32 {
    let Layer { delay_micros, delay_spread_micros: spread, .. } = *baked.layer;
    let sooner = (u64::from(spread) * u64::from(stream.draw(Purpose::Delay as u32))) >> 32;
    ticks(delay_micros.saturating_sub(sooner as u32), baked.scope.tick_rate)
}

/// How long a cycle takes without its pause and with it, in millionths of a tick.
pub(crate) struct Cycles {
    pub(crate) length: u64,
    pub(crate) period: u64,
}

impl Cycles {
    pub(crate) fn of(baked: &BakedLayer<'_>) -> Self {
        let in_ticks = |micros: u32| u64::from(micros) * u64::from(baked.scope.tick_rate);
        let length = in_ticks(baked.layer.cycle_or_duration_micros()).max(1);
        Self { length, period: length + in_ticks(baked.layer.pause_micros) }
    }

    /// The time of the curves, that long after the start of a cycle. In the pause it is their end.
    pub(crate) fn phase(&self, time: u64) -> i64 {
        wide_div(u128::from(time.min(self.length)) * CURVE_END as u128, self.length.into()) as i64
    }

    /// Whether the middle of a tick is in a pause, that many `ticks` after the first.
    pub(crate) fn is_pause(&self, ticks: u32) -> bool {
        (u64::from(ticks) * MILLION + MILLION / 2) % self.period >= self.length
    }
}

/// The value of the curve of `property` over time, if there is one, for a birth with that `seed`.
pub(crate) fn value_over_time(
    baked: &BakedLayer<'_>,
    property: Property,
    at: &EmitterTime,
    seed: u32,
) -> Option<Fx> {
    let (curve, cycles) = (baked.layer.over_time(property)?, Cycles::of(baked));
    let whole_ticks = at.age.saturating_sub(delay_ticks(baked, at.stream));
    let time = u64::from(whole_ticks) * MILLION + ((u64::from(at.moment) * MILLION) >> 16);
    // Births are placed only roughly within a tick, so one in a pause belongs to the nearer cycle.
    let number = (time + (cycles.period - cycles.length) / 2) / cycles.period;
    let seed = if curve.is_per_cycle { at.stream.branch(number as u32).0 } else { seed };
    Some(curve.at(cycles.phase(time.saturating_sub(number * cycles.period)), seed))
}
