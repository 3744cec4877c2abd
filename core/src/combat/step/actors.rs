//! The actors' part of a step: moving, firing and ageing.

use bytemuck::Zeroable;

use super::firing::{Muzzle, fire_timed};
use crate::combat::collision::strike;
use crate::combat::pool::{ActorId, Body, Entry, Serial, StateMut, WORLD, in_range, with_margin};
use crate::math::{Fx, Vec2};

pub(crate) fn spawn(
    state: &mut StateMut<'_, '_, '_>,
    kind: usize,
    position: Vec2,
) -> Option<Serial> {
    let index = state.header.actor_count as usize;
    if index == state.bodies.len() {
        state.count_dropped(1);
        return None;
    }
    let (serial, position) = (state.header.last_actor.advance(), in_range(position));
    let waits =
        state.rules.actor_kinds[kind].waits_outside && !state.header.field.contains(position);
    state.bodies[index] = Body {
        serial,
        kind: kind as u32,
        health: state.rules.actor_kinds[kind].health.unwrap_or(1),
        position,
        start: position,
        previous: position,
        arrives_at: if waits { Body::ON_ENTRY } else { state.actor_plans[kind].arrival_ticks },
        ..Body::zeroed()
    };
    state.header.actor_count += 1;
    Some(serial)
}

pub(crate) fn move_actor(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let body = state.bodies[index];
    let mut position = in_range(body.position + body.velocity);
    if state.kind_of(&body).is_confined && body.is_active() {
        let (field, bounds) = (state.header.field, state.actor_plans[body.kind as usize].bounds);
        let (min, max) = (field.min - bounds.min, field.max - bounds.max);
        let Vec2 { x, y } = position;
        position = in_range(Vec2 { x: x.min(max.x).max(min.x), y: y.min(max.y).max(min.y) });
    }
    state.bodies[index] = Body { position, start: position, previous: body.start, harm: 0, ..body };
    if body.harm > 0 && body.is_vulnerable() && !state.kind_of(&body).is_pickup() {
        strike(state, index, body.harm, Entry::of_actor(Entry::HURT, &body));
    }
}

pub(crate) fn fire_guns(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let body = &state.bodies[index];
    let guns = state.kind_of(body).guns;
    if guns.is_empty() || !body.is_active() {
        return;
    }
    // From where its way through this step began, as the bullets have the whole step before them.
    let muzzle = Muzzle::of(ActorId(body.serial)).at(body.previous);
    let tick = body.age - body.arrives_at;
    for gun in guns {
        fire_timed(state, gun, muzzle, tick);
    }
}

/// Ends the step of the actor at `index`, and says whether it stays.
pub(crate) fn age_actor(state: &mut StateMut<'_, '_, '_>, index: usize) -> bool {
    let body = &mut state.bodies[index];
    let (plan, was_arriving) = (&state.actor_plans[body.kind as usize], body.age < body.arrives_at);
    body.age = body.age.saturating_add(1).min(u32::MAX - 1);
    if body.arrives_at == Body::ON_ENTRY && { state.header.field }.contains(body.position) {
        body.arrives_at = body.age.saturating_add(plan.arrival_ticks);
    }
    for (power, _) in (0..).zip(body.powers_until).filter(|(_, until)| *until == body.age) {
        state.log.push(Entry { amount: power, ..Entry::of_actor(Entry::POWER_ENDED, body) });
    }
    let field = if was_arriving || plan.margin == Fx::MAX {
        WORLD
    } else {
        with_margin(state.header.field, plan.margin)
    };
    let (is_done, what) = if body.is_alive() {
        (body.age >= plan.life_ticks || !field.contains(body.position), Entry::ACTOR_EXPIRED)
    } else {
        (body.age >= body.gone_at, Entry::BURIED)
    };
    if is_done {
        state.log.push(Entry::of_actor(what, body));
    }
    !is_done
}
