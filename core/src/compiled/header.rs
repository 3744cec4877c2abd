//! The start of a file, which every version of the format keeps. It has a checksum of its own, so that a damaged
//! length or version is not taken for a cut or a newer file.

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc};

use super::error::LoadError;

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u8 = 1;

/// The length of the header.
pub(super) const HEADER_BYTES: usize = 20;

/// No text starts with its first byte.
pub(super) const MAGIC: [u8; 4] = *b"\x89PTK";

/// A microcontroller has little flash for a table, and only small files.
type Table = crc::Table<{ if cfg!(target_os = "none") { 0 } else { 1 } }>;
static CRC: Crc<u32, Table> = Crc::<u32, Table>::new(&CRC_32_ISO_HDLC);

/// What a compiled file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Kind {
    /// A particle effect.
    Effect = 0,
    /// The rules of a battle, with their scripts and effects.
    Rules = 1,
    /// A BulletML pattern.
    Pattern = 2,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Effect => "an effect",
            Self::Rules => "rules",
            Self::Pattern => "a pattern",
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    version: u8,
    kind: u8,
    /// The bytes of the whole file.
    pub(super) len: usize,
    /// The bytes of the texels, which come next.
    pub(super) texel_bytes: usize,
    checksum: u32,
}

impl Header {
    /// The header at the front of `bytes`, of any version.
    pub(super) fn new(bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(&byte, own)| byte == own) {
            return Err(LoadError::NotCompiled);
        }
        let cut = LoadError::Cut { len: bytes.len(), expected: HEADER_BYTES };
        let header = *bytes.first_chunk::<HEADER_BYTES>().ok_or(cut)?;
        let [_, [version, kind, check @ ..], len, texel_bytes, checksum]: [[u8; 4]; 5] =
            bytemuck::cast(header);
        if check != own_checksum(header) {
            return Err(LoadError::Damaged);
        }
        let [len, texel_bytes, checksum] = [len, texel_bytes, checksum].map(u32::from_le_bytes);
        Ok(Self { version, kind, len: len as usize, texel_bytes: texel_bytes as usize, checksum })
    }

    /// Checks the file that `bytes` start with, whose header this is.
    pub(super) fn check(&self, bytes: &[u8]) -> Result<Kind, LoadError> {
        let cut = LoadError::Cut { len: bytes.len(), expected: self.len };
        let body = bytes.get(..self.len).ok_or(cut)?.get(HEADER_BYTES..);
        let body = body.ok_or(LoadError::Malformed(8))?;
        if CRC.checksum(body) != self.checksum {
            return Err(LoadError::Damaged);
        }
        match (self.version, self.kind) {
            (0, _) => Err(LoadError::Malformed(4)),
            (version, _) if version > VERSION => Err(LoadError::NewerVersion(version)),
            _ if self.texel_bytes > body.len() || !self.texel_bytes.is_multiple_of(4) => {
                Err(LoadError::Malformed(12))
            }
            (_, 0) => Ok(Kind::Effect),
            (_, 1) => Ok(Kind::Rules),
            (_, 2) => Ok(Kind::Pattern),
            _ => Err(LoadError::NewerSetting(6)),
        }
    }
}

fn own_checksum(mut header: [u8; HEADER_BYTES]) -> [u8; 2] {
    header[6..8].fill(0);
    (CRC.checksum(&header) as u16).to_le_bytes()
}

/// The header for a `body` that starts with so many `texel_bytes`.
pub fn seal(kind: Kind, texel_bytes: usize, body: &[u8]) -> [u8; HEADER_BYTES] {
    let [len, texel_bytes, checksum] =
        [(HEADER_BYTES + body.len()) as u32, texel_bytes as u32, CRC.checksum(body)]
            .map(u32::to_le_bytes);
    let mut header: [u8; HEADER_BYTES] =
        bytemuck::cast([MAGIC, [VERSION, kind as u8, 0, 0], len, texel_bytes, checksum]);
    let check = own_checksum(header);
    header[6..8].copy_from_slice(&check);
    header
}
