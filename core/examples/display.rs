//! Snow on a 128 x 64 one-bit display, through `embedded-graphics`. It prints the last frame.
//!
//! Run it with `cargo run -p pyrotick --example display`.

use std::error::Error;

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::prelude::Point;
use pyrotick::{Area, Effect, Layer, Particles, Screen};

const SNOW: Effect = Effect::new(&[Layer::new()
    .population(70)
    .area(Area::line(128.0, 0.0))
    .bounds(-4.0, -4.0, 132.0, 66.0)
    .life_forever()
    .direction(90.0)
    .speed_between(8.0, 25.0)
    .size_between(1.5, 3.0)])
.frame(128, 64)
.origin(64.0, -2.0)
.prewarm(15.0);

/// On a board, your display's driver takes the place of this.
type Oled =
    Framebuffer<BinaryColor, RawU1, BigEndian, 128, 64, { buffer_size::<BinaryColor>(128, 64) }>;

fn main() -> Result<(), Box<dyn Error>> {
    print(&let_it_snow()?);
    Ok(())
}

fn let_it_snow() -> Result<Oled, Box<dyn Error>> {
    let mut oled = Oled::new();

    let mut block = [0; SNOW.words()];
    let mut snow = Particles::new(SNOW, &mut block)?;
    let mut screen = Screen::new(&SNOW);
    snow.fire(SNOW.origin_point());
    for _ in 0..60 {
        snow.step();
        screen.draw(&snow, &mut oled)?;
    }
    Ok(oled)
}

/// Two rows to a line, as a character is twice as tall as it is wide.
fn print(oled: &Oled) {
    let lit = |x, y| usize::from(oled.pixel(Point::new(x, y)) == Some(BinaryColor::On));
    for y in (0..64).step_by(2) {
        let character = |x| [' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)];
        println!("|{}|", (0..128).map(character).collect::<String>());
    }
}

#[test]
fn there_are_flakes_from_top_to_bottom() {
    for half in let_it_snow().unwrap().data().chunks(128 * 32 / 8) {
        // About 35 flakes, of 1 to 7 pixels each.
        let lit: u32 = half.iter().map(|byte| byte.count_ones()).sum();
        assert!((35..=35 * 7).contains(&lit), "{lit}");
    }
}
