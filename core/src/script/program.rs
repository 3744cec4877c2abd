//! Bytecode that has been validated.

use core::fmt;

use super::bytecode::{
    Cursor, HEADER_BYTES, MAGIC, MAX_ASIDE, MAX_PARAMS, MORE, Mode, Op, Operator, TOP, VERSION,
    operand,
};

/// Why some bytes are no [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ProgramError {
    /// They do not start as bytecode does.
    NotBytecode,
    /// They are bytecode of this other version.
    OtherVersion(u8),
    /// They are cut short, or the entry or instruction at this offset is not valid.
    Damaged(usize),
}

impl fmt::Display for ProgramError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotBytecode => formatter.write_str("this is not the bytecode of a pattern"),
            Self::OtherVersion(version) => write!(
                formatter,
                "the bytecode is of version {version}, not {VERSION}; convert its BulletML again"
            ),
            Self::Damaged(at) => {
                write!(formatter, "the bytecode is cut short or damaged at byte {at}")
            }
        }
    }
}

impl core::error::Error for ProgramError {}

/// A BulletML pattern as valid bytecode, in a slice that it borrows.
///
/// `pyrotick convert` and `pyrotick-formats` make the bytes. Their layout is no part of the API.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Program<'a> {
    bytes: &'a [u8],
    entries: u32,
    pub(super) hash: u64,
}

impl<'a> Program<'a> {
    /// One that has no actions.
    pub(crate) const EMPTY: Self =
        Self::from_const(&[MAGIC[0], MAGIC[1], MAGIC[2], VERSION, 0, 0, 0, 0, Op::End as u8]);

    /// Validates `bytes`, in one pass.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, ProgramError> {
        let mut cursor = Cursor { code: bytes, at: 0 };
        let [a, b, c, version] = cursor.bytes();
        if a != MAGIC[0] || b != MAGIC[1] || c != MAGIC[2] {
            return Err(ProgramError::NotBytecode);
        }
        if version != VERSION {
            return Err(ProgramError::OtherVersion(version));
        }
        let entries = u32::from_le_bytes(cursor.bytes());
        let start = HEADER_BYTES as u64 + 4 * entries as u64;
        if start >= bytes.len() as u64 || bytes.len() > 1 << 28 {
            return Err(ProgramError::Damaged(4));
        }
        cursor.at = start as usize;
        match first_flaw(cursor, entries) {
            Some(at) => Err(ProgramError::Damaged(at)),
            None => Ok(Self { bytes, entries, hash: crate::store::hash_bytes(bytes) }),
        }
    }

    /// Like [`new`](Self::new) for a `const`, where bad bytecode stops the build and the validator
    /// takes no flash.
    ///
    /// # Panics
    ///
    /// `bytes` are not valid.
    pub const fn from_const(bytes: &'a [u8]) -> Self {
        match Self::new(bytes) {
            Ok(program) => program,
            Err(_) => panic!("this bytecode is damaged or of another version; convert it again"),
        }
    }

    /// The bytecode, to keep or to send.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// How many top actions it has. Each takes a script.
    pub fn top_actions(&self) -> usize {
        self.tops().count()
    }

    /// Where each top action starts.
    pub(super) fn tops(&self) -> impl Iterator<Item = u32> {
        let cursor = Cursor { code: self.bytes, at: 0 };
        (0..self.entries).filter_map(move |index| cursor.entry(index).checked_sub(TOP))
    }
}

impl fmt::Debug for Program<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Program({} bytes)", self.bytes.len())
    }
}

/// Walks the instructions and the entries side by side, so that each entry is seen to start one.
const fn first_flaw(mut cursor: Cursor<'_>, entries: u32) -> Option<usize> {
    let mut entry = 0;
    loop {
        let (at, op) = (cursor.at, Op::of(cursor.peek()));
        while entry < entries && (cursor.entry(entry) & !TOP) as usize == at {
            entry += 1;
        }
        if !skip_instruction(&mut cursor, entries) || cursor.at > cursor.code.len() {
            return Some(at);
        }
        if cursor.at == cursor.code.len() {
            return match op {
                Op::End | Op::Return if entry == entries => None,
                Op::End | Op::Return => Some(HEADER_BYTES + 4 * entry as usize),
                _ => Some(at),
            };
        }
    }
}

/// Returns whether it is valid, as does [`skip_formula`].
const fn skip_instruction(cursor: &mut Cursor<'_>, entries: u32) -> bool {
    let byte = cursor.byte();
    let (modes, mut formulas) = match Op::of(byte) {
        Op::End | Op::Return | Op::Loop | Op::Fire | Op::Vanish => (0, 0),
        Op::Wait | Op::Repeat => (0, 1),
        Op::Speed | Op::Direction => (1, 1),
        Op::ChangeDirection | Op::ChangeSpeed => (1, 2),
        Op::Accelerate => {
            let [x, y] = Mode::of(byte);
            (2, 1 + !matches!(x, Mode::Aim) as u8 + !matches!(y, Mode::Aim) as u8)
        }
        Op::Then => return byte < 16 && cursor.index() < entries,
        Op::Shoot => {
            cursor.byte();
            return byte < 16 && cursor.index() <= entries;
        }
        op @ (Op::Call | Op::TailCall) => {
            if cursor.index() >= entries || cursor.peek() as usize > MAX_PARAMS {
                return false;
            }
            (matches!(op, Op::TailCall) as u32, cursor.byte())
        }
    };
    while formulas > 0 && skip_formula(cursor) {
        formulas -= 1;
    }
    formulas == 0 && byte as u32 >> (4 + 2 * modes) == 0
}

const fn skip_formula(cursor: &mut Cursor<'_>) -> bool {
    // The accumulator and what is set aside.
    let mut values = 0;
    loop {
        let step = cursor.byte();
        match (Operator::of(step), step & 15) {
            (Operator::Load, operand::ASIDE) => return false,
            (Operator::Load, _) => values += 1,
            (_, operand::ASIDE) if values > 0 => values -= 1,
            _ => {}
        }
        cursor.at += match step & 15 {
            operand::SMALL => 1,
            operand::MEDIUM => 4,
            operand::LARGE => 8,
            _ => 0,
        };
        if values == 0 || values > 1 + MAX_ASIDE || step & MORE == 0 {
            return values == 1;
        }
    }
}
