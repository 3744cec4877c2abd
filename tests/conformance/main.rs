//! What the crates promise together.

mod arena;
mod compiled;
mod compiled_faults;
mod generated_rust;
mod imports;
mod keys;
mod led_preview;
mod manual;
mod no_heap;
mod recording;
mod reference_scenes;
mod release_2;
mod replays;
mod restyle;
mod rules;
mod serde_forms;
mod shooter;
mod soak;
mod users_text;
mod version_1;

use pyrotick::{AsEffect, Particles, Sprite, Sprites};

type Running<E> = Particles<E, Vec<u32>>;

/// `effect`, fired at its origin.
fn start<E: AsEffect>(effect: E) -> Running<E> {
    let block = vec![0; effect.as_effect().words()];
    let mut particles = Particles::new(effect, block).unwrap();
    particles.fire(particles.effect().origin_point()).unwrap();
    particles
}

fn run<E: AsEffect>(particles: &mut Running<E>, ticks: u32) {
    (0..ticks).for_each(|_| _ = particles.step());
}

fn sprites(source: &impl Sprites) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    source.for_each_sprite(|_, sprite| sprites.push(sprite));
    sprites
}
