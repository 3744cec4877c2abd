//! Plays the one built-in effect that `EFFECT` names when this is built, and prints the SysTick counts of its mean and
//! its worst frame, and its deepest stack.
//!
//! One that is made for LEDs gets a 32 x 32 matrix with the whole output stage, at 60 frames a second. Any other gets
//! a 240 x 240 display at 30.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::convert::Infallible;
use core::hint::black_box;

use cortex_m_rt::entry;
use pyrotick::display::{PowerLimit, gravity_from_tilt};
use pyrotick::{Color, Effect, Fx, Leds, Particles, Screen, Wiring};
use pyrotick_firmware::measuring::{count, deepest_stack, report, start_counting};
use pyrotick_firmware::{SIDE, exit};
use pyrotick_scenes::EFFECTS;

const EFFECT: Effect = built_in(match option_env!("EFFECT") {
    Some(name) => name,
    None => "led-fire",
});
const STRIP_LEN: usize = if EFFECT.is_for_leds() { 0 } else { SIDE * 16 };
/// An effect for a monitor takes long to emulate.
const SECONDS: u32 = if EFFECT.frame_size()[0] > SIDE as u32 { 2 } else { 20 };

const fn built_in(name: &str) -> Effect<'static> {
    let mut index = 0;
    while !EFFECTS[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    *EFFECTS[index].effect
}

#[entry]
fn main() -> ! {
    static mut BLOCK: [u32; EFFECT.words()] = [0; EFFECT.words()];
    static mut LEDS: Leds<32, { if EFFECT.is_for_leds() { 32 } else { 0 } }> = Leds::new(&EFFECT);
    static mut STRIP: [u16; STRIP_LEN] = [0; STRIP_LEN];

    start_counting();
    let Ok(mut particles) = Particles::new(&EFFECT, &mut BLOCK[..]) else { exit(false) };
    let mut screen = Screen::with_buffer(&EFFECT, &mut STRIP[..]);
    LEDS.set_correction(Color::hex(0xffb0f0));
    LEDS.set_dithered(true);
    // The dark LEDs take 1,024 of these, so that a bright picture has to be dimmed.
    LEDS.set_power_limit(PowerLimit::milliamps(1_500));

    let frames = SECONDS * if EFFECT.is_for_leds() { 60 } else { 30 };
    let (mut emitter, mut total, mut worst) = (None, 0, 0);
    for frame in 0..frames {
        if particles.is_finished() {
            emitter = particles.fire(EFFECT.origin_point());
        }
        let counts = count(&mut || {
            if const { EFFECT.is_for_leds() } {
                if const { EFFECT.piles_up() } {
                    particles.set_gravity(gravity_from_tilt(tumbling(frame), 100, 70));
                }
                if let (Some(emitter), true) = (emitter, const { EFFECT.has_target() }) {
                    particles.set_target(emitter, (frame % 61, Fx::ONE / 2));
                }
                particles.step();
                LEDS.draw(&particles);
                LEDS.colors(Wiring::ROWS.serpentine()).for_each(|color| _ = black_box(color));
            } else {
                (0..2).for_each(|_| _ = particles.step());
                let Ok(_) = screen.send(&particles, [SIDE as u32; 2], |strip, bytes| {
                    black_box((strip, bytes));
                    Ok::<(), Infallible>(())
                });
            }
        });
        (total, worst) = (total + counts, worst.max(counts));
    }
    report(
        [total / frames, worst, deepest_stack(), particles.dropped() as u32].map(u32::to_le_bytes),
    )
}

/// A board that stands upright for five seconds, and is then turned onto its next side every two.
fn tumbling(frame: u32) -> [i32; 3] {
    [[0, 100, 0], [100, 0, 0], [0, -100, 0], [-100, 0, 0]]
        [frame.saturating_sub(180) as usize / 120 % 4]
}
