//! One step of gravity, wind and drag for every particle in a pool.

use bytemuck::Zeroable;

use super::update::{Particle, Update};
use crate::limits::{MILLION, either};
use crate::math::Rect;
use crate::particles::definition::{BakedLayer, Depth, Layer, limits};
use crate::particles::state::{AGEING, LIFE, MAX_SPEED, Physics, Pool, travel};
use crate::simd::{Lanes, Mask, One, widest};
use crate::store::close_gap;

/// # Motion
impl Layer<'_> {
    /// Accelerates particles, in px/s².
    pub const fn gravity(mut self, x: f64, y: f64) -> Self {
        self.gravity = self.vector("gravity", limits::GRAVITY, x, y);
        self
    }

    /// Carries particles along at this velocity, in px/s, on top of their own.
    pub const fn wind(mut self, x: f64, y: f64) -> Self {
        self.wind = self.vector("wind", limits::SPEED, x, y);
        self
    }

    /// Slows particles: at 1 they lose about 63% of their own speed in a second, and a fall settles
    /// at gravity over drag.
    pub const fn drag(mut self, per_second: f64) -> Self {
        self.drag_millionths = self.first_problem.micros("drag", limits::DRAG, per_second);
        self
    }

    /// Removes a particle whose centre ends a tick outside this rectangle, once it has met any
    /// [`colliders`](Self::colliders) on its way. The rectangle does not move with the emitter.
    pub const fn bounds(mut self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let across = limits::PLACE.check_range(left, right);
        self.first_problem.note("bounds", either(across, limits::PLACE.check_range(top, bottom)));
        self.bounds = Rect::new(left, top, right, bottom);
        self
    }
}

impl Physics {
    /// Fails with the name of a setting that is too much for one tick.
    pub(crate) fn new(layer: &Layer<'_>, tick_rate: u32) -> Result<Self, &'static str> {
        let drag = u64::from(layer.drag_millionths);
        let share = ((drag << 32) / (drag + u64::from(tick_rate) * MILLION)) as u32;
        let drag_shift = share.leading_zeros().min(16);
        let drag = ((share << drag_shift).saturating_add(1 << 15) >> 16) as i32;
        let mut physics = Self { drag, drag_shift, ..Self::zeroed() };
        physics.set_bounds(layer.bounds);
        if !physics.set_gravity(layer.gravity, tick_rate) {
            return Err("gravity");
        }
        if !physics.set_wind(layer.wind, tick_rate) {
            return Err("wind");
        }
        Ok(physics)
    }

    /// Steps every particle, and closes the gaps that the dead leave.
    pub(crate) fn step(&self, pool: &mut Pool<'_>) {
        widest!(double lanes => self.step_with(lanes, pool));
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

/// Moves and ages particles as [`Physics::step`] does, and removes none.
pub(crate) fn advance(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    pool.run(baked.extent.needs, Integration { physics: baked.physics, depth: baked.layer.depth });
    age(pool);
}

pub(crate) fn age(pool: &mut Pool<'_>) {
    let (columns, _) = pool.split();
    if let Ok([lives, ageings]) = { columns }.get_disjoint_mut([LIFE, AGEING]) {
        lives
            .iter_mut()
            .zip(&**ageings)
            .for_each(|(life, ageing)| *life = life.wrapping_sub(*ageing));
    }
}

#[derive(Clone, Copy)]
struct Integration<'a> {
    physics: &'a Physics,
    depth: Option<Depth>,
}

impl Update for Integration<'_> {
    const CHANGES: [bool; 2] = [true, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        for axis in 0..2 {
            let mut velocity = particle.velocity[axis];
            let mut wind = velocity.splat(self.physics.wind[axis]);
            if let Some(depth) = &self.depth {
                let nearness = depth.nearness(particle.seed);
                let gravity = velocity.splat(self.physics.gravity[axis]);
                velocity =
                    (velocity + gravity.scale(nearness)).clamp(-MAX_SPEED, MAX_SPEED) - gravity;
                wind = wind.scale(nearness);
            }
            particle.velocity[axis] = self.physics.accelerate(velocity, axis);
            particle.place[axis] = particle.place[axis] + travel(particle.velocity[axis]) + wind;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::particles::motion::depth;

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
            let physics = Physics::new(&layer.bounds(-reach, -reach, reach, 3e4), 60).unwrap();
            let depth = layer.depth_between(1.0, 5.0).depth.unwrap();
            let survivors = |step: &dyn Fn(&mut Pool<'_>)| {
                let (mut words, mut end) = (bytemuck::cast_slice(&words).to_vec(), start as u32 + len);
                step(&mut Pool { words: &mut words, capacity: 50, start, end: &mut end });
                words.chunks(50).map(|column| column[..end as usize].to_vec()).collect::<Vec<_>>()
            };
            prop_assert_eq!(
                survivors(&|pool| physics.step_in_runs(pool)),
                survivors(&|pool| {
                    let cursor = physics.step_from(One(0), pool, Cursor { read: 0, written: 0 });
                    *pool.end = (start + cursor.written) as u32;
                })
            );
            prop_assert_eq!(
                survivors(&|pool| physics.step(pool)),
                survivors(&|pool| physics.step_with(One(0), pool))
            );
            prop_assert_eq!(
                survivors(&|pool| depth::step_with_depth(&physics, pool, &depth)),
                survivors(&|pool| {
                    depth::pull_by_depth(One(0), &physics, pool, &depth, 0);
                    Physics { gravity: [0; 2], wind: [0; 2], ..physics }.step_with(One(0), pool);
                })
            );
        }
    }
}
