//! Effects from a `.ptk`.

use std::rc::Rc;

use bumpalo::Bump;
use pyrotick::compiled::{Compiled, Features, LoadError};
use pyrotick::{AsEffect, Effect};
use self_cell::{MutBorrow, self_cell};
use wasm_bindgen::prelude::*;

use super::definition::{Heap, Source};
use super::{Simulation, Style};

/// The file as words, so that its texels are aligned, and the arena of its lists.
type Parts = (Vec<u32>, MutBorrow<Bump>);

self_cell!(
    struct Loaded {
        owner: Parts,
        #[covariant]
        dependent: Effect,
    }
);

impl AsEffect for Loaded {
    fn as_effect(&self) -> &Effect<'_> {
        self.borrow_dependent()
    }
}

impl Source for Loaded {}

#[wasm_bindgen]
impl Simulation {
    /// Prepares the effect in a `.ptk`. Errors call it `name`.
    pub fn load(name: &str, bytes: &[u8], style: Style) -> Result<Self, JsError> {
        let parts = (bytemuck::pod_collect_to_vec(bytes), MutBorrow::new(Bump::new()));
        let mut warnings = Vec::new();
        let loaded = Loaded::try_new(parts, |(words, arena): &Parts| {
            let file = Compiled::new(&bytemuck::cast_slice(words)[..bytes.len()])?;
            if let extra @ 1.. = bytes.len() - file.as_bytes().len() {
                warnings.push(format!("{name}: has {extra} more bytes after its end"));
            }
            file.effect_in(&Features::ALL, &mut Heap(arena.borrow_mut()))
        });
        let loaded =
            loaded.map_err(|error: LoadError| JsError::new(&format!("{name}: {error}")))?;
        Ok(Self { warnings, ..Self::start(name, Rc::new(loaded), style, None)? })
    }
}
