//! The general path of a bullet through a step: for one that is slowed, is near a wall, weaves, has an
//! upgrade, bursts or is a laser.

use super::firing::split;
use crate::combat::collision::{
    Leg, Sweep, blast_hurt, burn_beam, burn_ribbon, collide_leg, deal, first_in_beam,
};
use crate::combat::pool::{
    BulletRecord, Entry, Extra, Serial, Side, State, StateMut, Subject, Tag, Tempo, in_range,
    mirrored, with_margin,
};
use crate::combat::rules::{BulletKind, Form};
use crate::math::{Angle, Fx, Vec2};
use crate::spatial::{Grid, Stop, WallHit};
use crate::store::Block;

/// A bullet that has bounced this often in one step stays where it is for the rest.
const MOST_LEGS: usize = 8;

/// How far a bullet goes in the step that it starts at that `age`, if it meets nothing.
#[inline]
pub(crate) fn motion(
    state: &State<'_, '_, impl Block>,
    record: &BulletRecord,
    extra: &Extra,
    age: u32,
) -> Vec2 {
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    let mut way = record.velocity;
    if let Some(weave) = kind.weave.filter(|_| record.speed != Fx::ZERO) {
        let aside = |age: u32| {
            let turns = ((weave.frequency.to_bits() as u64 * u64::from(age))
                / u64::from(state.rules.tick_rate))
                << 16;
            weave.amplitude * Angle::from_bits(turns as u32).sin()
        };
        // A bounce mirrors the whole path, in which right is left.
        let side = if extra.bounces.is_multiple_of(2) { Angle::DOWN } else { Angle::UP };
        way += Vec2::polar(aside(age + 1) - aside(age), record.heading + side);
    }
    // A beam has the motion of its owner, which is slowed already.
    if kind.is_beam() && record.owner != Serial::NOBODY && extra.is_loose == 0 {
        way
    } else {
        state.tempo(kind.team).of(way)
    }
}

/// Takes back the plain step that the bullet at `index` has just made, and makes its own.
/// The `cursor` is that of [`State::next_extra`].
pub(super) fn fly(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    grid: &Grid<'_>,
    cursor: &mut usize,
) {
    let Some(mut record) = state.bullets.live(index) else { return };
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    let (tempo, before) = (state.tempo(kind.team), state.next_extra(&record, cursor));
    let way = motion(state, &record, &before, record.tag.age() - 1);
    record.position -= record.velocity;
    record.tag.0 -= u32::from(!tempo.ticks) << Tag::AGE_SHIFT;
    state.bullets.set(index, record);

    let mut flight = Flight { state, index, kind, record, extra: before, victim: None, grid };
    match kind.form {
        Form::Shot => flight.shot(way),
        Form::Beam { .. } => flight.beam(way),
        Form::Ribbon { .. } => flight.ribbon(way, tempo),
    }
    let extra = flight.extra;
    if extra != before && !state.bullets.tag(index).is_spent() {
        state.set_extra(index, extra);
    }
}

struct Flight<'s, 'r, 'a, 'b> {
    state: &'s mut StateMut<'r, 'a, 'b>,
    index: usize,
    kind: &'a BulletKind<'a>,
    /// The bullet as far as it has come. Collisions set its flags in the pool.
    record: BulletRecord,
    extra: Extra,
    /// The actor whose hit has spent it.
    victim: Option<Serial>,
    grid: &'s Grid<'s>,
}

impl Flight<'_, '_, '_, '_> {
    fn store(&mut self) {
        self.record.tag = self.state.bullets.tag(self.index);
        self.state.bullets.set(self.index, self.record);
    }

    fn shot(&mut self, way: Vec2) {
        if !self.travel(way) {
            self.state.bullets.spend(self.index);
            burst(self.state, &self.record, self.victim);
        }
    }

    /// Moves along `way`, from wall to wall, and a shot hits what it passes. Returns whether it goes on.
    fn travel(&mut self, mut way: Vec2) -> bool {
        let (hitbox, start) =
            (self.kind.hitbox.scaled(self.extra.upgrade.scale), self.record.position);
        let earlier_bounces = self.extra.bounces;
        let half = Vec2 { x: hitbox.thickness(), y: hitbox.thickness() };
        let (tiles, mut time) = (self.state.tiles().filter(|_| !self.kind.passes_walls), Fx::ZERO);
        for _ in 0..MOST_LEGS {
            let stop = tiles.and_then(|tiles| tiles.sweep_box(self.record.position, half, way));
            let (motion, until) =
                stop.map_or((way, Fx::ONE), |stop| (stop.moved, time.lerp(Fx::ONE, stop.time)));
            if matches!(self.kind.form, Form::Shot) {
                let sweep = Sweep {
                    solid: hitbox.facing(self.record.position, self.record.heading),
                    motion,
                };
                let (leg, upgrade) = (Leg { sweep, times: [time, until] }, self.extra.upgrade);
                if let Some((end, victim)) =
                    collide_leg(self.state, self.index, &self.record, upgrade, self.grid, &leg)
                {
                    (self.record.position, self.victim) = (end, Some(victim));
                    return false;
                }
            }
            self.record.position += motion;
            self.store();
            let Some(Stop { wall, .. }) = stop else { break };
            let is_buried = tiles.is_some_and(|tiles| tiles.is_solid(self.record.position));
            let bounces = self.extra.bounces < self.kind.bounces && !is_buried;
            self.report_wall(&wall, self.record.position, bounces);
            self.record.reflect(wall.normal);
            if !bounces {
                return false;
            }
            (way, time) = (mirrored(way - motion, wall.normal), until);
            self.extra.bounces += 1;
            self.store();
        }
        if self.extra.bounces > earlier_bounces {
            // Drawing goes back by the motion of its new course, and so needs to know what differs from that.
            let straight = motion(
                self.state,
                &self.record,
                &self.extra,
                self.record.tag.age().saturating_sub(1),
            );
            self.extra.detour = self.record.position - (start + straight);
            self.extra.last_wall = self.record.tag.age();
        } else if self.extra.last_wall == self.record.tag.age() {
            // Its team's time has not reached the next tick.
            self.extra.detour = Vec2::ZERO;
        }
        true
    }

    fn report_wall(&mut self, wall: &WallHit, position: Vec2, bounces: bool) {
        let entry = Entry::of_bullet(Entry::BULLET_AT_WALL, &self.record, position);
        self.state.log.push(Entry {
            amount: bounces.into(),
            target: Subject::of_wall(wall),
            ..entry
        });
    }

    fn beam(&mut self, way: Vec2) {
        self.record.position += way;
        self.store();
        let BulletRecord { position, heading, tag, .. } = self.record;
        let full = self.state.beam_length(&self.record, &self.extra);
        let tiles = self.state.tiles().filter(|_| !self.kind.passes_walls);
        let stop = tiles
            .and_then(|tiles| tiles.sweep_box(position, Vec2::ZERO, Vec2::polar(full, heading)));
        let mut length = stop.map_or(full, |stop| stop.moved.length().min(full));
        if self.state.bullet_plans[tag.kind()].is_warning(tag.age()) {
            self.extra.shortened = full - length;
            return;
        }
        // Its round end would otherwise reach through a thin wall.
        let radius = self.kind.hitbox.scaled(self.extra.upgrade.scale).thickness();
        let mut reach = if stop.is_some() { (length - radius).max(Fx::ZERO) } else { length };
        let blocker = (self.kind.laser.stops_at_first)
            .then(|| {
                first_in_beam(self.state, &self.record, self.extra.upgrade.scale, reach, self.grid)
            })
            .flatten();
        if let Some((_, distance)) = blocker {
            (length, reach) = (distance, distance);
        }
        let wall = stop.filter(|_| blocker.is_none()).map(|stop| stop.wall);
        let number =
            wall.map_or(0, |wall| (wall.tile[0] ^ wall.tile[1].rotate_left(16)).wrapping_add(1));
        if let Some(wall) = wall.filter(|_| number != self.extra.last_wall) {
            self.report_wall(&wall, wall.position, false);
        }
        // As it passes the end of a wall, its whole way would cover some of that wall's shadow.
        let way = if self.extra.last_wall == 0 && number == 0 { way } else { Vec2::ZERO };
        (self.extra.shortened, self.extra.last_wall) = (full - length, number);
        let end = (reach, blocker.map(|(target, _)| target));
        burn_beam(self.state, self.index, self.extra.upgrade, end, way, self.grid);
    }

    fn ribbon(&mut self, way: Vec2, tempo: Tempo) {
        let len = self.state.bullet_plans[self.record.tag.kind()].path_len;
        if tempo.ticks
            && let Some(path) = self.state.bullets.side_mut(Side::Path).get_mut(self.record.serial)
        {
            path.copy_within(..len as usize - 1, 1);
            path[0] = self.record.position;
        }
        if self.extra.stopped > 0 {
            self.extra.stopped += u32::from(tempo.ticks);
        } else if !self.travel(way) || self.record.tag.has(Tag::OUT_OF_TIME) {
            self.extra.stopped = 1;
            burst(self.state, &self.record, self.victim);
        }
        // The head may be far outside while the tail is still in the field.
        self.record.position = in_range(self.record.position);
        if self.extra.stopped > 0 {
            self.record.set_course(self.record.heading, Fx::ZERO);
        }
        self.store();
        self.state.bullets.unflag(self.index, Tag::OUT_OF_TIME);
        if self.extra.stopped > len {
            self.state.bullets.flag(self.index, Tag::OUT_OF_TIME);
        }
        burn_ribbon(self.state, self.index, self.extra.upgrade, self.grid);
    }
}

/// Whether any of a bullet is within its margin of the field.
pub(super) fn is_in(state: &StateMut<'_, '_, '_>, record: &BulletRecord) -> bool {
    let plan = &state.bullet_plans[record.tag.kind()];
    if !plan.may_have_extra() {
        return with_margin(state.header.field, plan.margin).contains(record.position);
    }
    let margin = plan.margin * state.extra(record).upgrade.scale.get().max(Fx::ONE);
    let field = with_margin(state.header.field, margin);
    field.contains(record.position) || state.path(record).iter().any(|&point| field.contains(point))
}

/// What a bullet does at its end, which is where `record` has it.
pub(super) fn burst(
    state: &mut StateMut<'_, '_, '_>,
    record: &BulletRecord,
    victim: Option<Serial>,
) {
    let kind = &state.rules.bullet_kinds[record.tag.kind()];
    if !kind.bursts() {
        return;
    }
    let extra = state.extra(record);
    // Just short of a beam's tip, which may touch a wall.
    let tip = Vec2::polar((state.beam_reach(record, &extra) - 1).max(0), record.heading);
    let record = &BulletRecord { position: record.position + tip, ..*record };
    state.log.push(Entry::of_bullet(Entry::BURST, record, record.position));
    if let Some(blast) = kind.blast {
        let blast = blast.scaled(extra.upgrade.scale);
        for target in 0..state.actors().len() {
            if let Some(hurt) =
                blast_hurt(state, &blast, (record.position, record.owner), kind.hits, target)
            {
                deal(state, target, hurt);
            }
        }
    }
    if let Some(pattern) = kind.split {
        split(state, pattern, record, victim);
    }
}
