//! What one bullet does to the actors on its way.

use super::damage::strike;
use super::sweep::{Leg, Sweep, Swept};
use crate::combat::pool::{
    Body, BulletRecord, Entry, Serial, Side, State, StateMut, Subject, Tag, Touch,
};
use crate::combat::rules::{Rules, Upgrade};
use crate::math::{Fx, Vec2};
use crate::spatial::Grid;

/// Collides the plain bullet at `index`, which has just moved.
pub(crate) fn collide_bullet(state: &mut StateMut<'_, '_, '_>, index: usize, grid: &Grid<'_>) {
    let Some(record) = state.bullets.live(index) else { return };
    let start = record.position - record.velocity;
    let solid = state.rules.bullet_kinds[record.tag.kind()].hitbox.facing(start, record.heading);
    let (sweep, way) = (Sweep { solid, motion: record.velocity }, [start, record.position]);
    if collide(state, index, &record, Upgrade::NONE, grid, &sweep, way).is_some() {
        state.bullets.spend(index);
    }
}

/// Collides the bullet at `index` on one leg of its way, which starts at the position of `record`.
/// Returns where its last hit was and on whom, if that has spent it.
pub(crate) fn collide_leg(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    record: &BulletRecord,
    upgrade: Upgrade,
    grid: &Grid<'_>,
    leg: &Leg,
) -> Option<(Vec2, Serial)> {
    collide(
        state,
        index,
        record,
        upgrade,
        grid,
        leg,
        [record.position, record.position + leg.sweep.motion],
    )
}

#[inline(always)]
fn collide(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    record: &BulletRecord,
    upgrade: Upgrade,
    grid: &Grid<'_>,
    shape: &impl Swept,
    [start, end]: [Vec2; 2],
) -> Option<(Vec2, Serial)> {
    let pierce = upgrade.own_pierce().unwrap_or(state.rules.bullet_kinds[record.tag.kind()].pierce);
    let State { rules, bodies, bullets, touches, .. } = state;
    let pierced =
        if rules.survey.pierces { bullets.side(Side::Pierced).get(record.serial) } else { None };
    let (count, graze) =
        find_touches(rules, bodies, touches, grid, record, shape, pierced.unwrap_or_default());
    if let (0, Some(touch)) = (count, graze) {
        report_graze(state, index, record, touch, start.lerp(end, touch.time));
    }
    for number in 0..count {
        // Most bullets stop at the first, so the others are only put in order when they are reached.
        if number == 1 {
            state.touches[1..count].sort_unstable();
        }
        let Touch { time, target } = state.touches[number];
        let position = start.lerp(end, time);
        hit(state, record, upgrade, target as usize, position);
        if pierce == 1 || !passes_through(state, record.serial, pierce, target as usize) {
            return Some((position, state.bodies[target as usize].serial));
        }
        // A bullet that has hit is no near miss, even as it leaves.
        state.bullets.flag(index, Tag::GRAZED);
    }
    None
}

/// Lists in `touches` the hits on actors that are not `spared`, with the earliest at the front. Returns
/// how many there are, and the first graze.
#[inline(always)]
pub(super) fn find_touches(
    rules: &Rules<'_>,
    bodies: &[Body],
    touches: &mut [Touch],
    grid: &Grid<'_>,
    record: &BulletRecord,
    shape: &impl Swept,
    spared: &[Serial],
) -> (usize, Option<Touch>) {
    let (mut count, mut graze) = (0, None);
    grid.for_each_near(&shape.bounds(), rules.bullet_kinds[record.tag.kind()].hits.0, |target| {
        let body = &bodies[target];
        if !body.is_vulnerable() || spared.contains(&body.serial) {
            return;
        }
        let (kind, target) = (&rules.actor_kinds[body.kind as usize], target as u32);
        if let Some(time) = shape.first_touch(body, kind, Fx::ZERO) {
            touches[count] = Touch { time, target };
            if touches[count] < touches[0] {
                touches.swap(0, count);
            }
            count += 1;
        } else if kind.graze > Fx::ZERO
            && !record.tag.has(Tag::GRAZED)
            && let Some(time) = shape.first_touch(body, kind, kind.graze)
        {
            let touch = Touch { time, target };
            graze = Some(graze.map_or(touch, |first: Touch| first.min(touch)));
        }
    });
    (count, graze)
}

pub(super) fn report_graze(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    record: &BulletRecord,
    touch: Touch,
    position: Vec2,
) {
    state.bullets.flag(index, Tag::GRAZED);
    let target = Subject::of(&state.bodies[touch.target as usize]);
    state.log.push(Entry { target, ..Entry::of_bullet(Entry::GRAZE, record, position) });
}

/// Lets a bullet at `position` damage the actor at `target`, and knock it back.
#[inline]
pub(super) fn hit(
    state: &mut StateMut<'_, '_, '_>,
    record: &BulletRecord,
    upgrade: Upgrade,
    target: usize,
    position: Vec2,
) {
    let (kind, victim) =
        (&state.rules.bullet_kinds[record.tag.kind()], state.kind_of(&state.bodies[target]));
    let damage = kind.with_bonus(upgrade.own_damage().unwrap_or(kind.damage), victim.race);
    strike(state, target, damage, Entry::of_bullet(Entry::SHOT, record, position));
    if kind.knockback != Fx::ZERO {
        state.bodies[target].knock_back(victim, Vec2::polar(kind.knockback, record.travel()));
    }
}

/// Notes a hit in a piercing bullet's record, unless it is that bullet's last.
fn passes_through(
    state: &mut StateMut<'_, '_, '_>,
    bullet: Serial,
    pierce: u32,
    target: usize,
) -> bool {
    let Some(places) = state.bullets.side_mut(Side::Pierced).get_mut::<Serial>(bullet) else {
        return false;
    };
    let free = places[..pierce as usize - 1].iter_mut().find(|place| **place == Serial::NOBODY);
    free.map(|place| *place = state.bodies[target].serial).is_some()
}
