//! Effect files: text becomes a document, and a document becomes an effect and its Rust source.

mod build;
mod code;
mod fit;
mod layer_keys;
mod values;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
pub use fit::Fit;
use pyrotick::{AsEffect, Effect};
use self_cell::{MutBorrow, self_cell};

use self::code::Code;
use crate::document::{Table, Value};
use crate::error::Fault;
use crate::{Error, input, toml_text};

/// The version of the effect format that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

type EffectCode<'a> = Code<Effect<'a>>;

self_cell!(
    /// An effect, with the arena that its layers and keys live in.
    struct Built {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: EffectCode,
    }
);

/// Where a document came from, for errors to point into.
#[derive(Clone)]
struct Origin {
    name: String,
    text: Arc<str>,
    /// Whether the text is TOML that still says just what the document does.
    is_current: bool,
}

impl Origin {
    fn error(&self, fault: Fault) -> Error {
        fault.in_file(&self.name, &self.text)
    }
}

/// A valid effect that was read from a file. Give it to [`Particles`](pyrotick::Particles) as you
/// would a `const` one.
///
/// Clones share one copy, which is freed with the last of them. It is `Send + Sync + 'static`.
#[derive(Clone)]
pub struct EffectFile(Arc<Contents>);

struct Contents {
    origin: Origin,
    document: Table,
    built: Built,
}

impl EffectFile {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is not a valid effect.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), &input::read_file(path)?)
    }

    /// Reads the contents of a file, in UTF-8 or UTF-16. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        input::check_size(name, bytes)?;
        let origin =
            Origin { name: name.into(), text: input::decode(bytes).into(), is_current: true };
        let document = toml_text::parse(&origin.text).and_then(build::normalize);
        Self::new(document.map_err(|fault| origin.error(fault))?, origin)
    }

    fn new(document: Table, origin: Origin) -> Result<Self, Error> {
        let built = Built::try_new(MutBorrow::new(Bump::new()), |arena| {
            build::build(&document, arena.borrow_mut())
        });
        let built = built.map_err(|fault| origin.error(fault))?;
        Ok(Self(Arc::new(Contents { origin, document, built })))
    }

    /// This effect with those changes.
    ///
    /// # Errors
    ///
    /// A change takes a setting out of its range.
    pub fn fitted(&self, fit: &Fit) -> Result<Self, Error> {
        if *fit == Fit::default() {
            return Ok(self.clone());
        }
        let mut document = self.0.document.clone();
        fit.apply(&mut document, self.as_effect());
        Self::new(document, Origin { is_current: false, ..self.0.origin.clone() })
    }

    /// The name that the file was read under.
    pub fn name(&self) -> &str {
        &self.0.origin.name
    }

    /// The file's `description`, or nothing.
    pub fn description(&self) -> &str {
        self.0.document.get("description").and_then(Value::as_text).unwrap_or_default()
    }

    /// A block of memory that is just large enough to run this effect in.
    pub fn block(&self) -> Vec<u32> {
        vec![0; self.as_effect().words()]
    }

    /// The effect in our format. A TOML file that has not been [`fitted`](Self::fitted) keeps its
    /// comments.
    pub fn to_toml(&self) -> String {
        let Contents { origin, document, .. } = &*self.0;
        let text = if origin.is_current {
            origin.text.to_string()
        } else {
            toml_text::write(document, "layer")
        };
        if document.get("version").is_some() {
            text
        } else {
            format!("version = {FORMAT_VERSION}\n{text}")
        }
    }

    /// The source of a `pub const` for a `no_std` program, with `name` in capitals as its name.
    #[cfg(feature = "rust")]
    pub fn to_rust(&self, name: &str) -> String {
        // A plain comment, escaped: a doc comment could hold a test, and a line end could start code.
        let description = match self.description() {
            "" => String::new(),
            text => format!("// {}\n", text.escape_debug().to_string().replace("\\'", "'")),
        };
        format!(
            "{description}/// A Pyrotick effect, generated from format version {FORMAT_VERSION}.\n\
             pub const {}: ::pyrotick::Effect<'static> = {{\n    use ::pyrotick::*;\n    {}\n}};\n",
            code::constant_name(name),
            code::indent(self.0.built.borrow_dependent().rust.text()),
        )
    }
}

impl AsEffect for EffectFile {
    fn as_effect(&self) -> &Effect<'_> {
        &self.0.built.borrow_dependent().value
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("EffectFile").field(&self.name()).finish()
    }
}
