//! A whole file: a header, the texels, a description, and one record.

use super::allowed::ANY;
use super::error::LoadError;
use super::features::Features;
use super::header::{HEADER_BYTES, Header, Kind};
use super::reader::{Fault, Reader};
use super::schema::{CompiledPattern, CompiledRules};
use super::storage::{Arena, Needs, Storage, Store};
use super::value::Value;
use super::writer::{Rescale, Sink, Writer};
use crate::particles::Effect;

/// Bytes that start at a multiple of 4, as those of a file with textures must.
///
/// ```
/// use pyrotick::compiled::Aligned;
///
/// # macro_rules! include_bytes { ($path:literal) => { &[0; 9] } }
/// static COINS: &Aligned<[u8]> = &Aligned(*include_bytes!("coins.ptk"));
/// assert!(COINS.0.as_ptr().cast::<u32>().is_aligned());
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Aligned<B: ?Sized>(pub B);

/// A compiled file that is whole, and of a version that can be read.
///
/// What is loaded from it borrows its texels and its names, and is checked as any definition is.
#[derive(Clone, Copy, Debug)]
pub struct Compiled<'a> {
    bytes: &'a [u8],
    kind: Kind,
    texel_bytes: usize,
}

impl<'a> Compiled<'a> {
    /// Checks the file at the front of `bytes`, which may be a whole region of flash. It reads each byte once.
    ///
    /// # Errors
    ///
    /// It is no compiled file, or is cut short, damaged or newer.
    pub fn new(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let header = Header::new(bytes)?;
        let kind = header.check(bytes)?;
        Ok(Self { bytes: &bytes[..header.len], kind, texel_bytes: header.texel_bytes })
    }

    /// The bytes of the file, without any that followed it.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// What it holds.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// One line about it, or nothing.
    pub fn description(&self) -> &'a str {
        let bytes = self.reader((), &Features::NONE).bytes().unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }

    /// Loads the effect that it holds into `storage`.
    ///
    /// # Errors
    ///
    /// It holds something else, or what does not fit the storage, or what is not valid.
    pub fn effect<
        const L: usize,
        const P: usize,
        const K: usize,
        const N: usize,
        const G: usize,
    >(
        &self,
        storage: &'a mut Storage<'a, L, P, K, N, G>,
    ) -> Result<Effect<'a>, LoadError> {
        self.effect_with(&Features::ALL, storage)
    }

    /// Like [`effect`](Self::effect), and links only these `features`.
    ///
    /// # Errors
    ///
    /// The same, and it uses another.
    pub fn effect_with<
        const L: usize,
        const P: usize,
        const K: usize,
        const N: usize,
        const G: usize,
    >(
        &self,
        features: &'a Features,
        storage: &'a mut Storage<'a, L, P, K, N, G>,
    ) -> Result<Effect<'a>, LoadError> {
        self.load_effect(features, storage.pools())
    }

    /// Like [`effect_with`](Self::effect_with), into memory of your own.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn effect_in(
        &self,
        features: &'a Features,
        arena: &mut impl Arena<'a>,
    ) -> Result<Effect<'a>, LoadError> {
        self.load_effect(features, arena)
    }

    /// Loads the rules that it holds into `storage`, with their scripts and effects.
    ///
    /// # Errors
    ///
    /// As [`effect`](Self::effect).
    pub fn rules<const L: usize, const P: usize, const K: usize, const N: usize, const G: usize>(
        &self,
        storage: &'a mut Storage<'a, L, P, K, N, G>,
    ) -> Result<CompiledRules<'a>, LoadError> {
        self.load_rules(storage.pools())
    }

    /// Like [`rules`](Self::rules), into memory of your own.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn rules_in(&self, arena: &mut impl Arena<'a>) -> Result<CompiledRules<'a>, LoadError> {
        self.load_rules(arena)
    }

    /// The pattern that it holds, which needs no storage.
    ///
    /// # Errors
    ///
    /// It holds something else, or what is not valid.
    pub fn pattern(&self) -> Result<CompiledPattern<'a>, LoadError> {
        struct NoLists;
        impl<'a> Arena<'a> for NoLists {
            fn list<T: Copy>(&mut self, _: usize, _: T) -> Option<&'a mut [T]> {
                None
            }
        }
        self.load(Kind::Pattern, &Features::NONE, &mut NoLists)
    }

    fn load_effect(
        &self,
        features: &'a Features,
        store: impl Store<'a>,
    ) -> Result<Effect<'a>, LoadError> {
        let effect = self.load::<Effect<'a>>(Kind::Effect, features, store)?;
        Ok(effect.validate().map(|()| effect)?)
    }

    fn load_rules(&self, store: impl Store<'a>) -> Result<CompiledRules<'a>, LoadError> {
        let loaded: CompiledRules<'a> = self.load(Kind::Rules, &Features::ALL, store)?;
        loaded.rules.validate()?;
        loaded.effects.iter().try_for_each(|(_, effect)| effect.validate())?;
        Ok(loaded)
    }

    fn load<T: Value<'a>>(
        &self,
        kind: Kind,
        features: &'a Features,
        store: impl Store<'a>,
    ) -> Result<T, LoadError> {
        if self.kind != kind {
            return Err(LoadError::OtherKind(self.kind));
        }
        let (mut reader, mut value) = (self.reader(store, features), T::BLANK);
        let outcome = reader.bytes().and_then(|_description| value.read(&mut reader, &ANY));
        match outcome {
            Ok(()) if reader.is_at_end() => Ok(value),
            Ok(()) => Err(reader.error(Fault::Malformed)),
            Err(fault) => Err(reader.error(fault)),
        }
    }

    fn reader<S>(&self, store: S, features: &'a Features) -> Reader<'a, S> {
        let start = HEADER_BYTES + self.texel_bytes;
        Reader::new(self.bytes, start, &self.bytes[HEADER_BYTES..start], store, features)
    }
}

/// What a file is to hold.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "they are the kinds")]
pub enum Contents<'a> {
    Effect(&'a Effect<'a>, Option<Rescale>),
    Rules(&'a CompiledRules<'a>),
    Pattern(&'a CompiledPattern<'a>),
}

/// Writes all that follows the texels, and returns its kind and the storage that it takes.
pub fn write(description: &str, contents: Contents<'_>, sink: &mut dyn Sink) -> (Kind, Needs) {
    let rescale = if let Contents::Effect(_, rescale) = contents { rescale } else { None };
    let writer = &mut Writer::new(sink, rescale);
    writer.bytes(description.as_bytes());
    let (kind, ()) = match contents {
        Contents::Effect(effect, _) => (Kind::Effect, Effect::write(effect, writer, &ANY)),
        Contents::Rules(rules) => (Kind::Rules, rules.write(writer, &ANY)),
        Contents::Pattern(pattern) => (Kind::Pattern, pattern.write(writer, &ANY)),
    };
    (kind, writer.needs)
}
