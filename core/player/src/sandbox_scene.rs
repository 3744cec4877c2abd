//! A rules file as a sandbox: one of each kind of actor, which fire at the pointer.

use bytemuck::{Pod, Zeroable};
use pyrotick::combat::{ActorId, AsRules, Battle, Event, Muzzle};
use pyrotick::{Batch, Blend, Canvas, Color, Fx, Look, Rect, Shape, Sprite, Sprites, Vec2};
use pyrotick_formats::{Error, LoadedBattle, RulesFile};

use crate::pattern_scene::{DEFAULT_RANK, script_troubles};
use crate::props::draw_tiles;
use crate::scene::{Buttons, Input, Scene, Status, TICK_RATE, fitted_frame};
use crate::source::Options;

/// A larger field is shown smaller.
const MOST_SIDE: f64 = 2_048.0;

/// The state that is kept beside the battle's.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Tally {
    tick: u32,
    player: ActorId,
    /// How often the player has gone on to the next of the file's patterns, and for how many ticks it has fired.
    pattern: u32,
    firing_ticks: u32,
    hits: u32,
    grazes: u32,
    lost_events: u32,
}

const TALLY_WORDS: usize = size_of::<Tally>() / 4;

#[derive(Debug)]
pub(crate) struct SandboxScene {
    game: LoadedBattle,
    /// The name of the kind that follows the pointer.
    player: String,
    tally: Tally,
    frame: [u32; 2],
    /// Where the player stands while there is no pointer.
    rest: Option<[f64; 2]>,
    rank: f64,
}

impl SandboxScene {
    pub(crate) fn new(file: &RulesFile, options: &Options) -> Result<Self, Error> {
        let (file, player) = file.for_sandbox(options.fit.capacity)?;
        let mut game = LoadedBattle::new(&file)?;
        game.scripts_mut().pin_rand(options.rand.map(Into::into));
        let size = game.battle().field().size();
        let size = [size.x, size.y].map(Fx::to_f64);
        let shrink = (size[0].max(size[1]) / MOST_SIDE).max(1.0);
        Ok(Self {
            frame: fitted_frame(file.name(), size.map(|side| side / shrink), &options.fit)?,
            game,
            player,
            tally: Tally::zeroed(),
            rest: options.fit.target,
            rank: options.rank.unwrap_or(DEFAULT_RANK),
        })
    }

    /// Runs one tick of the rules, which may have more or fewer of those than a scene.
    fn step_rules(&mut self, input: &Input) {
        let (mut battle, tally) = (self.game.battle_mut(), &mut self.tally);
        let rules = battle.rules();
        if battle.tick().is_multiple_of(rules.ticks_per_second().into()) {
            fill_cast(&mut battle, &self.player);
        }
        let rest = || self.rest.map_or_else(|| open_place(&battle, [0.5, 0.85]), Vec2::from);
        let place = input.pointer.unwrap_or_else(rest);
        if battle.actor(tally.player).is_none_or(|player| !player.is_alive()) {
            tally.player = battle.spawn_named(&self.player, place).unwrap_or_default();
        }
        let foes = rules.actor_kind(&self.player).map(|kind| kind.team().others());
        let aim = foes
            .and_then(|foes| battle.nearest_actor(foes, place))
            .map(|foe| (foe.position() - place).angle());
        battle.edit_actor(tally.player, |player| {
            player.teleport(place);
            player.set_health(u32::MAX);
        });
        let patterns = rules.named_patterns();
        match patterns.get(tally.pattern as usize % patterns.len().max(1)) {
            Some((_, pattern)) if input.held.has(Buttons::GRAB) => {
                battle.fire_timed(
                    pattern,
                    Muzzle::of(tally.player).facing(aim.unwrap_or_default()),
                    tally.firing_ticks,
                );
                tally.firing_ticks = tally.firing_ticks.saturating_add(1);
            }
            _ => tally.firing_ticks = 0,
        }
        tally.lost_events = tally.lost_events.saturating_add(self.game.step().lost_events);
        for event in self.game.battle().events() {
            match event {
                Event::Hit(blow) if blow.target.id == tally.player => {
                    tally.hits = tally.hits.saturating_add(1)
                }
                Event::Graze { target, .. } if target.id == tally.player => {
                    tally.grazes = tally.grazes.saturating_add(1)
                }
                _ => {}
            }
        }
    }
}

/// The place at those shares of the field, or else the first below it that is clear of walls.
fn open_place(battle: &Battle<'_, impl AsRef<[u32]>>, [x, y]: [f64; 2]) -> Vec2 {
    let Rect { min, max } = battle.field();
    let down = |step: i32| Vec2 {
        x: min.x.lerp(max.x, x.into()),
        y: min.y.lerp(max.y, ((y + f64::from(step) / 64.0) % 1.0).into()),
    };
    let is_open = |place: &Vec2| {
        battle.tiles().is_none_or(|tiles| {
            [(-8, -8), (-8, 8), (8, -8), (8, 8)]
                .iter()
                .all(|&corner| !tiles.is_solid(*place + corner))
        })
    };
    (0..64).map(down).find(is_open).unwrap_or(down(0))
}

/// Spawns each kind but the `player`'s of which there is none, in rows across the upper half of the field.
fn fill_cast(battle: &mut Battle<'_, &mut [u32]>, player: &str) {
    let kinds =
        Vec::from_iter(battle.rules().actor_kinds().iter().filter(|kind| kind.label() != player));
    let rows = kinds.chunks(kinds.len().div_ceil(kinds.len().div_ceil(8).max(1)).max(1));
    let row_count = rows.len();
    for (row, kinds) in rows.enumerate() {
        for (column, &kind) in kinds.iter().enumerate() {
            if battle.actors().all(|actor| actor.kind() != kind) {
                let shares = [
                    (column + 1) as f64 / (kinds.len() + 1) as f64,
                    0.6 * (row + 1) as f64 / (row_count + 1) as f64,
                ];
                battle.spawn(kind, open_place(battle, shares));
            }
        }
    }
}

impl Scene for SandboxScene {
    fn frame(&self) -> [u32; 2] {
        self.frame
    }

    fn view(&self) -> Rect {
        let Rect { min, max } = self.game.battle().field();
        Rect { min, max: Vec2 { x: max.x.max(min.x + 1), y: max.y.max(min.y + 1) } }
    }

    fn background(&self) -> Color {
        self.game.file().background()
    }

    fn restart(&mut self, seed: u64) {
        self.game.restart(seed);
        self.tally = Tally::zeroed();
    }

    fn step(&mut self, input: &Input) {
        self.game.scripts_mut().set_rank(input.rank.unwrap_or(self.rank.into()));
        self.tally.pattern =
            self.tally.pattern.wrapping_add(input.pressed.has(Buttons::BURST).into());
        self.tally.tick = self.tally.tick.saturating_add(1);
        let rate = u64::from(self.game.file().as_rules().ticks_per_second());
        while self.game.battle().tick() * u64::from(TICK_RATE) < u64::from(self.tally.tick) * rate {
            self.step_rules(input);
        }
    }

    fn status(&self) -> Status {
        Status {
            tick: self.tally.tick.into(),
            ..Status::of_battle(&self.game.battle(), self.game.effects().members())
        }
    }

    fn details(&self) -> String {
        let (Tally { hits, grazes, pattern, .. }, patterns) =
            (self.tally, self.game.file().as_rules().named_patterns());
        let weapon = patterns.get(pattern as usize % patterns.len().max(1));
        let weapon = weapon.map(|(name, _)| format!("  a drag fires {}", name.escape_debug()));
        format!("hits {hits}  grazes {grazes}{}", weapon.unwrap_or_default())
    }

    fn troubles(&self) -> Vec<String> {
        let (battle, file, tally) =
            (self.game.battle(), self.game.file(), self.game.scripts().tally());
        let mut troubles = Vec::new();
        let dropped = battle
            .dropped()
            .saturating_sub(u64::from(tally.dropped_bullets) + u64::from(tally.dropped_scripts));
        if dropped > 0 {
            troubles.push(format!(
                "{dropped} bullets or actors were dropped for lack of room; raise `bullets`, `actors`, `piercing`, `extras` or `lasers`"
            ));
        }
        if self.tally.lost_events > 0 {
            troubles.push(format!(
                "{} events were lost for lack of room; raise `events`",
                self.tally.lost_events
            ));
        }
        troubles.extend(script_troubles(
            tally,
            ["in `room`"; 3].map(String::from),
            format!("of {} bullets", battle.bullet_capacity()),
        ));
        for (effect, particles) in file.effects().iter().zip(self.game.effects().members()) {
            troubles.extend(
                effect.drop_warnings(particles.layer_counts()).iter().map(ToString::to_string),
            );
        }
        troubles
    }

    fn checksum(&self) -> u64 {
        self.game.checksum()
    }

    fn snapshot_len(&self) -> usize {
        TALLY_WORDS + self.game.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        [bytemuck::cast_slice(&[self.tally]), &*self.game.save()].concat()
    }

    fn restore(&mut self, snapshot: &[u32]) {
        let (tally, rest) = snapshot.split_at(TALLY_WORDS);
        self.tally = bytemuck::cast_slice(tally)[0];
        self.game.restore(rest).expect("this scene saved it");
    }

    /// Walls and actors that have no coats are a game's to draw.
    fn draw_props(&self, canvas: &mut Canvas<'_>) {
        let battle = self.game.battle();
        battle.tiles().iter().for_each(|tiles| draw_tiles(canvas, tiles));
        let bare = battle.actors().filter(|actor| actor.is_alive() && !actor.kind().has_coats());
        let rings = Vec::from_iter(
            bare.map(|actor| Sprite::new(actor.position(), 24, Color::hex(0x8890a4))),
        );
        canvas.draw(&Batch::new(Look::new(Shape::RING, Blend::ALPHA), &rings));
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        // The moment may lie within the last of several ticks of the rules, or before it.
        let rate = i64::from(self.game.file().as_rules().ticks_per_second());
        let now = (((i64::from(self.tally.tick) - 1) << 16) + i64::from(fraction.to_bits())) * rate
            / i64::from(TICK_RATE);
        let within = now - ((self.game.battle().tick() as i64 - 1) << 16);
        show(&self.game.during_tick(Fx::from_bits(within.clamp(0, 1 << 16) as i32)));
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        crate::scene::for_each_particle(self.game.effects().members(), visit);
    }

    fn for_each_bullet(&self, visit: &mut dyn FnMut(Vec2)) {
        self.game.battle().bullets().for_each(|bullet| visit(bullet.position()));
    }
}
