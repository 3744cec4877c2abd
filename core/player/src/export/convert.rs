//! A source in another of its forms.

use pyrotick_formats::{Error, RulesFile};
use pyrotick_scenes::arena;

use crate::source::{Options, Source};

/// What a source can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// An effect file, with its textures inside.
    Toml,
    /// Constants.
    Rust,
    /// A `.ptk`.
    Compiled,
    /// A `.ptk` as an array in a header.
    C,
}

impl Conversion {
    /// The one whose files end in that `extension`.
    pub fn of(extension: &str) -> Option<Self> {
        let all =
            [("toml", Self::Toml), ("rs", Self::Rust), ("ptk", Self::Compiled), ("h", Self::C)];
        all.into_iter().find_map(|(known, it)| (known == extension).then_some(it))
    }
}

/// The file that `source` converts to. In Rust and in C, its constants are called after `name`.
///
/// # Errors
///
/// It has no such form, or an option takes a setting out of its range.
pub fn convert(
    source: &Source,
    to: Conversion,
    name: &str,
    options: &Options,
) -> Result<Vec<u8>, Error> {
    let has_keys = match source {
        Source::Effect(file) => !file.is_compiled(),
        Source::Rules(file) => !file.is_compiled(),
        _ => true,
    };
    Ok(match (source, to) {
        (_, Conversion::Compiled) => source.compile(options)?.bytes().into(),
        (_, Conversion::C) => source.compile(options)?.to_c(name).into_bytes(),
        _ if !has_keys => {
            let message = "converts only to .ptk or .h; convert the file that it was compiled from";
            return Err(Error::new(source.name(), message));
        }
        (Source::Pattern(file), Conversion::Rust) => file.to_rust(name).into(),
        (Source::Rules(file), Conversion::Rust) => file.to_rust(name).into(),
        (Source::Arena, Conversion::Rust) => {
            RulesFile::parse(name, arena::TOML.as_bytes())?.to_rust(name).into()
        }
        (Source::Arena, Conversion::Toml) => arena::TOML.into(),
        (_, Conversion::Rust) => source.effect(options)?.to_rust(name).into(),
        (_, Conversion::Toml) => source.effect(options)?.to_toml().into(),
    })
}
