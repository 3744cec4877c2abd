//! Arena, a small twin-stick game. Its rules, looks and effects are the file `rules/arena.toml`, and all that
//! is here is what the game decides: how things steer, what a wave holds, and what a gift does.
//!
//! ```
//! use pyrotick_scenes::arena::Arena;
//!
//! let mut arena = Arena::new(|words| vec![0; words])?;
//! for _ in 0..600 {
//!     arena.step(arena.pilot());
//! }
//! assert!(arena.progress().score > 0);
//! # Ok::<(), pyrotick::Error>(())
//! ```

use bytemuck::{Pod, Zeroable};
use pyrotick::combat::{Actor, ActorId, ActorKind, Battle, Blast, Event, Pattern, Power, Team};
use pyrotick::{
    Angle, Color, Effect, Error, Fx, ParticleSet, Particles, SnapshotError, Sprites, Vec2, World,
};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/arena.rs"));
}
pub use self::generated::arena_rules::{BACKGROUND, RULES};
use self::generated::arena_rules::{EFFECTS, NOVA_EFFECT};

/// The text of its rules file.
pub const TOML: &str = include_str!("../rules/arena.toml");

const FOES: Team = RULES.team("foes").unwrap();
const SHIP: &ActorKind = RULES.actor_kind("ship").unwrap();
const GIFT: &ActorKind = RULES.actor_kind("gift").unwrap();
const CHASER: &ActorKind = RULES.actor_kind("chaser").unwrap();
const MINER: &ActorKind = RULES.actor_kind("miner").unwrap();
const CHARMER: &ActorKind = RULES.actor_kind("charmer").unwrap();
const LANCE: &Pattern = RULES.pattern("lance").unwrap();
const GUNS: [&Pattern; 3] = [
    RULES.pattern("single").unwrap(),
    RULES.pattern("twin").unwrap(),
    RULES.pattern("triple").unwrap(),
];

const BOMB: Blast = Blast::new(260.0, 16).falloff(0.7).knockback(190.0);
/// The ship is under this while its bomb slows the foes.
const SLOW_MOTION: Power = Power::new(0);

/// The colours of the gifts of more lanes, damage, size, pierce and repair. A gift's data is its index here.
const GIFTS: [u32; 5] = [0xffffff, 0x8fb8ff, 0xd0a8ff, 0x90f4ff, 0xfff080];

const CENTRE: Vec2 = Vec2::new(480.0, 270.0);

/// All that a player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// The way to fly. A length of 1 or more is full speed.
    pub stick: Vec2,
    /// The way to face. With none, the ship faces the nearest foe that it can see.
    pub aim: Option<Angle>,
    /// Fires while it is held.
    pub fire: bool,
    /// Flies slowly, and fires the lance in place of bolts.
    pub lance: bool,
    /// Sets off a bomb, unless the last still slows the foes.
    pub bomb: bool,
}

/// All the state that is not the battle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Progress {
    /// The points so far.
    pub score: u32,
    /// The wave, from 1.
    pub wave: u32,
    /// The bombs that are left.
    pub bombs: u32,
    ship: ActorId,
    /// How many foes of this wave have come.
    foes: u32,
    kills: u32,
}

/// The effects of the game.
pub type Effects<B> = ParticleSet<[Particles<&'static Effect<'static>, B>; EFFECTS.len()]>;

/// The game, in blocks of memory that you provide.
#[derive(Clone, Debug)]
pub struct Arena<B: AsRef<[u32]> + AsMut<[u32]>> {
    battle: Battle<'static, B>,
    effects: Effects<B>,
    progress: Progress,
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Arena<B> {
    /// A game with seed 0. It asks `block` for so many words, several times.
    ///
    /// # Errors
    ///
    /// A block is too small.
    pub fn new(mut block: impl FnMut(usize) -> B) -> Result<Self, Error> {
        let battle = Battle::new(RULES, block(RULES.words()))?;
        let [a, b, c, d] =
            const { &EFFECTS }.each_ref().map(|it| Particles::new(it, block(it.words())));
        let mut arena = Self {
            battle,
            effects: ParticleSet::new([a?, b?, c?, d?]),
            progress: Progress::zeroed(),
        };
        arena.restart(0);
        Ok(arena)
    }

    /// Goes back to the first wave.
    pub fn restart(&mut self, seed: u64) {
        self.battle.restart(seed);
        self.effects.restart(seed);
        let ship = self.battle.spawn(SHIP, CENTRE).unwrap_or_default();
        self.progress = Progress { ship, wave: 1, bombs: 2, ..Progress::zeroed() };
    }

    /// Runs one tick.
    pub fn step(&mut self, controls: Controls) {
        if let Some(ship) = self.ship().filter(Actor::is_alive) {
            self.fly(&ship, controls);
            self.steer_foes(ship.position());
            self.send_wave(ship.position());
        }
        self.battle.step();
        for (effect, position) in self.battle.effects() {
            self.effects.fire(effect, position);
        }
        self.effects
            .step_in(&self.battle.tiles().map_or(World::new(), |walls| World::new().tiles(walls)));
        while let Some(event) = self.battle.next_event() {
            match event {
                Event::Kill(blow) if blow.by == Some(self.progress.ship) => {
                    self.reward(blow.target.kind, blow.target.position)
                }
                Event::Pickup { pickup, taker, .. } => {
                    _ = self.battle.edit_actor(taker.id, |ship| take_gift(ship, pickup.data))
                }
                Event::PowerEnded { power: SLOW_MOTION, .. } => self.battle.set_time_scale(FOES, 1),
                _ => {}
            }
        }
    }

    fn fly(&mut self, ship: &Actor<'_>, Controls { stick, aim, fire, lance, bomb }: Controls) {
        let (id, position) = (ship.id(), ship.position());
        let aim = aim.or_else(|| Some((self.foe_in_sight(position)? - position).angle()));
        let bombs = bomb && self.progress.bombs > 0 && !ship.has_power(SLOW_MOTION);
        self.battle.edit_actor(id, |ship| {
            ship.set_velocity(stick / stick.length().max(1) * if lance { 110 } else { 230 });
            ship.set_facing(aim.unwrap_or(ship.facing()));
            if bombs {
                ship.grant(SLOW_MOTION, 3);
            }
        });
        if fire || lance {
            // The ship's data is how many lanes it has gained.
            let gun = if lance { LANCE } else { GUNS[ship.data() as usize] };
            self.battle.fire_timed(gun, id, ship.age_ticks());
        }
        if bombs {
            self.progress.bombs -= 1;
            self.battle.blast(&BOMB, FOES, position, id);
            self.battle.cancel_in_circle(FOES, position, 260, |_| {});
            self.battle.set_time_scale(FOES, 0.25);
            self.effects.fire(NOVA_EFFECT, position);
        }
    }

    /// Chasers make for the ship, and the others circle it. All go round walls, and keep apart.
    fn steer_foes(&mut self, ship: Vec2) {
        let (haste, mut id) = (self.progress.wave.min(30) * 7, ActorId::NOBODY);
        while let Some(foe) = self.battle.actor_after(id) {
            id = foe.id();
            if foe.kind().team() != FOES || foe.is_arriving() {
                continue;
            }
            let (position, way) = (foe.position(), ship - foe.position());
            let mut velocity = if foe.kind() == CHASER {
                way.with_length(70 + haste)
            } else {
                (way.with_length((way.length() - 260).clamp(-50, 50))
                    + way.with_length(30).rotated(Angle::DOWN))
                .with_length(45)
            };
            velocity = self.round_walls(position, velocity);
            for other in self.battle.actors_in_circle(FOES, position, 16) {
                velocity += (position - other.position()).with_length(45);
            }
            self.battle.edit_actor(id, |foe| {
                foe.set_velocity(velocity);
                foe.set_facing(way.angle());
            });
        }
    }

    /// `way`, turned until no wall is just ahead.
    fn round_walls(&self, position: Vec2, way: Vec2) -> Vec2 {
        let turned =
            [0, 1, -1, 2, -2, 3].map(|eighths| way.rotated(Angle::from_bits(1 << 29) * eighths));
        turned
            .into_iter()
            .find(|way| self.is_clear(position, position + way.with_length(36)))
            .unwrap_or(way)
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.battle.tiles().is_none_or(|walls| walls.cast_ray(from, to).is_none())
    }

    fn foe_in_sight(&self, from: Vec2) -> Option<Vec2> {
        let foes = self
            .battle
            .actors()
            .filter(|actor| actor.kind().team() == FOES && !actor.is_arriving());
        foes.map(|foe| foe.position())
            .filter(|&foe| self.is_clear(from, foe))
            .min_by_key(|foe| foe.distance(from))
    }

    /// Each wave has more foes than the last, and they are larger, tougher and redder.
    fn send_wave(&mut self, ship: Vec2) {
        let Progress { wave, foes, .. } = self.progress;
        if foes == 6 + 4 * wave {
            if self.battle.nearest_actor(FOES, ship).is_none() {
                self.progress = Progress {
                    wave: wave + 1,
                    foes: 0,
                    bombs: (self.progress.bombs + 1).min(3),
                    ..self.progress
                };
            }
        } else if self.battle.tick().is_multiple_of(u64::from(24 - wave.min(14))) {
            let way = Vec2::polar(1, self.battle.random().angle());
            let place = CENTRE + (way.x * 400, way.y * 205);
            let kind = [CHARMER, CHASER, CHASER, MINER, CHASER, CHASER, CHASER, MINER, CHASER]
                [foes as usize % 9];
            let is_free =
                place.distance(ship) > 150 && self.is_clear(place - (18, 18), place + (18, 18));
            let Some(foe) = is_free.then(|| self.battle.spawn(kind, place)).flatten() else {
                return;
            };
            self.progress.foes += 1;
            self.battle.edit_actor(foe, |foe| {
                let fade = 255 - 6 * wave.min(10) as u8;
                foe.set_health(foe.health() * (12 + wave * (wave + 2)) / 15);
                foe.set_scale(Fx::from(19 + wave.min(10)) / 20);
                foe.set_tint(Color::rgb(255, fade, fade));
            });
        }
    }

    fn reward(&mut self, kind: &ActorKind<'_>, position: Vec2) {
        self.progress.score += 5 * kind.full_health().unwrap_or(0) * self.progress.wave;
        self.progress.kills += 1;
        if self.progress.kills.is_multiple_of(7)
            && let Some(gift) = self.battle.spawn(GIFT, position)
        {
            let number = (self.progress.kills / 7 - 1) % GIFTS.len() as u32;
            self.battle.edit_actor(gift, |gift| {
                gift.set_data(number);
                gift.set_tint(Color::hex(GIFTS[number as usize]));
            });
        }
    }

    /// What a fair player would do now: make for gifts, shy from all else, and never stop firing.
    pub fn pilot(&self) -> Controls {
        let Some(position) = self.ship().map(|ship| ship.position()) else {
            return Controls::default();
        };
        let gift =
            self.battle.actors().find(|actor| actor.kind() == GIFT).map(|gift| gift.position());
        let lap =
            CENTRE + Vec2::polar(170, (position - CENTRE).angle() + Angle::from_bits(1 << 29));
        let mut stick = (gift.unwrap_or(lap) - position).with_length(0.7);
        let foes = self.battle.actors_in_circle(FOES, position, 110).map(|foe| foe.position());
        let shots = self
            .battle
            .bullets_in_circle(FOES, position, 70)
            .map(|shot| shot.position() + shot.velocity() / 8);
        for threat in foes.chain(shots) {
            stick +=
                (position - threat).with_length(Fx::from(55) / threat.distance(position).max(20));
        }
        let foe = self.foe_in_sight(position);
        Controls {
            stick: self.round_walls(position, stick),
            aim: None,
            fire: foe.is_some(),
            lance: foe.is_some()
                && self.battle.actors_in_circle(FOES, position, 240).next().is_none(),
            bomb: self.battle.actors_in_circle(FOES, position, 75).count() > 2,
        }
    }

    /// The ship, until its wreck has burnt out and the game is over.
    pub fn ship(&self) -> Option<Actor<'static>> {
        self.battle.actor(self.progress.ship)
    }

    /// The score, the wave and the bombs.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Its battle.
    pub fn battle(&self) -> &Battle<'static, B> {
        &self.battle
    }

    /// Its effects.
    pub fn effects(&self) -> &Effects<B> {
        &self.effects
    }

    /// The picture, `fraction` of the way through the last tick.
    pub fn picture(&self, fraction: Fx) -> impl Sprites {
        (self.battle.during_tick(fraction), self.effects.during_tick(fraction))
    }

    /// A hash of the gameplay.
    pub fn checksum(&self) -> u64 {
        let words = bytemuck::cast::<_, [u32; PROGRESS_WORDS]>(self.progress);
        words
            .iter()
            .fold(self.battle.checksum(), |hash, &word| hash.rotate_left(11) ^ u64::from(word))
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        PROGRESS_WORDS + self.battle.snapshot_len() + self.effects.snapshot_len()
    }

    /// Copies the state into `snapshot`, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is too short.
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        let too_small = SnapshotError::too_small(self.snapshot_len(), snapshot.len());
        let (progress, rest) =
            snapshot.split_first_chunk_mut::<PROGRESS_WORDS>().ok_or(too_small)?;
        *progress = bytemuck::cast(self.progress);
        let battle = self.battle.save(rest)?;
        Ok(PROGRESS_WORDS + battle + self.effects.save(&mut rest[battle..])?)
    }

    /// Goes back to a state that was saved.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged. If only its effects are, the gameplay has gone back all the same.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let (progress, rest) =
            snapshot.split_first_chunk::<PROGRESS_WORDS>().ok_or(SnapshotError::Damaged)?;
        self.battle.restore(rest)?;
        self.progress = bytemuck::cast(*progress);
        self.effects.restore(&rest[self.battle.snapshot_len()..])
    }
}

const PROGRESS_WORDS: usize = size_of::<Progress>() / 4;

/// Upgrades lie on the ship, and pass from there to all that it fires.
fn take_gift(ship: &mut Actor<'_>, number: u32) {
    let now = ship.upgrade();
    let tinted = now.tint(Color::hex(GIFTS[number as usize]));
    match number {
        0 => ship.set_data((ship.data() + 1).min(GUNS.len() as u32 - 1)),
        1 => ship.set_upgrade(tinted.damage(now.own_damage().unwrap_or(2) + 1)),
        2 => ship.set_upgrade(tinted.scale((now.own_scale() + 0.25).min(2))),
        3 => ship.set_upgrade(tinted.pierce(now.own_pierce().unwrap_or(1) + 1)),
        _ => ship.set_health((ship.health() + 2).min(SHIP.full_health().unwrap_or(1))),
    }
}
