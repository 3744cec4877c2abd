//! The living worlds, by their numbers. Each has a lock of its own.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::Memory;
use crate::platform::no_such_world;
use crate::status::{Failure, Outcome};
use crate::world::World;

struct Worlds {
    living: BTreeMap<u32, Arc<RwLock<World>>>,
    last_id: u32,
}

static WORLDS: RwLock<Worlds> = RwLock::new(Worlds { living: BTreeMap::new(), last_id: 0 });

/// The caller's memory is left alone, so that a firmware's code runs on a desktop as it is.
pub(crate) unsafe fn create(
    _memory: (*mut u8, usize),
    make: impl FnOnce(Memory) -> World,
) -> Outcome<u32> {
    let mut worlds = WORLDS.write().unwrap_or_else(PoisonError::into_inner);
    let mut id = worlds.last_id.wrapping_add(1);
    while id == 0 || worlds.living.contains_key(&id) {
        id = id.wrapping_add(1);
    }
    worlds.living.insert(id, Arc::new(RwLock::new(make(Memory))));
    worlds.last_id = id;
    Ok(id)
}

/// A call that is using the world on another thread keeps it until that is done.
pub(crate) fn destroy(id: u32) -> Outcome {
    let world = WORLDS.write().unwrap_or_else(PoisonError::into_inner).living.remove(&id);
    world.map(drop).ok_or_else(no_such_world)
}

fn find(id: u32) -> Outcome<Arc<RwLock<World>>> {
    let worlds = WORLDS.read().unwrap_or_else(PoisonError::into_inner);
    worlds.living.get(&id).cloned().ok_or_else(no_such_world)
}

fn poisoned<T>(_: PoisonError<T>) -> Failure {
    failure!(PYRO_BUG, "the world has met a fault of Pyrotick's own; destroy it")
}

pub(crate) fn look_at(id: u32, look: impl FnOnce(&World) -> Outcome) -> Outcome {
    look(&*find(id)?.read().map_err(poisoned)?)
}

pub(crate) fn change(id: u32, change: impl FnOnce(&mut World) -> Outcome) -> Outcome {
    change(&mut *find(id)?.write().map_err(poisoned)?)
}
