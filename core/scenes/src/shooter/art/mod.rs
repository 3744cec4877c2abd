//! The picture of a game, from back to front. Enemy bullets go over all but the ship's hitbox and
//! the heart of the boss.

mod backdrop;
mod brush;
pub(crate) mod coats;
mod craft;
mod hud;
mod model;
mod text;

use pyrotick::combat::{Actor, ActorKind, Power};
use pyrotick::{Angle, Batch, Color, Fx, Pose, Rect, Shape, Sprite, Sprites, Vec2};

use self::brush::{Brush, Time, faded, light, paint};
use self::model::{Part, Stance};
use self::text::Type;
use super::boss::PHASES;
use super::cast::{self, FOES, SHIELD, SHIELD_TIME, SHIP_RADIUS, WEAPON_TIME};
use super::progress::BLAST_TICKS;
use super::ship::SHIELD_RADIUS;
use super::waves::Badge;
use super::{FRAME, SECOND, Screen, Shooter};

pub(super) const SPACE: Color = Color::hex(0x05060f);

/// Where the ship's exhaust comes out.
pub(super) const NOZZLES: [Vec2; 2] = [Vec2::new(-20.0, -6.0), Vec2::new(-20.0, 6.0)];

struct Reward {
    kind: &'static ActorKind<'static>,
    power: Power,
    seconds: u32,
    name: &'static str,
    color: Color,
}

const fn reward(
    kind: &'static ActorKind<'_>,
    (power, seconds): (Power, u32),
    name: &'static str,
    rgb: u32,
) -> Reward {
    Reward { kind, power, seconds, name, color: Color::hex(rgb) }
}

const REWARDS: [Reward; 3] = [
    reward(&cast::LANES_BOX, (cast::LANES, WEAPON_TIME), "LANES", 0x58c8ff),
    reward(&cast::FAN_BOX, (cast::FAN, WEAPON_TIME), "FAN", 0xffd468),
    reward(&cast::SHIELD_BOX, (SHIELD, SHIELD_TIME), "SHIELD", 0x60f0b0),
];

const BOX: &[Part] = &[
    Part::glow(0xffffff, (0.0, 0.0), (90.0, 90.0)).sheer(120),
    Part::facet(0xffffff, (28.0, 0.0), (22.0, -4.0), (22.0, 4.0)).around(4, 150),
    Part::plate(0xffffff, (0.0, 0.0), (27.0, 27.0)),
];

const SIGHTS: &[Part] = &[Part::plate(0x80e0ff, (30.0, 0.0), (1.5, 13.0)).around(6, 200).shining()];

pub(super) struct Picture<'a, B: AsRef<[u32]> + AsMut<[u32]>> {
    pub(super) shooter: &'a Shooter<B>,
    pub(super) fraction: Fx,
    pub(super) caption: &'a str,
    /// Whether the title and the endings say which keys to press.
    pub(super) has_prompts: bool,
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Sprites for Picture<'_, B> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let (brush, game) = (&mut Brush { view, buffer, visit }, &self.shooter.game);
        let (time, stage) = (self.time(game.tick()), self.time(game.progress.stage_tick));
        let mut particles = self.shooter.particles().iter().map(|it| it.during_tick(self.fraction));

        brush.nebulae(time, stage);
        particles.by_ref().take(1).for_each(|stars| brush.sprites(&stars));
        brush.scenery(time, stage);
        if game.screen() == Screen::Playing {
            brush.announcements(stage);
        }
        let title = Fx::ONE - stage.ramp(0, SECOND / 3);
        if title > Fx::ZERO {
            brush.title(time, title);
            if self.has_prompts {
                brush.title_prompt(time, title);
            }
        }
        for foe in game.battle.actors().filter(|actor| actor.kind().team() == FOES) {
            let (parts, stance) = self.figure(&foe);
            brush.model(parts, stance);
        }
        particles.for_each(|effect| brush.sprites(&effect));
        self.blast(brush);
        brush.boss_health(game, self.fraction);
        self.rewards(brush, time);
        game.ship().inspect(|ship| self.ship(brush, ship));
        brush.sprites(&game.battle.during_tick(self.fraction));
        self.heart(brush);
        game.ship().inspect(|ship| self.hitbox(brush, ship));

        if let screen @ (Screen::GameOver | Screen::Victory) = game.screen() {
            let time = self.time(game.progress.screen_tick);
            brush.ending(game, screen == Screen::Victory, time, self.has_prompts);
        }
        brush.strip(game, time, self.caption);
        mask_surroundings(brush);
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Picture<'_, B> {
    fn time(&self, ticks: u32) -> Time {
        Time::during(ticks, self.fraction)
    }

    fn stance(&self, actor: &Actor<'_>) -> Stance {
        Stance::at(actor.position_during_tick(self.fraction), self.time(actor.age_ticks()))
    }

    /// The model of an enemy, and how it stands.
    fn figure(&self, foe: &Actor<'_>) -> (&'static [Part], Stance) {
        let (badge, mut stance) = (Badge::from_data(foe.data()), self.stance(foe));
        let is_steering = badge.wave().is_some_and(|wave| !wave.is_heavy());
        let way = foe.velocity();
        let heading = if is_steering && way != Vec2::ZERO { way.angle() } else { Angle::LEFT };
        // Mirrored, so that its lit side is still up.
        stance.pose = Pose::turned(heading).stretched(1, -1);
        if badge.hit_at != 0 && (foe.age_ticks() as u16).wrapping_sub(badge.hit_at) < 2 {
            stance.wash = Color::WHITE.with_alpha(if is_steering { 150 } else { 22 });
        }
        let Some(phase) = PHASES.iter().position(|phase| &phase.kind == foe.kind()) else {
            // It comes out of the dark while shots still pass through it.
            if foe.is_arriving() {
                stance.wash = faded(SPACE.with_alpha(150), Fx::ONE - stance.time.ramp(24, 24));
            }
            return (craft::model_of(foe.kind()), stance);
        };
        // Each phase opens from a bud, and the last burns white and closes.
        let closed = Fx::ONE - stance.time.ramp(0, 3 * SECOND / 2);
        let dying = foe.dying_progress().unwrap_or_default();
        let size = Fx::ONE - closed * closed * 3 / 4 - dying * dying * dying * 3 / 4;
        if dying > Fx::ZERO {
            stance.wash = faded(Color::WHITE, dying * dying);
        }
        (&craft::BLOOMS[phase % craft::BLOOMS.len()], stance.scaled(size, size))
    }

    /// The boss's bullets come out from under its heart, where no ship can be.
    fn heart(&self, brush: &mut Brush<'_>) {
        let game = &self.shooter.game;
        let boss = game.battle.actor(game.progress.boss);
        if let Some(boss) = boss.filter(|boss| boss.is_alive() && !boss.is_arriving()) {
            let (parts, stance) = self.figure(&boss);
            brush.model(&parts[craft::HEART..], stance);
        }
    }

    fn blast(&self, brush: &mut Brush<'_>) {
        let progress = &self.shooter.game.progress;
        if let Some(radius) = progress.blast_radius() {
            let color = faded(Color::hex(0x3868d8), Fx::from(progress.blast_ticks) / BLAST_TICKS);
            brush.dab(light(Shape::HALO), progress.blast_centre, radius * 2, color);
            brush.dab(light(Shape::HALO), progress.blast_centre, radius, faded(color, Fx::ONE / 2));
        }
    }

    fn rewards(&self, brush: &mut Brush<'_>, time: Time) {
        for actor in self.shooter.game.battle.actors() {
            if let Some(reward) = REWARDS.iter().find(|reward| reward.kind == actor.kind()) {
                // On a whole pixel, which keeps its letter sharp.
                let Vec2 { x, y } = actor.position_during_tick(self.fraction);
                let (x, y) = (x.round(), y.round());
                brush.model(BOX, Stance { wash: reward.color, ..Stance::at((x, y), time) });
                brush.dab(paint(Shape::SQUARE), (x, y).into(), 22, SPACE);
                brush.write_centred(Type::medium(Color::WHITE), (x, y), &reward.name[..1]);
            }
        }
    }

    fn ship(&self, brush: &mut Brush<'_>, ship: &Actor<'_>) {
        let (mut stance, lean) = (self.stance(ship), self.shooter.poise.lean);
        let shield_ticks = ship.power_ticks(SHIELD);
        if ship.is_invulnerable() && shield_ticks == 0 {
            stance.opacity = (stance.time.turn(20).sin() + 2) / 3;
        }
        stance.pose = Pose::turned(Angle::degrees(0.07) * (lean * 100).round());
        brush.model(craft::SHIP, stance.scaled(1, Fx::ONE - lean.abs() / 4));
        if shield_ticks > 0 {
            let flicker = stance.time.turn(if shield_ticks < 2 * SECOND { 20 } else { 90 }).sin();
            let color = faded(REWARDS[2].color, (flicker + 3) / 5);
            brush.dab(light(Shape::HALO), stance.place, 2 * SHIELD_RADIUS + 12, color);
        }
    }

    fn hitbox(&self, brush: &mut Brush<'_>, ship: &Actor<'_>) {
        let (stance, focus) = (self.stance(ship), self.shooter.poise.focus);
        let size = -focus + 2;
        brush.model(SIGHTS, Stance { opacity: focus, ..stance.scaled(size, size) });
        for (rim, rgb) in [(7, 0x0a0414), (4, 0xff2860), (0, 0xffffff)] {
            let color = faded(Color::hex(rgb), focus);
            brush.dab(paint(Shape::DISC), stance.place, 2 * SHIP_RADIUS + rim, color);
        }
    }
}

/// Hides what lies beside the frame, which a picture of another shape would show.
fn mask_surroundings(brush: &mut Brush<'_>) {
    let [width, height] = FRAME.map(|side| side as i32);
    for row in -2..=2 {
        for column in -2..=2 {
            let corner = Vec2::from((column * width, row * height));
            // They overlap away from the frame, so that no seam shows between them.
            let [left, top] = [column, row].map(|at| i32::from(at != 1));
            let [right, bottom] = [column, row].map(|at| i32::from(at != -1));
            if (row, column) != (0, 0) {
                let size = (width + left + right, height + top + bottom);
                brush.bar(corner - (left, top), size, SPACE);
            }
        }
    }
}
