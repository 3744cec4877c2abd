//! A player that looks about half a second ahead along each way that it could fly.

use pyrotick::combat::{Actor, Bullet};
use pyrotick::{Fx, Vec2};

use super::bullets::{BEAM, LARGEST_RADIUS, SUN};
use super::cast::{FLOOR, FOES, FORGE, LOOT, SHIP_RADIUS};
use super::ship::within_airspace;
use super::waves::Badge;
use super::{Controls, Game, SECOND, Screen};

const TITLE_TICKS: u32 = 3 * SECOND;
/// How far it looks, in ticks and in pixels.
const HORIZON: i32 = 26;
const SIGHT: i32 = 72;
/// The room that it likes to leave around a bullet.
const COMFORT: i32 = 8;
/// What a hit within a few ticks costs. It bombs if every way costs as much.
const DOOM: i32 = 8_000;

const HOME: Vec2 = Vec2::new(190.0, FLOOR as f64 / 2.0);

const STICKS: [[i8; 2]; 9] =
    [[0, 0], [0, -127], [0, 127], [-127, 0], [127, 0], [-90, -90], [-90, 90], [90, -90], [90, 90]];

/// One thing that it could do, and how bad that looks.
struct Choice {
    controls: Controls,
    /// It flies like this for that many ticks, and then rests.
    motion: Vec2,
    ticks: i32,
    danger: Fx,
}

impl Choice {
    fn way(&self) -> Vec2 {
        self.motion * self.ticks
    }
}

/// A circle that moves in a straight line, as seen from the ship.
struct Threat {
    place: Vec2,
    /// In pixels a tick.
    motion: Vec2,
    radius: i32,
    /// The direction of a beam that passes the ship, which is a line and not a circle.
    along: Vec2,
    /// A beam that does not burn yet can be crossed.
    is_harmless: bool,
}

impl Threat {
    fn circle(place: Vec2, velocity: Vec2, radius: i32) -> Self {
        Self { place, motion: velocity / SECOND, radius, along: Vec2::ZERO, is_harmless: false }
    }

    fn of_bullet(bullet: &Bullet<'_>, ship: Vec2) -> Self {
        let radius = if [&SUN, &BEAM].contains(&bullet.kind()) { LARGEST_RADIUS } else { 4 };
        let mut threat = Self::circle(bullet.position() - ship, bullet.velocity(), radius);
        if bullet.kind() == &BEAM {
            let along = Vec2::polar(1, bullet.direction());
            threat.along = if threat.place.dot(along) < Fx::ZERO { along } else { Vec2::ZERO };
            threat.is_harmless = bullet.age_ticks() < 3 * SECOND / 4;
            (threat.place, threat.motion) =
                (threat.across(threat.place), threat.across(threat.motion));
        }
        threat
    }

    fn of_foe(foe: &Actor<'_>, ship: Vec2) -> Self {
        let is_heavy = Badge::from_data(foe.data()).wave().is_none_or(|wave| wave.is_heavy());
        Self::circle(foe.position() - ship, foe.velocity(), if is_heavy { 90 } else { 26 })
    }

    /// The part of `way` that leads towards it or away.
    fn across(&self, way: Vec2) -> Vec2 {
        way - self.along * way.dot(self.along)
    }

    /// Whether any choice could bring the ship near it.
    fn is_in_sight(&self) -> bool {
        let [start, end] = [self.place, self.place + self.motion * HORIZON];
        let sight = Fx::from(SIGHT + self.radius);
        let is_near = |a: Fx, b: Fx| a.min(b) < sight && a.max(b) > -sight;
        is_near(start.x, end.x) && is_near(start.y, end.y)
    }

    fn danger(&self, choice: &Choice) -> Fx {
        let motion = self.across(choice.motion);
        let flying = self.pass(self.place, self.motion - motion, 1, choice.ticks);
        let resting =
            self.pass(self.place - motion * choice.ticks, self.motion, choice.ticks, HORIZON);
        flying.max(resting)
    }

    /// The nearer and the sooner it would pass between two ticks, the more.
    fn pass(&self, place: Vec2, motion: Vec2, first: i32, last: i32) -> Fx {
        let ticks = (-place.dot(motion) / motion.dot(motion)).clamp(first, last);
        let nearest = place + motion * ticks;
        let reach = self.radius + SHIP_RADIUS;
        if nearest.dot(nearest) >= (reach + COMFORT).pow(2) {
            return Fx::ZERO;
        }
        let gap = nearest.length() - reach;
        let unease = -gap + COMFORT;
        if self.is_harmless {
            return unease * unease / if last == HORIZON { 1 } else { 4 };
        }
        let doom = if gap < Fx::ZERO && ticks < 3 { DOOM } else { 0 };
        unease * unease * 30 / (ticks + 3) + doom
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Game<B> {
    /// What the pilot would do now. It has no memory, so it can take over any game.
    pub fn pilot(&self) -> Controls {
        match (self.screen(), self.ship()) {
            (Screen::Title, _) => Controls { fire: self.tick() >= TITLE_TICKS, ..Controls::NONE },
            (Screen::Playing, Some(ship)) => self.dodge(&ship),
            _ => Controls::NONE,
        }
    }

    fn dodge(&self, ship: &Actor<'_>) -> Controls {
        let place = ship.position();
        let (goal, wants_lances) = self.plan(place);
        let fire = self.foes().next().is_some();
        let mut choices: [Choice; 4 * STICKS.len()] = core::array::from_fn(|index| {
            let (stick, slow, ticks) = (STICKS[index / 4], index & 1 == 1, [3, 12][index >> 1 & 1]);
            let controls = Controls { stick, slow, fire, bomb: false };
            let motion = (within_airspace(place + controls.motion() * ticks) - place) / ticks;
            Choice { controls, motion, ticks, danger: Fx::ZERO }
        });
        let bullets = self.battle.bullets().filter(|bullet| bullet.kind().team() == FOES);
        let threats = (bullets.map(|bullet| Threat::of_bullet(&bullet, place)))
            .chain(self.foes().map(|foe| Threat::of_foe(&foe, place)));
        for threat in threats.filter(Threat::is_in_sight) {
            choices.iter_mut().for_each(|choice| choice.danger += threat.danger(choice));
        }

        let last = self.progress.controls();
        let cost = |choice: &&Choice| {
            let Vec2 { x, y } = place + choice.way() - goal;
            let habit = 4 * i32::from(choice.controls.stick != last.stick)
                + 3 * i32::from(choice.controls.slow != last.slow)
                + 5 * i32::from(choice.controls.slow != wants_lances);
            // Backing away from bullets ends at the edge, with nowhere left to go.
            let retreat = (-x - 30).max(Fx::ZERO) * (-x / 200);
            choice.danger + x.abs() / 4 + retreat + y.abs() / 2 + habit
        };
        let best = choices.iter().min_by_key(cost).unwrap_or(&choices[0]);
        let bomb = best.danger >= DOOM && !ship.is_invulnerable();
        Controls { bomb, ..best.controls }
    }

    fn foes(&self) -> impl Iterator<Item = Actor<'static>> {
        self.battle.actors().filter(|actor| actor.kind().team() == FOES && actor.is_alive())
    }

    /// Where it would like to be, and whether with lances.
    fn plan(&self, ship: Vec2) -> (Vec2, bool) {
        if let Some(reward) = self.battle.nearest_actor(LOOT, ship)
            && reward.position().x < 480
        {
            return (reward.position(), false);
        }
        let ahead = self.foes().filter(|foe| foe.position().x > ship.x + 80);
        let effort =
            |foe: &Actor<'_>| (foe.position().y - ship.y).abs() - foe.health().min(800) / 4;
        ahead.min_by_key(effort).map_or((HOME, false), |foe| {
            let y = foe.position().y.clamp(60, FLOOR - 60);
            (Vec2 { x: HOME.x, y }, foe.kind().race_number() == FORGE)
        })
    }
}
