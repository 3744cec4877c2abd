//! The state of a battle as a hash, and as a snapshot.

use bytemuck::Zeroable;

use super::bodies::Body;
use super::bullets::COLUMNS;
use super::side_pool::Side;
use super::state::{Annex, Header, State, StateMut, hurt_room};
use crate::store::{Block, Checksum, Saved, as_words};

/// Covers what decides the future, and nothing that only says where it is kept. State that a battle
/// does not use adds nothing, so that checksums stay the same as the engine grows.
pub(crate) fn checksum(state: &State<'_, '_, &[u32]>) -> u64 {
    let mut checksum = Checksum::new();
    checksum.record(state.header);
    for body in state.actors() {
        checksum.words(&as_words(body)[..Body::HASHED_WORDS]);
        if body.extra != Zeroable::zeroed() {
            checksum.record(&body.extra);
        }
    }
    checksum.record(&state.bullets.counts.last);
    let sides = Side::ALL
        .map(|side| Some(side).filter(|&side| !state.bullets.side(side).used().is_empty()));
    for record in (0..state.bullets.end()).filter_map(|index| state.bullets.live(index)) {
        checksum.record(&record);
        for words in sides.iter().filter_map(|&side| state.bullets.side(side?).get(record.serial)) {
            checksum.record(&record.serial);
            checksum.words(words);
        }
    }
    if *state.annex != Annex::zeroed() {
        checksum.record(state.annex);
        checksum.words(bytemuck::cast_slice(&state.hurts[..state.annex.hurts as usize]));
    }
    checksum.finish()
}

/// Takes over the parts of a snapshot that has been unsealed.
pub(crate) fn restore(state: &mut StateMut<'_, '_, '_>, mut parts: &[u32]) {
    *state.header = *parts.take_one::<Header>();
    *state.refused = *parts.take_one();
    *state.annex = *parts.take_one();
    let (hurts, actors) = (state.annex.hurts as usize, state.header.actor_count as usize);
    state.hurts[..hurts].copy_from_slice(Block::take(&mut parts, hurts));
    state.bodies[..actors].copy_from_slice(Block::take(&mut parts, actors));
    state.bullets.restore(&mut parts);
    state.log.clear();
}

impl Saved for State<'_, '_, &[u32]> {
    fn shape(&self) -> u64 {
        let rules = self.rules;
        let mut shape = Checksum::new();
        shape.words(&[rules.bullets, rules.actors, hurt_room(rules) as u32, rules.tick_rate]);
        for (count, stride) in Side::ALL.map(|side| side.room(rules)) {
            shape.words(&[count as u32, stride as u32]);
        }
        let bullet_names = rules.bullet_kinds.iter().map(|kind| kind.name.hash);
        for name in
            bullet_names.chain([0]).chain(rules.actor_kinds.iter().map(|kind| kind.name.hash))
        {
            shape.record(&name);
        }
        shape.words(bytemuck::cast_slice(self.bullet_plans));
        shape.words(bytemuck::cast_slice(self.actor_plans));
        shape.words(bytemuck::cast_slice(self.phase_plans));
        shape.finish()
    }

    fn parts(&self, visit: &mut dyn FnMut(&[u32])) {
        let bullets = &self.bullets;
        visit(as_words(self.header));
        visit(&[*self.refused]);
        visit(as_words(self.annex));
        visit(bytemuck::cast_slice(&self.hurts[..self.annex.hurts as usize]));
        visit(bytemuck::cast_slice(self.actors()));
        visit(as_words(bullets.counts));
        Side::ALL.into_iter().for_each(|side| visit(bullets.side(side).used()));
        (0..COLUMNS).for_each(|column| visit(bullets.column(column)));
    }
}
