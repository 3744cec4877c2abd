//! Where the state lies in the caller's block.
//!
//! A [`Header`] and the emitters' [`Slot`]s come first, then a [`Region`] for each layer.

use bytemuck::{Pod, Zeroable};

use super::columns::Needs;
use super::physics::shifted;
use super::plan::{Extent, Plan, Segment, Track};
use super::slot::{Control, Slot};
use crate::math::Vec2;
use crate::random::Random;
use crate::store::{Block, words_of};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Header {
    pub(crate) tick: u64,
    /// How often there was no emitter to fire.
    pub(crate) refused: u32,
    /// Gives each emitter its stream.
    pub(crate) random: Random,
    pub(crate) tick_rate: u32,
    /// 1 from when something is fired until "finished" has been reported.
    pub(crate) is_playing: u32,
}

pub(crate) const fn shared_words(emitters: u32) -> usize {
    words_of::<Header>(1) + words_of::<Slot>(emitters as usize)
}

/// A view of all the state in a block.
pub(crate) struct State<B: Block> {
    pub(crate) header: B::Ref<Header>,
    pub(crate) slots: B::Ref<[Slot]>,
    /// A [`Control`] for each slot, if the effect has them, and then any events.
    pub(crate) extras: B::Ref<[u32]>,
    pub(crate) control_words: usize,
    pub(crate) regions: B,
    pub(crate) layer_count: usize,
}

impl<B: Block> State<B> {
    pub(crate) fn controls(&self) -> &[Control] {
        bytemuck::cast_slice(&self.extras[..self.control_words])
    }
}

impl State<&mut [u32]> {
    pub(crate) fn controls_mut(&mut self) -> &mut [Control] {
        bytemuck::cast_slice_mut(&mut self.extras[..self.control_words])
    }
}

/// The first `count` regions of `block`.
pub(crate) fn regions<B: Block>(count: usize, mut block: B) -> impl Iterator<Item = Region<B>> {
    (0..count).map(move |_| Region::take(&mut block))
}

/// All that belongs to one layer.
pub(crate) struct Region<B: Block> {
    pub(crate) plan: B::Ref<Plan>,
    /// One for each slot.
    pub(crate) tracks: B::Ref<[Track]>,
    pub(crate) size_curve: B::Ref<[Segment]>,
    pub(crate) color_curve: B::Ref<[Segment]>,
    /// Scratch for counting each slot's particles, if they have owners.
    pub(crate) tallies: B::Ref<[u32]>,
    pub(crate) columns: B::Ref<[u32]>,
}

impl<B: Block> Region<B> {
    /// The region at the front of `block`, whose plan has been written.
    pub(crate) fn take(block: &mut B) -> Self {
        let plan = block.take_one::<Plan>();
        let extent = plan.extent;
        Self {
            plan,
            tracks: block.take(extent.emitters as usize),
            size_curve: block.take(extent.size_segments.into()),
            color_curve: block.take(extent.color_segments.into()),
            tallies: block.take(extent.tallies()),
            columns: block.take(extent.columns() * extent.capacity as usize),
        }
    }

    /// One column of the live particles.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn column(&self, index: usize) -> &[u32] {
        &self.columns[index * self.plan.extent.capacity as usize..][..self.plan.len as usize]
    }
}

/// Moves the places in the optional columns and the trails to a new origin.
pub(crate) fn shift_optional_columns(region: &mut Region<&mut [u32]>, origin: Vec2) {
    let Extent { needs, capacity, trail_points, .. } = region.plan.extent;
    let trail = (0..usize::from(trail_points)).map(|point| needs.first_trail_column() + 2 * point);
    for first in [Needs::ORIGIN, Needs::PREVIOUS, Needs::TARGET]
        .into_iter()
        .filter_map(|need| needs.index_of(need))
        .chain(trail)
    {
        for (column, by) in (first..).zip(origin.to_bits()) {
            for place in
                &mut region.columns[column * capacity as usize..][..region.plan.len as usize]
            {
                *place = shifted(*place as i32, by) as u32;
            }
        }
    }
}
