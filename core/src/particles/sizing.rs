//! The columns of each layer, how an effect's room is shared among them, and how long a block that takes.
//!
//! A `const fn` cannot call through a pointer, so these functions take `GENERAL` as a parameter. With it
//! off they link nothing of the general path. The compiler gives up on a constant that takes too long, so
//! each makes only a few passes over the layers.

use crate::error::{Error, Problem};
use crate::limits::MILLION;
use crate::particles::definition::Strand;
use crate::particles::definition::{Coloring, Effect, Emission, Layer, is_parent};
use crate::particles::looks::{adjust, order, strand};
use crate::particles::looks::{color, glow, pose, size, trail};
use crate::particles::motion::{collider, forces, local_space};
use crate::particles::motion::{curves, discs, grains, start_age, target, wrap};
use crate::particles::spawn::{cycle, early, placement, timing};
use crate::particles::spawn::{family, forecast, launch, schedule};
use crate::particles::state::{Extent, Needs, Segment, shared_words};
use crate::store::ENVELOPE_WORDS;

/// # Checks and sizes
impl Effect<'_> {
    /// Checks every setting, as starting the effect does.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`], for the first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.validate_as::<true>()
    }

    /// How many particles can be alive at once; 0 if the effect is not valid.
    pub const fn room(&self) -> u32 {
        if self.validate().is_ok() { self.shares::<true>().room() } else { 0 }
    }

    /// The work that the [`prewarm`](Self::prewarm) of one [`fire`](crate::Particles::fire) can take, as
    /// the seconds that it simulates, summed over all particles; 0 if the effect is not valid.
    #[doc(hidden)]
    pub fn prewarm_cost(&self) -> u64 {
        let mut micros = 0;
        if self.validate().is_ok() {
            self.for_each_extent(&mut |extent| {
                let time = extent.lasting_micros.min(self.prewarm_micros);
                micros += u64::from(extent.capacity) * u64::from(time);
            });
        }
        micros / MILLION / u64::from(self.emitters.max(1))
    }

    /// The length of the block of `u32`s that [`Particles`](crate::Particles) needs to run this
    /// effect; 0 if it is not valid. It may change between versions, so never write it out.
    pub const fn words(&self) -> usize {
        match self.words_as::<true>() {
            Ok(words) => words,
            Err(_) => 0,
        }
    }

    /// The most words that [`Particles::save`](crate::Particles::save) can need for this effect.
    pub const fn snapshot_words(&self) -> usize {
        ENVELOPE_WORDS + self.words()
    }

    /// The length of the block that [`Stateless`](crate::Stateless) needs for this effect: about 80
    /// words a layer.
    pub const fn stateless_words(&self) -> usize {
        self.hollow().words()
    }
}

/// The optional columns that a layer's final settings call for, whatever builders led to them.
pub(crate) const fn needs_of(layer: &Layer<'_>) -> Needs {
    macro_rules! of_features {
        ($($feature:ident)*) => { Needs::NONE$(.and($feature::needs(layer)))* };
    }
    of_features! {
        launch placement cycle timing early start_age family
        local_space target forces curves collider discs grains wrap
        size color pose adjust glow trail strand order
    }
}

const fn basic_extent(layer: &Layer<'_>, capacity: u32, emitters: u32) -> Extent {
    let looks_differ = layer.size.start[0].to_bits() != layer.size.start[1].to_bits()
        || layer.depth.is_some()
        || !matches!(layer.color.start, Coloring::Plain(_));
    // Populations that share a pool must each count their own.
    let has_owner = matches!(layer.emission, Emission::Population(_)) && emitters > 1;
    Extent {
        capacity,
        emitters,
        lasting_micros: u32::MAX,
        size_segments: Segment::count(layer.size.keys.len()) as u8,
        color_segments: Segment::count(layer.color.keys.len()) as u8,
        has_seed: looks_differ as u8,
        has_owner: has_owner as u8,
        needs: Needs::NONE,
        trail_points: 0,
        optional_columns: 0,
    }
}

const fn with_optional_columns(mut extent: Extent, layer: &Layer<'_>, needs: Needs) -> Extent {
    if let Some(trail) = layer.trail {
        extent.trail_points = trail.points;
    }
    extent.has_seed |= needs.takes_general_path() as u8;
    extent.has_owner |= (layer.lingers(needs)
        || layer.counts_the_living()
        || matches!(layer.strand, Some(Strand::Ribbon))) as u8;
    extent.optional_columns = needs.columns() as u8
        + 2 * extent.trail_points
        + if layer.discs.is_some() { discs::COLUMNS } else { 0 };
    Extent { needs, ..extent }
}

/// Shares out a capacity: each layer has what it wants up to a `reserve`, and then its part of the
/// `rest` in proportion to what more it wants.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    reserve: u64,
    /// The room that the reserves take together.
    reserved: u64,
    rest: u64,
    /// What all the layers want beyond their reserves.
    excess: u64,
    /// What the layers that have had their share wanted of that.
    served: u64,
}

impl Shares {
    pub(crate) const fn room(&self) -> u32 {
        (self.reserved + if self.excess > 0 { self.rest } else { 0 }) as u32
    }

    /// The room of the next layer. Sharing out running totals loses nothing to rounding.
    const fn next(&mut self, wanted: u64) -> u32 {
        let (reserve, before) = (least(wanted, self.reserve), self.served);
        self.served += wanted - reserve;
        if self.excess == 0 {
            return reserve as u32;
        }
        (reserve + self.served * self.rest / self.excess - before * self.rest / self.excess) as u32
    }
}

const fn least(one: u64, other: u64) -> u64 {
    if one < other { one } else { other }
}

impl Effect<'_> {
    pub(crate) fn checked_words(&self) -> Result<usize, Error> {
        self.kernels
            .general
            .map_or_else(|| self.words_as::<false>(), |general| (general.words)(self))
    }

    /// Calls `visit` with the extent of each layer of a valid effect.
    pub(crate) fn for_each_extent(&self, visit: &mut dyn FnMut(Extent)) {
        match self.kernels.general {
            Some(general) => (general.for_each_extent)(self, visit),
            None => self.for_each_extent_as::<false>(visit),
        }
    }

    pub(crate) fn for_each_extent_as<const GENERAL: bool>(&self, visit: &mut dyn FnMut(Extent)) {
        let mut shares = self.shares::<GENERAL>();
        (0..self.layers.len()).for_each(|index| visit(self.extent::<GENERAL>(index, &mut shares)));
    }

    pub(crate) const fn validate_as<const GENERAL: bool>(&self) -> Result<(), Error> {
        if let Some(error) = self.layer_error {
            return Err(error);
        }
        if let Some(error) = self.first_problem.error(None) {
            return Err(error);
        }
        if self.capacity.is_none() && self.shares::<GENERAL>().rest > Self::MAX_CAPACITY as u64 {
            let problem = Problem::OutOfRange(
                "at most 16777216 particles in all: emit fewer, shorten lives, or set a `capacity`",
            );
            return Err(Error::Setting { layer: None, name: "capacity", problem });
        }
        Ok(())
    }

    pub(crate) const fn words_as<const GENERAL: bool>(&self) -> Result<usize, Error> {
        if let Err(error) = self.validate_as::<GENERAL>() {
            return Err(error);
        }
        let [controls, events] = self.extra_words();
        let (mut words, mut index) = (shared_words(self.emitters) + controls + events, 0);
        let mut shares = self.shares::<GENERAL>();
        while index < self.layers.len() {
            words = words.saturating_add(self.extent::<GENERAL>(index, &mut shares).words());
            index += 1;
        }
        Ok(words)
    }

    /// The extent of the layer at `index`, which must be the next to have its share.
    const fn extent<const GENERAL: bool>(&self, index: usize, shares: &mut Shares) -> Extent {
        let (layer, alive) = (&self.layers[index], self.most_alive::<GENERAL>(index));
        let capacity = shares.next(self.wanted(index, alive));
        let mut extent = basic_extent(layer, capacity, self.emitters);
        // In these, each birth waits for a death, and so depends on all that came before.
        let waits = matches!(layer.emission, Emission::Population(_)) || capacity < alive;
        if GENERAL {
            let is_parent = is_parent(self.layers, index);
            let needs = (needs_of(layer).with(self.is_adjustable, is_parent || layer.reports))
                .and_if(is_parent && self.has_target(), Needs::TARGET)
                .and_if(self.kernels.pixelate.is_some(), Needs::GENERAL_PATH);
            extent = with_optional_columns(extent, layer, needs);
            if !waits && !early::is_used(layer) && !layer.piles_up() {
                extent.lasting_micros = forecast::lasting_micros(self.layers, index);
            }
        } else if let (false, Some([_, life])) = (waits, layer.life_micros) {
            extent.lasting_micros = life;
        }
        extent
    }

    pub(crate) const fn shares<const GENERAL: bool>(&self) -> Shares {
        let (count, capacity) = (self.layers.len(), self.capacity);
        // A quarter of a capacity is enough to keep the small layers going, such as rockets.
        let reserve = match capacity {
            Some(capacity) if capacity as usize >= count => {
                (capacity as u64).div_ceil(4 * count as u64)
            }
            _ => 0,
        };
        let (mut all, mut reserved, mut smallest, mut index) = (0, 0, u64::MAX, 0);
        while index < count {
            let wanted = self.wanted(index, self.most_alive::<GENERAL>(index));
            (all, reserved) = (all + wanted, reserved + least(wanted, reserve));
            smallest = if wanted > 0 { least(smallest, wanted) } else { smallest };
            index += 1;
        }
        let rest = match capacity {
            Some(capacity) => capacity as u64,
            None => all,
        };
        if rest < all && smallest * rest / all < least(smallest, reserve) {
            Shares { reserve, reserved, rest: rest - reserved, excess: all - reserved, served: 0 }
        } else {
            Shares { reserve: 0, reserved: 0, rest, excess: all, served: 0 }
        }
    }

    /// The room that the layer at `index` asks for, if that many of its particles can be `alive`.
    const fn wanted(&self, index: usize, alive: u32) -> u64 {
        match self.layers[index].capacity {
            Some(capacity) => capacity as u64,
            None => alive as u64 + self.spare as u64,
        }
    }

    const fn most_alive<const GENERAL: bool>(&self, index: usize) -> u32 {
        if GENERAL {
            let most = grains::most_alive(&self.layers[index]);
            least(forecast::most_alive(self, index) as u64, most as u64) as u32
        } else {
            schedule::most_alive(&self.layers[index], self.emitters)
        }
    }
}
