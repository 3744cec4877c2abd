use core::fmt;

/// Why an effect or a battle cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A setting has a value that cannot be used.
    #[non_exhaustive]
    Setting {
        /// The index of the layer, unless the setting is the whole effect's.
        layer: Option<usize>,
        /// The name of the builder, which is also the key in an effect file.
        name: &'static str,
        /// What is wrong with the value.
        problem: Problem,
    },
    /// A setting of a kind of bullet or actor has a value that cannot be used.
    #[non_exhaustive]
    Kind {
        /// The name of the kind.
        kind: &'static str,
        /// The name of the builder.
        name: &'static str,
        /// What is wrong with the value.
        problem: Problem,
    },
    /// The block of memory is too small.
    #[non_exhaustive]
    BlockTooSmall {
        /// The words that it takes.
        needed: usize,
        /// The words in the block.
        given: usize,
    },
}

/// What is wrong with the value of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Problem {
    /// It is NaN.
    NotANumber,
    /// It is a range, or a list of keys, that runs backwards.
    Reversed,
    /// It is not what this text allows, such as "from 0 to 3600 seconds".
    OutOfRange(&'static str),
    /// It has no meaning without this other setting.
    Needs(&'static str),
    /// It cannot be used together with this other setting.
    Clashes(&'static str),
    /// It makes a particle depend on its past, so the effect cannot be [`Stateless`](crate::Stateless).
    NeedsMemory,
    /// Another kind or layer has the same name.
    Taken,
    /// It names a kind of bullet that is not in the rules.
    Unlisted,
    /// It would move particles too far in one tick at the chosen tick rate.
    TooFast,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => formatter.write_str("is NaN; give it a number"),
            Self::Reversed => formatter.write_str("runs backwards; put the smaller value first"),
            Self::OutOfRange(allowed) => write!(formatter, "is out of range; it must be {allowed}"),
            Self::Needs(other) => write!(formatter, "does nothing without `{other}`; add that"),
            Self::Clashes(other) => write!(formatter, "does not go with `{other}`; keep one"),
            Self::NeedsMemory => formatter.write_str(
                "makes particles depend on their past, so they need a pool; \
                 change it, or use `Particles`",
            ),
            Self::Taken => formatter.write_str("is taken; give each its own"),
            Self::Unlisted => formatter
                .write_str("fires a kind of bullet that is not in the rules; list it there"),
            Self::TooFast => {
                formatter.write_str("is too much for one tick; lower it, or raise the tick rate")
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { layer: Some(index), name, problem } => {
                write!(formatter, "layer {}: `{name}` {problem}", index + 1)
            }
            Self::Setting { layer: None, name, problem } => write!(formatter, "`{name}` {problem}"),
            Self::Kind { kind, name, problem } => write!(formatter, "{kind}: `{name}` {problem}"),
            Self::BlockTooSmall { needed, given } => {
                write!(formatter, "this needs a block of {needed} words, but was given {given}")
            }
        }
    }
}

impl core::error::Error for Error {}
