//! Compiled files: writing them, and loading them onto the heap with the core's own reader.

use std::fmt::Write;
use std::sync::Arc;

use bumpalo::Bump;
use pyrotick::Effect;
use pyrotick::compiled::writing::{self, Contents, Sink};
use pyrotick::compiled::{
    Arena, Compiled, CompiledPattern, CompiledRules, Feature, Features, Kind, LoadError, Needs,
};
use self_cell::{MutBorrow, self_cell};

use crate::code::constant_name;
use crate::error::{Error, Warning};
use crate::input;

/// An effect, rules or a pattern as the bytes of a `.ptk`, which [`pyrotick::compiled`] loads with no heap.
///
/// ```
/// use pyrotick::AsEffect;
/// use pyrotick::compiled::{Compiled, Storage};
/// use pyrotick_formats::EffectFile;
///
/// let file = EffectFile::parse("sparks.toml", b"burst = 40\nsize_over_life = [1, 0]")?;
/// let ptk = file.compile();
/// assert_eq!(ptk.needs().to_string(), "Storage<1, 0, 2>");
///
/// let mut storage = Storage::<1, 0, 2>::new();
/// assert_eq!(Compiled::new(ptk.bytes())?.effect(&mut storage)?, *file.as_effect());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ptk {
    bytes: Vec<u8>,
    needs: Needs,
}

impl Ptk {
    pub(crate) fn new(description: &str, contents: Contents<'_>) -> Self {
        let mut parts = Parts::default();
        let (kind, needs) = writing::write(description, contents, &mut parts);
        let texels = parts.pictures.iter().flatten().flat_map(|texel| texel.to_le_bytes());
        let mut body = Vec::from_iter(texels);
        let texel_bytes = body.len();
        body.append(&mut parts.records);
        Self { bytes: [&writing::seal(kind, texel_bytes, &body)[..], &body].concat(), needs }
    }

    /// Whether a file is meant to be a compiled one, by its `name` or by its first `bytes`.
    #[doc(hidden)]
    pub fn is_meant(name: &str, bytes: &[u8]) -> bool {
        let has_extension =
            name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("ptk"));
        has_extension
            || Compiled::new(&bytes[..bytes.len().min(4)]).err() != Some(LoadError::NotCompiled)
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The storage that loading it takes.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    /// The features that a loader has to have for it, if it is an effect.
    pub fn features(&self) -> Vec<Feature> {
        let words = aligned(&self.bytes);
        let Ok(file) = Compiled::new(bytemuck::cast_slice(&words)) else { return Vec::new() };
        let is_needed = |&feature: &Feature| {
            let (others, arena) = (Features::ALL.without(feature), Bump::new());
            file.effect_in(&others, &mut Heap(&arena)) == Err(LoadError::LeftOut(feature))
        };
        Feature::ALL.iter().copied().filter(is_needed).collect()
    }

    /// A header for C or C++ that has the file as an array, with `name` in capitals and `_PTK` as its name.
    pub fn to_c(&self, name: &str) -> String {
        let name = format!("{}_PTK", constant_name(name, "FILE"));
        let mut text = format!(
            "/* A compiled Pyrotick file. It has to stay aligned, as its textures are used where they lie. */\n\
             #ifndef {name}_H\n#define {name}_H\n\n\
             #ifndef __cplusplus\n#include <stdalign.h>\n#endif\n\n\
             alignas(4) static const unsigned char {name}[{}] = {{",
            self.bytes.len()
        );
        for row in self.bytes.chunks(16) {
            text += "\n   ";
            row.iter().for_each(|byte| _ = write!(text, " 0x{byte:02x},"));
        }
        text + "\n};\n\n#endif\n"
    }
}

#[derive(Default)]
struct Parts {
    pictures: Vec<Vec<u32>>,
    records: Vec<u8>,
}

impl Sink for Parts {
    fn end(&self) -> usize {
        self.records.len()
    }

    fn insert(&mut self, at: usize, bytes: &[u8]) {
        self.records.splice(at..at, bytes.iter().copied());
    }

    fn texels(&mut self, texels: &[u32]) -> usize {
        let before = self.pictures.iter().take_while(|picture| *picture != texels).count();
        if before == self.pictures.len() {
            self.pictures.push(texels.into());
        }
        self.pictures[..before].iter().map(Vec::len).sum()
    }
}

/// `bytes` as words, so that the texels in them are aligned.
fn aligned(bytes: &[u8]) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(bytes)
}

struct Heap<'a>(&'a Bump);

impl<'a> Arena<'a> for Heap<'a> {
    fn list<T: Copy + 'a>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
        Some(self.0.alloc_slice_fill_copy(len, blank))
    }
}

struct Owner {
    words: Vec<u32>,
    len: usize,
    arena: MutBorrow<Bump>,
}

pub(crate) enum Definition<'a> {
    Effect(Effect<'a>),
    #[cfg_attr(not(feature = "rules"), expect(dead_code))]
    Rules(CompiledRules<'a>),
    #[cfg_attr(not(feature = "bulletml"), expect(dead_code))]
    Pattern(CompiledPattern<'a>),
}

type Parsed<'a> = (Compiled<'a>, Definition<'a>);

self_cell!(
    /// What a compiled file holds, with all that it borrows.
    pub(crate) struct Loaded {
        owner: Owner,
        #[covariant]
        dependent: Parsed,
    }
);

impl Loaded {
    /// Loads a file that has to be of that `kind`. Errors call it `name`.
    pub(crate) fn of(name: &str, bytes: &[u8], kind: Kind) -> Result<Arc<Self>, Error> {
        input::check_size(name, bytes)?;
        if bytes.is_empty() {
            return Err(Error::new(name, "is empty"));
        }
        let owner =
            Owner { words: aligned(bytes), len: bytes.len(), arena: MutBorrow::new(Bump::new()) };
        let loaded = Self::try_new(owner, |owner| {
            let file = Compiled::new(&bytemuck::cast_slice(&owner.words)[..owner.len])?;
            let heap = &mut Heap(owner.arena.borrow_mut());
            let definition = match kind {
                Kind::Rules => Definition::Rules(file.rules_in(heap)?),
                Kind::Pattern => Definition::Pattern(file.pattern()?),
                _ => Definition::Effect(file.effect_in(&Features::ALL, heap)?),
            };
            Ok::<_, LoadError>((file, definition))
        });
        loaded.map(Arc::new).map_err(|error| Error::new(name, error.to_string()))
    }

    pub(crate) fn definition(&self) -> &Definition<'_> {
        &self.borrow_dependent().1
    }

    pub(crate) fn description(&self) -> &str {
        self.borrow_dependent().0.description()
    }

    /// The effect that it is, or that one of its rules' effects.
    pub(crate) fn effect(&self, number: usize) -> &Effect<'_> {
        match self.definition() {
            Definition::Effect(effect) => effect,
            Definition::Rules(rules) => &rules.effects[number].1,
            Definition::Pattern(_) => unreachable!("no effect is made of a pattern"),
        }
    }

    pub(crate) fn warnings(&self, name: &str) -> Vec<Warning> {
        let extra = self.borrow_owner().len - self.borrow_dependent().0.as_bytes().len();
        let message = format!("has {extra} more bytes after its end, which are no part of it");
        Vec::from_iter((extra > 0).then(|| Error::new(name, message)))
    }
}

/// What stands for the Rust source of a file that has none.
#[cfg(feature = "rust")]
pub(crate) const NO_RUST: &str =
    "compile_error!(\"a .ptk cannot be made Rust; convert the file that it was compiled from\");\n";
