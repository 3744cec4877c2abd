//! How each type is stored. One description serves reading and writing, so the two cannot differ.

use super::allowed::{ANY, Allowed, between};
use super::reader::{Fault, Read, Reader, require};
use super::storage::{Listed, Store};
use super::writer::Writer;
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::sprite::Color;

pub(super) trait Value<'a>: Copy {
    /// What reading starts from. A record leaves out the fields that are as they are here.
    const BLANK: Self;

    /// Replaces this value with the next. Working in place keeps large ones off the stack.
    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read;

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed);

    /// Whether a default has numbers that scaling changes, so that it has to be written out.
    fn is_scaled(&self) -> bool {
        true
    }
}

/// The next value, for one that is small.
pub(super) fn next<'a, T: Value<'a>, S: Store<'a>>(
    reader: &mut Reader<'a, S>,
    allowed: &Allowed,
) -> Read<T> {
    let mut value = T::BLANK;
    value.read(reader, allowed).map(|()| value)
}

/// A type that is a record, for the manual's tables.
pub(super) trait Record {
    /// Each field's tag, and its place in the source.
    const FIELDS: &'static [(u32, &'static str)];
}

/// Stores a struct as its fields, each with a tag that no release may change or use again. `then` comes after
/// the last field, to work out what is not stored and to check what goes together.
macro_rules! record {
    (
        $it:ident: $type:ty = $blank:expr;
        $($tag:literal => $place:expr, $allowed:expr;)*
        $(then $(|$reader:ident|)? $then:block)?
    ) => {
        impl<'a> Value<'a> for $type {
            const BLANK: Self = $blank;

            #[inline(never)]
            fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
                // What holds it may have had a default of its own for it.
                *self = Self::BLANK;
                let $it = self;
                reader.record(&mut |reader, tag| {
                    match tag {
                        $($tag => $place.read(reader, const { &$allowed }),)*
                        _ => return Ok(false),
                    }
                    .map(|()| true)
                })?;
                $($(let $reader = reader;)? $then)?
                Ok(())
            }

            fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
                let records = [self, &Self::BLANK];
                writer.enclosed(&mut |writer| {$(
                    let [value, blank] = records.map(|$it| &$place);
                    if value != blank || writer.changes(&$allowed) && value.is_scaled() {
                        writer.field($tag, &mut |writer| value.write(writer, &$allowed));
                    }
                )*});
            }
        }

        impl<'a> Record for $type {
            const FIELDS: &'static [(u32, &'static str)] = &[$(($tag, stringify!($place))),*];
        }
    };
}

/// Stores an enum as the number of its variant, which no release may change, and then that variant's fields.
macro_rules! choice {
    (
        $type:ty = $blank:expr;
        $($number:literal => $variant:ident $({ $($field:tt: $name:ident, $allowed:expr);* })?;)*
    ) => {
        impl<'a> Value<'a> for $type {
            const BLANK: Self = $blank;

            fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
                *self = match reader.index()? {
                    $($number => Self::$variant $({ $($field: next(reader, const { &$allowed })?),* })?,)*
                    _ => return Err(Fault::Unknown),
                };
                Ok(())
            }

            fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
                match self {$(
                    Self::$variant $({ $($field: $name),* })? => {
                        writer.index($number);
                        $($($name.write(writer, &$allowed);)*)?
                    }
                )*}
            }
        }
    };
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl<'a> Value<'a> for $type {
            const BLANK: Self = 0;

            #[inline(never)]
            fn read<S>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
                *self = reader.integer(allowed)?.try_into().map_err(|_| Fault::Unknown)?;
                Ok(())
            }

            fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
                writer.scaled(*self as i64, allowed, 0);
            }

            fn is_scaled(&self) -> bool {
                *self != 0
            }
        }
    )*};
}
integers!(u8, u16, u32, i32, usize);

/// Stores a type as the simpler one that it holds. With an `$allowed`, that is its own limit.
macro_rules! stored_as {
    ($type:ty: $inner:ty = $blank:expr, $into:expr, $from:expr $(, $allowed:expr)?) => {
        impl<'a> Value<'a> for $type {
            const BLANK: Self = $blank;

            #[inline(never)]
            fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _allowed: &Allowed) -> Read {
                $(let _allowed = const { &$allowed };)?
                next::<$inner, S>(reader, _allowed).map(|inner| *self = $from(inner))
            }

            fn write(&self, writer: &mut Writer<'_>, _allowed: &Allowed) {
                $(let _allowed = &$allowed;)?
                let inner: $inner = $into(*self);
                inner.write(writer, _allowed);
            }

            fn is_scaled(&self) -> bool {
                let inner: $inner = $into(*self);
                inner.is_scaled()
            }
        }
    };
}

stored_as!(bool: u8 = false, u8::from, |byte| byte == 1, between(0, 1));
stored_as!(Fx: i32 = Fx::ZERO, Fx::to_bits, Fx::from_bits);
stored_as!(Angle: u32 = Angle::RIGHT, Angle::to_bits, Angle::from_bits, ANY);

/// A hash takes all 64 bits, so its highest counts as the sign.
impl<'a> Value<'a> for u64 {
    const BLANK: Self = 0;

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        reader.integer(allowed).map(|number| *self = number as u64)
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        writer.scaled(*self as i64, allowed, 0);
    }
}

impl<'a> Value<'a> for Color {
    const BLANK: Self = Self::TRANSPARENT;

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let bytes = reader.take(4)?;
        *self = Self::rgba(bytes[0], bytes[1], bytes[2], bytes[3]);
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.put(&self.to_array());
    }
}

impl<'a> Value<'a> for Vec2 {
    const BLANK: Self = Self::ZERO;

    #[inline(never)]
    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        self.x.read(reader, allowed)?;
        self.y.read(reader, allowed)
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        for (axis, bits) in self.to_bits().into_iter().enumerate() {
            writer.scaled(bits.into(), allowed, axis);
        }
    }
}

impl<'a> Value<'a> for Rect {
    const BLANK: Self = Self::EVERYWHERE;

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        let [min, max]: [Vec2; 2] = next(reader, allowed)?;
        *self = Self { min, max };
        require(min.x <= max.x && min.y <= max.y)
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        [self.min, self.max].write(writer, allowed);
    }

    fn is_scaled(&self) -> bool {
        *self != Self::EVERYWHERE
    }
}

impl<'a, T: Value<'a>, const N: usize> Value<'a> for [T; N] {
    const BLANK: Self = [T::BLANK; N];

    #[inline(never)]
    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        let mut least = i64::MIN;
        for item in self {
            item.read(reader, allowed)?;
            require(
                !allowed.is_ordered || core::mem::replace(&mut least, reader.last) <= reader.last,
            )?;
        }
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        self.iter().for_each(|item| item.write(writer, allowed));
    }
}

impl<'a, A: Value<'a>, B: Value<'a>> Value<'a> for (A, B) {
    const BLANK: Self = (A::BLANK, B::BLANK);

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        self.0.read(reader, allowed)?;
        self.1.read(reader, allowed)
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        self.0.write(writer, allowed);
        self.1.write(writer, allowed);
    }
}

/// Only a field can be optional, and it is empty if it is none.
impl<'a, T: Value<'a>> Value<'a> for Option<T> {
    const BLANK: Self = None;

    #[inline(never)]
    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        *self = None;
        if reader.is_at_end() { Ok(()) } else { self.insert(T::BLANK).read(reader, allowed) }
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        self.iter().for_each(|value| value.write(writer, allowed));
    }
}

impl<'a, T: Value<'a> + Listed<'a>> Value<'a> for &'a [T] {
    const BLANK: Self = &[];

    #[inline(never)]
    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        let len = reader.len(allowed)?;
        let list = reader.list(len, T::BLANK)?;
        list.iter_mut().try_for_each(|item| item.read(reader, allowed))?;
        *self = list;
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
        writer.needs.add(T::SORT, self.len());
        writer.index(self.len());
        self.iter().for_each(|item| item.write(writer, allowed));
    }

    fn is_scaled(&self) -> bool {
        !self.is_empty()
    }
}

/// Stores what a definition holds a reference to in the place of that reference.
macro_rules! borrowed {
    ($type:ty) => {
        impl<'a> Value<'a> for &'a $type {
            const BLANK: Self = &<$type>::BLANK;

            fn read<S: Store<'a>>(
                &mut self,
                reader: &mut Reader<'a, S>,
                allowed: &Allowed,
            ) -> Read {
                let kept = &mut reader.list(1, <$type>::BLANK)?[0];
                kept.read(reader, allowed)?;
                *self = kept;
                Ok(())
            }

            fn write(&self, writer: &mut Writer<'_>, allowed: &Allowed) {
                writer.needs.add(<$type as Listed>::SORT, 1);
                <$type>::write(self, writer, allowed);
            }
        }
    };
}

impl<'a> Value<'a> for &'a [u8] {
    const BLANK: Self = &[];

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        reader.bytes().map(|bytes| *self = bytes)
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.bytes(self);
    }
}

impl<'a> Value<'a> for &'a str {
    const BLANK: Self = "";

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        *self = str::from_utf8(reader.bytes()?).map_err(|_| Fault::Malformed)?;
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.bytes(self.as_bytes());
    }
}
