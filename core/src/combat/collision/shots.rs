//! What one bullet does to the actors on its way.

use super::damage::strike;
use super::sweep::Sweep;
use crate::combat::pool::{BulletRecord, Entry, Serial, Side, State, StateMut, Tag, Touch};
use crate::combat::rules::BulletKind;
use crate::math::{Fx, Vec2};
use crate::spatial::{Grid, Solid};

/// Collides the bullet at `index`, which has just moved.
pub(crate) fn collide_bullet(state: &mut StateMut<'_, '_, '_>, index: usize, grid: &Grid<'_>) {
    let Some(record) = state.bullets.live(index) else { return };
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    if kind.laser.is_some() && state.bullet_plans[record.tag.kind()].is_warning(record.tag.age()) {
        return;
    }
    let solid = kind.hitbox.facing(record.position - record.velocity, record.heading);
    let sweep = Sweep { solid, motion: record.velocity };
    let pierced_at = if kind.pierce > 1 { state.bullets.find_pierced(record.serial) } else { None };

    let (count, graze) = find_touches(state, grid, &record, sweep, pierced_at);
    if let (0, Some(touch)) = (count, graze) {
        state.bullets.flag(index, Tag::GRAZED);
        let entry = shot_entry(state, Entry::GRAZE, &record, kind, touch);
        state.log.push(Entry { target: Side::of(&state.bodies[touch.target as usize]), ..entry });
    }
    for number in 0..count {
        // Most bullets stop at the first, so the others are only put in order when they are reached.
        if number == 1 {
            state.touches[1..count].sort_unstable();
        }
        let touch = state.touches[number];
        let target = touch.target as usize;
        let damage = kind.damage_to(state.kind_of(&state.bodies[target]).race);
        strike(state, target, damage, shot_entry(state, Entry::SHOT, &record, kind, touch));
        if kind.laser.is_none() && !passes_through(state, pierced_at, kind, target) {
            return state.bullets.spend(index);
        }
        // A bullet that has hit is no near miss, even as it leaves.
        state.bullets.flag(index, Tag::GRAZED);
    }
}

/// Lists in `touches` the hits on actors that are not in the bullet's record of those that it has
/// pierced, with the earliest at the front. Returns how many there are, and the first graze.
#[inline(always)]
fn find_touches(
    state: &mut StateMut<'_, '_, '_>,
    grid: &Grid<'_>,
    record: &BulletRecord,
    sweep: Sweep,
    pierced_at: Option<usize>,
) -> (usize, Option<Touch>) {
    let State { rules, bodies, bullets, touches, .. } = state;
    let pierced = pierced_at.map_or(&[][..], |pierced_at| &bullets.pierced[pierced_at].actors);
    let (mut count, mut graze) = (0, None);
    grid.for_each_near(&sweep.bounds(), rules.bullet_kinds[record.tag.kind()].hits.0, |target| {
        let body = &bodies[target];
        if !body.is_vulnerable() || pierced.contains(&body.serial) {
            return;
        }
        let (kind, target) = (&rules.actor_kinds[body.kind as usize], target as u32);
        if let Some(time) = sweep.first_touch(body, kind) {
            touches[count] = Touch { time, target };
            if touches[count] < touches[0] {
                touches.swap(0, count);
            }
            count += 1;
        } else if kind.graze > Fx::ZERO && !record.tag.has(Tag::GRAZED) {
            let solid = Solid { radius: sweep.solid.radius + kind.graze, ..sweep.solid };
            if let Some(time) = (Sweep { solid, ..sweep }).first_touch(body, kind) {
                let touch = Touch { time, target };
                graze = Some(graze.map_or(touch, |first: Touch| first.min(touch)));
            }
        }
    });
    (count, graze)
}

/// An event of a bullet, at the place where it touches.
fn shot_entry(
    state: &StateMut<'_, '_, '_>,
    what: u32,
    record: &BulletRecord,
    kind: &BulletKind<'_>,
    Touch { time, target }: Touch,
) -> Entry {
    let position = match kind.laser {
        None => (record.position - record.velocity).lerp(record.position, time),
        Some(laser) => {
            let along = Vec2::polar(Fx::ONE, record.heading);
            let way = along.dot(state.bodies[target as usize].position - record.position);
            record.position + along * way.clamp(Fx::ZERO, laser.length)
        }
    };
    Entry::of_bullet(what, record, position)
}

/// Notes a hit in a piercing bullet's record, unless it is that bullet's last.
fn passes_through(
    state: &mut StateMut<'_, '_, '_>,
    pierced_at: Option<usize>,
    kind: &BulletKind<'_>,
    target: usize,
) -> bool {
    let Some(pierced_at) = pierced_at else { return false };
    let places = &mut state.bullets.pierced[pierced_at].actors[..kind.pierce as usize - 1];
    let free = places.iter_mut().find(|place| **place == Serial::NOBODY);
    free.map(|place| *place = state.bodies[target].serial).is_some()
}
