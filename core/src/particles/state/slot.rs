//! Emitters.

use bytemuck::{Pod, Zeroable};

use super::births::BirthSource;
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;
use crate::sprite::Color;
use crate::store::Generation;

/// An emitter, or room for one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slot {
    pub(crate) generation: Generation,
    pub(crate) stream: Stream,
    /// How many ticks the emitter has run.
    pub(crate) age: u32,
    /// Where the emitter was when the last tick ended.
    pub(crate) position: Vec2,
    /// Where the emitter was when the last step or advance ended, and where it has been moved to since.
    pub(crate) path: [Vec2; 2],
    pub(crate) turn: Angle,
    /// A factor for the rate of births.
    pub(crate) rate: Fx,
    pub(crate) tint: Color,
    pub(crate) scale: Fx,
}

/// An owner holds the index of a slot in this many bits.
const INDEX_BITS: u32 = 14;

impl Slot {
    /// Frees the slot if the emitter has outlived every layer's schedule.
    pub(crate) fn set_age(&mut self, age: u32, last_age: u32) {
        self.age = age;
        if age > last_age {
            self.generation.advance();
        }
    }

    /// Where the emitter is once it has made that much `progress` on its way.
    pub(crate) fn next_position(&self, progress: Fx) -> Vec2 {
        let [from, to] = self.path;
        if progress == Fx::ONE { to } else { from.lerp(to, progress) }
    }

    /// What marks this emitter's particles: its index, and enough of its stream to tell them from
    /// those of the slot's earlier emitters.
    fn owner(&self, index: usize) -> u32 {
        self.stream.0 << INDEX_BITS | index as u32
    }

    /// The index of the emitter that `owner` marks, if that is still there.
    pub(crate) fn of_owner(slots: &[Self], owner: u32) -> Option<usize> {
        let index = owner as usize % (1 << INDEX_BITS);
        let slot = slots.get(index)?;
        (slot.generation.is_live() && slot.owner(index) == owner).then_some(index)
    }

    /// This emitter, which is at `index`, as the layer of that `number` sees it.
    #[inline(always)]
    pub(crate) fn source(&self, index: usize, number: u32, progress: Fx) -> BirthSource {
        let Self { turn, tint, scale, .. } = *self;
        let path = [self.position, self.next_position(progress)];
        BirthSource {
            stream: self.stream.branch(number),
            path,
            owner: self.owner(index),
            turn,
            tint,
            scale,
        }
    }
}

/// What a game can set on an emitter, in effects that use any of it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Control {
    pub(crate) target: Vec2,
    /// A factor for the speed of launches.
    pub(crate) speed: Fx,
}
