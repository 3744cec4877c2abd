//! One tick of an effect with rich layers.

use super::super::Layer;
use super::super::birth::{Delivery, Kick, Nursery, Source};
use super::super::emission::{emit, open_region, step_layer};
use super::super::layout::{Region, Slot};
use super::super::motion::{FARTHEST, MAX_SPEED, travel};
use super::super::pool::{Pool, VX, X};
use super::super::schedule::TICK;
use super::super::simulation::{Outcome, Scope, layers};
use super::arithmetic::CLOCK_BITS;
use super::collider::collide;
use super::columns::{CLOCK_TICK, FLAG_BITS, NEWBORN, Needs, STUCK};
use super::force::{ScaledGravity, Setting};
use super::{ENGINE, Running, family, trail};
use crate::limits::{MILLION, ticks};
use crate::math::{Fx, Vec2};
use crate::simd::One;

/// Random purposes below this belong to births, and those from it on to forces.
const FIRST_FORCE_PURPOSE: u32 = 256;
const LIFE_VARIANCE_PURPOSE: u32 = 32;

pub(super) fn tick(simulation: &mut Running<'_, '_>, scope: &Scope) -> Outcome {
    let (slots, mut outcome) = (&*simulation.slots, Outcome::default());
    for (number, (layer, mut region)) in
        (0..).zip(layers(simulation.effect, &mut *simulation.regions))
    {
        let lost = if region.plan.extent.needs.is_rich() {
            step(layer, number, &mut region, slots, scope)
        } else {
            step_layer(layer, number, &mut region, slots, scope)
        };
        outcome.lost = outcome.lost.saturating_add(lost);
    }
    outcome.lost = outcome.lost.saturating_add(family::breed(simulation, scope.tick));
    for (layer, region) in layers(simulation.effect, &*simulation.regions) {
        outcome.has_particles |= region.plan.len > 0;
        if layer.rich.parent.is_none() {
            // An emitter lasts while it has particles to carry.
            let life = family::lives(layer).map_or(u32::MAX, |[_, life]| {
                ticks(life.min(u32::MAX.into()) as u32, scope.tick_rate)
            });
            let extra = if layer.rich.is_local { life } else { 0 };
            outcome.last_age =
                outcome.last_age.max(region.plan.schedule.last_age.saturating_add(extra));
        }
    }
    outcome
}

fn step(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &Scope,
) -> u64 {
    if layer.rich.is_whole_ticks {
        emit_whole_ticks(layer, number, region, slots, scope);
    }
    let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns);
    let needs = nursery.extent.needs;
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
    let gravity = nursery.motion.gravity;
    if needs.has(Needs::SCALE) && gravity != [0; 2] {
        pool.run(needs, ScaledGravity(gravity));
    }
    apply_forces(layer, &mut pool, needs, gravity, [scope.tick, scope.tick_rate], false);
    nursery.motion.step(&mut pool, layer.depth.as_ref());
    if layer.life_micros.is_none() {
        pool.keep_young();
    }
    if !layer.rich.colliders.is_empty() {
        collide(layer.rich.colliders, &mut pool, needs, nursery.motion);
    }
    if layer.rich.parent.is_some() || layer.rich.is_whole_ticks {
        return 0;
    }
    emit(layer, number, region, slots, scope, Some(ENGINE))
}

fn apply_forces(
    layer: &Layer<'_>,
    pool: &mut Pool<'_>,
    needs: Needs,
    gravity: [i32; 2],
    [tick, tick_rate]: [u32; 2],
    is_birth: bool,
) {
    for (purpose, force) in (FIRST_FORCE_PURPOSE..).step_by(4).zip(layer.rich.forces) {
        if force.kind.places || !is_birth {
            let setting =
                Setting { needs, tick, tick_rate, purpose, gravity, depth: layer.depth, is_birth };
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
        let now = slot.next_position(scope.ticks_left);
        let place = (pool.pair(X, index) + (now - was)).to_bits();
        pool.set_pair(X, index, Vec2::from_bits(place.map(|part| part.clamp(-FARTHEST, FARTHEST))));
        // A teleport is no part of the way that is drawn, or collided along.
        pool.set_pair(previous, index, pool.pair(previous, index) + (slot.path[0] - was));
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

    let due = births.after(skip, pool.room());
    let lost = births.count() - u64::from(due.left);
    for (number, moment) in due {
        let seed = source.stream.branch(number);
        let luck = i64::from(seed.draw(LIFE_VARIANCE_PURPOSE) as i32 >> 12);
        let more_life = ((life_variance * luck) >> 19) - i64::from(rich.is_whole_ticks);
        let kick = Kick { scale, velocity, more_life };
        let Some((particle, heading)) = nursery.conceive(source, seed, moment, Some(&kick)) else {
            continue;
        };
        let index = *pool.end as usize;
        pool.push(particle, &[seed.0]);
        if let Some(column) = needs.index_of(Needs::ORIGIN) {
            pool.set_pair(column, index, path[0].lerp(path[1], Fx::from_bits(moment as i32)));
        }
        let clock = ((TICK - moment) >> (16 - CLOCK_BITS) << FLAG_BITS) | NEWBORN;
        for (need, word) in [
            (Needs::CLOCK, clock),
            (Needs::HEADING, heading.to_bits()),
            (Needs::TINT, source.tint.packed() as u32),
            (Needs::SCALE, scale.to_bits() as u32),
        ] {
            if let Some(column) = needs.index_of(need) {
                *pool.word(column, index) = word;
            }
        }
        if extent.has_owner() {
            *pool.word(extent.columns() - 1, index) = source.owner;
        }
    }

    let newborn =
        &mut Pool { words: pool.words, end: pool.end, start: first_new, capacity: pool.capacity };
    apply_forces(layer, newborn, needs, nursery.motion.gravity, [tick, tick_rate], true);
    if let Some(clock) = needs.index_of(Needs::CLOCK).filter(|_| !rich.colliders.is_empty()) {
        // The flight from its birthplace to the end of this tick can hit something too.
        let age = |pool: &mut Pool<'_>, index| {
            (*pool.word(clock, index) >> FLAG_BITS << (16 - CLOCK_BITS)) as i32
        };
        look_back(newborn, nursery, &|pool, index| Fx::from_bits(age(pool, index)));
        collide(rich.colliders, newborn, needs, nursery.motion);
    }
    look_back(newborn, nursery, &|_, _| Fx::ONE);
    for point in 0..usize::from(extent.trail_points) {
        newborn.copy_pair(X, needs.first_trail_column() + 2 * point);
    }
    lost
}

/// Takes where particles were `ticks` ago, by their velocity, as their previous place.
fn look_back(
    pool: &mut Pool<'_>,
    nursery: &Nursery<'_>,
    ticks: &dyn Fn(&mut Pool<'_>, usize) -> Fx,
) {
    let Some(previous) = nursery.extent.needs.index_of(Needs::PREVIOUS) else { return };
    for index in pool.start..*pool.end as usize {
        let own = Vec2::from_bits(pool.pair(VX, index).to_bits().map(|part| travel(One(part)).0));
        let way = (own + Vec2::from_bits(nursery.motion.wind)) * ticks(pool, index);
        pool.set_pair(previous, index, pool.pair(X, index) - way);
    }
}
