//! Many ticks of gravity and drag at once.

use crate::math::saturate;
use crate::math::wide::wide_mul;
use crate::particles::state::Physics;

/// What some steps of `v = (v + g) * k; x += v` add up to, with 32 fractional bits:
/// `v` becomes `v * kept + g * sum`, and `x` grows by `v * sum + g * sum_of_sums`.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    pub(crate) steps: u32,
    kept: u128,
    pub(crate) sum: u128,
    sum_of_sums: u128,
}

impl Travel {
    /// By doubling, which unlike the textbook's formula needs no division by a drag that may be 0.
    #[inline(never)]
    pub(crate) fn of(physics: &Physics, steps: u32) -> Self {
        let kept = u128::from(physics.kept_share());
        let mut all = Self { steps: 0, kept: 1 << 32, sum: 0, sum_of_sums: 0 };
        for bit in (0..32 - steps.leading_zeros()).rev() {
            all = all.then(all);
            if steps >> bit & 1 == 1 {
                all = all.then(Self { steps: 1, kept, sum: kept, sum_of_sums: kept });
            }
        }
        all
    }

    #[inline(never)]
    fn then(self, next: Self) -> Self {
        let product = |one: u128, other: u128| wide_mul(one as i128, other as i128) as u128;
        let faded = |amount: u128| (product(self.kept, amount) + (1 << 31)) >> 32;
        Self {
            steps: self.steps + next.steps,
            kept: faded(next.kept),
            sum: self.sum + faded(next.sum),
            sum_of_sums: self.sum_of_sums
                + product(self.sum, next.steps.into())
                + faded(next.sum_of_sums),
        }
    }

    /// The velocity along one axis after these steps, and the way that it has gone.
    pub(crate) fn after(&self, velocity: i32, gravity: i32) -> (i32, i64) {
        let narrow =
            |amount: u128, bits: u32| i64::try_from(amount >> (32 - bits)).unwrap_or(i64::MAX);
        let (kept, sum, sum_of_sums) =
            (narrow(self.kept, 31), narrow(self.sum, 16), narrow(self.sum_of_sums, 16));
        let (velocity, gravity) = (i64::from(velocity), i64::from(gravity));
        let way = velocity.saturating_mul(sum).saturating_add(gravity.saturating_mul(sum_of_sums));
        (saturate(((velocity * kept) >> 31) + (gravity.saturating_mul(sum) >> 16)), way >> 24)
    }
}
