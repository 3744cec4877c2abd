//! Shots, beams and curved lasers as sprites.

use super::painter::{Painter, Wearer};
use super::{Moment, Output};
use crate::combat::pool::{BulletRecord, Extra, TAG, Tag};
use crate::combat::rules::{Animation, BulletKind, Coat, Form, Scale, taper};
use crate::combat::step::flight::motion;
use crate::math::{Fx, Vec2};
use crate::sprite::{Color, Line, Pen, Pose, Shape, ShapeKind, Sprite};

const PLAIN_DISC: Coat = Coat::new(Shape::DISC, 0.0, Color::WHITE);
const PLAIN_BOX: Coat = Coat::new(Shape::SQUARE, 0.0, Color::WHITE);
const PLAIN_RIBBON: Coat = Coat::new(Shape::RIBBON, 0.0, Color::WHITE);

/// What a kind with no coats is drawn as: about its hitbox.
fn plain_coat(kind: &BulletKind<'_>) -> Coat<'static> {
    let solid = kind.hitbox.solid;
    let size = ((solid.radius + solid.half.y) * 2).max(Fx::from_int(2));
    let length = ((solid.radius + solid.half.x + solid.axis.length()) * 2).max(Fx::from_int(2));
    let mut coat = match kind.form {
        Form::Ribbon { .. } => PLAIN_RIBBON,
        Form::Shot if solid.radius > Fx::ZERO => PLAIN_DISC,
        _ => PLAIN_BOX,
    };
    (coat.size, coat.stretch) = (size, length / size);
    coat
}

impl Moment<'_, '_> {
    pub(super) fn draw_bullets(&self, output: &mut Output<'_, '_>) {
        let mut is_present = [false; 256];
        self.state.bullets.column(TAG).iter().for_each(|&tag| is_present[Tag(tag).kind()] = true);
        for (index, kind) in
            self.state.rules.bullet_kinds.iter().enumerate().filter(|(index, _)| is_present[*index])
        {
            let plan = &self.state.bullet_plans[index];
            let is_plain = !plan.is_general()
                && !plan.may_have_extra()
                && !self.state.annex.clocks.slowed().has(kind.team);
            for coat in kind.coats.unwrap_or(&[plain_coat(kind)]) {
                match kind.form {
                    Form::Beam { .. } => self.draw_beams(index, coat, output),
                    Form::Ribbon { .. } if coat.look.shape.kind() == ShapeKind::Ribbon => {
                        self.draw_ribbons(index, coat, output)
                    }
                    _ if is_plain && coat.animation == Animation::NONE && !coat.is_upright => {
                        self.draw_plain_shots(index, coat, output);
                    }
                    _ => self.draw_shots(index, coat, output),
                }
            }
        }
    }

    /// The live bullets of the kind at `index`.
    #[inline(always)]
    fn of_kind(&self, index: usize) -> impl Iterator<Item = BulletRecord> {
        let tags = self.state.bullets.column(TAG).iter().enumerate();
        tags.filter(move |(_, tag)| **tag & (Tag::SPENT | 255) == index as u32)
            .map(|(at, _)| self.state.bullets.get(at))
    }

    fn draw_plain_shots(&self, index: usize, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let mut painter = Painter::new(coat, output);
        let is_round = painter.is_round();
        for record in self.of_kind(index) {
            let lag = if record.tag.age() == 0 { Fx::ZERO } else { self.lag };
            let position = record.position - record.velocity * lag;
            if painter.sees(position, Scale::ONE) {
                let pose = (!is_round).then(|| painter.pose(record.travel()));
                painter.push(Sprite { position, size: coat.size, color: coat.color }, pose);
            }
        }
        painter.flush();
    }

    #[inline]
    fn wearer(&self, record: &BulletRecord, extra: &Extra, coat: &Coat<'_>) -> Wearer {
        let (age, team) = (record.tag.age(), self.state.rules.bullet_kinds[record.tag.kind()].team);
        let has_moved = age > 0 && extra.stopped == 0 && self.lag > Fx::ZERO;
        let detour = if extra.last_wall == age { extra.detour } else { Vec2::ZERO };
        let way = if has_moved {
            motion(&self.state, record, extra, age - 1) + detour
        } else {
            Vec2::ZERO
        };
        Wearer {
            facing: record.travel(),
            scale: extra.upgrade.scale,
            tint: extra.upgrade.tint,
            age: if coat.animation == Animation::NONE { 0 } else { self.age(age.into(), team) },
            ..Wearer::at(record.position - way * self.lag)
        }
    }

    fn draw_shots(&self, index: usize, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let mut painter = Painter::new(coat, output);
        let turns = !painter.is_round() && !coat.is_upright;
        let mut cursor = 0;
        for record in self.of_kind(index) {
            let extra = self.state.next_extra(&record, &mut cursor);
            let wearer = self.wearer(&record, &extra, coat);
            if extra.stopped == 0 && painter.sees(wearer.position, wearer.scale) {
                let pose = (!painter.is_round()).then(|| painter.animated_pose(&wearer));
                painter
                    .push(wearer.sprite(coat), pose.filter(|pose| turns || *pose != Pose::UPRIGHT));
            }
        }
        painter.flush();
    }

    /// A beam is thin and faint while it is a warning.
    fn draw_beams(&self, index: usize, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let (view, mut painter) = (output.view, Painter::new(coat, output));
        for record in self.of_kind(index) {
            let extra = self.state.extra(&record);
            let (wearer, length) =
                (self.wearer(&record, &extra, coat), self.state.beam_reach(&record, &extra));
            let mut sprite = wearer.sprite(coat);
            if !view
                .grown((length + sprite.size) * coat.look.shape.reach())
                .contains(sprite.position)
            {
                continue;
            }
            sprite.position += Vec2::polar(length / 2, record.heading);
            if self.state.bullet_plans[index].is_warning(record.tag.age()) {
                (sprite.size, sprite.color) =
                    (sprite.size / 6, sprite.color.with_alpha(sprite.color.alpha() / 2));
            }
            let pose = Pose::turned(record.heading).stretched(length / sprite.size, Fx::ONE);
            painter.push(sprite, Some(Pose { frame: wearer.frame(coat), ..pose }));
        }
        painter.flush();
    }

    fn draw_ribbons(&self, index: usize, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let mut pen = Pen::new(coat.look.blend, output.view, output.buffer, output.visit);
        for record in self.of_kind(index) {
            let (head, path) = (
                self.wearer(&record, &self.state.extra(&record), coat).sprite(coat),
                self.state.path(&record),
            );
            let point = |index: usize, position| Sprite {
                position,
                size: head.size * taper(index.into(), path.len()),
                ..head
            };
            let mut line = Line::starting_at(point(0, head.position));
            (1..)
                .zip(path)
                .for_each(|(index, &position)| pen.draw_to(&mut line, point(index, position)));
            pen.end(line);
        }
        pen.flush();
    }
}
