//! A whole effect.

use super::Records;
use super::prelude::*;
use crate::particles::definition::{Kernels, LedLook};
use crate::particles::{Effect, Layer, defaults, limits};
use crate::spatial::TileMap;
use crate::sprite::Color;

pub(super) const RECORDS: Records =
    &[("effect", StoredEffect::FIELDS), ("leds", LedLook::FIELDS), ("tiles", TileMap::FIELDS)];

/// The settings of an [`Effect`], without all that follows from them.
#[derive(Clone, Copy)]
struct StoredEffect<'a> {
    layers: &'a [Layer<'a>],
    emitters: u32,
    capacity: Option<u32>,
    spare: u32,
    prewarm_micros: u32,
    frame: [u32; 2],
    origin: Option<Vec2>,
    background: Color,
    leds: LedLook,
    is_adjustable: bool,
    is_aimed: bool,
    is_pixelated: bool,
    target: Vec2,
    events: u32,
    tiles: Option<&'a TileMap<'a>>,
}

record! {
    it: StoredEffect<'a> = Self {
        layers: &[],
        emitters: 1,
        capacity: None,
        spare: 0,
        prewarm_micros: 0,
        frame: defaults::FRAME,
        origin: None,
        background: Color::BLACK,
        leds: LedLook::NONE,
        is_adjustable: false,
        is_aimed: false,
        is_pixelated: false,
        target: Vec2::ZERO,
        events: defaults::EVENTS,
        tiles: None,
    };
    1 => it.layers, ANY.list(limits::COUNT);
    2 => it.emitters, count(limits::EMITTERS);
    3 => it.capacity, count(limits::CAPACITY);
    4 => it.spare, count(limits::CAPACITY);
    5 => it.prewarm_micros, micros(limits::PREWARM);
    6 => it.frame, count(limits::FRAME);
    7 => it.origin, fixed(limits::PLACE);
    8 => it.background, ANY;
    9 => it.leds, ANY;
    10 => it.is_adjustable, ANY;
    11 => it.is_aimed, ANY;
    12 => it.is_pixelated, ANY;
    13 => it.target, length(limits::PLACE);
    14 => it.events, count(limits::EVENTS);
    15 => it.tiles, ANY;
}

impl<'a> StoredEffect<'a> {
    fn of(effect: Effect<'a>) -> Self {
        Self {
            layers: effect.layers,
            emitters: effect.emitters,
            capacity: effect.capacity,
            spare: effect.spare,
            prewarm_micros: effect.prewarm_micros,
            frame: effect.frame,
            origin: effect.origin,
            background: effect.background,
            leds: effect.leds,
            is_adjustable: effect.is_adjustable,
            is_aimed: effect.is_aimed(),
            is_pixelated: effect.kernels.pixelate.is_some(),
            target: effect.target,
            events: effect.event_room,
            tiles: effect.tiles,
        }
    }

    #[inline(never)] // Its copies of the effect would be on the stack all through the reading.
    fn linked(&self, kernels: &Kernels) -> Result<Effect<'a>, Feature> {
        let (linked, lacking) = Effect::linked_from(kernels, self.layers);
        let mut effect = Effect {
            emitters: self.emitters,
            capacity: self.capacity,
            spare: self.spare,
            prewarm_micros: self.prewarm_micros,
            frame: self.frame,
            origin: self.origin,
            background: self.background,
            leds: self.leds,
            target: self.target,
            event_room: self.events,
            tiles: self.tiles,
            ..linked
        };
        if self.is_adjustable {
            effect = effect.adjustable();
        }
        if self.is_aimed {
            effect = effect.aimed();
        }
        if self.is_pixelated {
            kernels.pixelate.ok_or(Feature::PixelArt)?;
            effect = effect.pixelated_from(kernels);
        }
        lacking.map_or(Ok(effect), Err)
    }
}

impl<'a> Value<'a> for Effect<'a> {
    const BLANK: Self = Self::new(&[]);

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let stored: StoredEffect<'a> = next(reader, &ANY)?;
        *self = stored.linked(&reader.features.kernels).map_err(Fault::LeftOut)?;
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        StoredEffect::of(*self).write(writer, &ANY);
    }
}

record! {
    it: LedLook = Self::NONE;
    1 => it.is_made_for_leds, ANY;
    2 => it.afterglow_millis, between(0, 1_000 * limits::AFTERGLOW.max() as i64);
    3 => it.blur, ANY;
}

record! {
    it: TileMap<'a> = Self::new(&[], 0, 1.0);
    1 => it.cells, ANY;
    2 => it.columns, ANY;
    3 => it.tile_size, fixed(limits::TILE).scales(Reach);
    4 => it.corner, fixed(limits::PLACE).scales(Place);
    then { require(it.cells.len() <= 1 << 16)?; }
}
borrowed!(TileMap<'a>);
