//! A BulletML pattern, aimed at the pointer.

use bytemuck::{Pod, Zeroable};
use pyrotick::combat::{ActorKind, Battle, BulletKind, Event, Hitbox, Rules};
use pyrotick::script::{Number, Repertoire, Room, Script, Scripts, Tally};
use pyrotick::{Batch, Blend, Color, Fx, Look, Rect, Shape, Sprite, Sprites, Vec2};
use pyrotick_formats::zeroed_block;
use pyrotick_formats::{Error, PatternFile};
use pyrotick_scenes::patterns::{KINDS, TARGETS, kind_for};

use crate::scene::{Input, Scene, Status, TICK_RATE};
use crate::source::Options;

pub(crate) const DEFAULT_RANK: f64 = 0.5;

/// The width and height for a vertical pattern.
const FRAME: [u32; 2] = [480, 640];
/// Many patterns send bullets out of sight and back.
const MARGIN: f64 = 100.0;

/// Ten times what the heaviest real files need, unless they run away.
const BULLETS: u32 = 20_000;
const SCRIPTS: u32 = 8_192;
const MAX_SCRIPTS: u32 = 65_536;
/// Odd, so that the stacks do not all fall on the same lines of a cache.
const DEPTH: u32 = 201;
const BUDGET: u32 = 250_000;

/// Bullets that stand still would keep a pattern from ever ending.
const LINGER_TICKS: u32 = 15 * TICK_RATE;

const GRAZE_PX: f64 = 14.0;
const TARGET: ActorKind<'_> =
    ActorKind::new("target", TARGETS).hitbox(Hitbox::circle(2.0)).graze(GRAZE_PX).immortal();

/// A file, with a kind for each of its bullets.
#[derive(Debug)]
struct Dressed {
    file: PatternFile,
    kinds: Vec<BulletKind<'static>>,
    scale: f64,
}

impl Repertoire for Dressed {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        (number == 0).then(|| Script::new(self.file.program(), &self.kinds).scale(self.scale))
    }
}

/// The state that is kept beside the battle's and the scripts'.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Score {
    hits: u32,
    grazes: u32,
    /// 1 while the target is at the pointer.
    is_pointed: u32,
    ticks_since_hit: u32,
    ticks_since_scripts: u32,
    /// The words of the battle's snapshot, which follows.
    battle_words: u32,
}

const SCORE_WORDS: usize = size_of::<Score>() / 4;

#[derive(Debug)]
pub(crate) struct PatternScene {
    battle: Battle<'static, Vec<u32>>,
    scripts: Scripts<Dressed, Vec<u32>>,
    score: Score,
    frame: [u32; 2],
    field: Rect,
    origin: Vec2,
    /// Where the target stands while there is no pointer.
    rest: Vec2,
    rank: Number,
    script_room: u32,
    budget: u32,
}

impl PatternScene {
    pub(crate) fn new(file: &PatternFile, options: &Options) -> Result<Self, Error> {
        let (fit, is_horizontal) = (options.fit, file.is_horizontal());
        let own_frame =
            file.frame().unwrap_or(if is_horizontal { [FRAME[1], FRAME[0]] } else { FRAME });
        let frame = fit.frame.unwrap_or(own_frame);
        let in_frame = |shares: [f64; 2]| [0, 1].map(|axis| shares[axis] * f64::from(frame[axis]));
        let (origin, rest) =
            if is_horizontal { ([0.75, 0.5], [0.125, 0.5]) } else { ([0.5, 0.25], [0.5, 0.875]) };
        let own_origin = file.origin().map(|at| [0, 1].map(|it| at[it] / f64::from(own_frame[it])));

        let bullets = fit.capacity.unwrap_or(BULLETS);
        let tops = (file.program().top_actions() as u32).min(MAX_SCRIPTS);
        let script_room = tops + fit.capacity.map_or(SCRIPTS, |room| room.min(MAX_SCRIPTS));
        // Enough to fill the pool in one tick, within reason.
        let budget = (10 * bullets.min(1 << 20)).max(BUDGET);
        let room = Room::new().scripts(script_room).shooters(1).depth(DEPTH).budget(budget);
        let rules = Rules::new(KINDS, &[TARGET]).bullets(bullets).actors(1).events(1_024);
        let labels = file.bullet_labels().chain(file.bullet_labels().len().eq(&0).then_some(""));
        let dressed = Dressed {
            file: file.clone(),
            kinds: labels.enumerate().map(|(number, label)| *kind_for(number, label)).collect(),
            scale: fit.scale.unwrap_or(1.0),
        };
        let refuse = |error: pyrotick::Error| Error::new(file.name(), error.to_string());
        let mut scripts = Scripts::new(dressed, room, zeroed_block(file.name(), room.words())?)
            .map_err(refuse)?;
        scripts.pin_rand(options.rand.map(Number::new));
        Ok(Self {
            battle: Battle::new(rules, zeroed_block(file.name(), rules.words())?)
                .map_err(refuse)?,
            scripts,
            score: Score::zeroed(),
            frame,
            field: Rect::between((0, 0), frame).grown(options.margin.unwrap_or(MARGIN)),
            origin: fit.origin.unwrap_or(in_frame(own_origin.unwrap_or(origin))).into(),
            rest: options.fit.target.unwrap_or(in_frame(rest)).into(),
            rank: options.rank.unwrap_or(DEFAULT_RANK).into(),
            script_room,
            budget,
        })
    }

    /// Runs it to its end or for `ticks`, and says what pools that took.
    pub(crate) fn measure(&mut self, ticks: u64) -> String {
        // Each of these has cost a whole budget.
        let is_hopeless = |tally: Tally| tally.runaways >= 100;
        while self.battle.tick() < ticks
            && !self.status().is_finished
            && !is_hopeless(self.scripts.tally())
        {
            self.step(&Input::default());
        }
        let Tally { peak_bullets, peak_scripts, peak_depth, .. } = self.scripts.tally();
        let rules = Rules::new(&KINDS[..1], &[TARGET]).bullets(peak_bullets).actors(1).events(0);
        let room = Room::new().scripts(peak_scripts).shooters(1).depth(peak_depth);
        format!(
            "peak {peak_bullets} bullets, {peak_scripts} scripts, stack depth {peak_depth} in {} \
             ticks at rank {:.2}; {} bytes of RAM at that capacity, {} bytes of bytecode",
            self.battle.tick(),
            self.rank.to_f64(),
            size_of::<u32>() * (rules.words() + room.words()),
            self.scripts.repertoire().file.program().as_bytes().len(),
        )
    }

    fn show_target(&self, position: Vec2, show: &mut dyn FnMut(&dyn Sprites)) {
        let is_hit = self.score.hits > 0 && self.score.ticks_since_hit < TICK_RATE / 6;
        let color = if is_hit { Color::hex(0xff5050) } else { Color::WHITE };
        let coats = [(Shape::RING, 2.0 * GRAZE_PX, 110), (Shape::DISC, 6.0, 255)];
        for (shape, size, alpha) in coats {
            let sprite = [Sprite::new(position, size, color.with_alpha(alpha))];
            show(&Batch::new(Look::new(shape, Blend::ALPHA), &sprite));
        }
    }
}

impl Scene for PatternScene {
    fn frame(&self) -> [u32; 2] {
        self.frame
    }

    fn background(&self) -> Color {
        Color::hex(0x0a0714)
    }

    fn restart(&mut self, seed: u64) {
        self.battle.restart(seed);
        self.battle.set_field(self.field);
        self.scripts.restart();
        self.scripts.set_rank(self.rank);
        self.scripts.start(0, self.origin);
        self.score = Score::zeroed();
    }

    fn step(&mut self, input: &Input) {
        self.scripts.set_rank(input.rank.unwrap_or(self.rank));
        let place = input.pointer.unwrap_or(self.rest);
        if self.battle.actors().len() == 0 {
            self.battle.spawn(&TARGET, place);
        }
        // With nobody to dodge, it is only a point to aim at.
        let safe_seconds = i32::from(input.pointer.is_none());
        self.battle.edit_actors(|target| {
            target.teleport(place);
            target.make_invulnerable(safe_seconds);
        });
        self.scripts.step(&mut self.battle);

        let score = &mut self.score;
        score.is_pointed = input.pointer.is_some().into();
        score.ticks_since_hit = score.ticks_since_hit.saturating_add(1);
        score.ticks_since_scripts =
            if self.scripts.is_empty() { score.ticks_since_scripts.saturating_add(1) } else { 0 };
        for event in self.battle.events() {
            match event {
                Event::Hit(_) => {
                    (score.hits, score.ticks_since_hit) = (score.hits.saturating_add(1), 0)
                }
                Event::Graze { .. } => score.grazes = score.grazes.saturating_add(1),
                _ => {}
            }
        }
    }

    fn status(&self) -> Status {
        let is_empty = self.battle.bullet_count() == 0 && self.scripts.shooter_count() == 0;
        Status {
            tick: self.battle.tick(),
            bullets: self.battle.bullet_count(),
            capacity: self.battle.bullet_capacity(),
            dropped: self.battle.dropped(),
            is_finished: is_empty || self.score.ticks_since_scripts > LINGER_TICKS,
            ..Status::default()
        }
    }

    fn details(&self) -> String {
        let (Score { hits, grazes, .. }, scripts) = (self.score, self.scripts.len());
        format!("scripts {scripts}  hits {hits}  grazes {grazes}")
    }

    fn troubles(&self) -> Vec<String> {
        let limits = [
            format!("of {} instructions a tick", self.budget),
            format!("of {DEPTH}"),
            format!("of {} scripts", self.script_room),
        ];
        script_troubles(
            self.scripts.tally(),
            limits,
            format!("of {} bullets", self.battle.bullet_capacity()),
        )
    }

    fn checksum(&self) -> u64 {
        self.scripts.checksum_with(&self.battle)
    }

    fn snapshot_len(&self) -> usize {
        self.battle.snapshot_len() + self.scripts.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        let battle_words = self.battle.snapshot_len();
        let score = Score { battle_words: battle_words as u32, ..self.score };
        let mut snapshot = bytemuck::cast_slice(&[score]).to_vec();
        snapshot.resize(SCORE_WORDS + battle_words + self.scripts.snapshot_len(), 0);
        let (battle, scripts) = snapshot[SCORE_WORDS..].split_at_mut(battle_words);
        let saved = self.battle.save(battle).and(self.scripts.save(scripts));
        saved.expect("they have the lengths that were asked for");
        snapshot
    }

    fn restore(&mut self, snapshot: &[u32]) {
        let (score, rest) = snapshot.split_at(SCORE_WORDS);
        self.score = bytemuck::cast_slice(score)[0];
        let (battle, scripts) = rest.split_at(self.score.battle_words as usize);
        self.battle
            .restore(battle)
            .and(self.scripts.restore(scripts))
            .expect("this scene saved it");
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        show(&self.battle.during_tick(fraction));
        if let Some(target) = self.battle.actors().next().filter(|_| self.score.is_pointed != 0) {
            self.show_target(target.position(), show);
        }
    }

    fn for_each_bullet(&self, visit: &mut dyn FnMut(Vec2)) {
        self.battle.bullets().for_each(|bullet| visit(bullet.position()));
    }
}

/// A line for each limit that scripts have met. The texts say what each limit is, or where it is set.
pub(crate) fn script_troubles(
    tally: Tally,
    [budget, depth, scripts]: [String; 3],
    bullets: String,
) -> Vec<String> {
    let troubles = [
        (
            tally.runaways,
            format!("a script was stopped at the budget {budget}; give its loop a <wait>"),
        ),
        (tally.postponed, "a script was put off for a tick, as others had used the budget".into()),
        (
            tally.overflows,
            format!(
                "a script was stopped at the stack depth limit {depth}; put a recursive <actionRef> last in its action"
            ),
        ),
        (tally.dropped_bullets, format!("a shot was dropped, as the capacity {bullets} was full")),
        (tally.dropped_scripts, format!("a shot was dropped, as the capacity {scripts} was full")),
        (tally.divisions_by_zero, "a division by zero gave 0".into()),
    ];
    let counted = |(count, trouble)| match count {
        0 => None,
        1 => Some(trouble),
        count => Some(format!("{count} times, {trouble}")),
    };
    troubles.into_iter().filter_map(counted).collect()
}
