//! Every row of a rules file against the engine, which has the last word on ranges and defaults.

use std::collections::BTreeSet;

use pyrotick::combat::AsRules;
use pyrotick::script::Repertoire;

use super::FILE;
use crate::keys::form::{Bounds, Form};
use crate::keys::{Fallback, Key};
use crate::text::{Kind, Table, Value, toml};
use crate::{Attachment, Error, RulesFile};

/// It lies with the tests that compile it.
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/rules");

fn fixture() -> Table {
    toml::parse(
        &std::fs::read_to_string(format!("{FOLDER}/every-key.toml")).unwrap(),
        &mut Vec::new(),
    )
    .unwrap()
}

fn read(document: &Table) -> Result<RulesFile, Error> {
    let find = &mut |name: &str| Attachment::open(format!("{FOLDER}/{name}").as_ref());
    RulesFile::parse_with("test", toml::write(document, "").replace("NaN", "nan").as_bytes(), find)
}

type Visitor<'a> = dyn FnMut(&str, &'static Key, &mut Table) + 'a;

/// Calls `visit` with each key that is written within `table`, its path, and the table that has it.
fn walk(table: &mut Table, form: &Form, prefix: &str, visit: &mut Visitor<'_>) {
    for key in form.fields() {
        let path = format!("{prefix}.{}", key.name);
        if table.get(key.name).is_some() {
            visit(&path, key, table);
        }
        let Some(value) = table.get_mut(key.name) else { continue };
        let mut tables = value.tables_mut();
        if let Form::Named(_) = key.form {
            tables = tables
                .into_iter()
                .flat_map(|named| &mut named.0)
                .flat_map(|entry| entry.value.tables_mut())
                .collect();
        }
        tables.into_iter().for_each(|inner| walk(inner, &key.form, &group_path(key, &path), visit));
    }
}

/// A part has the same keys wherever it is.
fn group_path(key: &Key, path: &str) -> String {
    match key.form {
        Form::Part(group) | Form::Parts(group, _) | Form::Named(group) if group.name == "stage" => {
            "pattern".into()
        }
        Form::Part(group) | Form::Parts(group, _) | Form::Named(group) => group.name.into(),
        _ if key.name == "hitbox" => "hitbox".into(),
        _ => path.into(),
    }
}

fn sites() -> Vec<(String, &'static Key)> {
    let mut sites = Vec::new();
    walk(&mut fixture(), &FILE.form, "", &mut |path, key, _| sites.push((path.to_owned(), key)));
    sites
}

/// The fixture, after a `change` of the table at the site of that `number`.
fn changed(number: usize, change: impl Fn(&mut Table)) -> Result<RulesFile, Error> {
    let (mut document, mut count) = (fixture(), 0..);
    walk(&mut document, &FILE.form, "", &mut |_, _, table| {
        if count.next() == Some(number) {
            change(table);
        }
    });
    read(&document)
}

#[test]
fn the_fixture_has_every_key_and_field() {
    fn all(form: &Form, prefix: &str, paths: &mut BTreeSet<String>) {
        for key in form.fields() {
            let path = format!("{prefix}.{}", key.name);
            all(&key.form, &group_path(key, &path), paths);
            paths.insert(path);
        }
    }
    let mut expected = BTreeSet::new();
    all(&FILE.form, "", &mut expected);
    // The forms of a shape are an effect's, and tried there.
    expected.remove("coat.shape.rectangle");
    let written = BTreeSet::from_iter(sites().into_iter().map(|(path, _)| path));
    assert_eq!(Vec::from_iter(expected.difference(&written)), [""; 0]);
}

#[test]
fn the_engine_takes_both_ends_of_every_range_and_a_step_beyond_names_the_key() {
    let mut tried = 0;
    for (number, (path, key)) in sites().into_iter().enumerate() {
        let (Form::Number(Bounds { min, max, .. }) | Form::Count(Bounds { min, max, .. })) =
            key.form
        else {
            continue;
        };
        let read = |value: f64| changed(number, |table| table.set(key.name, value));
        // A laser's two times have one limit together, and the version has messages of its own.
        if [".version", "bullet.laser.warning", "bullet.laser.burning"].contains(&&*path) {
            continue;
        }
        for value in [min, max] {
            assert_eq!(read(value).err(), None, "{path} = {value}");
        }
        for value in [max + 1.0, f64::NAN] {
            let error = read(value).unwrap_err();
            let is_named =
                path.split('.').any(|name| error.message().starts_with(&format!("`{name}` ")));
            assert!(is_named && error.place().is_some(), "{path}: {error}");
        }
        tried += 1;
    }
    assert!(tried > 100);
}

#[test]
fn every_default_is_the_engines_and_every_key_changes_something() {
    let settings = |file: Result<RulesFile, Error>| {
        file.map(|file| {
            format!("{:?}", (file.as_rules(), file.script(0), file.room(), file.background()))
        })
    };
    let whole = settings(read(&fixture()));
    for (number, (path, key)) in sites().into_iter().enumerate() {
        let without =
            settings(changed(number, |table| table.0.retain(|entry| entry.key != key.name)));
        let default: Value = match key.fallback {
            Fallback::Number(number) => number.into(),
            Fallback::Pair(pair) => pair.into(),
            Fallback::Word(word) => word.into(),
            Fallback::Nothing if matches!(key.form, Form::Flag) => Kind::Flag(false).into(),
            Fallback::Required => {
                assert!(
                    without.unwrap_err().message().contains(&format!("lacks `{}`", key.name)),
                    "{path}"
                );
                continue;
            }
            Fallback::Nothing | Fallback::Described(_) => {
                let is_for_viewers =
                    [".description", ".player", "coat.shape.ring"].contains(&&*path);
                assert!(is_for_viewers || without != whole, "{path} does nothing");
                continue;
            }
        };
        assert_eq!(
            settings(changed(number, |table| table.set(key.name, default.clone()))),
            without,
            "{path}"
        );
    }
}
