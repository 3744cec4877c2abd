//! The board, as far as QEMU has one. On a real board, your display's driver takes the place of
//! [`Panel`], and your accelerometer's that of [`read_accelerometer`].

#![no_std]
#![deny(unsafe_code)]

pub mod measuring;

use core::convert::Infallible;
use core::hint::black_box;

use cortex_m_semihosting::debug;
use cortex_m_semihosting::hio::{self, HostStream};
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use pyrotick::{Color, ColorKey, Effect, Layer};

/// 2,000 sparks, in ten shells. Gravity and drag have a closed form, so it needs no pool.
pub const CROWD: Effect = Effect::new(&[Layer::new()
    .burst(200)
    .every(0.3)
    .life(3.0)
    .speed_between(30.0, 130.0)
    .gravity(0.0, 30.0)
    .drag(0.9)
    .size(2.0)
    .color_between(Color::hex(0xffd060), Color::hex(0xff4080))
    .color_over_life(&[
        ColorKey::new(0.4, Color::WHITE),
        ColorKey::new(1.0, Color::hex(0x202060)),
    ])])
.frame(240, 240)
.origin(120.0, 90.0);

/// The display's width and height.
pub const SIDE: usize = 240;

/// What the accelerometer reads along the axis that points up.
pub const ONE_G: i16 = 16_384;

/// A board that rocks from side to side, once in 256 frames.
pub fn read_accelerometer(frame: u32) -> [i16; 3] {
    let x = ((frame % 256) as i16 - 128).abs() * 128 - 8_192;
    [x, 15_000, 0]
}

/// An RGB565 display that shows nothing, until it is told to print a picture.
#[derive(Default)]
pub struct Panel {
    output: Option<HostStream>,
}

impl Panel {
    /// A display that prints the one whole frame that it gets, as a PPM file on the host's output.
    pub fn printing() -> Self {
        let mut output = hio::hstdout().ok();
        print(&mut output, b"P6 240 240 255\n");
        Self { output }
    }
}

fn print(output: &mut Option<HostStream>, bytes: &[u8]) {
    if output.as_mut().is_none_or(|output| output.write_all(bytes).is_err()) {
        exit(false);
    }
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(place, color)| {
            self.fill_contiguous(&Rectangle::new(place, Size::new_equal(1)), [color])
        })
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        _: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        for color in colors {
            if self.output.is_some() {
                let color = Rgb888::from(color);
                print(&mut self.output, &[color.r(), color.g(), color.b()]);
            }
            black_box(color);
        }
        Ok(())
    }
}

/// Ends QEMU.
pub fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(false)
}
