//! Draws frames on the GPU and with Pyrotick's rasterizer, saves both into the folder that is its
//! argument, and fails unless they are close.

use std::error::Error;
use std::process::exit;

use macroquad::prelude::*;
use pyrotick::Canvas;
use pyrotick_formats::{EffectFile, Effects};
use pyrotick_macroquad::Renderer;

const FRAMES: [(&str, &[u8]); 2] = [
    ("petals", include_bytes!("../../../../../core/scenes/effects/petals.toml")),
    ("blends", include_bytes!("blends.toml")),
];

/// Edges are sampled differently, so single pixels may differ a lot, but no square of this side may.
const TILE: usize = 20;
/// The mean differences of a channel that are allowed, out of 255.
const MOST_IN_FRAME: f64 = 1.0;
const MOST_IN_TILE: f64 = 10.0;

#[macroquad::main("Pyrotick")]
async fn main() {
    let folder = std::env::args().nth(1).expect("the argument is a folder for the pictures");
    let mut are_close = true;
    for (name, file) in FRAMES {
        let [gpu, cpu] = draw_both(name, file).expect("both can draw");
        gpu.export_png(&format!("{folder}/{name}-gpu.png"));
        cpu.export_png(&format!("{folder}/{name}-cpu.png"));
        let tiles = tile_differences(&gpu, &cpu);
        let mean = tiles.iter().sum::<f64>() / tiles.len() as f64;
        let worst = tiles.into_iter().fold(0.0, f64::max);
        println!("{name}: differs by {mean:.2} of 255, and by {worst:.2} in the worst tile");
        are_close &= mean <= MOST_IN_FRAME && worst <= MOST_IN_TILE;
        next_frame().await;
    }
    exit(if are_close { 0 } else { 1 });
}

/// Both pictures are opaque, and have their bottom row first, as OpenGL does.
fn draw_both(name: &str, file: &[u8]) -> Result<[Image; 2], Box<dyn Error>> {
    let mut effects = Effects::default();
    let index = effects.add(EffectFile::parse(name, file)?)?;
    let effect = effects[index].effect();
    let (origin, background) = (effect.origin_point(), effect.background_color());
    effects.fire(index, origin);
    effects.step();
    assert!(effects.particle_count() > 0, "two empty frames would prove nothing");

    let mut renderer = Renderer::new(effects.shapes())?;
    clear_background(background.to_array().into());
    renderer.draw(&effects);
    let mut gpu = get_screen_data();
    gpu.get_image_data_mut().iter_mut().for_each(|pixel| pixel[3] = 255);

    let mut rgba = vec![0; gpu.bytes.len()];
    let mut canvas = Canvas::rgba_premultiplied(&mut rgba, gpu.width());
    canvas.clear(background);
    canvas.draw(&effects);
    let bytes = rgba.rchunks(4 * gpu.width()).flatten().copied().collect();
    let cpu = Image { bytes, ..gpu };
    Ok([gpu, cpu])
}

fn tile_differences(one: &Image, other: &Image) -> Vec<f64> {
    let (width, columns) = (one.width(), one.width().div_ceil(TILE));
    let mut tiles = vec![0.0; columns * one.height().div_ceil(TILE)];
    for (at, (one, other)) in one.get_image_data().iter().zip(other.get_image_data()).enumerate() {
        let sum: f64 = (0..3).map(|channel| f64::from(one[channel].abs_diff(other[channel]))).sum();
        tiles[at / width / TILE * columns + at % width / TILE] += sum / (3 * TILE * TILE) as f64;
    }
    tiles
}
