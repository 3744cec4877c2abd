//! From a caller's pointers to values. Each is checked as far as it can be: for NULL, alignment and length.
//!
//! That it points to as much memory as the caller says, which nothing else uses during the call, is the
//! contract at the top of the header. Every function here is `unsafe` for that reason alone.

use core::ffi::{CStr, c_char};
use core::{ptr, slice};

use crate::status::Outcome;

/// A struct that crosses with its size, so that a later version can add fields at its end.
///
/// One that the library reads has only numbers and pointers, so any bytes are a value of it, and zeros are the default.
pub(crate) trait Record: Default {
    /// Its size in the first release that had it. Set this when it first grows.
    const FIRST_SIZE: usize = size_of::<Self>();
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| failure!(PYRO_INVALID, "`{name}` is NULL"))
}

/// Gives `value` to a caller that has asked for it.
pub(crate) fn give<T>(place: Option<&mut T>, value: T) {
    if let Some(place) = place {
        *place = value;
    }
}

pub(crate) unsafe fn text<'a>(start: *const c_char, name: &str) -> Outcome<&'a str> {
    check_start(start, name)?;
    // SAFETY: it is not NULL, and the caller's strings end in a NUL.
    let text = unsafe { CStr::from_ptr(start) };
    text.to_str().map_err(|_| failure!(PYRO_INVALID, "`{name}` is not UTF-8"))
}

fn check_start<T>(start: *const T, name: &str) -> Outcome {
    required(ptr::NonNull::new(start.cast_mut()), name)?;
    let aligned = start.is_aligned().then_some(());
    aligned.ok_or_else(|| failure!(PYRO_INVALID, "`{name}` is not aligned for its type"))
}

/// Checks an array, and returns where a slice of it may start: C allows NULL for an empty one.
fn check_array<T>(start: *const T, len: usize, name: &str) -> Outcome<*const T> {
    if len == 0 {
        return Ok(ptr::dangling());
    }
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(failure!(PYRO_INVALID, "`{name}` is said to be longer than any array"));
    }
    check_start(start, name).map(|()| start)
}

pub(crate) unsafe fn array<'a, T>(start: *const T, len: usize, name: &str) -> Outcome<&'a [T]> {
    let start = check_array(start, len, name)?;
    // SAFETY: it has been checked, and the caller has that many items there.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

pub(crate) unsafe fn buffer<'a, T>(start: *mut T, len: usize, name: &str) -> Outcome<&'a mut [T]> {
    let start = check_array(start, len, name)?.cast_mut();
    // SAFETY: it has been checked, and the caller lends room for that many items there.
    Ok(unsafe { slice::from_raw_parts_mut(start, len) })
}

/// The first `needed` items of a buffer.
pub(crate) fn front<'a, T>(all: &'a mut [T], needed: usize, name: &str) -> Outcome<&'a mut [T]> {
    check_room(all.len(), needed, name).map(|()| &mut all[..needed])
}

pub(crate) fn check_room(room: usize, needed: usize, name: &str) -> Outcome {
    let fits = (needed <= room).then_some(());
    fits.ok_or_else(|| failure!(PYRO_SHORT, "`{name}` has room for {room}, but needs {needed}"))
}

/// The bytes of `count` records of that `size`.
fn bytes_of<T: Record>(size: usize, count: usize, name: &str) -> Outcome<usize> {
    if size < T::FIRST_SIZE && count > 0 {
        return Err(failure!(PYRO_INVALID, "the size of `{name}` is {size}; pass its `sizeof`"));
    }
    Ok(size.saturating_mul(count))
}

/// Reads `count` records. The fields that an older header lacks are zero, and those of a newer one have to be.
pub(crate) unsafe fn read_all<'a, T: Record>(
    start: *const T,
    size: usize,
    count: usize,
    name: &'a str,
) -> Outcome<impl Iterator<Item = T> + Clone + 'a> {
    // SAFETY: the caller has that many records of that size.
    let bytes = unsafe { array(start.cast::<u8>(), bytes_of::<T>(size, count, name)?, name) }?;
    let (records, known) = (bytes.chunks(size.max(1)), size.min(size_of::<T>()));
    if records.clone().any(|record| record[known..].iter().any(|&byte| byte != 0)) {
        return Err(failure!(PYRO_INVALID, "`{name}` sets a field that needs a newer library"));
    }
    Ok(records.map(move |bytes| {
        let mut record = T::default();
        // SAFETY: both have `known` bytes, and any bytes are a value of a record that is read.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), (&raw mut record).cast(), known) };
        record
    }))
}

pub(crate) unsafe fn read<T: Record>(start: *const T, size: usize, name: &str) -> Outcome<T> {
    check_start(start.cast::<u8>(), name)?;
    // SAFETY: the caller has a record of that size.
    Ok(unsafe { read_all(start, size, 1, name) }?.next().unwrap_or_default())
}

/// Like [`read`], with the default for NULL.
pub(crate) unsafe fn read_any<T: Record>(start: *const T, size: usize, name: &str) -> Outcome<T> {
    // SAFETY: as in `read`.
    if start.is_null() { Ok(T::default()) } else { unsafe { read(start, size, name) } }
}

/// A caller's room for records.
pub(crate) struct Records<'a, T> {
    bytes: &'a mut [u8],
    size: usize,
    name: &'a str,
    kind: core::marker::PhantomData<T>,
}

impl<'a, T: Record> Records<'a, T> {
    pub(crate) unsafe fn new(
        start: *mut T,
        size: usize,
        capacity: usize,
        name: &'a str,
    ) -> Outcome<Self> {
        // SAFETY: the caller lends room for that many records of that size.
        let bytes = unsafe { buffer(start.cast(), bytes_of::<T>(size, capacity, name)?, name) }?;
        Ok(Self { bytes, size: size.max(1), name, kind: core::marker::PhantomData })
    }

    /// Writes as many of `all` as fit, and counts them all. The fields of a newer header become zero.
    pub(crate) fn fill(self, all: impl Iterator<Item = T>, count: &mut usize) -> Outcome {
        let (room, known) = (self.bytes.len() / self.size, self.size.min(size_of::<T>()));
        let mut places = self.bytes.chunks_mut(self.size);
        *count = 0;
        for record in all {
            if let Some(place) = places.next() {
                place[known..].fill(0);
                // SAFETY: both have `known` bytes, which are not read again here.
                unsafe {
                    ptr::copy_nonoverlapping((&raw const record).cast(), place.as_mut_ptr(), known);
                }
            }
            *count += 1;
        }
        check_room(room, *count, self.name)
    }
}

pub(crate) unsafe fn write<T: Record>(
    start: *mut T,
    size: usize,
    name: &str,
    record: T,
) -> Outcome {
    check_start(start.cast::<u8>(), name)?;
    // SAFETY: the caller lends room for a record of that size.
    unsafe { Records::new(start, size, 1, name) }?.fill([record].into_iter(), &mut 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[repr(C)]
    struct Grown([u32; 3]);

    impl Record for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn a_record_that_has_grown_is_read_from_older_and_newer_callers() {
        // SAFETY: each slice has the size that is given.
        let from = |words: &[u32]| unsafe { read(words.as_ptr().cast(), 4 * words.len(), "it") };
        assert_eq!(from(&[1, 2, 3][..2]).ok(), Some(Grown([1, 2, 0])));
        assert_eq!(from(&[1, 2, 3, 0]).ok(), Some(Grown([1, 2, 3])));
        assert!(from(&[1, 2, 3, 4]).is_err() && from(&[1]).is_err());
    }

    #[test]
    fn a_list_of_them_is_written_at_the_callers_stride() {
        for (size, expected) in [(8, [1, 2, 4, 5, 9, 9, 9, 9]), (16, [1, 2, 3, 0, 4, 5, 6, 0])] {
            let mut words = [9_u32; 8];
            // SAFETY: it has room for two of either size.
            let room = unsafe { Records::new(words.as_mut_ptr().cast(), size, 2, "them") };
            room.unwrap().fill([Grown([1, 2, 3]), Grown([4, 5, 6])].into_iter(), &mut 0).unwrap();
            assert_eq!(words, expected);
        }
    }
}
