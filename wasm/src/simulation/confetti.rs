//! The one effect that the smallest module has.

use std::rc::Rc;

use pyrotick::Effect;
use wasm_bindgen::prelude::*;

use super::definition::Source;
use super::{Simulation, Style};

impl Source for Effect<'static> {}

#[wasm_bindgen]
impl Simulation {
    /// Prepares the built-in `confetti`. As a constant, it links only the kernels that it uses.
    pub fn confetti(style: Style) -> Result<Self, JsError> {
        Self::start("confetti", Rc::new(pyrotick_scenes::CONFETTI), style, None)
    }
}
