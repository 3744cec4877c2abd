//! Warnings of keys that are valid, but cannot act beside the others.

use super::build::layers;
use crate::error::Fault;
use crate::keys::{EFFECT, Fallback, Key, effect_key, layer_key, layer_keys};
use crate::text::{Kind, Table, Value};

/// The warnings for a normalized document.
pub(super) fn warnings(document: &Table) -> Vec<Fault> {
    let mut warnings = Vec::new();
    EFFECT.keys.iter().for_each(|key| warn_of_row(&mut warnings, document, key, false));
    let layers = Vec::from_iter(layers(document).iter().filter_map(Value::as_table));
    for layer in &layers {
        warn_of_layer(&mut warnings, layer);
        let parent = layers.iter().find(|other| {
            text(layer, "parent").is_some_and(|name| text(other, "name") == Some(name))
        });
        let waits_for_death = layer.get("burst").is_some()
            && layer.get("every").is_none()
            && text(layer, "on").is_none_or(|event| event == "death");
        if waits_for_death
            && parent.is_some_and(|parent| is_immortal(parent) && !can_be_killed(parent))
        {
            let reason =
                "while its `parent` has `life = inf`, as it waits for a death; change `on`";
            warn(&mut warnings, layer, "burst", reason);
        }
        if piles_up(layer) && document.get("capacity").is_none() {
            warnings.push(Fault::new(
                layer.get("life").and_then(|life| life.at),
                "with `life = inf` this layer never stops growing, and drops its births once its room \
                 is full; choose that room with `capacity`, or add `bounds` or a `duration`",
            ));
        }
    }
    warnings
}

fn warn_of_layer(warnings: &mut Vec<Fault>, layer: &Table) {
    layer_keys().for_each(|key| warn_of_row(warnings, layer, key, is_immortal(layer)));

    // These depend on values, which a row cannot say.
    let is_on = |key| layer.get(key).is_some_and(|flag| !is_neutral(flag));
    let mut warn = |key, reason| warn(warnings, layer, key, reason);
    if layer.get("orbit").is_none()
        && layer.get("speed").is_some_and(is_neutral)
        && !is_on("rotation_from_direction")
    {
        warn("direction", "beside `speed = 0`");
    }
    if is_immortal(layer) && text(layer, "flipbook") == Some("life") {
        warn("flipbook", FOR_EVER);
    }
    if !["radial", "tangential", "attractor", "vortex"]
        .into_iter()
        .any(|key| layer.get(key).is_some())
    {
        warn("forces_from", "without `radial`, `tangential`, `attractor` or `vortex`");
    }
    if layer.get("parent").is_some() {
        warn("emit_from", "beside `parent`, whose particles emit this layer");
    }
    if layer.get("population").is_some() {
        warn("when_full", "to the rebirths of a `population`, which wait for room");
    }
    if is_on("whole_ticks") {
        warn("when_full", "beside `whole_ticks`, whose births wait for room");
    }
}

const FOR_EVER: &str = "beside `life = inf`, as a particle never gets on in its life";

/// The warnings that the row of `key` calls for in `table`, and those of its fields.
pub(crate) fn warn_of_row(warnings: &mut Vec<Fault>, table: &Table, key: &Key, is_immortal: bool) {
    let Some(value) = table.get(key.name) else { return };
    let (overruled, reason) = key.overrules;
    for other in overruled.iter().filter(|_| !matches!(value.kind, Kind::Flag(false))) {
        warn(warnings, table, other, &format!("beside `{}`, {reason}", key.name));
    }
    if !key.needs_one_of.is_empty()
        && key.needs_one_of.iter().all(|other| table.get(other).is_none())
    {
        warn(warnings, table, key.name, &format!("without `{}`", key.needs_one_of.join("` or `")));
    }
    if key.is_over_life && is_immortal {
        warn(warnings, table, key.name, FOR_EVER);
    }
    for inner in key.form.tables(value) {
        key.form.fields().iter().for_each(|field| warn_of_row(warnings, inner, field, is_immortal));
    }
}

/// Notes that the key of that `name` does nothing, unless it is not there or does not try to.
fn warn(warnings: &mut Vec<Fault>, table: &Table, name: &str, reason: &str) {
    let Some(entry) = table.entry(name) else { return };
    // Where leaving a key out is no number, 0 is a value like any other.
    let has_default =
        |key: &Key| !matches!(key.fallback, Fallback::Nothing | Fallback::Described(_));
    let is_idle =
        is_neutral(&entry.value) && layer_key(name).or(effect_key(name)).is_some_and(has_default);
    if !is_idle {
        warnings.push(Fault::new(entry.at, format!("`{name}` does nothing {reason}")));
    }
}

/// Whether a value only spells out that there is none of something.
fn is_neutral(value: &Value) -> bool {
    match &value.kind {
        Kind::Number(number) => *number == 0.0,
        Kind::Flag(flag) => !flag,
        Kind::Text(text) => {
            matches!(text.as_str(), "linear" | "drop-new" | "emitter" | "newest-on-top")
        }
        Kind::List(items) => items.iter().all(is_neutral),
        Kind::Table(_) | Kind::Picture(_) => false,
    }
}

fn text<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    table.get(key)?.as_text()
}

pub(super) fn is_immortal(layer: &Table) -> bool {
    layer.get("life").and_then(Value::as_number) == Some(f64::INFINITY)
}

fn can_be_killed(layer: &Table) -> bool {
    let colliders = layer.items("colliders");
    colliders
        .iter()
        .filter_map(Value::as_table)
        .any(|collider| text(collider, "then") == Some("die"))
}

/// Whether a layer is born without end and never dies, and its author has not thought of its room.
fn piles_up(layer: &Table) -> bool {
    let has = |key| layer.get(key).is_some();
    let limits = [
        "population",
        "parent",
        "duration",
        "total",
        "per_texel",
        "bounds",
        "capacity",
        "when_full",
    ];
    is_immortal(layer)
        && (has("every") || !has("burst"))
        && !limits.into_iter().any(has)
        && !can_be_killed(layer)
}
