//! Running a kernel over the columns of a pool, a vector of particles at a time.

use crate::particles::lane_math::times;
use crate::particles::state::{BASIC_COLUMNS, FARTHEST, FLAG_BITS, MAX_SPEED, Needs, Pool, SEED};
use crate::simd::{Broad, Lanes, whole_vectors, widest};

/// A vector of particles. Slices that their layer does not have hold nothing of use.
pub(crate) struct Particle<L> {
    pub(crate) place: [L; 2],
    pub(crate) velocity: [L; 2],
    /// The life that is left, and how much of it the tick will take.
    pub(crate) life: [L; 2],
    pub(crate) seed: L,
    pub(crate) origin: [L; 2],
    pub(crate) centre: [L; 2],
    /// The age at the end of the tick, in counts of the clock.
    pub(crate) clock: L,
    pub(crate) launch: L,
    pub(crate) turn: L,
    pub(crate) scale: L,
}

impl<L: Lanes> Particle<L> {
    #[inline(always)]
    /// Accelerates by `amount` along a `direction` whose length is [`UNIT`](crate::particles::lane_math::UNIT).
    pub(crate) fn push(&mut self, amount: L, direction: [L; 2]) {
        self.velocity[0] = self.velocity[0] + times(amount, direction[0]);
        self.velocity[1] = self.velocity[1] + times(amount, direction[1]);
    }
}

/// Something that is done to every particle before it moves.
pub(crate) trait Update: Copy {
    /// Whether the update changes places, and whether it changes velocities.
    const CHANGES: [bool; 2];

    fn apply<L: Lanes>(&self, particle: &mut Particle<L>);
}

/// The columns that a [`Particle`] is loaded from, each a whole number of vectors long.
struct Slices<'a> {
    /// Places, and then velocities.
    changed: [&'a mut [u32]; 4],
    read: [&'a [u32]; 11],
}

#[inline(always)]
fn run_vectors<L: Lanes, K: Update>(lanes: L, update: K, columns: Slices<'_>) {
    let Slices { changed: [xs, ys, vxs, vys], read } = columns;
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
        update.apply(&mut particle);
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

/// A load that cannot panic, and so costs an update nothing if it does not use it.
#[inline(always)]
fn load<L: Lanes>(lanes: L, column: &[u32], at: usize) -> L {
    match column.get(at..at + L::LEN) {
        Some(words) => lanes.load(words, 0),
        None => lanes,
    }
}

impl Pool<'_> {
    #[inline(always)]
    pub(crate) fn run(&mut self, needs: Needs, update: impl Update) {
        self.in_vectors(
            needs,
            &|columns| widest!(broad lanes => run_vectors(lanes, update, columns)),
        );
    }

    /// Pads the last few particles out to a vector, so that no update needs a second copy for them.
    #[inline(never)]
    fn in_vectors(&mut self, needs: Needs, run: &dyn Fn(Slices<'_>)) {
        let (start, capacity, len) = (self.start, self.capacity, self.len() as usize);
        let ([xs, ys, vxs, vys, lives, ageings], extras) = self.split();
        let extra = |need, next| {
            let column = needs.index_of(need).map_or(SEED, |first| first + next);
            &extras[(column - BASIC_COLUMNS) * capacity + start..][..len]
        };
        let origin = if needs.has(Needs::FROM_TARGET) { Needs::TARGET } else { Needs::ORIGIN };
        let read: [&[u32]; 11] = [
            lives,
            ageings,
            extra(Needs::NONE, 0),
            extra(Needs::CLOCK, 0),
            extra(Needs::LAUNCH, 0),
            extra(Needs::TURN, 0),
            extra(Needs::SCALE, 0),
            extra(origin, 0),
            extra(origin, 1),
            extra(Needs::CENTRE, 0),
            extra(Needs::CENTRE, 1),
        ];
        let (whole, mut changed) = (whole_vectors::<Broad>(len), [xs, ys, vxs, vys]);
        run(Slices { changed: changed.each_mut().map(|column| &mut column[..whole]), read });
        if whole < len {
            let padded = |column: &[u32]| {
                let mut vector = [0; Broad::LEN];
                vector[..len - whole].copy_from_slice(&column[whole..]);
                vector
            };
            let (mut last, read) =
                (changed.each_ref().map(|column| padded(column)), read.map(padded));
            run(Slices {
                changed: last.each_mut().map(|it| &mut it[..]),
                read: read.each_ref().map(|it| &it[..]),
            });
            for (column, last) in changed.into_iter().zip(last) {
                column[whole..].copy_from_slice(&last[..len - whole]);
            }
        }
    }
}
