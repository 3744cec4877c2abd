//! What one bullet does to the actors on its way.

use bytemuck::{Pod, Zeroable};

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

/// When an actor is touched, and its index: the order in which a bullet or another actor meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Touch {
    pub(super) time: Fx,
    pub(super) target: u32,
}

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

        let (count, graze) = self.find_touches(grid, &round, sweep, record);
        if let (0, Some(touch)) = (count, graze) {
            self.bullets.flag(index, Tag::GRAZED);
            let entry = self.entry(Entry::GRAZE, &round, kind, touch);
            self.log.push(Entry { target: Side::of(&self.bodies[touch.target as usize]), ..entry });
        }
        for number in 0..count {
            // Most bullets stop at the first, so the others are only put in order when they are reached.
            if number == 1 {
                self.touches[1..count].sort_unstable();
            }
            let touch = self.touches[number];
            let target = touch.target as usize;
            let damage = kind.damage_to(self.kind_of(&self.bodies[target]).race);
            self.strike(target, damage, self.entry(Entry::SHOT, &round, kind, touch));
            if kind.laser.is_none() && !self.passes_through(record, kind, target) {
                return self.bullets.spend(index);
            }
            // A bullet that has hit is no near miss, even as it leaves.
            self.bullets.flag(index, Tag::GRAZED);
        }
    }

    /// Lists in `touches` the hits on actors that are not in the bullet's `record` of those that it has
    /// pierced, with the earliest at the front. Returns how many there are, and the first graze.
    #[inline(always)]
    fn find_touches(
        &mut self,
        grid: &Grid<'_>,
        round: &Round,
        sweep: Sweep,
        record: Option<usize>,
    ) -> (usize, Option<Touch>) {
        let Self { rules, bodies, bullets, touches, .. } = self;
        let pierced = record.map_or(&[][..], |record| &bullets.pierced[record].actors);
        let (mut count, mut graze) = (0, None);
        grid.for_each_near(&sweep.bounds(), rules.bullet_kinds[round.tag.kind()].hits, |target| {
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
            } else if kind.graze > Fx::ZERO && !round.tag.has(Tag::GRAZED) {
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
    fn entry(
        &self,
        what: u32,
        round: &Round,
        kind: &BulletKind<'_>,
        Touch { time, target }: Touch,
    ) -> Entry {
        let position = match kind.laser {
            None => (round.position - round.velocity).lerp(round.position, time),
            Some(laser) => {
                let along = Vec2::polar(Fx::ONE, round.heading);
                let way = along.dot(self.bodies[target as usize].position - round.position);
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
