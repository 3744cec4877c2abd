//! The tables of the manual.

use super::{default, range};
use crate::keys::curves::RANGED;
use crate::keys::form::Form;
use crate::keys::rules::GROUPS;
use crate::keys::{EFFECT, Fallback, Group, Key, LAYER};

/// The Markdown table of each group of keys, with the group's name.
pub fn manual_tables() -> impl Iterator<Item = (&'static str, String)> {
    static OF_CURVES: Group = Group { name: "ranged curves", keys: RANGED };
    [&EFFECT, &OF_CURVES].into_iter().chain(LAYER).map(table)
}

/// The same for a rules file. A stage's keys are those of a pattern.
pub fn rules_tables() -> impl Iterator<Item = (&'static str, String)> {
    GROUPS.into_iter().filter(|group| group.name != "stage").map(table)
}

fn table(group: &Group) -> (&'static str, String) {
    let rows = group.keys.iter().map(|key| rows("", key));
    let heading = "| key | takes | range | default | meaning |\n|---|---|---|---|---|\n";
    (group.name, heading.to_owned() + &rows.collect::<String>())
}

/// The row of `key`, and one for each of its fields.
fn rows(prefix: &str, key: &Key) -> String {
    let default = match key.fallback {
        Fallback::Required => "required".into(),
        _ => default(key).unwrap_or_default(),
    };
    let (name, range) =
        (format!("{prefix}{}", key.name), key.form.bounds().map(range).unwrap_or_default());
    let fields = key
        .form
        .fields()
        .iter()
        .filter(|_| {
            !key.form.is_ranged()
                && !matches!(key.form, Form::Part(_) | Form::Parts(..) | Form::Named(_))
        })
        .map(|field| rows(&format!("{name}."), field));
    let row = format!("| `{name}` | {} | {range} | {default} | {} |\n", takes(&key.form), key.help);
    row.replace("|  |", "| |").replace("|  |", "| |") + &fields.collect::<String>()
}

fn takes(form: &Form) -> String {
    match *form {
        Form::Number(_) => "number".into(),
        Form::Count(_) => "whole number".into(),
        Form::Range(_) => "range".into(),
        Form::Numbers(names, _) | Form::Counts(names, _) => format!("`[{}]`", names.join(", ")),
        Form::Infinity => "`inf`".into(),
        Form::Flag => "`true` or `false`".into(),
        Form::Text => "text".into(),
        Form::Color => "colour".into(),
        Form::Colors => "two colours".into(),
        Form::Words(words) => format!("`\"{}\"`", words.join("\"`, `\"")),
        Form::List(_, item, len) => {
            format!("list of {} to {}, each {}", len.min, len.max, takes(item))
        }
        Form::Curve(item) => format!("curve of {}s", takes(item)),
        Form::Table(_) | Form::Ranged => "table".into(),
        Form::OneOf(_) => "table of one field".into(),
        Form::Tables(_) | Form::Layers => "tables".into(),
        Form::Part(group) => format!("a {}", group.name),
        Form::Parts(group, len) => format!("up to {} {}s", len.max, group.name),
        Form::Named(_) | Form::Effects => "named tables".into(),
        Form::Either(_) if form.is_ranged() => "curve".into(),
        Form::Either(forms) => Vec::from_iter(forms.iter().map(takes)).join(" or "),
    }
}
