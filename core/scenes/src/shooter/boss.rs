//! The boss. Each phase is a kind of actor, which takes the place of the one before.

use pyrotick::combat::{Actor, ActorKind, Hitbox, Pattern};
use pyrotick::script::{Room, Script};
use pyrotick::{Angle, Fx, Vec2};

use super::SECOND;
use super::bullets::{
    BEAM, FLAKE, ICE_LEFT, ICE_RIGHT, LOTUS, NOVA, PEARL, PETAL_LEFT, PETAL_RIGHT, RIVET, SLUG,
    SUN, THORN,
};
use super::cast::{FAN_BOX, FLOOR, FORGE, HERO, HIVE, LANES_BOX, PRISM, RADIANT, foe};
use crate::patterns;

/// The tick of the stage at which the boss comes.
pub(super) const ENTRANCE: u32 = 108 * SECOND;
pub(super) const GATE: Vec2 = Vec2::new(1_120.0, FLOOR as f64 / 2.0);
const THRONE: Vec2 = Vec2::new(740.0, FLOOR as f64 / 2.0);

/// The BulletML patterns, and what `pyrotick check` says that they need, rounded up.
pub(super) const SCRIPTS: &[Script<'_>] = &[Script::new(patterns::LOTUS, &LOTUS)];
pub(super) const SCRIPT_ROOM: Room = Room::new().scripts(768).shooters(1).depth(12);

#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub(super) kind: ActorKind<'static>,
    pub(super) health: u32,
    /// How far it drifts up and down, in pixels.
    sway: i32,
    /// What it leaves behind when it is beaten.
    pub(super) reward: Option<&'static ActorKind<'static>>,
    /// The one of [`SCRIPTS`] that it runs again and again, beside its guns.
    pub(super) script: Option<usize>,
}

impl Phase {
    const fn new(name: &'static str, race: u8, health: u32, guns: &'static [Pattern<'_>]) -> Self {
        let kind = foe(name, race, health).hitbox(Hitbox::circle(58.0)).arrival(2.0).guns(guns);
        Self { kind, health, sway: 0, reward: None, script: None }
    }

    const fn running(self, script: usize) -> Self {
        Self { script: Some(script), ..self }
    }

    const fn swaying(self, sway: i32) -> Self {
        Self { sway, ..self }
    }

    const fn dropping(self, reward: &'static ActorKind<'_>) -> Self {
        Self { reward: Some(reward), ..self }
    }

    /// Lets it be outlasted, for no points.
    const fn timed(self) -> Self {
        Self { kind: self.kind.life(40.0), ..self }
    }

    const fn last(self) -> Self {
        Self { kind: self.kind.dying(3.0), ..self }
    }

    pub(super) fn steer(&self, boss: &mut Actor<'_>) {
        let swing = Angle::degrees(0.8) * boss.age_ticks() as i32;
        let goal = THRONE + (0, swing.sin() * self.sway);
        boss.move_to(boss.position().lerp(goal, Fx::ONE / 32));
    }
}

pub(super) const PHASES: &[Phase] = &[
    Phase::new("PETAL STORM", HIVE, 7_400, PETAL_STORM).swaying(24).timed(),
    Phase::new("IRON CROWN", FORGE, 6_200, IRON_CROWN).dropping(&FAN_BOX).timed(),
    Phase::new("WINTER GARDEN", PRISM, 5_600, WINTER_GARDEN).swaying(40).timed(),
    Phase::new("NIGHT LOTUS", HIVE, 8_400, NIGHT_LOTUS).running(0).dropping(&LANES_BOX).timed(),
    Phase::new("SUPERNOVA", RADIANT, 7_000, SUPERNOVA).swaying(16).last(),
];

/// Two spirals that turn against each other, and cross in the outlines of petals.
const PETAL_STORM: &[Pattern<'_>] = &[
    Pattern::of(&PETAL_LEFT).ring(9).every(0.1).spiral(3.4),
    Pattern::of(&PETAL_RIGHT).ring(9).every(0.1).spiral(-3.4),
    Pattern::of(&THORN).fan(5, 9.0).stack(3, 18.0).aimed(HERO).delay(2.0).every(2.5),
];

/// Spokes of light, with the teeth of a gear between them.
const IRON_CROWN: &[Pattern<'_>] = &[
    Pattern::of(&BEAM).ring(14).delay(0.5).every(3.0).spiral(9.0),
    Pattern::of(&RIVET).ring(12).parallel(7, 13.0).speed(135.0).every(0.6).spiral(15.0),
    Pattern::of(&SLUG).ring(6).speed(105.0).every(0.15).spiral(-7.0),
];

/// Six-armed crystals that grow through a lattice.
const WINTER_GARDEN: &[Pattern<'_>] = &[
    Pattern::of(&ICE_LEFT).ring(36).every(0.55).spiral(5.0),
    Pattern::of(&ICE_RIGHT).ring(36).every(0.55).spiral(5.0),
    Pattern::of(&FLAKE).ring(6).stack(5, 14.0).speed(90.0).every(1.65).spiral(30.0),
    Pattern::of(&PEARL).ring(6).fan(2, 9.0).stack(3, 14.0).speed(97.0).every(1.65).spiral(30.0),
];

/// Its flowers are a script's. This only keeps the ship from resting between their petals.
const NIGHT_LOTUS: &[Pattern<'_>] =
    &[Pattern::of(&THORN).stack(4, 18.0).aimed(HERO).delay(1.5).every(1.65)];

/// A galaxy with arms of six colours.
const SUPERNOVA: &[Pattern<'_>] = &[
    arm(0),
    arm(1),
    arm(2),
    arm(3),
    arm(4),
    arm(5),
    Pattern::of(&SUN).ring(16).aimed(HERO).delay(2.0).every(2.2),
];

const fn arm(color: usize) -> Pattern<'static> {
    let stars = Pattern::of(&NOVA[color]);
    stars.ring(3).direction(20.0 * color as f64).every(0.1).times(10).repeat(1.3).spiral(-2.6)
}
