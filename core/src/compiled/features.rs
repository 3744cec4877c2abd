//! What a loader links. A file could name anything, so by default that is the whole engine.

use super::schema::{COLLIDERS, FORCES, SHAPES};
use crate::particles::definition::Kernels;
use crate::particles::linking::Feature;
use crate::particles::{Collider, Force};
use crate::sprite::Shape;

/// The features that files may use, for a firmware that lacks the flash for all. Make it a `static`, and give it to
/// [`Compiled::effect_with`](super::Compiled::effect_with). A file that uses another is refused by name.
///
/// ```
/// use pyrotick::compiled::{Feature, Features};
///
/// static FEATURES: Features = Features::ALL.without(Feature::Textures).without(Feature::Figures);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Features {
    pub(super) kernels: Kernels,
    pub(super) shapes: Kinds<Shape<'static>, { SHAPES.len() }>,
    pub(super) forces: Kinds<Force<'static>, { FORCES.len() }>,
    pub(super) colliders: Kinds<Collider, { COLLIDERS.len() }>,
}

/// Each kind of something, in the order of their numbers, or else the feature that it was left out with.
pub(super) type Kinds<T, const N: usize> = [Result<T, Feature>; N];

/// The kinds in a `table` of the schema, whose rows start with a kind and its feature.
macro_rules! all {
    ($table:ident) => {{
        let (mut kinds, mut index) = ([Ok($table[0].0); $table.len()], 0);
        while index < kinds.len() {
            (kinds[index], index) = (Ok($table[index].0), index + 1);
        }
        kinds
    }};
}

macro_rules! leave_out {
    ($feature:ident, $kinds:expr, $table:ident) => {
        let mut index = 0;
        while index < $kinds.len() {
            if matches!($table[index].1, Some(own) if own as u8 == $feature as u8) {
                $kinds[index] = Err($feature);
            }
            index += 1;
        }
    };
}

impl Features {
    /// Every feature.
    pub const ALL: Self = Self {
        kernels: Kernels::ALL,
        shapes: all!(SHAPES),
        forces: all!(FORCES),
        colliders: all!(COLLIDERS),
    };

    /// For reading what has no effect in it.
    pub(super) const NONE: Self = Self {
        kernels: Kernels::NONE,
        shapes: [Err(Feature::Figures); _],
        forces: [Err(Feature::Forces); _],
        colliders: [Err(Feature::Colliders); _],
    };

    /// These, less one.
    pub const fn without(mut self, feature: Feature) -> Self {
        self.kernels = self.kernels.without(feature);
        leave_out!(feature, self.shapes, SHAPES);
        leave_out!(feature, self.forces, FORCES);
        leave_out!(feature, self.colliders, COLLIDERS);
        self
    }
}
