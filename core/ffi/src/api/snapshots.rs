//! Snapshots and checksums

use super::worlds::PyroWorld;
use super::{change, look_at};
use crate::pointers::{self, required};
use crate::status::PyroStatus;

/// Copies the battle, its scripts and the effects into `words`, and counts how many that takes. It is for rollback
/// and rewind, and only this version can restore it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_save(
    world: PyroWorld,
    words: *mut u32,
    capacity: usize,
    count: Option<&mut usize>,
) -> PyroStatus {
    look_at(world, |world| {
        *required(count, "count")? = world.snapshot_len();
        // SAFETY: by the header's contract.
        Ok(world.save(unsafe { pointers::buffer(words, capacity, "words") }?)?)
    })
}

/// Goes back to a snapshot of a world with the same files. The handles of that time answer again. It is checked
/// against accidents, not forgery, so do not restore what a stranger sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_restore(
    world: PyroWorld,
    words: *const u32,
    count: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    change(world, |world| Ok(world.restore(unsafe { pointers::array(words, count, "words") }?)?))
}

/// Gives a hash of the battle and its scripts, which effects never change. It is the same on every target. In a world
/// that has no battle, it is of all the effects.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_checksum(world: PyroWorld, checksum: Option<&mut u64>) -> PyroStatus {
    look_at(world, |world| {
        required(checksum, "checksum").map(|checksum| *checksum = world.checksum())
    })
}

/// Gives the hash of one effect, which `pyrotick trace` prints too.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_checksum(
    world: PyroWorld,
    effect: u32,
    checksum: Option<&mut u64>,
) -> PyroStatus {
    look_at(world, |world| {
        *required(checksum, "checksum")? = world.effect(effect)?.checksum();
        Ok(())
    })
}
