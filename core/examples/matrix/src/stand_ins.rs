//! The drivers that QEMU has no hardware for. Put those of your own LEDs and your own sensor in their place.

use core::convert::Infallible;

use accelerometer::RawAccelerometer;
use accelerometer::vector::I16x3;
use cortex_m_semihosting::nr::open::W_TRUNC_BINARY;
use smart_leds_trait::{RGB8, SmartLedsWrite};

/// A matrix that writes every tenth frame to the host's file `leds.rgb`, as the bytes of its LEDs in their order.
#[derive(Default)]
pub struct Matrix {
    file: Option<usize>,
    frames: u32,
}

impl SmartLedsWrite for Matrix {
    type Error = Infallible;
    type Color = RGB8;

    #[expect(unsafe_code, reason = "the crate wraps the host's console, and not its files")]
    fn write<T, I>(&mut self, colors: T) -> Result<(), Infallible>
    where
        T: IntoIterator<Item = I>,
        I: Into<RGB8>,
    {
        const NAME: &core::ffi::CStr = c"leds.rgb";
        // SAFETY: the host only reads the name, and is given its length.
        let open = || unsafe {
            cortex_m_semihosting::syscall!(OPEN, NAME.as_ptr(), W_TRUNC_BINARY, NAME.count_bytes())
        };
        let file = *self.file.get_or_insert_with(open);
        self.frames = (self.frames + 1) % 10;
        for color in colors.into_iter().filter(|_| self.frames == 0) {
            let bytes: [u8; 3] = color.into().into();
            // SAFETY: the same goes for these bytes.
            unsafe { cortex_m_semihosting::syscall!(WRITE, file, bytes.as_ptr(), bytes.len()) };
        }
        Ok(())
    }
}

/// What the sensor reads along the axis that points up.
pub const ONE_G: i16 = 16_384;

/// The accelerometer of a board that rocks from side to side, once in 256 readings.
#[derive(Default)]
pub struct Sensor(u8);

impl RawAccelerometer<I16x3> for Sensor {
    type Error = Infallible;

    fn accel_raw(&mut self) -> Result<I16x3, accelerometer::Error<Infallible>> {
        self.0 = self.0.wrapping_add(1);
        Ok(I16x3::new((i16::from(self.0) - 128).abs() * 200 - 12_800, 10_000, 0))
    }
}
