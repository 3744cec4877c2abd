//! A running effect, for `js/particles.js`.

use std::cell::RefCell;

use pyrotick::{
    Angle, Camera, Canvas, Color, Emitter, Fx, MaskCache, ParticleEvent, Particles, Sprite,
    Sprites, Vec2,
};
use pyrotick_formats::{EffectFile, Error, Fit};
use pyrotick_scenes::{BARE_TOML, PICTURES};
use wasm_bindgen::prelude::*;

use crate::{Level, Pictures, easel};

thread_local! {
    static MASKS: RefCell<MaskCache<Vec<u32>>> =
        RefCell::new(MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]));
}

/// Sprites in a row that have one look.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Run {
    /// The shape, as an effect file names it.
    #[wasm_bindgen(readonly)]
    pub shape: String,
    /// Height over width.
    #[wasm_bindgen(readonly)]
    pub aspect: f64,
    /// That of a ring that was given one, and else 0.
    #[wasm_bindgen(readonly)]
    pub thickness: f64,
    /// The blend, as an effect file names it.
    #[wasm_bindgen(readonly)]
    pub blend: String,
    /// How many there are.
    #[wasm_bindgen(readonly)]
    pub count: usize,
}

/// [`Particles`] in JavaScript's types. An emitter is its bits.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Simulation {
    file: EffectFile,
    particles: Particles<EffectFile, Vec<u32>>,
    sprites: Vec<[f32; 12]>,
    warnings: Vec<String>,
}

impl Simulation {
    fn start(
        name: &str,
        bytes: &[u8],
        spare: Option<u32>,
        mut pictures: Pictures,
    ) -> Result<Self, Error> {
        let mut fit = Fit::default();
        fit.spare = spare;
        let file =
            EffectFile::parse_with(name, bytes, &mut |name| pictures.find(name))?.fitted(&fit)?;
        let warnings = file.warnings().iter().map(ToString::to_string).collect();
        // A failed allocation would trap, and take every other effect on the page with it.
        let block = file.try_block()?;
        let particles = Particles::new(file.clone(), block);
        let particles = particles.map_err(|error| Error::new(name, error.to_string()))?;
        Ok(Self { file, particles, sprites: Vec::new(), warnings })
    }
}

#[wasm_bindgen]
#[expect(missing_docs, reason = "the methods without are those of `Particles`")]
impl Simulation {
    /// Prepares the effect in a file's contents. Errors call it `name`.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        spare: Option<u32>,
        pictures: Pictures,
    ) -> Result<Self, JsError> {
        Ok(Self::start(name, bytes, spare, pictures)?)
    }

    /// Prepares a built-in effect.
    #[wasm_bindgen(js_name = builtIn)]
    pub fn built_in(name: &str, spare: Option<u32>) -> Result<Self, JsError> {
        let unknown = || Error::unknown(name, "scene", BARE_TOML.iter().map(|(name, _)| *name));
        let (_, text) = BARE_TOML.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
        let mut pictures = Pictures::new();
        for &(url, [width, height], rgba) in PICTURES {
            pictures.add_rgba(url.into(), width, height, rgba.into());
        }
        Self::parse(name, text.as_bytes(), spare, pictures)
    }

    /// Takes over the emitters and the living particles of `old`.
    #[wasm_bindgen(js_name = goOnFrom)]
    pub fn go_on_from(&mut self, old: &Self) -> Result<(), JsError> {
        let block = self.file.try_block()?;
        let particles = old.particles.retuned(self.file.clone(), block);
        self.particles = particles.map_err(|error| JsError::new(&error.to_string()))?;
        Ok(())
    }

    /// What the effect does without.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    pub fn restart(&mut self, seed: u64) {
        self.particles.restart(seed);
    }

    pub fn fire(&mut self, x: f64, y: f64) -> Option<u64> {
        self.particles.fire((x, y)).map(Emitter::to_bits)
    }

    pub fn burst(&mut self, x: f64, y: f64, count: u32) {
        self.particles.burst((x, y), count);
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, emitter: u64, x: f64, y: f64) -> bool {
        self.particles.move_to(Emitter::from_bits(emitter), (x, y))
    }

    pub fn teleport(&mut self, emitter: u64, x: f64, y: f64) -> bool {
        self.particles.teleport(Emitter::from_bits(emitter), (x, y))
    }

    pub fn stop(&mut self, emitter: u64) -> bool {
        self.particles.stop(Emitter::from_bits(emitter))
    }

    #[wasm_bindgen(js_name = setRateFactor)]
    pub fn set_rate_factor(&mut self, emitter: u64, factor: f64) -> bool {
        self.particles.set_rate_factor(Emitter::from_bits(emitter), factor)
    }

    #[wasm_bindgen(js_name = setTurn)]
    pub fn set_turn(&mut self, emitter: u64, degrees: f64) -> bool {
        self.particles.set_turn(Emitter::from_bits(emitter), Angle::degrees(degrees))
    }

    #[wasm_bindgen(js_name = setScale)]
    pub fn set_scale(&mut self, emitter: u64, factor: f64) -> bool {
        self.particles.set_scale(Emitter::from_bits(emitter), factor)
    }

    #[wasm_bindgen(js_name = setSpeedFactor)]
    pub fn set_speed_factor(&mut self, emitter: u64, factor: f64) -> bool {
        self.particles.set_speed_factor(Emitter::from_bits(emitter), factor)
    }

    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, emitter: u64, x: f64, y: f64) -> bool {
        self.particles.set_target(Emitter::from_bits(emitter), (x, y))
    }

    #[wasm_bindgen(js_name = setTint)]
    pub fn set_tint(&mut self, emitter: u64, color: &str) -> Result<bool, JsError> {
        let refusal = || JsError::new("`color` must be a colour such as \"#ff8000\"");
        let color = color.parse().map_err(|_| refusal())?;
        Ok(self.particles.set_tint(Emitter::from_bits(emitter), color))
    }

    #[wasm_bindgen(js_name = stopAll)]
    pub fn stop_all(&mut self) {
        self.particles.stop_all();
    }

    #[wasm_bindgen(js_name = setGravity)]
    pub fn set_gravity(&mut self, x: f64, y: f64) {
        self.particles.set_gravity((x, y));
    }

    #[wasm_bindgen(js_name = setWind)]
    pub fn set_wind(&mut self, x: f64, y: f64) {
        self.particles.set_wind((x, y));
    }

    pub fn step(&mut self, level: &Level) {
        level.lend(|world| self.particles.step_in(world));
    }

    pub fn advance(&mut self, seconds: f64, level: &Level) -> u32 {
        level.lend(|world| self.particles.advance_in(seconds, world)).ticks
    }

    /// Six numbers for each event: its kind, its layer, its place and its velocity.
    pub fn events(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for ParticleEvent { kind, layer, position, velocity, .. } in self.particles.events() {
            numbers.extend([f64::from(kind as u8), layer as f64]);
            numbers.extend([position.x, position.y, velocity.x, velocity.y].map(Fx::to_f64));
        }
        numbers
    }

    #[wasm_bindgen(js_name = lostEvents)]
    pub fn lost_events(&self) -> u32 {
        self.particles.lost_events()
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.particles.len()
    }

    pub fn capacity(&self) -> usize {
        self.particles.capacity()
    }

    pub fn dropped(&self) -> f64 {
        self.particles.dropped() as f64
    }

    pub fn tick(&self) -> f64 {
        self.particles.tick() as f64
    }

    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.particles.is_finished()
    }

    pub fn checksum(&self) -> u64 {
        self.particles.checksum()
    }

    /// The width and height of the effect's frame, then the x and y of its origin.
    pub fn layout(&self) -> Vec<f64> {
        let effect = self.particles.effect();
        let ([width, height], origin) = (effect.frame_size(), effect.origin_point());
        vec![width.into(), height.into(), origin.x.to_f64(), origin.y.to_f64()]
    }

    /// The effect's background as `0xRRGGBBAA`. Writing hex here would add to the download.
    pub fn background(&self) -> u32 {
        u32::from_be_bytes(self.particles.effect().background_color().to_array())
    }

    /// Writes each sprite as `js/particles.js` describes it, and returns their runs.
    #[wasm_bindgen(js_name = writeSprites)]
    pub fn write_sprites(&mut self) -> Vec<Run> {
        let (mut runs, mut last_key) = (Vec::<Run>::new(), None);
        self.sprites.clear();
        self.particles.batches(&mut [Sprite::EMPTY; 256], |batch| {
            for (sprite, pose) in batch.posed_sprites() {
                let ([x, y], size) = (sprite.position.to_f32(), sprite.size.to_f32());
                let [red, green, blue, alpha] = sprite.color.to_f32();
                let ([a, b], [c, d]) = (pose.across.to_f32(), pose.down.to_f32());
                self.sprites.push([
                    x,
                    y,
                    size,
                    red,
                    green,
                    blue,
                    alpha,
                    a,
                    b,
                    c,
                    d,
                    pose.frame as f32,
                ]);
            }
            let (look, count) = (batch.look, batch.sprites.len());
            let key = Some((
                look.shape.kind(),
                look.shape.aspect(),
                look.shape.thickness(),
                look.blend.kind(),
            ));
            let goes_on = std::mem::replace(&mut last_key, key) == key;
            match runs.last_mut().filter(|_| goes_on) {
                Some(run) => run.count += count,
                None => runs.push(Run {
                    shape: look.shape.name().into(),
                    aspect: look.shape.aspect().to_f64(),
                    thickness: look.shape.thickness().to_f64(),
                    blend: look.blend.name().into(),
                    count,
                }),
            }
        });
        runs
    }

    /// Where the sprites were written.
    #[wasm_bindgen(js_name = spriteAddress)]
    pub fn sprite_address(&self) -> *const f32 {
        self.sprites.as_ptr().cast()
    }

    /// Draws on nothing, with (`left`, `top`) in the corner, and returns where the pixels are.
    pub fn draw(
        &self,
        width: usize,
        height: usize,
        left: f64,
        top: f64,
        zoom: f64,
    ) -> Result<*const u8, JsError> {
        let camera = Camera::new(Vec2::new(left, top), Fx::new(zoom));
        easel::paint([width, height], |bytes| {
            MASKS.with_borrow_mut(|masks| {
                let mut canvas = Canvas::rgba(bytes, width).with_camera(camera).with_cache(masks);
                canvas.clear(Color::TRANSPARENT);
                canvas.draw(&self.particles);
            });
        })
    }
}
