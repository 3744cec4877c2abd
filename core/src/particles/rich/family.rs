//! Sub-emitters: layers that are emitted by the particles of another.
//!
//! Children are made at the end of a tick, from what their parents' columns then say. So nothing is
//! queued, and the work is bounded by the capacities.

use super::super::birth::{Delivery, Source};
use super::super::emission::{make_room, open_region};
use super::super::layer::Emission;
use super::super::layout::Region;
use super::super::motion::travel;
use super::super::pool::{AGEING, LIFE, SEED, VX, X};
use super::super::schedule::{self, Births, TICK};
use super::super::simulation::layers;
use super::super::{Error, Layer, Problem, WhenFull};
use super::Running;
use super::arithmetic::CLOCK_BITS;
use super::columns::{COLLIDED, FLAG_BITS, NEWBORN, Needs, STUCK};
use super::looks::own_color;
use crate::math::{Fx, Vec2};
use crate::random::Stream;
use crate::simd::One;
use crate::sprite::Color;
use crate::sprite::color::tint;

/// When a particle emits the [`burst`](Layer::burst) of a layer whose [`parent`](Layer::parent) it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// As it is born.
    Birth,
    /// Each time that it runs into a collider.
    Collision,
    /// As its life ends, or a collider kills it. Leaving the bounds, or being replaced, is not that.
    Death,
}

const MAX_GENERATIONS: u8 = 4;

const fn is_same(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    while let ([a, rest @ ..], [b, other_rest @ ..]) = (one, other) {
        if *a != *b {
            return false;
        }
        (one, other) = (rest, other_rest);
    }
    one.is_empty() && other.is_empty()
}

const fn find(layers: &[Layer<'_>], name: &str) -> Option<usize> {
    let mut index = 0;
    while index < layers.len() {
        if matches!(layers[index].rich.name, Some(own) if is_same(own, name)) {
            return Some(index);
        }
        index += 1;
    }
    None
}

pub(in crate::particles) const fn parent_of(layers: &[Layer<'_>], index: usize) -> Option<usize> {
    match layers[index].rich.parent {
        Some(name) => find(layers, name),
        None => None,
    }
}

/// How many ancestors a layer has, up to one more than it may.
const fn generation(layers: &[Layer<'_>], mut index: usize) -> u8 {
    let mut count = 0;
    while let (Some(parent), 0..=MAX_GENERATIONS) = (parent_of(layers, index), count) {
        (index, count) = (parent, count + 1);
    }
    count
}

/// What is wrong with the place of the layer at `index` in its family.
pub(in crate::particles) const fn check_family(
    layers: &[Layer<'_>],
    index: usize,
) -> Option<Error> {
    let (layer, rich) = (&layers[index], &layers[index].rich);
    let parent = parent_of(layers, index);
    let is_taken = match rich.name {
        Some(name) => !matches!(find(layers, name), Some(first) if first == index),
        None => false,
    };
    let (name, problem) = if is_taken {
        ("name", Problem::Taken)
    } else if rich.parent.is_some() && parent.is_none() {
        ("parent", Problem::OutOfRange("the `name` of another layer"))
    } else if generation(layers, index) > MAX_GENERATIONS {
        ("parent", Problem::OutOfRange("at most 4 generations from a layer that has none"))
    } else if let Some(parent) = parent {
        if matches!(layer.emission, Emission::Population(_)) {
            ("population", Problem::Clashes("parent"))
        } else if rich.is_local {
            ("space", Problem::Clashes("parent"))
        } else if rich.is_whole_ticks {
            ("whole_ticks", Problem::Clashes("parent"))
        } else if rich.trigger.is_some() && trigger_of(layer).is_none() {
            ("on", Problem::Clashes(if layer.every_micros.is_some() { "every" } else { "rate" }))
        } else if trigger_of(layer).is_some() && layer.delay_micros > 0 {
            ("delay", Problem::Needs("every"))
        } else if matches!(rich.trigger, Some(Trigger::Collision))
            && layers[parent].rich.colliders.is_empty()
        {
            ("on", Problem::OutOfRange("something that happens: the parent has no `colliders`"))
        } else {
            return None;
        }
    } else if rich.trigger.is_some() {
        ("on", Problem::Needs("parent"))
    } else if rich.inherits_color {
        ("inherit_color", Problem::Needs("parent"))
    } else {
        return None;
    };
    Some(Error::Setting { layer: Some(index), name, problem })
}

/// What a child layer waits for, unless it is on a timer.
const fn trigger_of(layer: &Layer<'_>) -> Option<Trigger> {
    match (layer.emission, layer.every_micros, layer.rich.trigger) {
        (Emission::Burst(_), None, None) => Some(Trigger::Death),
        (Emission::Burst(_), None, trigger) => trigger,
        _ => None,
    }
}

/// A rich layer's counterpart to [`schedule::most_alive`]. Particles that bounce again and again, or
/// are reborn early, can have more children than this.
pub(in crate::particles) const fn most_alive(
    layers: &[Layer<'_>],
    index: usize,
    emitters: u32,
) -> u32 {
    let layer = &layers[index];
    match (parent_of(layers, index), lives(layer)) {
        (Some(_), Some([_, life])) => {
            let most = born_within(layers, index, life).saturating_mul(emitters as u64);
            if most > u32::MAX as u64 { u32::MAX } else { most as u32 }
        }
        (Some(_), None) => schedule::UNBOUNDED_ROOM as u32,
        (None, life) => {
            let mut longest = *layer;
            if let Some([_, life]) = life {
                longest.life_micros =
                    Some([0, if life > u32::MAX as u64 { u32::MAX } else { life as u32 }]);
            }
            schedule::most_alive(&longest, emitters)
        }
    }
}

/// The shortest and the longest life, in microseconds.
pub(super) const fn lives(layer: &Layer<'_>) -> Option<[u64; 2]> {
    let variance = layer.rich.life_variance_micros as u64;
    match layer.life_micros {
        Some([min, max]) => Some([(min as u64).saturating_sub(variance), max as u64 + variance]),
        None => None,
    }
}

/// The most births of one emitter's family in the layer at `index`, in a stretch of time.
const fn born_within(layers: &[Layer<'_>], index: usize, micros: u64) -> u64 {
    /// Children come on ticks, which may fall either way.
    const SLACK: u64 = 50_000;
    /// What stands in for the life of a particle that has no end.
    const GUESSED_LIVES: [u64; 2] = [500_000, 10_000_000];
    let layer = &layers[index];
    let Some(parent) = parent_of(layers, index) else {
        let Emission::Population(count) = layer.emission else {
            return schedule::births_within(layer, micros);
        };
        let shortest = match lives(layer) {
            Some([shortest, _]) if layer.rich.colliders.is_empty() => shortest,
            _ => GUESSED_LIVES[0],
        };
        return count as u64 * (micros / (shortest + 1_000) + 2);
    };
    let [shortest, longest] = match lives(&layers[parent]) {
        Some(lives) => lives,
        None => GUESSED_LIVES,
    };
    let each = schedule::births_within(layer, if micros < longest { micros } else { longest });
    let window = match trigger_of(layer) {
        Some(Trigger::Birth) => micros,
        Some(Trigger::Death) if layers[parent].rich.colliders.is_empty() => {
            micros + longest - shortest
        }
        Some(_) => micros + longest,
        None if micros < longest => longest + micros / 2,
        None => micros + longest,
    };
    each.saturating_mul(born_within(layers, parent, window + SLACK))
}

/// Makes the children that are due, a generation at a time. Returns how many a full pool cost.
pub(super) fn breed(simulation: &mut Running<'_, '_>, tick: u32) -> u64 {
    let (effect, tick_rate) = (simulation.effect, simulation.header.tick_rate);
    let mut lost = 0_u64;
    for wanted in 1..=MAX_GENERATIONS {
        for child in 0..effect.layers.len() {
            let Some(parent) = parent_of(effect.layers, child) else { continue };
            if generation(effect.layers, child) != wanted {
                continue;
            }
            let mut pair = [None, None];
            for (index, found) in layers(effect, &mut *simulation.regions).enumerate() {
                if index == parent || index == child {
                    pair[usize::from(index == child)] = Some(found);
                }
            }
            if let [Some((parent_layer, parents)), Some((layer, region))] = pair {
                let parents =
                    Parents { layer: parent_layer, region: &parents, child: child as u32 };
                lost = lost.saturating_add(parents.emit(layer, region, [tick, tick_rate]));
            }
        }
    }
    if effect.layers.iter().any(|layer| layer.rich.parent.is_some()) {
        for (layer, region) in layers(effect, &mut *simulation.regions) {
            let Some(clock) = region.plan.extent.needs.index_of(Needs::CLOCK) else { continue };
            let (.., mut pool) = open_region(layer, region.plan, region.columns);
            pool.column(clock).iter_mut().for_each(|clock| *clock &= !(NEWBORN | COLLIDED));
        }
    }
    lost
}

struct Parents<'a, 'b> {
    layer: &'a Layer<'a>,
    region: &'a Region<&'b mut [u32]>,
    /// The index of the layer that they emit.
    child: u32,
}

impl Parents<'_, '_> {
    fn word(&self, column: usize, index: usize) -> u32 {
        self.region.column(column)[index]
    }

    fn optional(&self, need: Needs, index: usize) -> Option<u32> {
        self.region.plan.extent.needs.index_of(need).map(|column| self.word(column, index))
    }

    fn pair(&self, column: usize, index: usize) -> Vec2 {
        Vec2::from_bits([column, column + 1].map(|column| self.word(column, index) as i32))
    }

    fn emit(
        &self,
        layer: &Layer<'_>,
        region: Region<&mut [u32]>,
        [tick, tick_rate]: [u32; 2],
    ) -> u64 {
        let (nursery, schedule, mut pool) = open_region(layer, region.plan, region.columns);
        let due = |index: usize| {
            let clock = self.optional(Needs::CLOCK, index).unwrap_or(0);
            let is_due = match trigger_of(layer) {
                Some(Trigger::Birth) => clock & NEWBORN != 0,
                Some(Trigger::Collision) => clock & COLLIDED != 0,
                Some(Trigger::Death) => self.word(LIFE, index) < self.word(AGEING, index),
                None if clock & STUCK != 0 => false,
                None => {
                    return schedule
                        .volleys_before(u64::from(clock >> FLAG_BITS) << (32 - CLOCK_BITS));
                }
            };
            // Each collision has births of its own.
            Births::newborn(clock.wrapping_mul(TICK + 1), if is_due { schedule.count } else { 0 })
        };
        let parents = self.region.plan.start as usize..self.region.plan.len as usize;
        let (mut lost, mut skip) = (0, 0);
        if layer.when_full == WhenFull::ReplaceOldest {
            let all = parents.clone().map(|index| due(index).count()).fold(0, u64::saturating_add);
            (lost, skip) = make_room(&mut pool, all);
        }
        for index in parents {
            let births = due(index);
            if births.count() > 0 {
                let skipped = skip.min(births.count());
                skip -= skipped;
                let mut delivery = Delivery {
                    nursery: &nursery,
                    pool: &mut pool,
                    births: &births,
                    skip: skipped,
                    tick,
                    tick_rate,
                };
                lost = lost.saturating_add(super::step::deliver(
                    &mut delivery,
                    &self.source(layer, index),
                ));
            }
        }
        region.plan.start = pool.start as u32;
        lost
    }

    /// The parent at `index`, as an emitter.
    fn source(&self, child: &Layer<'_>, index: usize) -> Source {
        let (place, seed) = (self.pair(X, index), self.word(SEED, index));
        let way = self.pair(VX, index).to_bits().map(|part| travel(One(part)).0);
        let before = match self.region.plan.extent.needs.index_of(Needs::PREVIOUS) {
            Some(column) => self.pair(column, index),
            None => place - Vec2::from_bits(way) - Vec2::from_bits(self.region.plan.motion.wind),
        };
        let mut color = One(self
            .optional(Needs::TINT, index)
            .map_or(Color::WHITE.packed(), |tint| tint as i32));
        if child.rich.inherits_color {
            color = tint(color, own_color(self.layer, One(seed as i32), One(0)));
        }
        let stream = Stream(seed).branch(self.child + 1_000);
        Source {
            path: [before, place],
            tint: Color::from_packed(color.0),
            scale: self
                .optional(Needs::SCALE, index)
                .map_or(Fx::ONE, |bits| Fx::from_bits(bits as i32)),
            ..Source::at(stream, place)
        }
    }
}
