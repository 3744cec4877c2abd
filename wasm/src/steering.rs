//! What a program can do to an emitter, be that in an effect of its own or in one of a battle's.

use pyrotick::{Angle, AsEffect, Color, Emitter, Particles};
use wasm_bindgen::prelude::*;

/// Calls one method of `Particles`, by its place in the list of `js/emitter.js`. A colour comes as `0xRRGGBBAA`.
pub(crate) fn steer(
    particles: &mut Particles<impl AsEffect, Vec<u32>>,
    emitter: u64,
    method: u8,
    [first, second]: [f64; 2],
) -> bool {
    let emitter = Emitter::from_bits(emitter);
    match method {
        0 => particles.move_to(emitter, (first, second)),
        1 => particles.teleport(emitter, (first, second)),
        2 => particles.set_target(emitter, (first, second)),
        3 => particles.set_rate_factor(emitter, first),
        4 => particles.set_turn(emitter, Angle::degrees(first)),
        5 => particles.set_scale(emitter, first),
        6 => particles.set_speed_factor(emitter, first),
        7 => particles.set_tint(emitter, color(first as u32)),
        _ => particles.stop(emitter),
    }
}

pub(crate) fn color(rgba: u32) -> Color {
    bytemuck::cast(rgba.to_be_bytes())
}

/// A colour as `0xRRGGBBAA`. A module that reads no files knows only hex digits.
#[wasm_bindgen(js_name = parseColor)]
pub fn parse_color(text: &str) -> Option<u32> {
    #[cfg(feature = "toml")]
    let color = pyrotick_formats::parse_color(text);
    #[cfg(not(feature = "toml"))]
    let color = text.parse::<Color>().ok();
    color.map(|color| u32::from_be_bytes(color.to_array()))
}
