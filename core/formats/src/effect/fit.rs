//! Fitting an effect to another screen, by rewriting its settings.

use pyrotick::Effect;

use crate::document::{Kind, Table, Value};

/// Changes that fit an effect to another screen or budget: see [`EffectFile::fitted`](super::EffectFile::fitted).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Another width and height of frame. The origin keeps its relative place in it.
    pub frame: Option<[u32; 2]>,
    /// Another origin.
    pub origin: Option<[f64; 2]>,
    /// A factor for every length, speed and acceleration, about the origin.
    pub scale: Option<f64>,
    /// Room for this many particles in all.
    pub capacity: Option<u32>,
    /// Spare room in each layer, for an effect that sets neither that nor a capacity.
    pub spare: Option<u32>,
    /// Turns the motion of a Particle Designer file upside down: a `.pex` does not always say which
    /// way is up.
    pub flip_y: bool,
}

/// Keys, at any depth, whose numbers are in pixels.
const LENGTHS: &[&str] = &[
    "line",
    "box",
    "disc",
    "ring",
    "offset",
    "speed",
    "velocity_x",
    "velocity_y",
    "gravity",
    "wind",
    "size",
];

/// Keys of a layer whose numbers are x and y in the frame, and so follow the origin.
const PLACES: &[&str] = &["bounds"];

/// The defaults that are in pixels, which have to be written out to be scaled.
const DEFAULT_LENGTHS: [(&str, f64); 2] = [("speed", 50.0), ("size", 4.0)];

impl Fit {
    /// Rewrites the normalized `document` of `effect`.
    pub(super) fn apply(&self, document: &mut Table, effect: &Effect<'_>) {
        let old_origin = effect.origin_point();
        let old_origin = [old_origin.x.to_f64(), old_origin.y.to_f64()];
        let mut origin = old_origin;
        if let Some(frame) = self.frame {
            let stretch =
                |axis: usize| f64::from(frame[axis]) / f64::from(effect.frame_size()[axis]);
            origin = [0, 1].map(|axis| tidy(origin[axis] * stretch(axis)));
            document.set("frame", frame.map(f64::from));
        }
        origin = self.origin.unwrap_or(origin);
        if origin != old_origin || self.origin.is_some() {
            document.set("origin", origin);
        }
        if let Some(capacity) = self.capacity {
            document.set("capacity", f64::from(capacity));
        }
        if let (Some(spare), None, None) =
            (self.spare, document.get("spare"), document.get("capacity"))
        {
            let free = (Effect::MAX_CAPACITY - effect.room()) / super::build::MAX_LAYERS as u32;
            document.set("spare", f64::from(spare.min(free)));
        }

        let scale = self.scale.unwrap_or(1.0);
        let place = |number: f64, axis: usize| origin[axis] + (number - old_origin[axis]) * scale;
        for layer in layers(document) {
            if scale != 1.0 {
                for (key, default) in DEFAULT_LENGTHS {
                    layer.set(key, layer.get(key).cloned().unwrap_or(default.into()));
                }
                scale_lengths(layer, scale);
            }
            for entry in layer.0.iter_mut().filter(|entry| PLACES.contains(&entry.key.as_str())) {
                change_numbers(&mut entry.value, 0, &place);
            }
        }
    }
}

fn scale_lengths(table: &mut Table, scale: f64) {
    for entry in &mut table.0 {
        if LENGTHS.contains(&entry.key.as_str()) {
            change_numbers(&mut entry.value, 0, &|number, _| number * scale);
        }
        tables(&mut entry.value).into_iter().for_each(|inner| scale_lengths(inner, scale));
    }
}

/// The layers of a normalized document.
pub(crate) fn layers(document: &mut Table) -> Vec<&mut Table> {
    let layers = document.0.iter_mut().filter(|entry| entry.key == "layer");
    layers.flat_map(|entry| tables(&mut entry.value)).collect()
}

fn tables(value: &mut Value) -> Vec<&mut Table> {
    match &mut value.kind {
        Kind::Table(table) => vec![table],
        Kind::List(items) => items.iter_mut().flat_map(tables).collect(),
        _ => Vec::new(),
    }
}

/// Gives `change` each number and its axis, which alternates along a list.
fn change_numbers(value: &mut Value, axis: usize, change: &dyn Fn(f64, usize) -> f64) {
    match &mut value.kind {
        Kind::Number(number) => *number = tidy(change(*number, axis)),
        Kind::List(items) => {
            items
                .iter_mut()
                .enumerate()
                .for_each(|(index, item)| change_numbers(item, index % 2, change));
        }
        Kind::Table(table) => {
            table.0.iter_mut().for_each(|entry| change_numbers(&mut entry.value, 0, change))
        }
        Kind::Text(_) | Kind::Flag(_) | Kind::Picture(_) => {}
    }
}

/// Drops the noise that arithmetic leaves in the last digits, so that files stay readable.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
