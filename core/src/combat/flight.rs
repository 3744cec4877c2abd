//! The bullets' part of a step: steering, moving and expiring.

use super::event::Entry;
use super::grid::{ANYWHERE, Grid, Layout};
use super::magazine::{Round, TAG, Tag, VX, VY, X, Y};
use super::state::{State, with_margin};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::simd::{Lanes, Mask, One, widest};

/// Bullets are moved and sifted this many at a time.
const CHUNK: usize = if cfg!(target_os = "none") { 32 } else { 256 };

/// Where there are few actors, most groups of this many bullets are far from them all.
const GROUP: usize = 16;

/// The fine cells of the grid allow for bullets up to this size, and up to this half of a step.
/// Any others always get the full search.
const MAX_SMALL_REACH: Fx = Fx::from_int(12);
const MAX_HALF_STEP: Fx = Fx::from_int(8);

/// What the fine cells have to allow for in this step.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    reach: Fx,
    half_step: Fx,
}

impl Allowance {
    pub(super) fn margin(self) -> Fx {
        self.reach + self.half_step
    }
}

impl State<'_, '_, &mut [u32]> {
    /// Turns, speeds up and times out the bullets that need it.
    pub(super) fn steer_bullets(&mut self) {
        if !self.bullet_plans.iter().any(|plan| plan.needs_care()) {
            return;
        }
        for index in 0..self.bullets.end() {
            if self.bullets.tag(index).0 & (Tag::CARED_FOR | Tag::SPENT) == Tag::CARED_FOR {
                let round = self.steered(self.bullets.get(index));
                self.bullets.set(index, round);
            }
        }
    }

    fn steered(&self, mut round: Round) -> Round {
        let (kind, age) = (&self.rules.bullet_kinds[round.tag.kind()], round.tag.age());
        let plan = &self.bullet_plans[round.tag.kind()];
        let (mut heading, mut speed) = (round.heading, round.speed);
        if age < plan.steer_ticks {
            heading += Angle::from_bits(plan.curve as u32);
            if plan.homing > 0
                && let Some(target) = self.nearest_actor(round.position, kind.hits, true)
            {
                let wanted = (self.bodies[target].position - round.position).angle() - heading;
                let turn = (wanted.to_bits() as i32).clamp(-plan.homing, plan.homing);
                heading += Angle::from_bits(turn as u32);
            }
        }
        // The difference of two running totals, so that the fractions add up.
        let gained = |ticks: u32| (u64::from(plan.acceleration) * u64::from(ticks)) >> 8;
        let change = Fx::from_bits((gained(age + 1) - gained(age)) as i32);
        speed += (plan.final_speed - speed).clamp(-change, change);
        if (heading, speed) != (round.heading, round.speed) {
            round.set_course(heading, speed);
        }
        if age + 1 >= plan.life_ticks {
            round.tag.0 |= Tag::OUT_OF_TIME;
        }
        if kind.laser.is_some() {
            self.follow_owner(&mut round);
        }
        round
    }

    fn follow_owner(&self, laser: &mut Round) {
        if laser.owner == super::state::Serial::NOBODY {
            return;
        }
        match self.find_actor(laser.owner).map(|index| &self.bodies[index]) {
            Ok(owner) if owner.is_alive() => {
                let limit = Fx::from_int(500);
                let [x, y] =
                    [owner.motion().x, owner.motion().y].map(|way| way.clamp(-limit, limit));
                laser.velocity = (x, y).into();
            }
            _ => laser.tag.0 |= Tag::OUT_OF_TIME,
        }
    }

    pub(super) fn allowance(&self) -> Allowance {
        let reaches = self.bullet_plans.iter().map(|plan| plan.reach);
        let reach = reaches.filter(|&reach| reach <= MAX_SMALL_REACH).max().unwrap_or_default();
        let (vxs, vys) = (self.bullets.column(VX), self.bullets.column(VY));
        // A plain loop, which the compiler vectorises for the instructions that it is given.
        let fastest = widest!(_lanes => {
            let size = |part: &u32| (*part as i32).unsigned_abs();
            vxs.iter().zip(vys).fold(0, |most, (x, y)| most.max(size(x)).max(size(y)))
        });
        Allowance { reach, half_step: Fx::from_bits((fastest / 2 + 2) as i32).min(MAX_HALF_STEP) }
    }

    /// Moves the bullets up to `end`, and collides those that pass near an actor that they can hit.
    pub(super) fn move_bullets(&mut self, end: usize, grid: &Grid<'_>, allowance: Allowance) {
        // For each kind: the teams that it hits, and a mask that sends a large one to `ANYWHERE`.
        let mut sieves = [(0_u8, 0_u8); 256];
        let kinds = self.rules.bullet_kinds.iter().zip(&*self.bullet_plans);
        for (sieve, (kind, plan)) in sieves.iter_mut().zip(kinds) {
            *sieve = (kind.hits.0, if plan.reach > allowance.reach { u8::MAX } else { 0 });
        }
        let has_large = self.bullet_plans.iter().any(|plan| plan.reach > allowance.reach);
        let (mut cells, mut suspects) = ([0; CHUNK], [0_u8; CHUNK]);
        for first in (0..end).step_by(CHUNK) {
            let cells = &mut cells[..CHUNK.min(end - first)];
            let mut run = Run::new(self.bullets.words, self.bullets.stride, first, cells);
            widest!(lanes => {
                let done = run.advance(lanes, 0, grid.layout(), allowance.half_step);
                run.advance(One(0), done, grid.layout(), allowance.half_step);
            });
            // No branch on a single bullet here, as none could be predicted.
            let mut count = 0;
            for (group, (cells, tags)) in
                run.cells.chunks(GROUP).zip(run.tags.chunks(GROUP)).enumerate()
            {
                if !has_large && run.near_groups >> group & 1 == 0 {
                    continue;
                }
                for (offset, (&cell, &tag)) in (group * GROUP..).zip(cells.iter().zip(tags)) {
                    let (hits, is_large) = sieves[Tag(tag).kind()];
                    suspects[count % CHUNK] = offset as u8;
                    count += usize::from((grid.teams_near[cell as usize] | is_large) & hits != 0);
                }
            }
            let mut kept = 0;
            for at in 0..count {
                let offset = usize::from(suspects[at]);
                let middle = [0, 1].map(|axis| {
                    (run.places[axis][offset] as i32)
                        .wrapping_sub(run.velocities[axis][offset] as i32 >> 1)
                });
                let is_special = (run.cells[offset] == ANYWHERE as u32)
                    | (sieves[Tag(run.tags[offset]).kind()].1 != 0);
                suspects[kept % CHUNK] = offset as u8;
                kept += usize::from(
                    is_special | grid.is_any_near(Vec2::from_bits(middle), allowance.margin()),
                );
            }
            for &offset in &suspects[..kept] {
                self.collide_bullet(first + usize::from(offset), grid);
            }
        }
    }

    /// Recycles the bullets up to `end` that are out of time or out of the field.
    pub(super) fn expire_bullets(&mut self, end: usize) {
        let least = self.bullet_plans.iter().map(|plan| plan.margin).min().unwrap_or_default();
        let safe = with_margin(self.header.field, least);
        let mut at = 0;
        while at < end {
            let columns = [X, Y, TAG].map(|column| &self.bullets.column(column)[..end]);
            let doubtful = widest!(lanes => next_doubtful(lanes, columns, at, &safe));
            for index in doubtful.clone() {
                let Some(round) = self.bullets.live(index) else { continue };
                let field =
                    with_margin(self.header.field, self.bullet_plans[round.tag.kind()].margin);
                if round.tag.has(Tag::OUT_OF_TIME) || !field.contains(round.position) {
                    self.bullets.spend(index);
                    self.log.push(Entry::of_bullet(Entry::BULLET_EXPIRED, &round, round.position));
                }
            }
            at = doubtful.end;
        }
        self.bullets.pack();
    }
}

/// The next vector of bullets from `at` on in which one may have expired, or else the last few.
#[inline(always)]
fn next_doubtful<L: Lanes>(
    lanes: L,
    [xs, ys, tags]: [&[u32]; 3],
    mut at: usize,
    safe: &Rect,
) -> core::ops::Range<usize> {
    let ([left, top], [right, bottom]) = (safe.min.to_bits(), safe.max.to_bits());
    while at + L::LEN <= xs.len() {
        let (x, y) = (lanes.load(xs, at), lanes.load(ys, at));
        let is_late = (lanes.load(tags, at) & Tag::OUT_OF_TIME as i32).greater(lanes.splat(0));
        let is_aside = lanes.splat(left).greater(x) | x.greater(lanes.splat(right));
        if (is_late | is_aside | lanes.splat(top).greater(y) | y.greater(lanes.splat(bottom))).any()
        {
            return at..at + L::LEN;
        }
        at += L::LEN;
    }
    at..xs.len()
}

/// A chunk of bullets, and the fine cell of the middle of each one's way.
struct Run<'a> {
    places: [&'a mut [u32]; 2],
    velocities: [&'a mut [u32]; 2],
    tags: &'a mut [u32],
    cells: &'a mut [u32],
    /// A bit for each [`GROUP`] with a bullet that is on the grid, or too fast to tell.
    near_groups: u32,
}

impl<'a> Run<'a> {
    #[inline(always)]
    fn new(words: &'a mut [u32], stride: usize, first: usize, cells: &'a mut [u32]) -> Self {
        let mut columns = words.chunks_exact_mut(stride);
        let mut next = || &mut columns.next().unwrap_or_default()[first..first + cells.len()];
        Self {
            places: [next(), next()],
            velocities: [next(), next()],
            tags: next(),
            cells,
            near_groups: 0,
        }
    }

    /// Moves and ages as many whole vectors as there are from `at`, and returns where they end.
    #[inline(always)]
    fn advance<L: Lanes>(
        &mut self,
        lanes: L,
        mut at: usize,
        layout: Layout,
        half_step: Fx,
    ) -> usize {
        while at + L::LEN <= self.cells.len() {
            let (vx, vy) = (lanes.load(self.velocities[0], at), lanes.load(self.velocities[1], at));
            let (x, y) = (lanes.load(self.places[0], at) + vx, lanes.load(self.places[1], at) + vy);
            x.store(self.places[0], at);
            y.store(self.places[1], at);

            let tag = lanes.load(self.tags, at);
            let is_ancient = tag.shift_down(Tag::AGE_SHIFT).greater(lanes.splat((1 << 20) - 2));
            L::select(is_ancient, tag, tag + (1 << Tag::AGE_SHIFT)).store(self.tags, at);

            let zero = lanes.splat(0);
            let speed = vx.max(zero - vx).max(vy).max(zero - vy);
            let is_fast = ((speed >> 1) + 2).greater(lanes.splat(half_step.to_bits()));
            let (cell, is_off_grid) = layout.fine_index(x - (vx >> 1), y - (vy >> 1));
            self.near_groups |= u32::from((is_fast | !is_off_grid).any()) << (at / GROUP);
            L::select(is_fast, lanes.splat(ANYWHERE), cell).store(self.cells, at);
            at += L::LEN;
        }
        at
    }
}
