//! Colours as people write them.

use css_color::Srgb;
use pyrotick::Color;

/// The colour that `text` is: hex digits with or without a `#`, or a CSS name, `rgb()`, `hsl()` or `hwb()`.
///
/// ```
/// assert_eq!(pyrotick_formats::parse_color("teal"), Some(pyrotick::Color::hex(0x008080)));
/// ```
pub fn parse_color(text: &str) -> Option<Color> {
    text.parse().ok().or_else(|| parse_css(text.trim()))
}

fn parse_css(text: &str) -> Option<Color> {
    let Srgb { red, green, blue, alpha } = text.parse().ok()?;
    let byte = |share: f32| (255.0 * share + 0.5) as u8;
    Some(Color::rgba(byte(red), byte(green), byte(blue), byte(alpha)))
}

/// Whether the valid colour `text` spells out an alpha, even an opaque one.
pub(crate) fn has_alpha(text: &str) -> bool {
    if text.parse::<Color>().is_ok() {
        return !text.trim().trim_start_matches('#').len().is_multiple_of(3);
    }
    // CSS puts the alpha after a slash, or else after a third comma.
    text.contains('/') || text.matches(',').count() == 3
}
