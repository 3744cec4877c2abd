//! Effects from TOML.

use std::rc::Rc;

use pyrotick::Texture;
use pyrotick_formats::EffectFile;
use wasm_bindgen::prelude::*;

use super::definition::Source;
use super::{Simulation, Style};
use crate::Pictures;

impl Source for EffectFile {
    fn sets_its_room(&self) -> bool {
        self.sets_its_room()
    }

    fn texture_name(&self, texture: &Texture<'_>) -> Option<&str> {
        self.texture_name(texture)
    }
}

#[wasm_bindgen]
impl Simulation {
    /// Prepares the effect in a file's contents. Errors call it `name`.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        pictures: &mut Pictures,
        style: Style,
    ) -> Result<Self, JsError> {
        let file = EffectFile::parse_with(name, bytes, &mut |name| pictures.find(name))?;
        let warnings = file.warnings().iter().map(ToString::to_string).collect();
        Ok(Self { warnings, ..Self::start(name, Rc::new(file), style, None)? })
    }
}

/// Reads an effect only to learn which pictures it [asks for](Pictures::missing).
#[wasm_bindgen(js_name = lookThroughEffect)]
pub fn look_through_effect(bytes: &[u8], pictures: &mut Pictures) {
    _ = EffectFile::parse_with("", bytes, &mut |name| pictures.find(name));
}
