//! From a document to an effect, with every fault traced to its place.

use bumpalo::Bump;
use pyrotick::{Effect, Layer};

use super::FORMAT_VERSION;
use super::code::{Code, code, slice};
use super::layer_keys::{RIVAL_KEYS, layer_keys};
use super::values::Read;
use crate::document::{Entry, Kind, Table, Value};
use crate::error::{Fault, quoted};

pub(super) const EFFECT_KEYS: [&str; 11] = [
    "version",
    "description",
    "frame",
    "origin",
    "background",
    "prewarm",
    "emitters",
    "capacity",
    "spare",
    "adjustable",
    "layer",
];

pub(super) const MAX_LAYERS: usize = 64;

fn is_layer_key(key: &str) -> bool {
    layer_keys().any(|(name, _)| name == key)
}

/// Gives a document its one shape: the effect's keys, and `layer` as a list of tables. A file of one
/// layer may have that layer's keys at the top.
pub(super) fn normalize(document: Table) -> Result<Table, Fault> {
    check_version(&document)?;
    let (effect, loose): (Vec<_>, Vec<_>) =
        document.0.into_iter().partition(|entry| EFFECT_KEYS.contains(&entry.key.as_str()));
    if let Some(entry) = loose.iter().find(|entry| !is_layer_key(&entry.key)) {
        return Err(unknown_key(entry, &EFFECT_KEYS));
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
fn check_version(document: &Table) -> Result<(), Fault> {
    let Some(entry) = document.entry("version") else { return Ok(()) };
    match entry.value.count().map_err(|fault| of_key(entry, fault))?.value {
        FORMAT_VERSION => Ok(()),
        0 => Err(Fault::new(entry.value.at, "there is no format version 0; write `version = 1`")),
        later => {
            let message = format!(
                "format version {later} needs a newer Pyrotick; this one reads version {FORMAT_VERSION}"
            );
            Err(Fault::new(entry.value.at, message))
        }
    }
}

/// What other engines call a setting, and what to write for it here.
const FOREIGN_KEYS: &[(&str, &str)] = &[
    (
        "opacity alpha transparency fade",
        r##"use the alpha of a colour, as in `color = "#ffffff80"`, and `color_end` to fade"##,
    ),
    ("angle spread", "use `direction`, with a range such as [-110, -70] for a spread"),
    ("radius scale", "use `size` for a particle, or `area` for where it is born"),
    ("count amount", "use `burst`, `rate` or `population`"),
    ("acceleration", "use `gravity`"),
    ("damping friction", "use `drag`"),
    ("image sprite", "use `texture`"),
];

fn unknown_key(entry: &Entry, also_known: &[&'static str]) -> Fault {
    let key = entry.key.to_ascii_lowercase();
    // They also come as parts of a key, such as `start_alpha` or `opacityOverLife`.
    // The ends of our own `texture_alpha` and its misspellings are no such part.
    let is_named = |word| key.starts_with(word) || (key.ends_with(word) && !key.starts_with("tex"));
    if let Some((_, mend)) = FOREIGN_KEYS.iter().find(|(words, _)| words.split(' ').any(is_named)) {
        return Fault::new(entry.at, format!("unknown key {}; {mend}", quoted(&entry.key)));
    }
    let known = layer_keys().map(|(name, _)| name).chain(also_known.iter().copied());
    Fault::unknown(entry.at, "key", &entry.key, known)
}

pub(super) fn of_key(entry: &Entry, fault: Fault) -> Fault {
    Fault::new(fault.at, format!("`{}` {}", entry.key, fault.message))
}

/// The layers of a normalized document.
pub(super) fn layers(document: &Table) -> &[Value] {
    document.get("layer").map_or(&[], Value::one_or_more)
}

/// The valid effect that a normalized document describes.
pub(super) fn build<'a>(document: &'a Table, arena: &'a Bump) -> Read<Effect<'a>> {
    let built = layers(document).iter().map(|layer| build_layer(layer, arena));
    let built = slice(arena, built.collect::<Result<_, _>>()?);
    let mut effect = code!(Effect::new(built));
    for entry in &document.0 {
        effect = apply(effect, entry).map_err(|fault| of_key(entry, fault))?;
    }
    effect.value.validate().map_err(|error| trace(error, document))?;
    Ok(effect)
}

fn apply<'a>(effect: Code<Effect<'a>>, Entry { key, value, .. }: &Entry) -> Read<Effect<'a>> {
    match key.as_str() {
        "frame" => {
            let [width, height] = value.items("[width, height]")?;
            let (width, height) = (width.count()?, height.count()?);
            Ok(code!(effect.frame(width, height)))
        }
        "origin" => value.numbers("[x, y]").map(|[x, y]| code!(effect.origin(x, y))),
        "background" => value.color().map(|color| code!(effect.background(color))),
        "prewarm" => value.number().map(|seconds| code!(effect.prewarm(seconds))),
        "emitters" => value.count().map(|count| code!(effect.emitters(count))),
        "capacity" => value.count().map(|count| code!(effect.capacity(count))),
        "spare" => value.count().map(|count| code!(effect.spare(count))),
        "adjustable" if value.flag()? => Ok(code!(effect.adjustable())),
        "description" if value.as_text().is_none() => Err(value.expected("text in quotes")),
        _ => Ok(effect),
    }
}

fn build_layer<'a>(settings: &'a Value, arena: &'a Bump) -> Read<Layer<'a>> {
    let not_a_table = || Fault::new(settings.at, "start each layer with a line `[[layer]]`");
    let settings = settings.as_table().ok_or_else(not_a_table)?;
    let mut layer = code!(Layer::new());
    for entry in &settings.0 {
        let Entry { key, at, value } = entry;
        let Some((_, read)) = layer_keys().find(|(name, _)| name == key) else {
            return Err(if EFFECT_KEYS.contains(&key.as_str()) {
                Fault::new(
                    *at,
                    format!(
                        "`{key}` belongs to the whole effect; move it above the first `[[layer]]`"
                    ),
                )
            } else {
                unknown_key(entry, &[])
            });
        };
        layer = read(layer, value, arena).map_err(|fault| of_key(entry, fault))?;
    }
    let layer = super::force_keys::apply(layer, settings, arena)?;
    for rivals in RIVAL_KEYS {
        let mut present = settings.0.iter().filter(|entry| rivals.contains(&entry.key.as_str()));
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            let message = format!(
                "does not go with `{}`; keep one, or give each its own `[[layer]]`",
                first.key
            );
            return Err(of_key(second, Fault::new(second.at, message)));
        }
    }
    let has = |key| settings.get(key).is_some();
    if let Some(entry) = settings.entry("duration").filter(|_| has("burst") && !has("every")) {
        return Err(of_key(
            entry,
            Fault::new(entry.at, "does nothing to a single burst; add `every`, or remove it"),
        ));
    }
    super::texture_keys::apply(layer, settings, arena)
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
