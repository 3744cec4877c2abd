//! From bullets and actors to sprites.

use crate::combat::bullet::Bullet;
use crate::combat::pool::{BulletRecord, State, TAG, Tag};
use crate::combat::rules::{BulletKind, Coat};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::sprite::{BUFFER_LEN, Batch, Color, Pose, Shape, Sprite, Sprites};

/// A battle, `lag` of a tick before the end of the last step.
pub(crate) struct Moment<'r, 'a> {
    pub(crate) state: State<'r, 'a, &'r [u32]>,
    pub(crate) lag: Fx,
}

const PLAIN_DISC: Coat = Coat::new(Shape::DISC, 0.0, Color::WHITE);
const PLAIN_BOX: Coat = Coat::new(Shape::SQUARE, 0.0, Color::WHITE);

/// What a kind with no coats is drawn as: about its hitbox.
fn plain_coat(kind: &BulletKind<'_>) -> Coat<'static> {
    let solid = kind.hitbox.solid;
    let is_round = solid.radius > Fx::ZERO;
    let size = ((solid.radius + solid.half.y) * 2).max(Fx::from_int(2));
    let length = ((solid.radius + solid.half.x + solid.axis.length()) * 2).max(Fx::from_int(2));
    let mut coat = if is_round && kind.laser.is_none() { PLAIN_DISC } else { PLAIN_BOX };
    (coat.size, coat.stretch) = (size, length / size);
    coat
}

impl Sprites for Moment<'_, '_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let mut single = [Sprite::EMPTY];
        let buffer = if buffer.is_empty() { &mut single } else { buffer };
        for (index, kind) in (0..).zip(self.state.rules.actor_kinds) {
            for coat in kind.coats {
                self.batches_of_actors(index, coat, view, buffer, visit);
            }
        }
        let mut is_present = [false; 256];
        self.state.bullets.column(TAG).iter().for_each(|&tag| is_present[Tag(tag).kind()] = true);
        for (index, kind) in self.state.rules.bullet_kinds.iter().enumerate() {
            if is_present[index] {
                for coat in kind.coats.unwrap_or(&[plain_coat(kind)]) {
                    self.batches_of(index, coat, view, buffer, visit);
                }
            }
        }
    }
}

impl Moment<'_, '_> {
    /// One coat of all the living actors of the kind at `index`.
    fn batches_of_actors(
        &self,
        index: u32,
        coat: &Coat<'_>,
        view: Rect,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        let view = view.grown((coat.size * coat.stretch + coat.size) * coat.look.shape.reach());
        let mut places = (self.state.actors().iter())
            .filter(|body| body.kind == index && body.is_alive())
            .map(|body| body.position - body.motion() * self.lag)
            .filter(|&place| view.contains(place));
        // Actors are few, so short batches cost little and spare the stack.
        let poses = [Pose::turned(coat.rotation).stretched(coat.stretch, Fx::ONE); 8];
        loop {
            let mut count = 0;
            for (sprite, position) in buffer.iter_mut().take(poses.len()).zip(&mut places) {
                *sprite = Sprite { position, size: coat.size, color: coat.color };
                count += 1;
            }
            if count == 0 {
                return;
            }
            let batch = Batch::new(coat.look, &buffer[..count]);
            visit(if poses[0] == Pose::UPRIGHT {
                batch
            } else {
                batch.with_poses(&poses[..count])
            });
        }
    }

    /// One coat of all the bullets of the kind at `index`.
    fn batches_of(
        &self,
        index: usize,
        coat: &Coat<'_>,
        view: Rect,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        let laser = self.state.rules.bullet_kinds[index].laser;
        let is_round = coat.look.shape.kind().is_round();
        let is_posed = !is_round || coat.stretch != Fx::ONE || laser.is_some();
        let longest = laser.map_or(coat.size * coat.stretch, |laser| laser.length);
        let view = view.grown((longest + coat.size) * coat.look.shape.reach());

        let mut poses = [Pose::UPRIGHT; BUFFER_LEN];
        let room = if is_posed { buffer.len().min(BUFFER_LEN) } else { buffer.len() };
        let mut flush = |sprites: &[Sprite], poses: &[Pose]| {
            let batch = Batch::new(coat.look, sprites);
            visit(if is_posed { batch.with_poses(&poses[..sprites.len()]) } else { batch });
        };
        let (bullets, mut count) = (&self.state.bullets, 0);
        for (at, &tag) in bullets.column(TAG).iter().enumerate() {
            if tag & (Tag::SPENT | 255) != index as u32 {
                continue;
            }
            let record = bullets.get(at);
            let lag = if record.tag.age() == 0 { Fx::ZERO } else { self.lag };
            let position = record.position - record.velocity * lag;
            if !view.contains(position) {
                continue;
            }
            buffer[count] = Sprite { position, size: coat.size, color: coat.color };
            if let Some(laser) = laser {
                poses[count] = self.beam(&record, laser.length, &mut buffer[count]);
            } else if is_posed {
                let turn = if record.speed < Fx::ZERO { Angle::LEFT } else { Angle::RIGHT };
                poses[count] = Pose::turned(record.heading + turn + coat.rotation)
                    .stretched(coat.stretch, Fx::ONE);
            }
            count += 1;
            if count == room {
                flush(&buffer[..count], &poses);
                count = 0;
            }
        }
        if count > 0 {
            flush(&buffer[..count], &poses);
        }
    }

    /// Turns a `sprite` at a laser's start into its beam: a thin, faint one while it is a warning.
    fn beam(&self, record: &BulletRecord, length: Fx, sprite: &mut Sprite) -> Pose {
        sprite.position += Vec2::polar(length / 2, record.heading);
        if Bullet::of(&self.state, *record).is_warning() {
            sprite.size /= 6;
            sprite.color = sprite.color.with_alpha(sprite.color.alpha() / 2);
        }
        Pose::turned(record.heading).stretched(length / sprite.size, Fx::ONE)
    }
}
