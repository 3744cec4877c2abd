//! The table of keys as JSON, from which the page makes its controls and its completion.

use pyrotick::particles::limits;
use serde_json::{Value, json};

use super::{default, hover};
use crate::keys::curves::RANGED;
use crate::keys::form::{Bounds, Form};
use crate::keys::rules::GROUPS;
use crate::keys::{EFFECT, Fallback, Group, Key, LAYER};

/// The groups of keys of an `effect`, of a `layer` and of `rules`. `wasm/page/keys/table.js` has their types.
pub fn table_of_keys() -> String {
    json!({
        "effect": group(&EFFECT),
        "layer": Vec::from_iter(LAYER.iter().map(group)),
        "rules": GROUPS.map(group),
    })
    .to_string()
}

fn group(group: &Group) -> Value {
    json!({ "name": group.name, "keys": keys(group.keys) })
}

fn keys(keys: &[Key]) -> Value {
    let row = |key: &Key| {
        let fallback = match key.fallback {
            Fallback::Number(number) if number.is_finite() => json!(number),
            Fallback::Pair(pair) => json!(pair),
            Fallback::Word(word) => json!(word),
            _ => Value::Null,
        };
        json!({
            "name": key.name,
            "form": form(&key.form),
            "help": hover(key),
            "fallback": fallback,
            "fallbackText": default(key),
            "isRequired": matches!(key.fallback, Fallback::Required),
            "excludes": key.excludes,
            "needsOneOf": key.needs_one_of,
        })
    };
    keys.iter().map(row).collect()
}

fn form(of: &Form) -> Value {
    let numeric = |kind, Bounds { min, max, unit }, is_whole, names: &[&str]| json!({ "kind": kind, "min": min, "max": max, "unit": unit, "isWhole": is_whole, "names": names });
    match *of {
        Form::Number(bounds) => numeric("number", bounds, false, &[]),
        Form::Count(bounds) => numeric("number", bounds, true, &[]),
        Form::Range(bounds) => numeric("range", bounds, false, &[]),
        Form::Numbers(names, bounds) => numeric("numbers", bounds, false, names),
        Form::Counts(names, bounds) => numeric("numbers", bounds, true, names),
        Form::Infinity => json!({ "kind": "infinity" }),
        Form::Flag => json!({ "kind": "flag" }),
        Form::Text => json!({ "kind": "text" }),
        Form::Color => json!({ "kind": "color" }),
        Form::Colors => json!({ "kind": "list", "item": form(&Form::Color), "min": 2, "max": 2 }),
        Form::Words(words) => json!({ "kind": "words", "words": words }),
        Form::List(_, item, len) => {
            json!({ "kind": "list", "item": form(item), "min": len.min, "max": len.max })
        }
        Form::Curve(item) => {
            json!({ "kind": "curve", "item": form(item), "min": 1, "max": limits::KEYS.max() })
        }
        Form::Ranged => json!({ "kind": "table", "fields": keys(RANGED) }),
        Form::Table(fields) => json!({ "kind": "table", "fields": keys(fields) }),
        Form::OneOf(fields) => json!({ "kind": "oneOf", "fields": keys(fields) }),
        Form::Tables(fields) => json!({ "kind": "tables", "fields": keys(fields) }),
        Form::Either(forms) => {
            json!({ "kind": "either", "forms": Vec::from_iter(forms.iter().map(form)) })
        }
        Form::Layers => json!({ "kind": "part", "group": "layer", "isNamed": false }),
        Form::Part(group) | Form::Parts(group, _) => {
            json!({ "kind": "part", "group": group.name, "isNamed": false })
        }
        Form::Named(group) => json!({ "kind": "part", "group": group.name, "isNamed": true }),
        Form::Effects => json!({ "kind": "part", "group": "effect", "isNamed": true }),
    }
}
