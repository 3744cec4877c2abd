//! Particles that collide with each other, as discs.
//!
//! Neighbours are found through a hash of their cells, which lies in two of the pool's columns. Overlaps are
//! pushed apart without adding speed, so a crowd that starts in one spot spreads and does not explode. A disc
//! that has come to rest on a collider, or between others that rest, *sleeps*: it is as firm as a collider until
//! it loses its support or is hit hard. That is what keeps a tall pile still.

use super::collider::slide;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{BakedLayer, Discs, Layer, MotionKernels, limits};
use crate::particles::state::{LIFE, Needs, Pool, SEED, STUCK, VX, X, safe_velocity};
use crate::random::Stream;

/// # Collisions within a layer
impl Layer<'_> {
    /// Makes the particles collide with each other as discs of that `radius`, so that they pile up. They keep
    /// the share `bounce` of their speed into each other, and meet colliders with their rims. With more `friction`, from 0 to 1, a pile is steeper.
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
/// Something firm keeps it from rolling down to one side, and to the other.
const HELD: [u32; 2] = [1 << 1, 1 << 2];
const SUPPORTED: u32 = HELD[0] | HELD[1];
/// A collider does so, which a sleeper cannot tell and so remembers.
const WALLED: [u32; 2] = [1 << 3, 1 << 4];
/// It is still too deep in another to sleep.
const CROWDED: u32 = 1 << 5;
/// It lies on a collider or a sleeper, perhaps through others, and it did so in the last tick. Such a disc does
/// not yield to one on top of it, so the weight of a heap cannot crush what is under it.
const GROUNDED: u32 = 1 << 6;
const WAS_GROUNDED: u32 = 1 << 7;

/// It sleeps since it could not move, though it is in no hollow. Any sleeper under it keeps it so.
const JAMMED: u32 = 1 << 8;
/// The rest of the flags count the ticks in which it has been still.
const STILL_TICK: u32 = 1 << 9;
const TICKS_TO_JAM: u32 = 20;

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
        *self.flags(index) |=
            if is_asleep { ASLEEP } else { 0 } | if is_borne { SUPPORTED | GROUNDED } else { 0 };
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

    /// The side to which a firm disc keeps one that lies that far from it from rolling.
    fn holds(&self, gap: Vec2) -> u32 {
        let (aside, is_above) = (self.aside(gap), gap.dot(self.down) < -self.diameter / 16);
        let held = |side: usize, is_so: bool| if is_above && is_so { HELD[side] } else { 0 };
        held(0, aside >= Fx::ZERO) | held(1, aside <= Fx::ZERO)
    }

    fn aside(&self, vector: Vec2) -> Fx {
        vector.dot(Vec2 { x: self.down.y, y: -self.down.x })
    }

    /// Whether it can roll to neither side. Walls alone do not bear it.
    fn is_supported(&self, index: usize) -> bool {
        self.has(index, SUPPORTED)
            && [0, 1].into_iter().all(|side| self.has(index, HELD[side] | WALLED[side] | JAMMED))
    }

    fn check_support(&mut self, index: usize) {
        if !self.is_supported(index) {
            self.find_support(index);
        }
        if !self.is_supported(index) {
            *self.flags(index) = 0;
        }
    }

    fn find_support(&mut self, index: usize) {
        let (place, reach) = (self.pool.pair(X, index), self.diameter + self.diameter / 16);
        self.for_each_near(index, place, |solver, other| {
            let gap = place - solver.pool.pair(X, other);
            if solver.has(other, ASLEEP) && Self::is_within(gap, reach) {
                *solver.flags(index) |= solver.holds(gap);
            }
        });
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
                let place =
                    slide(self.baked, (self.pool, index), from, place - from, &mut velocity);
                return self.pool.set_pair(X, index, place);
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
        let depth = self.diameter - gap.length();
        let is_wedged =
            depth > self.diameter / 16 && *self.flags(index) / STILL_TICK > TICKS_TO_JAM / 4;
        if is_wedged || (is_hard && approach * self.restitution > self.fall) {
            *self.flags(other) &= !ASLEEP;
        }
        let push = approach * if is_hard { Fx::ONE + self.restitution } else { Fx::ONE };
        let along = relative - normal * relative.dot(normal);
        let impulse =
            normal * push - along.with_length(along.length().min(push * self.friction / 4));

        let is_firm = self.has(other, ASLEEP);
        if depth > self.diameter / if is_firm { 32 } else { 8 } {
            *self.flags(index) |= CROWDED;
        }
        let height = -normal.dot(self.down);
        let (upper, lower) = if height > Fx::ZERO { (index, other) } else { (other, index) };
        let is_borne =
            height.abs() > Fx::ONE / 4 && self.has(lower, ASLEEP | GROUNDED | WAS_GROUNDED);
        if is_borne {
            *self.flags(upper) |= GROUNDED;
        }
        // A hard hit passes its momentum on, whichever of them is on top.
        let shared = if is_firm || (is_borne && !is_hard) { Vec2::ZERO } else { impulse };
        if is_firm || (is_borne && upper == index) {
            self.push(index, normal * depth, impulse * 2 - shared);
            self.push(other, Vec2::ZERO, -shared);
        } else if is_borne {
            self.push(index, Vec2::ZERO, shared);
            self.push(other, -normal * depth, shared - impulse * 2);
        } else {
            self.push(index, normal * (depth / 2), impulse);
            self.push(other, -normal * (depth / 2), -impulse);
        }
    }

    fn push(&mut self, index: usize, way: Vec2, impulse: Vec2) {
        let (from, mut velocity) =
            (self.pool.pair(X, index), safe_velocity(self.pool.pair(VX, index) + impulse));
        let to = if way == Vec2::ZERO {
            from
        } else {
            slide(self.baked, (self.pool, index), from, way, &mut velocity)
        };
        let (wanted, made) = (self.aside(way), self.aside(to - from));
        if made.abs() < wanted.abs() / 2 {
            *self.flags(index) |= WALLED[usize::from(wanted > Fx::ZERO)];
        }
        self.pool.set_pair(X, index, to);
        self.pool.set_pair(VX, index, safe_velocity(velocity));
    }

    fn settle(&mut self, index: usize) {
        let is_slow = self.pool.pair(VX, index).length() < self.fall * 3;
        let way = self.pool.pair(X, index) - self.pool.pair(self.previous, index);
        let is_still = self.has(index, GROUNDED) && Self::is_within(way, self.fall / 256);
        let still =
            if is_still { (*self.flags(index) / STILL_TICK + 1).min(TICKS_TO_JAM) } else { 0 };
        if !self.has(index, ASLEEP)
            && (still == TICKS_TO_JAM || is_slow && !self.has(index, CROWDED))
        {
            self.find_support(index);
            if still == TICKS_TO_JAM && !self.is_supported(index) {
                *self.flags(index) |= JAMMED;
            }
            *self.flags(index) |= if self.is_supported(index) { ASLEEP } else { 0 };
        }
        *self.flags(index) = match *self.flags(index) {
            flags if flags & ASLEEP != 0 => flags & (ASLEEP | JAMMED | WALLED[0] | WALLED[1]),
            flags if flags & GROUNDED != 0 => WAS_GROUNDED | (still * STILL_TICK),
            _ => 0,
        };
    }
}
