//! The layout of a [`Program`](super::Program), for the compiler in `pyrotick-formats`.
//!
//! No part of the API: only Pyrotick's own crates may use it.
//!
//! | bytes | hold |
//! |---|---|
//! | 4 | [`MAGIC`] and [`VERSION`] |
//! | 4 | how many entries follow |
//! | 4 each | the entries: offsets of instructions from the first byte, in rising order |
//! | the rest | instructions, of which the last is [`Op::End`] or [`Op::Return`] |
//!
//! Numbers are little-endian. An instruction is a byte with an [`Op`] in its low four bits and up to
//! two [`Mode`]s above them, and then its operands. An operand that names an entry is LEB128.
//!
//! A formula is a list of steps on an accumulator. A step is a byte with an [`operand`] in its low
//! four bits, an [`Operator`] in the next three, and [`MORE`]; then the bytes of a literal.

/// What a program starts with.
pub const MAGIC: [u8; 3] = *b"PyB";
/// The version that is written and read.
pub const VERSION: u8 = 1;
/// Marks an entry as a top action.
pub const TOP: u32 = 1 << 31;
/// Marks a step that is not the last of its formula.
pub const MORE: u8 = 1 << 7;
/// The most parameters of a call: `$1` to `$9`.
pub const MAX_PARAMS: usize = 9;
/// The most values that a formula sets aside. With the deeper side of each operator first, it takes
/// 2²⁴ steps to need more.
pub const MAX_ASIDE: usize = 24;

pub(super) const HEADER_BYTES: usize = 8;

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Op {
    /// Ends the action. The script ends too, unless [`Then`](Self::Then) has named another.
    End,
    /// Returns from a call; outside one, it is [`End`](Self::End).
    Return,
    /// Goes back to the start of the innermost repeat of this call, while that has turns left.
    Loop,
    /// Entry: the action that begins in the tick after this one ends.
    Then,
    /// Formula: ticks.
    Wait,
    /// Formula: times.
    Repeat,
    /// Entry, a byte, and that many formulas: the parameters.
    Call,
    /// Forgets the speed and direction of the last shot.
    Fire,
    /// Mode and formula: the speed of the shot.
    Speed,
    /// Mode and formula: the direction of the shot.
    Direction,
    /// A byte, which numbers the bullet's definition; its script's entry plus 1, or 0.
    Shoot,
    /// Removes the body at the end of its turn.
    Vanish,
    /// Mode, and the formulas of the term and the direction.
    ChangeDirection,
    /// Mode, and the formulas of the term and the speed.
    ChangeSpeed,
    /// The modes of x and y, the formula of the term, and one for each that is not [`Mode::Aim`].
    Accelerate,
    /// Like [`Call`](Self::Call), in place of the running call, or with any mode in place of all.
    TailCall,
}

impl Op {
    /// The operation of an instruction's first byte.
    #[inline]
    pub const fn of(byte: u8) -> Self {
        use Op::*;
        #[rustfmt::skip]
        const ALL: [Op; 16] = [
            End, Return, Loop, Then, Wait, Repeat, Call, Fire, Speed, Direction, Shoot, Vanish,
            ChangeDirection, ChangeSpeed, Accelerate, TailCall,
        ];
        ALL[(byte & 15) as usize]
    }

    /// The first byte of an instruction with these modes.
    pub const fn with(self, first: Mode, second: Mode) -> u8 {
        self as u8 | (first as u8) << 4 | (second as u8) << 6
    }
}

/// The `type` of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mode {
    /// From the way to the target. A speed is absolute.
    Aim,
    /// As it is.
    Absolute,
    /// From the body's.
    Relative,
    /// From the last shot's, or for each tick of a term.
    Sequence,
}

impl Mode {
    /// The modes of an instruction's first byte.
    #[inline]
    pub const fn of(byte: u8) -> [Self; 2] {
        const ALL: [Mode; 4] = [Mode::Aim, Mode::Absolute, Mode::Relative, Mode::Sequence];
        [ALL[(byte >> 4 & 3) as usize], ALL[(byte >> 6) as usize]]
    }
}

/// What a step does to the accumulator `a` with its operand `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Operator {
    /// `b`. It is the first step of a formula, and at any later one sets `a` aside.
    Load,
    /// `a + b`.
    Add,
    /// `a - b`.
    Subtract,
    /// `a * b`.
    Multiply,
    /// `a / b`.
    Divide,
    /// `a % b`.
    Remainder,
    /// `b / a`.
    DivideInto,
    /// `b % a`.
    RemainderOf,
}

impl Operator {
    /// The operator of a step's first byte.
    #[inline]
    pub const fn of(byte: u8) -> Self {
        use Operator::*;
        [Load, Add, Subtract, Multiply, Divide, Remainder, DivideInto, RemainderOf]
            [(byte >> 4 & 7) as usize]
    }
}

/// The operands of a step. 0 to 9 are `$0` to `$9`.
pub mod operand {
    /// `$rank`.
    pub const RANK: u8 = 10;
    /// `$rand`.
    pub const RAND: u8 = 11;
    /// Takes back the value that was last set aside.
    pub const ASIDE: u8 = 12;
    /// A signed byte follows.
    pub const SMALL: u8 = 13;
    /// The four bytes of an [`Fx`](crate::Fx) follow.
    pub const MEDIUM: u8 = 14;
    /// The eight bytes of a [`Number`](crate::script::Number) follow.
    pub const LARGE: u8 = 15;
}

/// A place in some code. Past the end it reads zeros, which end both a formula and a script.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) code: &'a [u8],
    pub(super) at: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(super) const fn peek(&self) -> u8 {
        if self.at < self.code.len() { self.code[self.at] } else { 0 }
    }

    #[inline(always)]
    pub(super) const fn byte(&mut self) -> u8 {
        self.bytes::<1>()[0]
    }

    #[inline(always)]
    pub(super) const fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let rest = self.code.split_at_checked(self.at);
        self.at = self.at.wrapping_add(N);
        match rest {
            Some((_, rest)) if rest.len() >= N => *rest.first_chunk().unwrap(),
            _ => [0; N],
        }
    }

    /// The number of an entry, in up to four bytes.
    #[inline]
    pub(super) const fn index(&mut self) -> u32 {
        let (mut index, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            index |= (byte as u32 & 127) << shift;
            shift += 7;
            if byte < 128 || shift == 28 {
                return index;
            }
        }
    }

    /// The entry of that number, with its mark.
    #[inline]
    pub(super) const fn entry(&self, index: u32) -> u32 {
        let at = HEADER_BYTES + 4 * index as usize;
        u32::from_le_bytes(Self { code: self.code, at }.bytes())
    }
}
