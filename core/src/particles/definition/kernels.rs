//! The kernels that an effect has linked, and what they are given.
//!
//! A step reaches a feature only through these pointers, so a program that does not use it has none of its
//! code. Each record is filled in beside its kernel, and `linking.rs` chooses which an effect gets.

use core::fmt;
use core::ops::Range;

use super::effect::Effect;
use super::force::{Force, ForceContext};
use super::layer::{Depth, Layer};
use super::world::World;
use crate::error::Error;
use crate::limits::ticks;
use crate::math::Angle;
use crate::math::{Fx, Rect, Vec2};
use crate::particles::state::{
    BirthSource, Due, Extent, Launch, Needs, Physics, Plan, Pool, Region, SEED, Schedule, Slot, VX,
    X, travel,
};
use crate::particles::state::{Control, State, Track};
use crate::random::Stream;
use crate::simd::Lanes;
use crate::sprite::Pose;
use crate::sprite::{Batch, Color, Sprite};
use crate::store::Block;
use crate::store::words_of;
use core::cell::Cell;

/// Does something to the particles within reach of a pool.
pub(crate) type Pass = fn(&BakedLayer<'_>, &mut Pool<'_>);

/// Makes the births of the layer of that number that come before its particles move, and adds up those that were lost.
type EarlyEmitter = fn(&Layer<'_>, u32, &mut Region<&mut [u32]>, &Scope<'_>, &mut u64);

type GeneralLister =
    fn(&Kernels, &Layer<'_>, &Region<&[u32]>, &View, &mut [Sprite], &mut Visitor<'_>);
type Sweeper = fn(&Effect<'_>, &mut State<&mut [u32]>);
type Pixelator = fn(Batch<'_>, Rect, &mut Visitor<'_>);
type ForceHook = fn(&BakedLayer<'_>, &Force<'_>, &mut Pool<'_>, &ForceContext);

/// The last argument is how many of the emitter's particles are alive, in a layer that counts them.
type Retimer = fn(&BakedLayer<'_>, &Schedule, &Slot, &mut Track, Option<&u32>) -> Schedule;
type BirthHook = fn(&BakedLayer<'_>, &Birth, &mut Overrides);

/// Changes the sprites of the particles from that index on, and their poses if there are any.
type SpriteHook = fn(&Layer<'_>, &Region<&[u32]>, &View, usize, &mut [Sprite], &mut [Pose]);

/// Lists the sprites of a layer's particles, through a buffer that is not empty.
pub(crate) type Lister = fn(&Layer<'_>, &Region<&[u32]>, &View, &mut [Sprite], &mut Visitor<'_>);
pub(crate) type Visitor<'a> = dyn FnMut(Batch<'_>) + 'a;

/// The features that any layer of an effect uses. Each kernel does nothing to a layer without its feature.
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub(crate) general: Option<&'static GeneralKernels>,
    pub(crate) families: Option<&'static FamilyKernels>,
    pub(crate) emit_early: Option<EarlyEmitter>,
    pub(crate) depth: Option<fn(&Physics, &mut Pool<'_>, &Depth)>,
    pub(crate) local_space: Option<Pass>,
    pub(crate) forces: Option<&'static MotionKernels>,
    pub(crate) colliders: Option<&'static MotionKernels>,
    pub(crate) heading: Option<&'static MotionKernels>,
    /// The colour that the particle with that seed was born with.
    pub(crate) birth_color: Option<fn(&Layer<'_>, u32) -> Color>,
    pub(crate) trail: Option<&'static TrailKernels>,
    pub(crate) glow: Option<Lister>,
    /// Gives one emitter's schedule for this tick, in place of the layer's own.
    pub(crate) retime: Option<Retimer>,
    /// Ends the emitters that have made their totals.
    pub(crate) end_spent: Option<Sweeper>,
    pub(crate) placement: Option<BirthHook>,
    pub(crate) birth_curves: Option<BirthHook>,
    /// Takes the newborn of one emitter on to their `start_age`.
    pub(crate) start_age: Option<fn(&BakedLayer<'_>, &mut Pool<'_>, &EmitterTime)>,
    pub(crate) report: Option<&'static ReportKernels>,
    pub(crate) target: Option<Pass>,
    /// Turns each emitter to its target, before a tick.
    pub(crate) aim: Option<fn(&mut State<&mut [u32]>)>,
    /// Applies one force, in place of its own kernel.
    pub(crate) force_curves: Option<ForceHook>,
    pub(crate) game_force: Option<Pass>,
    /// On a step, this takes the place of the integration.
    pub(crate) motion_curves: Option<&'static MotionKernels>,
    pub(crate) discs: Option<&'static MotionKernels>,
    pub(crate) grains: Option<Pass>,
    pub(crate) wrap: Option<Pass>,
    /// Holds the particles that have arrived at what they seek.
    pub(crate) hold: Option<Pass>,
    pub(crate) adjust_sprites: Option<SpriteHook>,
    pub(crate) strand: Option<Lister>,
    pub(crate) reverse: Option<Lister>,
    /// Turns a batch into whole pixels, within that area.
    pub(crate) pixelate: Option<Pixelator>,
}

impl Kernels {
    pub(crate) const NONE: Self = Self {
        general: None,
        families: None,
        emit_early: None,
        depth: None,
        local_space: None,
        forces: None,
        colliders: None,
        heading: None,
        birth_color: None,
        trail: None,
        glow: None,
        retime: None,
        end_spent: None,
        placement: None,
        birth_curves: None,
        start_age: None,
        report: None,
        target: None,
        aim: None,
        force_curves: None,
        game_force: None,
        motion_curves: None,
        discs: None,
        grains: None,
        wrap: None,
        hold: None,
        adjust_sprites: None,
        strand: None,
        reverse: None,
        pixelate: None,
    };
}

/// Kernels follow from the settings, so they never tell two effects apart.
impl PartialEq for Kernels {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Kernels {}

impl fmt::Debug for Kernels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Kernels").finish_non_exhaustive()
    }
}

/// The general path: all that it takes to size, spawn, move and list a layer with optional columns.
pub(crate) struct GeneralKernels {
    pub(crate) words: fn(&Effect<'_>) -> Result<usize, Error>,
    pub(crate) for_each_extent: fn(&Effect<'_>, &mut dyn FnMut(Extent)),
    pub(crate) spawn: fn(&BakedLayer<'_>, &mut Pool<'_>, &BirthSource, &mut Due),
    pub(crate) step: Pass,
    pub(crate) list: GeneralLister,
    pub(crate) shift_origin: fn(&mut Region<&mut [u32]>, Vec2),
}

/// These work on the regions of all layers, and return how many particles were lost.
pub(crate) struct FamilyKernels {
    /// Makes all the births of families in a tick, once every layer has moved.
    pub(crate) on_tick: fn(&mut [u32], &Scope<'_>) -> u64,
    /// Lets the parents that have just been born emit their children, and those theirs.
    pub(crate) on_birth: fn(&mut [u32], &Scope<'_>) -> u64,
}

/// A feature that acts on particles in each tick, and on newborn ones for the rest of their first.
pub(crate) struct MotionKernels {
    pub(crate) on_step: Pass,
    pub(crate) on_birth: Pass,
}

pub(crate) struct ReportKernels {
    /// Notes the arrivals and deaths of particles that have moved or been born, before the dead are removed.
    pub(crate) on_move: fn(&BakedLayer<'_>, &Pool<'_>),
    /// Notes that a particle has run into a collider at a place, on a way that took it one tick.
    pub(crate) on_collision: fn(&BakedLayer<'_>, Vec2, Vec2),
}

pub(crate) struct TrailKernels {
    pub(crate) record: Pass,
    pub(crate) list: Lister,
}

/// One tick, and what takes part in it.
pub(crate) struct Scope<'a> {
    pub(crate) effect: &'a Effect<'a>,
    pub(crate) world: Option<&'a World<'a>>,
    pub(crate) slots: &'a [Slot],
    /// The controls of the emitters and the events, as [`State`] has them.
    pub(crate) extras: &'a [Cell<u32>],
    /// The slots that may emit: all of them, or one that is being prewarmed.
    pub(crate) active: Range<usize>,
    /// How much of its way from one frame to the next an emitter has come at the end of this tick.
    pub(crate) progress: Fx,
    /// How long before the present a prewarm is.
    pub(crate) ticks_ago: u32,
    /// The number of this tick, from 0.
    pub(crate) tick: u32,
    pub(crate) tick_rate: u32,
}

impl<'a> Scope<'a> {
    /// A tick in which no emitter takes part.
    pub(crate) fn without_emitters(effect: &'a Effect<'a>, tick: u32, tick_rate: u32) -> Self {
        Self {
            effect,
            world: None,
            extras: &[],
            slots: &[],
            active: 0..0,
            progress: Fx::ONE,
            ticks_ago: 0,
            tick,
            tick_rate,
        }
    }

    /// The controls of the emitter that `owner` marks, if it is still there and has any.
    pub(crate) fn control_of(&self, owner: u32) -> Option<Control> {
        let index = Slot::of_owner(self.slots, owner).filter(|_| self.effect.has_controls)?;
        let words = self.extras[words_of::<Control>(index)..].first_chunk::<3>()?;
        Some(bytemuck::cast(words.each_ref().map(Cell::get)))
    }

    /// The indices of the emitters that take part.
    #[inline(always)]
    pub(crate) fn emitters(&self) -> impl Iterator<Item = usize> {
        self.active.clone().filter(|&index| self.slots[index].generation.is_live())
    }

    /// Whether a layer's births in this tick can still show in the present.
    #[inline(always)]
    pub(crate) fn matters_to(&self, extent: &Extent) -> bool {
        // Each generation's life can be rounded up by a tick or two.
        const SLACK_TICKS: u32 = 12;
        self.ticks_ago <= SLACK_TICKS
            || self.ticks_ago - SLACK_TICKS <= ticks(extent.lasting_micros, self.tick_rate)
    }

    /// Splits a layer's `plan` and `columns` into what kernels read and what they change.
    #[inline(always)]
    pub(crate) fn open(
        &'a self,
        layer: &'a Layer<'a>,
        plan: &'a mut Plan,
        columns: &'a mut [u32],
    ) -> (BakedLayer<'a>, &'a Schedule, Pool<'a>) {
        let Plan { extent, start, len, schedule, launch, physics, .. } = plan;
        let capacity = extent.capacity as usize;
        let pool = Pool { words: columns, capacity, start: *start as usize, end: len };
        (BakedLayer { layer, scope: self, extent, launch, physics }, schedule, pool)
    }
}

/// Each layer of `effect`, with its region.
pub(crate) fn layers<'a, B: Block>(
    effect: &'a Effect<'a>,
    mut regions: B,
) -> impl Iterator<Item = (&'a Layer<'a>, Region<B>)> {
    effect.layers.iter().map(move |layer| (layer, Region::take(&mut regions)))
}

/// A layer with its settings at the tick rate, during one tick.
pub(crate) struct BakedLayer<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) extent: &'a Extent,
    pub(crate) launch: &'a Launch,
    pub(crate) physics: &'a Physics,
}

impl BakedLayer<'_> {
    #[inline(always)]
    pub(crate) fn kernels(&self) -> &Kernels {
        &self.scope.effect.kernels
    }

    /// The kernels of the general path, if this layer takes it.
    #[inline(always)]
    pub(crate) fn general(&self) -> Option<&GeneralKernels> {
        self.kernels().general.filter(|_| self.extent.needs.takes_general_path())
    }

    /// How far their own velocity and the wind take the particles from `at` in a tick. The `columns`
    /// are `capacity` long.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn own_way<L: Lanes>(
        &self,
        lanes: L,
        columns: &[u32],
        capacity: usize,
        at: usize,
    ) -> [L; 2] {
        let mut way = [lanes; 2];
        for (axis, way) in way.iter_mut().enumerate() {
            let mut wind = lanes.splat(self.physics.wind[axis]);
            if let Some(depth) = &self.layer.depth {
                wind = wind.scale(depth.nearness(lanes.load(columns, SEED * capacity + at)));
            }
            *way = travel(lanes.load(columns, (VX + axis) * capacity + at)) + wind;
        }
        way
    }

    /// How far the particles from `at` went in the last tick, whatever carried them.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn last_way<L: Lanes>(
        &self,
        lanes: L,
        columns: &[u32],
        capacity: usize,
        at: usize,
    ) -> [L; 2] {
        let Some(previous) = self.extent.needs.index_of(Needs::PREVIOUS) else {
            return self.own_way(lanes, columns, capacity, at);
        };
        let (now, before) = (X * capacity + at, previous * capacity + at);
        [
            lanes.load(columns, now) - lanes.load(columns, before),
            lanes.load(columns, now + capacity) - lanes.load(columns, before + capacity),
        ]
    }
}

/// One birth on the general path.
pub(crate) struct Birth {
    pub(crate) seed: Stream,
    pub(crate) number: u32,
    /// Its place in its volley, and the size of that.
    pub(crate) place_in_volley: [u32; 2],
    pub(crate) time: EmitterTime,
}

/// A moment in the life of an emitter.
#[derive(Clone, Copy)]
pub(crate) struct EmitterTime {
    /// The emitter's stream for one layer.
    pub(crate) stream: Stream,
    /// Its age at the start of the tick, and the moment within that.
    pub(crate) age: u32,
    pub(crate) moment: u32,
}

/// What the general path changes about a birth.
#[derive(Clone, Copy)]
pub(crate) struct Overrides {
    /// The place within the area, if that is not left to chance.
    pub(crate) place: Option<Vec2>,
    /// The direction of the launch, if that is not left to chance.
    pub(crate) direction: Option<Angle>,
    /// What is added to that direction.
    pub(crate) turn: Angle,
    /// What is added to the launch.
    pub(crate) velocity: [i32; 2],
    /// What is added to the life, in 65,536ths of a tick.
    pub(crate) more_life: i64,
    /// The emitter's scale, and the factors on top of it.
    pub(crate) scale: Fx,
    pub(crate) area_factors: Vec2,
    pub(crate) speed_factor: Fx,
    pub(crate) life_factor: Fx,
    pub(crate) size_factor: Fx,
    pub(crate) tint: Color,
    /// The number and the index of the last texel that a birth took, for the next to search on from.
    pub(crate) last_texel: Option<(u32, usize)>,
}

/// What is drawn, and when.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) area: Rect,
    /// The moment: this many ticks have run, less `lag` 256ths of one.
    pub(crate) tick: u32,
    pub(crate) lag: i32,
    pub(crate) tick_rate: u32,
    pub(crate) passes: Passes,
    /// The effect's kernel of that name, once a layer is being listed.
    pub(crate) adjust_sprites: Option<SpriteHook>,
}

/// Some of the things that a layer's particles are drawn as, which lie back to front in this order.
#[derive(Clone, Copy)]
pub(crate) struct Passes(u8);

impl Passes {
    pub(crate) const TRAILS: Self = Self(1);
    pub(crate) const GLOWS: Self = Self(2);
    pub(crate) const PARTICLES: Self = Self(4);
    pub(crate) const ALL: Self = Self(7);
    /// The particles as one sprite each, whatever they are drawn as.
    pub(crate) const EACH_PARTICLE: Self = Self(Self::PARTICLES.0 | Self::AS_THEY_ARE.0);
    pub(crate) const AS_THEY_ARE: Self = Self(8);

    pub(crate) fn has(self, pass: Self) -> bool {
        self.0 & pass.0 != 0
    }
}
