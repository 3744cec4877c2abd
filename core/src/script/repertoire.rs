use super::Program;
use super::limits::{KINDS, SCALE};
use crate::combat::{BulletKind, Team};
use crate::error::Error;
use crate::limits::FirstProblem;
use crate::math::Fx;

/// A [`Program`], with what a BulletML file leaves to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Script<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) kinds: &'a [BulletKind<'a>],
    pub(crate) aimed_at: Team,
    pub(crate) scale: Fx,
    first_problem: FirstProblem,
}

impl<'a> Script<'a> {
    /// The `<bullet>` elements of the file, in their order, fire these `kinds`, round and round. A
    /// kind that the battle's rules do not list counts as dropped.
    pub const fn new(program: Program<'a>, kinds: &'a [BulletKind<'a>]) -> Self {
        let mut first_problem = FirstProblem::NONE;
        if kinds.is_empty() || kinds.len() > 256 {
            first_problem.note("kinds", Some(KINDS.problem()));
        }
        let aimed_at = if let [first, ..] = kinds { first.hits } else { Team::NONE };
        Self { program, kinds, aimed_at, scale: Fx::ONE, first_problem }
    }

    /// Aims at the nearest living actor of these teams: by default, of those that the first kind
    /// hits. With none there, it aims at the pattern's 180°, which is down.
    pub const fn aimed(mut self, teams: Team) -> Self {
        self.aimed_at = teams;
        self
    }

    /// Multiplies every speed by this, and so the size of the pattern.
    pub const fn scale(mut self, factor: f64) -> Self {
        self.first_problem.note("scale", SCALE.check(factor));
        self.scale = Fx::new(factor);
        self
    }

    /// Like [`scale`](Self::scale), from a caller that has no floats.
    #[doc(hidden)]
    pub const fn exact_scale(mut self, factor: Fx) -> Self {
        self.first_problem.note("scale", SCALE.check_fixed(factor.to_bits() as i64, 16));
        self.scale = factor;
        self
    }

    pub(super) const fn error(&self) -> Option<Error> {
        self.first_problem.error(None)
    }
}

/// What lends [`Scripts`](super::Scripts) its patterns: an array, a slice, or a type of your own
/// that holds loaded files.
pub trait Repertoire {
    /// The script of that number. They count from 0 with no gaps, up to 65,535.
    fn script(&self, number: usize) -> Option<Script<'_>>;
}

impl Repertoire for [Script<'_>] {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        self.get(number).copied()
    }
}

impl<const N: usize> Repertoire for [Script<'_>; N] {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        self.get(number).copied()
    }
}

impl<R: Repertoire + ?Sized> Repertoire for &R {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        (**self).script(number)
    }
}

/// Every script of `repertoire` that a thread can name.
pub(super) fn all(repertoire: &dyn Repertoire) -> impl Iterator<Item = Script<'_>> {
    (0..=u16::MAX).map_while(|number| repertoire.script(number.into()))
}
