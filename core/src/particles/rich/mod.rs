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
mod heading;
mod looks;
mod path;
mod poses;
mod room;
mod settings;
mod step;
mod trail;

pub use collider::Collider;
pub(super) use columns::{MAX_STATELESS_COLUMNS, Needs};
pub use family::Trigger;
pub(super) use family::{check_family, is_parent};
pub use force::Force;
pub(super) use room::{lasting_micros, most_alive};
pub use settings::Flipbook;
pub(super) use settings::Rich;

use super::appearance::View;
use super::birth::{Delivery, Nursery, Source};
use super::layout::{Extent, Region};
use super::pool::Pool;
use super::simulation::{Scope, Simulation, Ticked};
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
    pub(super) for_each_extent: fn(&Effect<'_>, &mut dyn FnMut(Extent)),
    pub(super) tick: fn(&mut Running<'_, '_>, &Scope) -> Ticked,
    pub(super) breed_newborn: fn(&mut Running<'_, '_>, &Scope),
    pub(super) update_headings: fn(&Nursery<'_>, &mut Pool<'_>, u32),
    pub(super) deliver: fn(&mut Delivery<'_, '_>, &Source) -> u64,
    pub(super) batches: Lister,
    pub(super) shift_origin: fn(&mut Region<&mut [u32]>, Vec2),
}

pub(super) const ENGINE: &Engine = &Engine {
    words: |effect| effect.words_as::<true>(),
    for_each_extent: |effect, visit| effect.for_each_extent_as::<true>(visit),
    tick: step::tick,
    breed_newborn: family::breed_newborn,
    update_headings: heading::update,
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
