//! The three ways in which the same settings are written.

use std::collections::BTreeMap;

use roxmltree::Node;
use serde_json::value::RawValue;

use super::settings::Settings;
use crate::error::{Fault, quoted};
use crate::text::first_element;
use crate::text::xml::{Xml, elements, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Plist,
    Pex,
    /// Solar2D's, with the keys of a `.plist`.
    Json,
}

impl Dialect {
    /// The dialect that `text` is meant as, even if it is damaged.
    pub(super) fn of(text: &str) -> Option<Self> {
        match first_element(text) {
            Some("plist" | "dict") => Some(Self::Plist),
            Some(name) => name.eq_ignore_ascii_case("particleEmitterConfig").then_some(Self::Pex),
            None => text.trim_start().starts_with('{').then_some(Self::Json),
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

impl<'a> Settings<'a> {
    pub(super) fn read(text: &str, warnings: &'a mut Vec<Fault>) -> Result<Self, Fault> {
        let message = "is not a .plist, a .pex or a .json";
        let dialect = Dialect::of(text).ok_or_else(|| Fault::new(None, message))?;
        let mut settings = Self::new(dialect, warnings);
        let end = if dialect == Dialect::Json {
            settings.read_json(text)?
        } else {
            settings.read_xml(text)?
        };
        // Some editors save over a longer file and leave its end, which the players never get to.
        let rest =
            text[end..].trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\0');
        if !rest.is_empty() {
            let message = "the text from here on comes after the end of the effect, and is ignored";
            settings.warnings.push(Fault::new(Some(text.len() - rest.len()), message));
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

    /// Returns where the JSON ends.
    fn read_json(&mut self, text: &str) -> Result<usize, Fault> {
        let mut objects =
            serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
        let object = objects.next().transpose().map_err(|error| explain_json(&error, text))?;
        for (key, value) in object.unwrap_or_default() {
            let written = value.get();
            let start = written.as_ptr().addr() - text.as_ptr().addr();
            let content = match written {
                "null" => String::new(),
                _ => serde_json::from_str(written).unwrap_or_else(|_| written.into()),
            };
            self.insert(key, content.trim().into(), Some(start), start..start + written.len());
        }
        Ok(objects.byte_offset())
    }

    /// Returns where the XML ends.
    fn read_xml(&mut self, text: &str) -> Result<usize, Fault> {
        let (xml, end) = Xml::parse(text).map(|xml| (xml, text.len())).or_else(|fault| {
            let closing = format!("</{}>", first_element(text).unwrap_or_default());
            let end = text.find(&closing).map(|at| at + closing.len());
            end.and_then(|end| Some((Xml::parse(&text[..end]).ok()?, end))).ok_or(fault)
        })?;
        match self.dialect {
            Dialect::Pex => elements(xml.root()).for_each(|node| self.read_pex(&xml, node)),
            _ => self.read_plist(&xml)?,
        }
        Ok(end)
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
}

fn explain_json(error: &serde_json::Error, text: &str) -> Fault {
    if error.is_eof() {
        let message =
            "the JSON is cut off here, so this is not a whole file; save or copy it again";
        return Fault::new(Some(text.trim_end().len()), message);
    }
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Fault::new(Some(at), format!("this is not valid JSON: {cause}"))
}
