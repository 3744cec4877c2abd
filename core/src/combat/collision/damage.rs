//! What a hit does to an actor.

use bytemuck::Zeroable;

use crate::combat::pool::{Entry, Hurt, Serial, StateMut, Subject};
use crate::combat::rules::{Blast, Team};
use crate::limits::ticks;
use crate::math::Vec2;
use crate::spatial::Solid;

/// Damages the actor at `target`, and reports it as `entry` begins to.
pub(super) fn strike(state: &mut StateMut<'_, '_, '_>, target: usize, damage: u32, entry: Entry) {
    let (kind, tick_rate) = (state.kind_of(&state.bodies[target]), state.rules.tick_rate);
    let body = &mut state.bodies[target];
    let entry = Entry { amount: damage, target: Subject::of(body), ..entry };
    state.log.push(entry);
    body.hit_at = (state.header.tick as u32).wrapping_add(1);
    if kind.mercy_micros > 0 {
        body.safe_until = body.after_step(ticks(kind.mercy_micros, tick_rate));
    }
    if kind.health.is_some() {
        body.health = body.health.saturating_sub(damage);
        if body.health == 0 {
            body.gone_at = body.after_step(ticks(kind.dying_micros, tick_rate));
            state.log.push(Entry { what: entry.what | Entry::FATAL, ..entry });
        }
    }
}

/// Deals a hurt to the actor at `target`, if that can be hit.
pub(crate) fn deal(state: &mut StateMut<'_, '_, '_>, target: usize, hurt: Hurt) {
    let kind = state.kind_of(&state.bodies[target]);
    if state.bodies[target].is_vulnerable() && !kind.is_pickup() {
        strike(
            state,
            target,
            hurt.damage,
            Entry { what: hurt.what, owner: hurt.by, ..Entry::zeroed() },
        );
        state.bodies[target].knock_back(kind, hurt.knockback);
    }
}

/// What a blast at `centre` does to the actor at `target`, if that is of `teams` and within its reach.
pub(crate) fn blast_hurt(
    state: &StateMut<'_, '_, '_>,
    blast: &Blast,
    (centre, by): (Vec2, Serial),
    teams: Team,
    target: usize,
) -> Option<Hurt> {
    let (body, kind) = (&state.bodies[target], state.kind_of(&state.bodies[target]));
    let is_reached = teams.has(kind.team)
        && body.is_vulnerable()
        && !kind.is_pickup()
        && body.touches(kind, &Solid::circle(centre, blast.radius))
        && state.tiles().is_none_or(|tiles| tiles.cast_ray(centre, body.position).is_none());
    is_reached.then(|| {
        let away = body.position - centre;
        let (damage, knockback) = blast.at(away.length());
        Hurt {
            what: Entry::BLAST,
            target: body.serial,
            by,
            damage,
            knockback: away.with_length(knockback),
        }
    })
}
