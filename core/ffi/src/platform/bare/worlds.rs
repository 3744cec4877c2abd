//! The living worlds, by their numbers. Each lies at the front of its own memory.

use core::cell::UnsafeCell;

use super::{Global, Memory};
use crate::platform::no_such_world;
use crate::status::Outcome;
use crate::world::World;

const MOST_WORLDS: usize = 8;

#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    world: *mut World,
    /// Where its memory ends. That is kept here too, so that a caller's mistake with it is not read.
    end: usize,
}

struct Worlds {
    living: [Option<Entry>; MOST_WORLDS],
    last_id: u32,
}

static WORLDS: Global<Worlds> =
    Global(UnsafeCell::new(Worlds { living: [None; MOST_WORLDS], last_id: 0 }));

/// The caller lends that memory until the world is destroyed.
pub(crate) unsafe fn create(
    (start, len): (*mut u8, usize),
    make: impl FnOnce(Memory) -> World,
) -> Outcome<u32> {
    if start.is_null() {
        return Err(failure!(PYRO_INVALID, "`memory` is NULL, and bare metal has no heap"));
    }
    // SAFETY: nothing that is taken from it outlasts the world.
    let mut memory = unsafe { Memory::new(start, len) };
    let own = memory.addresses();
    let add = |Worlds { living, last_id }: &mut Worlds| {
        if living
            .iter()
            .flatten()
            .any(|other| other.world.addr() < own.end && own.start < other.end)
        {
            return Err(failure!(PYRO_INVALID, "`memory` is another world's; destroy that first"));
        }
        let full = || failure!(PYRO_NO_MEMORY, "bare metal has up to {MOST_WORLDS} worlds");
        let entry = living.iter_mut().find(|entry| entry.is_none()).ok_or_else(full)?;
        let world = memory.take::<World>(1).ok_or_else(|| memory.too_small())?;
        // SAFETY: it is aligned, and has room for one.
        unsafe { world.write(make(memory)) };
        *last_id = last_id.wrapping_add(1).max(1);
        Ok(entry.insert(Entry { id: *last_id, world, end: own.end }).id)
    };
    // SAFETY: making a world looks for no other.
    unsafe { WORLDS.with(add) }
}

fn with_entry<T>(id: u32, take: fn(&mut Option<Entry>) -> Option<T>) -> Outcome<T> {
    let find = |worlds: &mut Worlds| {
        worlds.living.iter_mut().find(|entry| entry.is_some_and(|it| it.id == id)).and_then(take)
    };
    // SAFETY: `take` sees only the entry.
    unsafe { WORLDS.with(find) }.ok_or_else(no_such_world)
}

/// A world owns nothing but the caller's memory, so there is nothing to drop.
pub(crate) fn destroy(id: u32) -> Outcome {
    with_entry(id, Option::take).map(drop)
}

pub(crate) fn look_at(id: u32, look: impl FnOnce(&World) -> Outcome) -> Outcome {
    change(id, |world| look(world))
}

pub(crate) fn change(id: u32, change: impl FnOnce(&mut World) -> Outcome) -> Outcome {
    let world = with_entry(id, |entry| entry.map(|it| it.world))?;
    // SAFETY: a living world's memory is lent to us, and no other call is running.
    change(unsafe { &mut *world })
}
