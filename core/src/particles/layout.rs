//! Where the state lies in the caller's block.
//!
//! A [`Header`] and the emitters' [`Slot`]s come first, then a [`Region`] for each layer.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::appearance::Sizes;
use super::birth::Launch;
use super::curve::Segment;
use super::layer::{Coloring, Emission};
use super::motion::Motion;
use super::pool::BASIC_COLUMNS;
use super::rich::Needs;
use super::schedule::{Schedule, Track};
use crate::math::{Angle, Fx, Vec2};
use crate::random::{Random, Stream};
use crate::sprite::Color;
use crate::store::{Block, Generation, words_of};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Header {
    pub(super) tick: u64,
    /// How often there was no emitter to fire.
    pub(super) refused: u32,
    /// Gives each emitter its stream.
    pub(super) random: Random,
    pub(super) tick_rate: u32,
    /// 1 from when something is fired until "finished" has been reported.
    pub(super) is_playing: u32,
}

/// An emitter, or room for one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slot {
    pub(super) generation: Generation,
    pub(super) stream: Stream,
    /// In ticks.
    pub(super) age: u32,
    /// Where it was when the last tick ended.
    pub(super) position: Vec2,
    /// Where it was when the last step or advance ended, and where it has been moved to since.
    pub(super) path: [Vec2; 2],
    pub(super) turn: Angle,
    /// A factor, as is the scale.
    pub(super) rate: Fx,
    pub(super) tint: Color,
    pub(super) scale: Fx,
}

pub(super) const fn shared_words(emitters: u32) -> usize {
    words_of::<Header>(1) + words_of::<Slot>(emitters as usize)
}

/// The lengths of the parts of a region. They follow the definition, so a layer pays only for what
/// it uses.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Extent {
    pub(super) capacity: u32,
    emitters: u32,
    /// How long a birth leaves a trace, its descendants included, or [`u32::MAX`] for ever.
    pub(super) lasting_micros: u32,
    size_segments: u8,
    color_segments: u8,
    has_seed: u8,
    has_owner: u8,
    pub(super) needs: Needs,
    pub(super) trail_points: u8,
    /// Those between the seed and the owner.
    rich_columns: u8,
}

impl Extent {
    pub(super) const fn new(layer: &Layer<'_>, capacity: u32, emitters: u32) -> Self {
        let looks_differ = layer.size[0].to_bits() != layer.size[1].to_bits()
            || layer.depth.is_some()
            || !matches!(layer.coloring, Coloring::Plain(_));
        // Populations that share a pool must each count their own.
        let has_owner = matches!(layer.emission, Emission::Population(_)) && emitters > 1;
        Self {
            capacity,
            emitters,
            lasting_micros: u32::MAX,
            size_segments: Segment::count(layer.size_keys.len()) as u8,
            color_segments: Segment::count(layer.color_keys.len()) as u8,
            has_seed: looks_differ as u8,
            has_owner: has_owner as u8,
            needs: Needs::NONE,
            trail_points: 0,
            rich_columns: 0,
        }
    }

    pub(super) const fn enriched(mut self, layer: &Layer<'_>, needs: Needs) -> Self {
        if let Some(trail) = layer.rich.trail {
            self.trail_points = trail.points;
        }
        self.has_seed |= needs.is_rich() as u8;
        self.has_owner |= layer.rich.is_local as u8;
        Self {
            needs,
            rich_columns: (needs.columns() + 2 * self.trail_points as usize) as u8,
            ..self
        }
    }

    pub(super) const fn has_seed(&self) -> bool {
        self.has_seed != 0
    }

    pub(super) const fn has_owner(&self) -> bool {
        self.has_owner != 0
    }

    /// Which of a seed and an owner, in that order, have a column.
    pub(super) const fn extras(&self) -> Range<usize> {
        1 - self.has_seed as usize..1 + self.has_owner as usize
    }

    pub(super) const fn columns(&self) -> usize {
        BASIC_COLUMNS
            + self.has_seed as usize
            + self.rich_columns as usize
            + self.has_owner as usize
    }

    const fn tallies(&self) -> usize {
        if self.has_owner() { self.emitters as usize } else { 0 }
    }

    pub(super) const fn words(&self) -> usize {
        (words_of::<Plan>(1)
            + words_of::<Track>(self.emitters as usize)
            + words_of::<Segment>(self.size_segments as usize + self.color_segments as usize)
            + self.tallies())
        .saturating_add(self.columns().saturating_mul(self.capacity as usize))
    }
}

/// A layer's settings at one tick rate, and how many of its particles are alive.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Plan {
    pub(super) extent: Extent,
    /// The first that a tick reaches: 0, unless one emitter is being prewarmed.
    pub(super) start: u32,
    pub(super) len: u32,
    /// The particles that it has dropped or replaced for lack of room.
    pub(super) dropped: u64,
    pub(super) schedule: Schedule,
    pub(super) launch: Launch,
    pub(super) motion: Motion,
    pub(super) sizes: Sizes,
}

impl Plan {
    pub(super) fn count_dropped(&mut self, count: u64) {
        self.dropped = self.dropped.saturating_add(count);
    }
}

/// All that belongs to one layer.
pub(super) struct Region<B: Block> {
    pub(super) plan: B::Ref<Plan>,
    /// One for each slot.
    pub(super) tracks: B::Ref<[Track]>,
    pub(super) size_curve: B::Ref<[Segment]>,
    pub(super) color_curve: B::Ref<[Segment]>,
    /// Scratch for counting each slot's particles, if they have owners.
    pub(super) tallies: B::Ref<[u32]>,
    pub(super) columns: B::Ref<[u32]>,
}

impl<B: Block> Region<B> {
    /// The region at the front of `block`, whose plan has been written.
    pub(super) fn take(block: &mut B) -> Self {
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
    #[inline(always)]
    pub(super) fn column(&self, index: usize) -> &[u32] {
        &self.columns[index * self.plan.extent.capacity as usize..][..self.plan.len as usize]
    }
}
