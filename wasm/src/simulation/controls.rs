//! All that a program can do with an effect, beyond playing it.

use std::cell::RefCell;

use pyrotick::{Fx, ParticleEvent, Sprite, Sprites, restyle};
use wasm_bindgen::prelude::*;

use super::{Definition, Simulation, block, refusal};
use crate::draw::easel;
use crate::steering;
use crate::world::Level;

thread_local! {
    static SPRITES: RefCell<Vec<[f32; 12]>> = const { RefCell::new(Vec::new()) };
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
    /// What the effect calls their texture, if they have one.
    #[wasm_bindgen(readonly)]
    pub texture: Option<String>,
    /// How many there are.
    #[wasm_bindgen(readonly)]
    pub count: usize,
}

/// Where the last [`Simulation::write_sprites`] has put them.
#[wasm_bindgen(js_name = spriteAddress)]
pub fn sprite_address() -> *const f32 {
    SPRITES.with_borrow(|sprites| sprites.as_ptr().cast())
}

#[wasm_bindgen]
impl Simulation {
    /// Takes over the emitters and the living particles of `old`.
    #[wasm_bindgen(js_name = goOnFrom)]
    pub fn go_on_from(&mut self, old: &Self) -> Result<(), JsError> {
        let (parts, frame) = (self.particles.source().borrow_owner(), self.frame());
        let definition = Definition::styled(parts.source.clone(), parts.style.clone(), frame);
        let block = block(&self.name, &definition)?;
        let particles = old.particles.retuned(definition, block);
        self.particles = particles.map_err(|error| refusal(&self.name, &error))?;
        // An atlas knows a picture by its address, and the style's has been copied.
        self.atlas = Default::default();
        Ok(())
    }

    fn frame(&self) -> Option<[u32; 2]> {
        self.particles.source().borrow_owner().frame
    }

    /// Whether it is snow, rain or the like.
    #[wasm_bindgen(js_name = isWeather)]
    pub fn is_weather(&self) -> bool {
        restyle::is_weather(self.particles.source().borrow_owner().source.as_effect())
    }

    /// The same effect, spread over a frame of that size, with nothing playing.
    pub fn stretched(&self, width: u32, height: u32) -> Result<Self, JsError> {
        let parts = self.particles.source().borrow_owner();
        let (source, style) = (parts.source.clone(), parts.style.clone());
        let stretched = Self::start(&self.name, source, style, Some([width, height]))?;
        Ok(Self { warnings: self.warnings.clone(), ..stretched })
    }

    /// Draws over the picture of the [`easel`].
    pub fn draw(&self, left: f64, top: f64, zoom: f64) {
        easel::draw(&self.particles, [left, top, zoom]);
    }

    /// What the effect does without.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    pub fn burst(&mut self, x: f64, y: f64, count: u32) {
        self.particles.burst((x, y), count);
    }

    /// Calls a method of an emitter.
    pub fn steer(&mut self, emitter: u64, method: u8, first: f64, second: f64) -> bool {
        steering::steer(&mut self.particles, emitter, method, [first, second])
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

    #[wasm_bindgen(js_name = advanceIn)]
    pub fn advance_in(&mut self, seconds: f64, level: &Level) -> u32 {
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

    pub fn checksum(&self) -> u64 {
        self.particles.checksum()
    }

    /// The effect's background as `0xRRGGBBAA`. Writing hex here would add to the download.
    pub fn background(&self) -> u32 {
        u32::from_be_bytes(self.particles.effect().background_color().to_array())
    }

    /// Writes each sprite as `js/particles.js` describes it, and returns their runs.
    #[wasm_bindgen(js_name = writeSprites)]
    pub fn write_sprites(&self) -> Vec<Run> {
        let source = &self.particles.source().borrow_owner().source;
        let (mut runs, mut last_key, mut sprites) = (Vec::<Run>::new(), None, SPRITES.take());
        sprites.clear();
        self.particles.batches(&mut [Sprite::EMPTY; 256], |batch| {
            for (sprite, pose) in batch.posed_sprites() {
                let ([x, y], size) = (sprite.position.to_f32(), sprite.size.to_f32());
                let [red, green, blue, alpha] = sprite.color.to_f32();
                let ([a, b], [c, d]) = (pose.across.to_f32(), pose.down.to_f32());
                sprites.push([x, y, size, red, green, blue, alpha, a, b, c, d, pose.frame as f32]);
            }
            let (shape, blend, count) = (batch.look.shape, batch.look.blend, batch.sprites.len());
            let texels = shape.as_texture().map(|texture| texture.frame(0).as_ptr());
            let key = Some((shape.kind(), shape.aspect(), shape.thickness(), texels, blend.kind()));
            let goes_on = std::mem::replace(&mut last_key, key) == key;
            match runs.last_mut().filter(|_| goes_on) {
                Some(run) => run.count += count,
                None => runs.push(Run {
                    shape: shape.name().into(),
                    aspect: shape.aspect().to_f64(),
                    thickness: shape.thickness().to_f64(),
                    blend: blend.name().into(),
                    texture: shape
                        .as_texture()
                        .and_then(|it| source.texture_name(it))
                        .map(Into::into),
                    count,
                }),
            }
        });
        SPRITES.set(sprites);
        runs
    }
}
