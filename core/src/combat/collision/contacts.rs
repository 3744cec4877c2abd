//! Actors that meet: rams and pickups.

use bytemuck::Zeroable;

use super::damage::strike;
use super::sweep::{Sweep, Swept, way_of};
use crate::combat::pool::{Entry, StateMut, Subject, Touch};
use crate::combat::rules::{Hitbox, Team};
use crate::limits::ticks;
use crate::math::{Fx, Vec2};
use crate::spatial::Grid;

/// Lets the actor at `index` ram those that it touches, oldest first, or be picked up.
pub(crate) fn meet_others(state: &mut StateMut<'_, '_, '_>, index: usize, grid: &Grid<'_>) {
    let kind = state.kind_of(&state.bodies[index]);
    let teams = if kind.is_pickup() { kind.takers } else { kind.rams };
    if teams == Team::NONE || !state.bodies[index].is_active() {
        return;
    }
    for number in 0..find_met(state, index, teams, grid) {
        let other = state.touches[number].target as usize;
        if !state.bodies[index].is_active() {
            return;
        }
        if kind.is_pickup() {
            return pick_up(state, index, other);
        }
        let (rammer, rammed) = (state.bodies[index], state.bodies[other]);
        for (target, source) in [(other, &rammer), (index, &rammed)] {
            if state.bodies[target].is_vulnerable() && (target == other || kind.is_ram_mutual) {
                let (source, owner) = (Subject::of(source), source.serial);
                strike(
                    state,
                    target,
                    kind.ram_damage,
                    Entry { what: Entry::RAM, source, owner, ..Entry::zeroed() },
                );
            }
        }
        if rammed.is_vulnerable() && kind.knockback != Fx::ZERO {
            let (victim, away) =
                (state.kind_of(&rammed), (rammed.position - rammer.position).angle());
            state.bodies[other].knock_back(victim, Vec2::polar(kind.knockback, away));
        }
    }
}

/// Lists in `touches` the actors of `teams` that the one at `index` touches in this step, oldest
/// first, and returns how many there are.
fn find_met(state: &mut StateMut<'_, '_, '_>, index: usize, teams: Team, grid: &Grid<'_>) -> usize {
    let (body, mut count) = (state.bodies[index], 0);
    let shapes = state.kind_of(&body).shapes();
    grid.for_each_near(&way_of(state, &body), teams.0, |other| {
        let other_body = &state.bodies[other];
        let touches = |shape: &Hitbox| {
            let sweep = Sweep { solid: body.solid(shape, body.previous), motion: body.motion() };
            sweep.first_touch(other_body, state.kind_of(other_body), Fx::ZERO).is_some()
        };
        if other != index && other_body.is_alive() && shapes.iter().any(touches) {
            state.touches[count] = Touch { time: Fx::ZERO, target: other as u32 };
            count += 1;
        }
    });
    state.touches[..count].sort_unstable();
    count
}

fn pick_up(state: &mut StateMut<'_, '_, '_>, pickup: usize, taker: usize) {
    let (kind, tick_rate) = (state.kind_of(&state.bodies[pickup]), state.rules.tick_rate);
    state.bodies[pickup].gone_at =
        state.bodies[pickup].after_step(ticks(kind.dying_micros, tick_rate));
    let source = Subject::of(&state.bodies[pickup]);
    let taker = &mut state.bodies[taker];
    if let Some((power, micros)) = kind.grant {
        taker.powers_until[power.0 as usize] = taker.after_step(ticks(micros, tick_rate));
    }
    state.log.push(Entry { source, ..Entry::of_actor(Entry::PICKUP, taker) });
}
