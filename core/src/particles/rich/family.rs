//! Sub-emitters: layers that are emitted by the particles of another.
//!
//! Children are made from what their parents' columns say once those have moved and collided, and
//! before the dead among them are removed. So nothing is queued, and the work is bounded by the
//! capacities.

use super::super::birth::{Delivery, Nursery, Source};
use super::super::emission::{make_room, open_region};
use super::super::layer::Emission;
use super::super::layout::Region;
use super::super::pool::{AGEING, LIFE, Pool, SEED, X};
use super::super::schedule::{Births, Schedule, TICK};
use super::super::simulation::{Scope, layers};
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
    /// Each time that it runs into a collider, whatever carried it there. Resting on one is not that.
    Collision,
    /// As its life ends, or a collider kills it. Leaving the bounds, or being replaced, is not that.
    Death,
}

const MAX_GENERATIONS: u8 = 4;

const fn find(layers: &[Layer<'_>], name: u64) -> Option<usize> {
    let mut index = 0;
    while index < layers.len() {
        if matches!(layers[index].rich.name, Some(own) if own == name) {
            return Some(index);
        }
        index += 1;
    }
    None
}

pub(in crate::particles) const fn is_parent(layers: &[Layer<'_>], index: usize) -> bool {
    let mut other = 0;
    while let (Some(name), true) = (layers[index].rich.name, other < layers.len()) {
        if matches!(layers[other].rich.parent, Some(parent) if parent == name) {
            return true;
        }
        other += 1;
    }
    false
}

pub(super) const fn parent_of(layers: &[Layer<'_>], index: usize) -> Option<usize> {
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
pub(super) const fn trigger_of(layer: &Layer<'_>) -> Option<Trigger> {
    match (layer.emission, layer.every_micros, layer.rich.trigger) {
        (Emission::Burst(_), None, None) => Some(Trigger::Death),
        (Emission::Burst(_), None, trigger) => trigger,
        _ => None,
    }
}

/// Lets the parents that have just moved emit their children. The youngest generation goes first, so
/// that each layer's dead have made room before its births.
pub(super) fn breed_moved(simulation: &mut Running<'_, '_>, scope: &Scope) {
    (0..MAX_GENERATIONS).rev().for_each(|wanted| breed(simulation, scope, wanted, false));
}

/// Lets the parents that have just been born emit their children, and those theirs.
pub(super) fn breed_newborn(simulation: &mut Running<'_, '_>, scope: &Scope) {
    (0..MAX_GENERATIONS).for_each(|wanted| breed(simulation, scope, wanted, true));
}

/// Makes the children of one generation of parents, and then removes the dead among those.
fn breed(simulation: &mut Running<'_, '_>, scope: &Scope, wanted: u8, only_newborn: bool) {
    let effect = simulation.effect;
    for (parent, layer) in effect.layers.iter().enumerate() {
        if !is_parent(effect.layers, parent) || generation(effect.layers, parent) != wanted {
            continue;
        }
        let children = effect.layers.iter().enumerate();
        for (child, _) in children.filter(|(_, child)| child.rich.parent == layer.rich.name) {
            let mut pair = [None, None];
            for (index, found) in layers(effect, &mut *simulation.regions).enumerate() {
                if index == parent || index == child {
                    pair[usize::from(index == child)] = Some(found);
                }
            }
            if let [Some((_, parents)), Some((child_layer, region))] = pair {
                Parents::of(layer, parents, only_newborn).emit(
                    child_layer,
                    child as u32,
                    region,
                    scope,
                );
            }
        }
        if let Some((_, region)) = layers(effect, &mut *simulation.regions).nth(parent) {
            Parents::of(layer, region, only_newborn).retire();
        }
    }
}

/// The particles of a layer, as the emitters of another.
struct Parents<'a> {
    nursery: Nursery<'a>,
    pool: Pool<'a>,
    /// The column of their clocks.
    clock: usize,
}

impl<'a> Parents<'a> {
    fn of(layer: &'a Layer<'a>, region: Region<&'a mut [u32]>, only_newborn: bool) -> Self {
        let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns);
        let clock = nursery.extent.needs.index_of(Needs::CLOCK).unwrap_or(SEED);
        if only_newborn {
            let clocks = pool.column(clock).iter().rev();
            let newborn = clocks.take_while(|clock| **clock & NEWBORN != 0).count();
            pool.start = *pool.end as usize - newborn;
        }
        Self { nursery, pool, clock }
    }

    /// Ends their tick, once they have emitted all their children.
    fn retire(mut self) {
        self.pool.column(self.clock).iter_mut().for_each(|clock| *clock &= !(NEWBORN | COLLIDED));
        self.nursery.motion.cull(&mut self.pool);
    }

    fn word(&self, column: usize, index: usize) -> u32 {
        self.pool.words[column * self.pool.capacity + index]
    }

    fn optional(&self, need: Needs, index: usize) -> Option<u32> {
        self.nursery.extent.needs.index_of(need).map(|column| self.word(column, index))
    }

    /// The moment in this tick at which the life of the parent at `index` ran out, if it did.
    fn expiry(&self, index: usize) -> Option<u32> {
        let [life, ageing] =
            [LIFE, AGEING].map(|column| i64::from(self.word(column, index) as i32));
        (life < 0).then(|| (((life + ageing).max(0) << 16) / ageing.max(1)) as u32)
    }

    /// Where the parent at `index` was at the start of the tick, and is at its end.
    fn path(&self, index: usize) -> [Vec2; 2] {
        let way = self.nursery.last_way(One(0), self.pool.words, self.pool.capacity, index);
        let place = self.pool.pair(X, index);
        [place - Vec2::from_bits(way.map(|part| part.0)), place]
    }

    /// As [`path`](Self::path), but ending where its life did.
    fn lived_path(&self, index: usize) -> [Vec2; 2] {
        let [from, to] = self.path(index);
        let unlived = self.expiry(index).map_or(0, |moment| TICK - moment);
        [from, to].map(|place| place - (to - from) * Fx::from_bits(unlived as i32))
    }

    /// The births of `layer` that the parent at `index` makes in this tick.
    fn due(&self, layer: &Layer<'_>, schedule: &Schedule, index: usize) -> Births {
        let clock = self.word(self.clock, index);
        let is_due = match trigger_of(layer) {
            Some(Trigger::Birth) => clock & NEWBORN != 0,
            Some(Trigger::Collision) => clock & COLLIDED != 0,
            // At the end of its last whole tick, or of its first if it has none.
            Some(Trigger::Death) => {
                let [life, ageing] = [LIFE, AGEING].map(|column| self.word(column, index) as i32);
                life < ageing
                    && (life >= 0 || clock & NEWBORN != 0)
                    && self.nursery.motion.contains(self.lived_path(index)[1].to_bits())
            }
            None if clock & STUCK != 0 => false,
            None => {
                let births =
                    schedule.volleys_before(u64::from(clock >> FLAG_BITS) << (32 - CLOCK_BITS));
                return self.expiry(index).map_or(births, |moment| births.until(moment));
            }
        };
        // Each collision has births of its own.
        Births::newborn(clock.wrapping_mul(TICK + 1), if is_due { schedule.count } else { 0 })
    }

    /// Makes the births of the child layer with that `number`.
    fn emit(&self, layer: &Layer<'_>, number: u32, region: Region<&mut [u32]>, scope: &Scope) {
        let (nursery, schedule, mut pool) = open_region(layer, region.plan, region.columns);
        if !scope.matters_to(nursery.extent) {
            return;
        }
        let parents = self.pool.start..*self.pool.end as usize;
        let (mut lost, mut skip) = (0, 0);
        if layer.when_full == WhenFull::ReplaceOldest {
            let counts = parents.clone().map(|index| self.due(layer, schedule, index).count());
            (lost, skip) = make_room(&mut pool, counts.fold(0, u64::saturating_add));
        }
        for index in parents {
            let births = self.due(layer, schedule, index);
            if births.count() > 0 {
                let skipped = skip.min(births.count());
                skip -= skipped;
                let mut delivery = Delivery {
                    nursery: &nursery,
                    pool: &mut pool,
                    births: &births,
                    skip: skipped,
                    tick: scope.tick,
                    tick_rate: scope.tick_rate,
                };
                let source = self.source(layer, number, index);
                lost = lost.saturating_add(super::step::deliver(&mut delivery, &source));
            }
        }
        region.plan.start = pool.start as u32;
        region.plan.count_dropped(lost);
    }

    /// The parent at `index`, as an emitter of the `child` layer with that `number`.
    fn source(&self, child: &Layer<'_>, number: u32, index: usize) -> Source {
        let seed = self.word(SEED, index);
        let mut color = One(self
            .optional(Needs::TINT, index)
            .map_or(Color::WHITE.packed(), |tint| tint as i32));
        if child.rich.inherits_color {
            color = tint(color, own_color(self.nursery.layer, One(seed as i32), One(0)));
        }
        Source {
            path: if trigger_of(child).is_some() {
                self.lived_path(index)
            } else {
                self.path(index)
            },
            tint: Color::from_packed(color.0),
            scale: self
                .optional(Needs::SCALE, index)
                .map_or(Fx::ONE, |bits| Fx::from_bits(bits as i32)),
            ..Source::at(Stream(seed).branch(number + 1_000), Vec2::ZERO)
        }
    }
}
