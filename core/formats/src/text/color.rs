//! Colours as people write them.

use csscolorparser::{Color as Css, NAMED_COLORS};
use pyrotick::Color;

/// The colour that `text` is: hex digits with or without a `#`, or a CSS name, `rgb()`, `hsl()` or `hwb()`.
///
/// ```
/// assert_eq!(pyrotick_formats::parse_color("teal"), Some(pyrotick::Color::hex(0x008080)));
/// ```
pub fn parse_color(text: &str) -> Option<Color> {
    text.parse().ok().or_else(|| parse_css(&text.trim().to_ascii_lowercase()))
}

/// Libraries read CSS with the standard library's reader of numbers, whose tables add about 15 KB to a
/// download. So only the names and the conversions come from one.
fn parse_css(text: &str) -> Option<Color> {
    let Some((function, arguments)) = text.strip_suffix(')').and_then(|call| call.split_once('('))
    else {
        return named(text);
    };
    let words = arguments.split([',', '/']).flat_map(str::split_ascii_whitespace);
    let ([first, second, third], alpha) = match (&Vec::from_iter(words)[..], has_alpha(text)) {
        (&[first, second, third], false) => ([first, second, third], 1.0),
        (&[first, second, third, alpha], true) => ([first, second, third], share(alpha, 1.0)?),
        _ => return None,
    };
    let with_hue = |convert: fn(f32, f32, f32, f32) -> Css| {
        Some(convert(degrees(first)?, share(second, 100.0)?, share(third, 100.0)?, alpha))
    };
    let color = match function {
        "rgb" | "rgba" => {
            Css::new(share(first, 255.0)?, share(second, 255.0)?, share(third, 255.0)?, alpha)
        }
        "hsl" | "hsla" => with_hue(Css::from_hsla)?,
        "hwb" => with_hue(Css::from_hwba)?,
        _ => return None,
    };
    let [red, green, blue, alpha] = color.to_rgba8();
    Some(Color::rgba(red, green, blue, alpha))
}

fn named(text: &str) -> Option<Color> {
    if text == "transparent" {
        return Some(Color::TRANSPARENT);
    }
    let (_, &[red, green, blue]) =
        NAMED_COLORS.entries().find(|(name, _)| name.as_str() == text)?;
    Some(Color::rgba(red, green, blue, 255))
}

/// A percentage, or a number out of `whole`, from 0 to 1.
fn share(word: &str, whole: f32) -> Option<f32> {
    let (digits, whole) = word.strip_suffix('%').map_or((word, whole), |digits| (digits, 100.0));
    Some((number(digits)? / whole).clamp(0.0, 1.0))
}

fn degrees(word: &str) -> Option<f32> {
    let units =
        [("deg", 1.0), ("grad", 0.9), ("rad", 1f32.to_degrees()), ("turn", 360.0), ("", 1.0)];
    units.iter().find_map(|&(unit, degrees)| Some(degrees * number(word.strip_suffix(unit)?)?))
}

fn number(digits: &str) -> Option<f32> {
    let number = super::numbers::parse(digits)? as f32;
    number.is_finite().then_some(number)
}

/// Whether the valid colour `text` spells out an alpha, even an opaque one.
pub(crate) fn has_alpha(text: &str) -> bool {
    if text.parse::<Color>().is_ok() {
        return !text.trim().trim_start_matches('#').len().is_multiple_of(3);
    }
    // CSS puts the alpha after a slash, or else after a third comma.
    text.contains('/') || text.matches(',').count() == 3
}
