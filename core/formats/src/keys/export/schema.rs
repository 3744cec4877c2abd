//! The JSON Schema of an effect file, and of a rules file.

use pyrotick::particles::limits;
use serde_json::{Map, Value, json};

use super::hover;
use crate::keys::curves::RANGED;
use crate::keys::form::{Bounds, Form};
use crate::keys::rules::GROUPS;
use crate::keys::{EFFECT, Fallback, Key, effect_key, layer_keys};

/// The JSON Schema (draft 7) of an effect file, which gives a TOML editor completion, help and checks.
///
/// It knows each key's form and range, and the keys that exclude each other. What depends on several
/// values, such as whether a `parent` exists, is only found when the file is read.
pub fn json_schema() -> String {
    titled(effect(), "Pyrotick effect")
}

/// The same for a rules file. Names of teams, kinds and effects are only checked when the file is read.
pub fn rules_schema() -> String {
    let mut effect = effect();
    let mut definitions =
        effect.as_object_mut().and_then(|it| it.remove("definitions")).unwrap_or_default();
    definitions["effect"] = effect;
    let [rules, parts @ ..] = GROUPS;
    for group in parts {
        definitions[group.name] = table(group.keys.iter());
        definitions[group.name]["dependencies"] = exclusions(group.keys.iter());
    }
    let mut file = table(rules.keys.iter());
    file["definitions"] = definitions;
    titled(file, "Pyrotick rules")
}

fn titled(mut file: Value, title: &str) -> String {
    file["title"] = title.into();
    file["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    format!("{file:#}")
}

fn exclusions<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let excluding = keys.filter(|key| !key.excludes.is_empty()).map(|key| {
        let others =
            Vec::from_iter(key.excludes.iter().map(|other| json!({ "required": [other] })));
        (key.name.into(), json!({ "not": { "anyOf": others } }))
    });
    Map::from_iter(excluding).into()
}

fn effect() -> Value {
    let mut file = table(EFFECT.keys.iter());
    // A file of one layer may have that layer's keys at the top.
    let mut layer = table(layer_keys());
    for name in layer_keys().map(|key| key.name).filter(|name| effect_key(name).is_none()) {
        file["properties"][name] =
            json!({ "$ref": format!("#/definitions/layer/properties/{name}") });
    }
    layer["dependencies"] = exclusions(layer_keys());
    file["dependencies"] = layer["dependencies"].clone();
    let effect_keys = Vec::from_iter(EFFECT.keys.iter().map(|key| key.name));
    file["dependencies"]["layer"] = json!({ "propertyNames": { "enum": effect_keys } });
    file["definitions"] = json!({ "layer": layer, "ranged_curve": table(RANGED.iter()) });
    file
}

fn table<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for key in keys {
        let mut schema = of_form(&key.form);
        schema["description"] = hover(key).into();
        match (key.fallback, key.form) {
            (Fallback::Required, _) => required.push(key.name),
            (Fallback::Nothing, Form::Flag) => schema["default"] = false.into(),
            (Fallback::Number(default), _) if default.is_finite() => {
                schema["default"] = number(default)
            }
            (Fallback::Pair(pair), _) => schema["default"] = pair.map(number).into(),
            (Fallback::Word(word), _) => schema["default"] = word.into(),
            _ => {}
        }
        properties.insert(key.name.into(), schema);
    }
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// An editor puts a default into the text as it stands here, so a whole number has no point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

fn of_form(form: &Form) -> Value {
    let within = |kind, Bounds { min, max, .. }| json!({ "type": kind, "minimum": number(min), "maximum": number(max) });
    let list = |items: Value, min: usize, max: usize| json!({ "type": "array", "items": items, "minItems": min, "maxItems": max });
    let one_or_more = |item: Value| json!({ "anyOf": [item.clone(), list(item, 1, limits::COUNT.max() as usize)] });
    // In draft 7 a `$ref` hides what stands beside it, such as a description.
    let part = |name| json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] });
    match *form {
        Form::Number(bounds) => within("number", bounds),
        Form::Count(bounds) => within("integer", bounds),
        Form::Range(bounds) => {
            json!({ "anyOf": [within("number", bounds), list(within("number", bounds), 2, 2)] })
        }
        Form::Numbers(names, bounds) => list(within("number", bounds), names.len(), names.len()),
        Form::Counts(names, bounds) => list(within("integer", bounds), names.len(), names.len()),
        // JSON has no infinity, so some editors pass on null in its place.
        Form::Infinity => {
            json!({ "anyOf": [{ "type": "number", "minimum": f64::MAX }, { "type": "null" }] })
        }
        Form::Flag => json!({ "type": "boolean" }),
        Form::Text | Form::Color => json!({ "type": "string" }),
        Form::Colors => list(of_form(&Form::Color), 2, 2),
        Form::Words(words) => json!({ "enum": words }),
        Form::List(_, item, len) => list(of_form(item), len.min as usize, len.max as usize),
        Form::Curve(item) => {
            let timed =
                list(json!([of_form(&Form::number(limits::KEY_TIME)), of_form(item)]), 2, 2);
            let keys = [of_form(item), timed].map(|key| list(key, 1, limits::KEYS.max() as usize));
            json!({ "anyOf": keys })
        }
        Form::Ranged => json!({ "$ref": "#/definitions/ranged_curve" }),
        Form::Table(fields) => table(fields.iter()),
        Form::OneOf(fields) => {
            let mut table = table(fields.iter());
            (table["minProperties"], table["maxProperties"]) = (1.into(), 1.into());
            table
        }
        Form::Tables(fields) => one_or_more(table(fields.iter())),
        Form::Either(forms) => json!({ "anyOf": Vec::from_iter(forms.iter().map(of_form)) }),
        Form::Layers => one_or_more(json!({ "$ref": "#/definitions/layer" })),
        Form::Part(group) => part(group.name),
        Form::Parts(group, len) => {
            json!({ "anyOf": [part(group.name), list(part(group.name), 0, len.max as usize)] })
        }
        Form::Named(group) => json!({ "type": "object", "additionalProperties": part(group.name) }),
        Form::Effects => json!({ "type": "object", "additionalProperties": part("effect") }),
    }
}
