//! Warnings of keys that are valid, but cannot act beside the others.

use super::build::layers;
use crate::document::{Kind, Table, Value};
use crate::error::Fault;

/// An orbit says where a particle is in every tick, so nothing else can move it.
const OVERRULED_BY_ORBIT: &str = "speed velocity_x velocity_y inherit_velocity gravity wind drag path \
    bezier radial tangential attractor vortex turbulence gusts sway speed_limit";

/// A particle that lives for ever stays at the start of its life.
const OVER_A_LIFE: &str =
    "size_end size_over_life color_end color_over_life rotation_end path bezier";

/// The warnings for a normalized document.
pub(super) fn warnings(document: &Table) -> Vec<Fault> {
    let mut warnings = Vec::new();
    if document.get("capacity").is_some() {
        warn(&mut warnings, document, "spare", "beside `capacity`, which is all the room there is");
    }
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
    let has = |key| layer.get(key).is_some();
    let mut warn = |key, reason| warn(warnings, layer, key, reason);
    if has("orbit") {
        let reason = "beside `orbit`, which alone says where a particle is";
        OVERRULED_BY_ORBIT.split(' ').for_each(|key| warn(key, reason));
    } else if layer.get("speed").is_some_and(is_neutral)
        && layer.get("rotation_from_direction").is_none_or(is_neutral)
    {
        warn("direction", "beside `speed = 0`");
    }
    if is_immortal(layer) {
        let reason = "beside `life = inf`, as a particle never gets on in its life";
        OVER_A_LIFE.split(' ').for_each(|key| warn(key, reason));
        if text(layer, "flipbook") == Some("life") {
            warn("flipbook", reason);
        }
        let orbits = layer.get("orbit").map_or(&[][..], Value::one_or_more);
        for orbit in orbits.iter().filter_map(Value::as_table) {
            self::warn(warnings, orbit, "radius_end", reason);
        }
    }
    let mut warn = |key, reason| self::warn(warnings, layer, key, reason);
    if !has("size_over_life") && !has("size_end") {
        warn("size_ease", "without `size_over_life` or `size_end`");
    }
    if !has("color_over_life") && !has("color_end") {
        warn("color_ease", "without `color_over_life` or `color_end`");
    }
    if has("texture") && !has("frames") {
        warn("flipbook", "without `frames`");
    }
    if has("population") {
        warn("when_full", "to the rebirths of a `population`, which wait for room");
    }
    if layer.get("whole_ticks").is_some_and(|flag| !is_neutral(flag)) {
        warn("when_full", "beside `whole_ticks`, whose births wait for room");
    }
}

/// Notes that `key` does nothing, unless it is not there or does not try to.
fn warn(warnings: &mut Vec<Fault>, table: &Table, key: &str, reason: &str) {
    // For these, 0 is a value like any other.
    let always_tries = matches!(key, "size_end" | "rotation_end" | "radius_end" | "speed_limit");
    if let Some(entry) = table.entry(key).filter(|entry| always_tries || !is_neutral(&entry.value))
    {
        warnings.push(Fault::new(entry.at, format!("`{key}` does nothing {reason}")));
    }
}

/// Whether a value only spells out that there is none of something.
fn is_neutral(value: &Value) -> bool {
    match &value.kind {
        Kind::Number(number) => *number == 0.0,
        Kind::Flag(flag) => !flag,
        Kind::Text(text) => matches!(text.as_str(), "linear" | "drop-new"),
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
    let colliders = layer.get("colliders").map_or(&[][..], Value::one_or_more);
    colliders
        .iter()
        .filter_map(Value::as_table)
        .any(|collider| text(collider, "then") == Some("die"))
}

/// Whether a layer is born without end and never dies, and its author has not thought of its room.
fn piles_up(layer: &Table) -> bool {
    let has = |key| layer.get(key).is_some();
    let limits = ["population", "parent", "duration", "bounds", "capacity", "when_full"];
    is_immortal(layer)
        && (has("every") || !has("burst"))
        && !limits.into_iter().any(has)
        && !can_be_killed(layer)
}
