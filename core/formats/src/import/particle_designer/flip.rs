//! Turning a file's motion upside down in its own text, so that every program plays it that way.

use super::dialects::Dialect;
use super::motion::MIRRORED_KEYS;
use super::settings::Settings;
use crate::error::Error;

/// The `text` of a `.plist`, a `.pex` or a `.json`, changed to play as [`Fit::flip_y`](crate::Fit::flip_y)
/// shows it.
///
/// # Errors
///
/// It is no such file. The error calls it `name`.
pub fn flip_text(name: &str, text: &str) -> Result<String, Error> {
    let mut warnings = Vec::new();
    let settings = Settings::read(text, &mut warnings);
    let mut settings = settings.map_err(|fault| fault.in_file(name, text))?;
    let mut changes: Vec<_> = (MIRRORED_KEYS.iter())
        .filter_map(|key| Some((settings.span(key)?, -settings.number(key))))
        .filter(|(_, number)| *number != 0.0)
        .collect();
    // Going from the end of the text keeps the earlier spans true.
    changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut flipped = text.to_owned();
    for (span, number) in changes {
        let value = match settings.dialect {
            Dialect::Plist => format!("<real>{number}</real>"),
            Dialect::Pex | Dialect::Json => number.to_string(),
        };
        flipped.replace_range(span, &value);
    }
    Ok(flipped)
}
