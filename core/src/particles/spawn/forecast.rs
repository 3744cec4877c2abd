//! How many particles a layer can have alive, and how long they and their descendants last.
//!
//! How often a particle bounces, or how soon one of a population is reborn, cannot be known from a
//! definition. Both are forecast, generously, for an effect that is fired at its own origin.

use super::{schedule, timing};
use crate::math::wide::square_root;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    Effect, Emission, Layer, Trigger, is_parent, parent_of, trigger_of,
};

/// A tick at the usual rate, in microseconds like all times here.
const USUAL_TICK: u64 = 16_667;

/// Children come on ticks, which may fall either way.
const SLACK: u64 = 3 * USUAL_TICK - 1;

/// What stands in for the shortest and the longest life of a particle that has no end.
const GUESSED_LIVES: [u64; 2] = [500_000, 10_000_000];

/// A forecast raises a layer's room to no more than this, as it may be far too high.
const MOST_FORECAST: u64 = 1 << 18;
const NEVER: u64 = u64::MAX;

const fn least(one: u64, other: u64) -> u64 {
    if one < other { one } else { other }
}

const fn greatest(one: u64, other: u64) -> u64 {
    if one > other { one } else { other }
}

const fn narrow(number: u64) -> u32 {
    least(number, u32::MAX as u64) as u32
}

/// From a birth in the layer at `index` to the death of its last descendant, or [`u32::MAX`].
pub(crate) const fn lasting_micros(layers: &[Layer<'_>], index: usize) -> u32 {
    let Some([_, life]) = layers[index].lives_micros() else { return u32::MAX };
    let (mut descendants, mut other) = (0, 0);
    while let (Some(name), true) = (layers[index].family.name, other < layers.len()) {
        if matches!(layers[other].family.parent, Some(parent) if parent == name) {
            descendants = greatest(descendants, lasting_micros(layers, other) as u64);
        }
        other += 1;
    }
    narrow(life + descendants)
}

/// Like [`schedule::most_alive`], for the layer at `index`, which may have a family or a life that varies.
pub(crate) const fn most_alive(effect: &Effect<'_>, index: usize) -> u32 {
    const HOUR: u64 = 3_600_000_000;
    let (layer, emitters) = (&effect.layers[index], effect.emitters as u64);
    // However short its life, a parent holds its place until the end of its first tick.
    let held = if layer.reports || layer.family.name.is_some() && is_parent(effect.layers, index) {
        SLACK
    } else {
        0
    };
    let [certain, forecast] = match (parent_of(effect.layers, index), layer.lives_micros()) {
        (None, life) => {
            let mut longest = timing::at_its_busiest(layer);
            if let Some([_, life]) = life {
                longest.life_micros = Some([0, narrow(greatest(life, held))]);
            }
            // Under a curve, a tick's births are spread evenly over it, and so may come a little early.
            if let (Some([_, life]), true) = (longest.life_micros, timing::is_used(layer)) {
                longest.life_micros = Some([0, life.saturating_add(SLACK as u32)]);
            }
            // A last tick counts whole, and the births in it come before the dead have gone.
            if layer.first_burst > 0 || layer.counts_the_living() {
                if let Some([_, life]) = &mut longest.life_micros {
                    *life = life.saturating_add(SLACK as u32);
                }
                if let Some(duration) = &mut longest.duration_micros {
                    *duration = duration.saturating_add(SLACK as u32);
                }
            }
            let each = schedule::most_alive(&longest, 1)
                .saturating_add(layer.first_burst)
                .saturating_add(layer.alive[0]);
            let most = least(each as u64, layer.alive[1] as u64) * emitters;
            let is_piling_up =
                life.is_none() && layer.emitting_micros().is_none() && layer.total != u32::MAX;
            let total = layer.total as u64 * emitters;
            return narrow(if is_piling_up { total } else { least(most, total) });
        }
        (Some(_), Some([_, life])) => {
            let [certain, forecast] = born_within(effect, index, greatest(life, held));
            [certain.saturating_mul(emitters), forecast]
        }
        (Some(_), None) if is_endless(effect.layers, index) => [schedule::UNBOUNDED_ROOM, 0],
        (Some(_), None) => [schedule::UNBOUNDED_ROOM, born_within(effect, index, HOUR)[1]],
    };
    narrow(greatest(certain, least(forecast.saturating_mul(emitters), MOST_FORECAST)))
}

const fn is_endless(layers: &[Layer<'_>], index: usize) -> bool {
    match parent_of(layers, index) {
        Some(parent) => is_endless(layers, parent),
        None => layers[index].is_endless(),
    }
}

/// The most births of one emitter's family in the layer at `index`, in a stretch of time: if particles
/// collide once and live their whole lives, and as forecast.
const fn born_within(effect: &Effect<'_>, index: usize, micros: u64) -> [u64; 2] {
    let layer = &effect.layers[index];
    let Some(parent_index) = parent_of(effect.layers, index) else {
        let Emission::Population(count) = layer.emission else {
            let births = if timing::is_used(layer) {
                least(
                    schedule::births_within(&timing::at_its_busiest(layer), micros),
                    layer.total as u64,
                )
            } else {
                schedule::births_within(layer, micros)
            };
            let shortest = match layer.lives_micros() {
                Some([life, _]) => greatest(life, USUAL_TICK),
                None => GUESSED_LIVES[0],
            };
            let topped_up = layer.alive[0] as u64 * (micros / shortest + 2);
            return [births + layer.first_burst as u64 + topped_up; 2];
        };
        let (life, soonest) = (layer.lives_micros(), soonest_end(layer, effect.origin_point()));
        let [usual, soonest] = match life {
            Some([life, _]) if layer.colliders.is_empty() => [life, least(life, soonest)],
            Some([life, _]) => [GUESSED_LIVES[0], least(life, soonest)],
            None => [GUESSED_LIVES[0], least(GUESSED_LIVES[1], soonest)],
        };
        let count = count as u64;
        return [count * (micros / (usual + 1_000) + 2), count * (micros / (soonest + 1_000) + 2)];
    };
    let parent = &effect.layers[parent_index];
    let [shortest, longest] = match parent.lives_micros() {
        Some(lives) => lives,
        None => GUESSED_LIVES,
    };
    let (window, events) = match trigger_of(layer) {
        Some(Trigger::Birth) => (micros, 1),
        Some(Trigger::Death) if parent.colliders.is_empty() => (micros + longest - shortest, 1),
        Some(Trigger::Death) => (micros + longest, 1),
        Some(Trigger::Collision) => {
            (micros + longest, least(collisions(parent), least(micros, longest) / USUAL_TICK + 1))
        }
        None if micros < longest => (longest + micros / 2, 1),
        None => (micros + longest, 1),
    };
    let each = schedule::births_within(layer, least(micros, longest));
    let [certain, forecast] = born_within(effect, parent_index, window + SLACK);
    let mut forecast = each.saturating_mul(forecast).saturating_mul(events);
    // However often a population is reborn, only so many emit at once. Each begins with a volley.
    if let (None, None, Emission::Population(count)) =
        (trigger_of(layer), layer.duration_micros, parent.emission)
    {
        let reborn = born_within(effect, parent_index, micros + SLACK)[1];
        let steady = schedule::births_within(layer, micros + SLACK).saturating_mul(count as u64);
        let volleys = schedule::births_within(layer, 0).saturating_mul(reborn);
        forecast = least(forecast, steady.saturating_add(volleys));
    }
    [each.saturating_mul(certain), forecast]
}

/// How often a particle runs into something: once into each collider, and then until it has bounced
/// away all but a 64th of its speed.
const fn collisions(layer: &Layer<'_>) -> u64 {
    let (mut colliders, mut count, mut liveliest) = (layer.colliders, 0, 0);
    while let [collider, others @ ..] = colliders {
        if let Some(restitution) = collider.restitution() {
            (count, liveliest) = (count + 1, greatest(liveliest, restitution.to_bits() as u64));
        }
        colliders = others;
    }
    let (mut speed, mut bounces) = (liveliest, 1);
    while speed > 1 << 10 && bounces < 64 {
        (speed, bounces) = ((speed * liveliest) >> 16, bounces + 1);
    }
    count + bounces
}

/// How soon a particle that is fired at `origin` can leave the bounds, or be killed by a collider.
const fn soonest_end(layer: &Layer<'_>, origin: Vec2) -> u64 {
    let [x, y] = [
        origin.x.floor() as i64 + layer.offset.x.floor() as i64,
        origin.y.floor() as i64 + layer.offset.y.floor() as i64,
    ];
    let mut soonest = NEVER;
    if layer.bounds.max.x.to_bits() < Fx::MAX.to_bits() {
        let [right, down, left, up] =
            times_to_pass(layer, [x, y], layer.bounds.max, layer.bounds.min);
        soonest = least(least(right, left), least(down, up));
        // Where forces take a particle is anyone's guess.
        if !layer.forces.is_empty() {
            soonest = least(soonest, GUESSED_LIVES[0] / 2);
        }
    }
    let mut colliders = layer.colliders;
    while let [collider, others @ ..] = colliders {
        if let Some([one, other]) = collider.deadly_ends() {
            let [mut min, mut max] = [one.to_bits(), other.to_bits()];
            if min[0] > max[0] {
                (min[0], max[0]) = (max[0], min[0]);
            }
            if min[1] > max[1] {
                (min[1], max[1]) = (max[1], min[1]);
            }
            let (min, max) = (Vec2::from_bits(min), Vec2::from_bits(max));
            let [right, down, left, up] = times_to_pass(layer, [x, y], min, max);
            let direct = greatest(greatest(right, left), greatest(down, up));
            soonest = least(soonest, least(direct, GUESSED_LIVES[0]));
        }
        colliders = others;
    }
    greatest(soonest, USUAL_TICK)
}

/// How soon a particle from `place` can be right of and below `ahead`, and left of and above `behind`.
const fn times_to_pass(layer: &Layer<'_>, [x, y]: [i64; 2], ahead: Vec2, behind: Vec2) -> [u64; 4] {
    [
        time_to_go(layer, 0, ahead.x.floor() as i64 - x),
        time_to_go(layer, 1, ahead.y.floor() as i64 - y),
        time_to_go(layer, 2, x - behind.x.floor() as i64),
        time_to_go(layer, 3, y - behind.y.floor() as i64),
    ]
}

/// How soon a particle can go `distance` px in the direction of that many `quarters` of a turn.
const fn time_to_go(layer: &Layer<'_>, quarters: usize, distance: i64) -> u64 {
    const QUARTER: u64 = 1 << 30;
    if distance < 0 {
        return 0;
    }
    let (axis, sign) = (quarters % 2, if quarters < 2 { 1 } else { -1 });
    // How far the nearest launch is from that direction. A parabola lies above the cosine of that.
    let (first, spread) = layer.direction;
    let after = ((quarters as u32) << 30).wrapping_sub(first.to_bits()) as u64;
    let aside = least(least(after.saturating_sub(spread), 4 * QUARTER - after), QUARTER) >> 22;
    let [slowest, fastest] = [layer.speed[0].floor() as i64, layer.speed[1].floor() as i64 + 1];
    let thrown = match (slowest < 0, -slowest > fastest) {
        (true, true) => -slowest,
        (true, false) => fastest,
        _ => (fastest * (65_536 - aside * aside) as i64) >> 16,
    };
    let added = layer.velocity[axis][if sign > 0 { 1 } else { 0 }].to_bits() as i64;
    let speed = thrown + ((sign * (added + layer.wind.to_bits()[axis] as i64)) >> 16);
    let gravity = (sign * layer.gravity.to_bits()[axis] as i64) >> 16;
    let squared = speed * speed + if gravity > 0 { 2 * gravity * distance } else { 0 };
    let twice_mean_speed = speed + square_root(squared as u64) as i64;
    if twice_mean_speed > 0 { (2_000_000 * distance / twice_mean_speed) as u64 } else { NEVER }
}
