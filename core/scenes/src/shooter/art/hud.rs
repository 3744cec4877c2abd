//! The strip under the field, the boss's health, and the words of each screen.

use pyrotick::{Color, Fx, Shape};

use super::brush::{Brush, Time, faded, light};
use super::craft::{BLOOMS, SHIP};
use super::model::{Part, Stance};
use super::text::Type;
use super::{REWARDS, SPACE};
use crate::shooter::boss::{ENTRANCE, PHASES};
use crate::shooter::cast::FLOOR;
use crate::shooter::game::ENDING_DEAF_TICKS;
use crate::shooter::waves::ACTS;
use crate::shooter::{FRAME, Game, SECOND};

const WIDTH: i32 = FRAME[0] as i32;
const MIDDLE: i32 = WIDTH / 2;
const STRIP: i32 = FRAME[1] as i32 - FLOOR;
/// The middle of the strip.
const LINE: i32 = FLOOR + STRIP / 2;

const WHITE: Color = Color::hex(0xeef2ff);
const GREY: Color = Color::hex(0x8790b8);
const GOLD: Color = Color::hex(0xffd468);
const PINK: Color = Color::hex(0xff4f9a);
const TRACK: Color = Color::hex(0x262b4a);
const LABEL: Type = Type::small(GREY);
const FIGURES: Type = Type::medium(WHITE);

const BOMB: &[Part] = &[
    Part::new(Shape::RING, 0xffd468, (0.0, 0.0), (17.0, 17.0)),
    Part::new(Shape::STAR, 0xffffff, (0.0, 0.0), (12.0, 12.0)).turned(-90.0),
];

/// What is announced as each act begins.
const HEADINGS: [(&str, &str, u32); ACTS.len()] = [
    ("THE HIVE", "BOLTS BURN THEM", 0x9be070),
    ("THE FORGE", "FLY SLOW: LANCES PIERCE THEM", 0xff8a40),
    ("THE PRISM", "SEEKERS SHATTER THEM", 0x9c8cff),
];

/// Rises to 1 at tick `start`, and has fallen to 0 again `length` ticks later.
fn showing(time: Time, start: u32, length: u32) -> Fx {
    const FADE: u32 = SECOND / 2;
    time.ramp(start, FADE) - time.ramp(start + length - FADE, FADE)
}

/// Between a half and 1.
fn pulse(time: Time) -> Fx {
    (time.turn(70).cos() + 3) / 4
}

impl Brush<'_> {
    pub(super) fn strip(
        &mut self,
        game: &Game<impl AsRef<[u32]> + AsMut<[u32]>>,
        time: Time,
        caption: &str,
    ) {
        self.bar((0, FLOOR), (WIDTH, STRIP), Color::hex(0x0c0e20));
        self.bar((0, FLOOR), (WIDTH, 1), Color::hex(0x3a4478));
        self.write(LABEL, (14, LINE), "SCORE");
        self.write(FIGURES, (62, LINE), format_args!("{:07}", game.score()));
        self.write(LABEL, (160, LINE), "GRAZE");
        self.write(FIGURES, (208, LINE), format_args!("{:04}", game.grazes()));
        for slot in 0..3 {
            let icon = |x: u32, count: u32| Stance {
                wash: if slot < count { Color::TRANSPARENT } else { TRACK },
                ..Stance::at((x, LINE), time)
            };
            let (ship, size) = (icon(290 + 28 * slot, game.lives()), Fx::new(0.42));
            self.model(&SHIP[1..], ship.scaled(size, size));
            self.model(BOMB, icon(388 + 22 * slot, game.bombs()));
        }
        for (x, reward) in (466..).step_by(76).zip(&REWARDS) {
            let ticks = game.ship().map_or(0, |ship| ship.power_ticks(reward.power));
            let color = if ticks > 0 { reward.color } else { Color::hex(0x3a4170) };
            self.write_centred(Type::small(color), (x + 32, LINE - 4), reward.name);
            self.gauge((x, LINE + 6), 64, Fx::from(ticks) / (reward.seconds * SECOND), color);
        }
        self.write_centred(Type::small(GOLD).faded(pulse(time)), (822, LINE), caption);
    }

    fn gauge(&mut self, corner: (i32, i32), width: i32, share: Fx, color: Color) {
        self.bar(corner, (width, 4), TRACK);
        self.bar(corner, (share * width, 4), color);
    }

    pub(super) fn boss_health(
        &mut self,
        game: &Game<impl AsRef<[u32]> + AsMut<[u32]>>,
        fraction: Fx,
    ) {
        let number = game.progress.phase as usize;
        let (Some(boss), Some(phase)) = (game.battle.actor(game.progress.boss), PHASES.get(number))
        else {
            return;
        };
        let filled = Time::during(boss.age_ticks(), fraction).ramp(0, 2 * SECOND);
        let health = Fx::from(boss.health()) / phase.health;
        self.bar((MIDDLE - 190, 6), (380, 34), SPACE.with_alpha(190));
        self.write(Type::small(WHITE), (MIDDLE - 180, 18), boss.kind().name());
        self.gauge((MIDDLE - 180, 29), 360, health.min(filled), PINK);
        for (x, left) in (0..).step_by(16).zip((0..PHASES.len()).rev()) {
            let color = if left >= number { PINK } else { TRACK };
            self.dab(light(Shape::FLOWER), (MIDDLE + 174 - x, 18).into(), 13, color);
        }
    }

    pub(super) fn announcements(&mut self, stage: Time) {
        for (start, (name, hint, rgb)) in ACTS.into_iter().zip(HEADINGS) {
            let share = showing(stage, start, 7 * SECOND / 2);
            if share > Fx::ZERO {
                let heading = Type::banner(3, WHITE, Color::hex(rgb));
                self.write_centred(heading.faded(share), (MIDDLE, 110), name);
                self.write_centred(Type::small(WHITE).faded(share), (MIDDLE, 146), hint);
            }
        }
        let share = showing(stage, ENTRANCE - 7 * SECOND / 2, 4 * SECOND);
        if share > Fx::ZERO {
            let alarm = Color::hex(0xff2848);
            self.band(194, 120, alarm, share);
            let heading = Type::banner(5, WHITE, alarm).faded(share * pulse(stage));
            self.write_centred(heading, (MIDDLE, 242), "WARNING");
            self.write_centred(
                Type::small(WHITE).faded(share),
                (MIDDLE, 290),
                "THE NIGHTBLOOM OPENS",
            );
        }
    }

    /// A dark band across the field, between two lines.
    fn band(&mut self, top: i32, height: i32, color: Color, share: Fx) {
        self.bar((0, top), (WIDTH, height), faded(SPACE.with_alpha(215), share));
        for y in [top, top + height] {
            self.bar((0, y), (WIDTH, 1), faded(color, share));
        }
    }

    pub(super) fn title(&mut self, time: Time, share: Fx) {
        let emblem = Stance { opacity: share, ..Stance::at((MIDDLE, 150), time) };
        self.model(&BLOOMS[0], emblem.scaled(Fx::new(-0.72), Fx::new(0.72)));
        self.write_centred(Type::banner(6, WHITE, PINK).faded(share), (MIDDLE, 312), "NIGHTBLOOM");
    }

    pub(super) fn title_prompt(&mut self, time: Time, share: Fx) {
        let prompt = Type::medium(GOLD).faded(share * pulse(time));
        self.write_centred(prompt, (MIDDLE, 380), "PRESS Z OR TOUCH TO PLAY");
        let keys = [("ARROWS", "MOVE"), ("Z", "FIRE"), ("X", "BOMB"), ("SHIFT", "SLOW")];
        for (x, (key, meaning)) in (MIDDLE - 135..).step_by(90).zip(keys) {
            self.write_centred(Type::small(WHITE).faded(share), (x, 418), key);
            self.write_centred(LABEL.faded(share), (x, 434), meaning);
        }
    }

    pub(super) fn ending(
        &mut self,
        game: &Game<impl AsRef<[u32]> + AsMut<[u32]>>,
        is_victory: bool,
        time: Time,
        has_prompt: bool,
    ) {
        let (heading, color) = if is_victory { ("VICTORY", GOLD) } else { ("GAME OVER", PINK) };
        let share = time.ramp(0, SECOND);
        self.band(134, 240, color, share);
        self.write_centred(Type::banner(6, WHITE, color).faded(share), (MIDDLE, 196), heading);
        let tally = [("SCORE", game.score()), ("GRAZE", game.grazes()), ("SHIPS", game.lives())];
        for (x, (label, count)) in (MIDDLE - 170..).step_by(170).zip(tally) {
            self.write_centred(LABEL.faded(share), (x, 260), label);
            self.write_centred(Type::banner(2, WHITE, WHITE).faded(share), (x, 286), count);
        }
        if has_prompt {
            let prompt = Type::medium(color).faded(time.ramp(ENDING_DEAF_TICKS, 1) * pulse(time));
            self.write_centred(prompt, (MIDDLE, 340), "PRESS Z OR TOUCH TO PLAY AGAIN");
        }
    }
}
