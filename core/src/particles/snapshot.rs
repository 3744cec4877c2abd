//! The state of an effect as a hash, and as a snapshot.

use super::layout::{Header, Region, Slot};
use super::motion::Motion;
use super::schedule::Track;
use super::simulation::{Simulation, layers};
use crate::store::{Block, Checksum, Saved, as_words};

fn live(slots: &[Slot]) -> impl Iterator<Item = usize> {
    (0..slots.len()).filter(|&index| slots[index].generation.is_live())
}

impl Simulation<'_, &[u32]> {
    /// Covers what decides the future, and nothing that only says where it is kept.
    pub(super) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::new();
        checksum.record(self.header);
        for slot in live(self.slots).map(|index| &self.slots[index]) {
            checksum.words(&[slot.stream.0, slot.age]);
            checksum.record(&[slot.position, slot.path[0], slot.path[1]]);
            checksum.words(&[slot.turn.to_bits(), slot.tint.packed() as u32]);
            checksum.record(&[slot.rate, slot.scale]);
        }
        for (_, region) in layers(self.effect, self.regions) {
            checksum.word(region.plan.len);
            checksum.record(&{ region.plan.dropped });
            checksum.record(&region.plan.motion);
            live(self.slots).for_each(|index| checksum.record(&region.tracks[index]));
            let extent = region.plan.extent;
            for column in 0..extent.columns() - usize::from(extent.has_owner()) {
                checksum.words(region.column(column));
            }
        }
        checksum.finish()
    }
}

impl Saved for Simulation<'_, &[u32]> {
    fn shape(&self) -> u64 {
        let mut shape = Checksum::new();
        shape.word(self.header.tick_rate);
        for (_, Region { plan, size_curve, color_curve, .. }) in layers(self.effect, self.regions) {
            shape.record(&plan.extent);
            shape.record(&plan.schedule);
            shape.record(&plan.launch);
            shape.record(&plan.sizes);
            size_curve.iter().chain(color_curve).for_each(|segment| shape.record(segment));
        }
        shape.finish()
    }

    fn parts(&self, visit: &mut dyn FnMut(&[u32])) {
        visit(as_words(self.header));
        visit(bytemuck::cast_slice(self.slots));
        for (_, region) in layers(self.effect, self.regions) {
            visit(&[region.plan.len]);
            visit(bytemuck::cast_slice(&[region.plan.dropped]));
            visit(as_words(&region.plan.motion));
            live(self.slots).for_each(|index| visit(as_words(&region.tracks[index])));
            (0..region.plan.extent.columns()).for_each(|column| visit(region.column(column)));
        }
    }
}

impl Simulation<'_, &mut [u32]> {
    /// Takes over the parts of a snapshot that has been unsealed.
    pub(super) fn restore(&mut self, mut parts: &[u32]) {
        *self.header = *parts.take_one::<Header>();
        self.slots.copy_from_slice(Block::take(&mut parts, self.slots.len()));
        for (_, region) in layers(self.effect, &mut *self.regions) {
            region.plan.len = *parts.take_one();
            region.plan.dropped = bytemuck::cast(*parts.take_one::<[u32; 2]>());
            region.plan.motion = *parts.take_one::<Motion>();
            live(self.slots).for_each(|index| region.tracks[index] = *parts.take_one::<Track>());
            let (len, capacity) = (region.plan.len as usize, region.plan.extent.capacity as usize);
            for column in region.columns.chunks_exact_mut(capacity.max(1)) {
                column[..len].copy_from_slice(Block::take(&mut parts, len));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::particles::simulation::lay_out;
    use crate::{Effect, Fx, Layer, Vec2};

    proptest! {
        #[test]
        fn the_checksum_notices_one_flipped_bit(
            (column, particle, bit) in (0..7_usize, 0..20_usize, 0..32_u32),
            ticks in 1..30_u32,
        ) {
            const EFFECT: Effect = Effect::new(&[Layer::new().burst(20).color_random()]);
            let mut block = [0; EFFECT.words()];
            lay_out(&EFFECT, &mut block, 60).unwrap();
            let mut simulation = Simulation::open(&EFFECT, &mut block[..]);
            simulation.fire(Vec2::ZERO);
            simulation.run(ticks, [Fx::ZERO; 2]);
            let checksum = |block: &[u32]| Simulation::open(&EFFECT, block).checksum();
            let before = checksum(&block);
            let region = Region::take(&mut Simulation::open(&EFFECT, &mut block[..]).regions);
            region.columns[column * EFFECT.room() as usize + particle] ^= 1_u32 << bit;
            prop_assert_ne!(checksum(&block), before);
        }
    }
}
