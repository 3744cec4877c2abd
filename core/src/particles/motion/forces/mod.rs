//! Forces. Each file has the constructor of one, with its limits and columns, and its kernel.
//!
//! A force either accelerates particles, or carries them along as wind does and leaves their own
//! velocities alone.

mod central;
mod gusts;
mod orbit;
mod path;
mod point;
pub(crate) mod seek;
mod speed_limit;
mod sway;
mod turbulence;
mod vortex;

use crate::math::Fx;
use crate::particles::definition::{
    BakedLayer, Depth, Force, ForceContext, Layer, MotionKernels, Occasion, Scope, limits,
};
use crate::particles::lane_math::Purpose;
use crate::particles::state::{
    CLOCK_BITS, MAX_GRAVITY, MAX_SPEED, Needs, Physics, Pool, X, per_tick, turn_per_count,
};
use crate::simd::Lanes;

/// # Forces
impl<'a> Layer<'a> {
    /// Lets up to 16 forces act, first to last.
    pub const fn forces(mut self, forces: &'a [Force<'a>]) -> Self {
        self.first_problem.note("forces", limits::FORCES.check_len(forces.len()));
        let mut rest = forces;
        while let [force, others @ ..] = rest {
            self.first_problem.note(force.kind.name, force.problem);
            rest = others;
        }
        self.forces = forces;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let (mut needs, mut forces) = (Needs::NONE, layer.forces);
    while let [force, others @ ..] = forces {
        (needs, forces) = (needs.and(force.needs).and(Needs::GENERAL_PATH), others);
    }
    if layer.area.is_point()
        && !layer.placement.is_used()
        && matches!(layer.offset.to_bits(), [0, 0])
    {
        needs = needs.without(Needs::CENTRE);
    }
    // A parent is never turned.
    if layer.family.parent.is_some() { needs.without(Needs::TURN) } else { needs }
}

pub(crate) const KERNELS: &MotionKernels = &MotionKernels {
    on_step: |baked, pool| apply_all(baked, pool, Occasion::Step),
    on_birth: place_newborn,
};

fn apply_all(baked: &BakedLayer<'_>, pool: &mut Pool<'_>, occasion: Occasion) {
    let (needs, depth) = (baked.extent.needs, baked.layer.depth);
    let Physics { gravity, shift, .. } = *baked.physics;
    let Scope { tick, tick_rate, .. } = *baked.scope;
    for (purpose, force) in (Purpose::FirstForce as u32..).step_by(4).zip(baked.layer.forces) {
        if force.kind.places || occasion == Occasion::Step {
            let context =
                ForceContext { needs, tick, tick_rate, purpose, gravity, depth, shift, occasion };
            match baked.kernels().force_curves {
                Some(apply_with_curve) => apply_with_curve(baked, force, pool, &context),
                None => (force.kind.apply)(force, pool, &context),
            }
        }
    }
}

/// Puts newborn particles on their paths and orbits, both now and a tick ago.
fn place_newborn(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let Some(previous) = baked.extent.needs.index_of(Needs::PREVIOUS) else { return };
    if baked.layer.forces.iter().any(|force| force.kind.places) {
        apply_all(baked, pool, Occasion::Birth);
        pool.swap_pairs(X, previous);
        apply_all(baked, pool, Occasion::BeforeBirth);
        pool.swap_pairs(X, previous);
    }
}

impl ForceContext {
    /// px/s² as Q8.24 pixels a tick².
    pub(crate) fn acceleration(&self, value: Fx) -> i32 {
        let limit = i64::from(MAX_GRAVITY);
        per_tick(value, self.tick_rate * self.tick_rate).clamp(-limit, limit) as i32
    }

    /// px/s as Q8.24 pixels a tick.
    pub(crate) fn speed(&self, value: Fx) -> i32 {
        per_tick(value, self.tick_rate).clamp((-MAX_SPEED).into(), MAX_SPEED.into()) as i32
    }

    /// The angle that something which turns this often a second has come to.
    pub(crate) fn phase(&self, turns_per_second: Fx) -> i32 {
        let per_tick =
            turn_per_count(turns_per_second * 360, self.tick_rate).wrapping_shl(CLOCK_BITS);
        per_tick.wrapping_mul(self.tick as i32)
    }
}

/// `amount`, less for particles that are farther back.
#[inline(always)]
pub(crate) fn at_depth<L: Lanes>(amount: L, depth: &Option<Depth>, seed: L) -> L {
    match depth {
        Some(depth) => amount.scale(depth.nearness(seed)),
        None => amount,
    }
}
