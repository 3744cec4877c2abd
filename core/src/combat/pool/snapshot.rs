//! The state of a battle as a hash, and as a snapshot.

use super::bullets::{COLUMNS, Counts};
use super::state::{Header, State, StateMut};
use crate::store::{Block, Checksum, Saved, as_words};

/// Covers what decides the future, and nothing that only says where it is kept.
pub(crate) fn checksum(state: &State<'_, '_, &[u32]>) -> u64 {
    let mut checksum = Checksum::new();
    checksum.record(state.header);
    checksum.words(bytemuck::cast_slice(state.actors()));
    checksum.record(&state.bullets.counts.last);
    for record in (0..state.bullets.end()).filter_map(|index| state.bullets.live(index)) {
        checksum.record(&record);
        if let Some(index) = state.bullets.find_pierced(record.serial) {
            checksum.record(&state.bullets.pierced[index]);
        }
    }
    checksum.finish()
}

/// Takes over the parts of a snapshot that has been unsealed.
pub(crate) fn restore(state: &mut StateMut<'_, '_, '_>, mut parts: &[u32]) {
    *state.header = *parts.take_one::<Header>();
    *state.refused = *parts.take_one();
    let actors = state.header.actor_count as usize;
    state.bodies[..actors].copy_from_slice(Block::take(&mut parts, actors));
    let bullets = &mut state.bullets;
    *bullets.counts = *parts.take_one::<Counts>();
    let (piercing, end) = (bullets.counts.piercing as usize, bullets.end());
    bullets.pierced[..piercing].copy_from_slice(Block::take(&mut parts, piercing));
    for column in bullets.words.chunks_exact_mut(bullets.stride.max(1)) {
        column[..end].copy_from_slice(Block::take(&mut parts, end));
    }
    state.log.clear();
}

impl Saved for State<'_, '_, &[u32]> {
    fn shape(&self) -> u64 {
        let rules = self.rules;
        let mut shape = Checksum::new();
        shape.words(&[rules.bullets, rules.actors, rules.piercing, rules.tick_rate]);
        let bullet_names = rules.bullet_kinds.iter().map(|kind| kind.name.hash);
        for name in
            bullet_names.chain([0]).chain(rules.actor_kinds.iter().map(|kind| kind.name.hash))
        {
            shape.record(&name);
        }
        shape.words(bytemuck::cast_slice(self.bullet_plans));
        shape.words(bytemuck::cast_slice(self.actor_plans));
        shape.finish()
    }

    fn parts(&self, visit: &mut dyn FnMut(&[u32])) {
        let bullets = &self.bullets;
        visit(as_words(self.header));
        visit(&[*self.refused]);
        visit(bytemuck::cast_slice(self.actors()));
        visit(as_words(bullets.counts));
        visit(bytemuck::cast_slice(&bullets.pierced[..bullets.counts.piercing as usize]));
        (0..COLUMNS).for_each(|column| visit(bullets.column(column)));
    }
}
