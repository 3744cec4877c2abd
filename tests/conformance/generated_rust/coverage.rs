//! Whatever the reader knows has to be in a fixture whose Rust is compiled. Add it in `fixtures/forms`.
//!
//! The reader is asked what it knows: it lists its keys and words when it is given one that it does
//! not know, and any value that it accepts shows which builders it can call.

use std::collections::BTreeSet;
use std::fs;

use pyrotick_formats::{EffectFile, Error};
use toml::{Table, Value};

use super::{COMPILED, in_tests};

const UNKNOWN: &str = "xyzzy";
const SAMPLE_VALUES: &str = "samples = [true, false, 1, [1, 1], '#123', ['#123', '#456']]";

/// What the fixtures use, and what the reader would also take.
#[derive(Default)]
struct Survey {
    used: BTreeSet<String>,
    known: BTreeSet<String>,
}

fn read(document: &Value) -> Result<EffectFile, Error> {
    EffectFile::parse("probe", toml::to_string(document).unwrap().as_bytes())
}

/// The functions, methods and constants that `rust` names, each with what leads up to it.
fn items(rust: &str) -> impl Iterator<Item = String> {
    let words = rust.split(|letter: char| !(letter.is_alphanumeric() || "_:".contains(letter)));
    let paths = words.filter(|word| word.contains("::") && !word.starts_with("::"));
    let calls = rust.split('.').filter_map(|rest| rest.split_once('(')).map(|(name, _)| name);
    let methods = calls.filter(|name| name.chars().all(|it| it.is_ascii_lowercase() || it == '_'));
    paths
        .map(|path| format!("`{path}` in Rust"))
        .chain(methods.map(|it| format!("`.{it}` in Rust")))
}

impl Survey {
    /// Surveys `value`, which is at `path`. `rebuild` gives the document with another in its place.
    fn visit(&mut self, path: &str, value: &Value, rebuild: &dyn Fn(Value) -> Value) {
        let samples: Table = SAMPLE_VALUES.parse().unwrap();
        for sample in samples["samples"].as_array().unwrap() {
            let file = read(&rebuild(sample.clone()));
            self.known
                .extend(file.iter().flat_map(|it| items(&it.to_rust("a")).collect::<Vec<_>>()));
        }
        let mut table = value.as_table().cloned().unwrap_or_default();
        table.insert(UNKNOWN.into(), 1.into());
        for stranger in [UNKNOWN.into(), table.into()] {
            let error = read(&rebuild(stranger)).err();
            let listed = error.iter().filter_map(|error| error.message().split_once("use one of "));
            for word in listed.flat_map(|(_, words)| words.split(", ")) {
                self.known.insert(format!("`{word}` in `{path}`"));
            }
        }
        match value {
            Value::String(word) => _ = self.used.insert(format!("`{word}` in `{path}`")),
            Value::Table(table) => {
                for (key, inner) in table {
                    self.used.insert(format!("`{key}` in `{path}`"));
                    self.visit(&format!("{path}.{key}"), inner, &|other| {
                        let mut table = table.clone();
                        table[key] = other;
                        rebuild(table.into())
                    });
                }
            }
            Value::Array(list) => {
                for (index, inner) in list.iter().enumerate().filter(|(_, it)| !it.is_integer()) {
                    self.visit(path, inner, &|other| {
                        let mut list = list.clone();
                        list[index] = other;
                        rebuild(list.into())
                    });
                }
            }
            _ => {}
        }
    }

    /// Forms that no list names, such as `color = "random"`, show in the reader's own source.
    fn read_source(&mut self) {
        let before = self.known.len();
        let mut calls = 0;
        for file in fs::read_dir(in_tests("../core/formats/src/keys")).unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                for call in fs::read_to_string(path).unwrap().split("code!(").skip(1) {
                    // The shorthands for rows take their names from the rows, which the reader lists.
                    if call.split(['(', ')']).next().unwrap().contains('$') {
                        continue;
                    }
                    let name = call.split(['(', ')']).next().unwrap();
                    self.known.extend(items(&format!("{name}(")));
                    calls += 1;
                }
            }
        }
        assert!(calls > 50 && self.known.len() > before, "the reader's source has moved");
    }
}

/// What the reader knows and none of `texts` has.
fn missing_from(texts: &[String]) -> Vec<String> {
    let mut survey = Survey::default();
    survey.read_source();
    for text in texts {
        let document = Value::Table(text.parse().unwrap());
        survey.used.extend(items(&read(&document).unwrap().to_rust("a")));
        survey.visit("file", &document, &|other| match other {
            Value::Table(_) => other,
            _ => document.clone(),
        });
    }
    // A file of one layer has that layer's keys at the top.
    let is_used = |item: &String| {
        // Every curve has the same fields, from the same rows.
        let (field, key) = item.split_once(" in `").unwrap_or_default();
        let is_of_a_curve = key.ends_with("_over_life`") || key.ends_with("_over_time`");
        let is_in = |curve| survey.used.contains(&format!("{field} in `file.layer.{curve}`"));
        (is_of_a_curve && (is_in("wind_over_life") || is_in("area_x_over_time")))
            || survey.used.contains(item)
            || survey.used.contains(&item.replace("`file`", "`file.layer`"))
    };
    survey.known.iter().filter(|item| !is_used(item)).cloned().collect()
}

fn compiled_texts() -> Vec<String> {
    let names = COMPILED.iter().map(|(name, _)| name).filter(|name| name.ends_with(".toml"));
    names.map(|name| fs::read_to_string(in_tests(name)).unwrap()).collect()
}

#[test]
fn every_key_word_and_form_is_in_a_compiled_fixture() {
    assert_eq!(missing_from(&compiled_texts()), [""; 0]);
}

#[test]
fn a_key_a_word_or_a_form_that_is_left_out_is_found() {
    let cuts = [
        ("mirror = true", "`mirror` in `file.layer`"),
        (", friction = 0.1", "`friction` in `file.layer.colliders`"),
        ("filter = \"bilinear\"", "`bilinear` in `file.layer.filter`"),
        ("flipbook = 12", "`Flipbook::rate` in Rust"),
        ("color = \"random\"", "`.color_random` in Rust"),
        ("tumble = [90, 180]", "`.tumble_between` in Rust"),
    ];
    let cut = |text: &String| cuts.iter().fold(text.clone(), |text, cut| text.replace(cut.0, ""));
    let missing = missing_from(&compiled_texts().iter().map(cut).collect::<Vec<_>>());
    for (_, finding) in cuts {
        assert!(missing.iter().any(|item| item == finding), "{finding}: {missing:?}");
    }
}
