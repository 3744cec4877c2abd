//! How each particle is turned and deformed.

use super::super::Layer;
use super::arithmetic::{
    CLOCK_BITS, UNIT, UNIT_BITS, angle_of, bits, cosine, direction, draw, length, pick, sine,
    times, turn_per_count,
};
use super::heading;
use super::looks::{Glimpse, Purpose};
use super::settings::{Flipbook, Leafing, Rich};
use crate::math::Fx;
use crate::simd::Lanes;

/// The most ticks of travel that a particle is stretched over.
const MAX_STRETCH_TICKS: u64 = 256;

/// All of a pose that needs no division.
pub(super) struct Attitude<L> {
    pub(super) across: [L; 2],
    pub(super) down: [L; 2],
    /// The frame, or the clock that it follows from.
    pub(super) frame: L,
    /// How much longer it is for its speed.
    pub(super) tail: L,
}

/// A layer's settings for poses, at one tick rate.
pub(super) struct Poser<'a> {
    rich: &'a Rich<'a>,
    spin: [i32; 2],
    tumble: [i32; 2],
    stretch_counts: i32,
    frames: i32,
}

impl<'a> Poser<'a> {
    /// None if all the layer's sprites stand upright.
    pub(super) fn new(layer: &'a Layer<'a>, tick_rate: u32) -> Option<Self> {
        let (rich, shape) = (&layer.rich, &layer.look.shape);
        let (is_streak, micros) = (shape.is_streak(), layer.stretch_micros());
        let counts = (u64::from(micros) * u64::from(tick_rate << CLOCK_BITS)).div_ceil(1_000_000);
        let per_count = |range: [Fx; 2]| range.map(|speed| turn_per_count(speed, tick_rate));
        (rich.is_posed || is_streak).then(|| Self {
            rich,
            spin: per_count(rich.spin),
            tumble: per_count(rich.tumble),
            stretch_counts: counts.min(MAX_STRETCH_TICKS << CLOCK_BITS) as i32,
            frames: shape.as_texture().map_or(1, |texture| texture.frames() as i32),
        })
    }

    /// How much of its face a particle that tumbles shows, with a sign for its back.
    #[inline(always)]
    pub(super) fn tumble<L: Lanes>(&self, glimpse: &Glimpse<L>) -> Option<L> {
        if self.tumble == [0; 2] {
            return None;
        }
        let pace = pick(self.tumble, glimpse.seed, Purpose::TumblePace as u32);
        Some(cosine(draw(glimpse.seed, Purpose::TumblePhase as u32) + pace * glimpse.clock))
    }

    #[inline(always)]
    pub(super) fn attitude<L: Lanes>(
        &self,
        glimpse: &Glimpse<L>,
        tumble: Option<L>,
    ) -> Attitude<L> {
        let Glimpse { seed, lived, clock, heading, way, .. } = *glimpse;
        let (rich, zero) = (self.rich, seed.splat(0));
        let angle = self.rotation(glimpse);
        let (mut cos, mut sin, mut tail) = (cosine(angle), sine(angle), zero);
        if rich.is_aligned || self.stretch_counts > 0 {
            let [x, y] = direction(heading::unpack(heading));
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
            (seed.splat(one), zero, seed.splat(rich.aspect.to_bits()));
        if rich.deformation != [Fx::ZERO; 2] || rich.is_mirrored {
            let luck = draw(seed, Purpose::Deformation as u32);
            let [stretch, shear] = bits(rich.deformation);
            // Ten bits each, as a fraction with a sign.
            wide = wide + times(seed.splat(stretch), luck >> 22 << 6);
            tall = tall + times(tall, times(seed.splat(stretch >> 1), luck << 10 >> 22 << 6));
            lean = times(seed.splat(shear), luck << 20 >> 22 << 6);
            if rich.is_mirrored {
                tall = L::select((luck & 1).greater(zero), zero - tall, tall);
            }
        }
        if let Some(facing) = tumble {
            (lean, tall) = (times(lean, facing), times(tall, facing));
        }

        let frame = match rich.flipbook {
            None => zero,
            Some(Flipbook(Leafing::Life)) => (lived * self.frames) >> UNIT_BITS,
            Some(Flipbook(Leafing::Random)) => {
                (draw(seed, Purpose::Frame as u32).shift_down(32 - UNIT_BITS) * self.frames)
                    >> UNIT_BITS
            }
            Some(Flipbook(Leafing::Rate(_))) => clock,
        };
        let is_deformed =
            rich.deformation != [Fx::ZERO; 2] || rich.is_mirrored || rich.aspect != Fx::ONE;
        if !is_deformed && tumble.is_none() {
            return Attitude {
                across: [cos << 1, sin << 1],
                down: [zero - (sin << 1), cos << 1],
                frame,
                tail,
            };
        }
        Attitude {
            across: [times(wide, cos), times(wide, sin)],
            down: [times(lean, cos) - times(tall, sin), times(lean, sin) + times(tall, cos)],
            frame,
            tail,
        }
    }

    #[inline(always)]
    fn rotation<L: Lanes>(&self, glimpse: &Glimpse<L>) -> L {
        let Glimpse { seed, lived, clock, launch, .. } = *glimpse;
        let mut degrees = pick(bits(self.rich.rotation), seed, Purpose::Rotation as u32);
        if let Some(end) = self.rich.rotation_end {
            degrees = degrees
                + times(pick(bits(end), seed, Purpose::RotationEnd as u32) - degrees, lived);
        }
        let angle = angle_of(degrees) + pick(self.spin, seed, Purpose::Spin as u32) * clock;
        if self.rich.turns_with_launch { angle + launch } else { angle }
    }
}
