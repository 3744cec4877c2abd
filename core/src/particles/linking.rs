//! What gets linked. This is the one place that gives an effect its kernels.
//!
//! The compiler runs [`Effect::new`] for a `const`, and keeps only the pointers that end up in it. So a
//! firmware has the code of just the features that its layers use. Forces, colliders, areas, shapes and
//! blends go one step further: each constructor points to its own kernel.

use core::fmt;

use crate::particles::definition::{Effect, GeneralKernels, Kernels, Layer};
use crate::particles::looks::{self, adjust, color, glow, order, pixelate, strand, trail};
use crate::particles::motion;
use crate::particles::motion::{
    collider, curves, depth, discs, forces, grains, heading, local_space, start_age, target, wrap,
};
use crate::particles::sizing::needs_of;
use crate::particles::spawn::{cycle, early, events, family, placement, spawner, timing};
use crate::particles::state::{Needs, shift_optional_columns};

impl<'a> Effect<'a> {
    /// The effect of these layers. Make it a `const`, and only the features that they use are linked.
    pub const fn new(layers: &'a [Layer<'a>]) -> Self {
        Self::linked_from(&Kernels::ALL, layers).0
    }

    /// The same with only the kernels `at_hand`, and a feature that it then lacks.
    pub(crate) const fn linked_from(
        at_hand: &Kernels,
        layers: &'a [Layer<'a>],
    ) -> (Self, Option<Feature>) {
        let (mut effect, mut rest, mut lacking) = (Self::unlinked(layers), layers, None);
        while let [layer, others @ ..] = rest {
            effect.kernels.link(layer, at_hand, &mut lacking);
            rest = others;
        }
        effect.has_controls = effect.has_target();
        (effect, lacking)
    }

    /// Lets each emitter have its own [`tint`](crate::Particles::set_tint),
    /// [`speed`](crate::Particles::set_speed_factor) and
    /// [`scale`](crate::Particles::set_scale), for at most 12 bytes more a particle.
    pub const fn adjustable(mut self) -> Self {
        (self.is_adjustable, self.kernels.general) = (true, Some(GENERAL));
        self.has_controls = true;
        self
    }

    /// For layers that are changed after they were linked.
    pub(crate) const fn with_general_path(mut self) -> Self {
        self.kernels.general = Some(GENERAL);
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
    pub const fn pixelated(self) -> Self {
        self.pixelated_from(&Kernels::ALL)
    }

    pub(crate) const fn pixelated_from(mut self, at_hand: &Kernels) -> Self {
        self.kernels.pixelate = at_hand.pixelate;
        self.kernels.general = Some(GENERAL);
        self
    }
}

/// A part of the engine that a firmware which loads files can [do without](crate::compiled::Features).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Feature {
    /// `texture`.
    Textures,
    /// The shapes `ring`, `halo`, `triangle`, `star`, `flower`, `snowflake`, `petal` and `leaf`.
    Figures,
    /// `trail`, `ribbon` and `beam`.
    Lines,
    /// `align`, `stretch` and the shape `streak`.
    Streaks,
    /// `pixelated`.
    PixelArt,
    /// What needs a game: `report`, `game_force` and `world` colliders.
    Game,
    /// `path` and `bezier`.
    Paths,
    /// Every other force.
    Forces,
    /// Every other collider.
    Colliders,
    /// `whole_ticks`, `first_burst`, `alive` and `start_age`, which imported effects use.
    Imports,
    /// `depth`.
    Depth,
    /// `collide`.
    Discs,
    /// `hue_variance`, and the curves over a life or over time, but for those of `color`, `size` and `rate`.
    Curves,
}

impl Feature {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Textures,
        Self::Figures,
        Self::Lines,
        Self::Streaks,
        Self::PixelArt,
        Self::Game,
        Self::Paths,
        Self::Forces,
        Self::Colliders,
        Self::Imports,
        Self::Depth,
        Self::Discs,
        Self::Curves,
    ];
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Textures => "a `texture`",
            Self::Figures => "a figure as its `shape`",
            Self::Lines => "a `trail`, `ribbon` or `beam`",
            Self::Streaks => "`align`, `stretch` or a `streak`",
            Self::PixelArt => "`pixelated`",
            Self::Game => "`report`, `game_force` or a `world` collider",
            Self::Paths => "a `path` or `bezier`",
            Self::Forces => "a force",
            Self::Colliders => "`colliders`",
            Self::Imports => "`whole_ticks`, `first_burst`, `alive` or `start_age`",
            Self::Depth => "`depth`",
            Self::Discs => "`collide`",
            Self::Curves => "a curve or `hue_variance`",
        })
    }
}

/// Each row has a kernel, any [`Feature`] that it is part of, and when a `layer` with those `needs` calls for it.
macro_rules! kernels {
    (|$layer:ident, $needs:ident| $($field:ident $(of $feature:ident)? = $kernel:expr, if $is_used:expr;)*) => {
        impl Kernels {
            pub(crate) const ALL: Self = Self {
                $($field: Some($kernel),)*
                aim: Some(target::aim),
                pixelate: Some(pixelate::pixelate),
            };

            pub(crate) const fn without(mut self, feature: Feature) -> Self {
                $($(if matches!(feature, Feature::$feature) {
                    self.$field = None;
                })?)*
                if matches!(feature, Feature::PixelArt) {
                    self.pixelate = None;
                }
                self
            }

            /// Adds the kernels that the final settings of a layer call for.
            const fn link(&mut self, $layer: &Layer<'_>, at_hand: &Self, lacking: &mut Option<Feature>) {
                let $needs = needs_of($layer);
                $(if $is_used {
                    self.$field = at_hand.$field;
                    $(if self.$field.is_none() {
                        *lacking = Some(Feature::$feature);
                    })?
                })*
            }
        }
    };
}

kernels! {
    |layer, needs|
    general = GENERAL, if needs.takes_general_path() || layer.reports;
    // Births.
    emit_early of Imports = early::emit, if early::is_used(layer);
    start_age of Imports = start_age::apply, if start_age::is_used(layer);
    retime = timing::retime, if timing::is_used(layer);
    end_spent = timing::end_spent, if layer.total != u32::MAX;
    placement = placement::apply, if layer.placement.is_used();
    birth_curves of Curves = cycle::apply, if cycle::is_used(layer);
    families = family::KERNELS, if layer.family.parent.is_some() || layer.reports;
    birth_color = color::birth_color, if layer.family.inherits_color;
    report of Game = events::KERNELS, if layer.reports;
    // Motion.
    depth of Depth = depth::step_with_depth, if layer.depth.is_some();
    local_space = local_space::follow_emitters, if layer.is_local;
    target = target::follow, if needs.has(Needs::TARGET);
    forces = forces::KERNELS, if !layer.forces.is_empty();
    force_curves of Curves = curves::apply_force, if curves::bend_forces(layer);
    game_force of Game = target::apply_game_force, if layer.game_force.is_some();
    motion_curves of Curves = curves::KERNELS, if curves::bend_the_step(layer);
    colliders = collider::KERNELS, if !layer.colliders.is_empty();
    discs of Discs = discs::KERNELS, if layer.discs.is_some();
    grains = grains::step, if layer.has_grains();
    wrap = wrap::wrap, if layer.wraps;
    hold of Forces = forces::seek::hold, if layer.arrival().is_some();
    heading of Streaks = heading::KERNELS, if needs.has(Needs::HEADING);
    // Looks.
    adjust_sprites of Curves = adjust::adjust, if adjust::is_used(layer);
    trail of Lines = trail::KERNELS, if layer.trail.is_some();
    glow = glow::list, if layer.glow.is_some();
    strand of Lines = strand::list, if layer.strand.is_some();
    reverse = order::list_reversed, if layer.is_oldest_on_top;
}

const GENERAL: &GeneralKernels = &GeneralKernels {
    words: |effect| effect.words_as::<true>(),
    for_each_extent: |effect, visit| effect.for_each_extent_as::<true>(visit),
    spawn: spawner::spawn_general,
    step: motion::step_general,
    list: looks::list_general,
    shift_origin: shift_optional_columns,
};
