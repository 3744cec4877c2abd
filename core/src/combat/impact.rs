//! What one bullet does to the actors on its way.

use super::actor::Body;
use super::event::{Entry, Side};
use super::geometry::{Solid, swept};
use super::grid::Grid;
use super::magazine::{Round, Tag};
use super::state::{Serial, State};
use super::{ActorKind, BulletKind};
use crate::limits::ticks;
use crate::math::{Fx, Rect, Vec2};

/// A shape on its way through a step.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// At the start of the step.
    pub(super) solid: Solid,
    pub(super) motion: Vec2,
}

impl Sweep {
    fn bounds(&self) -> Rect {
        swept(self.solid.bounds(), self.motion)
    }

    /// The share of the step after which it first touches an actor, who is moving too.
    #[inline]
    pub(super) fn first_touch(&self, body: &Body, kind: &ActorKind<'_>) -> Option<Fx> {
        let motion = self.motion - body.motion();
        let shapes = kind.shapes().iter();
        shapes.filter_map(|shape| self.solid.first_touch(motion, &shape.at(body.previous))).min()
    }
}

/// When an actor is touched, and its index: the order in which a bullet meets them.
type Touch = (Fx, usize);

impl State<'_, '_, &mut [u32]> {
    /// Collides the bullet at `index`, which has just moved.
    pub(super) fn collide_bullet(&mut self, index: usize, grid: &Grid<'_>) {
        let Some(round) = self.bullets.live(index) else { return };
        let kind = &self.rules.bullet_kinds[round.tag.kind()];
        if kind.laser.is_some() && self.bullet(round).is_warning() {
            return;
        }
        let solid = kind.hitbox.facing(round.position - round.velocity, round.heading);
        let sweep = Sweep { solid, motion: round.velocity };
        let record = if kind.pierce > 1 { self.bullets.find_pierced(round.serial) } else { None };

        let mut last = None;
        loop {
            let pierced = record.map_or(&[][..], |record| &self.bullets.pierced[record].actors);
            let (hit, graze) = self.next_touch(grid, &round, sweep, last, pierced);
            let Some(touch @ (_, target)) = hit else {
                if let (Some(touch @ (_, target)), None) = (graze, last) {
                    self.bullets.flag(index, Tag::GRAZED);
                    let entry = self.entry(Entry::GRAZE, &round, kind, touch);
                    self.log.push(Entry { target: Side::of(&self.bodies[target]), ..entry });
                }
                return;
            };
            let damage = kind.damage_to(self.kind_of(&self.bodies[target]).race);
            self.strike(target, damage, self.entry(Entry::SHOT, &round, kind, touch));
            if kind.laser.is_none() && !self.passes_through(record, kind, target) {
                return self.bullets.spend(index);
            }
            // A bullet that has hit is no near miss, even as it leaves.
            self.bullets.flag(index, Tag::GRAZED);
            last = Some(touch);
        }
    }

    /// The first hit after `last` on an actor that is not among the `pierced`, and the first graze.
    #[inline(always)]
    fn next_touch(
        &self,
        grid: &Grid<'_>,
        round: &Round,
        sweep: Sweep,
        last: Option<Touch>,
        pierced: &[Serial],
    ) -> (Option<Touch>, Option<Touch>) {
        let (mut hit, mut graze) = (None, None);
        let keep_first = |first: &mut Option<Touch>, touch| {
            *first = Some(first.map_or(touch, |first| first.min(touch)));
        };
        let teams = self.rules.bullet_kinds[round.tag.kind()].hits;
        grid.for_each_near(&sweep.bounds(), teams, |target| {
            let body = &self.bodies[target];
            if !body.is_vulnerable() || pierced.contains(&body.serial) {
                return;
            }
            let kind = self.kind_of(body);
            if let Some(time) = sweep.first_touch(body, kind) {
                if Some((time, target)) > last {
                    keep_first(&mut hit, (time, target));
                }
            } else if kind.graze > Fx::ZERO && !round.tag.has(Tag::GRAZED) {
                let solid = Solid { radius: sweep.solid.radius + kind.graze, ..sweep.solid };
                if let Some(time) = (Sweep { solid, ..sweep }).first_touch(body, kind) {
                    keep_first(&mut graze, (time, target));
                }
            }
        });
        (hit, graze)
    }

    /// An event of a bullet, at the place where it touches.
    fn entry(
        &self,
        what: u32,
        round: &Round,
        kind: &BulletKind<'_>,
        (time, target): Touch,
    ) -> Entry {
        let position = match kind.laser {
            None => (round.position - round.velocity).lerp(round.position, time),
            Some(laser) => {
                let along = Vec2::polar(Fx::ONE, round.heading);
                let way = along.dot(self.bodies[target].position - round.position);
                round.position + along * way.clamp(Fx::ZERO, laser.length)
            }
        };
        Entry::of_bullet(what, round, position)
    }

    /// Notes a hit in a piercing bullet's record, unless it is that bullet's last.
    fn passes_through(
        &mut self,
        record: Option<usize>,
        kind: &BulletKind<'_>,
        target: usize,
    ) -> bool {
        let Some(record) = record else { return false };
        let places = &mut self.bullets.pierced[record].actors[..kind.pierce as usize - 1];
        let free = places.iter_mut().find(|place| **place == Serial::NOBODY);
        free.map(|place| *place = self.bodies[target].serial).is_some()
    }

    /// Damages the actor at `target`, and reports it as `entry` begins to.
    pub(super) fn strike(&mut self, target: usize, damage: u32, entry: Entry) {
        let (kind, tick_rate) = (self.kind_of(&self.bodies[target]), self.rules.tick_rate);
        let body = &mut self.bodies[target];
        let entry = Entry { amount: damage, target: Side::of(body), ..entry };
        self.log.push(entry);
        if kind.mercy_micros > 0 {
            body.safe_until = body.after_step(ticks(kind.mercy_micros, tick_rate));
        }
        if kind.health.is_some() {
            body.health = body.health.saturating_sub(damage);
            if body.health == 0 {
                body.gone_at = body.after_step(ticks(kind.dying_micros, tick_rate));
                self.log.push(Entry { what: entry.what | Entry::FATAL, ..entry });
            }
        }
    }
}
