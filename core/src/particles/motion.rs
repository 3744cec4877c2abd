//! One step of every particle in a pool.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::layer::Depth;
use super::limits::MILLION;
use super::pool::Pool;
use crate::math::{Fx, Rect, Vec2, saturate};
use crate::simd::{Lanes, Mask, One, widest};
use crate::store::close_gap;

/// In Q8.24 pixels a tick. With [`MAX_GRAVITY`] added, it still fits.
pub(super) const MAX_SPEED: i32 = 100 << 24;
pub(super) const MAX_GRAVITY: i32 = 27 << 24;

/// In Q16.16 pixels. One more step at full speed in a full wind still fits.
const WORLD: i32 = 32_000 << 16;

/// `value / divisor` in Q8.24, rounded alike for both signs.
pub(super) fn per_tick(value: Fx, divisor: u32) -> i64 {
    let scaled = u64::from(value.to_bits().unsigned_abs()) << 8;
    let size = ((scaled + u64::from(divisor / 2)) / u64::from(divisor)) as i64;
    if value < Fx::ZERO { -size } else { size }
}

/// Sets `parts` to `vector / divisor`, as far as `limit`, and says whether all of it fitted.
fn set_per_tick(parts: &mut [i32; 2], vector: Vec2, divisor: u32, limit: i32) -> bool {
    let mut fitted = true;
    for (part, value) in parts.iter_mut().zip([vector.x, vector.y]) {
        let exact = per_tick(value, divisor);
        *part = exact.clamp((-limit).into(), limit.into()) as i32;
        fitted &= i64::from(*part) == exact;
    }
    fitted
}

/// Outside the world, but not so far that a step could overflow.
pub(super) const FARTHEST: i32 = WORLD + (400 << 16);

/// `place - by`, as far as [`FARTHEST`].
pub(super) fn shifted(place: i32, by: i32) -> i32 {
    place.saturating_sub(by).clamp(-FARTHEST, FARTHEST)
}

/// What acts on all the particles of a layer, for one tick.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Motion {
    pub(super) gravity: [i32; 2],
    /// In Q16.16, as it moves positions.
    pub(super) wind: [i32; 2],
    /// Drag takes `drag / 2^(16 + drag_shift)` of the speed, so even a faint one has 16 good bits.
    drag: i32,
    drag_shift: u32,
    min: [i32; 2],
    max: [i32; 2],
    /// How far the origin has been shifted in all, in 65,536ths of a pixel.
    pub(super) shift: [i64; 2],
}

impl Motion {
    /// Fails with the name of a setting that is too much for one tick.
    pub(super) fn new(layer: &Layer<'_>, tick_rate: u32) -> Result<Self, &'static str> {
        let drag = u64::from(layer.drag_millionths);
        let share = ((drag << 32) / (drag + u64::from(tick_rate) * MILLION)) as u32;
        let drag_shift = share.leading_zeros().min(16);
        let drag = ((share << drag_shift).saturating_add(1 << 15) >> 16) as i32;
        let mut motion = Self { drag, drag_shift, ..Self::zeroed() };
        motion.set_bounds(layer.bounds);
        if !motion.set_gravity(layer.gravity, tick_rate) {
            return Err("gravity");
        }
        if !motion.set_wind(layer.wind, tick_rate) {
            return Err("wind");
        }
        Ok(motion)
    }

    pub(super) fn set_gravity(&mut self, gravity: Vec2, tick_rate: u32) -> bool {
        set_per_tick(&mut self.gravity, gravity, tick_rate * tick_rate, MAX_GRAVITY)
    }

    pub(super) fn set_wind(&mut self, wind: Vec2, tick_rate: u32) -> bool {
        set_per_tick(&mut self.wind, wind, tick_rate << 8, MAX_SPEED >> 8)
    }

    pub(super) fn set_bounds(&mut self, bounds: Rect) {
        self.min = bounds.min.to_bits().map(|edge| edge.max(-WORLD));
        self.max = bounds.max.to_bits().map(|edge| edge.min(WORLD));
    }

    /// Where the point (0, 0) of the layer's colliders is, once the origin has been shifted.
    pub(super) fn anchor(&self) -> Vec2 {
        -Vec2::from_bits({ self.shift }.map(saturate))
    }

    /// Moves the colliders, gusts and eddies, and the edges that are not the world's own.
    pub(super) fn shift_bounds(&mut self, origin: Vec2) {
        let ([x, y], [by_x, by_y]) = (self.shift, origin.to_bits());
        self.shift = [x.wrapping_add(by_x.into()), y.wrapping_add(by_y.into())];
        let edges = self.min.iter_mut().chain(&mut self.max);
        for (edge, by) in edges.zip(origin.to_bits().into_iter().cycle()) {
            if edge.unsigned_abs() != WORLD as u32 {
                *edge = edge.saturating_sub(by).clamp(-WORLD, WORLD);
            }
        }
    }

    /// The share of its speed that drag leaves a particle in a tick, out of 2³².
    pub(super) fn kept_share(&self) -> u64 {
        (1 << 32) - ((self.drag as u64) << (16 - self.drag_shift))
    }

    /// This motion as a particle of that nearness has it.
    pub(super) fn at_depth(mut self, nearness: One) -> Self {
        for part in self.gravity.iter_mut().chain(&mut self.wind) {
            *part = One(*part).scale(nearness).0;
        }
        self
    }

    #[inline(always)]
    pub(super) fn has_forces(&self) -> bool {
        (self.gravity[0] | self.gravity[1] | self.drag) != 0
    }

    /// The least and the greatest place along `axis` that is within bounds.
    #[inline(always)]
    pub(super) fn edges(&self, axis: usize) -> [i32; 2] {
        // Bounds that are inside out hold nothing, and no particle is ever at this place.
        if self.min[axis] > self.max[axis] {
            [i32::MIN; 2]
        } else {
            [self.min[axis], self.max[axis]]
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        !One(x).is_outside(self.edges(0)) && !One(y).is_outside(self.edges(1))
    }

    /// The velocity along `axis` after a tick of gravity and drag.
    #[inline(always)]
    pub(super) fn accelerate<L: Lanes>(&self, velocity: L, axis: usize) -> L {
        let velocity = velocity + self.gravity[axis];
        // Drag works on the size alone, so that it cannot favour a direction.
        let speed = velocity.with_sign_of(velocity);
        let product = (speed >> 16) * self.drag + ((speed & 0xffff) * self.drag).shift_down(16);
        let loss = (product + (1 << self.drag_shift >> 1)).shift_down(self.drag_shift);
        (speed - loss).min(speed.splat(MAX_SPEED)).with_sign_of(velocity)
    }

    /// Steps every particle, and closes the gaps that the dead leave.
    pub(super) fn step(&self, pool: &mut Pool<'_>, depth: Option<&Depth>) {
        match depth {
            Some(depth) => (depth.kernel.0)(self, pool, depth),
            None => widest!(double lanes => self.step_with(lanes, pool)),
        }
    }

    #[inline(always)]
    fn step_with<L: Lanes>(&self, lanes: L, pool: &mut Pool<'_>) {
        if L::LEN == 1 {
            return self.step_in_runs(pool);
        }
        let cursor = self.step_from(lanes, pool, Cursor { read: 0, written: 0 });
        let cursor = self.step_from(One(0), pool, cursor);
        *pool.end = (pool.start + cursor.written) as u32;
    }

    /// Steps as many whole vectors as are left. Moving and packing in one pass reads and writes
    /// each word once.
    #[inline(always)]
    fn step_from<L: Lanes>(self, lanes: L, pool: &mut Pool<'_>, cursor: Cursor) -> Cursor {
        let Cursor { mut read, mut written } = cursor;
        let (start, capacity) = (pool.start, pool.capacity);
        let ([xs, ys, vxs, vys, lives, ageings], extras) = pool.split();
        let (has_forces, edges) = (self.has_forces(), [self.edges(0), self.edges(1)]);
        let Some(last) = xs.len().checked_sub(L::LEN) else { return cursor };
        // The extra columns only move, so a run of survivors is copied at once, where it ends.
        let mut run = read;
        while read <= last && written <= last {
            let (mut vx, mut vy) = (lanes.load(vxs, read), lanes.load(vys, read));
            if has_forces {
                (vx, vy) = (self.accelerate(vx, 0), self.accelerate(vy, 1));
            }
            let x = lanes.load(xs, read) + travel(vx) + self.wind[0];
            let y = lanes.load(ys, read) + travel(vy) + self.wind[1];
            let ageing = lanes.load(ageings, read);
            let life = lanes.load(lives, read) - ageing;
            let is_dead =
                life.splat(0).greater(life) | x.is_outside(edges[0]) | y.is_outside(edges[1]);

            // A build for size would not unroll a loop over the columns.
            macro_rules! store_all {
                ($store:ident($($chosen:expr)?)) => {
                    x.$store($($chosen,)? xs, written);
                    y.$store($($chosen,)? ys, written);
                    vx.$store($($chosen,)? vxs, written);
                    vy.$store($($chosen,)? vys, written);
                    life.$store($($chosen,)? lives, written);
                    ageing.$store($($chosen,)? ageings, written);
                };
            }
            // Most vectors lose nobody. Guessing so lets the processor run ahead of their stores.
            if is_dead.any() {
                store_all!(store_chosen(!is_dead));
                if !extras.is_empty() {
                    close_gap(extras, capacity, start + run..start + read, read - written);
                    for column in extras.chunks_exact_mut(capacity) {
                        lanes.load(column, start + read).store_chosen(
                            !is_dead,
                            column,
                            start + written,
                        );
                    }
                    run = read + L::LEN;
                }
                written += L::LEN - is_dead.count();
            } else {
                store_all!(store());
                written += L::LEN;
            }
            read += L::LEN;
        }
        close_gap(extras, capacity, start + run..start + read, read - written);
        Cursor { read, written }
    }
}

#[derive(Clone, Copy)]
struct Cursor {
    read: usize,
    written: usize,
}

/// How far a velocity goes in a tick, in Q16.16, rounded alike for both signs.
#[inline(always)]
pub(super) fn travel<L: Lanes>(velocity: L) -> L {
    (velocity + 128 + (velocity >> 31)) >> 8
}

impl Depth {
    /// The factor, out of 256, by which a particle's depth scales it.
    #[inline(always)]
    pub(super) fn nearness<L: Lanes>(&self, seed: L) -> L {
        let [far, near] = self.nearness;
        ((seed.shift_down(16) * (near - far + 1)) >> 16) + far
    }
}

/// The step of a layer with depth. Only the builder names it, so only its users link it.
#[derive(Clone, Copy)]
pub(super) struct DepthKernel(fn(&Motion, &mut Pool<'_>, &Depth));

pub(super) const DEPTH_KERNEL: DepthKernel = DepthKernel(step_with_depth);

fn step_with_depth(motion: &Motion, pool: &mut Pool<'_>, depth: &Depth) {
    widest!(lanes => {
        let done = pull_by_depth(lanes, motion, pool, depth, 0);
        pull_by_depth(One(0), motion, pool, depth, done);
    });
    Motion { gravity: [0; 2], wind: [0; 2], ..*motion }.step(pool, None);
}

/// Applies the gravity and the wind that differ between particles, to whole vectors from `at`.
#[inline(always)]
fn pull_by_depth<L: Lanes>(
    lanes: L,
    motion: &Motion,
    pool: &mut Pool<'_>,
    depth: &Depth,
    mut at: usize,
) -> usize {
    let start = pool.start;
    let ([xs, ys, vxs, vys, ..], seeds) = pool.split();
    while at + L::LEN <= xs.len() {
        let nearness = depth.nearness(lanes.load(seeds, start + at));
        let [gravity_x, gravity_y] = motion.gravity;
        let [wind_x, wind_y] = motion.wind;
        for (column, amount) in [(&mut *xs, wind_x), (&mut *ys, wind_y)] {
            (lanes.load(column, at) + lanes.splat(amount).scale(nearness)).store(column, at);
        }
        for (column, amount) in [(&mut *vxs, gravity_x), (&mut *vys, gravity_y)] {
            let pulled = lanes.load(column, at) + lanes.splat(amount).scale(nearness);
            pulled.clamp(-MAX_SPEED, MAX_SPEED).store(column, at);
        }
        at += L::LEN;
    }
    at
}

impl PartialEq for DepthKernel {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for DepthKernel {}

impl fmt::Debug for DepthKernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("DepthKernel")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_step_is_the_same_at_every_width(
            words in prop::collection::vec(-MAX_SPEED..MAX_SPEED, 8 * 50),
            (start, len) in (0..5_usize, 0..=45_u32),
            gravity in -9_000.0..9_000.0,
            reach in prop_oneof![Just(32_000.0), 0.0..32_000.0],
            drag in prop_oneof![Just(0.0), 0.0..9.0, 0.0..1_000.0],
        ) {
            let layer = Layer::new().gravity(gravity, 40.0).wind(3.0, -900.0).drag(drag);
            let motion = Motion::new(&layer.bounds(-reach, -reach, reach, 3e4), 60).unwrap();
            let depth = layer.depth_between(1.0, 5.0).depth.unwrap();
            let survivors = |step: &dyn Fn(&mut Pool<'_>)| {
                let (mut words, mut end) = (bytemuck::cast_slice(&words).to_vec(), start as u32 + len);
                step(&mut Pool { words: &mut words, capacity: 50, start, end: &mut end });
                words.chunks(50).map(|column| column[..end as usize].to_vec()).collect::<Vec<_>>()
            };
            prop_assert_eq!(
                survivors(&|pool| motion.step_in_runs(pool)),
                survivors(&|pool| {
                    let cursor = motion.step_from(One(0), pool, Cursor { read: 0, written: 0 });
                    *pool.end = (start + cursor.written) as u32;
                })
            );
            prop_assert_eq!(
                survivors(&|pool| motion.step(pool, None)),
                survivors(&|pool| motion.step_with(One(0), pool))
            );
            prop_assert_eq!(
                survivors(&|pool| motion.step(pool, Some(&depth))),
                survivors(&|pool| {
                    pull_by_depth(One(0), &motion, pool, &depth, 0);
                    Motion { gravity: [0; 2], wind: [0; 2], ..motion }.step_with(One(0), pool);
                })
            );
        }
    }
}
