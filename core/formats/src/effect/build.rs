//! From a document to an effect, with every fault traced to its place.

use bumpalo::Bump;
use pyrotick::particles::limits;
use pyrotick::{Effect, Layer};

use crate::code::{code, slice};
use crate::error::{Fault, quoted};
use crate::keys::{
    Builder, EFFECT, FORMAT_VERSION, Key, Read, Setting, areas, curves, effect_key, layer_key,
    layer_keys, textures,
};
use crate::text::{Entry, Kind, Table, Value};

const MAX_LAYERS: usize = limits::COUNT.max() as usize;

/// Gives a document its one shape: the effect's keys, and `layer` as a list of tables. A file of one
/// layer may have that layer's keys at the top.
pub(super) fn normalize(document: Table) -> Result<Table, Fault> {
    check_version(&document, FORMAT_VERSION)?;
    let (effect, loose): (Vec<_>, Vec<_>) =
        document.0.into_iter().partition(|entry| effect_key(&entry.key).is_some());
    if let Some(entry) = loose.iter().find(|entry| layer_key(&entry.key).is_none()) {
        return Err(unknown_key(entry, EFFECT.keys));
    }
    let mut effect = Table(effect);
    let layers = match (effect.get("layer"), loose.first()) {
        (None, None) => {
            return Err(Fault::new(
                None,
                "describes no particles; start with a line such as `rate = 50`",
            ));
        }
        (None, Some(first)) => vec![Value { at: first.at, kind: Kind::Table(Table(loose)) }],
        (Some(layers), None) => layers.one_or_more().to_vec(),
        (Some(_), Some(Entry { key, at, .. })) => {
            return Err(Fault::new(
                *at,
                format!("`{key}` belongs to a layer; move it under a `[[layer]]`"),
            ));
        }
    };
    if !(1..=MAX_LAYERS).contains(&layers.len()) {
        let at = layers.get(MAX_LAYERS).or(effect.get("layer")).and_then(|layer| layer.at);
        return Err(Fault::new(at, format!("an effect has from 1 to {MAX_LAYERS} layers")));
    }
    effect.set("layer", Kind::List(layers));
    Ok(effect)
}

/// Comes first, as a later format's keys would only be reported as unknown.
pub(crate) fn check_version(document: &Table, newest: u32) -> Result<(), Fault> {
    let Some((entry, key)) = document.entry("version").zip(effect_key("version")) else {
        return Ok(());
    };
    key.form.check(&entry.value).map_err(|fault| entry.fault(fault))?;
    match entry.value.as_number().unwrap_or_default() as u32 {
        0 => Err(Fault::new(entry.value.at, "there is no format version 0; write `version = 1`")),
        version if version <= newest => Ok(()),
        later => {
            let message = format!(
                "format version {later} needs a newer Pyrotick; this one reads version {newest}"
            );
            Err(Fault::new(entry.value.at, message))
        }
    }
}

/// What other engines call a setting, and what to write for it here.
const FOREIGN_KEYS: &[(&str, &str)] = &[
    (
        "opacity alpha transparency fade",
        r##"use the alpha of a colour, as in `color = "#ffffff80"`, and `opacity_over_life` to fade"##,
    ),
    ("angle spread", "use `direction`, with a range such as [-110, -70] for a spread"),
    ("radius scale width", "use `size` for a particle, or `area` for where it is born"),
    ("count amount", "use `burst`, `rate` or `population`"),
    ("word letters", "draw the word as a picture, and use `area_image`"),
    ("acceleration", "use `gravity`"),
    ("damping friction", "use `drag`"),
    (
        "image sprite",
        "use `texture` for a particle's picture, or `area_image` for where it is born",
    ),
];

fn unknown_key(entry: &Entry, also_known: &'static [Key]) -> Fault {
    let key = entry.key.to_ascii_lowercase();
    // They also come as parts of a key, such as `start_alpha` or `opacityOverLife`.
    // The ends of our own `texture_alpha` and its misspellings are no such part.
    let key = if key == "text" { "word".into() } else { key };
    let is_named = |word| key.starts_with(word) || (key.ends_with(word) && !key.starts_with("tex"));
    let is_misspelt = ["opacity_over_life", "width_over_life"]
        .iter()
        .any(|own| strsim::osa_distance(&key, own) <= 2);
    let foreign = FOREIGN_KEYS.iter().find(|(words, _)| words.split(' ').any(is_named));
    if let Some((_, mend)) = foreign.filter(|_| !is_misspelt) {
        return Fault::new(entry.at, format!("unknown key {}; {mend}", quoted(&entry.key)));
    }
    let known = layer_keys().chain(also_known).map(|key| key.name);
    Fault::unknown(entry.at, "key", &entry.key, known)
}

/// The layers of a normalized document.
pub(super) fn layers(document: &Table) -> &[Value] {
    document.items("layer")
}

pub(super) fn layers_mut(document: &mut Table) -> Vec<&mut Table> {
    document.get_mut("layer").map(Value::tables_mut).unwrap_or_default()
}

/// The valid effect that a normalized document describes.
pub(super) fn build<'a>(document: &'a Table, arena: &'a Bump) -> Read<Effect<'a>> {
    let built = layers(document).iter().map(|layer| build_layer(layer, arena));
    let built = slice(arena, built.collect::<Result<_, _>>()?);
    let mut effect = code!(Effect::new(built));
    for entry in &document.0 {
        let key = effect_key(&entry.key).ok_or_else(|| unknown_key(entry, EFFECT.keys))?;
        let setting = Setting::checked(key, entry, arena)?;
        if let Builder::Effect(build) = key.builder {
            effect = build(effect, setting).map_err(|fault| entry.fault(fault))?;
        }
    }
    effect.value.validate().map_err(|error| trace(error, document))?;
    Ok(effect)
}

fn build_layer<'a>(settings: &'a Value, arena: &'a Bump) -> Read<Layer<'a>> {
    let not_a_table = || Fault::new(settings.at, "start each layer with a line `[[layer]]`");
    let settings = settings.as_table().ok_or_else(not_a_table)?;
    let mut layer = code!(Layer::new());
    for entry in &settings.0 {
        let key = layer_key(&entry.key).ok_or_else(|| misplaced_key(entry))?;
        let setting = Setting::checked(key, entry, arena)?;
        if let Builder::Layer(build) = key.builder {
            layer = build(layer, setting).map_err(|fault| entry.fault(fault))?;
        }
    }
    let mut forces = Vec::new();
    for key in layer_keys() {
        let (Builder::Force(build), Some(entry)) = (key.builder, settings.entry(key.name)) else {
            continue;
        };
        for setting in Setting::checked(key, entry, arena)?.tables() {
            forces.push(build(setting).map_err(|fault| entry.fault(fault))?);
        }
    }
    if !forces.is_empty() {
        let forces = slice(arena, forces);
        layer = code!(layer.forces(forces));
    }
    check_together(settings)?;
    let layer = areas::apply_image(curves::apply(layer, settings, arena)?, settings, arena)?;
    textures::apply(layer, settings, arena)
}

fn misplaced_key(entry: &Entry) -> Fault {
    let mend = "belongs to the whole effect; move it above the first `[[layer]]`";
    match effect_key(&entry.key) {
        Some(_) => entry.fault(Fault::new(entry.at, mend)),
        None => unknown_key(entry, &[]),
    }
}

/// Refuses the first key that does not go with one before it.
fn check_together(layer: &Table) -> Result<(), Fault> {
    for (index, entry) in layer.0.iter().enumerate() {
        let excluded = layer_key(&entry.key).map_or(&[][..], |key| key.excludes);
        if let Some(first) = layer.0[..index].iter().find(|other| excluded.contains(&&*other.key)) {
            let message = format!(
                "does not go with `{}`; keep one, or give each its own `[[layer]]`",
                first.key
            );
            return Err(entry.fault(Fault::new(entry.at, message)));
        }
    }
    let has = |key| layer.get(key).is_some();
    match layer.entry("duration").filter(|_| (has("burst") || has("per_texel")) && !has("every")) {
        Some(entry) => Err(entry.fault(Fault::new(
            entry.at,
            "does nothing to a single burst; add `every`, or remove it",
        ))),
        None => Ok(()),
    }
}

/// Finds the setting that the engine refused.
fn trace(error: pyrotick::Error, document: &Table) -> Fault {
    let pyrotick::Error::Setting { layer, name, problem, .. } = error else {
        return Fault::new(None, error.to_string());
    };
    let owner = &layers(document)[layer.unwrap_or(0)];
    let settings = if layer.is_some() { owner.as_table() } else { Some(document) };
    let at = settings.and_then(|settings| settings.get(name)).map_or(owner.at, |value| value.at);
    Fault::new(at, format!("`{name}` {problem}"))
}
