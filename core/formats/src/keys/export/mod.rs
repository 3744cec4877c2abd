//! The table of keys, in the languages of other tools.

mod controls;
mod manual;
mod schema;
mod typescript;

pub use self::controls::table_of_keys;
pub use self::manual::{manual_tables, rules_tables};
pub use self::schema::{json_schema, rules_schema};
pub use self::typescript::typescript_types;
use super::form::{Bounds, Form};
use super::{Fallback, Key};

/// The range of a number with its unit, as in "0 to 60 seconds".
fn range(Bounds { min, max, unit }: Bounds) -> String {
    let numbers = match min {
        _ if min == max => min.to_string(),
        _ if min == -max => format!("±{max}"),
        _ => format!("{min} to {max}"),
    };
    format!("{numbers} {unit}").trim_end().into()
}

/// The default of `key`, in Markdown.
fn default(key: &Key) -> Option<String> {
    match (key.fallback, key.form) {
        (Fallback::Nothing, Form::Flag) => Some("`false`".into()),
        (Fallback::Nothing | Fallback::Required, _) => None,
        (Fallback::Number(number), _) => Some(format!("`{number}`")),
        (Fallback::Pair([first, second]), _) => Some(format!("`[{first}, {second}]`")),
        (Fallback::Word(word), _) => Some(format!("`\"{word}\"`")),
        (Fallback::Described(words), _) => Some(words.into()),
    }
}

/// What an editor shows of `key`: its help, its range and its default.
fn hover(key: &Key) -> String {
    let range = key.form.bounds().map(|bounds| format!(" Range: {}.", range(bounds)));
    let default = default(key).map(|default| format!(" Default: {default}."));
    format!("{}{}{}", key.help, range.unwrap_or_default(), default.unwrap_or_default())
}
