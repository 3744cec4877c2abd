//! The settings of a `.plist` or a `.pex`, under the names that a `.plist` gives them.

use std::collections::HashMap;

use roxmltree::Node;

use crate::error::{Fault, Offset, quoted};
use crate::xml::{Xml, elements, text};

/// A file with more unknown keys than this gets one warning for the rest.
const MAX_UNKNOWN: usize = 20;

/// Keys that we have no use for, and whose neglect changes nothing.
const HARMLESS: [&str; 2] = ["sourcePositionx", "sourcePositiony"];

/// Keys that cocos does not read either, and that ask for nothing when they are 0.
const IDLE_AT_ZERO: [&str; 9] = [
    "absolutePosition",
    "positionType",
    "blendAdditive",
    "emissionRate",
    "spawnTime",
    "fadeInTime",
    "fadeOutTime",
    "premultipliedAlpha",
    "emitAngleAlignedRotation",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Plist,
    Pex,
}

struct Setting {
    /// As the file spells it.
    name: String,
    text: String,
    at: Offset,
    is_known: bool,
}

pub(super) struct Settings<'a> {
    pub(super) dialect: Dialect,
    /// By name in lower case, since tools disagree on capitals.
    settings: HashMap<String, Setting>,
    pub(super) warnings: &'a mut Vec<Fault>,
}

impl<'a> Settings<'a> {
    pub(super) fn read(xml: &Xml<'_>, warnings: &'a mut Vec<Fault>) -> Result<Self, Fault> {
        let root = xml.root();
        let dialect = match root.tag_name().name() {
            "plist" | "dict" => Dialect::Plist,
            name if name.eq_ignore_ascii_case("particleEmitterConfig") => Dialect::Pex,
            name => {
                let message = format!(
                    "this XML is not a particle effect: it starts with {}, not `plist` or \
                     `particleEmitterConfig`",
                    quoted(name)
                );
                return Err(Fault::new(xml.at(root), message));
            }
        };
        let mut settings = Self { dialect, settings: HashMap::new(), warnings };
        match dialect {
            Dialect::Plist => settings.read_plist(xml)?,
            Dialect::Pex => elements(root).for_each(|node| settings.read_pex(node, xml.at(node))),
        }
        if settings.has("maxParticles") {
            return Ok(settings);
        }
        let message = if settings.has("frames") {
            "is a sprite sheet, not a particle effect"
        } else {
            "is not a particle effect: it has no `maxParticles`"
        };
        Err(Fault::new(None, message))
    }

    fn read_plist(&mut self, xml: &Xml<'_>) -> Result<(), Fault> {
        let mut tops = [xml.root()].into_iter().chain(elements(xml.root()));
        let mut nodes = tops.find(|node| node.has_tag_name("dict")).into_iter().flat_map(elements);
        while let Some(key) = nodes.next() {
            let value = nodes.next().filter(|node| !node.has_tag_name("key"));
            let Some(value) = value.filter(|_| key.has_tag_name("key")) else {
                let message = "each setting is a `<key>` and then one value";
                return Err(Fault::new(xml.at(key), message));
            };
            let content = match value.tag_name().name() {
                kind @ ("true" | "false" | "dict" | "array") => kind.into(),
                _ => text(value),
            };
            self.insert(text(key), content, xml.at(value));
        }
        Ok(())
    }

    fn read_pex(&mut self, node: Node<'_, '_>, at: Offset) {
        const PARTS: [&str; 6] = ["x", "y", "red", "green", "blue", "alpha"];
        let element = node.tag_name().name();
        let mut is_empty = true;
        for attribute in node.attributes() {
            let name = match (element, attribute.name()) {
                ("texture", "name") => "textureFileName".into(),
                ("texture", "data") => "textureImageData".into(),
                (_, "value") => element.into(),
                (_, part) if PARTS.contains(&part) => format!("{element}{part}"),
                _ => continue,
            };
            self.insert(name, attribute.value().trim().into(), at);
            is_empty = false;
        }
        if is_empty && element != "texture" {
            self.insert(element.into(), text(node), at);
        }
    }

    fn insert(&mut self, name: String, text: String, at: Offset) {
        let setting = Setting { name, text, at, is_known: false };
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

    /// The text of `key`, which is empty if it is missing. Asking makes the key a known one.
    pub(super) fn text(&mut self, key: &str) -> &str {
        self.settings.get_mut(&key.to_ascii_lowercase()).map_or("", |setting| {
            setting.is_known = true;
            &setting.text
        })
    }

    /// The number of `key`. As in cocos, text counts as the number that it starts with, or as 0.
    pub(super) fn number(&mut self, key: &str) -> f64 {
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
        let mut unknown: Vec<_> = self.settings.values().filter(|each| !each.is_known).collect();
        unknown.sort_by_key(|setting| (setting.at, &setting.name));
        for Setting { name, at, .. } in unknown.iter().take(MAX_UNKNOWN) {
            let message = format!("{} is not supported, and is ignored", quoted(name));
            self.warnings.push(Fault::new(*at, message));
        }
        if let Some(next) = unknown.get(MAX_UNKNOWN) {
            let message = format!("{} more keys are ignored", unknown.len() - MAX_UNKNOWN);
            self.warnings.push(Fault::new(next.at, message));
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
