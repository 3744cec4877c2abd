//! What gets linked. This is the one place that gives an effect its kernels.
//!
//! The compiler runs [`Effect::new`] for a `const`, and keeps only the pointers that end up in it. So a
//! firmware has the code of just the features that its layers use. Forces, colliders, areas, shapes and
//! blends go one step further: each constructor points to its own kernel.

use crate::particles::definition::{Effect, GeneralKernels, Kernels, Layer};
use crate::particles::looks::{color, general, glow, trail};
use crate::particles::motion;
use crate::particles::motion::{collider, depth, forces, heading, integrate, local_space};
use crate::particles::sizing::needs_of;
use crate::particles::spawn::{family, spawner, whole_ticks};
use crate::particles::state::{Needs, shift_optional_columns};

impl<'a> Effect<'a> {
    /// The effect of these layers. Make it a `const`, and only the features that they use are linked.
    pub const fn new(layers: &'a [Layer<'a>]) -> Self {
        let (mut effect, mut rest) = (Self::unlinked(layers), layers);
        while let [layer, others @ ..] = rest {
            link(&mut effect.kernels, layer);
            rest = others;
        }
        effect
    }

    /// Lets each emitter have its own [`tint`](crate::Particles::set_tint) and
    /// [`scale`](crate::Particles::set_scale), for at most 12 bytes more a particle.
    pub const fn adjustable(mut self) -> Self {
        (self.is_adjustable, self.kernels.general) = (true, Some(GENERAL));
        self
    }
}

/// Adds the kernels that the final settings of `layer` call for.
const fn link(kernels: &mut Kernels, layer: &Layer<'_>) {
    let needs = needs_of(layer);
    if needs.takes_general_path() {
        kernels.general = Some(GENERAL);
    }
    if layer.family.parent.is_some() {
        kernels.families = Some(family::KERNELS);
    }
    if layer.family.inherits_color {
        kernels.birth_color = Some(color::birth_color);
    }
    if layer.is_whole_ticks {
        kernels.whole_ticks = Some(whole_ticks::emit_early);
    }
    if layer.depth.is_some() {
        kernels.depth = Some(depth::step_with_depth);
    }
    if layer.is_local {
        kernels.local_space = Some(local_space::follow_emitters);
    }
    if !layer.forces.is_empty() {
        kernels.forces = Some(forces::KERNELS);
    }
    if !layer.colliders.is_empty() {
        kernels.colliders = Some(collider::KERNELS);
    }
    if needs.has(Needs::HEADING) {
        kernels.heading = Some(heading::KERNELS);
    }
    if layer.trail.is_some() {
        kernels.trail = Some(trail::KERNELS);
    }
    if layer.glow.is_some() {
        kernels.glow = Some(glow::list);
    }
}

pub(crate) const GENERAL: &GeneralKernels = &GeneralKernels {
    words: |effect| effect.words_as::<true>(),
    for_each_extent: |effect, visit| effect.for_each_extent_as::<true>(visit),
    spawn: spawner::spawn_general,
    begin_step: motion::begin_step,
    advance: integrate::advance,
    list: general::list,
    shift_origin: shift_optional_columns,
};
