//! How a game tells its sides apart.

use core::fmt;
use core::ops::BitOr;

use crate::error::Problem;

/// One of a game's eight teams, or a set of them. A kind that is on several is hit by whatever hits
/// any of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Team(pub(crate) u8);

impl Team {
    /// No team.
    pub const NONE: Self = Self(0);
    /// Every team.
    pub const ALL: Self = Self(u8::MAX);

    /// The team of that number, from 0 to 7. Any other is no team, which no kind may be on.
    pub const fn new(number: u32) -> Self {
        Self(if number < 8 { 1 << number } else { 0 })
    }

    /// These teams and those. Outside a `const`, `|` does the same.
    #[must_use]
    pub const fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Every team but these.
    #[must_use]
    pub const fn others(self) -> Self {
        Self(!self.0)
    }

    /// These teams as a byte, with bit 0 for team 0.
    pub const fn to_bits(self) -> u8 {
        self.0
    }

    /// The teams that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether any of `others` is among these.
    pub const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl BitOr for Team {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        self.union(others)
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Team")?;
        formatter.debug_set().entries((0..8).filter(|&number| self.has(Self::new(number)))).finish()
    }
}

pub(crate) const fn check_team(team: Team) -> Option<Problem> {
    if team.0 == 0 { Some(Problem::OutOfRange("numbered from 0 to 7")) } else { None }
}
