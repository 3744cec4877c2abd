//! Shows 2,000 particles in 16 KB of RAM, where a pool would need 56 KB: an hour into the effect, at once.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::time::Duration;

use cortex_m_rt::entry;
use pyrotick::{Screen, Sprites, Stateless};
use pyrotick_firmware::{CROWD, Panel, SIDE, exit};

#[entry]
fn main() -> ! {
    static mut STRIP: [u16; SIDE * 16] = [0; SIDE * 16];

    let show = Stateless::new(&CROWD, [0; CROWD.stateless_words()]).expect("it has a closed form");
    let moment = show.at(Duration::from_secs(3_600));
    let Ok(_) = Screen::with_buffer(&CROWD, &mut STRIP[..]).draw(&moment, &mut Panel::printing());

    let mut count = 0;
    moment.for_each_sprite(|_, _| count += 1);
    exit(count == 2_000)
}
