//! Schedules that differ from tick to tick: a rate under a curve, births by distance, and a total.

use crate::limits::{MILLION, millionths};
use crate::math::wide::wide_div;
use crate::particles::definition::{
    BakedLayer, CURVE_END, Curve, Effect, Emission, Layer, Property, limits,
};
use crate::particles::state::{Needs, Schedule, Slot, State, Track, regions};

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
        || matches!(layer.emission, Emission::Distance(_))
        || layer.over_time(Property::Rate).is_some()
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(is_used(layer), Needs::GENERAL_PATH)
}

/// `layer` with a steady rate that its own never exceeds, to work out its room from.
pub(crate) const fn at_its_busiest<'a>(layer: &Layer<'a>) -> Layer<'a> {
    const FORECAST_SPEED: u64 = 1_000;
    let emission = match layer.emission {
        Emission::Rate(rate) => Emission::Rate(layer.at_peak(Property::Rate, rate)),
        Emission::Distance(per_px) => Emission::Rate(per_px as u64 * FORECAST_SPEED),
        emission => emission,
    };
    Layer { emission, ..*layer }
}

/// Gives a tick the length that the emitter's way, or the area under the curve, is worth. What is left
/// over stays in the `track`, so the births add up exactly.
pub(crate) fn retime(
    baked: &BakedLayer<'_>,
    usual: &Schedule,
    slot: &Slot,
    track: &mut Track,
) -> Schedule {
    let (layer, mut schedule) = (baked.layer, *usual);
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
    } else if let Some(curve) = layer.over_time(Property::Rate) {
        // Each birth comes halfway through its share of the area, so none comes while the rate is still 0.
        if slot.age == schedule.first_age {
            track.until_next_volley = schedule.period / 2;
        }
        worth = Some(under_curve(baked, curve, &schedule, slot));
    }
    if let Some(worth) = worth {
        (schedule.tick, schedule.last_tick) = (worth, worth);
        schedule.interval =
            wide_div(u128::from(schedule.period) << 32, worth.max(schedule.period).into()) as u64;
    }
    if layer.total != u32::MAX {
        let left = layer.total.saturating_sub(track.births);
        schedule.count = schedule.count.min(left);
        let length = if slot.age == schedule.last_age { schedule.last_tick } else { schedule.tick };
        let volleys = u64::from(left.checked_div(schedule.count).unwrap_or(0));
        let most = track.until_next_volley.saturating_add(volleys.saturating_mul(schedule.period));
        (schedule.last_age, schedule.last_tick) = (slot.age, length.min(most));
    }
    schedule
}

/// The area under `curve` during this tick, in the unit of the `schedule`.
fn under_curve(baked: &BakedLayer<'_>, curve: &Curve<'_>, schedule: &Schedule, slot: &Slot) -> u64 {
    // Times are in millionths of a tick.
    let in_ticks = |micros: u32| u64::from(micros) * u64::from(baked.scope.tick_rate);
    let cycle = in_ticks(baked.layer.cycle_or_duration_micros());
    let mut time = u64::from(slot.age - schedule.first_age) * MILLION;
    let end = (time + MILLION).min(baked.layer.duration_micros.map_or(u64::MAX, in_ticks));
    let whole = wide_div(u128::from(schedule.tick) * u128::from(cycle), MILLION.into());
    let mut worth = 0;
    while time < end {
        let (number, from) = (time / cycle, time % cycle);
        let to = cycle.min(from + end - time);
        let [before, after] = [from, to].map(|time| {
            let phase = wide_div(u128::from(time) * CURVE_END as u128, cycle.into()) as i64;
            (whole * curve.area(phase, slot.stream.branch(number as u32).0).max(0) as u128) >> 32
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
