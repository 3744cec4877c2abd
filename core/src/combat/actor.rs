//! An actor, as a game sees it.

use crate::combat::pool::{ActorId, Body, Pace, State, in_range};
use crate::combat::rules::{ActorKind, Power, Scale, Tint, Upgrade};
use crate::limits::ticks;
use crate::math::{Angle, Fx, Vec2};
use crate::sprite::Color;
use crate::store::Block;

/// A player, an enemy or a pickup, as it is now.
///
/// It is a copy. Changes count when they are made within
/// [`Battle::edit_actor`](crate::combat::Battle::edit_actor) or `edit_actors`.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    pub(crate) body: Body,
    kind: &'a ActorKind<'a>,
    pace: Pace,
    pub(crate) is_removed: bool,
}

impl<'a> Actor<'a> {
    pub(crate) fn of(state: &State<'_, 'a, impl Block>, index: usize) -> Self {
        let body = state.bodies[index];
        Self { body, kind: state.kind_of(&body), pace: state.pace(), is_removed: false }
    }

    /// Its handle.
    pub fn id(&self) -> ActorId {
        ActorId(self.body.serial)
    }

    /// Its kind.
    pub fn kind(&self) -> &'a ActorKind<'a> {
        self.kind
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.body.position
    }

    /// Where it was `fraction` of the way through the last step, to draw it between steps.
    pub fn position_during_tick(&self, fraction: impl Into<Fx>) -> Vec2 {
        self.body.previous.lerp(self.body.start, fraction.into().clamp(Fx::ZERO, Fx::ONE))
    }

    /// The velocity that it was given, in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.body.velocity * self.pace.0
    }

    /// What is left of its health.
    pub fn health(&self) -> u32 {
        self.body.health
    }

    /// The game's own number on it.
    pub fn data(&self) -> u32 {
        self.body.data
    }

    /// How many ticks of its team's time it has been through.
    pub fn age_ticks(&self) -> u32 {
        self.body.age
    }

    /// Whether it is still in its [`arrival`](ActorKind::arrival).
    pub fn is_arriving(&self) -> bool {
        self.body.age < self.body.arrives_at
    }

    /// Whether it has not been killed.
    pub fn is_alive(&self) -> bool {
        self.body.is_alive()
    }

    /// If it has been killed, how far through its [`dying`](ActorKind::dying) it is, from 0 up to 1.
    pub fn dying_progress(&self) -> Option<Fx> {
        let all = u64::from(ticks(self.kind.dying_micros, self.pace.0).max(1));
        let left = u64::from(self.body.gone_at.checked_sub(self.body.age.max(1))?).min(all);
        Some(Fx::from_bits((((all - left) << 16) / all) as i32))
    }

    /// Whether the next step cannot hurt it, because of a hit or
    /// [`make_invulnerable`](Self::make_invulnerable).
    pub fn is_invulnerable(&self) -> bool {
        self.body.age < self.body.safe_until
    }

    /// Whether it is under `power`.
    pub fn has_power(&self, power: Power) -> bool {
        self.power_ticks(power) > 0
    }

    /// In how many steps `power` ends.
    pub fn power_ticks(&self, power: Power) -> u32 {
        let until = self.body.powers_until.get(power.0 as usize);
        until.map_or(0, |until| until.saturating_sub(self.body.age))
    }

    /// The way that it faces, which is to the right at first.
    pub fn facing(&self) -> Angle {
        self.body.extra.facing
    }

    /// Its size over its kind's.
    pub fn scale(&self) -> Fx {
        self.body.extra.scale.get()
    }

    /// What its coats are multiplied by, which is white at first.
    pub fn tint(&self) -> Color {
        self.body.extra.tint.get()
    }

    /// The upgrade of its shots.
    pub fn upgrade(&self) -> Upgrade {
        self.body.extra.upgrade
    }

    /// Turns it, with its hitboxes, its coats and what it fires.
    pub fn set_facing(&mut self, direction: Angle) {
        self.body.extra.facing = direction;
    }

    /// Multiplies its hitboxes and coats by this, from 0 to 16.
    pub fn set_scale(&mut self, factor: impl Into<Fx>) {
        self.body.extra.scale = Scale::new(factor.into());
    }

    /// Multiplies the colours of its coats by this.
    pub fn set_tint(&mut self, color: Color) {
        self.body.extra.tint = Tint::new(color);
    }

    /// Gives this upgrade to each [upgradable](crate::combat::BulletKind::upgradable) bullet that it fires
    /// from now on, by its guns, its scripts or the game.
    pub fn set_upgrade(&mut self, upgrade: Upgrade) {
        self.body.extra.upgrade = upgrade.limited();
    }

    /// Pushes it this far in all, in px, on top of its own motion: two thirds of that in the first eighth of
    /// a second. Walls stop it, and its kind's [`steadiness`](ActorKind::steadiness) lessens it.
    pub fn knock_back(&mut self, way: impl Into<Vec2>) {
        self.body.knock_back(self.kind, way.into());
    }

    /// Moves it. The next step collides it along the way, and slides it along any walls.
    pub fn move_to(&mut self, position: impl Into<Vec2>) {
        self.body.position = in_range(position.into());
    }

    /// Puts it somewhere else, meeting nothing on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.move_to(position);
        (self.body.start, self.body.previous) = (self.body.position, self.body.position);
    }

    /// Makes every step move it at this many px/s.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        self.body.velocity = self.pace.velocity_per_tick(velocity.into());
    }

    /// Sets its health. This neither kills nor revives.
    pub fn set_health(&mut self, health: u32) {
        self.body.health = health;
    }

    /// Puts a number of the game's own on it, which its events carry.
    pub fn set_data(&mut self, data: u32) {
        self.body.data = data;
    }

    /// Hits it at the start of the next step, as a bomb would, if it can be hit then. All such damage
    /// comes as one hit by nobody: [`Battle::hurt`](crate::combat::Battle::hurt) makes each its own.
    pub fn hurt(&mut self, damage: u32) {
        self.body.harm = self.body.harm.saturating_add(damage);
    }

    /// Makes shots pass through it, and rams cost it nothing, for this long from now.
    pub fn make_invulnerable(&mut self, seconds: impl Into<Fx>) {
        self.body.safe_until = self.deadline(seconds.into());
    }

    /// Puts it under `power` for this long from now. 0 ends it, with no event.
    pub fn grant(&mut self, power: Power, seconds: impl Into<Fx>) {
        let deadline = self.deadline(seconds.into());
        if let Some(until) = self.body.powers_until.get_mut(power.0 as usize) {
            *until = deadline;
        }
    }

    /// Starts the timers of its guns anew, as after a change of phase.
    pub fn restart_guns(&mut self) {
        self.body.arrives_at = self.body.arrives_at.max(self.body.age);
    }

    /// Gives its slot back at once, with no event.
    pub fn remove(&mut self) {
        self.is_removed = true;
    }

    fn deadline(&self, seconds: Fx) -> u32 {
        self.body.age.saturating_add(self.pace.ticks(seconds))
    }
}
