//! One step of a battle, stage by stage.

pub(crate) mod actors;
mod bullets;
pub(crate) mod firing;
pub(crate) mod flight;
mod steering;

pub use self::firing::{Muzzle, Volley};

use self::actors::{age_actor, fire_guns, move_actor, take_hurts};
use self::bullets::{expire_bullets, find_allowance, move_bullets};
use self::steering::steer_bullets;
use crate::combat::collision::{footprint, meet_others};
use crate::combat::pool::StateMut;
use crate::spatial::Grid;

/// What a [`step`](crate::combat::Battle::step) has to say beside its events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Report {
    /// How many events there are to read.
    pub events: u32,
    /// How many more there was no room for.
    pub lost_events: u32,
}

/// A step up to where the bullets have steered.
pub(crate) fn begin_step(state: &mut StateMut<'_, '_, '_>) {
    state.log.clear();
    state.annex.clocks.advance();
    (0..state.actors().len()).for_each(|index| move_actor(state, index));
    take_hurts(state);
    // Only now, so that guns aim at where their targets are.
    (0..state.actors().len()).for_each(|index| fire_guns(state, index));
    steer_bullets(state);
}

/// The rest of the step, which leaves out any bullets behind the first `flying`.
pub(crate) fn end_step(state: &mut StateMut<'_, '_, '_>, flying: usize) {
    let (allowance, scratch) = (find_allowance(state), core::mem::take(&mut state.scratch));
    let footprints = state.actors().iter().map(|body| footprint(state, body));
    let grid = Grid::build(scratch, footprints, allowance.margin());
    move_bullets(state, flying, &grid, allowance);
    (0..state.actors().len()).for_each(|index| meet_others(state, index, &grid));

    expire_bullets(state, flying);
    state.retain_actors(0, &mut age_actor);
    state.header.tick += 1;
}

pub(crate) fn report(state: &StateMut<'_, '_, '_>) -> Report {
    Report { events: state.log.tally.len, lost_events: state.log.tally.lost }
}
