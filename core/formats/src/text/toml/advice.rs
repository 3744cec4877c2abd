//! What to tell somebody whose text is not TOML, in place of the parser's own words.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::{BACKSLASH_ADVICE, quoted};

/// The cause and the mend of the syntax error at `at`, which the parser describes as `message`.
pub(crate) fn explain(text: &str, at: usize, message: &str) -> String {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    match (token_slip(line, at - start), line_slip(line)) {
        (Some(cause), _) => cause,
        (None, Some(mend)) => format!("{message}; {mend}"),
        (None, None) => message.into(),
    }
}

/// A slip that one token of `line` shows beyond doubt. The error is `column` bytes into the line.
fn token_slip(line: &str, column: usize) -> Option<String> {
    if line.trim_start().starts_with("```") {
        return Some(
            "the line of backticks is Markdown's; remove it, and the one at the end".into(),
        );
    }
    let mut is_value = false;
    Source::new(line).lex().find_map(|token| {
        let span = token.span();
        let word = &line[span.start()..span.end()];
        let has_error = (span.start()..=span.end()).contains(&column);
        match token.kind() {
            TokenKind::Equals => {
                is_value = true;
                None
            }
            TokenKind::BasicString if has_error && has_stray_backslash(word) => {
                Some(BACKSLASH_ADVICE.into())
            }
            TokenKind::Atom if word.starts_with("//") => Some("start a comment with `#`".into()),
            TokenKind::Atom => {
                let spelling = keyword(word).filter(|_| has_error && is_value);
                let respell = |spelling| format!("write `{spelling}`, not {}", quoted(word));
                word.chars().find_map(foreign_character).or_else(|| spelling.map(respell))
            }
            _ => None,
        }
    })
}

/// Whether a backslash in `string` is more likely a folder's than an escape that somebody meant.
fn has_stray_backslash(string: &str) -> bool {
    string.ends_with("\\\"") || string.replace("\\\\", "").replace("\\\"", "").contains('\\')
}

/// TOML's spelling of a `word` from another language.
fn keyword(word: &str) -> Option<&'static str> {
    let spelling = match word.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => "true",
        "false" | "no" | "off" => "false",
        "inf" | "infinity" => "inf",
        _ => return None,
    };
    (spelling != word).then_some(spelling)
}

/// Names a character that a word processor, a web page or an input method has put outside quotes.
fn foreign_character(character: char) -> Option<String> {
    let code = u32::from(character);
    let mend = match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "type `-`".into(),
        '\u{2018}'..='\u{201f}' | '«' | '»' | '´' => "use straight quotes".into(),
        // The full-width forms are in the order of ASCII.
        '\u{ff01}'..='\u{ff5e}' => format!("type `{}`", char::from_u32(code - 0xfee0)?),
        '∞' => "write `inf`".into(),
        _ if character.is_ascii() => return None,
        _ if character.is_whitespace() => "type a plain space".into(),
        _ if is_sign(character) => String::from("remove it"),
        // A word in another alphabet only lacks its quotes.
        _ => return None,
    };
    // Invisible characters could reorder the message, so only their code is shown.
    let is_invisible = character.is_whitespace()
        || character.is_control()
        || matches!(code, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xfeff);
    let shown = if is_invisible { "invisible character".into() } else { format!("`{character}`") };
    Some(format!("the {shown} (U+{code:04X}) cannot stand outside quotes; {mend}"))
}

/// Whether `character` lies in one of Unicode's blocks of punctuation and symbols. The tables of
/// `char::is_alphabetic` and `escape_debug` would add 4 KB to a download.
fn is_sign(character: char) -> bool {
    matches!(u32::from(character), 0x80..=0xbf | 0xd7 | 0xf7 | 0x2000..=0x303f | 0xfeff | 0x1_f000..=0x1_faff)
}

/// Advice on the slips that people new to TOML make, from the look of the whole line.
fn line_slip(line: &str) -> Option<&'static str> {
    let Some((_, value)) = line.split_once('=') else {
        return line.contains(':').then_some("write a setting as `key = value`");
    };
    let value = value.trim_start_matches([' ', '\t', '[']);
    if value.starts_with('#') {
        Some("put a colour in quotes, as `#` starts a comment")
    } else if value.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes")
    } else if value.starts_with('.') || value.starts_with("-.") {
        Some("put a 0 before the point")
    } else if !value.contains(']') && value.starts_with(|first: char| first.is_ascii_digit()) {
        Some("write a number as 1.5, with no unit, and a range as [1, 2]")
    } else if value.starts_with(|first: char| first.is_ascii_alphabetic() || !first.is_ascii()) {
        Some("put text in quotes")
    } else {
        None
    }
}
