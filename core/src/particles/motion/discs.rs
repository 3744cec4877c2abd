//! Particles that collide with each other, as discs.
//!
//! Neighbours are found through a hash of their cells, which lies in two of the pool's columns. Overlaps are
//! pushed apart without adding speed, so a crowd that starts in one spot spreads and does not explode. A disc
//! that has come to rest on a collider, or on another that rests, *sleeps*: it is as firm as a collider until
//! it loses its support or is hit hard. That is what keeps a tall pile still.

use super::collider::slide;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{BakedLayer, Discs, Layer, MotionKernels, limits};
use crate::particles::state::{LIFE, Needs, Pool, SEED, STUCK, VX, X, safe_velocity};
use crate::random::Stream;

/// # Collisions within a layer
impl Layer<'_> {
    /// Makes the particles collide with each other as discs of that `radius`, so that they pile up. They keep
    /// the share `bounce` of their speed into each other. With more `friction`, from 0 to 1, a pile is steeper.
    pub const fn collide(mut self, radius: f64, bounce: f64, friction: f64) -> Self {
        self.first_problem.note("collide", limits::SHARE.check_pair(bounce, friction));
        self.discs = Some(Discs {
            radius: self.number("collide", limits::PARTICLE_RADIUS, radius),
            restitution: (bounce * 255.0 + 0.5) as u8,
            friction: (friction * 255.0 + 0.5) as u8,
        });
        self
    }
}

/// The columns of its own, which come after a trail's: the heads of the hash's chains, their links, and flags.
pub(crate) const COLUMNS: u8 = 3;

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.discs.is_some(), Needs::PREVIOUS.and(Needs::LATE_CULL))
}

pub(crate) const KERNELS: &MotionKernels = &MotionKernels {
    on_step,
    on_birth: |baked, pool| {
        if baked.layer.discs.is_some() {
            (first_column(baked)..)
                .take(COLUMNS.into())
                .for_each(|column| pool.column(column).fill(0));
        }
    },
};

const ASLEEP: u32 = 1;
/// It lies on something firm.
const SUPPORTED: u32 = 1 << 1;
/// It is still too deep in another to sleep.
const CROWDED: u32 = 1 << 2;

const ROUNDS: usize = 4;

/// No more of a chain are looked at, which keeps the cost in line with the count however dense they are.
const LONGEST_CHAIN: usize = 8;

/// A fast disc is tested against the sleepers at up to this many places on its way.
const MOST_PROBES: i32 = 16;

fn first_column(baked: &BakedLayer<'_>) -> usize {
    baked.extent.needs.first_trail_column() + 2 * usize::from(baked.extent.trail_points)
}

struct Solver<'a, 'b> {
    baked: &'a BakedLayer<'a>,
    pool: &'a mut Pool<'b>,
    previous: usize,
    /// The columns of the heads, the links and the flags.
    columns: [usize; 3],
    diameter: Fx,
    restitution: Fx,
    friction: Fx,
    /// The direction of gravity, and the speed that it adds in a tick.
    down: Vec2,
    fall: Fx,
}

fn on_step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let previous = baked.extent.needs.index_of(Needs::PREVIOUS);
    let (Some(Discs { radius, restitution, friction }), Some(previous)) =
        (baked.layer.discs, previous)
    else {
        return;
    };
    let (gravity, indices) = (Vec2::from_bits(baked.physics.gravity), pool.indices());
    let mut solver = Solver {
        baked,
        pool,
        previous,
        columns: [0, 1, 2].map(|offset| first_column(baked) + offset),
        diameter: radius * 2,
        restitution: Fx::from(restitution) / 255,
        friction: Fx::from(friction) / 255,
        down: gravity.with_length(1),
        fall: gravity.length(),
    };
    indices.clone().for_each(|index| solver.hold_if_asleep(index));
    solver.build_hash();
    for index in indices.clone() {
        if solver.has(index, ASLEEP) {
            solver.check_support(index)
        } else {
            solver.stop_at_sleepers(index)
        }
    }
    for _ in 0..ROUNDS {
        solver.build_hash();
        indices.clone().for_each(|index| solver.separate(index));
    }
    indices.for_each(|index| solver.settle(index));
    // The hash depends on where the pool lies, so no checksum may see it.
    solver.columns[..2].iter().for_each(|&column| solver.pool.column(column).fill(0));
}

impl Solver<'_, '_> {
    fn word(&self, column: usize, index: usize) -> u32 {
        self.pool.words[column * self.pool.capacity + index]
    }

    fn has(&self, index: usize, flags: u32) -> bool {
        self.word(self.columns[2], index) & flags != 0
    }

    fn flags(&mut self, index: usize) -> &mut u32 {
        self.pool.word(self.columns[2], index)
    }

    /// Puts a sleeper back where it was. Its attempt to fall has shown whether a collider still bears it.
    fn hold_if_asleep(&mut self, index: usize) {
        let optional = |need| {
            self.baked.extent.needs.index_of(need).map_or(0, |column| self.word(column, index))
        };
        let is_stuck = optional(Needs::CLOCK) & STUCK != 0;
        let fallen =
            (self.pool.pair(X, index) - self.pool.pair(self.previous, index)).dot(self.down);
        // A wall is touched too, but does not stop a fall.
        let is_borne = is_stuck || (optional(Needs::CONTACTS) != 0 && fallen < self.fall / 512);
        let is_asleep = is_stuck || self.has(index, ASLEEP);
        *self.flags(index) =
            if is_asleep { ASLEEP } else { 0 } | if is_borne { SUPPORTED } else { 0 };
        if is_asleep && !is_stuck {
            self.pool.set_pair(X, index, self.pool.pair(self.previous, index));
            self.pool.set_pair(VX, index, Vec2::ZERO);
        }
    }

    fn cell_of(&self, place: Vec2) -> [i32; 2] {
        place.to_bits().map(|part| part.div_euclid(self.diameter.to_bits()))
    }

    /// The index that holds the head of a cell's chain.
    fn bucket(&self, [column, row]: [i32; 2]) -> usize {
        let hash = (column as u32)
            .wrapping_mul(0x9e37_79b9)
            .wrapping_add((row as u32).wrapping_mul(0xc13f_a9a9));
        self.pool.start + ((u64::from(hash) * u64::from(self.pool.len())) >> 32) as usize
    }

    /// Heads and links are an index plus one, and 0 ends a chain.
    fn build_hash(&mut self) {
        let [heads, links, _] = self.columns;
        self.pool.column(heads).fill(0);
        for index in self.pool.indices() {
            if self.word(LIFE, index) as i32 >= 0 {
                let bucket = self.bucket(self.cell_of(self.pool.pair(X, index)));
                *self.pool.word(links, index) =
                    core::mem::replace(self.pool.word(heads, bucket), index as u32 + 1);
            }
        }
    }

    /// Calls `visit` with each other disc that may be within a diameter of `place`.
    fn for_each_near(
        &mut self,
        index: usize,
        place: Vec2,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        let ([heads, links, _], [column, row]) = (self.columns, self.cell_of(place));
        for cell in 0..9 {
            let mut link =
                self.word(heads, self.bucket([column + cell % 3 - 1, row + cell / 3 - 1]));
            for _ in 0..LONGEST_CHAIN {
                let Some(other) = (link as usize).checked_sub(1) else { break };
                if other != index {
                    visit(self, other);
                }
                link = self.word(links, other);
            }
        }
    }

    fn is_within(gap: Vec2, distance: Fx) -> bool {
        gap.length_squared_bits() < (distance.to_bits() as u64).pow(2)
    }

    /// Whether a firm disc can bear one that lies that far from it.
    fn bears(&self, gap: Vec2) -> bool {
        gap.dot(self.down) < -self.diameter / 8
    }

    fn check_support(&mut self, index: usize) {
        let (place, reach) = (self.pool.pair(X, index), self.diameter + self.diameter / 16);
        if !self.has(index, SUPPORTED) {
            self.for_each_near(index, place, |solver, other| {
                let gap = place - solver.pool.pair(X, other);
                if solver.has(other, ASLEEP) && Self::is_within(gap, reach) && solver.bears(gap) {
                    *solver.flags(index) |= SUPPORTED;
                }
            });
        }
        if !self.has(index, SUPPORTED) {
            *self.flags(index) = 0;
        }
    }

    /// Takes a fast disc back to where it first met a sleeper, or it would end deep inside a pile.
    fn stop_at_sleepers(&mut self, index: usize) {
        let (from, to) = (self.pool.pair(self.previous, index), self.pool.pair(X, index));
        let probes = ((to - from).length() / (self.diameter / 3)).floor().min(MOST_PROBES) + 1;
        for probe in 1..probes {
            let (place, mut is_met) = (from.lerp(to, Fx::from(probe) / probes), false);
            self.for_each_near(index, place, |solver, other| {
                is_met |= solver.has(other, ASLEEP)
                    && Self::is_within(place - solver.pool.pair(X, other), solver.diameter);
            });
            if is_met {
                let mut velocity = self.pool.pair(VX, index);
                return self.pool.set_pair(
                    X,
                    index,
                    slide(self.baked, from, place - from, &mut velocity),
                );
            }
        }
    }

    fn separate(&mut self, index: usize) {
        if self.has(index, ASLEEP) || (self.word(LIFE, index) as i32) < 0 {
            return;
        }
        *self.flags(index) &= !CROWDED;
        self.for_each_near(index, self.pool.pair(X, index), |solver, other| {
            solver.resolve(index, other)
        });
    }

    /// Pushes the disc at `index`, which is awake, and the `other` apart if they overlap.
    fn resolve(&mut self, index: usize, other: usize) {
        let gap = self.pool.pair(X, index) - self.pool.pair(X, other);
        if !Self::is_within(gap, self.diameter) {
            return;
        }
        let normal = if gap == Vec2::ZERO {
            Vec2::polar(
                1,
                Angle::from_bits(Stream(self.word(SEED, index)).draw(self.word(SEED, other))),
            )
        } else {
            gap.with_length(1)
        };
        // Velocities are halved, so that their difference fits.
        let relative = self.pool.pair(VX, index) / 2 - self.pool.pair(VX, other) / 2;
        let approach = (-relative.dot(normal)).max(Fx::ZERO);
        let is_hard = approach > self.fall * 2;
        if is_hard && approach * self.restitution > self.fall {
            *self.flags(other) &= !ASLEEP;
        }
        let push = approach * if is_hard { Fx::ONE + self.restitution } else { Fx::ONE };
        let along = relative - normal * relative.dot(normal);
        let impulse =
            normal * push - along.with_length(along.length().min(push * self.friction * 2));

        let (depth, is_firm) = (self.diameter - gap.length(), self.has(other, ASLEEP));
        if depth > self.diameter / 32 {
            *self.flags(index) |= CROWDED;
        }
        if is_firm {
            *self.flags(index) |= if self.bears(gap) { SUPPORTED } else { 0 };
            self.push(index, normal * depth, impulse * 2);
        } else {
            self.push(index, normal * (depth / 2), impulse);
            self.push(other, -normal * (depth / 2), -impulse);
        }
    }

    fn push(&mut self, index: usize, way: Vec2, impulse: Vec2) {
        let mut velocity = safe_velocity(self.pool.pair(VX, index) + impulse);
        self.pool.set_pair(
            X,
            index,
            slide(self.baked, self.pool.pair(X, index), way, &mut velocity),
        );
        self.pool.set_pair(VX, index, safe_velocity(velocity));
    }

    fn settle(&mut self, index: usize) {
        let is_slow = self.pool.pair(VX, index).length() < self.fall / 2;
        let falls_asleep = is_slow && self.has(index, SUPPORTED) && !self.has(index, CROWDED);
        *self.flags(index) = if falls_asleep || self.has(index, ASLEEP) { ASLEEP } else { 0 };
    }
}
