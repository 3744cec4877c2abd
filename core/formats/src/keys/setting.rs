//! Reading a value that has passed its form, as the arguments of a builder.

use bumpalo::Bump;
use pyrotick::{Color, Vec2};

use super::row::{Fallback, Key};
use crate::code::{Code, Rust, code, kept, slice};
use crate::error::{Fault, Offset};
use crate::text::{Entry, Kind, Value, has_alpha, parse_color};

pub(crate) type Read<T> = Result<Code<T>, Fault>;

/// Only a row whose builder reads another form than the row has can fail with this. A test builds every
/// key in every form.
const CHECKED: &str = "the value has passed its form";

/// The value of a key, or of a field, which may have been left to its default.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(super) key: &'static Key,
    pub(super) value: Option<&'a Value>,
    /// Where the lists that an effect borrows are kept.
    pub(super) arena: &'a Bump,
}

impl<'a> Setting<'a> {
    /// The setting in `entry`, if it has the form of its `key`.
    pub(crate) fn checked(
        key: &'static Key,
        entry: &'a Entry,
        arena: &'a Bump,
    ) -> Result<Self, Fault> {
        key.form.check(&entry.value).map_err(|fault| entry.fault(fault))?;
        Ok(Self { key, value: Some(&entry.value), arena })
    }

    /// A `value` that is yet to be checked as a part.
    #[cfg(feature = "rules")]
    pub(crate) fn of(key: &'static Key, value: &'a Value, arena: &'a Bump) -> Self {
        Self { key, value: Some(value), arena }
    }

    #[cfg(feature = "rules")]
    pub(super) fn value(self) -> &'a Value {
        self.value.expect(CHECKED)
    }

    pub(crate) fn at(self) -> Offset {
        self.value?.at
    }

    pub(super) fn is_given(self) -> bool {
        self.value.is_some()
    }

    pub(super) fn is_list(self) -> bool {
        self.value.and_then(Value::as_list).is_some()
    }

    pub(super) fn is_table(self) -> bool {
        self.value.and_then(Value::as_table).is_some()
    }

    /// The field of that `name`, if it is written.
    pub(crate) fn given(self, name: &str) -> Option<Self> {
        Some(self.field(name)).filter(|field| field.is_given())
    }

    /// `code`, in a place that lives as long as the effect.
    pub(super) fn keep<T: Copy>(self, code: Code<T>) -> Code<&'a T> {
        kept(self.arena, code)
    }

    pub(super) fn bytes(self, bytes: &[u8]) -> Code<&'a [u8]> {
        Code {
            value: self.arena.alloc_slice_copy(bytes),
            rust: Rust::new(|| format!("&{bytes:?}")),
        }
    }

    pub(super) fn point(self) -> Read<Vec2> {
        let [x, y] = self.numbers();
        // A vector would take it for 0, and the engine could then not refuse it.
        if x.value.is_nan() || y.value.is_nan() {
            return Err(Fault::new(self.at(), "must be a number, not nan"));
        }
        Ok(code!(Vec2::new(x, y)))
    }

    pub(super) fn is_word(self, word: &str) -> bool {
        self.value.and_then(Value::as_text) == Some(word)
    }

    pub(crate) fn field(self, name: &str) -> Self {
        let key = self.key.form.fields().iter().find(|field| field.name == name).expect(CHECKED);
        Self {
            key,
            value: self.value.and_then(Value::as_table).and_then(|table| table.get(name)),
            ..self
        }
    }

    /// The items of a list, or else this setting alone.
    pub(crate) fn items(self) -> impl ExactSizeIterator<Item = Self> {
        self.value
            .expect(CHECKED)
            .one_or_more()
            .iter()
            .map(move |item| Self { value: Some(item), ..self })
    }

    /// The tables of a list of them, or else this setting alone.
    pub(crate) fn tables(self) -> Vec<Self> {
        if self.key.form.fields().is_empty() { vec![self] } else { self.items().collect() }
    }

    pub(super) fn number(self) -> Code<f64> {
        match (self.value, self.key.fallback) {
            (None, Fallback::Number(number)) => number.into(),
            (value, _) => value.and_then(Value::as_number).expect(CHECKED).into(),
        }
    }

    /// Too large a count stops at the largest, which every builder refuses with its own limit.
    pub(super) fn count(self) -> Code<u32> {
        (self.number().value as u32).into()
    }

    pub(super) fn each<T, const N: usize>(self, read: fn(Self) -> T) -> [T; N] {
        let mut items = self.items();
        std::array::from_fn(|_| read(items.next().expect(CHECKED)))
    }

    pub(super) fn numbers<const N: usize>(self) -> [Code<f64>; N] {
        match (self.value, self.key.fallback) {
            (None, Fallback::Pair(pair)) => std::array::from_fn(|index| pair[index].into()),
            _ => self.each(Self::number),
        }
    }

    /// A range, of which one number is both ends.
    pub(super) fn range(self) -> [Code<f64>; 2] {
        if self.is_list() { self.numbers() } else { [self.number(), self.number()] }
    }

    pub(super) fn flag(self) -> bool {
        matches!(self.value, Some(Value { kind: Kind::Flag(true), .. }))
    }

    pub(crate) fn word(self) -> &'a str {
        match (self.value, self.key.fallback) {
            (None, Fallback::Word(word)) => word,
            (value, _) => value.and_then(Value::as_text).expect(CHECKED),
        }
    }

    pub(super) fn text(self) -> Code<&'a str> {
        self.word().into()
    }

    pub(crate) fn color(self) -> Code<Color> {
        parse_color(self.word()).expect(CHECKED).into()
    }

    /// A colour whose alpha, if it is left out, does not vary.
    pub(super) fn variance(self) -> Code<Color> {
        let color = self.color();
        if has_alpha(self.word()) { color } else { color.value.with_alpha(0).into() }
    }

    pub(super) fn colors(self) -> Code<&'a [Color]> {
        slice(self.arena, self.items().map(Self::color).collect())
    }

    /// Every item as `read` takes it, in a slice that lives as long as the effect.
    pub(super) fn list<T: Copy>(self, read: impl Fn(Self) -> Read<T>) -> Read<&'a [T]> {
        Ok(slice(self.arena, self.items().map(read).collect::<Result<_, _>>()?))
    }

    /// The keys of a curve, each of which `key` makes from its time and its value.
    pub(super) fn curve<T: Copy>(self, key: fn(Code<f64>, Self) -> Code<T>) -> Code<&'a [T]> {
        let last = (self.items().len() - 1).max(1);
        let keys = self.items().enumerate().map(|(index, item)| {
            if item.is_list() {
                let [time, value] = item.each(|part| part);
                key(time.number(), value)
            } else {
                key((index as f64 / last as f64).into(), item)
            }
        });
        slice(self.arena, keys.collect())
    }
}
