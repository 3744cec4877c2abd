//! What an effect is, as plain data that can be a `const`.
//!
//! The settings of a layer are declared here. Their builders lie in the other topics, each beside the
//! kernel that obeys it.

mod animation;
mod area;
mod collider;
mod curve;
mod cycles;
pub mod defaults;
mod effect;
mod family;
mod force;
mod kernels;
mod layer;
pub mod limits;
mod looks;
mod outline;
mod placement;
mod validation;
mod world;

pub(crate) use self::animation::CURVE_END;
pub use self::animation::{Curve, CurveKey, Property};
pub use self::area::Area;
pub(crate) use self::area::AreaForm;
pub use self::collider::Collider;
pub(crate) use self::collider::{ColliderKind, Contact, Response, Surroundings};
pub(crate) use self::curve::{AGE_BITS, BLEND_BITS, Key};
pub use self::curve::{ColorKey, Ease, SizeKey};
pub(crate) use self::cycles::{Cycles, delay_ticks, value_over_time};
pub use self::effect::{AsEffect, Effect};
pub(crate) use self::effect::{EVENT_WORDS, LedLook};
pub use self::family::Trigger;
pub(crate) use self::family::{
    Family, MAX_GENERATIONS, generation, is_parent, parent_of, trigger_of,
};
pub use self::force::Force;
pub(crate) use self::force::{ForceContext, ForceKind, Occasion, Role};
pub(crate) use self::kernels::{
    BakedLayer, Birth, EmitterTime, FamilyKernels, GeneralKernels, Kernels, MotionKernels,
    Overrides, Pass, Passes, ReportKernels, Scope, TrailKernels, View, Visitor, layers,
};
pub(crate) use self::layer::{Depth, Discs, Emission, WHOLE_TURN};
pub use self::layer::{Layer, WhenFull};
pub use self::looks::Flipbook;
pub(crate) use self::looks::{
    ColorSettings, Coloring, FrameOrder, Glow, PoseSettings, SizeSettings, Strand, Trail,
};
pub use self::placement::Aim;
pub(crate) use self::placement::Placement;
pub use self::world::{ParticleRun, World};
