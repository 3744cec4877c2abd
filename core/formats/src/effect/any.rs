//! Constants and files, side by side in one collection.

use pyrotick::{AsEffect, Effect, ParticleSet, Particles};

use super::EffectFile;

/// All the effects of a game with a heap, whether they are constants or files. It is
/// `Send + Sync + 'static`.
///
/// ```
/// use pyrotick::{Effect, Layer};
/// use pyrotick_formats::{EffectFile, Effects};
///
/// const SPARKS: Effect = Effect::new(&[Layer::new().burst(30)]);
///
/// let mut effects = Effects::default();
/// let sparks = effects.add(SPARKS)?;
/// let dust = effects.add(EffectFile::parse("dust.toml", b"burst = 5")?)?;
///
/// effects.fire(sparks, (100, 80));
/// effects.fire(dust, (20.5, 300.0));
/// effects.advance(1.0 / 50.0);
/// assert_eq!(effects.particle_count(), 35);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Effects = ParticleSet<Vec<Particles<AnyEffect, Vec<u32>>>>;

/// An effect that is a constant or a file, so that one collection can hold both kinds.
#[derive(Clone, Debug)]
pub struct AnyEffect(Owner);

#[derive(Clone, Debug)]
enum Owner {
    Constant(Box<Effect<'static>>),
    File(EffectFile),
}

impl From<Effect<'static>> for AnyEffect {
    fn from(effect: Effect<'static>) -> Self {
        Self(Owner::Constant(Box::new(effect)))
    }
}

impl From<&Effect<'static>> for AnyEffect {
    fn from(effect: &Effect<'static>) -> Self {
        (*effect).into()
    }
}

impl From<EffectFile> for AnyEffect {
    fn from(file: EffectFile) -> Self {
        Self(Owner::File(file))
    }
}

impl AsEffect for AnyEffect {
    fn as_effect(&self) -> &Effect<'_> {
        match &self.0 {
            Owner::Constant(effect) => effect,
            Owner::File(file) => file.as_effect(),
        }
    }
}
