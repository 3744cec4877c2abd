//! Effects that come from a compiled file, and so have no document of keys.

use std::sync::Arc;

use pyrotick::AsEffect;
use pyrotick::compiled::Kind;
use pyrotick::compiled::writing::{self, Rescale};

use super::{Contents, Definition, EffectFile, Fit, Origin};
use crate::compiled::{Loaded, Ptk};
use crate::error::Error;
use crate::text::{self, Table};

impl EffectFile {
    /// The effect as a `.ptk`, with its textures inside.
    pub fn compile(&self) -> Ptk {
        Ptk::new(self.description(), writing::Contents::Effect(self.as_effect(), None))
    }

    pub(super) fn load(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let loaded = Loaded::of(name, bytes, Kind::Effect)?;
        let origin =
            Origin { warnings: loaded.warnings(name), ..Origin::new(name, "".into(), None) };
        Ok(Self::lent_by(loaded.clone(), 0, loaded.description(), origin))
    }

    /// That one of the effects of compiled rules.
    #[cfg(feature = "rules")]
    pub(crate) fn among(name: &str, rules: &Arc<Loaded>, number: usize) -> Self {
        Self::lent_by(rules.clone(), number, "", Origin::new(name, "".into(), None))
    }

    fn lent_by(file: Arc<Loaded>, number: usize, description: &str, origin: Origin) -> Self {
        // Messages count the layers of a document.
        let layers = vec![Table::default().into(); file.effect(number).layer_count()];
        let mut outline = Table::default();
        outline.set("description", description);
        outline.set("layer", text::Kind::List(layers));
        Self(Arc::new(Contents {
            origin,
            definition: Definition::Compiled { file, number, outline },
        }))
    }

    /// Does to the settings what [`Fit::apply`] does to a document.
    pub(super) fn recompiled(&self, fit: &Fit) -> Result<Self, Error> {
        let mut effect = *self.as_effect();
        let [from, to] = fit.origins(&effect);
        if let Some([width, height]) = fit.frame {
            effect = effect.frame(width, height);
        }
        effect = effect.origin(to[0], to[1]);
        effect = fit.emitters.map_or(effect, |count| effect.emitters(count));
        effect = fit.capacity.map_or(effect, |count| effect.capacity(count));
        if let (Some(spare), false) = (fit.spare, effect.has_own_room()) {
            effect = effect.spare(effect.spare_within_limits(spare));
        }
        if fit.adjustable {
            effect = effect.adjustable();
        }
        let scale = fit.scale.unwrap_or(1.0);
        if let Some([x, y]) = fit.target.filter(|_| effect.has_target()) {
            effect = effect.target((x - to[0]) / scale, (y - to[1]) / scale);
        }
        effect.validate().map_err(|error| Error::new(self.name(), error.to_string()))?;
        let contents = writing::Contents::Effect(&effect, Some(Rescale { scale, from, to }));
        Self::load(self.name(), Ptk::new(self.description(), contents).bytes())
            .map_err(|_| Error::new(self.name(), "a setting that is out of its range"))
    }
}
