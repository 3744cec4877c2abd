//! The command's exports, for the page's worker.

use pyrotick_formats::parse_color;
use pyrotick_player::export::{self, Conversion, Refusal, Render, Shot};
use pyrotick_player::{Options, Source};
use wasm_bindgen::prelude::*;

use super::files;
use crate::Pictures;

#[wasm_bindgen]
extern "C" {
    /// An object that hears which share of a render is done.
    #[wasm_bindgen(typescript_type = "{ report(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f64);
}

/// A file, and the options of the command that the page offers for it.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields are the command's options of those names")]
pub struct Export {
    source: Source,
    pub seed: u64,
    pub scale: Option<f64>,
    pub rank: Option<f64>,
    pub ticks: Option<u32>,
    pub fps: Option<u16>,
    pub background: Option<String>,
    pub leds: Vec<u32>,
    pub sheet: Vec<u32>,
    #[wasm_bindgen(js_name = isLoop)]
    pub is_loop: bool,
}

/// A [`Render`] in JavaScript's types.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Rendering(Render);

impl Export {
    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.seed, options.fit.scale, options.rank) = (self.seed, self.scale, self.rank);
        options.leds.size = self.leds.first_chunk().copied();
        options.leds.background = self.background.as_deref().and_then(parse_color);
        options
    }
}

#[wasm_bindgen]
impl Export {
    /// Reads a file.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: &[u8],
        pictures: &mut Pictures,
        flip_y: bool,
    ) -> Result<Self, JsError> {
        Ok(Self {
            source: files::read(name, bytes, pictures, flip_y)?,
            seed: 0,
            scale: None,
            rank: None,
            ticks: None,
            fps: None,
            background: None,
            leds: Vec::new(),
            sheet: Vec::new(),
            is_loop: false,
        })
    }

    /// What `pyrotick convert` writes for that `extension`, from a file whose name has that `stem`.
    pub fn convert(&self, extension: &str, stem: &str) -> Result<Vec<u8>, JsError> {
        let to =
            Conversion::of(extension).ok_or_else(|| JsError::new("there is no such format"))?;
        Ok(export::convert(&self.source, to, stem, &self.options())?)
    }

    /// What `pyrotick render` writes for `gif`, `apng`, `sheet` or `frames`, or else for a still.
    pub fn render(&self, kind: &str, progress: Progress) -> Result<Rendering, JsError> {
        let pictures = match (kind, self.sheet.first_chunk()) {
            ("gif", _) => export::Pictures::Gif,
            ("apng", _) => export::Pictures::Apng,
            ("frames", _) => export::Pictures::Frames,
            ("sheet", Some(&grid)) => export::Pictures::Sheet(grid),
            _ => export::Pictures::Still,
        };
        let (options, ticks) = (self.options(), self.ticks.map(u64::from));
        let shot = Shot {
            pictures,
            ticks,
            fps: self.fps,
            is_loop: self.is_loop,
            background: options.leds.background,
        };
        match Render::new(&self.source, &options, shot, move |share| progress.report(share)) {
            Ok(render) => Ok(Rendering(render)),
            Err(Refusal::Settings(message)) => Err(JsError::new(&message)),
            Err(Refusal::Source(error)) => Err(error.into()),
        }
    }
}

#[wasm_bindgen]
impl Rendering {
    /// How many files it makes.
    pub fn files(&self) -> f64 {
        self.0.files() as f64
    }

    /// The one of them at `index`.
    pub fn file(&mut self, index: u32) -> Result<Vec<u8>, JsError> {
        let mut bytes = Vec::new();
        self.0.write(index.into(), &mut bytes)?;
        Ok(bytes)
    }

    /// A line for each limit that it has met.
    pub fn troubles(&self) -> Vec<String> {
        self.0.troubles()
    }
}
