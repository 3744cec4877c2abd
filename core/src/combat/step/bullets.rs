//! Moving and expiring all the bullets, a vector at a time.

use super::flight::{burst, fly, is_in};
use crate::combat::collision::collide_bullet;
use crate::combat::pool::{Entry, StateMut, TAG, Tag, VX, VY, X, Y, with_margin};
use crate::combat::rules::Team;
use crate::math::{Fx, Rect, Vec2};
use crate::simd::{Lanes, Mask, One, widest};
use crate::spatial::{Grid, TileMap};

/// Bullets are moved and sifted this many at a time.
const CHUNK: usize = if cfg!(target_os = "none") { 32 } else { 256 };

/// The bullets that one word of [`Chosen`] has bits for.
const GROUP: usize = 64;

/// The cells of the grid allow for bullets up to this size, and up to this half of a step.
/// Any others always get the full search.
const MAX_SMALL_REACH: Fx = Fx::from_int(12);
const MAX_HALF_STEP: Fx = Fx::from_int(8);

/// What the cells have to allow for in this step.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    reach: Fx,
    half_step: Fx,
}

impl Allowance {
    pub(crate) fn margin(self) -> Fx {
        self.reach + self.half_step
    }
}

pub(crate) fn find_allowance(state: &StateMut<'_, '_, '_>) -> Allowance {
    let reaches = state.bullet_plans.iter().map(|plan| plan.reach);
    let reach = reaches.filter(|&reach| reach <= MAX_SMALL_REACH).max().unwrap_or_default();
    let (vxs, vys) = (state.bullets.column(VX), state.bullets.column(VY));
    // A plain loop, which the compiler vectorises for the instructions that it is given.
    let fastest = widest!(_lanes => {
        let size = |part: &u32| (*part as i32).unsigned_abs();
        vxs.iter().zip(vys).fold(0, |most, (x, y)| most.max(size(x)).max(size(y)))
    });
    Allowance { reach, half_step: Fx::from_bits((fastest / 2 + 2) as i32).min(MAX_HALF_STEP) }
}

/// Moves the bullets up to `end`, and collides those that pass near an actor that they can hit.
pub(crate) fn move_bullets(
    state: &mut StateMut<'_, '_, '_>,
    end: usize,
    grid: &Grid<'_>,
    allowance: Allowance,
) {
    let [mut general, mut large, mut walled] = [KindSet::default(); 3];
    let tiles = state.tiles();
    for (index, (plan, kind)) in state.bullet_plans.iter().zip(state.rules.bullet_kinds).enumerate()
    {
        general.set(index, plan.is_general() || state.annex.clocks.slowed().has(kind.team));
        large.set(index, plan.reach > allowance.reach);
        walled.set(index, tiles.is_some() && !kind.passes_walls);
    }
    let special = general.union(large).union(walled);
    let mut cursor = 0;
    let mut cells = [0; CHUNK];
    for first in (0..end).step_by(CHUNK) {
        let cells = &mut cells[..CHUNK.min(end - first)];
        let mut run = Run::new(state.bullets.words, state.bullets.stride, first, cells);
        widest!(broad lanes => {
            let done = run.advance(lanes, 0, *grid, allowance.half_step);
            run.advance(One(0), done, *grid, allowance.half_step);
        });
        let Run { tags, cells, near: mut suspects, .. } = run;
        // No branch on a single bullet here, as none could be predicted.
        for_each_chosen(suspects, |at| {
            let hits = state.rules.bullet_kinds[Tag(tags[at]).kind()].hits;
            let is_harmless = !Team(grid.groups_in(cells[at])).has(hits);
            suspects[at / GROUP] ^= u64::from(is_harmless) << (at % GROUP);
        });
        if special == KindSet::default() {
            for_each_chosen(suspects, |at| collide_bullet(state, first + at, grid));
            continue;
        }
        let mut chosen = suspects;
        for (at, &tag) in tags.iter().enumerate() {
            chosen[at / GROUP] |= u64::from(special.has(Tag(tag))) << (at % GROUP);
        }
        for_each_chosen(chosen, |at| {
            let (index, tag) = (first + at, state.bullets.tag(first + at));
            if general.has(tag)
                || (walled.has(tag)
                    && tiles.is_some_and(|tiles| is_near_wall(state, index, &tiles)))
            {
                fly(state, index, grid, &mut cursor);
            } else if large.has(tag) || suspects[at / GROUP] >> (at % GROUP) & 1 != 0 {
                collide_bullet(state, index, grid);
            }
        });
    }
}

/// Whether the plain bullet at `index` may have met a wall in the move that it has just made.
#[inline]
fn is_near_wall(state: &StateMut<'_, '_, '_>, index: usize, tiles: &TileMap<'_>) -> bool {
    let record = state.bullets.get(index);
    let half = state.rules.bullet_kinds[record.tag.kind()].hitbox.thickness();
    !tiles.is_plainly_open(record.position, Vec2 { x: half, y: half }, -record.velocity)
}

/// A bit for each kind of bullet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct KindSet([u32; 8]);

impl KindSet {
    fn set(&mut self, kind: usize, is_member: bool) {
        self.0[kind / 32] |= u32::from(is_member) << (kind % 32);
    }

    fn union(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn has(&self, tag: Tag) -> bool {
        self.0[tag.kind() / 32] >> (tag.kind() % 32) & 1 != 0
    }
}

/// Recycles the bullets up to `end` that are out of time or out of the field.
pub(crate) fn expire_bullets(state: &mut StateMut<'_, '_, '_>, end: usize) {
    let least = state.bullet_plans.iter().map(|plan| plan.margin).min().unwrap_or_default();
    let safe = with_margin(state.header.field, least);
    for first in (0..end).step_by(CHUNK) {
        let chunk = first..end.min(first + CHUNK);
        let columns = [X, Y, TAG].map(|column| &state.bullets.column(column)[chunk.clone()]);
        let mut doubtful = Chosen::default();
        widest!(broad lanes => {
            let done = find_doubtful(lanes, columns, 0, &safe, &mut doubtful);
            find_doubtful(One(0), columns, done, &safe, &mut doubtful);
        });
        for_each_chosen(doubtful, |offset| expire_if_due(state, first + offset));
    }
    state.bullets.release();
}

fn expire_if_due(state: &mut StateMut<'_, '_, '_>, index: usize) {
    let record = state.bullets.get(index);
    let is_late = record.tag.has(Tag::OUT_OF_TIME);
    if is_late || !is_in(state, &record) {
        state.bullets.spend(index);
        state.log.push(Entry::of_bullet(Entry::BULLET_EXPIRED, &record, record.position));
        // A curved laser has burst already, as its head stopped.
        if is_late && state.bullet_plans[record.tag.kind()].path_len == 0 {
            burst(state, &record, None);
        }
    }
}

/// Chooses the live bullets that may have expired, in as many whole vectors as there are from `at`.
/// Returns where those end.
#[inline(always)]
fn find_doubtful<L: Lanes>(
    lanes: L,
    [xs, ys, tags]: [&[u32]; 3],
    mut at: usize,
    safe: &Rect,
    doubtful: &mut Chosen,
) -> usize {
    let ([left, top], [right, bottom]) = (safe.min.to_bits(), safe.max.to_bits());
    let (ys, tags) = (&ys[..xs.len()], &tags[..xs.len()]);
    while at + L::LEN <= xs.len() {
        let (x, y, tag) = (lanes.load(xs, at), lanes.load(ys, at), lanes.load(tags, at));
        let is_late = (tag & Tag::OUT_OF_TIME as i32).greater(lanes.splat(0));
        let is_spent = (tag & Tag::SPENT as i32).greater(lanes.splat(0));
        let is_aside = lanes.splat(left).greater(x) | x.greater(lanes.splat(right));
        let is_beyond = lanes.splat(top).greater(y) | y.greater(lanes.splat(bottom));
        let is_doubtful = !(is_spent | !(is_late | is_aside | is_beyond));
        if is_doubtful.any() {
            doubtful[at / GROUP] |= L::bits(is_doubtful) << (at % GROUP);
        }
        at += L::LEN;
    }
    at
}

/// A bit for each bullet of a chunk.
type Chosen = [u64; CHUNK.div_ceil(GROUP)];

#[inline(always)]
fn for_each_chosen(chosen: Chosen, mut visit: impl FnMut(usize)) {
    for (first, bits) in (0..).step_by(GROUP).zip(chosen) {
        set_bits(bits).for_each(|offset| visit(first + offset));
    }
}

fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    let rests = core::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

/// A chunk of bullets, and the cell of the middle of each one's way.
struct Run<'a> {
    places: [&'a mut [u32]; 2],
    velocities: [&'a mut [u32]; 2],
    tags: &'a mut [u32],
    cells: &'a mut [u32],
    /// Those that may have passed an actor, or are too fast to tell. Only their cells are sure to be set.
    near: Chosen,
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
            near: Chosen::default(),
        }
    }

    /// Moves and ages as many whole vectors as there are from `at`, and returns where they end.
    #[inline(always)]
    fn advance<L: Lanes>(
        &mut self,
        lanes: L,
        mut at: usize,
        grid: Grid<'_>,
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

            let speed = vx.abs().max(vy.abs());
            let is_fast = ((speed >> 1) + 2).greater(lanes.splat(half_step.to_bits()));
            if let Some((cell, is_near)) = grid.probe([x - (vx >> 1), y - (vy >> 1)], is_fast) {
                cell.store(self.cells, at);
                self.near[at / GROUP] |= L::bits(is_near) << (at % GROUP);
            }
            at += L::LEN;
        }
        at
    }
}
