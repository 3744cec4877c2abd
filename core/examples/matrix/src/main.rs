//! Plays an effect on a 32 x 32 matrix, and the next one whenever a `.ptk` comes in at the serial port. A file that
//! cannot be played is answered with the reason, and changes nothing.
//!
//! All that knows the chip is in `board.rs`, and `stand_ins.rs` has the two drivers that QEMU lacks.

#![no_std]
#![no_main]
#![deny(unsafe_code)]

mod board;
mod stand_ins;

use core::fmt::Write;
use core::time::Duration;

use accelerometer::RawAccelerometer;
use cortex_m_rt::entry;
use pyrotick::compiled::{Aligned, Compiled, Feature, Features, LoadError, Receiver, Storage};
use pyrotick::display::{PowerLimit, gravity_from_tilt};
use pyrotick::{Blend, Color, ColorKey, Effect, Layer, Leds, Particles, Shape, Wiring};
use pyrotick_scenes::LED_FIRE;
use smart_leds_trait::SmartLedsWrite;

use crate::board::Board;
use crate::stand_ins::{Matrix, ONE_G, Sensor};

/// What a file can take. `pyrotick check` prints these three for any file.
const FILE_BYTES: usize = 1_024;
const BLOCK_WORDS: usize = 1_250;
type Room<'a> = Storage<'a, 5, 3, 12>;

/// LEDs have least use for these, and without them the program fits 128 KB. With more flash, take `Features::ALL`.
static FEATURES: Features = Features::ALL
    .without(Feature::Textures)
    .without(Feature::Figures)
    .without(Feature::Lines)
    .without(Feature::Streaks)
    .without(Feature::PixelArt)
    .without(Feature::Game)
    .without(Feature::Imports)
    .without(Feature::Depth)
    .without(Feature::Discs)
    .without(Feature::Paths);

/// A file that pauses for this long has been cut short.
const PATIENCE: Duration = Duration::from_secs(1);

/// What the interrupt fires, over any effect.
const SPARKS: Effect = Effect::new(&[Layer::new()
    .burst(12)
    .speed_between(6.0, 20.0)
    .life(0.5)
    .shape(Shape::SQUARE)
    .blend(Blend::ADD)
    .size(1.0)
    .color_over_life(&[
        ColorKey::new(0.0, Color::WHITE),
        ColorKey::new(1.0, Color::hex(0x2040ff)),
    ])])
.emitters(2);

#[entry]
fn main() -> ! {
    // `entry` turns these into `&'static mut`. They are all zeros, so they take no flash.
    static mut BLOCK: [u32; BLOCK_WORDS] = [0; BLOCK_WORDS];
    static mut SPARKS_BLOCK: [u32; SPARKS.words()] = [0; SPARKS.words()];
    static mut PLAYING: Aligned<[u8; FILE_BYTES]> = Aligned([0; FILE_BYTES]);
    static mut RECEIVER: Receiver<FILE_BYTES> = Receiver::new();

    let (mut board, mut matrix, mut sensor) =
        (Board::start(), Matrix::default(), Sensor::default());
    let mut leds = Leds::<32, 32>::default();
    leds.set_correction(Color::hex(0xffb0f0));
    leds.set_dithered(true);
    leds.set_power_limit(PowerLimit::milliamps(4_000));
    let Ok(mut sparks) = Particles::new(&SPARKS, &mut SPARKS_BLOCK[..]) else { panic!() };

    loop {
        // Until a file has come, there are only zeros to load.
        let mut room = Room::new();
        let loaded =
            Compiled::new(&PLAYING.0).and_then(|file| file.effect_with(&FEATURES, &mut room));
        let effect = loaded.as_ref().unwrap_or(&LED_FIRE);
        let Ok(mut particles) = Particles::new(effect, &mut BLOCK[..]) else { panic!() };
        leds.show(effect);
        _ = writeln!(board, "playing");

        let mut silence = Duration::ZERO;
        let next = 'playing: loop {
            let elapsed = board.wait_for_frame();
            if particles.is_finished() {
                particles.fire(effect.origin_point());
            }
            if let (true, Ok(reading)) = (effect.piles_up(), sensor.accel_raw()) {
                let reading = [reading.x, reading.y, reading.z];
                particles.set_gravity(gravity_from_tilt(reading, ONE_G, 70));
            }
            while let Some(led) = board.bursts.dequeue() {
                sparks.fire(leds.to_world(led));
            }
            particles.advance(elapsed);
            sparks.advance(elapsed);
            leds.draw_after(&(&particles, &sparks), elapsed);
            let Ok(()) = matrix.write(leds.colors(Wiring::ROWS.serpentine()));

            silence = silence.saturating_add(elapsed);
            while let Some(byte) = board.next_byte() {
                silence = Duration::ZERO;
                match RECEIVER.push(byte).map(|file| file.and_then(playable)) {
                    Some(Ok(file)) => break 'playing file,
                    Some(Err(error)) => _ = writeln!(board, "refused: the file {error}"),
                    None => {}
                }
            }
            if let Some(error) = (silence > PATIENCE).then(|| RECEIVER.fall_silent()).flatten() {
                _ = writeln!(board, "refused: the file {error}");
            }
        };
        PLAYING.0[..next.as_bytes().len()].copy_from_slice(next.as_bytes());
    }
}

/// Tries `file` in a storage of its own, so that what is playing is not touched.
#[inline(never)] // That storage should be on the stack only now.
fn playable(file: Compiled<'_>) -> Result<Compiled<'_>, LoadError> {
    file.effect_with(&FEATURES, &mut Room::new())?.check_start(BLOCK_WORDS, 60)?;
    Ok(file)
}
