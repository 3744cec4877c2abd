use pyrotick::Color;

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case and with or without the `#`.
///
/// ```
/// use pyrotick::Color;
/// use pyrotick_formats::parse_color;
///
/// assert_eq!(parse_color("#F80"), Some(Color::hex(0xff8800)));
/// assert_eq!(parse_color("orange"), None);
/// ```
pub fn parse_color(text: &str) -> Option<Color> {
    let text = text.trim();
    let digits = text.strip_prefix('#').unwrap_or(text).chars();
    let digits: Vec<u8> =
        digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let channels: Vec<u8> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    Some(Color::rgba(channels[0], channels[1], channels[2], *channels.get(3).unwrap_or(&255)))
}
