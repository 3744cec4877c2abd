//! The player's ship: flying, firing, bombing and being lost.

use pyrotick::combat::{Actor, Pattern};
use pyrotick::{Fx, Rect, Vec2};

use super::bullets::{BOLT, LANCE, SEEKER, SPARK};
use super::cast::{FAN, FLOOR, FOES, LANES, SHIELD, SHIP};
use super::game::{Cue, Cues};
use super::progress::{BLAST_TICKS, Progress};
use super::{Controls, FRAME, Game, SECOND, Screen};

/// Where the ship's centre can go.
const AIRSPACE: Rect = Rect::new(24.0, 18.0, FRAME[0] as f64 - 24.0, FLOOR as f64 - 18.0);
const HANGAR: Vec2 = Vec2::new(-60.0, FLOOR as f64 / 2.0);
/// A new ship flies in by itself for this long.
const LAUNCH_TICKS: u32 = 30;

pub(super) const SHIELD_RADIUS: i32 = 38;

/// What each enemy within a blast takes on every tick.
const BLAST_DAMAGE: u32 = 9;

const fn gun(pattern: Pattern<'static>) -> Pattern<'static> {
    pattern.offset(20.0, 0.0).every(5.0 / SECOND as f64)
}

/// The main gun: at full speed and slow, each without and with more lanes.
const GUNS: [[Pattern<'_>; 2]; 2] = [
    [gun(Pattern::of(&BOLT).parallel(2, 16.0)), gun(Pattern::of(&BOLT).parallel(4, 14.0))],
    [gun(Pattern::of(&LANCE).parallel(2, 7.0)), gun(Pattern::of(&LANCE).parallel(4, 7.0))],
];
const SPARKS: Pattern<'_> = gun(Pattern::of(&SPARK).fan(4, 11.0)).every(0.13);
const SEEKERS: Pattern<'_> = Pattern::of(&SEEKER).fan(2, 110.0).every(0.33);

/// `place`, or the nearest to it that the ship can be.
pub(super) fn within_airspace(place: Vec2) -> Vec2 {
    let Rect { min, max } = AIRSPACE;
    Vec2 { x: place.x.clamp(min.x, max.x), y: place.y.clamp(min.y, max.y) }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Game<B> {
    /// The ship, unless it has been lost.
    ///
    /// No part of the API: only Pyrotick's own crates may use it.
    #[doc(hidden)]
    pub fn ship(&self) -> Option<Actor<'static>> {
        self.battle.actor(self.progress.ship)
    }

    pub(super) fn ship_position(&self) -> Option<Vec2> {
        self.ship().map(|ship| ship.position())
    }

    pub(super) fn launch_ship(&mut self) {
        if let Some(ship) = self.battle.spawn(&SHIP, HANGAR) {
            self.progress.ship = ship;
        }
    }

    pub(super) fn fly_ship(&mut self, controls: Controls, cues: Cues<'_>) {
        self.spread_blast(cues);
        let Some(ship) = self.ship() else { return self.await_ship() };
        let (id, place) = (ship.id(), ship.position());
        let goal = match LAUNCH_TICKS.checked_sub(ship.age_ticks()) {
            Some(ticks_left) => place + (Fx::from(ticks_left) * 2 / 5, 0),
            None => within_airspace(place + controls.motion()),
        };
        self.battle.edit_actor(id, |ship| ship.move_to(goal));
        if self.screen() != Screen::Playing {
            return;
        }
        if ship.has_power(SHIELD) {
            self.protect_ship(Fx::ONE / 2);
            self.cancel_around(goal, SHIELD_RADIUS.into(), cues);
        }
        // The key that ends the title does not cost a bomb.
        let Progress { bombs, blast_ticks, screen_tick, .. } = self.progress;
        let is_bomb_ready = bombs > 0 && blast_ticks == 0 && screen_tick > 0;
        if controls.bomb && !self.progress.controls().bomb && is_bomb_ready {
            self.progress.bombs -= 1;
            (self.progress.blast_ticks, self.progress.blast_centre) = (BLAST_TICKS, place);
            self.protect_ship(2.into());
        }
        self.pull_trigger(&ship, controls);
    }

    fn pull_trigger(&mut self, ship: &Actor<'_>, controls: Controls) {
        // A tap fires for as long as the slowest gun takes, so tapping is no faster than holding.
        let tick = self.progress.trigger_ticks;
        if !controls.fire && tick.is_multiple_of(SECOND / 3) {
            self.progress.trigger_ticks = 0;
            return;
        }
        let main = &GUNS[usize::from(controls.slow)][usize::from(ship.has_power(LANES))];
        for gun in [main, &SEEKERS].into_iter().chain(ship.has_power(FAN).then_some(&SPARKS)) {
            self.battle.fire_timed(gun, ship.id(), tick);
        }
        self.progress.trigger_ticks = tick.wrapping_add(1);
    }

    fn spread_blast(&mut self, cues: Cues<'_>) {
        self.progress.blast_ticks = self.progress.blast_ticks.saturating_sub(1);
        let Some(radius) = self.progress.blast_radius() else { return };
        let centre = self.progress.blast_centre;
        self.cancel_around(centre, radius, cues);
        self.battle.edit_actors(|actor| {
            if actor.kind().team() == FOES && (actor.position() - centre).length() < radius {
                actor.hurt(BLAST_DAMAGE);
            }
        });
    }

    fn cancel_around(&mut self, centre: Vec2, radius: Fx, cues: Cues<'_>) {
        self.battle.cancel_in_circle(FOES, centre, radius, |shot| cues(Cue::Cancel, shot.position));
    }

    fn protect_ship(&mut self, seconds: Fx) {
        self.battle.edit_actor(self.progress.ship, |ship| ship.make_invulnerable(seconds));
    }

    pub(super) fn lose_ship(&mut self, place: Vec2, cues: Cues<'_>) {
        cues(Cue::Wreck, place);
        self.cancel_around(place, 220.into(), cues);
        self.progress.lives = self.progress.lives.saturating_sub(1);
        self.progress.wreck_ticks = SECOND;
    }

    fn await_ship(&mut self) {
        self.progress.wreck_ticks = self.progress.wreck_ticks.saturating_sub(1);
        if self.progress.wreck_ticks > 0 || self.screen() != Screen::Playing {
            return;
        }
        if self.progress.lives == 0 {
            return self.progress.show(Screen::GameOver);
        }
        self.launch_ship();
        self.protect_ship(3.into());
        self.progress.bombs = self.progress.bombs.max(2);
    }
}
