//! Turning, speeding up and timing out the bullets that need it.

use crate::combat::pool::{
    BulletPlan, BulletRecord, MAX_SPEED, Serial, StateMut, Tag, TickRates, in_range,
};
use crate::combat::rules::{BulletKind, Phase, Team};
use crate::math::{Angle, Fx, Vec2};

pub(crate) fn steer_bullets(state: &mut StateMut<'_, '_, '_>) {
    if !state.bullet_plans.iter().any(|plan| plan.needs_steering()) {
        return;
    }
    let is_any_slowed = state.annex.clocks.slowed() != Team::NONE;
    for index in 0..state.bullets.end() {
        let tag = state.bullets.tag(index);
        if tag.0 & (Tag::NEEDS_STEERING | Tag::SPENT) != Tag::NEEDS_STEERING {
            continue;
        }
        let plan = &state.bullet_plans[tag.kind()];
        if is_any_slowed || plan.phases > 0 || plan.may_have_extra() {
            steer_generally(state, index);
        } else {
            let mut record = state.bullets.get(index);
            follow_rates(state, plan, &plan.rates, &mut record);
            state.bullets.set(index, record);
        }
    }
}

#[inline(never)]
fn steer_generally(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let mut record = state.bullets.get(index);
    let ticks = state.tempo(state.rules.bullet_kinds[record.tag.kind()].team).ticks;
    let mut rates = state.bullet_plans[record.tag.kind()].rates;
    if ticks && state.bullet_plans[record.tag.kind()].phases > 0 {
        rates = follow_phases(state, index);
        let Some(changed) = state.bullets.live(index) else { return };
        record = changed;
    }
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    if ticks {
        follow_rates(state, &state.bullet_plans[record.tag.kind()], &rates, &mut record);
        state.bullets.set(index, record);
    }
    if kind.is_beam() && record.owner != Serial::NOBODY {
        follow_owner(state, index, kind);
    }
}

/// Takes the bullet at `index` into any phase that is due, and returns how it steers now.
fn follow_phases(state: &mut StateMut<'_, '_, '_>, index: usize) -> TickRates {
    // A kind that it becomes starts at once, but can only change again in the next tick.
    if let Some(next) = start_phases(state, index) {
        state.change_bullet_kind(index, next);
        start_phases(state, index);
    }
    let tag = state.bullets.tag(index);
    let plan = &state.bullet_plans[tag.kind()];
    let phases = &state.phase_plans[plan.first_phase as usize..][..plan.phases as usize];
    phases
        .iter()
        .rfind(|phase| phase.start_age <= tag.age())
        .map_or(plan.rates, |phase| phase.rates)
}

/// Starts the phases that are due at the age of the bullet at `index`. Returns the kind that it is to become.
fn start_phases(state: &mut StateMut<'_, '_, '_>, index: usize) -> Option<usize> {
    let mut record = state.bullets.live(index)?;
    let first = state.bullet_plans[record.tag.kind()].first_phase as usize;
    let mut next = None;
    for (phase, plan) in
        state.rules.bullet_kinds[record.tag.kind()].phases.iter().zip(&state.phase_plans[first..])
    {
        if plan.start_age == record.tag.age() {
            start_phase(state, phase, &mut record);
        }
        next = phase.becomes.filter(|_| plan.start_age <= record.tag.age());
    }
    state.bullets.set(index, record);
    // A curved laser that has stopped only waits for its tail.
    state.rules.bullet_index(next.filter(|_| state.extra(&record).stopped == 0)?)
}

fn start_phase(state: &StateMut<'_, '_, '_>, phase: &Phase, record: &mut BulletRecord) {
    let aim = state.aim(record.position, phase.aimed_at);
    let heading = aim.or(phase.direction).unwrap_or(record.heading) + phase.turn;
    record.set_course(
        heading,
        phase.speed.map_or(record.speed, |speed| state.pace().per_tick(speed)),
    );
}

#[inline(always)]
fn follow_rates(
    state: &StateMut<'_, '_, '_>,
    plan: &BulletPlan,
    rates: &TickRates,
    record: &mut BulletRecord,
) {
    let (TickRates { acceleration, final_speed, curve, homing }, age) = (*rates, record.tag.age());
    let (mut heading, mut speed) = (record.heading, record.speed);
    if age < plan.steer_ticks {
        heading += Angle::from_bits(curve as u32);
        if homing > 0
            && let Some(target) = state.nearest_actor(
                record.position,
                state.rules.bullet_kinds[record.tag.kind()].hits,
                true,
            )
        {
            let wanted = (state.bodies[target].position - record.position).angle() - heading;
            heading += Angle::from_bits((wanted.to_bits() as i32).clamp(-homing, homing) as u32);
        }
    }
    // The difference of two running totals, so that the fractions add up.
    let gained = |ticks: u32| (u64::from(acceleration) * u64::from(ticks)) >> 8;
    let change = Fx::from_bits((gained(age + 1) - gained(age)) as i32);
    speed += (final_speed - speed).clamp(-change, change);
    if (heading, speed) != (record.heading, record.speed) {
        record.set_course(heading, speed);
    }
    if age + 1 >= plan.life_ticks {
        record.tag.0 |= Tag::OUT_OF_TIME;
    }
}

/// Gives the beam at `index` its owner's motion, and if it is anchored, its place.
fn follow_owner(state: &mut StateMut<'_, '_, '_>, index: usize, kind: &BulletKind<'_>) {
    let mut beam = state.bullets.get(index);
    let mut extra = state.extra(&beam);
    if extra.is_loose != 0 {
        return;
    }
    let Some(&owner) = state.actor(beam.owner).filter(|owner| owner.is_alive()) else {
        return state.bullets.flag(index, Tag::OUT_OF_TIME);
    };
    let Vec2 { x, y } = owner.motion();
    beam.velocity = Vec2 { x: x.clamp(-MAX_SPEED, MAX_SPEED), y: y.clamp(-MAX_SPEED, MAX_SPEED) };
    if !kind.laser.is_anchored {
        return state.bullets.set(index, beam);
    }
    if kind.laser.turns_with_owner && owner.extra.facing != extra.owner_facing {
        let turn =
            owner.extra.facing - core::mem::replace(&mut extra.owner_facing, owner.extra.facing);
        (beam.heading, extra.anchor) = (beam.heading + turn, extra.anchor.rotated(turn));
    }
    extra.anchor += state.tempo(kind.team).of(Vec2::polar(beam.speed, beam.heading));
    // Its move is yet to come.
    beam.position = in_range(owner.position + extra.anchor - beam.velocity);
    state.bullets.set(index, beam);
    state.set_extra(index, extra);
}
