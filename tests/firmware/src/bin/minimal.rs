//! The least that plays and draws two effects. The budgets of flash and stack are for this program.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::convert::Infallible;
use core::hint::black_box;

use cortex_m_rt::entry;
use pyrotick::{Effect, Particles, Screen};
use pyrotick_firmware::measuring::{deepest_stack, report};
use pyrotick_firmware::{SIDE, exit};
use pyrotick_scenes::{FIREWORKS, RADIAL};

static SHOW: [Effect; 2] = [RADIAL.frame(240, 240), FIREWORKS.frame(240, 240)];
const WORDS: usize =
    if RADIAL.words() > FIREWORKS.words() { RADIAL.words() } else { FIREWORKS.words() };

#[entry]
fn main() -> ! {
    static mut BLOCK: [u32; WORDS] = [0; WORDS];
    static mut STRIP: [u16; SIDE * 8] = [0; SIDE * 8];

    for effect in &SHOW {
        let Ok(mut particles) = Particles::new(effect, &mut BLOCK[..]) else { exit(false) };
        let mut screen = Screen::with_buffer(effect, &mut STRIP[..]);
        particles.fire(effect.origin_point());
        for _ in 0..240 {
            particles.step();
            let Ok(_) = screen.send(&particles, [SIDE as u32; 2], |strip, bytes| {
                black_box((strip, bytes));
                Ok::<(), Infallible>(())
            });
        }
    }
    report([deepest_stack().to_le_bytes()])
}
