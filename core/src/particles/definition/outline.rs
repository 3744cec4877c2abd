//! What a viewer asks about an effect, to show it well.

use super::layer::Emission;
use super::{Effect, Layer};
use crate::math::Vec2;

impl<'a> Effect<'a> {
    /// Whether any layer shows nothing until its emitter moves.
    #[doc(hidden)]
    pub fn needs_movement(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer.emission, Emission::Distance(_)))
    }

    /// Whether any layer emits until it is stopped.
    pub fn is_endless(&self) -> bool {
        self.layers.iter().any(|layer| layer.family.parent.is_none() && layer.is_endless())
    }

    /// Whether any layer's particles leave by one side of the frame and come back at the other.
    pub(crate) const fn wraps_at_its_sides(&self) -> bool {
        let mut layers = self.layers;
        while let [Layer { wraps, bounds, .. }, others @ ..] = layers {
            let sides = (bounds.min.x.to_bits(), bounds.max.x.to_bits() as i64);
            if *wraps && sides.0 == 0 && sides.1 == (self.frame[0] as i64) << 16 {
                return true;
            }
            layers = others;
        }
        false
    }

    /// Whether the particles of any layer pile up: as discs that [collide](Layer::collide), or as [grains](Layer::grains).
    pub const fn piles_up(&self) -> bool {
        self.kernels.discs.is_some() || self.kernels.grains.is_some()
    }

    /// How many layers it has.
    pub const fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// Whether it has been given a [`capacity`](Self::capacity) or [`spare`](Self::spare) room.
    #[doc(hidden)]
    pub const fn has_own_room(&self) -> bool {
        self.capacity.is_some() || self.spare > 0
    }

    /// As much of that [`spare`](Self::spare) room as it can take.
    #[doc(hidden)]
    pub fn spare_within_limits(&self, spare: u32) -> u32 {
        spare.min((Self::MAX_CAPACITY - self.room()) / super::limits::COUNT.whole[1] as u32)
    }

    /// What was given to [`target`](Self::target).
    pub const fn target_offset(&self) -> Vec2 {
        self.target
    }

    /// Whether it has been [`aimed`](Self::aimed).
    pub const fn is_aimed(&self) -> bool {
        self.kernels.aim.is_some()
    }

    /// Whether the particles of any layer [report](Layer::report) their arrivals.
    #[doc(hidden)]
    pub fn reports_arrivals(&self) -> bool {
        self.layers.iter().any(|layer| layer.reports && layer.arrival().is_some())
    }

    /// For each layer, whether it is born on an endless schedule that takes no notice of the living, who
    /// take none of each other. Such a stream can be cut into stretches of births.
    #[doc(hidden)]
    pub fn streams(&self) -> impl Iterator<Item = bool> {
        self.layers.iter().map(|layer| {
            let root = self.root_of(layer);
            root.is_endless()
                && !matches!(root.emission, Emission::Population(_))
                && root.alive[0] == 0
                && !layer.piles_up()
        })
    }

    /// The seconds after which each layer's bursts and curves over time come again, in millionths.
    #[doc(hidden)]
    pub fn periods(&self) -> impl Iterator<Item = u32> {
        let roots =
            self.layers.iter().filter(|layer| layer.family.parent.is_none() && layer.is_endless());
        roots
            .flat_map(|it| {
                [it.every_micros.unwrap_or(0), it.cycle_micros.saturating_add(it.pause_micros)]
            })
            .filter(|&micros| micros > 0)
    }

    /// The first of the ancestors of `layer`, or itself.
    pub(crate) fn root_of<'s>(&'s self, layer: &'s Layer<'a>) -> &'s Layer<'a> {
        let parent = |child: &&Layer<'a>| {
            self.layers.iter().find(|other| {
                other.family.name.is_some() && other.family.name == child.family.parent
            })
        };
        // An effect that is not valid may have a circle of parents.
        core::iter::successors(Some(layer), parent).take(self.layers.len()).last().unwrap_or(layer)
    }
}
