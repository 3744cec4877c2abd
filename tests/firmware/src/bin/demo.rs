//! Plays three effects on a 240 x 240 display, in 16 KB of RAM and with no allocator. This is the
//! program to copy.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use cortex_m_rt::entry;
use pyrotick::display::gravity_from_tilt;
use pyrotick::{Area, Color, Effect, Layer, Particles, Screen};
use pyrotick_firmware::{ONE_G, Panel, SIDE, exit, read_accelerometer};
use pyrotick_scenes::{FIREWORKS, RADIAL};

const SNOW: Effect = Effect::new(&[Layer::new()
    .population(300)
    .area(Area::line(400.0, 0.0))
    .bounds(-80.0, -10.0, 320.0, 245.0)
    .life_between(4.0, 20.0)
    .direction(90.0)
    .speed_between(30.0, 70.0)
    .velocity_x_between(-12.0, 12.0)
    .gravity(0.0, 40.0)
    .drag(0.6)
    .depth_between(1.0, 3.0)
    .size(5.0)])
.frame(240, 240)
.origin(120.0, -4.0)
.background(Color::hex(0x081028))
.prewarm(10.0);

/// Each effect, with the gravity that it gets on an upright display, in px/s².
static SHOW: [(Effect, i32); 3] =
    [(RADIAL.frame(240, 240), 60), (FIREWORKS.frame(240, 240), 10), (SNOW, 40)];

/// The effects take turns in one block, which has to suit the largest.
const WORDS: usize = max(max(RADIAL.words(), FIREWORKS.words()), SNOW.words());

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

#[entry]
fn main() -> ! {
    // `entry` turns these into `&'static mut`. They are all zeros, so they take no flash.
    static mut BLOCK: [u32; WORDS] = [0; WORDS];
    static mut STRIP: [u16; SIDE * 8] = [0; SIDE * 8];

    let mut display = Panel::default();
    for (effect, gravity) in &SHOW {
        let mut particles = Particles::new(effect, &mut BLOCK[..]).expect("a valid effect");
        let mut screen = Screen::with_buffer(effect, &mut STRIP[..]);
        particles.fire(effect.origin_point());

        for frame in 0..160 {
            particles.set_gravity(gravity_from_tilt(read_accelerometer(frame), ONE_G, *gravity));
            // A real board waits here for its 60 Hz timer, or calls `advance` with the time gone by.
            particles.step();
            let Ok(_) = screen.draw(&particles, &mut display);
        }

        screen.invalidate();
        let Ok(_) = screen.draw(&particles, &mut Panel::printing());
    }
    exit(true)
}
