use std::sync::Arc;

use pyrotick::AsEffect;
use pyrotick::combat::AsRules;
use pyrotick::compiled::{Compiled, Kind};
use pyrotick_formats::{EffectFile, Error, Find, Fit, PatternFile, Ptk, RulesFile, Warning};
use pyrotick_scenes::patterns::PATTERNS;
use pyrotick_scenes::{EFFECTS, FIRMWARE_TOML, TOML, arena, shooter};

use crate::arena_scene::{self, ArenaScene};
use crate::effect_scene::EffectScene;
use crate::game_scene::GameScene;
use crate::led_scene::LedOptions;
use crate::pattern_scene::PatternScene;
use crate::replay::Replay;
use crate::sandbox_scene::SandboxScene;
use crate::scene::{Input, Scene, Status, TICK_RATE};

/// How a source is to be played. Each kind takes what makes sense for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The seed of all randomness.
    pub seed: u64,
    /// The frame, origin, target, scale and capacity.
    pub fit: Fit,
    /// How far outside the frame a pattern's bullets live on.
    pub margin: Option<f64>,
    /// A pattern's `$rank`.
    pub rank: Option<f64>,
    /// One value for every `$rand`.
    pub rand: Option<f64>,
    /// The LEDs that it is shown on.
    pub leds: LedOptions,
}

/// Something that can be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A particle effect.
    Effect(EffectFile),
    /// A BulletML pattern.
    Pattern(PatternFile),
    /// The rules of a battle, as a sandbox.
    Rules(RulesFile),
    /// The twin-stick game.
    Arena,
    /// The bullet-hell game.
    Shooter,
    /// A replay of it, and the name of its file.
    Replay(Arc<Replay>, String),
}

impl Source {
    /// The name and description of each built-in scene, in the order of the gallery.
    pub fn gallery() -> impl Iterator<Item = (&'static str, &'static str)> {
        let effects = EFFECTS.iter().map(|effect| (effect.name, effect.description));
        let patterns = PATTERNS.iter().map(|pattern| (pattern.name, pattern.description));
        effects.chain(patterns).chain([
            (arena_scene::NAME, arena_scene::DESCRIPTION),
            (shooter::STAGE, shooter::DESCRIPTION),
        ])
    }

    /// The built-in scene of that name.
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let effects = TOML.iter().chain(FIRMWARE_TOML).copied();
        let patterns = PATTERNS.iter().map(|pattern| (pattern.name, pattern.xml));
        match effects.chain(patterns).find(|(known, _)| *known == name) {
            Some((_, text)) => Self::parse(name, text.as_bytes()),
            None if name == arena_scene::NAME => Ok(Self::Arena),
            None if name == shooter::STAGE => Ok(Self::Shooter),
            None => Err(Error::unknown(name, "scene", Self::gallery().map(|(name, _)| name))),
        }
    }

    /// Reads the contents of a file. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_with(name, bytes, &mut |_| Ok(None))
    }

    /// Like [`parse`](Self::parse), and asks `find` for each other file that it names.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse_with(name: &str, bytes: &[u8], find: Find<'_>) -> Result<Self, Error> {
        match Compiled::new(bytes).map(|file| file.kind()) {
            Ok(Kind::Rules) => return RulesFile::parse(name, bytes).map(Self::Rules),
            Ok(Kind::Pattern) => return PatternFile::parse(name, bytes).map(Self::Pattern),
            // The reader of effects has the words for any file that is not whole.
            _ if Ptk::is_meant(name, bytes) => {
                return EffectFile::parse(name, bytes).map(Self::Effect);
            }
            _ => {}
        }
        if Replay::is_meant(name, bytes) {
            return Ok(Self::Replay(Replay::parse(name, bytes)?.into(), name.into()));
        }
        if PatternFile::is_meant(bytes) {
            return PatternFile::parse(name, bytes).map(Self::Pattern);
        }
        if RulesFile::is_meant(bytes) {
            return RulesFile::parse_with(name, bytes, find).map(Self::Rules);
        }
        EffectFile::parse_with(name, bytes, find).map(Self::Effect)
    }

    /// What it does without, or does otherwise than its file says.
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Effect(file) => file.warnings(),
            Self::Pattern(file) => file.warnings(),
            Self::Rules(file) => file.warnings(),
            _ => &[],
        }
    }

    /// The name that it was read under.
    pub fn name(&self) -> &str {
        match self {
            Self::Effect(file) => file.name(),
            Self::Pattern(file) => file.name(),
            Self::Rules(file) => file.name(),
            Self::Arena => arena_scene::NAME,
            Self::Shooter => shooter::STAGE,
            Self::Replay(_, name) => name,
        }
    }

    /// The replay that it is, if it is one.
    pub fn replay(&self) -> Option<&Replay> {
        match self {
            Self::Replay(replay, _) => Some(replay),
            _ => None,
        }
    }

    /// The effect that this source is, fitted as `options` say.
    ///
    /// # Errors
    ///
    /// It is no effect, or an option takes a setting out of its range.
    pub fn effect(&self, options: &Options) -> Result<EffectFile, Error> {
        match self {
            Self::Effect(file) => file.fitted(&options.fit),
            Self::Pattern(_) => {
                Err(Error::new(self.name(), "is a pattern, which converts only to .rs, .ptk or .h"))
            }
            Self::Rules(_) => Err(Error::new(
                self.name(),
                "is a rules file, which converts only to .rs, .ptk or .h",
            )),
            _ => Err(Error::new(self.name(), "is a game, not an effect")),
        }
    }

    /// This source as a `.ptk`. An effect is fitted as `options` say.
    ///
    /// # Errors
    ///
    /// It is the shooter or a replay, or an option takes a setting out of its range.
    pub fn compile(&self, options: &Options) -> Result<Ptk, Error> {
        Ok(match self {
            Self::Pattern(file) => file.compile(),
            Self::Rules(file) => file.compile(),
            Self::Arena => RulesFile::parse(self.name(), arena::TOML.as_bytes())?.compile(),
            _ => self.effect(options)?.compile(),
        })
    }

    /// A scene of this source at tick 0.
    ///
    /// # Errors
    ///
    /// An option takes a setting out of its range.
    pub fn start(&self, options: &Options) -> Result<Box<dyn Scene>, Error> {
        let game = |replay| GameScene::new(self.name(), &options.fit, replay);
        let mut scene: Box<dyn Scene> = match self {
            Self::Effect(file) => {
                let file = file.fitted(&options.fit)?;
                let scene = Box::new(EffectScene::new(&file, options.seed)?);
                return Ok(options.leds.apply(scene, Some(file.as_effect())));
            }
            Self::Pattern(file) => Box::new(PatternScene::new(file, options)?),
            Self::Rules(file) => Box::new(SandboxScene::new(file, options)?),
            Self::Arena => Box::new(ArenaScene::new(&options.fit)?),
            Self::Shooter => Box::new(game(None)?),
            Self::Replay(replay, _) => Box::new(game(Some(replay.clone()))?),
        };
        scene.restart(options.seed);
        Ok(options.leds.apply(scene, None))
    }
}

/// Runs a pattern to its end, or for `ticks`. Returns a line on the pools that it took, and its
/// [`troubles`](Scene::troubles).
///
/// # Errors
///
/// As [`Source::start`].
pub fn measure_pattern(
    file: &PatternFile,
    options: &Options,
    ticks: u64,
) -> Result<(String, Vec<String>), Error> {
    let mut scene = PatternScene::new(file, options)?;
    scene.restart(options.seed);
    Ok((scene.measure(ticks), scene.troubles()))
}

/// Runs rules as a sandbox for `ticks`, or for a few seconds of work. Returns a line on what they hold and take, and
/// their [`troubles`](Scene::troubles).
///
/// # Errors
///
/// As [`Source::start`].
pub fn measure_rules(
    file: &RulesFile,
    options: &Options,
    ticks: u64,
) -> Result<(String, Vec<String>), Error> {
    const MOST_STEPS: u64 = 20_000_000;
    let (rules, mut scene) = (file.as_rules(), Source::Rules(file.clone()).start(options)?);
    let (mut peak, mut steps) = (0, 0);
    while scene.status().tick < ticks && steps < MOST_STEPS {
        scene.step(&Input::default());
        let Status { bullets, particles, .. } = scene.status();
        peak = peak.max(bullets);
        steps += (bullets + particles + 1) as u64
            * u64::from(rules.ticks_per_second().div_ceil(TICK_RATE));
    }
    let effect_words: usize = file.effects().iter().map(|effect| effect.as_effect().words()).sum();
    let needs = format!(
        "{} kinds of bullets and {} of actors; {} bytes of RAM, and {} for effects\n  \
         one of each actor makes a peak of {peak} bullets in {} ticks",
        rules.bullet_kinds().len(),
        rules.actor_kinds().len(),
        size_of::<u32>() * (rules.words() + file.room().words()),
        size_of::<u32>() * effect_words,
        scene.status().tick,
    );
    Ok((needs, scene.troubles()))
}

/// Runs an effect to its end, or for `ticks`, and returns its [`troubles`](Scene::troubles). One that
/// cannot lack room is not run at all.
///
/// # Errors
///
/// There is not the memory to run it.
pub fn try_effect(file: &EffectFile, seed: u64, ticks: u64) -> Result<Vec<String>, Error> {
    /// A few seconds of work, in steps of one particle.
    const MOST_STEPS: u64 = 1_000_000_000;
    if !file.may_overflow() {
        return Ok(Vec::new());
    }
    let (mut scene, mut steps) = (EffectScene::new(file, seed)?, 0);
    while scene.status().tick < ticks && !scene.status().is_finished {
        if steps > MOST_STEPS {
            let tried =
                format!("is so large that only {} ticks were tried for drops", scene.status().tick);
            return Ok([scene.troubles(), vec![tried]].concat());
        }
        scene.step(&Input::default());
        steps += scene.status().particles as u64;
    }
    Ok(scene.troubles())
}
