//! `serde` for the types whose stored form is not their fields. Users keep what this writes, so the
//! forms never change.

use core::fmt;

use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::combat::{ActorId, BulletId};
use crate::{Angle, Color, Emitter, Fx};

/// A float in text, where people read and write it, and otherwise the bits. Both are exact.
macro_rules! as_number {
    ($($type:ident: $to_float:ident, $from_float:ident;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() {
                    self.$to_float().serialize(to)
                } else {
                    self.to_bits().serialize(to)
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() {
                    Deserialize::deserialize(from).map(Self::$from_float)
                } else {
                    Deserialize::deserialize(from).map(Self::from_bits)
                }
            }
        }
    )*};
}
as_number! {
    Fx: to_f64, new;
    Angle: to_degrees, degrees;
}

macro_rules! as_bits {
    ($($type:ident)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.to_bits().serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(from).map(Self::from_bits)
            }
        }
    )*};
}
as_bits!(Emitter ActorId BulletId);

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { self.to_array().serialize(to) }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return from.deserialize_str(HexDigits);
        }
        let [red, green, blue, alpha] = <[u8; 4]>::deserialize(from)?;
        Ok(Self::rgba(red, green, blue, alpha))
    }
}

struct HexDigits;

impl de::Visitor<'_> for HexDigits {
    type Value = Color;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a colour such as \"#ff8000\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
