//! The settings of a file, under the names that a `.plist` gives them.

use std::collections::HashMap;
use std::ops::Range;

use super::dialects::Dialect;
use crate::error::{Fault, Offset, quoted};

/// A file with more unknown keys than this gets one warning for the rest.
const MAX_UNKNOWN: usize = 20;

/// Keys that we have no use for, and whose neglect changes nothing.
const HARMLESS: [&str; 3] = ["sourcePositionx", "sourcePositiony", "metaData"];

/// Keys that cocos does not read either, and that ask for nothing when they are 0.
const IDLE_AT_ZERO: [&str; 7] = [
    "positionType",
    "blendAdditive",
    "spawnTime",
    "fadeInTime",
    "fadeOutTime",
    "premultipliedAlpha",
    "emitAngleAlignedRotation",
];

struct Setting {
    /// As the file spells it.
    name: String,
    text: String,
    at: Offset,
    /// Where its value is written: a whole element in a `.plist`, and only the text in the others.
    span: Range<usize>,
    is_known: bool,
}

pub(super) struct Settings<'a> {
    pub(super) dialect: Dialect,
    /// By name in lower case, since tools disagree on capitals.
    settings: HashMap<String, Setting>,
    /// The attributes that no `.pex` has, each as a warning calls it.
    pub(super) unknown_attributes: Vec<(Offset, String)>,
    pub(super) warnings: &'a mut Vec<Fault>,
}

impl<'a> Settings<'a> {
    pub(super) fn new(dialect: Dialect, warnings: &'a mut Vec<Fault>) -> Self {
        Self { dialect, settings: HashMap::new(), unknown_attributes: Vec::new(), warnings }
    }

    pub(super) fn insert(&mut self, name: String, text: String, at: Offset, span: Range<usize>) {
        let setting = Setting { name, text, at, span, is_known: false };
        self.settings.insert(setting.name.to_ascii_lowercase(), setting);
    }

    fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(&key.to_ascii_lowercase())
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub(super) fn at(&self, key: &str) -> Offset {
        self.get(key)?.at
    }

    pub(super) fn span(&self, key: &str) -> Option<Range<usize>> {
        Some(self.get(key)?.span.clone())
    }

    /// The text of `key`, which is empty if it is missing. Asking makes the key a known one.
    pub(super) fn text(&mut self, key: &str) -> &str {
        self.settings.get_mut(&key.to_ascii_lowercase()).map_or("", |setting| {
            setting.is_known = true;
            &setting.text
        })
    }

    /// The number of `key`. As in cocos, text counts as the number that it starts with, or as 0.
    pub(super) fn number(&mut self, key: &str) -> f64 {
        if self.dialect != Dialect::Plist && self.has(key) && self.text(key).is_empty() {
            self.warn(key, "has no value, and counts as 0");
        }
        let text = self.text(key);
        if let Some(number) = parse_number(text) {
            return number;
        }
        let mut starts = (1..=text.len().min(32)).rev().filter_map(|len| text.get(..len));
        let (number, text) = (starts.find_map(parse_number).unwrap_or(0.0), quoted(text));
        self.warn(key, &format!("is {text}, which is not a number; it counts as {number}"));
        number
    }

    /// Adds a warning that reads on from the name of `key`.
    pub(super) fn warn(&mut self, key: &str, message: &str) {
        let name = quoted(self.get(key).map_or(key, |setting| &setting.name));
        self.warnings.push(Fault::new(self.at(key), format!("{name} {message}")));
    }

    /// Warns of the settings that nobody has asked for.
    pub(super) fn finish(mut self) {
        for key in IDLE_AT_ZERO {
            if self.get(key).is_some_and(|setting| parse_number(&setting.text) == Some(0.0)) {
                self.text(key);
            }
        }
        HARMLESS.iter().for_each(|key| _ = self.text(key));
        let keys = self.settings.values().filter(|setting| !setting.is_known);
        let mut unknown = self.unknown_attributes;
        unknown.extend(keys.map(|setting| (setting.at, quoted(&setting.name))));
        unknown.sort();
        for (at, called) in unknown.iter().take(MAX_UNKNOWN) {
            let message = format!("{called} is not supported, and is ignored");
            self.warnings.push(Fault::new(*at, message));
        }
        if let Some((at, _)) = unknown.get(MAX_UNKNOWN) {
            let message = format!("{} more keys are ignored", unknown.len() - MAX_UNKNOWN);
            self.warnings.push(Fault::new(*at, message));
        }
    }
}

fn parse_number(text: &str) -> Option<f64> {
    match text {
        "" | "false" => Some(0.0),
        "true" => Some(1.0),
        _ => text.parse().ok().filter(|number: &f64| number.abs() <= f64::from(f32::MAX)),
    }
}
