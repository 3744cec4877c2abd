//! The settings of a layer.

use super::animation::{Curve, Property};
use super::area::Area;
use super::collider::Collider;
use super::defaults;
use super::family::Family;
use super::force::{Force, Role};
use super::looks::{ColorSettings, Glow, PoseSettings, SizeSettings, Strand, Trail};
use super::placement::Placement;
use crate::limits::{FirstProblem, millionths};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::particles::state::Needs;
use crate::simd::Lanes;
use crate::sprite::{Blend, Look, Shape};

/// One kind of particle in an [`Effect`](crate::Effect): when and where they are born, how they
/// move, and how they look.
///
/// Builders take pixels, seconds and degrees, and have the names of the keys in an effect file.
/// Those that end in `_between` give each particle its own random value. They never fail: starting
/// the effect reports the first bad value. Use them in a `const`, and no float code is linked.
///
/// ```
/// use pyrotick::{Blend, Color, ColorKey, Layer, Shape};
///
/// const EMBERS: Layer = Layer::new()
///     .rate(80.0)
///     .direction_between(-110.0, -70.0)
///     .speed_between(40.0, 90.0)
///     .life(1.5)
///     .shape(Shape::GLOW)
///     .blend(Blend::ADD)
///     .color_over_life(&[
///         ColorKey::new(0.0, Color::hex(0xffd060)),
///         ColorKey::new(1.0, Color::hex(0xff2000).with_alpha(0)),
///     ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Layer<'a> {
    // When particles are born.
    pub(crate) emission: Emission,
    pub(crate) every_micros: Option<u32>,
    /// The longest delay, and how much shorter that of an emitter can be.
    pub(crate) delay_micros: u32,
    pub(crate) delay_spread_micros: u32,
    pub(crate) duration_micros: Option<u32>,
    pub(crate) is_whole_ticks: bool,
    /// How long the curves over time take, or 0 for the duration.
    pub(crate) cycle_micros: u32,
    pub(crate) pause_micros: u32,
    pub(crate) first_burst: u32,
    /// The fewest and the most particles that an emitter keeps alive.
    pub(crate) alive: [u32; 2],
    /// The births after which an emitter ends, or [`u32::MAX`] for no such number.
    pub(crate) total: u32,
    pub(crate) capacity: Option<u32>,
    pub(crate) when_full: WhenFull,
    pub(crate) family: Family,
    // What they start with.
    pub(crate) area: Area,
    pub(crate) offset: Vec2,
    pub(crate) is_from_target: bool,
    pub(crate) placement: Placement<'a>,
    /// The first direction, and how far the others reach clockwise, in 2³² steps to the turn.
    pub(crate) direction: (Angle, u64),
    pub(crate) speed: [Fx; 2],
    pub(crate) velocity: [[Fx; 2]; 2],
    pub(crate) inherited_velocity: Fx,
    pub(crate) life_micros: Option<[u32; 2]>,
    pub(crate) life_variance_micros: u32,
    pub(crate) start_age_micros: [u32; 2],
    // How they move.
    pub(crate) gravity: Vec2,
    pub(crate) wind: Vec2,
    pub(crate) drag_millionths: u32,
    pub(crate) bounds: Rect,
    pub(crate) depth: Option<Depth>,
    pub(crate) is_local: bool,
    pub(crate) forces: &'a [Force<'a>],
    pub(crate) forces_from_target: bool,
    pub(crate) game_force: Option<u8>,
    pub(crate) colliders: &'a [Collider],
    pub(crate) discs: Option<Discs>,
    /// The width of a cell, or 0 if the particles are no grains.
    pub(crate) grain_cell: Fx,
    pub(crate) wraps: bool,
    pub(crate) reports: bool,
    // How they look.
    pub(crate) look: Look<'a>,
    pub(crate) size: SizeSettings<'a>,
    pub(crate) color: ColorSettings<'a>,
    pub(crate) pose: PoseSettings,
    pub(crate) glow: Option<Glow>,
    pub(crate) trail: Option<Trail>,
    pub(crate) strand: Option<Strand>,
    pub(crate) is_oldest_on_top: bool,

    pub(crate) curves: &'a [Curve<'a>],
    pub(crate) first_problem: FirstProblem,
}

/// What a layer does when particles are due and its pool is full. Either way the loss is counted,
/// and nothing is saved up for later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenFull {
    /// The new particles are not born.
    #[default]
    DropNew,
    /// The oldest particles make room.
    ReplaceOldest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emission {
    /// Millionths of a particle per second.
    Rate(u64),
    /// Millionths of a particle for each pixel that the emitter moves.
    Distance(u32),
    Burst(u32),
    Population(u32),
}

/// How the particles of a layer collide with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Discs {
    pub(crate) radius: Fx,
    /// These two are shares, out of 255.
    pub(crate) restitution: u8,
    pub(crate) friction: u8,
}

/// How far a layer's particles are set back from the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Depth {
    /// 256 over the farthest and the nearest depth.
    pub(crate) nearness: [i32; 2],
}

impl Depth {
    /// The factor, out of 256, by which a particle's depth scales it.
    #[inline(always)]
    pub(crate) fn nearness<L: Lanes>(&self, seed: L) -> L {
        let [far, near] = self.nearness;
        ((seed.shift_down(16) * (near - far + 1)) >> 16) + far
    }
}

pub(crate) const WHOLE_TURN: u64 = u32::MAX as u64;

impl Default for Layer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Layer<'_> {
    /// 50 white discs a second, 4 px wide, that fly in any direction at 50 px/s for a second.
    pub const fn new() -> Self {
        // As a constant, this links no floats even where it is called at run time.
        const {
            Self {
                emission: Emission::Rate(millionths(defaults::RATE)),
                every_micros: None,
                delay_micros: 0,
                delay_spread_micros: 0,
                duration_micros: None,
                is_whole_ticks: false,
                cycle_micros: 0,
                pause_micros: 0,
                first_burst: 0,
                alive: [0, u32::MAX],
                total: u32::MAX,
                capacity: None,
                when_full: WhenFull::DropNew,
                family: Family::NONE,
                area: Area::POINT,
                offset: Vec2::ZERO,
                is_from_target: false,
                placement: Placement::RANDOM,
                direction: (Angle::RIGHT, WHOLE_TURN),
                speed: [Fx::new(defaults::SPEED); 2],
                velocity: [[Fx::ZERO; 2]; 2],
                inherited_velocity: Fx::ZERO,
                life_micros: Some([millionths(defaults::LIFE) as u32; 2]),
                life_variance_micros: 0,
                start_age_micros: [0; 2],
                gravity: Vec2::ZERO,
                wind: Vec2::ZERO,
                drag_millionths: 0,
                bounds: Rect::EVERYWHERE,
                depth: None,
                is_local: false,
                forces: &[],
                forces_from_target: false,
                game_force: None,
                colliders: &[],
                discs: None,
                grain_cell: Fx::ZERO,
                wraps: false,
                reports: false,
                look: Look::new(Shape::DISC, Blend::ALPHA),
                size: SizeSettings::DEFAULT,
                color: ColorSettings::DEFAULT,
                pose: PoseSettings::UPRIGHT,
                glow: None,
                trail: None,
                strand: None,
                is_oldest_on_top: false,
                curves: &[],
                first_problem: FirstProblem::NONE,
            }
        }
    }

    /// How long the layer emits, if it ever stops. A lone burst is over at once.
    pub(crate) const fn emitting_micros(&self) -> Option<u32> {
        match (self.emission, self.every_micros) {
            (Emission::Burst(_), None) => Some(0),
            _ => self.duration_micros,
        }
    }

    /// Whether an emitter has to outlast its births, to carry the particles or to guide them.
    pub(crate) const fn lingers(&self, needs: Needs) -> bool {
        self.is_local || needs.has(Needs::TARGET)
    }

    /// The share of its life at which a particle is where it seeks to be, if it seeks.
    pub(crate) const fn arrival(&self) -> Option<Fx> {
        let mut forces = self.forces;
        while let [others @ .., force] = forces {
            if matches!(force.role, Role::Seeking) {
                return Some(force.numbers[1]);
            }
            forces = others;
        }
        None
    }

    pub(crate) const fn has_grains(&self) -> bool {
        self.grain_cell.to_bits() != 0
    }

    /// How many cells of grains lie between those edges. One that rounding has cut a little short still counts.
    pub(crate) const fn grain_cells(&self, min: i32, max: i32) -> i32 {
        let cell = self.grain_cell.to_bits();
        max.saturating_sub(min).saturating_add(cell / 16) / cell
    }

    /// The cells across and down within its own bounds.
    pub(crate) const fn grain_grid(&self) -> [i32; 2] {
        let Rect { min, max } = self.bounds;
        [
            self.grain_cells(min.x.to_bits(), max.x.to_bits()),
            self.grain_cells(min.y.to_bits(), max.y.to_bits()),
        ]
    }

    /// Whether its particles are in each other's way.
    pub(crate) const fn piles_up(&self) -> bool {
        self.discs.is_some() || self.has_grains()
    }

    /// Whether an emitter's births depend on how many of its particles are alive.
    pub(crate) const fn counts_the_living(&self) -> bool {
        self.alive[1] != u32::MAX
    }

    pub(crate) const fn is_endless(&self) -> bool {
        self.emitting_micros().is_none() && self.total == u32::MAX
    }

    /// The shortest and the longest life with their variance, unless particles live for ever.
    pub(crate) const fn lives_micros(&self) -> Option<[u64; 2]> {
        let variance = self.life_variance_micros as u64;
        match self.life_micros {
            Some([min, max]) => {
                let is_curved = self.over_time(Property::Life).is_some();
                let shortest = if is_curved { 0 } else { (min as u64).saturating_sub(variance) };
                Some([shortest, self.at_peak(Property::Life, max as u64) + variance])
            }
            None => None,
        }
    }
}
