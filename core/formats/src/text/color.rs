//! Colours as people write them.

use ::color::{Rgba8, Srgb};
use pyrotick::Color;

/// The colour that `text` is: hex digits with or without a `#`, or any other CSS colour.
///
/// ```
/// assert_eq!(pyrotick_formats::parse_color("teal"), Some(pyrotick::Color::hex(0x008080)));
/// ```
pub fn parse_color(text: &str) -> Option<Color> {
    text.parse().ok().or_else(|| parse_css(text.trim()))
}

fn parse_css(text: &str) -> Option<Color> {
    let Rgba8 { r, g, b, a } = ::color::parse_color(text).ok()?.to_alpha_color::<Srgb>().to_rgba8();
    Some(Color::rgba(r, g, b, a))
}

/// Whether the valid colour `text` spells out an alpha, even an opaque one.
pub(crate) fn has_alpha(text: &str) -> bool {
    if text.parse::<Color>().is_ok() {
        return !text.trim().trim_start_matches('#').len().is_multiple_of(3);
    }
    // CSS puts the alpha after a slash, or else after a third comma.
    text.contains('/') || text.matches(',').count() == 3
}
