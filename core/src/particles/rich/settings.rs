//! The builders of a layer's rich features.

use super::super::layer::{Coloring, Emission};
use super::super::limits::{self, Fault, Limit};
use super::super::{Layer, Problem};
use super::columns::Needs;
use super::trail::Trail;
use super::{Collider, ENGINE, Engine, Force, Trigger};
use crate::math::Fx;
use crate::sprite::Color;
use crate::store::hash_bytes;

/// Which frame of its texture a particle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flipbook(pub(super) Leafing);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leafing {
    Life,
    Random,
    Rate(Fx),
}

impl Flipbook {
    /// Every frame in turn, once over its life.
    pub const LIFE: Self = Self(Leafing::Life);
    /// One frame of its own.
    pub const RANDOM: Self = Self(Leafing::Random);

    /// This many frames a second, round and round from the first.
    pub const fn rate(frames_per_second: f64) -> Self {
        Self(Leafing::Rate(if frames_per_second.is_nan() {
            Fx::MIN
        } else {
            Fx::new(frames_per_second)
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::particles) struct Rich<'a> {
    pub(in crate::particles) engine: Option<&'static Engine>,
    /// The hash of the name. Sizing looks up parents so often that comparing text would be too slow
    /// for a `const`.
    pub(super) name: Option<u64>,
    pub(in crate::particles) parent: Option<u64>,
    pub(super) trigger: Option<Trigger>,
    pub(super) inherits_color: bool,
    pub(super) inherited_velocity: Fx,
    pub(in crate::particles) is_local: bool,
    pub(in crate::particles) is_whole_ticks: bool,
    pub(in crate::particles) life_variance_micros: u32,
    pub(in crate::particles) forces: &'a [Force<'a>],
    pub(in crate::particles) colliders: &'a [Collider],

    pub(super) size_variance: Fx,
    pub(super) size_end: Option<[Fx; 2]>,
    pub(super) size_end_variance: Fx,
    pub(super) color_variance: Color,
    pub(super) color_end: Option<Color>,
    pub(super) color_end_variance: Color,
    /// Its depth, and its rate.
    pub(super) twinkle: [Fx; 2],
    /// Its size, and its strength.
    pub(in crate::particles) glow: Option<[Fx; 2]>,
    pub(in crate::particles) trail: Option<Trail>,

    pub(super) is_posed: bool,
    pub(super) rotation: [Fx; 2],
    pub(super) rotation_end: Option<[Fx; 2]>,
    pub(super) turns_with_launch: bool,
    pub(super) spin: [Fx; 2],
    pub(super) tumble: [Fx; 2],
    pub(super) is_aligned: bool,
    pub(super) stretch_micros: Option<u32>,
    pub(super) aspect: Fx,
    /// Stretch, and shear.
    pub(super) deformation: [Fx; 2],
    pub(super) is_mirrored: bool,
    pub(super) flipbook: Option<Flipbook>,
}

impl Rich<'_> {
    pub(in crate::particles) const NONE: Self = Self {
        engine: None,
        name: None,
        parent: None,
        trigger: None,
        inherits_color: false,
        inherited_velocity: Fx::ZERO,
        is_local: false,
        is_whole_ticks: false,
        life_variance_micros: 0,
        forces: &[],
        colliders: &[],
        size_variance: Fx::ZERO,
        size_end: None,
        size_end_variance: Fx::ZERO,
        color_variance: Color::TRANSPARENT,
        color_end: None,
        color_end_variance: Color::TRANSPARENT,
        twinkle: [Fx::ZERO; 2],
        glow: None,
        trail: None,
        is_posed: false,
        rotation: [Fx::ZERO; 2],
        rotation_end: None,
        turns_with_launch: false,
        spin: [Fx::ZERO; 2],
        tumble: [Fx::ZERO; 2],
        is_aligned: false,
        stretch_micros: None,
        aspect: Fx::ONE,
        deformation: [Fx::ZERO; 2],
        is_mirrored: false,
        flipbook: None,
    };
}

/// # Sub-emitters, and more ways to be born
impl<'a> Layer<'a> {
    /// Names the layer, so that it can be a [`parent`](Self::parent).
    pub const fn name(mut self, name: &'a str) -> Self {
        self.rich.name = Some(hash_bytes(name.as_bytes()));
        self
    }

    /// Makes each particle of the layer of that name an emitter of this one, in place of the effect's
    /// own. A [`rate`](Self::rate) or a repeated burst runs on each parent's age. A single
    /// [`burst`](Self::burst) comes at its death, or [`on`](Self::on) something else.
    pub const fn parent(mut self, name: &'a str) -> Self {
        self.rich.parent = Some(hash_bytes(name.as_bytes()));
        self.enriched()
    }

    /// Chooses when a [`parent`](Self::parent) emits the burst.
    pub const fn on(mut self, trigger: Trigger) -> Self {
        self.rich.trigger = Some(trigger);
        self
    }

    /// Multiplies each particle's colour by the one that its [`parent`](Self::parent) was born with.
    pub const fn inherit_color(mut self) -> Self {
        self.rich.inherits_color = true;
        self.enriched()
    }

    /// Adds this share of the emitter's velocity, or the parent's, to each launch.
    pub const fn inherit_velocity(mut self, share: f64) -> Self {
        self.rich.inherited_velocity = self.number("inherit_velocity", limits::FACTOR, share);
        self.enriched()
    }

    /// Makes particles move with their emitter, until that is stopped. An emitter that has finished
    /// emitting can still be moved while they live.
    pub const fn local_space(mut self) -> Self {
        self.rich.is_local = true;
        self.enriched()
    }

    /// Counts a [`rate`](Self::rate) as cocos does, for imported effects. Births come at the start of
    /// a tick and wait for room, and a particle dies as its age reaches its life.
    pub const fn whole_ticks(mut self) -> Self {
        self.rich.is_whole_ticks = true;
        self.enriched()
    }

    /// Adds or takes up to this long from each life. A particle that is left none is never seen.
    pub const fn life_variance(mut self, seconds: f64) -> Self {
        self.rich.life_variance_micros = self.fault.micros("life_variance", limits::TIME, seconds);
        self.enriched()
    }

    /// Lets up to 16 forces act, first to last.
    pub const fn forces(mut self, forces: &'a [Force<'a>]) -> Self {
        self.fault.note("forces", limits::FORCES.check(forces.len() as f64));
        let mut rest = forces;
        while let [force, others @ ..] = rest {
            self.fault.note(force.kind.name, force.problem);
            (self, rest) = (self.enriched(), others);
        }
        self.rich.forces = forces;
        self
    }

    /// Puts up to 64 things in the particles' way.
    pub const fn colliders(mut self, colliders: &'a [Collider]) -> Self {
        self.fault.note("colliders", limits::COUNT.check(colliders.len() as f64));
        let mut rest = colliders;
        while let [collider, others @ ..] = rest {
            self.fault.note("colliders", collider.problem);
            rest = others;
        }
        self.rich.colliders = colliders;
        self.enriched()
    }
}

/// # More sizes and colours
impl<'a> Layer<'a> {
    /// Adds or takes up to this much from each size, which stops at 0.
    pub const fn size_variance(mut self, px: f64) -> Self {
        self.rich.size_variance = self.number("size_variance", limits::SIZE, px);
        self.enriched()
    }

    /// Changes each particle's size evenly over its life, to this.
    pub const fn size_end(self, px: f64) -> Self {
        self.size_end_between(px, px)
    }

    /// Gives each particle a random size to end with, whatever it began with.
    pub const fn size_end_between(mut self, min: f64, max: f64) -> Self {
        self.rich.size_end = Some(self.range("size_end", limits::SIZE, min, max));
        self.enriched()
    }

    /// Like [`size_variance`](Self::size_variance), for the size at the end.
    pub const fn size_end_variance(mut self, px: f64) -> Self {
        self.rich.size_end_variance = self.number("size_end_variance", limits::SIZE, px);
        self
    }

    /// Gives each particle one of up to 64 colours.
    pub const fn palette(mut self, colors: &'a [Color]) -> Self {
        self.fault.note("palette", limits::COUNT.check(colors.len() as f64));
        self.coloring = Coloring::Palette(colors);
        self.enriched()
    }

    /// Gives each particle the colour at a random place on a gradient through up to 64 colours.
    pub const fn gradient(mut self, colors: &'a [Color]) -> Self {
        self.fault.note("gradient", limits::COUNT.check(colors.len() as f64));
        self.coloring = Coloring::Gradient(colors);
        self.enriched()
    }

    /// Adds or takes up to this much from each channel of each particle's colour, alpha included.
    pub const fn color_variance(mut self, most: Color) -> Self {
        self.rich.color_variance = most;
        self.enriched()
    }

    /// Changes each particle's colour evenly over its life, to this.
    ///
    /// [`Color::TRANSPARENT`] is black, so to fade without darkening, give the same colour
    /// [`with_alpha(0)`](Color::with_alpha).
    pub const fn color_end(mut self, color: Color) -> Self {
        self.rich.color_end = Some(color);
        self.enriched()
    }

    /// Like [`color_variance`](Self::color_variance), for the colour at the end.
    pub const fn color_end_variance(mut self, most: Color) -> Self {
        self.rich.color_end_variance = most;
        self
    }

    /// Dims each particle by up to `depth`, from 0 to 1, about `rate` times a second.
    pub const fn twinkle(mut self, depth: f64, rate: f64) -> Self {
        self.rich.twinkle = [
            self.number("twinkle", limits::SHARE, depth),
            self.number("twinkle", limits::FREQUENCY, rate),
        ];
        self.enriched()
    }

    /// Puts a light of its own colour behind each particle, `size` times as wide, at a `strength`
    /// from 0 to 1.
    pub const fn glow(mut self, size: f64, strength: f64) -> Self {
        self.rich.glow = Some([
            self.number("glow", limits::SIZE_FACTOR, size),
            self.number("glow", limits::SHARE, strength),
        ]);
        self.enriched()
    }

    /// Draws a fading ribbon, `width` times a particle's size, along its way in the last `seconds`.
    /// It bends at 3 to 32 `points`, each of which takes 8 bytes, and which are whole ticks apart.
    pub const fn trail(mut self, seconds: f64, width: f64, points: u32) -> Self {
        self.fault.note("trail", limits::TRAIL_POINTS.check(points as f64));
        let (micros, width) = (
            self.fault.micros("trail", limits::PERIOD, seconds),
            self.number("trail", limits::SIZE_FACTOR, width),
        );
        self.rich.trail = Some(Trail { micros, points: points as u8, width });
        self.enriched()
    }
}

/// # Poses
impl Layer<'_> {
    /// Turns particles clockwise by this much.
    pub const fn rotation(self, degrees: f64) -> Self {
        self.rotation_between(degrees, degrees)
    }

    /// Turns each particle by a random amount.
    pub const fn rotation_between(mut self, min: f64, max: f64) -> Self {
        self.rich.rotation = self.range("rotation", limits::ROTATION, min, max);
        self.posed()
    }

    /// Changes each particle's rotation evenly over its life, to this.
    pub const fn rotation_end(self, degrees: f64) -> Self {
        self.rotation_end_between(degrees, degrees)
    }

    /// Gives each particle a random rotation to end with.
    pub const fn rotation_end_between(mut self, min: f64, max: f64) -> Self {
        self.rich.rotation_end = Some(self.range("rotation_end", limits::ROTATION, min, max));
        self.posed()
    }

    /// Adds the direction of its launch to each particle's rotation.
    pub const fn rotation_from_direction(mut self) -> Self {
        self.rich.turns_with_launch = true;
        self.posed()
    }

    /// Adds the direction in which it is travelling to each particle's rotation.
    pub const fn align(mut self) -> Self {
        self.rich.is_aligned = true;
        self.posed()
    }

    /// Aligns each particle, and lengthens it backwards by its way in this time, up to 256 ticks.
    /// [`Shape::STREAK`](crate::Shape::STREAK) has 0.04 unless it is told otherwise.
    pub const fn stretch(mut self, seconds: f64) -> Self {
        self.rich.stretch_micros = Some(self.fault.micros("stretch", limits::STRETCH, seconds));
        self.posed()
    }

    /// Spins particles clockwise at this many degrees a second.
    pub const fn spin(self, degrees_per_second: f64) -> Self {
        self.spin_between(degrees_per_second, degrees_per_second)
    }

    /// Spins each particle at a random rate.
    pub const fn spin_between(mut self, min: f64, max: f64) -> Self {
        self.rich.spin = self.range("spin", limits::SPIN, min, max);
        self.posed()
    }

    /// Rolls particles over about their own x axis at this many degrees a second, so that they flutter.
    pub const fn tumble(self, degrees_per_second: f64) -> Self {
        self.tumble_between(degrees_per_second, degrees_per_second)
    }

    /// Rolls each particle over at a random rate.
    pub const fn tumble_between(mut self, min: f64, max: f64) -> Self {
        self.rich.tumble = self.range("tumble", limits::SPIN, min, max);
        self.posed()
    }

    /// Makes any shape this many times as tall.
    pub const fn aspect(mut self, factor: f64) -> Self {
        self.rich.aspect = self.number("aspect", limits::ASPECT, factor);
        self.posed()
    }

    /// Makes no two alike: each is wider or narrower, and taller or shorter, by up to the share
    /// `stretch`, and leans by up to `shear`. Both are from 0 to 1.
    pub const fn deform(mut self, stretch: f64, shear: f64) -> Self {
        self.rich.deformation = [
            self.number("deform", limits::SHARE, stretch),
            self.number("deform", limits::SHARE, shear),
        ];
        self.posed()
    }

    /// Mirrors half of the particles, top to bottom.
    pub const fn mirror(mut self) -> Self {
        self.rich.is_mirrored = true;
        self.posed()
    }

    /// Chooses among the frames of the texture. Without it, particles show the first.
    pub const fn flipbook(mut self, flipbook: Flipbook) -> Self {
        self.rich.flipbook = Some(flipbook);
        let Leafing::Rate(rate) = flipbook.0 else { return self.posed() };
        self.fault.note("flipbook", limits::FRAME_RATE.check(rate.to_f64()));
        self.posed()
    }
}

impl Layer<'_> {
    pub(in crate::particles) const fn enriched(mut self) -> Self {
        self.rich.engine = Some(ENGINE);
        self
    }

    const fn posed(mut self) -> Self {
        self.rich.is_posed = true;
        self.enriched()
    }

    /// The columns that this layer's settings call for, whatever builders led to them.
    pub(in crate::particles) const fn needs(&self) -> Needs {
        let rich = &self.rich;
        let (mut needs, mut forces) = (Needs::NONE, rich.forces);
        while let [force, others @ ..] = forces {
            (needs, forces) = (needs.and(force.needs), others);
        }
        if self.area.is_point() && is_zero([self.offset.x, self.offset.y]) {
            needs = needs.without(Needs::CENTRE);
        }
        if rich.parent.is_some() {
            needs = needs.without(Needs::TURN);
        }
        let is_stretched = self.stretch_micros() > 0;
        let is_timed = is_stretched
            || rich.twinkle[0].to_bits() != 0
            || !is_zero(rich.spin)
            || !is_zero(rich.tumble)
            || matches!(rich.flipbook, Some(Flipbook(Leafing::Rate(_))));
        let for_colliders = Needs::PREVIOUS.and(Needs::CLOCK).and(Needs::CONTACTS);
        needs
            .and_if(rich.engine.is_some(), Needs::RICH)
            .and_if(rich.is_local, Needs::ORIGIN.and(Needs::PREVIOUS))
            .and_if(!rich.colliders.is_empty(), for_colliders)
            .and_if(is_timed, Needs::CLOCK)
            .and_if(rich.turns_with_launch, Needs::LAUNCH)
            .and_if(rich.is_aligned || is_stretched, Needs::HEADING)
            .and_if(rich.inherits_color, Needs::TINT)
    }

    /// A streak is stretched without being asked.
    pub(super) const fn stretch_micros(&self) -> u32 {
        match self.rich.stretch_micros {
            Some(micros) => micros,
            None if self.look.shape.is_streak() => 40_000,
            None => 0,
        }
    }

    const fn number(&mut self, name: &'static str, limit: &Limit, value: f64) -> Fx {
        self.range(name, limit, value, value)[0]
    }

    /// Notes the first rich setting that does not go with the others.
    pub(in crate::particles) const fn check_rich(&self, fault: &mut Fault) {
        let rich = &self.rich;
        let largest = match rich.size_end {
            Some([_, end]) => end.to_f64() + rich.size_end_variance.to_f64(),
            None => 0.0,
        };
        let largest = largest.max(self.size[1].to_f64() + rich.size_variance.to_f64());
        let name = if !self.size_keys.is_empty() {
            "size_over_life"
        } else if rich.size_end.is_some() {
            "size_end"
        } else {
            "size_variance"
        };
        fault.note(name, limits::PEAK_SIZE.check(largest * self.peak_size_factor().to_f64()));
        let needs = [
            (
                rich.size_end_variance.to_bits() != 0 && rich.size_end.is_none(),
                "size_end_variance",
                "size_end",
            ),
            (
                rich.color_end_variance.packed() != 0 && rich.color_end.is_none(),
                "color_end_variance",
                "color_end",
            ),
            (
                rich.flipbook.is_some() && self.look.shape.as_texture().is_none(),
                "flipbook",
                "texture",
            ),
            (
                rich.is_whole_ticks && !matches!(self.emission, Emission::Rate(_)),
                "whole_ticks",
                "rate",
            ),
            (rich.life_variance_micros > 0 && self.life_micros.is_none(), "life_variance", "life"),
        ];
        let mut index = 0;
        while index < needs.len() {
            if let (true, name, other) = needs[index] {
                fault.note(name, Some(Problem::Needs(other)));
            }
            index += 1;
        }
    }
}

const fn is_zero([one, other]: [Fx; 2]) -> bool {
    one.to_bits() == 0 && other.to_bits() == 0
}
