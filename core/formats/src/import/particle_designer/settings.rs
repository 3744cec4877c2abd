//! The settings of a `.plist` or a `.pex`, under the names that a `.plist` gives them.

use std::collections::HashMap;
use std::ops::Range;

use roxmltree::Node;

use crate::error::{Fault, Offset, quoted};
use crate::text::xml::{Xml, elements, text};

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

impl Dialect {
    /// The dialect whose outermost element has that `name`.
    pub(super) fn of_root(name: &str) -> Option<Self> {
        match name {
            "plist" | "dict" => Some(Self::Plist),
            _ => name.eq_ignore_ascii_case("particleEmitterConfig").then_some(Self::Pex),
        }
    }
}

/// The error for XML of no dialect.
pub(crate) fn foreign(xml: &Xml<'_>) -> Fault {
    let name = quoted(xml.root().tag_name().name());
    let message = format!(
        "this XML is not a particle effect: it starts with {name}, not `plist` or `particleEmitterConfig`"
    );
    Fault::new(xml.at(xml.root()), message)
}

struct Setting {
    /// As the file spells it.
    name: String,
    text: String,
    at: Offset,
    /// Where its value is written: a whole element in a `.plist`, and only the text in a `.pex`.
    span: Range<usize>,
    is_known: bool,
}

pub(super) struct Settings<'a> {
    pub(super) dialect: Dialect,
    /// By name in lower case, since tools disagree on capitals.
    settings: HashMap<String, Setting>,
    /// The attributes that no `.pex` has, each as a warning calls it.
    unknown_attributes: Vec<(Offset, String)>,
    pub(super) warnings: &'a mut Vec<Fault>,
}

impl<'a> Settings<'a> {
    pub(super) fn read(xml: &Xml<'_>, warnings: &'a mut Vec<Fault>) -> Result<Self, Fault> {
        let root = xml.root();
        let dialect = Dialect::of_root(root.tag_name().name()).ok_or_else(|| foreign(xml))?;
        let mut settings =
            Self { dialect, settings: HashMap::new(), unknown_attributes: Vec::new(), warnings };
        match dialect {
            Dialect::Plist => settings.read_plist(xml)?,
            Dialect::Pex => elements(root).for_each(|node| settings.read_pex(xml, node)),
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
            self.insert(text(key), content, xml.at(value), xml.span(value.range()));
        }
        Ok(())
    }

    fn read_pex(&mut self, xml: &Xml<'_>, node: Node<'_, '_>) {
        const PARTS: [&str; 6] = ["x", "y", "red", "green", "blue", "alpha"];
        let (element, at) = (node.tag_name().name(), xml.at(node));
        let mut is_empty = true;
        for attribute in node.attributes() {
            let name = match (element, attribute.name()) {
                ("texture", "name") => "textureFileName".into(),
                ("texture", "data") => "textureImageData".into(),
                (_, "value") => element.into(),
                (_, part) if PARTS.contains(&part) => format!("{element}{part}"),
                (_, other) => {
                    let called = format!("the attribute {} of {}", quoted(other), quoted(element));
                    self.unknown_attributes.push((at, called));
                    continue;
                }
            };
            self.insert(
                name,
                attribute.value().trim().into(),
                at,
                xml.span(attribute.range_value()),
            );
            is_empty = false;
        }
        if is_empty && element != "texture" {
            let content = node.first_child().zip(node.last_child());
            let span = content.map_or(0..0, |(first, last)| first.range().start..last.range().end);
            self.insert(element.into(), text(node), at, xml.span(span));
        }
    }

    fn insert(&mut self, name: String, text: String, at: Offset, span: Range<usize>) {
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
        if self.dialect == Dialect::Pex && self.has(key) && self.text(key).is_empty() {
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
