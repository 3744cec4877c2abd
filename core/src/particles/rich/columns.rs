//! The columns that a rich layer may have after its seed, and kernels over them.

use bytemuck::{Pod, Zeroable};

use super::super::layout::{Extent, Region};
use super::super::motion::{FARTHEST, MAX_SPEED, shifted};
use super::super::pool::{BASIC_COLUMNS, Pool, SEED};
use super::arithmetic::CLOCK_BITS;
use crate::math::Vec2;
use crate::simd::{Broad, Lanes, whole_vectors, widest};

/// A set of columns. They lie in the order of their bits, and a trail's points come after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::particles) struct Needs(u16);

impl Needs {
    pub(in crate::particles) const NONE: Self = Self(0);
    /// Two columns: where the emitter was at the particle's birth, or is now in local space.
    pub(super) const ORIGIN: Self = Self(1);
    /// Two columns: where the particle was before the last tick, for motion that its velocity does
    /// not tell.
    pub(super) const PREVIOUS: Self = Self(1 << 1);
    /// Two columns: the way from the emitter to the particle's birthplace, which it orbits.
    pub(super) const CENTRE: Self = Self(1 << 2);
    /// The particle's age in the high bits, and flags in the low ones.
    pub(super) const CLOCK: Self = Self(1 << 3);
    /// The direction of the particle's launch.
    pub(super) const LAUNCH: Self = Self(1 << 4);
    /// The direction in which the particle last travelled.
    pub(super) const HEADING: Self = Self(1 << 5);
    /// How the emitter was turned at the particle's birth.
    pub(super) const TURN: Self = Self(1 << 6);
    pub(super) const TINT: Self = Self(1 << 7);
    pub(super) const SCALE: Self = Self(1 << 8);
    /// A bit for each collider that the particle lies against.
    pub(super) const CONTACTS: Self = Self(1 << 9);
    /// No column, but the rich code all the same.
    pub(super) const RICH: Self = Self(1 << 10);
    /// No column, but the dead stay until they have emitted their children.
    pub(in crate::particles) const PARENT: Self = Self(1 << 11);

    const PAIRS: u16 = (1 << 3) - 1;
    const COLUMNS: u16 = (1 << 10) - 1;

    pub(super) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(super) const fn and_if(self, is_needed: bool, others: Self) -> Self {
        if is_needed { self.and(others) } else { self }
    }

    pub(super) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(in crate::particles) const fn has(self, need: Self) -> bool {
        self.0 & need.0 != 0
    }

    pub(in crate::particles) const fn is_rich(self) -> bool {
        self.0 != 0
    }

    /// What an effect's own settings and its other layers add to a layer's needs.
    pub(in crate::particles) const fn with(self, is_adjustable: bool, is_parent: bool) -> Self {
        self.and_if(is_adjustable, Self::TINT.and(Self::SCALE))
            .and_if(is_parent, Self::CLOCK.and(Self::PARENT))
    }

    pub(in crate::particles) const fn columns(self) -> usize {
        ((self.0 & Self::COLUMNS).count_ones() + (self.0 & Self::PAIRS).count_ones()) as usize
    }

    /// The index of the first column of `need`, if it is in this set.
    pub(in crate::particles) fn index_of(self, need: Self) -> Option<usize> {
        self.has(need).then(|| SEED + 1 + Self(self.0 & (need.0 - 1)).columns())
    }

    pub(super) fn first_trail_column(self) -> usize {
        SEED + 1 + self.columns()
    }
}

/// The most columns that come before a trail's.
pub(super) const MAX_COLUMNS: usize = SEED + 1 + Needs(Needs::COLUMNS).columns();

/// The most columns of a layer whose particles do not depend on their past.
pub(in crate::particles) const MAX_STATELESS_COLUMNS: usize =
    SEED + 1 + Needs::CLOCK.and(Needs::LAUNCH).and(Needs::HEADING).with(true, false).columns();

/// The particle has not yet had the chance to emit children.
pub(super) const NEWBORN: u32 = 1;
/// The particle has run into a collider in this tick.
pub(super) const COLLIDED: u32 = 1 << 1;
/// The particle has stuck to a collider, and its clock stands still.
pub(super) const STUCK: u32 = 1 << 2;
pub(super) const FLAG_BITS: u32 = 3;
pub(super) const CLOCK_TICK: u32 = 1 << (FLAG_BITS + CLOCK_BITS);

impl Extent {
    /// The column of the clocks, if there is one, and what a tick adds to it.
    pub(in crate::particles) fn clock_column(&self) -> Option<(usize, u32)> {
        Some((self.needs.index_of(Needs::CLOCK)?, CLOCK_TICK))
    }
}

pub(super) fn shift_origin(region: &mut Region<&mut [u32]>, origin: Vec2) {
    let Extent { needs, capacity, trail_points, .. } = region.plan.extent;
    let trail = (0..usize::from(trail_points)).map(|point| needs.first_trail_column() + 2 * point);
    for first in [Needs::ORIGIN, Needs::PREVIOUS]
        .into_iter()
        .filter_map(|need| needs.index_of(need))
        .chain(trail)
    {
        for (column, by) in (first..).zip(origin.to_bits()) {
            for place in
                &mut region.columns[column * capacity as usize..][..region.plan.len as usize]
            {
                *place = shifted(*place as i32, by) as u32;
            }
        }
    }
}

/// A vector of particles. Columns that their layer does not have hold nothing of use.
pub(super) struct Particle<L> {
    pub(super) place: [L; 2],
    pub(super) velocity: [L; 2],
    /// What is left, and what the tick will take.
    pub(super) life: [L; 2],
    pub(super) seed: L,
    pub(super) origin: [L; 2],
    pub(super) centre: [L; 2],
    /// Its age at the end of the tick, in counts.
    pub(super) clock: L,
    pub(super) launch: L,
    pub(super) turn: L,
    pub(super) scale: L,
}

/// Something that is done to every particle before it moves.
pub(super) trait Kernel: Copy {
    /// Whether it changes places, and whether velocities.
    const CHANGES: [bool; 2];

    fn apply<L: Lanes>(&self, particle: &mut Particle<L>);
}

/// The columns that a [`Particle`] is loaded from, each a whole number of vectors long.
struct Columns<'a> {
    /// Places, and then velocities.
    changed: [&'a mut [u32]; 4],
    read: [&'a [u32]; 11],
}

#[inline(always)]
fn run_vectors<L: Lanes, K: Kernel>(lanes: L, kernel: K, columns: Columns<'_>) {
    let Columns { changed: [xs, ys, vxs, vys], read } = columns;
    let [lives, ageings, seeds, clocks, launches, turns, scales, pairs @ ..] = read;
    let [origin_xs, origin_ys, centre_xs, centre_ys] = pairs;
    for at in (0..xs.len()).step_by(L::LEN) {
        let mut particle = Particle {
            place: [lanes.load(xs, at), lanes.load(ys, at)],
            velocity: [lanes.load(vxs, at), lanes.load(vys, at)],
            life: [load(lanes, lives, at), load(lanes, ageings, at)],
            seed: load(lanes, seeds, at),
            origin: [load(lanes, origin_xs, at), load(lanes, origin_ys, at)],
            clock: load(lanes, clocks, at).shift_down(FLAG_BITS),
            centre: [load(lanes, centre_xs, at), load(lanes, centre_ys, at)],
            launch: load(lanes, launches, at),
            turn: load(lanes, turns, at),
            scale: load(lanes, scales, at),
        };
        kernel.apply(&mut particle);
        if K::CHANGES[0] {
            particle.place[0].clamp(-FARTHEST, FARTHEST).store(xs, at);
            particle.place[1].clamp(-FARTHEST, FARTHEST).store(ys, at);
        }
        if K::CHANGES[1] {
            particle.velocity[0].clamp(-MAX_SPEED, MAX_SPEED).store(vxs, at);
            particle.velocity[1].clamp(-MAX_SPEED, MAX_SPEED).store(vys, at);
        }
    }
}

/// A load that cannot panic, and so costs a kernel nothing if it does not use it.
#[inline(always)]
fn load<L: Lanes>(lanes: L, column: &[u32], at: usize) -> L {
    match column.get(at..at + L::LEN) {
        Some(words) => lanes.load(words, 0),
        None => lanes,
    }
}

impl Pool<'_> {
    #[inline(always)]
    pub(super) fn run(&mut self, needs: Needs, kernel: impl Kernel) {
        self.in_vectors(
            needs,
            &|columns| widest!(broad lanes => run_vectors(lanes, kernel, columns)),
        );
    }

    /// Pads the last few particles out to a vector, so that no kernel needs a second copy for them.
    #[inline(never)]
    fn in_vectors(&mut self, needs: Needs, run: &dyn Fn(Columns<'_>)) {
        let (start, capacity, len) = (self.start, self.capacity, self.len() as usize);
        let ([xs, ys, vxs, vys, lives, ageings], extras) = self.split();
        let extra = |need, next| {
            let column = needs.index_of(need).map_or(SEED, |first| first + next);
            &extras[(column - BASIC_COLUMNS) * capacity + start..][..len]
        };
        let read: [&[u32]; 11] = [
            lives,
            ageings,
            extra(Needs::NONE, 0),
            extra(Needs::CLOCK, 0),
            extra(Needs::LAUNCH, 0),
            extra(Needs::TURN, 0),
            extra(Needs::SCALE, 0),
            extra(Needs::ORIGIN, 0),
            extra(Needs::ORIGIN, 1),
            extra(Needs::CENTRE, 0),
            extra(Needs::CENTRE, 1),
        ];
        let (whole, mut changed) = (whole_vectors::<Broad>(len), [xs, ys, vxs, vys]);
        run(Columns { changed: changed.each_mut().map(|column| &mut column[..whole]), read });
        if whole < len {
            let padded = |column: &[u32]| {
                let mut vector = [0; Broad::LEN];
                vector[..len - whole].copy_from_slice(&column[whole..]);
                vector
            };
            let (mut last, read) =
                (changed.each_ref().map(|column| padded(column)), read.map(padded));
            run(Columns {
                changed: last.each_mut().map(|it| &mut it[..]),
                read: read.each_ref().map(|it| &it[..]),
            });
            for (column, last) in changed.into_iter().zip(last) {
                column[whole..].copy_from_slice(&last[..len - whole]);
            }
        }
    }

    /// One column of the particles within reach.
    pub(super) fn column(&mut self, index: usize) -> &mut [u32] {
        &mut self.words[index * self.capacity..][self.start..*self.end as usize]
    }

    /// Copies a pair of columns over another, for the particles within reach.
    pub(super) fn copy_pair(&mut self, from: usize, to: usize) {
        for axis in 0..2 {
            let first = (from + axis) * self.capacity;
            let within = first + self.start..first + *self.end as usize;
            self.words.copy_within(within, (to + axis) * self.capacity + self.start);
        }
    }

    /// Exchanges two pairs of columns, for the particles within reach.
    pub(super) fn swap_pairs(&mut self, one: usize, other: usize) {
        for index in self.start..*self.end as usize {
            let (first, second) = (self.pair(one, index), self.pair(other, index));
            self.set_pair(one, index, second);
            self.set_pair(other, index, first);
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, column: usize, index: usize) -> &mut u32 {
        &mut self.words[column * self.capacity + index]
    }

    #[inline(always)]
    pub(super) fn pair(&self, column: usize, index: usize) -> Vec2 {
        let at = column * self.capacity + index;
        Vec2::from_bits([self.words[at] as i32, self.words[at + self.capacity] as i32])
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, column: usize, index: usize, pair: Vec2) {
        let at = column * self.capacity + index;
        [self.words[at], self.words[at + self.capacity]] = pair.to_bits().map(|part| part as u32);
    }
}
