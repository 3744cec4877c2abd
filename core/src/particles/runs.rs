//! The step for processors without vectors. It gives the same bits as the one in `motion`.
//!
//! A Cortex-M0 has eight registers to work with, so a loop over all six columns spends most of its
//! time on the stack. This takes each run of survivors through loops over two columns at a time.

use core::cell::Cell;

use super::motion::{Motion, travel};
use super::pool::{LIFE, Pool, X, Y};
use crate::simd::One;
use crate::store::close_gap;

type Column<'a> = &'a [Cell<u32>];

/// Two columns, as the pairs of words to read and the places, `gap` earlier, to write them to.
#[inline(always)]
fn shifted<'a>(
    [a, b]: [Column<'a>; 2],
    gap: usize,
) -> impl Iterator<Item = ([&'a Cell<u32>; 2], [&'a Cell<u32>; 2])> {
    let (from, to) = (a[gap..].iter().zip(&b[gap..]), a.iter().zip(b));
    from.zip(to).map(|((a, b), (to_a, to_b))| ([a, b], [to_a, to_b]))
}

impl Motion {
    #[inline(never)]
    pub(super) fn step_in_runs(&self, pool: &mut Pool<'_>) {
        let (start, capacity) = (pool.start, pool.capacity);
        let ([xs, ys, vxs, vys, lives, ageings], extras) = pool.split();
        if self.has_forces() {
            self.accelerate_all(vxs, 0);
            self.accelerate_all(vys, 1);
        }
        for (places, wind) in [(&mut *xs, self.wind[0]), (&mut *ys, self.wind[1])] {
            if wind != 0 {
                places.iter_mut().for_each(|place| *place = place.wrapping_add_signed(wind));
            }
        }
        let (len, mut written, mut gap) = (xs.len(), 0, 0);
        let has_any_left = Cell::new(false);
        while written + gap < len {
            let count = age([cells(&mut lives[written..]), cells(&mut ageings[written..])], gap);
            if count > 0 {
                let run = written..written + gap + count;
                for (axis, places, velocities) in
                    [(0, &mut *xs, &mut *vxs), (1, &mut *ys, &mut *vys)]
                {
                    let columns =
                        [cells(&mut places[run.clone()]), cells(&mut velocities[run.clone()])];
                    fly(columns, gap, self.edges(axis), &has_any_left);
                }
                close_gap(extras, capacity, start + run.start + gap..start + run.end, gap);
            }
            (written, gap) = (written + count, gap + 1);
        }
        *pool.end = (start + written) as u32;
        if has_any_left.get() {
            self.cull(pool);
        }
    }

    #[inline(never)]
    fn accelerate_all(&self, velocities: &mut [u32], axis: usize) {
        for velocity in velocities {
            *velocity = self.accelerate(One(*velocity as i32), axis).0 as u32;
        }
    }

    /// Removes the particles whose life is over, or that are out of bounds.
    pub(super) fn cull(&self, pool: &mut Pool<'_>) {
        let (end, mut written, mut gap) = (*pool.end as usize, pool.start, 0);
        while written + gap < end {
            let from = |column: usize| &pool.words[column * pool.capacity..][written + gap..end];
            let stays = |&((&x, &y), &life): &((&u32, &u32), &u32)| {
                life as i32 >= 0 && self.contains([x as i32, y as i32])
            };
            let count = from(X).iter().zip(from(Y)).zip(from(LIFE)).take_while(stays).count();
            close_gap(pool.words, pool.capacity, written + gap..written + gap + count, gap);
            (written, gap) = (written + count, gap + 1);
        }
        *pool.end = written as u32;
    }
}

#[inline(always)]
fn read(word: &Cell<u32>) -> One {
    One(word.get() as i32)
}

fn cells(words: &mut [u32]) -> Column<'_> {
    Cell::from_mut(words).as_slice_of_cells()
}

/// Ages particles up to the first that dies of it, and returns how many live on.
#[inline(never)]
fn age(columns: [Column<'_>; 2], gap: usize) -> usize {
    let mut count = 0;
    for ([life, ageing], [to_life, to_ageing]) in shifted(columns, gap) {
        let ageing = read(ageing);
        let life = (read(life) - ageing).0;
        if life < 0 {
            break;
        }
        to_life.set(life as u32);
        to_ageing.set(ageing.0 as u32);
        count += 1;
    }
    count
}

/// Moves a run along one axis, and notes if any of it is then outside the `edges`.
#[inline(never)]
fn fly(columns: [Column<'_>; 2], gap: usize, [min, max]: [i32; 2], has_any_left: &Cell<bool>) {
    let width = max.wrapping_sub(min) as u32;
    for ([place, velocity], [to_place, to_velocity]) in shifted(columns, gap) {
        let velocity = read(velocity);
        to_velocity.set(velocity.0 as u32);
        let place = travel(velocity) + read(place);
        if (place - min).0 as u32 > width {
            has_any_left.set(true);
        }
        to_place.set(place.0 as u32);
    }
}
