//! The least that plays and draws two effects. The budgets of flash and stack are for this program.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;

use cortex_m_rt::{STACK_PAINT_VALUE, entry};
use cortex_m_semihosting::hio;
use pyrotick::{Effect, Particles, Screen};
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
    exit(hio::hstdout().and_then(|mut host| host.write_all(&deepest_stack().to_le_bytes())).is_ok())
}

/// The most bytes of stack that were ever in use, from how much of its paint is gone.
fn deepest_stack() -> usize {
    unsafe extern "C" {
        static _stack_start: u32;
    }
    let mut word = cortex_m_rt::heap_start();
    // SAFETY: the stack lies above the start of the heap, which nothing uses, and its top has been
    // written, so the search ends within RAM.
    while unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (&raw const _stack_start).addr() - word.addr()
}
