//! The state of an effect as a hash, and as a snapshot.

use super::layout::{Header, Region, State, regions};
use super::physics::Physics;
use super::plan::Track;
use super::slot::Slot;
use crate::store::{Block, Checksum, Saved, as_words};

fn live(slots: &[Slot]) -> impl Iterator<Item = usize> {
    (0..slots.len()).filter(|&index| slots[index].generation.is_live())
}

impl State<&[u32]> {
    /// Covers what decides the future, and nothing that only says where it is kept.
    pub(crate) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::new();
        checksum.record(self.header);
        for slot in live(self.slots).map(|index| &self.slots[index]) {
            checksum.words(&[slot.stream.0, slot.age]);
            checksum.record(&[slot.position, slot.path[0], slot.path[1]]);
            checksum.words(&[slot.turn.to_bits(), slot.tint.packed() as u32]);
            checksum.record(&[slot.rate, slot.scale]);
        }
        for control in live(self.slots).filter_map(|index| self.controls().get(index)) {
            checksum.record(control);
        }
        for region in regions(self.layer_count, self.regions) {
            checksum.word(region.plan.len);
            checksum.record(&{ region.plan.dropped });
            checksum.record(&region.plan.physics);
            live(self.slots).for_each(|index| checksum.record(&region.tracks[index]));
            let extent = region.plan.extent;
            for column in 0..extent.columns() - usize::from(extent.has_owner()) {
                checksum.words(region.column(column));
            }
        }
        checksum.finish()
    }
}

impl Saved for State<&[u32]> {
    fn shape(&self) -> u64 {
        let mut shape = Checksum::new();
        shape.words(&[self.header.tick_rate, self.control_words as u32]);
        for Region { plan, size_curve, color_curve, .. } in regions(self.layer_count, self.regions)
        {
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
        visit(bytemuck::cast_slice(self.controls()));
        for region in regions(self.layer_count, self.regions) {
            visit(&[region.plan.len]);
            visit(bytemuck::cast_slice(&[region.plan.dropped]));
            visit(as_words(&region.plan.physics));
            live(self.slots).for_each(|index| visit(as_words(&region.tracks[index])));
            (0..region.plan.extent.columns()).for_each(|column| visit(region.column(column)));
        }
    }
}

impl State<&mut [u32]> {
    /// Takes over the parts of a snapshot that has been unsealed.
    pub(crate) fn restore(&mut self, mut parts: &[u32]) {
        *self.header = *parts.take_one::<Header>();
        self.slots.copy_from_slice(Block::take(&mut parts, self.slots.len()));
        let (controls, events) = self.extras.split_at_mut(self.control_words);
        controls.copy_from_slice(Block::take(&mut parts, controls.len()));
        events.fill(0);
        for region in regions(self.layer_count, &mut *self.regions) {
            region.plan.len = *parts.take_one();
            region.plan.dropped = bytemuck::cast(*parts.take_one::<[u32; 2]>());
            region.plan.physics = *parts.take_one::<Physics>();
            live(self.slots).for_each(|index| region.tracks[index] = *parts.take_one::<Track>());
            let (len, capacity) = (region.plan.len as usize, region.plan.extent.capacity as usize);
            for column in region.columns.chunks_exact_mut(capacity.max(1)) {
                column[..len].copy_from_slice(Block::take(&mut parts, len));
            }
        }
    }
}
