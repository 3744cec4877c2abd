//! Questions that a game can ask between steps, and cancelling bullets.

use super::Battle;
use crate::combat::actor::Actor;
use crate::combat::bullet::Bullet;
use crate::combat::collision::{Ribbon, beam_solid};
use crate::combat::event::Shot;
use crate::combat::pool::{BulletRecord, Entry, State};
use crate::combat::rules::{Form, Team};
use crate::math::{Fx, Rect, Vec2};
use crate::spatial::Solid;
use crate::store::Block;

/// Where a ray meets an actor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RayHit<'a> {
    /// The actor.
    pub actor: Actor<'a>,
    /// The first point of the ray that touches it, to 1/16 px or 1/65,536 of the ray.
    pub position: Vec2,
}

fn rounded_box(Rect { min, max }: Rect, radius: Fx) -> Solid {
    let centre = min.lerp(max, Fx::ONE / 2);
    let half = Vec2 { x: (max.x - centre.x).abs(), y: (max.y - centre.y).abs() };
    Solid { half, ..Solid::circle(centre, radius) }
}

fn point(place: Vec2) -> Rect {
    Rect { min: place, max: place }
}

/// # Queries
///
/// They go by hitboxes, see the living actors or the bullets of the `teams` that you name, oldest
/// first, and look at each of those once.
impl<'a, B: AsRef<[u32]>> Battle<'a, B> {
    /// The actors that touch a box.
    pub fn actors_in_box(&self, teams: Team, area: Rect) -> impl Iterator<Item = Actor<'a>> {
        self.actors_in(teams, area, Fx::ZERO)
    }

    /// The actors that touch a circle.
    pub fn actors_in_circle(
        &self,
        teams: Team,
        centre: impl Into<Vec2>,
        radius: impl Into<Fx>,
    ) -> impl Iterator<Item = Actor<'a>> {
        self.actors_in(teams, point(centre.into()), radius.into())
    }

    /// The actor whose centre is nearest to `point`.
    pub fn nearest_actor(&self, teams: Team, point: impl Into<Vec2>) -> Option<Actor<'a>> {
        let state = self.read();
        state.nearest_actor(point.into(), teams, false).map(|index| Actor::of(&state, index))
    }

    /// The first actor on the line `from` one point `to` another, unless a wall comes before it. For that
    /// wall, [cast the ray](crate::TileMap::cast_ray) at the [`tiles`](Self::tiles).
    pub fn cast_ray(
        &self,
        teams: Team,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Option<RayHit<'a>> {
        let from = from.into();
        let (ray, way) = (Solid::circle(from, Fx::ZERO), to.into() - from);
        let wall = self.tiles().and_then(|tiles| tiles.sweep_box(from, Vec2::ZERO, way));
        let way = wall.map_or(way, |stop| stop.moved);
        let touches = self.living(teams).filter_map(|actor| {
            let shapes = actor.kind().shapes().iter();
            let times = shapes.filter_map(|shape| {
                ray.first_touch(way, &actor.body.solid(shape, actor.position()))
            });
            Some((times.min()?, actor))
        });
        let (time, actor) = touches.min_by_key(|(time, _)| *time)?;
        Some(RayHit { actor, position: from + way * time })
    }

    /// The bullets that touch a box.
    pub fn bullets_in_box(&self, teams: Team, area: Rect) -> impl Iterator<Item = Bullet<'a>> {
        self.bullets_in(teams, area, Fx::ZERO)
    }

    /// The bullets that touch a circle.
    pub fn bullets_in_circle(
        &self,
        teams: Team,
        centre: impl Into<Vec2>,
        radius: impl Into<Fx>,
    ) -> impl Iterator<Item = Bullet<'a>> {
        self.bullets_in(teams, point(centre.into()), radius.into())
    }

    fn living(&self, teams: Team) -> impl Iterator<Item = Actor<'a>> {
        self.actors().filter(move |actor| actor.is_alive() && teams.has(actor.kind().team))
    }

    pub(crate) fn actors_in(
        &self,
        teams: Team,
        area: Rect,
        radius: Fx,
    ) -> impl Iterator<Item = Actor<'a>> {
        let area = rounded_box(area, radius);
        self.living(teams).filter(move |actor| actor.body.touches(actor.kind(), &area))
    }

    pub(crate) fn bullets_in(
        &self,
        teams: Team,
        area: Rect,
        radius: Fx,
    ) -> impl Iterator<Item = Bullet<'a>> {
        let (state, area) = (self.read(), rounded_box(area, radius));
        self.bullets().filter(move |bullet| is_within(&state, &bullet.record, teams, Some(&area)))
    }
}

/// # Cancelling
impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// Removes all the bullets of `teams` but the [`uncancellable`](crate::combat::BulletKind::uncancellable),
    /// calls `report` with each, and returns how many there were.
    pub fn cancel(&mut self, teams: Team, mut report: impl FnMut(Shot<'a>)) -> usize {
        self.cancel_within(teams, None, &mut report)
    }

    /// Like [`cancel`](Self::cancel), for the bullets that touch a circle.
    pub fn cancel_in_circle(
        &mut self,
        teams: Team,
        centre: impl Into<Vec2>,
        radius: impl Into<Fx>,
        mut report: impl FnMut(Shot<'a>),
    ) -> usize {
        self.cancel_within(teams, Some(&Solid::circle(centre.into(), radius.into())), &mut report)
    }

    fn cancel_within(
        &mut self,
        teams: Team,
        area: Option<&Solid>,
        report: &mut dyn FnMut(Shot<'a>),
    ) -> usize {
        let mut state = self.write();
        let before = state.bullets.len();
        for index in 0..state.bullets.end() {
            if let Some(record) = state.bullets.live(index)
                && state.rules.bullet_kinds[record.tag.kind()].is_cancellable
                && is_within(&state, &record, teams, area)
            {
                state.bullets.spend(index);
                report(Entry::of_bullet(Entry::SHOT, &record, record.position).shot(state.rules));
            }
        }
        before - state.bullets.len()
    }
}

fn is_within(
    state: &State<'_, '_, impl Block>,
    record: &BulletRecord,
    teams: Team,
    area: Option<&Solid>,
) -> bool {
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    let Some(area) = area.filter(|_| teams.has(kind.team)) else { return teams.has(kind.team) };
    let (extra, BulletRecord { position, heading, .. }) = (state.extra(record), *record);
    let hitbox = kind.hitbox.scaled(extra.upgrade.scale);
    match kind.form {
        Form::Shot => hitbox.facing(position, heading).overlaps(area),
        Form::Beam { .. } => {
            let length = state.beam_reach(record, &extra);
            beam_solid(kind, position, heading, length, extra.upgrade.scale).overlaps(area)
        }
        Form::Ribbon { .. } => {
            let ribbon =
                Ribbon { head: position, path: state.path(record), radius: hitbox.thickness() };
            ribbon.solids().any(|solid| solid.overlaps(area))
        }
    }
}
