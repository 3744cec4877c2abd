//! What the page asks about files without playing them.

use pyrotick::AsEffect;
use pyrotick_formats::{Error, Fit, RulesFile, frontend};
use pyrotick_player::{Options, Source};
use pyrotick_scenes::EFFECTS;
use pyrotick_scenes::patterns::PATTERNS;
use wasm_bindgen::prelude::*;

use crate::Pictures;

/// Reads a file as the page shows it.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    pictures: &mut Pictures,
    flip_y: bool,
) -> Result<Source, Error> {
    let mut fit = Fit::default();
    fit.flip_y = flip_y;
    // The line of a fault in a file that some rules name is no line of the text that shows.
    let source =
        Source::parse_with(name, bytes, &mut |name| pictures.find(name)).map_err(|error| {
            if error.file() == name { error } else { Error::new(name, error.to_string()) }
        })?;
    match source {
        Source::Effect(file) if file.can_flip() => file.fitted(&fit).map(Source::Effect),
        source => Ok(source),
    }
}

/// The name of each built-in effect, followed by its text.
#[wasm_bindgen]
pub fn gallery() -> Vec<String> {
    pyrotick_scenes::TOML.iter().flat_map(|&(name, text)| [name.into(), text.into()]).collect()
}

/// The section of the gallery that a built-in scene is in.
#[wasm_bindgen(js_name = sectionOf)]
pub fn section_of(name: &str) -> String {
    let section = match EFFECTS.iter().find(|it| it.name == name) {
        Some(it) if it.effect.is_for_leds() => "LEDs",
        Some(_) => "Effects",
        None if PATTERNS.iter().any(|it| it.name == name) => "Patterns",
        None => "Games",
    };
    section.into()
}

/// The text of a file, however it was saved. That of a binary property list is its XML.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, JsError> {
    let xml = frontend::plist_as_xml("", bytes).map_err(|error| JsError::new(error.message()))?;
    Ok(xml.unwrap_or_else(|| frontend::decode_xml(bytes)))
}

/// The text of a Particle Designer file with its motion upside down.
#[wasm_bindgen(js_name = flipText)]
pub fn flip_text(name: &str, text: &str) -> Result<String, JsError> {
    Ok(frontend::flip_text(name, text)?)
}

/// The size of the largest file that is read.
#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    frontend::MAX_FILE_BYTES
}

/// Whether a text is meant as rules.
#[wasm_bindgen(js_name = isRules)]
pub fn is_rules(text: &str) -> bool {
    RulesFile::is_meant(text.as_bytes())
}

/// The table of keys, as JSON.
#[wasm_bindgen(js_name = tableOfKeys)]
pub fn table_of_keys() -> String {
    frontend::table_of_keys()
}

/// The red, green, blue and alpha bytes of a colour as a file writes it, if it is one.
#[wasm_bindgen(js_name = parseColor)]
pub fn parse_color(text: &str) -> Option<Vec<u8>> {
    pyrotick_formats::parse_color(text).map(|color| color.to_array().into())
}

/// The width and height of a frame of the first texture of an effect, and the x and y of its pivot, in texels.
#[wasm_bindgen(js_name = measureTexture)]
pub fn measure_texture(text: &str, pictures: &mut Pictures) -> Option<Vec<f64>> {
    let file = read("", text.as_bytes(), pictures, false).ok()?.effect(&Options::default()).ok()?;
    let shape = file.as_effect().shapes().find(|shape| shape.as_texture().is_some())?;
    let ([width, height], pivot) = (shape.as_texture()?.size().map(f64::from), shape.pivot());
    let texels = |side: f64, part: pyrotick::Fx| side * (part.to_f64() + 1.0) / 2.0;
    Some(vec![width, height, texels(width, pivot.x), texels(height, pivot.y)])
}
