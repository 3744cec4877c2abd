//! Effect files: text becomes a document, and a document becomes an effect and its Rust source.

mod any;
mod build;
#[cfg(feature = "compiled")]
mod compiled;
mod fit;
mod idle_keys;
mod pictures;
mod room;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
use pyrotick::{AsEffect, Effect};
use self_cell::{MutBorrow, self_cell};

pub use self::any::{AnyEffect, Effects};
pub use self::fit::Fit;
pub use self::room::zeroed_block;
#[cfg(feature = "rules")]
pub(crate) use self::{
    build::check_version, idle_keys::warn_of_row, pictures::load as load_pictures,
};
use crate::code::Code;
#[cfg(feature = "rust")]
use crate::code::{comment, constant_name, indent};
use crate::error::{Error, Fault, Warning};
use crate::image::{Attachment, Find, Picture, Shelf};
use crate::import::{Importer, importer_of};
use crate::input;
use crate::keys::FORMAT_VERSION;
use crate::text::{Table, Value, toml};

type EffectCode<'a> = Code<Effect<'a>>;

/// What an effect borrows: texels from its document, and layers and keys from an arena.
struct Parts {
    document: Table,
    arena: MutBorrow<Bump>,
}

self_cell!(
    /// An effect, with all that it borrows.
    struct Built {
        owner: Parts,
        #[covariant]
        dependent: EffectCode,
    }
);

/// Where a document came from, for errors to point into.
#[derive(Clone)]
struct Origin {
    name: String,
    text: Arc<str>,
    /// What read the text, unless it is our own TOML.
    importer: Option<&'static Importer>,
    /// Whether the text is TOML that still says just what the document does.
    is_current: bool,
    warnings: Vec<Warning>,
    pictures: Vec<Arc<Picture>>,
}

impl Origin {
    fn new(name: &str, text: Arc<str>, importer: Option<&'static Importer>) -> Self {
        let is_current = importer.is_none();
        Self {
            name: name.into(),
            text,
            importer,
            is_current,
            warnings: Vec::new(),
            pictures: Vec::new(),
        }
    }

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
    definition: Definition,
}

enum Definition {
    Written(Built),
    /// That one of the effects of a `.ptk`. The `outline` has its description, and an empty table for each layer.
    #[cfg(feature = "compiled")]
    Compiled {
        file: Arc<crate::compiled::Loaded>,
        number: usize,
        outline: Table,
    },
}

impl EffectFile {
    /// Reads the file at `path`, with the textures beside it.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is not a valid effect.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let find = &mut |name: &str| Attachment::open(&Attachment::path(path, name));
        Self::parse_with(&path.display().to_string(), &input::read_file(path)?, find)
    }

    /// Like [`open`](Self::open), and looks for each texture by its name in the folder `pictures` first.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is not a valid effect.
    pub fn open_with_pictures(
        path: impl AsRef<Path>,
        pictures: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let find = &mut |name: &str| {
            let given = Attachment::path_in(pictures.as_ref(), name);
            Attachment::open(&given.unwrap_or_else(|| Attachment::path(path, name)))
        };
        Self::parse_with(&path.display().to_string(), &input::read_file(path)?, find)
    }

    /// Reads the contents of a TOML file or a `.ptk`, or of a `.plist`, a `.pex`, Solar2D's `.json` or libGDX's
    /// `.p`. They tell which it is. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_with(name, bytes, &mut |_| Ok(None))
    }

    /// Like [`parse`](Self::parse), and asks `find` for each texture that the file names.
    ///
    /// ```
    /// use pyrotick_formats::{Attachment, EffectFile};
    ///
    /// let red = Attachment::Rgba { size: [1, 1], bytes: vec![255, 0, 0, 255] };
    /// let find = &mut |name: &str| Ok((name == "red.png").then(|| red.clone()));
    /// let file = EffectFile::parse_with("dots.toml", b"texture = 'red.png'", find)?;
    /// assert!(file.warnings().is_empty());
    /// # Ok::<(), pyrotick_formats::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse_with(name: &str, bytes: &[u8], find: Find<'_>) -> Result<Self, Error> {
        Self::parse_on(name, bytes, &mut Shelf::new(find))
    }

    /// Like [`parse_with`](Self::parse_with), with a `shelf` that other files may share.
    pub(crate) fn parse_on(name: &str, bytes: &[u8], shelf: &mut Shelf<'_>) -> Result<Self, Error> {
        #[cfg(feature = "compiled")]
        if crate::compiled::Ptk::is_meant(name, bytes) {
            return Self::load(name, bytes);
        }
        input::check_size(name, bytes)?;
        #[cfg(feature = "particle-designer")]
        if let Some(xml) = crate::import::particle_designer::plist_as_xml(name, bytes)? {
            return Self::from_text(name, &xml, "", shelf);
        }
        input::read_spaced(name, &input::decode(bytes), &mut |text| {
            let read = Self::from_text(name, text, text, shelf);
            #[cfg(feature = "libgdx")]
            let read = read.map_err(|error| {
                crate::import::misnamed(name, text).map_or(error, |fault| fault.in_file(name, text))
            });
            read
        })
    }

    /// Errors name the lines of the text that is `written` in the file, which is none if that is binary.
    fn from_text(
        name: &str,
        text: &str,
        written: &str,
        shelf: &mut Shelf<'_>,
    ) -> Result<Self, Error> {
        let (importer, mut faults) = (importer_of(text), Vec::new());
        let document = match importer {
            Some(importer) => (importer.import)(text, shelf, &mut faults),
            None => toml::parse(text, &mut faults),
        };
        let document =
            document.and_then(build::normalize).map_err(|fault| fault.in_file(name, written))?;
        // Each warning costs a search of the text for its line.
        Self::read(Origin::new(name, written.into(), importer), document, shelf, faults, 1_000)
    }

    /// The effect that a table describes, which starts `at` some place in the `text` of a rules file.
    #[cfg(feature = "rules")]
    pub(crate) fn within(
        name: &str,
        text: &Arc<str>,
        (table, at): (Table, crate::error::Offset),
        shelf: &mut Shelf<'_>,
    ) -> Result<Self, Error> {
        let origin = Origin { is_current: false, ..Origin::new(name, text.clone(), None) };
        let document = build::normalize(table)
            .map_err(|fault| origin.error(Fault::new(fault.at.or(at), fault.message)))?;
        // Each costs a search of the whole text for its line, and there can be many effects.
        Self::read(origin, document, shelf, Vec::new(), 5)
    }

    fn read(
        mut origin: Origin,
        mut document: Table,
        shelf: &mut Shelf<'_>,
        mut faults: Vec<Fault>,
        most_warnings: usize,
    ) -> Result<Self, Error> {
        let pictures = pictures::load(build::layers_mut(&mut document), shelf, &mut faults);
        origin.pictures = pictures.map_err(|fault| origin.error(fault))?;
        if origin.importer.is_none() {
            faults.extend(idle_keys::warnings(&document));
        }
        Fault::keep_first(&mut faults, most_warnings);
        origin.warnings = faults.into_iter().map(|fault| origin.error(fault)).collect();
        Self::new(document, origin)
    }

    fn new(document: Table, origin: Origin) -> Result<Self, Error> {
        let parts = Parts { document, arena: MutBorrow::new(Bump::new()) };
        let built =
            Built::try_new(parts, |parts| build::build(&parts.document, parts.arena.borrow_mut()));
        let built = built.map_err(|fault| origin.error(fault))?;
        Ok(Self(Arc::new(Contents { origin, definition: Definition::Written(built) })))
    }

    fn document(&self) -> &Table {
        match &self.0.definition {
            Definition::Written(built) => &built.borrow_owner().document,
            #[cfg(feature = "compiled")]
            Definition::Compiled { outline, .. } => outline,
        }
    }

    /// Whether it was read from a `.ptk`. That has no keys to write as TOML or Rust, so what those give only says so.
    pub fn is_compiled(&self) -> bool {
        !matches!(self.0.definition, Definition::Written(_))
    }

    /// Whether it was read from the format of another program.
    pub fn is_imported(&self) -> bool {
        self.0.origin.importer.is_some()
    }

    /// What the effect does without, or does otherwise than its file says.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.origin.warnings
    }

    /// This effect with those changes.
    ///
    /// # Errors
    ///
    /// A change takes a setting out of its range. The error names that change.
    pub fn fitted(&self, fit: &Fit) -> Result<Self, Error> {
        if *fit == Fit::default() {
            return Ok(self.clone());
        }
        if fit.flip_y && !self.can_flip() {
            let message = "only a .plist, a .pex or a .json can be flipped (`--flip-y`)";
            return Err(Error::new(self.name(), message));
        }
        // The file itself is valid, so the error is not put at one of its lines.
        self.rewritten(fit).map_err(|error| {
            let changes = fit.blame(&|fit| self.rewritten(fit).is_ok());
            let line = error.place().map(|place| format!("line {}: ", place.line));
            let (line, cause) = (line.unwrap_or_default(), error.message());
            Error::new(self.name(), format!("cannot take {changes}, which gives: {line}{cause}"))
        })
    }

    /// Whether it takes [`Fit::flip_y`].
    #[doc(hidden)]
    pub fn can_flip(&self) -> bool {
        self.flipper().is_some()
    }

    fn flipper(&self) -> Option<fn(&mut Table)> {
        self.0.origin.importer?.flip_y
    }

    fn rewritten(&self, fit: &Fit) -> Result<Self, Error> {
        #[cfg(feature = "compiled")]
        if self.is_compiled() {
            return self.recompiled(fit);
        }
        let mut document = self.document().clone();
        if let Some(flip_y) = self.flipper().filter(|_| fit.flip_y) {
            build::layers_mut(&mut document).into_iter().for_each(flip_y);
        }
        fit.apply(&mut document, self.as_effect());
        Self::new(document, Origin { is_current: false, ..self.0.origin.clone() })
    }

    /// The name that the file was read under.
    pub fn name(&self) -> &str {
        &self.0.origin.name
    }

    /// What the file calls the picture that one of its textures shows.
    #[doc(hidden)]
    pub fn texture_name(&self, texture: &pyrotick::Texture<'_>) -> Option<&str> {
        let is_shown = |it: &&Arc<Picture>| it.texels.as_ptr() == texture.frame(0).as_ptr();
        self.0.origin.pictures.iter().find(is_shown).map(|picture| &*picture.name)
    }

    /// Whether it has the key `spare` or `capacity`, even if that is 0.
    #[doc(hidden)]
    pub fn sets_its_room(&self) -> bool {
        self.document().get("spare").is_some() || self.as_effect().has_own_room()
    }

    /// The file's `description`, or nothing.
    pub fn description(&self) -> &str {
        self.document().get("description").and_then(Value::as_text).unwrap_or_default()
    }

    /// The effect in our format, with its textures inside. A TOML file that has not been
    /// [`fitted`](Self::fitted) keeps its comments.
    pub fn to_toml(&self) -> String {
        if self.is_compiled() {
            return "# A .ptk cannot be made TOML. Edit the file that it was compiled from.\n"
                .into();
        }
        let (origin, document) = (&self.0.origin, self.document());
        let text = if origin.is_current {
            let layers = build::layers(document).iter().filter_map(Value::as_table);
            toml::embed_pictures(
                &origin.text,
                layers.flat_map(|layer| pictures::PICTURE_KEYS.map(|key| layer.get(key))).flatten(),
            )
        } else {
            toml::write(document, "layer")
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
        let code = match &self.0.definition {
            Definition::Written(built) => built.borrow_dependent(),
            #[cfg(feature = "compiled")]
            Definition::Compiled { .. } => return crate::compiled::NO_RUST.into(),
        };
        let description = comment(self.description());
        format!(
            "{description}/// A Pyrotick effect, generated from format version {FORMAT_VERSION}.\n\
             pub const {}: ::pyrotick::Effect<'static> = {{\n    use ::pyrotick::*;\n{}    {}\n}};\n",
            constant_name(name, "EFFECT"),
            self.0.origin.pictures.iter().map(|picture| picture.to_rust()).collect::<String>(),
            indent(code.rust.text()),
        )
    }
}

/// How many comments of the text that `file` was read from are not in [`EffectFile::to_toml`].
pub fn lost_comments(file: &EffectFile) -> usize {
    match &file.0.origin {
        Origin { is_current: true, .. } => 0,
        Origin { importer: Some(importer), text, .. } => (importer.count_comments)(text),
        Origin { text, .. } => toml::count_comments(text),
    }
}

impl AsEffect for EffectFile {
    fn as_effect(&self) -> &Effect<'_> {
        match &self.0.definition {
            Definition::Written(built) => &built.borrow_dependent().value,
            #[cfg(feature = "compiled")]
            Definition::Compiled { file, number, .. } => file.effect(*number),
        }
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("EffectFile").field(&self.name()).finish()
    }
}
