//! All that a layer can do beyond the basics: forces, colliders, sub-emitters, poses and trails.
//!
//! Any builder of these puts the [`Engine`] into its layer. An effect that names none of them never
//! comes here, links none of this, and has none of its columns.

mod arithmetic;
mod collider;
mod columns;
mod family;
mod flows;
mod force;
mod looks;
mod path;
mod poses;
mod settings;
mod step;
mod trail;

pub use collider::Collider;
pub(super) use columns::Needs;
pub use family::Trigger;
pub(super) use family::{check_family, most_alive, parent_of};
pub use force::Force;
pub use settings::Flipbook;
pub(super) use settings::Rich;

use super::appearance::View;
use super::birth::{Delivery, Source};
use super::layout::{Extent, Region};
use super::simulation::{Outcome, Scope, Simulation};
use super::{Effect, Error, Layer};
use crate::math::Vec2;
use crate::sprite::{Batch, Sprite};

type Running<'a, 'b> = Simulation<'a, &'b mut [u32]>;
type Visitor<'a> = dyn FnMut(Batch<'_>) + 'a;
type Lister = fn(&Layer<'_>, &Region<&[u32]>, &View, &mut [Sprite], &mut Visitor<'_>);

/// What takes the place of the plain code for an effect with a rich layer.
#[derive(Debug)]
pub(super) struct Engine {
    pub(super) words: fn(&Effect<'_>) -> Result<usize, Error>,
    pub(super) extent: fn(&Effect<'_>, usize) -> Extent,
    pub(super) tick: fn(&mut Running<'_, '_>, &Scope) -> Outcome,
    pub(super) deliver: fn(&mut Delivery<'_, '_>, &Source) -> u64,
    pub(super) batches: Lister,
    pub(super) shift_origin: fn(&mut Region<&mut [u32]>, Vec2),
}

pub(super) const ENGINE: &Engine = &Engine {
    words: |effect| effect.words_as::<true>(),
    extent: |effect, index| effect.extent_as::<true>(index),
    tick: step::tick,
    deliver: step::deliver,
    batches: looks::batches,
    shift_origin: columns::shift_origin,
};

/// There is only one.
impl PartialEq for Engine {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Engine {}
