use core::fmt;
use core::str::FromStr;

use bytemuck::{Pod, Zeroable};

use super::BlendKind;
use crate::math::Fx;
use crate::simd::{EVEN, HALVES, Lanes, One};

/// An sRGB colour with straight alpha. In little-endian memory its bytes are R, G, B, A.
///
/// ```
/// use pyrotick::Color;
///
/// assert_eq!(Color::hex(0xff8000), Color::rgba(255, 128, 0, 255));
/// assert_eq!(Color::hex(0xff8000).with_alpha(64).to_string(), "#ff800040");
/// assert_eq!("#F80".parse(), Ok(Color::hex(0xff8800)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(u32);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xff_ffff);
    /// Black with no opacity.
    pub const TRANSPARENT: Self = Self(0);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    /// A colour with an opacity.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self(u32::from_le_bytes([red, green, blue, alpha]))
    }

    /// The opaque colour `0xRRGGBB`. Higher bits are ignored.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    /// This colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self(self.0 & 0x00ff_ffff | (alpha as u32) << 24)
    }

    /// The opacity.
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Red, green, blue and alpha, from 0 to 255.
    pub const fn to_array(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// Red, green, blue and alpha, from 0 to 1.
    #[inline]
    pub fn to_f32(self) -> [f32; 4] {
        self.to_array().map(|channel| f32::from(channel) / 255.0)
    }

    /// This colour as a 0RGB pixel, without its alpha.
    pub const fn to_xrgb(self) -> u32 {
        self.0.swap_bytes() >> 8
    }

    /// The nearest RGB565 pixel, without alpha.
    pub const fn to_rgb565(self) -> u16 {
        // Each is `channel * levels / 255`, rounded, without the division.
        let [red, green, blue, _] = self.to_array();
        let red = (red as u32 * 249 + 1_014) >> 11;
        let green = (green as u32 * 253 + 505) >> 10;
        let blue = (blue as u32 * 249 + 1_014) >> 11;
        (red << 11 | green << 5 | blue) as u16
    }

    /// The opaque colour of an RGB565 pixel.
    pub const fn from_rgb565(pixel: u16) -> Self {
        let (red, green, blue) = (pixel as u32 >> 11, pixel as u32 >> 5 & 63, pixel as u32 & 31);
        Self(0xff00_0000 | (red * 33) >> 2 | (green * 65) >> 4 << 8 | (blue * 33) >> 2 << 16)
    }

    /// The colour of a texel, whose channels have been multiplied by its alpha.
    pub(crate) fn from_premultiplied(texel: u32) -> Self {
        let [red, green, blue, alpha] = texel.to_le_bytes();
        let weight = u32::from(alpha.max(1));
        let [red, green, blue] = [red, green, blue]
            .map(|part| ((u32::from(part) * 255 + weight / 2) / weight).min(255) as u8);
        Self::rgba(red, green, blue, alpha)
    }

    /// Each channel times that of `other`.
    pub(crate) fn tinted(self, other: Self) -> Self {
        Self::from_packed(tint(One(self.packed()), One(other.packed())).0)
    }

    /// The four channels in one lane, red lowest.
    pub(crate) const fn packed(self) -> i32 {
        self.0 as i32
    }

    pub(crate) const fn from_packed(packed: i32) -> Self {
        Self(packed as u32)
    }
}

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.alpha() {
            255 => write!(formatter, "#{:06x}", self.to_xrgb()),
            alpha => write!(formatter, "#{:06x}{alpha:02x}", self.to_xrgb()),
        }
    }
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case and with or without the `#`.
impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).as_bytes();
        let per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(ParseColorError),
        };
        let value = |digit: u8| char::from(digit).to_digit(16).ok_or(ParseColorError);
        let mut channels = [255; 4];
        for (channel, digits) in channels.iter_mut().zip(digits.chunks(per_channel)) {
            *channel = (16 * value(digits[0])? + value(digits[per_channel - 1])?) as u8;
        }
        Ok(Self(u32::from_le_bytes(channels)))
    }
}

/// A text is not a [`Color`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseColorError;

impl fmt::Display for ParseColorError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a colour is 3, 4, 6 or 8 hex digits, such as #ff8000")
    }
}

impl core::error::Error for ParseColorError {}

impl fmt::Debug for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A premultiplied colour shines without its alpha, so all its channels fade.
pub(crate) fn faded(color: Color, opacity: Fx, blend: BlendKind) -> Color {
    let [red, green, blue, alpha] =
        color.to_array().map(|channel| (opacity * channel).round().clamp(0, 255) as u8);
    if blend == BlendKind::Premultiplied {
        Color::rgba(red, green, blue, alpha)
    } else {
        color.with_alpha(alpha)
    }
}

/// The colour `share` of the way from one to the other.
pub(crate) fn mixed(from: Color, to: Color, share: Fx) -> Color {
    let [start, end] = [from, to].map(|color| color.to_array().map(i32::from));
    let [red, green, blue, alpha] =
        [0, 1, 2, 3].map(|at| (start[at] + (share * (end[at] - start[at])).round()) as u8);
    Color::rgba(red, green, blue, alpha)
}

/// A byte from 0 to 255 as a weight from 0 to 256, so that a shift can stand for the division.
#[inline(always)]
pub(crate) fn weight<L: Lanes>(byte: L) -> L {
    byte + (byte >> 7)
}

/// Each channel of one colour times the same channel of the other.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn tint<L: Lanes>(a: L, b: L) -> L {
    let (even, odd) = (b & EVEN, (b >> 8) & EVEN);
    let even = (a & EVEN).mul_halves(even + ((even >> 7) & 0x0001_0001)) + HALVES;
    let odd = ((a >> 8) & EVEN).mul_halves(odd + ((odd >> 7) & 0x0001_0001)) + HALVES;
    ((even >> 8) & EVEN) | (odd & !EVEN)
}

/// `color` with its alpha times `weight / 256`.
#[inline(always)]
pub(crate) fn fade<L: Lanes>(color: L, weight: L) -> L {
    (color & 0x00ff_ffff) | (((color.shift_down(24) * weight + 128) >> 8) << 24)
}
