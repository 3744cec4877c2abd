//! What a stored value may be. The limits are the builders' own, which the compiler turns into integers.

use crate::limits::{Limit, millionths};
use crate::math::Fx;

/// What fitting an effect to another screen does to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scaling {
    None,
    Length,
    /// A length that shrinks no further than its limit.
    Reach,
    /// A place in the frame, which moves with the origin.
    Place,
    /// A number for each pixel.
    Density,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowed {
    /// The least and the greatest of every number within the value.
    pub(super) range: [i64; 2],
    /// The least and the greatest length of a list.
    pub(super) len: [u16; 2],
    /// Whether the second of a pair may not be less than the first.
    pub(super) is_ordered: bool,
    pub(super) scaling: Scaling,
}

/// All that the type holds.
pub(super) const ANY: Allowed = between(i64::MIN, i64::MAX);

pub(super) const fn between(min: i64, max: i64) -> Allowed {
    Allowed { range: [min, max], len: [0; 2], is_ordered: false, scaling: Scaling::None }
}

/// Of a whole number.
pub(super) const fn count(limit: &Limit) -> Allowed {
    between(limit.min() as i64, limit.max() as i64)
}

/// Of an [`Fx`].
pub(super) const fn fixed(limit: &Limit) -> Allowed {
    between(Fx::new(limit.min()).to_bits() as i64, Fx::new(limit.max()).to_bits() as i64)
}

/// Of a number in millionths.
pub(super) const fn micros(limit: &Limit) -> Allowed {
    between(millionths(limit.min()) as i64, millionths(limit.max()) as i64)
}

/// Of an [`Fx`] in px, px/s or px/s².
pub(super) const fn length(limit: &Limit) -> Allowed {
    fixed(limit).scales(Scaling::Length)
}

impl Allowed {
    pub(super) const fn ordered(self) -> Self {
        Self { is_ordered: true, ..self }
    }

    pub(super) const fn scales(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Of a list of such values, as long as `limit` says.
    pub(super) const fn list(self, limit: &Limit) -> Self {
        Self { len: [limit.min() as u16, limit.max() as u16], ..self }
    }

    /// Of a list of up to that many such values.
    pub(super) const fn up_to(self, most: u16) -> Self {
        Self { len: [0, most], ..self }
    }

    pub(super) const fn has(&self, number: i64) -> bool {
        self.range[0] <= number && number <= self.range[1]
    }
}
