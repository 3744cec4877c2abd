//! What gets linked. This is the one place that gives an effect its kernels.
//!
//! The compiler runs [`Effect::new`] for a `const`, and keeps only the pointers that end up in it. So a
//! firmware has the code of just the features that its layers use. Forces, colliders, areas, shapes and
//! blends go one step further: each constructor points to its own kernel.

use crate::particles::definition::{Effect, GeneralKernels, Kernels, Layer};
use crate::particles::looks::{self, adjust, color, glow, order, pixelate, strand, trail};
use crate::particles::motion;
use crate::particles::motion::{
    collider, curves, depth, discs, forces, heading, local_space, target, wrap,
};
use crate::particles::sizing::needs_of;
use crate::particles::spawn::{cycle, events, family, placement, spawner, timing, whole_ticks};
use crate::particles::state::{Needs, shift_optional_columns};

impl<'a> Effect<'a> {
    /// The effect of these layers. Make it a `const`, and only the features that they use are linked.
    pub const fn new(layers: &'a [Layer<'a>]) -> Self {
        let (mut effect, mut rest) = (Self::unlinked(layers), layers);
        while let [layer, others @ ..] = rest {
            link(&mut effect.kernels, layer);
            rest = others;
        }
        effect.has_controls = effect.has_target();
        effect
    }

    /// Lets each emitter have its own [`tint`](crate::Particles::set_tint),
    /// [`speed`](crate::Particles::set_speed_factor) and
    /// [`scale`](crate::Particles::set_scale), for at most 12 bytes more a particle.
    pub const fn adjustable(mut self) -> Self {
        (self.is_adjustable, self.kernels.general) = (true, Some(GENERAL));
        self.has_controls = true;
        self
    }

    /// Keeps each emitter [turned](crate::Particles::set_turn) to its [target](crate::Particles::set_target),
    /// so that a direction of 0 leads there.
    pub const fn aimed(mut self) -> Self {
        self.kernels.aim = Some(target::aim);
        self.has_controls = true;
        self
    }

    /// Draws everything with hard edges on whole pixels, for pixel art. A sprite's colour and opacity stay.
    pub const fn pixelated(mut self) -> Self {
        self.kernels.pixelate = Some(pixelate::pixelate);
        self.kernels.general = Some(GENERAL);
        self
    }
}

/// Adds the kernels that the final settings of `layer` call for.
const fn link(kernels: &mut Kernels, layer: &Layer<'_>) {
    let needs = needs_of(layer);
    macro_rules! link {
        ($($field:ident = $kernel:expr, if $is_used:expr;)*) => {$(
            if $is_used {
                kernels.$field = Some($kernel);
            }
        )*};
    }
    link! {
        general = GENERAL, if needs.takes_general_path() || layer.reports;
        // Births.
        whole_ticks = whole_ticks::emit_early, if layer.is_whole_ticks;
        retime = timing::retime, if timing::is_used(layer);
        end_spent = timing::end_spent, if layer.total != u32::MAX;
        placement = placement::apply, if layer.placement.is_used();
        birth_curves = cycle::apply, if cycle::is_used(layer);
        families = family::KERNELS, if layer.family.parent.is_some() || layer.reports;
        birth_color = color::birth_color, if layer.family.inherits_color;
        report = events::report, if layer.reports;
        report_collision = events::report_collision, if layer.reports;
        // Motion.
        depth = depth::step_with_depth, if layer.depth.is_some();
        local_space = local_space::follow_emitters, if layer.is_local;
        target = target::follow, if needs.has(Needs::TARGET);
        forces = forces::KERNELS, if !layer.forces.is_empty();
        force_curves = curves::apply_force, if curves::bend_forces(layer);
        game_force = target::apply_game_force, if layer.game_force.is_some();
        motion_curves = curves::KERNELS, if curves::bend_the_step(layer);
        colliders = collider::KERNELS, if !layer.colliders.is_empty();
        discs = discs::KERNELS, if layer.discs.is_some();
        wrap = wrap::wrap, if layer.wraps;
        hold = forces::seek::hold, if layer.arrival().is_some();
        heading = heading::KERNELS, if needs.has(Needs::HEADING);
        // Looks.
        adjust_sprites = adjust::adjust, if adjust::is_used(layer);
        trail = trail::KERNELS, if layer.trail.is_some();
        glow = glow::list, if layer.glow.is_some();
        strand = strand::list, if layer.strand.is_some();
        reverse = order::list_reversed, if layer.is_oldest_on_top;
    }
}

const GENERAL: &GeneralKernels = &GeneralKernels {
    words: |effect| effect.words_as::<true>(),
    for_each_extent: |effect, visit| effect.for_each_extent_as::<true>(visit),
    spawn: spawner::spawn_general,
    step: motion::step_general,
    list: looks::list_general,
    shift_origin: shift_optional_columns,
};
