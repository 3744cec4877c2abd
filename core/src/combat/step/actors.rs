//! The actors' part of a step: moving, firing and ageing.

use bytemuck::Zeroable;

use super::firing::{Muzzle, fire_timed};
use crate::combat::collision::{bounds_of, deal};
use crate::combat::pool::{
    ActorId, Body, Entry, Hurt, Serial, StateMut, Subject, WORLD, in_range, wall_side, with_margin,
};
use crate::combat::rules::ActorKind;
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

#[inline]
pub(crate) fn move_actor(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let kind = state.kind_of(&state.bodies[index]);
    let (tempo, body) = (state.tempo(kind.team), &mut state.bodies[index]);
    let mut position = in_range(body.position + tempo.of(body.velocity));
    if body.extra.knockback != Vec2::ZERO {
        position = in_range(position + take_knockback(body, tempo.scale, state.rules.tick_rate));
    }
    if kind.is_confined && body.is_active() {
        let (field, bounds) = (state.header.field, bounds_of(state, &state.bodies[index]));
        let (min, max) = (field.min - bounds.min, field.max - bounds.max);
        let Vec2 { x, y } = position;
        position = in_range(Vec2 { x: x.min(max.x).max(min.x), y: y.min(max.y).max(min.y) });
    }
    if state.rules.tiles.is_some() || state.bodies[index].extra.walls != 0 {
        position = meet_walls(state, index, position);
    }
    let body = &mut state.bodies[index];
    (body.position, body.previous, body.start) = (position, body.start, position);
    let harm = core::mem::take(&mut body.harm);
    if harm > 0 {
        deal(state, index, Hurt { what: Entry::HURT, damage: harm, ..Hurt::zeroed() });
    }
}

/// The part of an actor's knock-back that one step covers. What is left falls to a third in an eighth of a second.
fn take_knockback(body: &mut Body, time_scale: Fx, tick_rate: u32) -> Vec2 {
    let left = body.extra.knockback;
    let is_last = time_scale > Fx::ZERO && left.x.abs().max(left.y.abs()) < Fx::ONE / 16;
    let way = if is_last { left } else { left * (time_scale * 8 / (tick_rate + 4)).min(Fx::ONE) };
    body.extra.knockback -= way;
    way
}

/// Slides the actor at `index` towards `goal`, reports the walls that are new to it, and returns where it gets to.
#[inline(never)]
fn meet_walls(state: &mut StateMut<'_, '_, '_>, index: usize, goal: Vec2) -> Vec2 {
    let (position, walls) = state.slide(&state.bodies[index], goal);
    let body = &mut state.bodies[index];
    let met_before = core::mem::take(&mut body.extra.walls);
    for wall in walls.iter().flatten() {
        body.extra.walls |= 1 << wall_side(wall);
        if met_before & 1 << wall_side(wall) == 0 {
            let entry = Entry::of_actor(Entry::ACTOR_AT_WALL, &Body { position, ..*body });
            state.log.push(Entry { source: Subject::of_wall(wall), ..entry });
        }
    }
    position
}

/// Deals the hurts that have waited for this step, in their order.
pub(crate) fn take_hurts(state: &mut StateMut<'_, '_, '_>) {
    for number in 0..core::mem::take(&mut state.annex.hurts) as usize {
        let hurt = state.hurts[number];
        if let Ok(target) = state.find_actor(hurt.target) {
            deal(state, target, hurt);
        }
    }
    state.log.tally.lost =
        state.log.tally.lost.saturating_add(core::mem::take(&mut state.annex.merged_hurts));
}

pub(crate) fn fire_guns(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let body = &state.bodies[index];
    let ActorKind { guns, team, .. } = *state.kind_of(body);
    if guns.is_empty() || !body.is_active() || !state.tempo(team).ticks {
        return;
    }
    let muzzle = Muzzle { is_gun: true, ..Muzzle::of(ActorId(body.serial)) };
    let tick = body.age - body.arrives_at;
    for gun in guns {
        fire_timed(state, gun, muzzle, tick);
    }
}

/// Ends the step of the actor at `index`, and says whether it stays.
pub(crate) fn age_actor(state: &mut StateMut<'_, '_, '_>, index: usize) -> bool {
    let ticks = state.tempo(state.kind_of(&state.bodies[index]).team).ticks;
    let body = &mut state.bodies[index];
    if !ticks && body.is_alive() {
        // Mercy keeps the battle's time, or one hit would make a frozen actor safe for good.
        body.safe_until -= u32::from(body.safe_until > body.age);
        return true;
    }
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
        with_margin(state.header.field, plan.margin * body.extra.scale.get().max(Fx::ONE))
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
