//! Fitting an effect to another screen, by rewriting its settings.

use pyrotick::Effect;

use crate::document::{Kind, Table, Value};

/// Changes that fit an effect to another screen or budget: see
/// [`EffectFile::fitted`](super::EffectFile::fitted).
///
/// ```
/// use pyrotick_formats::{EffectFile, Fit};
///
/// let mut half = Fit::default();
/// half.scale = Some(0.5);
/// let small = EffectFile::parse("big.toml", b"size = 40")?.fitted(&half)?;
/// assert!(small.to_toml().contains("size = 20"));
/// # Ok::<(), pyrotick_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Another width and height of frame. The origin keeps its relative place in it.
    pub frame: Option<[u32; 2]>,
    /// Another origin.
    pub origin: Option<[f64; 2]>,
    /// A factor for every length, speed and acceleration, about the origin. The reach of a force
    /// shrinks to no less than a pixel.
    pub scale: Option<f64>,
    /// Room for this many particles in all.
    pub capacity: Option<u32>,
    /// Spare room in each layer, for an effect that sets neither that nor a capacity.
    pub spare: Option<u32>,
    /// Room for this many copies to play at once.
    pub emitters: Option<u32>,
    /// Lets each emitter have its own tint and scale, even if the file does not.
    pub adjustable: bool,
    /// Turns the motion of a Particle Designer file upside down: a `.pex` does not always say which
    /// way is up.
    pub flip_y: bool,
}

/// The keys of a layer whose numbers are in pixels, with a dot before a key within a table.
const LENGTHS: &str = "area offset speed velocity_x velocity_y gravity wind size size_variance \
    size_end size_end_variance radial tangential attractor vortex.at vortex.radius turbulence.strength \
    turbulence.size gusts.wind sway.width orbit.radius orbit.radius_end speed_limit path bezier \
    colliders.circle";

/// Those whose numbers are x and y in the frame, and so follow the origin.
const PLACES: &str = "bounds colliders.line colliders.box colliders.at";

/// The defaults that are in pixels, which have to be written out to be scaled.
const DEFAULT_LENGTHS: [(&str, f64); 2] = [("speed", 50.0), ("size", 4.0)];

/// The reaches of forces, which the engine needs to be a pixel at least.
const REACHES: &str = "attractor.radius vortex.radius turbulence.size";

impl Fit {
    /// Names the changes that make an effect invalid: each one without which it `is_valid`, or all
    /// of them if no single one is the cause. Those of the `pyrotick` command come with their flags.
    pub(super) fn blame(&self, is_valid: &dyn Fn(&Self) -> bool) -> String {
        let mut changes = vec![
            ("this scale (`--scale`)", Self { scale: None, ..*self }),
            ("this frame (`--size`)", Self { frame: None, ..*self }),
            ("this origin (`--origin`)", Self { origin: None, ..*self }),
            ("this capacity (`--capacity`)", Self { capacity: None, ..*self }),
            ("being flipped (`--flip-y`)", Self { flip_y: false, ..*self }),
            ("this much spare room", Self { spare: None, ..*self }),
            ("this many emitters", Self { emitters: None, ..*self }),
            ("being adjustable", Self { adjustable: false, ..*self }),
        ];
        changes.retain(|(_, without)| without != self);
        if changes.iter().any(|(_, without)| is_valid(without)) {
            changes.retain(|(_, without)| is_valid(without));
        }
        changes.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" with ")
    }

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
        if let Some(emitters) = self.emitters {
            document.set("emitters", f64::from(emitters));
        }
        if self.adjustable {
            document.set("adjustable", true);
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
                change_keys(layer, LENGTHS, &|number, _| number * scale);
                change_keys(layer, REACHES, &|reach, _| reach.max(1.0));
            }
            change_keys(layer, PLACES, &place);
            if let Some(capacity) = self.capacity.filter(|&capacity| capacity < effect.room()) {
                thin(layer, f64::from(capacity) / f64::from(effect.room()));
            }
        }
    }
}

/// A layer with whole ticks emits whenever there is room, so with less room it would pulse unless
/// its rate fell to that `share` too.
fn thin(layer: &mut Table, share: f64) {
    if matches!(layer.get("whole_ticks"), Some(Value { kind: Kind::Flag(true), .. })) {
        change_keys(layer, "rate", &|rate, _| (rate * share).max(0.0001));
    }
}

fn change_keys(table: &mut Table, keys: &str, change: &dyn Fn(f64, usize) -> f64) {
    for path in keys.split(' ') {
        let (key, inner) = path.split_once('.').unwrap_or((path, ""));
        for entry in table.0.iter_mut().filter(|entry| entry.key == key) {
            if inner.is_empty() {
                change_numbers(&mut entry.value, 0, change);
            } else {
                tables(&mut entry.value)
                    .into_iter()
                    .for_each(|table| change_keys(table, inner, change));
            }
        }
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
