//! Taking numbers, lists and records from the front of a file's body.

use super::allowed::{Allowed, between};
use super::error::LoadError;
use super::features::Features;
use super::storage::{Listed, Store, Table};
use crate::combat::BulletKind;
use crate::particles::linking::Feature;

/// A [`LoadError`] without its place, which keeps the code of each field short.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Malformed,
    Unknown,
    NoRoom(Table),
    LeftOut(Feature),
    Misaligned,
}

pub(super) type Read<T = ()> = Result<T, Fault>;

/// Reads the field with that tag, and returns whether it is known.
type FieldReader<'r, R> = &'r mut dyn FnMut(&mut R, u32) -> Read<bool>;

pub(super) struct Reader<'a, S> {
    /// The file, up to the end of the record or the field that is being read.
    bytes: &'a [u8],
    at: usize,
    texels: &'a [u8],
    store: S,
    pub(super) features: &'a Features,
    /// The last number that was read, which the second of an ordered pair is held against.
    pub(super) last: i64,
    /// The kinds that a script can name.
    pub(super) bullet_kinds: &'a [BulletKind<'a>],
}

pub(super) fn require(is_known: bool) -> Read {
    if is_known { Ok(()) } else { Err(Fault::Unknown) }
}

impl<'a, S> Reader<'a, S> {
    pub(super) fn new(
        bytes: &'a [u8],
        at: usize,
        texels: &'a [u8],
        store: S,
        features: &'a Features,
    ) -> Self {
        Self { bytes, at, texels, store, features, last: 0, bullet_kinds: &[] }
    }

    pub(super) fn error(&self, fault: Fault) -> LoadError {
        match fault {
            Fault::Malformed => LoadError::Malformed(self.at),
            Fault::Unknown => LoadError::NewerSetting(self.at),
            Fault::NoRoom(table) => LoadError::TooLarge(table),
            Fault::LeftOut(feature) => LoadError::LeftOut(feature),
            Fault::Misaligned => LoadError::Misaligned,
        }
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at == self.bytes.len()
    }

    pub(super) fn take(&mut self, len: usize) -> Read<&'a [u8]> {
        let taken = self.bytes[self.at..].get(..len).ok_or(Fault::Malformed)?;
        self.at += len;
        Ok(taken)
    }

    #[inline(never)]
    pub(super) fn integer(&mut self, allowed: &Allowed) -> Read<i64> {
        let mut zigzag = 0_u64;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            zigzag |= u64::from(byte & 127) << shift;
            if byte < 128 {
                self.last = (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64);
                return require(allowed.has(self.last)).map(|()| self.last);
            }
        }
        Err(Fault::Malformed)
    }

    /// A length, an offset, a tag, or the number of a choice.
    #[inline(never)]
    pub(super) fn index(&mut self) -> Read<usize> {
        let index = self.integer(const { &between(0, i32::MAX as i64) });
        index.map(|index| index as usize).map_err(|_| Fault::Malformed)
    }

    /// Bytes, after their length.
    pub(super) fn bytes(&mut self) -> Read<&'a [u8]> {
        let len = self.index()?;
        self.take(len)
    }

    /// Lets `read` see only the bytes that a length announces, all of which it has to take.
    fn enclosed(&mut self, read: &mut dyn FnMut(&mut Self) -> Read) -> Read {
        let (all, len) = (self.bytes, self.index()?);
        self.bytes = all.get(..self.at + len).ok_or(Fault::Malformed)?;
        read(self)?;
        if !self.is_at_end() {
            return Err(Fault::Malformed);
        }
        self.bytes = all;
        Ok(())
    }

    /// Gives `read_field` each field of a record. Their tags have to rise, so none comes twice.
    #[inline(never)]
    pub(super) fn record(&mut self, read_field: FieldReader<'_, Self>) -> Read {
        self.enclosed(&mut |reader| {
            let mut last_tag = 0;
            while !reader.is_at_end() {
                let tag = reader.index()? as u32;
                if tag <= core::mem::replace(&mut last_tag, tag) {
                    return Err(Fault::Malformed);
                }
                reader.enclosed(&mut |reader| {
                    if !read_field(reader, tag)? {
                        require(tag >= FIRST_SKIPPABLE_TAG)?;
                        reader.at = reader.bytes.len();
                    }
                    Ok(())
                })?;
            }
            Ok(())
        })
    }

    /// The one of `kinds` whose number comes next, and that number.
    pub(super) fn kind<T: Copy>(&mut self, kinds: &[Result<T, Feature>]) -> Read<(usize, T)> {
        let number = self.index()?;
        Ok((number, kinds.get(number).ok_or(Fault::Unknown)?.map_err(Fault::LeftOut)?))
    }

    /// The texels that an offset and a length stand for.
    pub(super) fn texels(&mut self) -> Read<&'a [u32]> {
        let (offset, len) = (self.index()?, self.index()?);
        let texels = bytemuck::try_cast_slice(self.texels).map_err(|_| Fault::Misaligned)?;
        // No processor that the engine is built for has its bytes the other way round.
        require(cfg!(target_endian = "little"))?;
        texels.get(offset..offset + len).ok_or(Fault::Malformed)
    }

    /// The length of a list.
    #[inline(never)]
    pub(super) fn len(&mut self, allowed: &Allowed) -> Read<usize> {
        let ([least, most], len) = (allowed.len.map(usize::from), self.index()?);
        require(least <= len && len <= most).map(|()| len)
    }
}

/// A field from here on does not change what plays, so a reader that does not know it passes over it.
const FIRST_SKIPPABLE_TAG: u32 = 1_000;

impl<'a, S: Store<'a>> Reader<'a, S> {
    pub(super) fn list<T: Listed<'a>>(&mut self, len: usize, blank: T) -> Read<&'a mut [T]> {
        self.store.take(len, blank).ok_or(Fault::NoRoom(const { T::SORT.table() }))
    }
}
