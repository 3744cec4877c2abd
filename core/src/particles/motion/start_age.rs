//! Particles that are born part of the way through their lives.

use super::{Travel, curves};
use crate::limits::{millionths, ticks};
use crate::math::{Fx, Vec2, saturate};
use crate::particles::definition::{
    BakedLayer, EmitterTime, Layer, Property, limits, value_over_time,
};
use crate::particles::lane_math::Purpose;
use crate::particles::state::{
    AGEING, CLOCK_TICK, LIFE, Needs, Pool, SEED, VX, X, safe_place, safe_velocity,
};
use crate::random::Stream;
use crate::simd::One;

/// # Starting older
impl Layer<'_> {
    /// Lets particles be born this old, to the nearest tick, and as far along their way. Curves over a life
    /// count for all that way as they are at its end, and forces and colliders act only from there on.
    pub const fn start_age(self, seconds: f64) -> Self {
        self.start_age_between(seconds, seconds)
    }

    /// Gives each particle a random age to start with.
    pub const fn start_age_between(mut self, min: f64, max: f64) -> Self {
        self.first_problem.note("start_age", limits::TIME.check_range(min, max));
        self.start_age_micros = [millionths(min) as u32, millionths(max) as u32];
        self
    }
}

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.start_age_micros[1] > 0
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(is_used(layer), Needs::GENERAL_PATH)
}

pub(crate) fn apply(baked: &BakedLayer<'_>, pool: &mut Pool<'_>, time: &EmitterTime) {
    let (layer, needs, [least, most]) =
        (baked.layer, baked.extent.needs, baked.layer.start_age_micros);
    for index in pool.indices().take_while(|_| is_used(layer)) {
        let seed = *pool.word(SEED, index);
        let luck = u64::from(Stream(seed).draw(Purpose::StartAge as u32));
        let micros = u64::from(least) + ((u64::from(most - least) * luck) >> 32);
        let share = value_over_time(baked, Property::StartAge, time, seed).unwrap_or(Fx::ONE);
        let micros = ((micros * share.to_bits().max(0) as u64) >> 16).min(u32::MAX.into());
        let steps = ticks(micros as u32, baked.scope.tick_rate);
        if steps == 0 {
            continue;
        }
        if layer.life_micros.is_some() {
            let lost = i64::from(steps) * i64::from(*pool.word(AGEING, index));
            let life = pool.word(LIFE, index);
            *life = (i64::from(*life as i32) - lost).max(-1) as u32;
        }
        if let Some(column) = needs.index_of(Needs::CLOCK) {
            let clock = pool.word(column, index);
            *clock = clock.wrapping_add(steps.wrapping_mul(CLOCK_TICK));
        }

        let nearness = layer.depth.map(|depth| depth.nearness(One(seed as i32)));
        let physics = nearness.map_or(*baked.physics, |nearness| baked.physics.at_depth(nearness));
        let (travel, first) = (Travel::of(&physics, steps), pool.pair(VX, index).to_bits());
        let ends = [0, 1].map(|axis| travel.after(first[axis], physics.gravity[axis]));
        // The curves and the wind take the mean velocity as they would that of one tick.
        let mean = ends.map(|(_, way)| saturate((way << 8) / i64::from(steps)));
        pool.set_pair(VX, index, safe_velocity(Vec2::from_bits(mean)));
        let way = curves::way_at(baked, pool, index, pool.lived(index)[0]);
        let whole_way = way.to_bits().map(|part| saturate(i64::from(part) * i64::from(steps)));
        let place = safe_place(pool.pair(X, index) + Vec2::from_bits(whole_way));
        pool.set_pair(X, index, place);
        pool.set_pair(VX, index, safe_velocity(Vec2::from_bits(ends.map(|(last, _)| last))));
        if let Some(previous) = needs.index_of(Needs::PREVIOUS) {
            pool.set_pair(previous, index, place - way);
        }
    }
}
