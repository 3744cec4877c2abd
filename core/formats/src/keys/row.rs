//! One row of the table, and shorthands for the usual ones.

use pyrotick::{Curve, CurveKey, Effect, Force, Layer};

use super::form::Form;
use super::setting::{Read, Setting};
use crate::code::Code;

/// A key of an effect or a layer, or a field within the table that is the value of one.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    /// What its value may be, with the unit and the range of each number.
    pub(crate) form: Form,
    pub(crate) fallback: Fallback,
    pub(crate) scaling: Scaling,
    /// One line of Markdown. A download that cannot show it does not carry it.
    #[cfg(feature = "schema")]
    pub(crate) help: &'static str,
    /// The keys beside which it is an error, since each would undo the other.
    pub(crate) excludes: &'static [&'static str],
    /// The keys that do nothing beside it, and the end of a warning that says why.
    pub(crate) overrules: (&'static [&'static str], &'static str),
    /// It does nothing without one of these keys, if there are any.
    pub(crate) needs_one_of: &'static [&'static str],
    /// Whether it acts over a particle's life, and so does nothing to one that lives for ever.
    pub(crate) is_over_life: bool,
    pub(crate) builder: Builder,
    /// Makes its curve, which joins the layer's others in one list.
    pub(super) curve: Option<CurveBuilder>,
}

/// What holds where a key is left out.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(test, feature = "schema")), expect(dead_code))]
pub(crate) enum Fallback {
    /// Nothing of the kind happens.
    Nothing,
    /// A field that its table has to have.
    Required,
    Number(f64),
    Pair([f64; 2]),
    Word(&'static str),
    /// No value says it, so these words do.
    Described(&'static str),
}

/// What scaling an effect, or moving its origin, does to the numbers of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scaling {
    None,
    /// They are in pixels, or in pixels and some time.
    Length,
    /// A length that shrinks no further than its limit.
    Reach,
    /// They are so many for each pixel.
    Density,
    /// They are x and y in the frame, by turns, and so follow the origin.
    Place,
}

/// Calls the engine's builder for a key, once its value has passed its form.
#[derive(Clone, Copy)]
pub(crate) enum Builder {
    /// Something else reads it: the table that it is a field of, or the keys that it goes with.
    None,
    Effect(for<'a> fn(Code<Effect<'a>>, Setting<'a>) -> Read<Effect<'a>>),
    Layer(LayerBuilder),
    /// It is called for each table, where the key has a list of them.
    Force(ForceBuilder),
    #[cfg(feature = "rules")]
    Part(super::rules::PartBuilder),
}

type LayerBuilder = for<'a> fn(Code<Layer<'a>>, Setting<'a>) -> Read<Layer<'a>>;
type CurveBuilder = for<'a> fn(Code<&'a [CurveKey]>) -> Code<Curve<'a>>;
type ForceBuilder = for<'a> fn(Setting<'a>) -> Read<Force<'a>>;

impl Key {
    pub(super) const fn new(name: &'static str, form: Form) -> Self {
        Self {
            name,
            form,
            fallback: Fallback::Nothing,
            scaling: Scaling::None,
            #[cfg(feature = "schema")]
            help: "",
            excludes: &[],
            overrules: (&[], ""),
            needs_one_of: &[],
            is_over_life: false,
            builder: Builder::None,
            curve: None,
        }
    }

    #[cfg_attr(not(feature = "schema"), expect(unused_variables))]
    pub(super) const fn help(self, help: &'static str) -> Self {
        Self {
            #[cfg(feature = "schema")]
            help,
            ..self
        }
    }

    pub(super) const fn required(self) -> Self {
        Self { fallback: Fallback::Required, ..self }
    }

    pub(super) const fn or(self, number: f64) -> Self {
        Self { fallback: Fallback::Number(number), ..self }
    }

    pub(super) const fn or_pair(self, pair: [f64; 2]) -> Self {
        Self { fallback: Fallback::Pair(pair), ..self }
    }

    pub(super) const fn or_word(self, word: &'static str) -> Self {
        Self { fallback: Fallback::Word(word), ..self }
    }

    pub(super) const fn or_else(self, description: &'static str) -> Self {
        // Like the help, it is only ever shown.
        let description = if cfg!(any(test, feature = "schema")) { description } else { "" };
        Self { fallback: Fallback::Described(description), ..self }
    }

    pub(super) const fn scales(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    pub(super) const fn excludes(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    pub(super) const fn overrules(
        self,
        keys: &'static [&'static str],
        reason: &'static str,
    ) -> Self {
        Self { overrules: (keys, reason), ..self }
    }

    pub(super) const fn needs_one_of(self, needs_one_of: &'static [&'static str]) -> Self {
        Self { needs_one_of, ..self }
    }

    pub(super) const fn over_life(self) -> Self {
        Self { is_over_life: true, ..self }
    }

    pub(super) const fn takes(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub(super) const fn layer(self, builder: LayerBuilder) -> Self {
        Self { builder: Builder::Layer(builder), ..self }
    }

    pub(super) const fn force(self, builder: ForceBuilder) -> Self {
        Self { builder: Builder::Force(builder), ..self }
    }
}

/// The key of a layer whose value, read by that method of [`Setting`], is its builder's one argument.
macro_rules! single {
    ($builder:ident, $form:expr, $read:ident) => {
        Key::new(stringify!($builder), $form).layer(|layer, setting| {
            let argument = setting.$read();
            Ok(code!(layer.$builder(argument)))
        })
    };
}

macro_rules! number {
    ($builder:ident, $limit:expr) => {
        single!($builder, Form::number($limit), number)
    };
}

macro_rules! count {
    ($builder:ident, $limit:expr) => {
        single!($builder, Form::count($limit), count)
    };
}

/// A key that takes a number or a range, each with a builder of its own.
macro_rules! range {
    ($builder:ident, $between:ident, $limit:expr) => {
        Key::new(stringify!($builder), Form::range($limit)).layer(|layer, setting| {
            let [min, max] = setting.range();
            Ok(if setting.is_list() {
                code!(layer.$between(min, max))
            } else {
                code!(layer.$builder(min))
            })
        })
    };
}

/// A key that takes a list of numbers, one for each argument of its builder.
macro_rules! numbers {
    ($builder:ident, [$($part:ident),*], $limit:expr) => {
        Key::new(stringify!($builder), Form::numbers(&[$(stringify!($part)),*], $limit)).layer(|layer, setting| {
            let [$($part),*] = setting.numbers();
            Ok(code!(layer.$builder($($part),*)))
        })
    };
}

/// A key that is `true` or `false`, for a builder with no argument.
macro_rules! flag {
    ($builder:ident) => {
        Key::new(stringify!($builder), Form::Flag).layer(|layer, setting| {
            Ok(if setting.flag() { code!(layer.$builder()) } else { layer })
        })
    };
}

/// A key that takes one of some words, each of which stands for a constant of the engine.
macro_rules! choice {
    ($builder:ident, $($word:literal => $owner:ident :: $constant:ident),+ $(,)?) => {
        Key::new(stringify!($builder), Form::Words(&[$($word),+])).layer(|layer, setting| {
            let argument = match setting.word() {
                $($word => code!($owner::$constant),)+
                _ => unreachable!("the form has no other word"),
            };
            Ok(code!(layer.$builder(argument)))
        })
    };
}
