//! How an effect's room is shared among its layers, and how long a block that takes.
//!
//! A `const fn` cannot call through the engine, so each function here comes twice: whole, and with
//! `RICH` off for a program that runs only plain effects and should link no more. The compiler gives
//! up on a constant that takes too long, so each makes only a few passes over the layers.

use super::layer::Emission;
use super::layout::{self, Extent};
use super::{Effect, Error, Problem, rich, schedule};

/// Shares out a capacity: each layer has what it wants up to a `reserve`, and then its part of the
/// `rest` in proportion to what more it wants.
#[derive(Clone, Copy)]
pub(super) struct Shares {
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
    pub(super) const fn room(&self) -> u32 {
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
    pub(super) fn checked_words(&self) -> Result<usize, Error> {
        self.engine.map_or_else(|| self.words_as::<false>(), |engine| (engine.words)(self))
    }

    /// Calls `visit` with the extent of each layer of a valid effect.
    pub(super) fn for_each_extent(&self, visit: &mut dyn FnMut(Extent)) {
        match self.engine {
            Some(engine) => (engine.for_each_extent)(self, visit),
            None => self.for_each_extent_as::<false>(visit),
        }
    }

    pub(super) fn for_each_extent_as<const RICH: bool>(&self, visit: &mut dyn FnMut(Extent)) {
        let mut shares = self.shares::<RICH>();
        (0..self.layers.len()).for_each(|index| visit(self.extent::<RICH>(index, &mut shares)));
    }

    pub(super) const fn validate_as<const RICH: bool>(&self) -> Result<(), Error> {
        if let Some(error) = self.layer_error {
            return Err(error);
        }
        if let Some(error) = self.fault.error(None) {
            return Err(error);
        }
        if self.capacity.is_none() && self.shares::<RICH>().rest > Self::MAX_CAPACITY as u64 {
            let problem = Problem::OutOfRange(
                "at most 16777216 particles in all: emit fewer, shorten lives, or set a `capacity`",
            );
            return Err(Error::Setting { layer: None, name: "capacity", problem });
        }
        Ok(())
    }

    pub(super) const fn words_as<const RICH: bool>(&self) -> Result<usize, Error> {
        if let Err(error) = self.validate_as::<RICH>() {
            return Err(error);
        }
        let (mut words, mut index) = (layout::shared_words(self.emitters), 0);
        let mut shares = self.shares::<RICH>();
        while index < self.layers.len() {
            words = words.saturating_add(self.extent::<RICH>(index, &mut shares).words());
            index += 1;
        }
        Ok(words)
    }

    /// The extent of the layer at `index`, which must be the next to have its share.
    const fn extent<const RICH: bool>(&self, index: usize, shares: &mut Shares) -> Extent {
        let (layer, alive) = (&self.layers[index], self.most_alive::<RICH>(index));
        let capacity = shares.next(self.wanted(index, alive));
        let mut extent = Extent::new(layer, capacity, self.emitters);
        // In these, each birth waits for a death, and so depends on all that came before.
        let waits = matches!(layer.emission, Emission::Population(_)) || capacity < alive;
        if RICH {
            let is_parent = rich::is_parent(self.layers, index);
            extent = extent.enriched(layer, layer.needs().with(self.is_adjustable(), is_parent));
            if !waits && !layer.rich.is_whole_ticks {
                extent.lasting_micros = rich::lasting_micros(self.layers, index);
            }
        } else if let (false, Some([_, life])) = (waits, layer.life_micros) {
            extent.lasting_micros = life;
        }
        extent
    }

    pub(super) const fn shares<const RICH: bool>(&self) -> Shares {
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
            let wanted = self.wanted(index, self.most_alive::<RICH>(index));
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

    const fn most_alive<const RICH: bool>(&self, index: usize) -> u32 {
        if RICH {
            rich::most_alive(self, index)
        } else {
            schedule::most_alive(&self.layers[index], self.emitters)
        }
    }
}
