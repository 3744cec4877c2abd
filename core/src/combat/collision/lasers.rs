//! What straight and curved lasers do to the actors that they touch.

use super::shots::{find_touches, hit, report_graze};
use super::sweep::{Leg, Sweep, Swept};
use crate::combat::pool::{Body, BulletRecord, Burn, Side, State, StateMut, Tag, Touch};
use crate::combat::rules::{ActorKind, BulletKind, Form, Scale, Upgrade, taper};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::spatial::{Grid, Solid, union};

/// A beam of that `length` from `start`.
pub(crate) fn beam_solid(
    kind: &BulletKind<'_>,
    start: Vec2,
    heading: Angle,
    length: Fx,
    scale: Scale,
) -> Solid {
    if scale == Scale::ONE && matches!(kind.form, Form::Beam { length: full, .. } if full == length)
    {
        return kind.hitbox.facing(start, heading);
    }
    let axis = Vec2::polar(length / 2, heading);
    Solid { axis, ..Solid::circle(start + axis, kind.hitbox.scaled(scale).thickness()) }
}

/// A curved laser as it lies at the end of a step: a capsule from each of its points to the next.
#[derive(Clone, Copy)]
pub(crate) struct Ribbon<'a> {
    pub(crate) head: Vec2,
    pub(crate) path: &'a [Vec2],
    pub(crate) radius: Fx,
}

impl Ribbon<'_> {
    pub(crate) fn points(&self) -> impl Iterator<Item = Vec2> {
        core::iter::once(self.head).chain(self.path.iter().copied())
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = Solid> {
        (0..).zip(self.points().zip(self.path)).map(|(index, (from, &to))| {
            let radius = self.radius * taper(Fx::from_int(index) + Fx::ONE / 2, self.path.len());
            let centre = from.lerp(to, Fx::ONE / 2);
            Solid { axis: to - centre, ..Solid::circle(centre, radius) }
        })
    }
}

impl Swept for Ribbon<'_> {
    fn bounds(&self) -> Rect {
        let corners = self.points().map(|point| Rect { min: point, max: point });
        corners.reduce(union).unwrap_or_default().grown(self.radius)
    }

    fn first_touch(&self, body: &Body, kind: &ActorKind<'_>, margin: Fx) -> Option<Fx> {
        self.solids()
            .filter_map(|solid| Sweep { solid, motion: Vec2::ZERO }.first_touch(body, kind, margin))
            .min()
    }
}

/// The first actor in a beam's way at the end of the step, and how far along that is.
pub(crate) fn first_in_beam(
    state: &mut StateMut<'_, '_, '_>,
    record: &BulletRecord,
    scale: Scale,
    length: Fx,
    grid: &Grid<'_>,
) -> Option<(u32, Fx)> {
    let radius = state.rules.bullet_kinds[record.tag.kind()].hitbox.scaled(scale).thickness();
    let sweep = Sweep {
        solid: Solid::circle(record.position, radius),
        motion: Vec2::polar(length, record.heading),
    };
    let State { rules, bodies, touches, .. } = state;
    let (count, _) = find_touches(
        rules,
        bodies,
        touches,
        grid,
        record,
        &Leg { sweep, times: [Fx::ONE; 2] },
        &[],
    );
    touches[..count].first().map(|touch| (touch.target, (length * touch.time + radius).min(length)))
}

/// Collides the beam at `index`, which has just moved by `motion` and ends at `blocker` if there is one.
pub(crate) fn burn_beam(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    upgrade: Upgrade,
    (length, blocker): (Fx, Option<u32>),
    motion: Vec2,
    grid: &Grid<'_>,
) {
    let record = state.bullets.get(index);
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    let solid = beam_solid(kind, record.position - motion, record.heading, length, upgrade.scale);
    let State { rules, bodies, touches, .. } = state;
    let (mut count, graze) =
        find_touches(rules, bodies, touches, grid, &record, &Sweep { solid, motion }, &[]);
    if let Some(target) = blocker {
        (touches[0], count) = (Touch { time: Fx::ZERO, target }, 1);
    } else if kind.laser.stops_at_first {
        count = count.min(1);
    }
    let along = Vec2::polar(Fx::ONE, record.heading);
    burn(state, index, upgrade, (count, graze), &|_, target| {
        record.position + along * along.dot(target - record.position).clamp(Fx::ZERO, length)
    });
}

/// Collides the curved laser at `index`, whose head has just moved.
pub(crate) fn burn_ribbon(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    upgrade: Upgrade,
    grid: &Grid<'_>,
) {
    let record = state.bullets.get(index);
    let radius =
        state.rules.bullet_kinds[record.tag.kind()].hitbox.scaled(upgrade.scale).thickness();
    let touches = core::mem::take(&mut state.touches);
    let ribbon = Ribbon { head: record.position, path: state.path(&record), radius };
    let found = find_touches(state.rules, state.bodies, touches, grid, &record, &ribbon, &[]);
    state.touches = touches;
    burn(state, index, upgrade, found, &|state, target| {
        let ribbon = Ribbon { head: record.position, path: state.path(&record), radius };
        ribbon
            .points()
            .min_by_key(|&point| (point - target).length_squared_bits())
            .unwrap_or(record.position)
    });
}

/// Hits or grazes what was found. `nearest` gives the point of the laser that an event at an actor has.
fn burn(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    upgrade: Upgrade,
    (count, graze): (usize, Option<Touch>),
    nearest: &dyn Fn(&StateMut<'_, '_, '_>, Vec2) -> Vec2,
) {
    let record = state.bullets.get(index);
    if let (0, Some(touch)) = (count, graze) {
        let position = nearest(state, state.bodies[touch.target as usize].position);
        report_graze(state, index, &record, touch, position);
    }
    let interval = state.bullet_plans[record.tag.kind()].interval_ticks;
    let is_on_beat = interval > 0
        && record.tag.age().is_multiple_of(interval)
        && state.tempo(state.rules.bullet_kinds[record.tag.kind()].team).ticks;
    state.touches[..count].sort_unstable();
    for number in 0..count {
        let target = state.touches[number].target as usize;
        if interval == 0 || is_due(state, &record, target, interval).unwrap_or(is_on_beat) {
            hit(state, &record, upgrade, target, nearest(state, state.bodies[target].position));
        }
        state.bullets.flag(index, Tag::GRAZED);
    }
    if is_on_beat {
        state.bullets.unflag(index, Tag::GRAZED);
    }
}

/// Whether a laser's interval for the actor at `target` is over, in which case the next begins. There is
/// no answer if it keeps time for too many others.
fn is_due(
    state: &mut StateMut<'_, '_, '_>,
    record: &BulletRecord,
    target: usize,
    interval: u32,
) -> Option<bool> {
    let burns = state.bullets.side_mut(Side::Burns).get_mut::<Burn>(record.serial)?;
    let (actor, age) = (state.bodies[target].serial, record.tag.age());
    if burns.iter().any(|burn| burn.actor == actor && burn.until > age) {
        return Some(false);
    }
    // An actor takes its own place again, so that those with none cannot push it out.
    let own = burns.iter().position(|burn| burn.actor == actor);
    let place = own.or_else(|| burns.iter().position(|burn| burn.until < age.max(1)))?;
    burns[place] = Burn { actor, until: age + interval };
    Some(true)
}
