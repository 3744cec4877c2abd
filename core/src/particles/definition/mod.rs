//! What an effect is, as plain data that can be a `const`.
//!
//! The settings of a layer are declared here. Their builders lie in the other topics, each beside the
//! kernel that obeys it.

mod area;
mod collider;
mod curve;
pub mod defaults;
mod effect;
mod family;
mod force;
mod kernels;
mod layer;
pub mod limits;
mod looks;
mod validation;

pub use self::area::Area;
pub use self::collider::Collider;
pub(crate) use self::collider::{ColliderKind, Contact, Response};
pub(crate) use self::curve::{AGE_BITS, BLEND_BITS, Key};
pub use self::curve::{ColorKey, Ease, SizeKey};
pub use self::effect::{AsEffect, Effect};
pub use self::family::Trigger;
pub(crate) use self::family::{
    Family, MAX_GENERATIONS, generation, is_parent, parent_of, trigger_of,
};
pub use self::force::Force;
pub(crate) use self::force::{ForceContext, ForceKind, Occasion};
pub(crate) use self::kernels::{
    BakedLayer, FamilyKernels, GeneralKernels, Kernels, MotionKernels, Pass, Passes, Scope,
    TrailKernels, View, Visitor, layers,
};
pub(crate) use self::layer::{Depth, Emission, WHOLE_TURN};
pub use self::layer::{Layer, WhenFull};
pub use self::looks::Flipbook;
pub(crate) use self::looks::{
    ColorSettings, Coloring, FrameOrder, Glow, PoseSettings, SizeSettings, Trail,
};
