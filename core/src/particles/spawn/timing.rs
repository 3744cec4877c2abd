//! Schedules that differ from emitter to emitter or from tick to tick: a random delay, a rate with a curve or
//! pauses, births by distance, and a limit to their number.

use crate::limits::{MILLION, millionths};
use crate::math::wide::wide_div;
use crate::particles::definition::{
    BakedLayer, CURVE_END, Curve, Cycles, Effect, Emission, Layer, Property, delay_ticks, limits,
};
use crate::particles::state::{Needs, Schedule, Slot, State, Track, regions};
use crate::random::Stream;

/// # More ways to time births
impl Layer<'_> {
    /// Emits this many particles for each pixel that the emitter moves, evenly spaced along its way. The
    /// automatic capacity is for 1,000 px/s.
    pub const fn rate_over_distance(mut self, per_px: f64) -> Self {
        self.first_problem.note("rate_over_distance", limits::DENSITY.check(per_px));
        self.emission = Emission::Distance(millionths(per_px) as u32);
        self
    }

    /// Stops emitting after this many births.
    pub const fn total(mut self, count: u32) -> Self {
        self.first_problem.note("total", limits::CAPACITY.check(count as f64));
        self.total = count;
        self
    }
}

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.total != u32::MAX
        || layer.delay_spread_micros | layer.pause_micros != 0
        || layer.counts_the_living()
        || matches!(layer.emission, Emission::Distance(_))
        || layer.over_time(Property::Rate).is_some()
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(is_used(layer), Needs::GENERAL_PATH)
}

/// `layer` with a steady rate that its own never exceeds, to work out its room from.
pub(crate) const fn at_its_busiest<'a>(layer: &Layer<'a>) -> Layer<'a> {
    const FORECAST_SPEED: u64 = 1_000;
    // One copy of the whole takes far less flash than one of each field.
    let mut busiest = *layer;
    busiest.emission = match layer.emission {
        Emission::Rate(rate) => Emission::Rate(layer.at_peak(Property::Rate, rate)),
        Emission::Distance(per_px) => Emission::Rate(per_px as u64 * FORECAST_SPEED),
        emission => emission,
    };
    busiest
}

/// Gives a tick the length that the emitter's way, or the area under the curve, is worth. What is left
/// over stays in the `track`, so the births add up exactly.
pub(crate) fn retime(
    baked: &BakedLayer<'_>,
    usual: &Schedule,
    slot: &Slot,
    track: &mut Track,
    alive: Option<&u32>,
) -> Schedule {
    let (layer, mut schedule) = (baked.layer, *usual);
    let number = baked.scope.effect.layers.element_offset(layer).unwrap_or(0);
    let stream = slot.stream.branch(number as u32);
    let sooner = schedule.first_age - delay_ticks(baked, stream);
    schedule.first_age -= sooner;
    if schedule.last_age != u32::MAX {
        schedule.last_age -= sooner;
    }
    if !schedule.is_emitting(slot.age) {
        return schedule;
    }
    let mut worth = None;
    if let Emission::Distance(_) = layer.emission {
        let way = slot.next_position(baked.scope.progress) - slot.position;
        schedule.period = MILLION << 16;
        // No pool has room for more, and sums of it cannot overflow.
        let most = schedule.period << 26;
        worth = Some(schedule.tick.saturating_mul(way.length().to_bits() as u64).min(most));
    } else if let (curve @ Some(_), _) | (curve, 1..) =
        (layer.over_time(Property::Rate), layer.pause_micros)
    {
        // Each birth comes halfway through its share of the area, so none comes while the rate is still 0.
        if slot.age == schedule.first_age && curve.is_some() && !layer.is_whole_ticks {
            track.until_next_volley = schedule.period / 2;
        }
        worth = Some(under_curve(baked, curve, &schedule, slot.age, stream));
    }
    if let Some(worth) = worth {
        (schedule.tick, schedule.last_tick) = (worth, worth);
        schedule.interval =
            wide_div(u128::from(schedule.period) << 32, worth.max(schedule.period).into()) as u64;
    }
    let left = match alive {
        Some(&alive) if layer.counts_the_living() => Some(layer.alive[1].saturating_sub(alive)),
        _ => (layer.total != u32::MAX).then(|| layer.total.saturating_sub(track.births)),
    };
    if let Some(left) = left {
        schedule.count = schedule.count.min(left);
        let length = if slot.age == schedule.last_age { schedule.last_tick } else { schedule.tick };
        let volleys = u64::from(left.checked_div(schedule.count).unwrap_or(0));
        let most = track.until_next_volley.saturating_add(volleys.saturating_mul(schedule.period));
        (schedule.last_age, schedule.last_tick) = (slot.age, length.min(most));
    }
    schedule
}

/// The area under `curve` during the tick at `age`, in the unit of the `schedule`. A pause has none.
fn under_curve(
    baked: &BakedLayer<'_>,
    curve: Option<&Curve<'_>>,
    schedule: &Schedule,
    age: u32,
    stream: Stream,
) -> u64 {
    // Times are in millionths of a tick.
    let cycles = Cycles::of(baked);
    let in_ticks = |micros: u32| u64::from(micros) * u64::from(baked.scope.tick_rate);
    let mut time = u64::from(age - schedule.first_age) * MILLION;
    let end = (time + MILLION).min(baked.layer.duration_micros.map_or(u64::MAX, in_ticks));
    let whole = wide_div(u128::from(schedule.tick) * u128::from(cycles.length), MILLION.into());
    let mut worth = 0;
    while time < end {
        let (number, from) = (time / cycles.period, time % cycles.period);
        let to = cycles.period.min(from + end - time);
        let [before, after] = [from, to].map(|time| {
            let (phase, seed) = (cycles.phase(time), stream.branch(number as u32).0);
            let area =
                curve.map_or(phase * ((1 << 32) / CURVE_END), |curve| curve.area(phase, seed));
            (whole * area.max(0) as u128) >> 32
        });
        (worth, time) = (worth + after.saturating_sub(before) as u64, time + to - from);
    }
    worth
}

/// Ends each emitter whose layers have all made their totals, or outlived their schedules.
pub(crate) fn end_spent(effect: &Effect<'_>, state: &mut State<&mut [u32]>) {
    for index in 0..state.slots.len() {
        let Slot { generation, age, .. } = state.slots[index];
        let layers = effect.layers.iter().zip(regions(state.layer_count, &*state.regions));
        let mut roots = layers.filter(|(layer, _)| layer.family.parent.is_none());
        let is_spent = generation.is_live()
            && roots.all(|(layer, region)| {
                let extent = region.plan.extent;
                let is_its_own = |&owner: &u32| Slot::of_owner(state.slots, owner) == Some(index);
                (region.tracks[index].births >= layer.total || age > region.plan.schedule.last_age)
                    && !(layer.lingers(extent.needs)
                        && region.column(extent.columns() - 1).iter().any(is_its_own))
            });
        if is_spent {
            state.slots[index].generation.advance();
        }
    }
}
