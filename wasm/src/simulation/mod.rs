//! A running effect. This much plays it, and `controls` has all else that `js/particles.js` offers.

#![expect(missing_docs, reason = "the methods without are those of `Particles`")]

#[cfg(not(feature = "controls"))]
mod confetti;
#[cfg(feature = "controls")]
pub mod controls;
mod definition;
#[cfg(feature = "ptk")]
mod ptk;
#[cfg(feature = "effects")]
pub mod toml;

use std::fmt;
use std::rc::Rc;

use pyrotick::{AsEffect, Emitter, Particles, Shape};
use wasm_bindgen::prelude::*;

pub use self::definition::Style;
use self::definition::{Definition, Source};
use crate::draw::instances::LazyAtlas;

/// [`Particles`] in JavaScript's types. An emitter is its bits.
#[wasm_bindgen]
pub struct Simulation {
    particles: Particles<Definition, Vec<u32>>,
    atlas: LazyAtlas,
    name: String,
    warnings: Vec<String>,
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Simulation").field(&self.name).finish()
    }
}

/// The error for an effect that cannot start. Confetti can only be too much, and spares its download the words.
fn refusal(name: &str, cause: &dyn fmt::Display) -> JsError {
    match cfg!(feature = "controls") {
        true => JsError::new(&format!("{name}: {cause}")),
        false => JsError::new("there is no room for so much confetti"),
    }
}

/// A failed allocation would trap, and take every other effect on the page with it.
fn block(name: &str, definition: &Definition) -> Result<Vec<u32>, JsError> {
    let words = definition.as_effect().words();
    #[cfg(feature = "toml")]
    return Ok(pyrotick_formats::zeroed_block(name, words)?);
    #[cfg(not(feature = "toml"))]
    bytemuck::try_zeroed_vec(words).map_err(|()| refusal(name, &"needs more RAM than there is"))
}

impl Simulation {
    fn start(
        name: &str,
        source: Rc<dyn Source>,
        style: Style,
        frame: Option<[u32; 2]>,
    ) -> Result<Self, JsError> {
        let definition = Definition::styled(source, style, frame);
        let block = block(name, &definition)?;
        let particles = Particles::new(definition, block).map_err(|error| refusal(name, &error))?;
        Ok(Self { particles, atlas: LazyAtlas::default(), name: name.into(), warnings: Vec::new() })
    }

    fn shapes(&self) -> Vec<Shape<'_>> {
        self.particles.effect().shapes().collect()
    }
}

#[wasm_bindgen]
impl Simulation {
    pub fn restart(&mut self, seed: u64) {
        self.particles.restart(seed);
    }

    pub fn fire(&mut self, x: f64, y: f64) -> Option<u64> {
        self.particles.fire((x, y)).map(Emitter::to_bits)
    }

    #[wasm_bindgen(js_name = stopAll)]
    pub fn stop_all(&mut self) {
        self.particles.stop_all();
    }

    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.particles.advance(seconds).ticks
    }

    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.particles.is_finished()
    }

    /// The width and height of the effect's frame, then the x and y of its origin.
    pub fn layout(&self) -> Vec<f64> {
        let effect = self.particles.effect();
        let ([width, height], origin) = (effect.frame_size(), effect.origin_point());
        vec![width.into(), height.into(), origin.x.to_f64(), origin.y.to_f64()]
    }

    /// Lists the sprites that reach into a rectangle, for WebGL.
    pub fn list(&self, left: f64, top: f64, right: f64, bottom: f64) -> Result<Vec<u32>, JsError> {
        self.atlas.list(&self.shapes(), &self.particles, [left, top, right, bottom])
    }

    /// The picture that those show.
    pub fn atlas(&self) -> Result<Vec<u8>, JsError> {
        self.atlas.paint(&self.shapes())
    }
}
