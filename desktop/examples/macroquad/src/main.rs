//! Petals fall, a flame follows the mouse, and a click throws sparks.

use macroquad::prelude::*;
use pyrotick::{Blend, Effect, Layer, Shape};
use pyrotick_formats::{EffectFile, Effects};
use pyrotick_macroquad::Renderer;

const PETALS: &[u8] = include_bytes!("../../../../core/scenes/effects/petals.toml");
const FLAME: &[u8] = b"
rate = 150
gravity = [0, -200]
shape = 'glow'
blend = 'add'
size = 40
color_over_life = ['#fc6', '#f400']";
const SPARKS: Effect = Effect::new(&[Layer::new()
    .burst(40)
    .speed_between(40.0, 200.0)
    .shape(Shape::STAR)
    .size(14.0)
    .blend(Blend::ADD)]);

#[macroquad::main("Pyrotick")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut effects = Effects::default();
    let petals = effects.add(EffectFile::parse("petals.toml", PETALS)?)?;
    let flame = effects.add(EffectFile::parse("flame.toml", FLAME)?)?;
    let sparks = effects.add(SPARKS)?;
    let mut renderer = Renderer::new(effects.shapes())?;

    effects.fire(petals, (250, -30));
    let torch = effects.fire(flame, mouse_position()).expect("the first emitter always fits");
    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            effects.fire(sparks, mouse_position());
        }
        effects.move_to(torch, mouse_position());
        effects.advance(get_frame_time());

        clear_background(Color::from_hex(0x1b1830));
        renderer.draw(&effects);
        next_frame().await;
    }
}
