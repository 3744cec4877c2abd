//! How each particle is turned and deformed.

use super::adjust;
use super::appearance::Sample;
use crate::limits::millionths;
use crate::math::Fx;
use crate::particles::definition::{Flipbook, FrameOrder, Layer, PoseSettings, defaults, limits};
use crate::particles::lane_math::{
    Purpose, UNIT, UNIT_BITS, angle_of, bits, cosine, direction, draw, length, pick, sine, times,
};
use crate::particles::state::{CLOCK_BITS, Needs, turn_per_count, unpack_heading};
use crate::simd::Lanes;
use crate::sprite::{Pose, ShapeKind, Sprite};

/// # Poses
impl Layer<'_> {
    /// Turns particles clockwise by this much.
    pub const fn rotation(self, degrees: f64) -> Self {
        self.rotation_between(degrees, degrees)
    }

    /// Turns each particle by a random amount.
    pub const fn rotation_between(mut self, min: f64, max: f64) -> Self {
        self.pose.rotation = self.range("rotation", limits::ROTATION, min, max);
        self.posed()
    }

    /// Changes each particle's rotation evenly over its life, to this.
    pub const fn rotation_end(self, degrees: f64) -> Self {
        self.rotation_end_between(degrees, degrees)
    }

    /// Gives each particle a random rotation to end with.
    pub const fn rotation_end_between(mut self, min: f64, max: f64) -> Self {
        self.pose.rotation_end = Some(self.range("rotation_end", limits::ROTATION, min, max));
        self.posed()
    }

    /// Adds the direction of its launch to each particle's rotation.
    pub const fn rotation_from_direction(mut self) -> Self {
        self.pose.turns_with_launch = true;
        self.posed()
    }

    /// Adds the direction in which it is travelling to each particle's rotation.
    pub const fn align(mut self) -> Self {
        self.pose.is_aligned = true;
        self.posed()
    }

    /// Aligns each particle, and lengthens it backwards by its way in this time, up to 256 ticks.
    /// [`Shape::STREAK`](crate::Shape::STREAK) has 0.04 unless it is told otherwise.
    pub const fn stretch(mut self, seconds: f64) -> Self {
        self.pose.stretch_micros =
            Some(self.first_problem.micros("stretch", limits::STRETCH, seconds));
        self.posed()
    }

    /// Spins particles clockwise at this many degrees a second.
    pub const fn spin(self, degrees_per_second: f64) -> Self {
        self.spin_between(degrees_per_second, degrees_per_second)
    }

    /// Spins each particle at a random rate.
    pub const fn spin_between(mut self, min: f64, max: f64) -> Self {
        self.pose.spin = self.range("spin", limits::SPIN, min, max);
        self.posed()
    }

    /// Rolls particles over about their own x axis at this many degrees a second, so that they flutter.
    pub const fn tumble(self, degrees_per_second: f64) -> Self {
        self.tumble_between(degrees_per_second, degrees_per_second)
    }

    /// Rolls each particle over at a random rate.
    pub const fn tumble_between(mut self, min: f64, max: f64) -> Self {
        self.pose.tumble = self.range("tumble", limits::SPIN, min, max);
        self.posed()
    }

    /// Makes any shape this many times as tall.
    pub const fn aspect(mut self, factor: f64) -> Self {
        self.pose.aspect = self.number("aspect", limits::ASPECT, factor);
        self.posed()
    }

    /// Makes no two alike: each is wider or narrower, and taller or shorter, by up to the share
    /// `stretch`, and leans by up to `shear`. Both are from 0 to 1.
    pub const fn deform(mut self, stretch: f64, shear: f64) -> Self {
        self.pose.deformation = [
            self.number("deform", limits::SHARE, stretch),
            self.number("deform", limits::SHARE, shear),
        ];
        self.posed()
    }

    /// Mirrors half of the particles, top to bottom.
    pub const fn mirror(mut self) -> Self {
        self.pose.is_mirrored = true;
        self.posed()
    }

    /// Chooses among the frames of the texture. Without it, particles show the first.
    pub const fn flipbook(mut self, flipbook: Flipbook) -> Self {
        self.pose.flipbook = Some(flipbook);
        let FrameOrder::Rate(rate) = flipbook.0 else { return self.posed() };
        self.first_problem.note("flipbook", limits::FRAME_RATE.check(rate.to_f64()));
        self.posed()
    }

    const fn posed(mut self) -> Self {
        self.pose.is_posed = true;
        self
    }

    /// How much of its way a particle is stretched over, in counts of its clock.
    pub(super) fn stretch_counts(&self, tick_rate: u32) -> i32 {
        let micros = self.stretch_micros();
        if micros == 0 {
            return 0;
        }
        let counts = (u64::from(micros) * u64::from(tick_rate << CLOCK_BITS)).div_ceil(1_000_000);
        counts.min(MAX_STRETCH_TICKS << CLOCK_BITS) as i32
    }

    /// A streak is stretched without being asked.
    const fn stretch_micros(&self) -> u32 {
        match self.pose.stretch_micros {
            Some(micros) => micros,
            None if is_streak(self) => const { millionths(defaults::STREAK_STRETCH) as u32 },
            None => 0,
        }
    }
}

const fn is_streak(layer: &Layer<'_>) -> bool {
    matches!(layer.look.shape.kind(), ShapeKind::Streak)
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let PoseSettings { is_posed, turns_with_launch, spin, tumble, is_aligned, flipbook, .. } =
        layer.pose;
    let is_stretched = layer.stretch_micros() > 0;
    let turns =
        spin[0].to_bits() | spin[1].to_bits() | tumble[0].to_bits() | tumble[1].to_bits() != 0;
    let is_timed = is_stretched || turns || matches!(flipbook, Some(Flipbook(FrameOrder::Rate(_))));
    Needs::NONE
        .and_if(is_posed || is_streak(layer), Needs::GENERAL_PATH)
        .and_if(is_timed, Needs::CLOCK)
        .and_if(turns_with_launch, Needs::LAUNCH)
        .and_if(is_aligned || is_stretched, Needs::HEADING)
}

/// The most ticks of travel that a particle is stretched over.
const MAX_STRETCH_TICKS: u64 = 256;

/// A vector of poses: all of them that needs no division.
pub(crate) struct PoseLanes<L> {
    pub(crate) across: [L; 2],
    pub(crate) down: [L; 2],
    /// The frame, or the clock that it follows from.
    pub(crate) frame: L,
    /// How much longer the sprite is for its speed.
    pub(crate) tail: L,
}

/// A layer's settings for poses, at one tick rate.
pub(crate) struct PosePlan<'a> {
    settings: &'a PoseSettings,
    spin: [i32; 2],
    tumble: [i32; 2],
    stretch_counts: i32,
    frames: i32,
}

impl<'a> PosePlan<'a> {
    /// None if all the layer's sprites stand upright.
    pub(crate) fn new(layer: &'a Layer<'a>, tick_rate: u32) -> Option<Self> {
        let (settings, shape) = (&layer.pose, &layer.look.shape);
        let per_count = |range: [Fx; 2]| range.map(|speed| turn_per_count(speed, tick_rate));
        (settings.is_posed || is_streak(layer) || adjust::turns_or_stretches(layer)).then(|| Self {
            settings,
            spin: per_count(settings.spin),
            tumble: per_count(settings.tumble),
            stretch_counts: layer.stretch_counts(tick_rate),
            frames: shape.as_texture().map_or(1, |texture| texture.frames() as i32),
        })
    }

    /// How much of its face a particle that tumbles shows, with a sign for its back.
    #[inline(always)]
    pub(crate) fn tumble<L: Lanes>(&self, sample: &Sample<L>) -> Option<L> {
        if self.tumble == [0; 2] {
            return None;
        }
        let pace = pick(self.tumble, sample.seed, Purpose::TumblePace as u32);
        Some(cosine(draw(sample.seed, Purpose::TumblePhase as u32) + pace * sample.clock))
    }

    #[inline(always)]
    pub(crate) fn pose<L: Lanes>(&self, sample: &Sample<L>, tumble: Option<L>) -> PoseLanes<L> {
        let Sample { seed, lived, clock, heading, way, .. } = *sample;
        let (settings, zero) = (self.settings, seed.splat(0));
        let angle = self.rotation(sample);
        let (mut cos, mut sin, mut tail) = (cosine(angle), sine(angle), zero);
        if settings.is_aligned || self.stretch_counts > 0 {
            let [x, y] = direction(unpack_heading(heading));
            // No further back than where it was born.
            let counts = clock.min(seed.splat(self.stretch_counts));
            tail = times(length(way, [x, y]), counts << 2).min(seed.splat(4_000 << 8)) << 8;
            // One that has never moved points to the right.
            let x = L::select(!(x.abs() | y.abs()).greater(zero), seed.splat(UNIT), x);
            (cos, sin) = ((cos * x - sin * y) >> UNIT_BITS, (sin * x + cos * y) >> UNIT_BITS);
        }

        // In Q16.16: the x of the sprite's own x axis, and the x and y of its y axis.
        let one = Fx::ONE.to_bits();
        let (mut wide, mut lean, mut tall) =
            (seed.splat(one), zero, seed.splat(settings.aspect.to_bits()));
        if settings.deformation != [Fx::ZERO; 2] || settings.is_mirrored {
            let luck = draw(seed, Purpose::Deformation as u32);
            let [stretch, shear] = bits(settings.deformation);
            // Ten bits each, as a fraction with a sign.
            wide = wide + times(seed.splat(stretch), luck >> 22 << 6);
            tall = tall + times(tall, times(seed.splat(stretch >> 1), luck << 10 >> 22 << 6));
            lean = times(seed.splat(shear), luck << 20 >> 22 << 6);
            if settings.is_mirrored {
                tall = L::select((luck & 1).greater(zero), zero - tall, tall);
            }
        }
        if let Some(facing) = tumble {
            (lean, tall) = (times(lean, facing), times(tall, facing));
        }

        let frame = match settings.flipbook {
            None => zero,
            Some(Flipbook(FrameOrder::Life)) => (lived * self.frames) >> UNIT_BITS,
            Some(Flipbook(FrameOrder::Random)) => {
                (draw(seed, Purpose::Frame as u32).shift_down(32 - UNIT_BITS) * self.frames)
                    >> UNIT_BITS
            }
            Some(Flipbook(FrameOrder::Rate(_))) => clock,
        };
        let is_deformed = settings.deformation != [Fx::ZERO; 2]
            || settings.is_mirrored
            || settings.aspect != Fx::ONE;
        if !is_deformed && tumble.is_none() {
            return PoseLanes {
                across: [cos << 1, sin << 1],
                down: [zero - (sin << 1), cos << 1],
                frame,
                tail,
            };
        }
        PoseLanes {
            across: [times(wide, cos), times(wide, sin)],
            down: [times(lean, cos) - times(tall, sin), times(lean, sin) + times(tall, cos)],
            frame,
            tail,
        }
    }

    #[inline(always)]
    fn rotation<L: Lanes>(&self, sample: &Sample<L>) -> L {
        let Sample { seed, lived, clock, launch, .. } = *sample;
        let mut degrees = pick(bits(self.settings.rotation), seed, Purpose::Rotation as u32);
        if let Some(end) = self.settings.rotation_end {
            degrees = degrees
                + times(pick(bits(end), seed, Purpose::RotationEnd as u32) - degrees, lived);
        }
        let angle = angle_of(degrees) + pick(self.spin, seed, Purpose::Spin as u32) * clock;
        if self.settings.turns_with_launch { angle + launch } else { angle }
    }
}

/// Makes each sprite longer by its tail, with its front still at its particle.
#[inline(never)]
pub(crate) fn lengthen(sprites: &mut [Sprite], poses: &mut [Pose], tails: &[u32]) {
    for ((sprite, pose), &tail) in sprites.iter_mut().zip(poses).zip(tails) {
        let tail = Fx::from_bits(tail as i32);
        if sprite.size > Fx::ZERO {
            sprite.position -= pose.across * (tail / 2);
            pose.across *= Fx::ONE + tail / sprite.size;
        }
    }
}
