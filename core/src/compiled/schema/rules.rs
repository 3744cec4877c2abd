//! The rules of a battle.

use super::Records;
use super::prelude::*;
use crate::combat::limits::{self, ACTORS, OFFSET, ROOM, SHARE, SIDE, SIZE, SPEED, TIME};
use crate::combat::rules::{Form, Hitboxes, MAX_STAGES, Name, Rates, Spread, Weave};
use crate::combat::{
    ActorKind, AsRules, Blast, BulletKind, Coat, Hitbox, Pattern, Phase, Power, Rules, Team,
};
use crate::particles::Effect;
use crate::script::{Repertoire, Room, Script};
use crate::sprite::{Color, Shape};

pub(super) const RECORDS: Records = &[
    ("rules file", CompiledRules::FIELDS),
    ("rules", Rules::FIELDS),
    ("bullet", BulletKind::FIELDS),
    ("actor", ActorKind::FIELDS),
    ("pattern", Pattern::FIELDS),
    ("phase", Phase::FIELDS),
    ("rates", Rates::FIELDS),
    ("weave", Weave::FIELDS),
    ("blast", Blast::FIELDS),
    ("hitbox", Hitbox::FIELDS),
    ("coat", Coat::FIELDS),
];

/// Of the coats, guns, hitboxes or bonuses of a kind.
const GEAR: Allowed = ANY.up_to(16);

/// All of a rules file, from a [`Compiled`](crate::compiled::Compiled) one. It lends an
/// [`OwnedBattle`](crate::combat::OwnedBattle) its rules, and [`Scripts`](crate::script::Scripts) their patterns.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CompiledRules<'a> {
    /// The teams, kinds and patterns.
    pub rules: Rules<'a>,
    /// The BulletML of the actors.
    pub scripts: &'a [Script<'a>],
    /// The room for those.
    pub room: Room,
    /// The effects with their names, by the numbers that a battle asks for.
    pub effects: &'a [(&'a str, Effect<'a>)],
    /// What the battle is shown on.
    pub background: Color,
    /// The kind of actor that a viewer lets a person play, or nothing.
    pub player: &'a str,
}

impl<'a> CompiledRules<'a> {
    /// These rules, with nothing beside them.
    #[doc(hidden)]
    pub const fn new(rules: Rules<'a>) -> Self {
        let (room, background) = (Room::new(), Color::BLACK);
        Self { rules, scripts: &[], room, effects: &[], background, player: "" }
    }
}

impl AsRules for CompiledRules<'_> {
    fn as_rules(&self) -> Rules<'_> {
        self.rules
    }
}

impl Repertoire for CompiledRules<'_> {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        self.scripts.get(number).copied()
    }
}

record! {
    it: CompiledRules<'a> = Self::new(Rules::BLANK);
    1 => it.rules, ANY;
    2 => it.scripts, ANY.list(limits::KINDS);
    3 => it.room, ANY;
    4 => it.effects, ANY.up_to(64);
    5 => it.background, ANY;
    6 => it.player, ANY;
}

record! {
    it: Rules<'a> = Self::new(&[], &[]);
    1 => it.bullet_kinds, ANY.list(limits::KINDS);
    2 => it.actor_kinds, ANY.list(limits::KINDS);
    3 => it.team_names, ANY.up_to(8);
    4 => it.patterns, ANY.list(limits::KINDS);
    5 => it.bullets, count(ROOM);
    6 => it.actors, count(ACTORS);
    7 => it.events, count(ROOM);
    8 => it.piercing, count(ACTORS);
    9 => it.extras, count(ROOM);
    10 => it.hurts, count(ROOM);
    11 => it.lasers, count(ACTORS);
    12 => it.field, fixed(limits::PLACE);
    13 => it.tiles, ANY;
    14 => it.tile_coats, GEAR;
    15 => it.tick_rate, count(limits::TICK_RATE);
    then |reader| {
        *it = it.tile_coats(it.tile_coats).surveyed();
        reader.bullet_kinds = it.bullet_kinds;
    }
}

stored_as!(Team: u8 = Self::NONE, Self::to_bits, Self::from_bits, ANY);
stored_as!(Power: u32 = Self::new(0), Self::number, Self::new, between(0, Self::COUNT as i64 - 1));

record! {
    it: BulletKind<'a> = Self::named("", Team::new(0));
    1 => it.name.text, ANY;
    2 => it.team, ANY;
    3 => it.hits, ANY;
    4 => it.hitbox, ANY;
    5 => it.speed, fixed(SPEED);
    6 => it.damage, ANY;
    7 => it.bonuses, GEAR;
    8 => it.pierce, count(limits::PIERCE);
    9 => it.knockback, fixed(OFFSET);
    10 => it.rates, ANY;
    11 => it.phases, ANY.list(limits::PHASES);
    12 => it.weave, ANY;
    13 => it.steer_micros, micros(TIME);
    14 => it.life_micros, micros(TIME);
    15 => it.margin, fixed(limits::LENGTH);
    16 => it.bounces, ANY;
    17 => it.passes_walls, ANY;
    18 => it.split, ANY;
    19 => it.blast, ANY;
    20 => it.form, ANY;
    21 => it.laser.interval_micros, micros(TIME);
    22 => it.laser.growth, fixed(limits::GROWTH);
    23 => it.laser.is_anchored, ANY;
    24 => it.laser.turns_with_owner, ANY;
    25 => it.laser.stops_at_first, ANY;
    26 => it.is_upgradable, ANY;
    27 => it.is_cancellable, ANY;
    28 => it.coats, GEAR;
    29 => it.hit_effect, ANY;
    30 => it.wall_effect, ANY;
    31 => it.end_effect, ANY;
    then {
        it.name = Name::borrowed(it.name.text, it.name.lasting);
        *it = it.coats.map_or(*it, |coats| it.coats(coats)).phases(it.phases);
        require(it.team != Team::NONE && (it.laser.is_anchored || !it.laser.turns_with_owner))?;
        require(!it.is_beam() || it.life_micros.is_some())?;
    }
}

choice! {
    Form = Self::Shot;
    0 => Shot;
    1 => Beam { length: length, fixed(SIZE); warning_micros: warning, micros(TIME) };
    2 => Ribbon { tail_micros: tail, micros(limits::TAIL) };
}

record! {
    it: ActorKind<'a> = Self::named("", Team::new(0));
    1 => it.name.text, ANY;
    2 => it.team, ANY;
    3 => it.race, ANY;
    4 => it.health, ANY;
    5 => it.hitboxes, ANY;
    6 => it.graze, fixed(SIZE);
    7 => it.rams, ANY;
    8 => it.ram_damage, ANY;
    9 => it.is_ram_mutual, ANY;
    10 => it.knockback, fixed(OFFSET);
    11 => it.steadiness, fixed(SHARE);
    12 => it.takers, ANY;
    13 => it.grant, micros(TIME);
    14 => it.guns, GEAR;
    15 => it.script, ANY;
    16 => it.arrival_micros, micros(TIME);
    17 => it.waits_outside, ANY;
    18 => it.mercy_micros, micros(TIME);
    19 => it.dying_micros, micros(TIME);
    20 => it.life_micros, micros(TIME);
    21 => it.margin, fixed(limits::LENGTH);
    22 => it.is_confined, ANY;
    23 => it.passes_walls, ANY;
    24 => it.coats, GEAR;
    25 => it.hit_effect, ANY;
    26 => it.death_effect, ANY;
    then {
        it.name = Name::borrowed(it.name.text, it.name.lasting);
        require(it.team != Team::NONE)?;
    }
}

choice! {
    Hitboxes<'a> = Self::Several(&[]);
    0 => One { 0: hitbox, ANY };
    1 => Several { 0: hitboxes, GEAR };
}

record! {
    it: Hitbox = Self::circle(0.0);
    1 => it.solid.centre, fixed(OFFSET);
    2 => it.solid.half, between(0, fixed(SIDE).range[1] / 2);
    3 => it.solid.axis, between(fixed(OFFSET).range[0] / 2, fixed(OFFSET).range[1] / 2);
    4 => it.solid.radius, fixed(SIDE);
    then {
        let is_round = it.solid.axis != Vec2::ZERO || it.solid.radius != Fx::ZERO;
        require(!is_round || it.solid.half == Vec2::ZERO)?;
    }
}

record! {
    it: Pattern<'a> = Self::named("");
    1 => it.kind, ANY;
    2 => it.depth, between(0, MAX_STAGES as i64);
    3 => it.stages, ANY;
    4 => it.direction, ANY;
    5 => it.aimed_at, ANY;
    6 => it.spiral, ANY;
    7 => it.speed, fixed(SPEED);
    8 => it.offset, fixed(limits::PLACE);
    9 => it.delay_micros, micros(TIME);
    10 => it.every_micros, micros(TIME);
    11 => it.times, ANY;
    12 => it.repeat_micros, micros(TIME);
}
borrowed!(Pattern<'a>);

choice! {
    Spread = Self::Ring;
    0 => Ring;
    1 => Parallel { 0: spacing, fixed(limits::LENGTH) };
    2 => Fan { 0: half_step, ANY };
    3 => Random { 0: width, ANY };
    4 => Stack { 0: step, fixed(SPEED) };
}

record! {
    it: Phase = Self::after(0.0);
    1 => it.after_micros, micros(TIME);
    2 => it.speed, fixed(SPEED);
    3 => it.direction, ANY;
    4 => it.aimed_at, ANY;
    5 => it.turn, ANY;
    6 => it.rates, ANY;
    7 => it.becomes, ANY;
}

record! {
    it: Rates = Self::NONE;
    1 => it.acceleration, fixed(limits::ACCELERATION);
    2 => it.final_speed, fixed(SPEED);
    3 => it.curve, fixed(limits::TURN_RATE);
    4 => it.homing, fixed(limits::HOMING);
}

record! {
    it: Weave = Self { amplitude: Fx::ZERO, frequency: Fx::ZERO };
    1 => it.amplitude, fixed(limits::WEAVE);
    2 => it.frequency, fixed(limits::FREQUENCY);
}

record! {
    it: Blast = Self::new(0.0, 0);
    1 => it.radius, fixed(SIDE);
    2 => it.damage, ANY;
    3 => it.falloff, fixed(SHARE);
    4 => it.knockback, fixed(OFFSET);
}

/// In turns a second.
const MOST_SPIN: i64 = Fx::new(limits::TURN_RATE.max() / 360.0).to_bits() as i64;

record! {
    it: Coat<'a> = Self::new(Shape::DISC, 0.0, Color::WHITE);
    1 => it.look.shape, ANY;
    2 => it.look.blend, ANY;
    3 => it.size, fixed(SIZE);
    4 => it.stretch, fixed(limits::STRETCH);
    5 => it.rotation, ANY;
    6 => it.color, ANY;
    7 => it.is_upright, ANY;
    8 => it.animation.frame_rate, fixed(limits::FREQUENCY);
    9 => it.animation.spin, between(-MOST_SPIN, MOST_SPIN);
    10 => it.animation.pulse_depth, fixed(SHARE);
    11 => it.animation.pulse_rate, fixed(limits::FREQUENCY);
    12 => it.animation.fade_seconds, fixed(limits::TIME);
    13 => it.animation.flash_color, ANY;
    14 => it.animation.flash_seconds, fixed(limits::TIME);
    then {
        require(it.animation.frame_rate == Fx::ZERO || it.look.shape.as_texture().is_some())?;
    }
}
