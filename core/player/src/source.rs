use std::sync::Arc;

use pyrotick_formats::{EffectFile, Error, Find, Fit, Warning};
use pyrotick_scenes::{EFFECTS, shooter};

use crate::effect_scene::EffectScene;
use crate::game_scene::GameScene;
use crate::replay::Replay;
use crate::scene::Scene;

/// How a source is to be played. Each kind takes what makes sense for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The seed of all randomness.
    pub seed: u64,
    /// The frame, origin, scale and capacity.
    pub fit: Fit,
}

/// Something that can be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A particle effect.
    Effect(EffectFile),
    /// The game.
    Shooter,
    /// A replay of it, and the name of its file.
    Replay(Arc<Replay>, String),
}

impl Source {
    /// The name and description of each built-in scene, in the order of the gallery.
    pub fn gallery() -> impl Iterator<Item = (&'static str, &'static str)> {
        let effects = EFFECTS.iter().map(|effect| (effect.name, effect.description));
        effects.chain([(shooter::STAGE, shooter::DESCRIPTION)])
    }

    /// The built-in scene of that name.
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        match EFFECTS.iter().find(|effect| effect.name == name) {
            Some(effect) => Self::parse(name, effect.toml.as_bytes()),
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

    /// Like [`parse`](Self::parse), and asks `find` for each texture that the file names.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse_with(name: &str, bytes: &[u8], find: Find<'_>) -> Result<Self, Error> {
        if Replay::is_meant(name, bytes) {
            return Ok(Self::Replay(Replay::parse(name, bytes)?.into(), name.into()));
        }
        EffectFile::parse_with(name, bytes, find).map(Self::Effect)
    }

    /// What it does without, or does otherwise than its file says.
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Effect(file) => file.warnings(),
            _ => &[],
        }
    }

    /// The name that it was read under.
    pub fn name(&self) -> &str {
        match self {
            Self::Effect(file) => file.name(),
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
            _ => Err(Error::new(self.name(), "is a game, not an effect")),
        }
    }

    /// A scene of this source at tick 0.
    ///
    /// # Errors
    ///
    /// An option takes a setting out of its range.
    pub fn start(&self, options: &Options) -> Result<Box<dyn Scene>, Error> {
        let game = |replay| GameScene::new(self.name(), &options.fit, replay);
        let mut scene: Box<dyn Scene> = match self {
            Self::Effect(file) => Box::new(EffectScene::new(&file.fitted(&options.fit)?)?),
            Self::Shooter => Box::new(game(None)?),
            Self::Replay(replay, _) => Box::new(game(Some(replay.clone()))?),
        };
        scene.restart(options.seed);
        Ok(scene)
    }
}
