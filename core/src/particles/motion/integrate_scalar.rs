//! The step for processors without vectors. It gives the same bits as the one in `integrate`.
//!
//! A Cortex-M0 has eight registers to work with, so a loop over all six columns spends most of its
//! time on the stack. This takes each run of survivors through loops over two columns at a time.

use core::cell::Cell;

use crate::particles::state::{Physics, Pool, travel};
use crate::simd::One;
use crate::store::close_gap;

type Column<'a> = &'a [Cell<u32>];

/// Two columns, as the pairs of words to read and the places, `gap` earlier, to write them to.
#[inline(always)]
fn read_and_write<'a>(
    [a, b]: [Column<'a>; 2],
    gap: usize,
) -> impl Iterator<Item = ([&'a Cell<u32>; 2], [&'a Cell<u32>; 2])> {
    let (from, to) = (a[gap..].iter().zip(&b[gap..]), a.iter().zip(b));
    from.zip(to).map(|((a, b), (to_a, to_b))| ([a, b], [to_a, to_b]))
}

impl Physics {
    #[inline(never)]
    pub(crate) fn step_in_runs(&self, pool: &mut Pool<'_>) {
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
                    move_along_axis(columns, gap, self.edges(axis), &has_any_left);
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
    for ([life, ageing], [to_life, to_ageing]) in read_and_write(columns, gap) {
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
fn move_along_axis(
    columns: [Column<'_>; 2],
    gap: usize,
    [min, max]: [i32; 2],
    has_any_left: &Cell<bool>,
) {
    let width = max.wrapping_sub(min) as u32;
    for ([place, velocity], [to_place, to_velocity]) in read_and_write(columns, gap) {
        let velocity = read(velocity);
        to_velocity.set(velocity.0 as u32);
        let place = travel(velocity) + read(place);
        if (place - min).0 as u32 > width {
            has_any_left.set(true);
        }
        to_place.set(place.0 as u32);
    }
}
