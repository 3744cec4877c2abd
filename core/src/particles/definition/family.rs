//! How the layers of an effect are related: a child is emitted by the particles of its parent.

use super::layer::{Emission, Layer};

/// A layer's place in its family. Names are kept as hashes, since sizing looks up parents so often that
/// comparing text would be too slow for a `const`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    pub(crate) name: Option<u64>,
    pub(crate) parent: Option<u64>,
    pub(crate) trigger: Option<Trigger>,
    pub(crate) inherits_color: bool,
}

impl Family {
    pub(crate) const NONE: Self =
        Self { name: None, parent: None, trigger: None, inherits_color: false };
}

/// When a particle emits the [`burst`](Layer::burst) of a layer whose [`parent`](Layer::parent) it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// As it is born.
    Birth,
    /// Each time that it runs into a collider, whatever carried it there. Resting on one is not that.
    Collision,
    /// As its life ends, or a collider kills it. Leaving the bounds, or being replaced, is not that.
    Death,
}

pub(crate) const MAX_GENERATIONS: u8 = 4;

pub(crate) const fn find_layer(layers: &[Layer<'_>], name: u64) -> Option<usize> {
    let mut index = 0;
    while index < layers.len() {
        if matches!(layers[index].family.name, Some(own) if own == name) {
            return Some(index);
        }
        index += 1;
    }
    None
}

pub(crate) const fn is_parent(layers: &[Layer<'_>], index: usize) -> bool {
    let mut other = 0;
    while let (Some(name), true) = (layers[index].family.name, other < layers.len()) {
        if matches!(layers[other].family.parent, Some(parent) if parent == name) {
            return true;
        }
        other += 1;
    }
    false
}

pub(crate) const fn parent_of(layers: &[Layer<'_>], index: usize) -> Option<usize> {
    match layers[index].family.parent {
        Some(name) => find_layer(layers, name),
        None => None,
    }
}

/// How many ancestors a layer has, up to one more than it may.
pub(crate) const fn generation(layers: &[Layer<'_>], mut index: usize) -> u8 {
    let mut count = 0;
    while let (Some(parent), 0..=MAX_GENERATIONS) = (parent_of(layers, index), count) {
        (index, count) = (parent, count + 1);
    }
    count
}

/// What a child layer waits for, unless it is on a timer.
pub(crate) const fn trigger_of(layer: &Layer<'_>) -> Option<Trigger> {
    match (layer.emission, layer.every_micros, layer.family.trigger) {
        (Emission::Burst(_), None, None) => Some(Trigger::Death),
        (Emission::Burst(_), None, trigger) => trigger,
        _ => None,
    }
}
