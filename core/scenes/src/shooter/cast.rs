//! The sides, the races and every kind of actor.

use pyrotick::combat::{ActorKind, Hitbox, Pattern, Power, Rules, Team};

use super::boss::PHASES;
use super::bullets::{
    self, BEAM, FLAKE, ICE_LEFT, ICE_RIGHT, PEARL, PETAL_LEFT, PETAL_RIGHT, RIVET, SLUG, SPORE,
    THORN,
};

pub(super) const HERO: Team = Team::new(0);
pub(super) const FOES: Team = Team::new(1);
pub(super) const LOOT: Team = Team::new(2);

/// Insects, which bolts burn.
pub(super) const HIVE: u8 = 0;
/// Machines, which lances pierce.
pub(super) const FORGE: u8 = 1;
/// Crystals, which seekers shatter.
pub(super) const PRISM: u8 = 2;
/// The boss's last phase, which has no weakness.
pub(super) const RADIANT: u8 = 3;

/// The height of the field. The HUD has the rest of the frame.
pub(super) const FLOOR: i32 = 508;

pub(super) const RULES: Rules<'_> = Rules::new(bullets::ALL, &ACTORS)
    .field(0.0, 0.0, super::FRAME[0] as f64, FLOOR as f64)
    .tick_rate(super::SECOND)
    .bullets(2_048)
    .piercing(64)
    .actors(64)
    .events(512);

const REGULARS: &[ActorKind<'_>] = &[
    SHIP,
    LANES_BOX,
    FAN_BOX,
    SHIELD_BOX,
    MOTH,
    WASP,
    QUEEN,
    DART,
    GUNSHIP,
    DREADNOUGHT,
    SHARD,
    GEODE,
];

const ACTORS: [ActorKind<'_>; REGULARS.len() + PHASES.len()] = {
    let (mut all, mut index) = ([SHIP; _], 0);
    while index < all.len() {
        all[index] = match index.checked_sub(REGULARS.len()) {
            Some(phase) => PHASES[phase].kind,
            None => REGULARS[index],
        };
        index += 1;
    }
    all
};

pub(super) const SHIP_RADIUS: i32 = 3;
pub(super) const SHIP: ActorKind<'_> = ActorKind::new("ship", HERO)
    .hitbox(Hitbox::circle(SHIP_RADIUS as f64))
    .graze(18.0)
    .margin(100.0);

pub(super) const LANES: Power = Power::new(0);
pub(super) const FAN: Power = Power::new(1);
pub(super) const SHIELD: Power = Power::new(2);

/// How long a box's power lasts, in seconds.
pub(super) const WEAPON_TIME: u32 = 20;
pub(super) const SHIELD_TIME: u32 = 9;

const fn reward(name: &'static str, power: Power, seconds: u32) -> ActorKind<'static> {
    ActorKind::new(name, LOOT)
        .hitbox(Hitbox::rectangle(64.0, 64.0))
        .picked_up_by(HERO)
        .grants(power, seconds as f64)
}

pub(super) const LANES_BOX: ActorKind<'_> = reward("lanes box", LANES, WEAPON_TIME);
pub(super) const FAN_BOX: ActorKind<'_> = reward("fan box", FAN, WEAPON_TIME);
pub(super) const SHIELD_BOX: ActorKind<'_> = reward("shield box", SHIELD, SHIELD_TIME);

pub(super) const fn foe(name: &'static str, race: u8, health: u32) -> ActorKind<'static> {
    ActorKind::new(name, FOES).race(race).health(health).rams(HERO, 1).arrival(0.8).margin(130.0)
}

pub(super) const MOTH: ActorKind<'_> = foe("moth", HIVE, 80)
    .hitbox(Hitbox::circle(17.0))
    .guns(&[Pattern::of(&SPORE).aimed(HERO).every(1.6).times(2)]);

pub(super) const WASP: ActorKind<'_> = foe("wasp", HIVE, 110)
    .hitbox(Hitbox::circle(18.0))
    .guns(&[Pattern::of(&THORN).fan(5, 13.0).aimed(HERO).every(0.15).times(3)]);

pub(super) const QUEEN: ActorKind<'_> =
    foe("queen", HIVE, 2_400).hitbox(Hitbox::circle(40.0)).arrival(1.0).guns(&[
        Pattern::of(&PETAL_LEFT).ring(14).every(0.12).times(4).repeat(1.8).spiral(3.0),
        Pattern::of(&PETAL_RIGHT).ring(14).delay(0.9).every(0.12).times(4).repeat(1.8).spiral(-3.0),
    ]);

pub(super) const DART: ActorKind<'_> = foe("dart", FORGE, 80)
    .hitbox(Hitbox::capsule(20.0, 0.0, 14.0))
    .guns(&[Pattern::of(&RIVET).stack(3, 22.0).aimed(HERO)]);

pub(super) const GUNSHIP: ActorKind<'_> =
    foe("gunship", FORGE, 750).hitbox(Hitbox::rectangle(72.0, 52.0)).guns(&[
        Pattern::of(&BEAM).direction(180.0).offset(-44.0, 0.0).delay(0.4).every(3.2).times(2),
        Pattern::of(&SLUG).fan(7, 15.0).aimed(HERO).every(0.3).times(2).repeat(1.8),
    ]);

const TURRET: Pattern<'_> =
    Pattern::of(&RIVET).fan(3, 24.0).parallel(2, 12.0).aimed(HERO).every(0.1).times(4).repeat(2.0);

pub(super) const DREADNOUGHT: ActorKind<'_> = foe("dreadnought", FORGE, 4_200)
    .hitboxes(&[
        Hitbox::capsule(120.0, 0.0, 26.0),
        Hitbox::rectangle(90.0, 124.0).offset(20.0, 0.0),
    ])
    .arrival(1.2)
    .guns(&[
        Pattern::of(&BEAM).fan(3, 20.0).direction(180.0).offset(-84.0, 0.0).delay(1.0).every(4.0),
        Pattern::of(&SLUG).ring(30).every(1.0).spiral(6.0),
        TURRET.offset(-20.0, -50.0),
        TURRET.offset(-20.0, 50.0).delay(1.0),
    ]);

pub(super) const SHARD: ActorKind<'_> = foe("shard", PRISM, 70)
    .hitbox(Hitbox::circle(17.0))
    .guns(&[Pattern::of(&PEARL).ring(10).aimed(HERO).delay(0.2)]);

pub(super) const GEODE: ActorKind<'_> =
    foe("geode", PRISM, 1_100).hitbox(Hitbox::circle(34.0)).arrival(1.0).guns(&[
        Pattern::of(&FLAKE).ring(6).stack(3, 16.0).aimed(HERO).delay(0.8).every(2.4),
        Pattern::of(&ICE_LEFT).ring(24).every(1.2),
        Pattern::of(&ICE_RIGHT).ring(24).every(1.2),
    ]);
