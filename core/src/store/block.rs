use core::cell::Cell;
use core::ops::{Deref, Range};

use bytemuck::Pod;

/// The words that `count` records take.
pub(crate) const fn words_of<T: Pod>(count: usize) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(4) && align_of::<T>() <= 4) };
    size_of::<T>() / 4 * count
}

pub(crate) fn as_words<T: Pod>(record: &T) -> &[u32] {
    bytemuck::cast_slice(core::slice::from_ref(record))
}

/// In each of `columns`, which are `stride` long, moves a `run` of words down over the `gap` before it.
pub(crate) fn close_gap(columns: &mut [u32], stride: usize, run: Range<usize>, gap: usize) {
    let (mut from, count) = (run.start, run.len());
    while gap > 0 && count > 0 && from < columns.len() {
        move_down(&mut columns[from - gap..from + count], gap);
        from += stride;
    }
}

/// Moves all but the first `gap` of `words` to the front.
#[inline]
fn move_down(words: &mut [u32], gap: usize) {
    if cfg!(target_os = "none") {
        // This is as fast there as `memmove`, which takes 0.8 KB of flash for bytes at any alignment.
        let cells = Cell::from_mut(words).as_slice_of_cells();
        cells.iter().zip(&cells[gap..]).for_each(|(to, from)| to.set(from.get()));
    } else {
        words.copy_within(gap.., 0);
    }
}

/// What is left of a block of words, from whose front records are taken in order. One description
/// of a layout then serves both reading and writing.
///
/// Whoever lays a block out has checked its size, so taking too much is a bug, and panics.
pub(crate) trait Block {
    /// `&T` or `&mut T`.
    type Ref<T: ?Sized + 'static>: Deref<Target = T>;

    fn take<T: Pod>(&mut self, count: usize) -> Self::Ref<[T]>;
    fn take_one<T: Pod>(&mut self) -> Self::Ref<T>;
}

impl<'a> Block for &'a [u32] {
    type Ref<T: ?Sized + 'static> = &'a T;

    #[inline(always)]
    fn take<T: Pod>(&mut self, count: usize) -> &'a [T] {
        let taken;
        (taken, *self) = self.split_at(words_of::<T>(count));
        bytemuck::cast_slice(taken)
    }

    #[inline(always)]
    fn take_one<T: Pod>(&mut self) -> &'a T {
        &Block::take(self, 1)[0]
    }
}

impl<'a> Block for &'a mut [u32] {
    type Ref<T: ?Sized + 'static> = &'a mut T;

    #[inline(always)]
    fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let taken;
        (taken, *self) = core::mem::take(self).split_at_mut(words_of::<T>(count));
        bytemuck::cast_slice_mut(taken)
    }

    #[inline(always)]
    fn take_one<T: Pod>(&mut self) -> &'a mut T {
        &mut Block::take(self, 1)[0]
    }
}
