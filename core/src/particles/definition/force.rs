//! The settings of a force, and what its kernel is given.

use core::fmt;

use super::animation::Property;
use super::layer::Depth;
use crate::error::Problem;
use crate::math::{Fx, Vec2};
use crate::particles::state::{Needs, Pool};

/// Something that acts on the particles of a layer, before gravity, wind and drag do.
///
/// Places are measured from where the emitter was at a particle's birth, and turn with it, so an effect
/// works wherever it is fired. A program links only the forces that it names.
///
/// ```
/// use pyrotick::{Force, Layer};
///
/// const SWIRL: Layer = Layer::new().forces(&[Force::radial(-80.0, -60.0), Force::turbulence(90.0, 120.0, 0.3)]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Force<'a> {
    pub(crate) kind: &'static ForceKind,
    pub(crate) needs: Needs,
    /// The constructor's arguments, in their order.
    pub(crate) numbers: [Fx; 7],
    pub(crate) points: &'a [Vec2],
    pub(crate) role: Role,
    pub(crate) problem: Option<Problem>,
}

/// What the rest of the engine has to know of a force.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Other,
    /// A curve of this property multiplies what it does.
    Curved(Property),
    /// It brings particles to a place. Its second number is the share of their lives at which they arrive.
    Seeking,
}

/// A kind of force. Only its constructor names it, so a program links only those that it uses.
pub(crate) struct ForceKind {
    /// The force's key in an effect file.
    pub(crate) name: &'static str,
    /// The optional columns that the kernel reads. One that moves particles needs [`Needs::PREVIOUS`].
    pub(crate) needs: Needs,
    /// Whether the force says where a particle is, even at its birth.
    pub(crate) places: bool,
    pub(crate) apply: fn(&Force<'_>, &mut Pool<'_>, &ForceContext),
}

impl<'a> Force<'a> {
    /// One that does nothing, and so links nothing.
    pub(crate) const NONE: Self = Self::new(
        &ForceKind { name: "none", needs: Needs::NONE, places: false, apply: |_, _, _| {} },
        [],
        None,
    );

    pub(crate) const fn new<const N: usize>(
        kind: &'static ForceKind,
        values: [f64; N],
        problem: Option<Problem>,
    ) -> Self {
        let (mut numbers, mut index) = ([Fx::ZERO; 7], 0);
        while index < N {
            numbers[index] = Fx::new(values[index]);
            index += 1;
        }
        Self { kind, needs: kind.needs, numbers, points: &[], role: Role::Other, problem }
    }

    pub(crate) const fn curved_by(self, property: Property) -> Self {
        Self { role: Role::Curved(property), ..self }
    }

    /// Notes whether it makes a difference to this force how the emitter is turned.
    pub(crate) const fn turning(mut self, turns: bool) -> Self {
        self.needs = self.needs.and_if(turns, Needs::TURN);
        self
    }
}

impl PartialEq for Force<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.numbers, self.points)
            == (other.kind.name, other.numbers, other.points)
    }
}

impl Eq for Force<'_> {}

impl fmt::Debug for Force<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.kind.name).field(&self.numbers).field(&self.points).finish()
    }
}

/// What a force has to know of its layer and its moment.
#[derive(Clone, Copy)]
pub(crate) struct ForceContext {
    pub(crate) needs: Needs,
    pub(crate) tick: u32,
    pub(crate) tick_rate: u32,
    /// The first of four random purposes that are this force's own.
    pub(crate) purpose: u32,
    pub(crate) gravity: [i32; 2],
    pub(crate) depth: Option<Depth>,
    /// How far the origin has been shifted in all.
    pub(crate) shift: [i64; 2],
    pub(crate) occasion: Occasion,
}

/// Why a force is applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The particles are about to take a step.
    Step,
    /// They have just been born, and it puts them where they are.
    Birth,
    /// They have just been born, and it puts them where they would have been a tick ago.
    BeforeBirth,
}

impl Occasion {
    /// The ticks from the life that is left in the columns to the moment that is wanted.
    pub(crate) fn ticks(self) -> i32 {
        match self {
            Self::Step => 1,
            Self::Birth => 0,
            Self::BeforeBirth => -1,
        }
    }
}
