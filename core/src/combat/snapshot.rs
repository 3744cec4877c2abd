//! The state of a battle as a hash, and as a snapshot.

use super::magazine::{COLUMNS, Counts};
use super::state::{Header, State};
use crate::store::{Block, Checksum, Saved, as_words};

impl State<'_, '_, &[u32]> {
    /// Covers what decides the future, and nothing that only says where it is kept.
    pub(super) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::new();
        checksum.record(self.header);
        checksum.words(bytemuck::cast_slice(self.actors()));
        checksum.record(&self.bullets.counts.last);
        for round in (0..self.bullets.end()).filter_map(|index| self.bullets.live(index)) {
            checksum.record(&round);
            if let Some(record) = self.bullets.find_pierced(round.serial) {
                checksum.record(&self.bullets.pierced[record]);
            }
        }
        checksum.finish()
    }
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

impl State<'_, '_, &mut [u32]> {
    /// Takes over the parts of a snapshot that has been unsealed.
    pub(super) fn restore(&mut self, mut parts: &[u32]) {
        *self.header = *parts.take_one::<Header>();
        *self.refused = *parts.take_one();
        let actors = self.header.actor_count as usize;
        self.bodies[..actors].copy_from_slice(Block::take(&mut parts, actors));
        let bullets = &mut self.bullets;
        *bullets.counts = *parts.take_one::<Counts>();
        let (piercing, end) = (bullets.counts.piercing as usize, bullets.end());
        bullets.pierced[..piercing].copy_from_slice(Block::take(&mut parts, piercing));
        for column in bullets.words.chunks_exact_mut(bullets.stride.max(1)) {
            column[..end].copy_from_slice(Block::take(&mut parts, end));
        }
        self.log.clear();
    }
}
