//! The tag and the limits of every setting. Files that people keep rely on each tag and each variant's number.

mod effect;
mod forces;
mod layer;
mod looks;
mod pattern;
mod rules;

pub(super) use self::forces::{COLLIDERS, FORCES};
pub(super) use self::looks::SHAPES;
pub use self::pattern::CompiledPattern;
pub use self::rules::CompiledRules;

/// What every description of a type uses.
mod prelude {
    pub(super) use crate::compiled::allowed::Scaling::{Density, Place, Reach};
    pub(super) use crate::compiled::allowed::{
        ANY, Allowed, between, count, fixed, length, micros,
    };
    pub(super) use crate::compiled::reader::{Fault, Read, Reader, require};
    pub(super) use crate::compiled::storage::{Listed, Store};
    pub(super) use crate::compiled::value::{Record, Value, next};
    pub(super) use crate::compiled::writer::Writer;
    pub(super) use crate::math::{Fx, Vec2};
    pub(super) use crate::particles::linking::Feature;

    /// The number of the first of `kinds` that `is_meant`.
    pub(super) fn write_kind<T>(
        writer: &mut Writer<'_>,
        kinds: &[T],
        is_meant: impl Fn(&T) -> bool,
    ) -> usize {
        let number = kinds.iter().position(is_meant).expect("every kind has a number");
        writer.index(number);
        number
    }

    /// The one of `kinds` whose number comes next.
    pub(super) fn read_kind<S, T>(
        reader: &mut Reader<'_, S>,
        kinds: &'static [T],
    ) -> Read<&'static T> {
        kinds.get(reader.index()?).ok_or(Fault::Unknown)
    }
}

/// The name of each record, with the tag and the name of each of its fields.
pub fn fields() -> impl Iterator<Item = (&'static str, &'static [(u32, &'static str)])> {
    [effect::RECORDS, layer::RECORDS, looks::RECORDS, rules::RECORDS, pattern::RECORDS]
        .into_iter()
        .flatten()
        .copied()
}

type Records = &'static [(&'static str, &'static [(u32, &'static str)])];
