//! BulletML 0.21, compiled to the bytecode of [`pyrotick::script`].

mod assembler;
mod compiler;
mod formula;
mod text;
mod tree;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pyrotick::compiled::{CompiledPattern, Kind, writing};
use pyrotick::particles::limits;
use pyrotick::script::Program;
use self_cell::self_cell;

pub use self::text::decode_xml;
use crate::compiled::{Definition, Loaded, Ptk};
use crate::error::{Error, Fault, Warning};
use crate::input;
use crate::text::first_element;
use crate::text::xml::Xml;

self_cell!(
    struct Bytecode {
        owner: Vec<u8>,
        #[covariant]
        dependent: Program,
    }
);

/// A BulletML file that has been compiled.
///
/// Clones share one copy, which is freed with the last of them.
///
/// ```
/// use pyrotick_formats::PatternFile;
///
/// let xml = r#"<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>"#;
/// let file = PatternFile::parse("shot.xml", xml.as_bytes())?;
/// assert_eq!(file.program().top_actions(), 1);
/// # Ok::<(), pyrotick_formats::Error>(())
/// ```
#[derive(Clone)]
pub struct PatternFile(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    description: String,
    bytecode: Bytecode,
    warnings: Vec<Warning>,
    bullet_labels: Vec<String>,
    is_horizontal: bool,
    frame: Option<[u32; 2]>,
    origin: Option<[f64; 2]>,
}

fn pair<T: std::str::FromStr>(text: Option<&str>, separator: char) -> Option<[T; 2]> {
    let (first, second) = text?.split_once(separator)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

impl PatternFile {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is not valid BulletML.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), &input::read_file(path)?)
    }

    /// Whether these are the contents of an XML file whose first element is BulletML's.
    pub fn is_meant(bytes: &[u8]) -> bool {
        first_element(&input::decode(bytes)).is_some_and(tree::is_element)
    }

    /// Compiles the contents of a file, in UTF-8, UTF-16, Shift_JIS or EUC-JP, or reads those of a `.ptk`.
    /// Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        if Ptk::is_meant(name, bytes) {
            return Self::load(name, bytes);
        }
        input::check_size(name, bytes)?;
        input::read_spaced(name, &decode_xml(bytes), &mut |text| Self::translate(name, text.into()))
    }

    fn load(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let loaded = Loaded::of(name, bytes, Kind::Pattern)?;
        let Definition::Pattern(pattern) = loaded.definition() else {
            unreachable!("it was loaded as a pattern")
        };
        let bytecode = Bytecode::try_new(pattern.program.as_bytes().into(), |it| Program::new(it));
        Ok(Self(Arc::new(Contents {
            name: name.into(),
            text: String::new(),
            description: loaded.description().into(),
            bytecode: bytecode.map_err(|error| Error::new(name, error.to_string()))?,
            warnings: loaded.warnings(name),
            bullet_labels: pattern
                .bullet_labels
                .split_terminator('\0')
                .take(256)
                .map(String::from)
                .collect(),
            is_horizontal: pattern.is_horizontal,
            frame: pattern.frame,
            origin: pattern.origin.map(|origin| [origin.x.to_f64(), origin.y.to_f64()]),
        })))
    }

    /// The pattern as a `.ptk`.
    pub fn compile(&self) -> Ptk {
        let labels = String::from_iter(self.bullet_labels().flat_map(|label| [label, "\0"]));
        let mut pattern = CompiledPattern::new(self.program());
        (pattern.is_horizontal, pattern.frame) = (self.is_horizontal(), self.frame());
        (pattern.origin, pattern.bullet_labels) = (self.origin().map(Into::into), &labels);
        Ptk::new(self.description(), writing::Contents::Pattern(&pattern))
    }

    fn translate(name: &str, text: String) -> Result<Self, Error> {
        let place = |fault: Fault| fault.in_file(name, &text);
        let strict = text::without_comments(&text);
        let xml = Xml::parse(&strict).map_err(place)?;
        let compiled = compiler::compile(&xml).map_err(place)?;
        let bytecode = Bytecode::try_new(compiled.bytecode, |bytes| Program::new(bytes));
        let is_in = |limit: f64, numbers: [f64; 2]| numbers.iter().all(|it| it.abs() <= limit);
        let comment = text::comments(&text).next().map(|range| &text[range]);
        let description = comment.and_then(|comment| comment.trim().lines().next());
        Ok(Self(Arc::new(Contents {
            name: name.into(),
            description: description.unwrap_or_default().trim().into(),
            bytecode: bytecode.map_err(|error| Error::new(name, error.to_string()))?,
            warnings: compiled.warnings.into_iter().map(place).collect(),
            bullet_labels: compiled.bullet_labels,
            is_horizontal: compiled.is_horizontal,
            frame: pair(xml.root().attribute("frame"), 'x').filter(|sides| {
                sides.iter().all(|side| {
                    (limits::FRAME.min()..=limits::FRAME.max()).contains(&f64::from(*side))
                })
            }),
            origin: pair(xml.root().attribute("origin"), ',')
                .filter(|&at| is_in(limits::PLACE.max(), at)),
            text,
        })))
    }

    /// Its bytecode.
    pub fn program(&self) -> Program<'_> {
        *self.0.bytecode.borrow_dependent()
    }

    /// The name that the file was read under.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file's text, or nothing for a `.ptk`.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The first line of its first comment, or nothing.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// What never runs, and whether there is no top action.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// The label of each of the first 256 `<bullet>` elements, or nothing where one has none. This
    /// is the order of the kinds of a [`Script`](pyrotick::script::Script).
    pub fn bullet_labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.bullet_labels.iter().map(String::as_str)
    }

    /// Whether it is made for a game that scrolls sideways.
    pub fn is_horizontal(&self) -> bool {
        self.0.is_horizontal
    }

    /// The picture that it is made for, if its root has a `frame="800x600"`.
    pub fn frame(&self) -> Option<[u32; 2]> {
        self.0.frame
    }

    /// The shooter's place in that, if its root has an `origin="400,300"`.
    pub fn origin(&self) -> Option<[f64; 2]> {
        self.0.origin
    }

    /// The source of a `pub const` for a `no_std` program, with `name` in capitals as its name.
    #[cfg(feature = "rust")]
    pub fn to_rust(&self, name: &str) -> String {
        let rows = self.program().as_bytes().chunks(16).map(|row| {
            let bytes: Vec<_> = row.iter().map(|byte| format!("0x{byte:02x},")).collect();
            format!("    {}\n", bytes.join(" "))
        });
        // In a plain comment and escaped, as a line end in a label could start code.
        let labels: Vec<_> = self.bullet_labels().collect();
        format!(
            "// Its bullets, in the order of a script's kinds: {labels:?}\n\
             /// A BulletML pattern, as Pyrotick bytecode of version {}.\n\
             #[allow(long_running_const_eval)]\n\
             pub const {}: ::pyrotick::script::Program<'static> = \
             ::pyrotick::script::Program::from_const(&[\n{}]);\n",
            pyrotick::script::bytecode::VERSION,
            crate::code::constant_name(name, "PATTERN"),
            rows.collect::<String>(),
        )
    }
}

impl fmt::Debug for PatternFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("PatternFile").field(&self.name()).finish()
    }
}
