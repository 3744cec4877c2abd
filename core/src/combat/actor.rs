use bytemuck::{Pod, Zeroable};

use super::state::{Pace, Serial, State, in_range};
use super::{ActorKind, Power};
use crate::limits::ticks;
use crate::math::{Fx, Vec2};
use crate::store::Block;

/// Names one actor. Once that has given its slot back, the name is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ActorId(pub(crate) Serial);

impl ActorId {
    /// The name of no actor, for a game's state to start with.
    pub const NOBODY: Self = Self(Serial::NOBODY);

    /// This name as a number, which is 0 for nobody.
    pub const fn to_bits(self) -> u32 {
        self.0.0
    }

    /// The name that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(Serial(bits))
    }
}

impl Default for ActorId {
    /// [`NOBODY`](Self::NOBODY).
    fn default() -> Self {
        Self::NOBODY
    }
}

/// The state of an actor. Its deadlines are ages.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    pub(super) serial: Serial,
    pub(super) kind: u32,
    pub(super) data: u32,
    pub(super) health: u32,
    /// What the next step takes from its health.
    pub(super) harm: u32,
    pub(crate) position: Vec2,
    /// Where its way through the next step begins, and where that through the last one did.
    pub(super) start: Vec2,
    pub(super) previous: Vec2,
    /// In pixels a tick.
    pub(super) velocity: Vec2,
    /// The steps that it has been through.
    pub(super) age: u32,
    /// [`Self::ON_ENTRY`] while it waits outside the field. Its guns count from this.
    pub(super) arrives_at: u32,
    pub(super) safe_until: u32,
    /// 0 while it lives.
    pub(super) gone_at: u32,
    pub(super) powers_until: [u32; Power::COUNT],
}

impl Body {
    /// An age that nobody reaches.
    pub(super) const ON_ENTRY: u32 = u32::MAX;

    pub(crate) fn is_alive(&self) -> bool {
        self.gone_at == 0
    }

    pub(crate) fn is_active(&self) -> bool {
        self.is_alive() && self.age >= self.arrives_at
    }

    pub(super) fn is_vulnerable(&self) -> bool {
        self.is_active() && self.age >= self.safe_until
    }

    /// Its age once the step that is running and `ticks` more have ended.
    pub(super) fn after_step(&self, ticks: u32) -> u32 {
        self.age.saturating_add(ticks).saturating_add(1)
    }

    /// How far it has moved in the step that is running, or else in the last.
    pub(super) fn motion(&self) -> Vec2 {
        self.start - self.previous
    }
}

/// A player, an enemy or a pickup, as it is now.
///
/// It is a copy. Changes count when they are made within
/// [`Battle::edit_actor`](super::Battle::edit_actor) or `edit_actors`.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    pub(super) body: Body,
    kind: &'a ActorKind<'a>,
    pace: Pace,
    pub(super) is_removed: bool,
}

impl<'a, B: Block> State<'_, 'a, B> {
    pub(super) fn actor(&self, index: usize) -> Actor<'a> {
        let body = self.bodies[index];
        Actor { body, kind: self.kind_of(&body), pace: self.pace(), is_removed: false }
    }
}

impl<'a> Actor<'a> {
    /// Its name.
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

    /// How many steps it has been through.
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

    /// Moves it. The next step collides it along the way.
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

    /// Hits it at the start of the next step, as a bomb would, if it can be hit then.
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
