//! Memory from the caller, which is taken from the front and given back only all at once.

use core::ops::Range;
use core::slice;

use pyrotick::compiled::Arena;

use crate::status::{Failure, Outcome};

/// These last as long as their world does, which is all that ever holds them.
pub(crate) type Block<T> = &'static mut [T];
pub(crate) type Boxed<T> = &'static mut T;

const MOST_ITEMS: usize = 16;

pub(crate) type List<T> = heapless::Vec<T, MOST_ITEMS>;

#[derive(Debug)]
pub(crate) struct Memory {
    start: *mut u8,
    len: usize,
    used: usize,
    /// How long it would have had to be for the last request that it refused.
    wanted: usize,
}

impl Memory {
    /// The caller lends `len` bytes at `start`, for as long as anything that is taken from them lasts.
    pub(super) unsafe fn new(start: *mut u8, len: usize) -> Self {
        Self { start, len, used: 0, wanted: 0 }
    }

    pub(super) fn addresses(&self) -> Range<usize> {
        self.start.addr()..self.start.addr().saturating_add(self.len)
    }

    /// Room for `count` values that nothing else has.
    pub(super) fn take<T>(&mut self, count: usize) -> Option<*mut T> {
        let padding = (self.start.addr() + self.used).wrapping_neg() % align_of::<T>();
        let first = self.used + padding;
        let end = first.saturating_add(count.saturating_mul(size_of::<T>()));
        if end > self.len {
            self.wanted = end;
            return None;
        }
        self.used = end;
        Some(self.start.wrapping_add(first).cast())
    }

    pub(super) fn too_small(&self) -> Failure {
        let Self { len, wanted, .. } = self;
        failure!(PYRO_NO_MEMORY, "the world's memory has {len} bytes, but needs at least {wanted}")
    }

    pub(crate) fn block<T: Copy>(&mut self, len: usize, blank: T) -> Outcome<Block<T>> {
        self.list(len, blank).ok_or_else(|| self.too_small())
    }

    pub(crate) fn boxed<T>(&mut self, value: T) -> Outcome<Boxed<T>> {
        let place = self.take::<T>(1).ok_or_else(|| self.too_small())?;
        // SAFETY: it is aligned, and has room for the value, which is written before it is lent.
        unsafe {
            place.write(value);
            Ok(&mut *place)
        }
    }

    pub(crate) fn used(&self) -> usize {
        self.used
    }

    /// Runs `take`, which keeps nothing that it has taken if it fails.
    pub(crate) fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let before = self.used;
        take(self).inspect_err(|_| self.used = before)
    }
}

impl Arena<'static> for Memory {
    fn list<T: Copy + 'static>(&mut self, len: usize, blank: T) -> Option<Block<T>> {
        let first = self.take::<T>(len)?;
        // SAFETY: it is aligned, and has room for the values, which are written before they are lent.
        unsafe {
            (0..len).for_each(|index| first.add(index).write(blank));
            Some(slice::from_raw_parts_mut(first, len))
        }
    }
}

pub(crate) fn push<T>(list: &mut List<T>, item: T) -> Outcome {
    list.push(item).map_err(|_| {
        failure!(
            PYRO_NO_MEMORY,
            "on bare metal, a world has up to {MOST_ITEMS} effects and as many scripts"
        )
    })
}
