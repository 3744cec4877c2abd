//! What the programs that measure have in common.

use core::hint::black_box;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::STACK_PAINT_VALUE;
use cortex_m_semihosting::hio;

use crate::exit;

const COUNTER_MASK: u32 = 0xff_ffff;

/// Starts the timer that [`count`] reads.
pub fn start_counting() {
    let Some(peripherals) = cortex_m::Peripherals::take() else { exit(false) };
    let mut timer = peripherals.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(COUNTER_MASK);
    timer.clear_current();
    timer.enable_counter();
}

/// The SysTick counts that `work` takes.
#[inline(never)]
pub fn count(work: &mut dyn FnMut()) -> u32 {
    let before = SYST::get_current();
    black_box(work)();
    before.wrapping_sub(SYST::get_current()) & COUNTER_MASK
}

/// The most bytes of stack that were ever in use, from how much of its paint is gone.
#[expect(unsafe_code, reason = "only the linker knows where the stack is")]
pub fn deepest_stack() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
    }
    let mut word = cortex_m_rt::heap_start();
    // SAFETY: the stack lies above the start of the heap, which nothing uses, and its top has been
    // written, so the search ends within RAM.
    while unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}

/// Gives the host the bytes of these `words`, which links no formatting, and ends.
#[inline(always)]
pub fn report<const N: usize>(words: [[u8; 4]; N]) -> ! {
    exit(hio::hstdout().and_then(|mut host| host.write_all(words.as_flattened())).is_ok())
}
