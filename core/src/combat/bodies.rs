//! The actors' part of a step, and the step as a whole.

use bytemuck::Zeroable;

use super::actor::Body;
use super::event::{Entry, Side};
use super::geometry::swept;
use super::grid::{Footprint, Grid};
use super::impact::{Sweep, Touch};
use super::state::{Serial, State, WORLD, in_range, with_margin};
use super::{ActorId, Muzzle, Report, Team};
use crate::limits::ticks;
use crate::math::{Fx, Rect, Vec2};

impl State<'_, '_, &mut [u32]> {
    pub(super) fn spawn(&mut self, kind: usize, position: Vec2) -> Option<Serial> {
        let index = self.header.actor_count as usize;
        if index == self.bodies.len() {
            self.count_dropped(1);
            return None;
        }
        let (serial, position) = (self.header.last_actor.advance(), in_range(position));
        let waits =
            self.rules.actor_kinds[kind].waits_outside && !self.header.field.contains(position);
        self.bodies[index] = Body {
            serial,
            kind: kind as u32,
            health: self.rules.actor_kinds[kind].health.unwrap_or(1),
            position,
            start: position,
            previous: position,
            arrives_at: if waits { Body::ON_ENTRY } else { self.actor_plans[kind].arrival_ticks },
            ..Body::zeroed()
        };
        self.header.actor_count += 1;
        Some(serial)
    }

    /// A step up to where the bullets have steered.
    pub(crate) fn begin_step(&mut self) {
        self.log.clear();
        (0..self.actors().len()).for_each(|index| self.move_actor(index));
        // Only now, so that guns aim at where their targets are.
        (0..self.actors().len()).for_each(|index| self.fire_guns(index));
        self.steer_bullets();
    }

    /// The rest of the step, which leaves out any bullets behind the first `flying`.
    pub(crate) fn end_step(&mut self, flying: usize) {
        let (allowance, scratch) = (self.allowance(), core::mem::take(&mut self.scratch));
        let footprints = self.actors().iter().map(|body| self.footprint(body));
        let grid = Grid::build(scratch, footprints, allowance.margin());
        self.move_bullets(flying, &grid, allowance);
        (0..self.actors().len()).for_each(|index| self.meet_others(index, &grid));

        self.expire_bullets(flying);
        self.retain_actors(0, &mut Self::age_actor);
        self.header.tick += 1;
    }

    pub(crate) fn report(&self) -> Report {
        Report { events: self.log.tally.len, lost_events: self.log.tally.lost }
    }

    fn move_actor(&mut self, index: usize) {
        let body = self.bodies[index];
        let mut position = in_range(body.position + body.velocity);
        if self.kind_of(&body).is_confined && body.is_active() {
            let (field, bounds) = (self.header.field, self.actor_plans[body.kind as usize].bounds);
            let (min, max) = (field.min - bounds.min, field.max - bounds.max);
            let Vec2 { x, y } = position;
            position = in_range(Vec2 { x: x.min(max.x).max(min.x), y: y.min(max.y).max(min.y) });
        }
        self.bodies[index] =
            Body { position, start: position, previous: body.start, harm: 0, ..body };
        if body.harm > 0 && body.is_vulnerable() && !self.kind_of(&body).is_pickup() {
            self.strike(index, body.harm, Entry::of_actor(Entry::HURT, &body));
        }
    }

    fn fire_guns(&mut self, index: usize) {
        let body = &self.bodies[index];
        let guns = self.kind_of(body).guns;
        if guns.is_empty() || !body.is_active() {
            return;
        }
        // From where its way through this step began, as the bullets have the whole step before them.
        let muzzle = Muzzle::of(ActorId(body.serial)).at(body.previous);
        let tick = body.age - body.arrives_at;
        for gun in guns {
            self.fire_timed(gun, muzzle, tick);
        }
    }

    fn way_of(&self, body: &Body) -> Rect {
        let Rect { min, max } = self.actor_plans[body.kind as usize].bounds;
        swept(Rect { min: min + body.previous, max: max + body.previous }, body.motion())
    }

    fn footprint(&self, body: &Body) -> Footprint {
        let kind = self.kind_of(body);
        let teams = if body.is_active() && !kind.is_pickup() { kind.team } else { Team::NONE };
        Footprint { bounds: self.way_of(body).grown(kind.graze), teams: teams.0.into() }
    }

    /// Lets the actor at `index` ram those that it touches, oldest first, or be picked up.
    fn meet_others(&mut self, index: usize, grid: &Grid<'_>) {
        let kind = self.kind_of(&self.bodies[index]);
        let teams = if kind.is_pickup() { kind.takers } else { kind.rams };
        if teams == Team::NONE || !self.bodies[index].is_active() {
            return;
        }
        for number in 0..self.find_met(index, teams, grid) {
            let other = self.touches[number].target as usize;
            if !self.bodies[index].is_active() {
                return;
            }
            if kind.is_pickup() {
                return self.pick_up(index, other);
            }
            let (rammer, rammed) = (self.bodies[index], self.bodies[other]);
            for (target, source) in [(other, &rammer), (index, &rammed)] {
                if self.bodies[target].is_vulnerable() {
                    let entry =
                        Entry { what: Entry::RAM, source: Side::of(source), ..Entry::zeroed() };
                    self.strike(target, kind.ram_damage, entry);
                }
            }
        }
    }

    /// Lists in `touches` the actors of `teams` that the one at `index` touches in this step, oldest
    /// first, and returns how many there are.
    fn find_met(&mut self, index: usize, teams: Team, grid: &Grid<'_>) -> usize {
        let (body, mut count) = (self.bodies[index], 0);
        let shapes = self.kind_of(&body).shapes();
        grid.for_each_near(&self.way_of(&body), teams, |other| {
            let other_body = &self.bodies[other];
            let touches = |shape: &super::Hitbox| {
                let sweep = Sweep { solid: shape.at(body.previous), motion: body.motion() };
                sweep.first_touch(other_body, self.kind_of(other_body)).is_some()
            };
            if other != index && other_body.is_alive() && shapes.iter().any(touches) {
                self.touches[count] = Touch { time: Fx::ZERO, target: other as u32 };
                count += 1;
            }
        });
        self.touches[..count].sort_unstable();
        count
    }

    fn pick_up(&mut self, pickup: usize, taker: usize) {
        let (kind, tick_rate) = (self.kind_of(&self.bodies[pickup]), self.rules.tick_rate);
        self.bodies[pickup].gone_at =
            self.bodies[pickup].after_step(ticks(kind.dying_micros, tick_rate));
        let source = Side::of(&self.bodies[pickup]);
        let taker = &mut self.bodies[taker];
        if let Some((power, micros)) = kind.grant {
            taker.powers_until[power.0 as usize] = taker.after_step(ticks(micros, tick_rate));
        }
        self.log.push(Entry { source, ..Entry::of_actor(Entry::PICKUP, taker) });
    }

    /// Ends the step of the actor at `index`, and says whether it stays.
    fn age_actor(&mut self, index: usize) -> bool {
        let body = &mut self.bodies[index];
        let (plan, was_arriving) =
            (&self.actor_plans[body.kind as usize], body.age < body.arrives_at);
        body.age = body.age.saturating_add(1).min(u32::MAX - 1);
        if body.arrives_at == Body::ON_ENTRY && { self.header.field }.contains(body.position) {
            body.arrives_at = body.age.saturating_add(plan.arrival_ticks);
        }
        for (power, _) in (0..).zip(body.powers_until).filter(|(_, until)| *until == body.age) {
            self.log.push(Entry { amount: power, ..Entry::of_actor(Entry::POWER_ENDED, body) });
        }
        let field = if was_arriving || plan.margin == Fx::MAX {
            WORLD
        } else {
            with_margin(self.header.field, plan.margin)
        };
        let (is_done, what) = if body.is_alive() {
            (body.age >= plan.life_ticks || !field.contains(body.position), Entry::ACTOR_EXPIRED)
        } else {
            (body.age >= body.gone_at, Entry::BURIED)
        };
        if is_done {
            self.log.push(Entry::of_actor(what, body));
        }
        !is_done
    }

    /// Keeps, in order, the actors before `first` and those that `stays` says so of.
    pub(super) fn retain_actors(
        &mut self,
        first: usize,
        stays: &mut dyn FnMut(&mut Self, usize) -> bool,
    ) {
        let mut kept = first;
        for index in first..self.actors().len() {
            if stays(self, index) {
                if kept < index {
                    self.bodies[kept] = self.bodies[index];
                }
                kept += 1;
            }
        }
        self.header.actor_count = kept as u32;
    }

    pub(super) fn shift_origin(&mut self, origin: Vec2) {
        let Rect { min, max } = self.header.field;
        self.header.field = Rect { min: min - origin, max: max - origin };
        for body in &mut self.bodies[..self.header.actor_count as usize] {
            for place in [&mut body.position, &mut body.start, &mut body.previous] {
                *place = in_range(*place - origin);
            }
        }
        for index in 0..self.bullets.end() {
            let mut round = self.bullets.get(index);
            round.position = in_range(round.position - origin);
            self.bullets.set(index, round);
        }
    }
}
