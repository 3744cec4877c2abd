//! One tick of an effect with rich layers.

use super::super::Layer;
use super::super::birth::{Delivery, Kick, Nursery, Source};
use super::super::emission::{emit, open_region, step_layer};
use super::super::layer::Depth;
use super::super::layout::{Region, Slot};
use super::super::motion::{FARTHEST, MAX_SPEED, Motion, travel};
use super::super::pool::{AGEING, LIFE, Pool, X};
use super::super::schedule::TICK;
use super::super::simulation::{Scope, Ticked, layers};
use super::arithmetic::CLOCK_BITS;
use super::collider::collide;
use super::columns::{CLOCK_TICK, FLAG_BITS, Kernel, MAX_COLUMNS, NEWBORN, Needs, Particle, STUCK};
use super::force::{Occasion, ScaledGravity, Setting};
use super::{ENGINE, Running, family, heading, room, trail};
use crate::limits::{MILLION, ticks};
use crate::math::{Fx, Vec2};
use crate::simd::{Lanes, One};

/// Random purposes below this belong to births, and those from it on to forces.
const FIRST_FORCE_PURPOSE: u32 = 256;
const LIFE_VARIANCE_PURPOSE: u32 = 32;

pub(super) fn tick(simulation: &mut Running<'_, '_>, scope: &Scope) -> Ticked {
    let (effect, mut last_age, dropped) = (simulation.effect, 0, simulation.dropped());
    for (number, (layer, mut region)) in (0..).zip(layers(effect, &mut *simulation.regions)) {
        if region.plan.extent.needs.is_rich() {
            step(layer, number, &mut region, simulation.slots, scope);
        } else {
            step_layer(layer, number, &mut region, simulation.slots, scope);
        }
    }
    let has_families = effect.layers.iter().any(|layer| layer.rich.parent.is_some());
    if has_families {
        family::breed_moved(simulation, scope);
    }
    for (number, (layer, mut region)) in (0..).zip(layers(effect, &mut *simulation.regions)) {
        if layer.rich.parent.is_some() {
            continue;
        }
        if region.plan.extent.needs.is_rich() && !layer.rich.is_whole_ticks {
            emit(layer, number, &mut region, simulation.slots, scope, Some(ENGINE));
        }
        // An emitter lasts while it has particles to carry.
        let life = |[_, life]: [u64; 2]| ticks(life.min(u32::MAX.into()) as u32, scope.tick_rate);
        let extra = if layer.rich.is_local { room::lives(layer).map_or(u32::MAX, life) } else { 0 };
        last_age = last_age.max(region.plan.schedule.last_age.saturating_add(extra));
    }
    if has_families {
        family::breed_newborn(simulation, scope);
    }
    Ticked { last_age, lost: simulation.dropped() - dropped }
}

/// Moves a layer's particles, collides them, and then removes the dead, unless they are parents.
fn step(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &Scope,
) {
    if layer.rich.is_whole_ticks {
        emit_whole_ticks(layer, number, region, slots, scope);
    }
    let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns);
    let (needs, motion) = (nursery.extent.needs, nursery.motion);
    if let Some(previous) = needs.index_of(Needs::PREVIOUS) {
        pool.copy_pair(X, previous);
    }
    trail::record(layer, &mut pool, needs, scope);
    if let Some(clock) = needs.index_of(Needs::CLOCK) {
        for clock in pool.column(clock) {
            *clock = clock.wrapping_add(if *clock & STUCK == 0 { CLOCK_TICK } else { 0 });
        }
    }
    if layer.rich.is_local {
        follow_emitters(&mut pool, needs, slots, scope);
    }
    if needs.has(Needs::SCALE) && motion.gravity != [0; 2] {
        pool.run(needs, ScaledGravity(motion.gravity));
    }
    apply_forces(&nursery, &mut pool, [scope.tick, scope.tick_rate], Occasion::Step);
    // Where nothing comes between moving and removing the dead, one pass does both.
    let is_one_pass = !needs.has(Needs::PARENT) && layer.rich.colliders.is_empty();
    if is_one_pass {
        motion.step(&mut pool, layer.depth.as_ref());
    } else {
        fly(&nursery, &mut pool);
    }
    if layer.life_micros.is_none() {
        pool.keep_young();
    }
    collide(&nursery, &mut pool, false);
    if !is_one_pass && !needs.has(Needs::PARENT) {
        motion.cull(&mut pool);
    }
    heading::update(&nursery, &mut pool, scope.tick_rate);
}

/// Moves and ages particles as [`Motion::step`] does, and removes none.
fn fly(nursery: &Nursery<'_>, pool: &mut Pool<'_>) {
    pool.run(
        nursery.extent.needs,
        Integration { motion: nursery.motion, depth: nursery.layer.depth },
    );
    let (columns, _) = pool.split();
    if let Ok([lives, ageings]) = { columns }.get_disjoint_mut([LIFE, AGEING]) {
        lives
            .iter_mut()
            .zip(&**ageings)
            .for_each(|(life, ageing)| *life = life.wrapping_sub(*ageing));
    }
}

#[derive(Clone, Copy)]
struct Integration<'a> {
    motion: &'a Motion,
    depth: Option<Depth>,
}

impl Kernel for Integration<'_> {
    const CHANGES: [bool; 2] = [true, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        for axis in 0..2 {
            let mut velocity = particle.velocity[axis];
            let mut wind = velocity.splat(self.motion.wind[axis]);
            if let Some(depth) = &self.depth {
                let nearness = depth.nearness(particle.seed);
                let gravity = velocity.splat(self.motion.gravity[axis]);
                velocity =
                    (velocity + gravity.scale(nearness)).clamp(-MAX_SPEED, MAX_SPEED) - gravity;
                wind = wind.scale(nearness);
            }
            particle.velocity[axis] = self.motion.accelerate(velocity, axis);
            particle.place[axis] = particle.place[axis] + travel(particle.velocity[axis]) + wind;
        }
    }
}

fn apply_forces(
    nursery: &Nursery<'_>,
    pool: &mut Pool<'_>,
    [tick, tick_rate]: [u32; 2],
    occasion: Occasion,
) {
    let (layer, needs) = (nursery.layer, nursery.extent.needs);
    let Motion { gravity, shift, .. } = *nursery.motion;
    for (purpose, force) in (FIRST_FORCE_PURPOSE..).step_by(4).zip(layer.rich.forces) {
        if force.kind.places || occasion == Occasion::Step {
            let depth = layer.depth;
            let setting =
                Setting { needs, tick, tick_rate, purpose, gravity, depth, shift, occasion };
            (force.kind.apply)(force, pool, &setting);
        }
    }
}

/// Births as cocos has them: before the tick's motion, and only saved up for while there is room.
fn emit_whole_ticks(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &Scope,
) {
    let (nursery, schedule, mut pool) = open_region(layer, region.plan, region.columns);
    for index in scope.slots.clone().filter(|&index| slots[index].generation.is_live()) {
        let slot = &slots[index];
        let schedule = schedule.at_rate(layer, slot.rate);
        let births = schedule.saved_up(&mut region.tracks[index], slot.age, pool.room());
        let Scope { tick, tick_rate, .. } = *scope;
        let mut delivery = Delivery {
            nursery: &nursery,
            pool: &mut pool,
            births: &births,
            skip: 0,
            tick,
            tick_rate,
        };
        deliver(&mut delivery, &slot.source(index, number, scope));
    }
}

/// Moves particles in local space as far as their emitters have moved.
fn follow_emitters(pool: &mut Pool<'_>, needs: Needs, slots: &[Slot], scope: &Scope) {
    let (Some(origin), Some(previous)) =
        (needs.index_of(Needs::ORIGIN), needs.index_of(Needs::PREVIOUS))
    else {
        return;
    };
    for index in pool.start..*pool.end as usize {
        let Some(slot) = Slot::of_owner(slots, pool.last_column()[index - pool.start]) else {
            continue;
        };
        let (was, slot) = (pool.pair(origin, index), &slots[slot]);
        let now = slot.next_position(scope);
        let place = (pool.pair(X, index) + (now - was)).to_bits();
        pool.set_pair(X, index, Vec2::from_bits(place.map(|part| part.clamp(-FARTHEST, FARTHEST))));
        // A teleport is no part of the way that is drawn, or collided along.
        pool.set_pair(previous, index, pool.pair(previous, index) + (slot.position - was));
        pool.set_pair(origin, index, now);
    }
}

/// Makes births, as far as there is room, and returns how many were lost.
pub(super) fn deliver(delivery: &mut Delivery<'_, '_>, source: &Source) -> u64 {
    let Delivery { nursery, births, skip, tick, tick_rate, .. } = *delivery;
    let (pool, layer, extent) = (&mut *delivery.pool, nursery.layer, nursery.extent);
    let (rich, needs, first_new) = (&layer.rich, extent.needs, *pool.end as usize);

    let carried = (source.path[1] - source.path[0]) * rich.inherited_velocity;
    let velocity = carried.to_bits().map(|part| part.clamp(-MAX_SPEED >> 8, MAX_SPEED >> 8) << 8);
    let path = if rich.is_local { [source.path[1]; 2] } else { source.path };
    let source = &Source { path, ..*source };
    let scale = if needs.has(Needs::SCALE) { source.scale } else { Fx::ONE };
    let life_variance =
        (u64::from(rich.life_variance_micros) * u64::from(tick_rate * TICK) / MILLION) as i64;

    let columns = [
        Needs::CLOCK,
        Needs::LAUNCH,
        Needs::HEADING,
        Needs::TURN,
        Needs::TINT,
        Needs::SCALE,
        Needs::CONTACTS,
    ]
    .map(|need| needs.index_of(need));
    let due = births.after(skip, pool.room());
    let lost = births.count() - u64::from(due.left);
    for (number, moment) in due {
        let seed = source.stream.branch(number);
        let luck = i64::from(seed.draw(LIFE_VARIANCE_PURPOSE) as i32 >> 12);
        let more_life = ((life_variance * luck) >> 19) - i64::from(rich.is_whole_ticks);
        let kick = Kick { scale, velocity, more_life };
        let (particle, index) =
            (nursery.conceive(source, seed, moment, Some(&kick)), *pool.end as usize);
        pool.push(particle.words, &[seed.0]);
        let origin = path[0].lerp(path[1], Fx::from_bits(moment as i32));
        for (need, pair) in [(Needs::ORIGIN, origin), (Needs::CENTRE, particle.birthplace - origin)]
        {
            if let Some(column) = needs.index_of(need) {
                pool.set_pair(column, index, pair);
            }
        }
        for (column, word) in columns.into_iter().zip([
            ((TICK - moment) >> (16 - CLOCK_BITS) << FLAG_BITS) | NEWBORN,
            particle.launch.to_bits(),
            0,
            source.turn.to_bits(),
            source.tint.packed() as u32,
            scale.to_bits() as u32,
            0,
        ]) {
            if let Some(column) = column {
                *pool.word(column, index) = word;
            }
        }
        if extent.has_owner() {
            *pool.word(extent.columns() - 1, index) = source.owner;
        }
    }

    let (newborn, time) = (&mut pool.tail(first_new), [tick, tick_rate]);
    place_newborn(nursery, newborn, time);
    point_newborn(nursery, newborn, time);
    collide(nursery, newborn, true);
    for point in 0..usize::from(extent.trail_points) {
        newborn.copy_pair(X, needs.first_trail_column() + 2 * point);
    }
    if !needs.has(Needs::PARENT) {
        nursery.motion.cull(newborn);
    }
    lost
}

/// Puts newborn particles on their paths and orbits, and works out where they would have been a tick
/// ago. They then have a way behind them, like all the others.
fn place_newborn(nursery: &Nursery<'_>, pool: &mut Pool<'_>, time: [u32; 2]) {
    let Some(previous) = nursery.extent.needs.index_of(Needs::PREVIOUS) else { return };
    for index in pool.start..*pool.end as usize {
        let way = nursery.own_way(One(0), pool.words, pool.capacity, index).map(|part| part.0);
        pool.set_pair(previous, index, pool.pair(X, index) - Vec2::from_bits(way));
    }
    if nursery.layer.rich.forces.iter().any(|force| force.kind.places) {
        apply_forces(nursery, pool, time, Occasion::Birth);
        pool.swap_pairs(X, previous);
        apply_forces(nursery, pool, time, Occasion::BeforeBirth);
        pool.swap_pairs(X, previous);
    }
}

/// Gives newborn particles a heading. One that has not moved yet points the way that it is about to go.
fn point_newborn(nursery: &Nursery<'_>, pool: &mut Pool<'_>, time: [u32; 2]) {
    let Some(column) = nursery.extent.needs.index_of(Needs::HEADING) else { return };
    heading::update_above(nursery, pool, 0);
    if nursery.layer.rich.forces.is_empty() && nursery.motion.gravity == [0; 2] {
        return;
    }
    for index in pool.start..*pool.end as usize {
        if *pool.word(column, index) == 0 {
            let mut words = [0; MAX_COLUMNS];
            let columns = pool.words.chunks(pool.capacity);
            words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[index]);
            let twin = &mut Pool { words: &mut words, capacity: 1, start: 0, end: &mut 1 };
            apply_forces(nursery, twin, time, Occasion::Step);
            fly(nursery, twin);
            let way = twin.pair(X, 0) - pool.pair(X, index);
            *pool.word(column, index) = heading::pack(way.to_bits().map(One)).0 as u32;
        }
    }
}
