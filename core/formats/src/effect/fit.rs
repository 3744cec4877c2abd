//! Fitting an effect to another screen, by rewriting its settings.

use pyrotick::Effect;
use pyrotick::particles::limits;

use super::build::layers_mut;
use crate::keys::{EFFECT, Fallback, Key, Scaling, layer_keys};
use crate::text::{Kind, Table, Value, tidy};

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
    /// Another place in the frame for the target, if the effect has one.
    pub target: Option<[f64; 2]>,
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

impl Fit {
    /// Names the changes that make an effect invalid: each one without which it `is_valid`, or all
    /// of them if no single one is the cause. Those of the `pyrotick` command come with their flags.
    pub(super) fn blame(&self, is_valid: &dyn Fn(&Self) -> bool) -> String {
        let mut changes = vec![
            ("this scale (`--scale`)", Self { scale: None, ..*self }),
            ("this frame (`--size`)", Self { frame: None, ..*self }),
            ("this origin (`--origin`)", Self { origin: None, ..*self }),
            ("this target (`--target`)", Self { target: None, ..*self }),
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

    /// The origin of `effect` before and after these changes.
    pub(super) fn origins(&self, effect: &Effect<'_>) -> [[f64; 2]; 2] {
        let old = [effect.origin_point().x.to_f64(), effect.origin_point().y.to_f64()];
        let stretched = |frame: [u32; 2]| {
            let stretch =
                |axis: usize| f64::from(frame[axis]) / f64::from(effect.frame_size()[axis]);
            [0, 1].map(|axis| tidy(old[axis] * stretch(axis)))
        };
        [old, self.origin.or(self.frame.map(stretched)).unwrap_or(old)]
    }

    /// Rewrites the normalized `document` of `effect`.
    pub(super) fn apply(&self, document: &mut Table, effect: &Effect<'_>) {
        let [old_origin, origin] = self.origins(effect);
        if let Some(frame) = self.frame {
            document.set("frame", frame.map(f64::from));
        }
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
            document.set("spare", f64::from(effect.spare_within_limits(spare)));
        }

        let transform =
            Transform { scale: self.scale.unwrap_or(1.0), from: old_origin, to: origin };
        EFFECT.keys.iter().for_each(|key| transform.apply(document, key));
        if let Some([x, y]) = self.target.filter(|_| effect.has_target()) {
            document.set("target", [tidy(x - origin[0]), tidy(y - origin[1])]);
        }
        for layer in layers_mut(document) {
            layer_keys().for_each(|key| transform.apply(layer, key));
            if let Some(capacity) = self.capacity.filter(|&capacity| capacity < effect.room()) {
                thin(layer, f64::from(capacity) / f64::from(effect.room()));
            }
        }
    }
}

/// Scaling about an origin, which moves `from` one place `to` another.
struct Transform {
    scale: f64,
    from: [f64; 2],
    to: [f64; 2],
}

impl Transform {
    /// Changes the value of `key` in `table`, and its fields, as their rows say.
    fn apply(&self, table: &mut Table, key: &Key) {
        let Self { scale, from, to } = *self;
        let is_scaled = scale != 1.0 && matches!(key.scaling, Scaling::Length | Scaling::Reach);
        // A default has to be written out to be scaled.
        if let (true, None, Fallback::Number(default)) =
            (is_scaled, table.get(key.name), key.fallback)
            && default != 0.0
            && default.is_finite()
            && (key.needs_one_of.is_empty()
                || key.needs_one_of.iter().any(|it| table.get(it).is_some()))
        {
            table.set(key.name, default);
        }
        // So has a place, to follow the origin.
        if let (Scaling::Place, None, Fallback::Pair(default)) =
            (key.scaling, table.get(key.name), key.fallback)
        {
            table.set(key.name, default);
        }
        let Some(value) = table.get_mut(key.name) else { return };
        if is_scaled {
            let least = key.form.bounds().filter(|_| key.scaling == Scaling::Reach);
            let least = least.map_or(f64::NEG_INFINITY, |bounds| bounds.min);
            change_numbers(value, 0, &|number, _| (number * scale).max(least));
        } else if key.scaling == Scaling::Density {
            change_numbers(value, 0, &|number, _| number / scale);
        } else if key.scaling == Scaling::Place {
            change_numbers(value, 0, &|number, axis| to[axis] + (number - from[axis]) * scale);
        }
        for inner in value.tables_mut() {
            key.form.fields().iter().for_each(|field| self.apply(inner, field));
        }
    }
}

/// A layer with whole ticks emits whenever there is room, so with less room it would pulse unless
/// its rate fell to that `share` too.
fn thin(layer: &mut Table, share: f64) {
    if matches!(layer.get("whole_ticks"), Some(Value { kind: Kind::Flag(true), .. }))
        && let Some(rate) = layer.get_mut("rate")
    {
        change_numbers(rate, 0, &|rate, _| (rate * share).max(limits::RATE.min()));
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
        _ => {}
    }
}
