//! One coat on many bullets, actors or tiles, a batch at a time.

use super::Output;
use crate::combat::rules::{Animation, Coat, Scale, Tint};
use crate::math::{Angle, Fx, Rect, Vec2, saturate};
use crate::sprite::color::{faded, mixed};
use crate::sprite::{BUFFER_LEN, Batch, Blend, Look, Pose, Sprite};

/// What wears a coat. Times are in 65,536ths of a second.
#[derive(Clone, Copy)]
pub(super) struct Wearer {
    pub(super) position: Vec2,
    pub(super) facing: Angle,
    pub(super) scale: Scale,
    pub(super) tint: Tint,
    pub(super) age: u64,
    pub(super) since_hit: Option<u64>,
}

impl Wearer {
    pub(super) fn at(position: Vec2) -> Self {
        Self {
            position,
            facing: Angle::RIGHT,
            scale: Scale::ONE,
            tint: Tint::default(),
            age: 0,
            since_hit: None,
        }
    }

    /// How far round something has come that turns so many times a second.
    fn phase(&self, turns_per_second: Fx) -> Angle {
        Angle::from_bits(self.age.wrapping_mul(i64::from(turns_per_second.to_bits()) as u64) as u32)
    }

    /// The frame of a flipbook.
    pub(super) fn frame(&self, coat: &Coat<'_>) -> u32 {
        (self.age.wrapping_mul(coat.animation.frame_rate.to_bits() as u64) >> 32) as u32
    }

    /// The place, the size and the colour of `coat` on it.
    #[inline]
    pub(super) fn sprite(&self, coat: &Coat<'_>) -> Sprite {
        let Animation { pulse_depth, pulse_rate, fade_seconds, flash_color, .. } = coat.animation;
        let (mut size, mut color) = (coat.size * self.scale.get(), self.tint.apply(coat.color));
        if pulse_depth > Fx::ZERO {
            size *= pulse_depth * self.phase(pulse_rate).sin() + 1;
        }
        if self.since_hit.is_some() {
            color = mixed(color, flash_color, self.flash(coat));
        }
        if self.age < fade_seconds.to_bits() as u64 {
            color = faded(color, progress(self.age, fade_seconds), coat.look.blend.kind());
        }
        Sprite { position: self.position, size, color }
    }

    /// How much is left of a flash, from 1 down to 0.
    fn flash(&self, coat: &Coat<'_>) -> Fx {
        Fx::ONE
            - self.since_hit.map_or(Fx::ONE, |time| progress(time, coat.animation.flash_seconds))
    }
}

/// The share of `seconds` that `time` is, up to 1.
fn progress(time: u64, seconds: Fx) -> Fx {
    if time >= seconds.to_bits() as u64 {
        Fx::ONE
    } else {
        Fx::from_bits(saturate(time as i64)) / seconds
    }
}

pub(super) struct Painter<'p, 'a, 'b> {
    coat: &'p Coat<'p>,
    output: &'p mut Output<'a, 'b>,
    /// Where a wearer of scale 1 can be seen from.
    view: Rect,
    /// How many sprites the batch has so far, and whether they have poses.
    count: usize,
    is_posed: bool,
}

impl<'p, 'a, 'b> Painter<'p, 'a, 'b> {
    pub(super) fn new(coat: &'p Coat<'p>, output: &'p mut Output<'a, 'b>) -> Self {
        let mut painter = Self { coat, view: output.view, output, count: 0, is_posed: false };
        painter.view = painter.view(Fx::ONE);
        painter
    }

    /// Where a wearer of that `scale` can be seen from.
    pub(super) fn view(&self, scale: Fx) -> Rect {
        let Coat { size, stretch, look, animation, .. } = self.coat;
        self.output.view.grown(
            (*size * *stretch + *size) * look.shape.reach() * scale * (animation.pulse_depth + 1),
        )
    }

    /// Whether turning the coat would not show.
    #[inline]
    pub(super) fn is_round(&self) -> bool {
        self.coat.look.shape.kind().is_round() && self.coat.stretch == Fx::ONE
    }

    /// The pose of the coat when it is turned by this much more than its own rotation.
    #[inline]
    pub(super) fn pose(&self, turn: Angle) -> Pose {
        Pose::turned(turn + self.coat.rotation).stretched(self.coat.stretch, Fx::ONE)
    }

    #[inline]
    pub(super) fn sees(&self, position: Vec2, scale: Scale) -> bool {
        if scale == Scale::ONE {
            self.view.contains(position)
        } else {
            self.view(scale.get()).contains(position)
        }
    }

    /// Adds the coat on an actor or a tile, which is drawn the quick way wherever it stands upright.
    pub(super) fn paint(&mut self, wearer: &Wearer) {
        if self.sees(wearer.position, wearer.scale) {
            let facing = if self.is_round() { Angle::RIGHT } else { wearer.facing };
            let pose = self.animated_pose(&Wearer { facing, ..*wearer });
            self.push(wearer.sprite(self.coat), Some(pose).filter(|pose| *pose != Pose::UPRIGHT));
            self.light_up(wearer, pose);
        }
    }

    pub(super) fn animated_pose(&self, wearer: &Wearer) -> Pose {
        let facing = if self.coat.is_upright { Angle::RIGHT } else { wearer.facing };
        let turn = facing + wearer.phase(self.coat.animation.spin);
        Pose { frame: wearer.frame(self.coat), ..self.pose(turn) }
    }

    /// A colour can only darken a texture, so its flash is added to it as light, three times over.
    fn light_up(&mut self, wearer: &Wearer, pose: Pose) {
        let flash = wearer.flash(self.coat);
        if flash > Fx::ZERO && self.coat.look.shape.as_texture().is_some() {
            self.flush();
            let look = Look::new(self.coat.look.shape, Blend::ADD);
            let color = faded(self.coat.animation.flash_color, flash, look.blend.kind());
            let sprites = [Sprite { color, ..wearer.sprite(self.coat) }];
            (0..3)
                .for_each(|_| (self.output.visit)(Batch::new(look, &sprites).with_poses(&[pose])));
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, sprite: Sprite, pose: Option<Pose>) {
        if self.is_posed != pose.is_some() {
            self.flush();
            self.is_posed = pose.is_some();
        }
        self.output.buffer[self.count] = sprite;
        if let Some(pose) = pose {
            self.output.poses[self.count] = pose;
        }
        self.count += 1;
        if self.count == self.output.buffer.len() || (self.is_posed && self.count == BUFFER_LEN) {
            self.flush();
        }
    }

    pub(super) fn flush(&mut self) {
        let (Output { buffer, poses, visit, .. }, count) =
            (&mut *self.output, core::mem::take(&mut self.count));
        if count > 0 {
            let poses = if self.is_posed { &poses[..count] } else { &[] };
            visit(Batch::new(self.coat.look, &buffer[..count]).with_poses(poses));
        }
    }
}
