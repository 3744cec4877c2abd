//! Rules to and from a compiled file.

use std::sync::Arc;

use pyrotick::AsEffect;
use pyrotick::compiled::writing::Contents;
use pyrotick::compiled::{CompiledRules, Kind};

use super::attachments::Attachments;
use super::{Basis, Definitions, RulesFile};
use crate::code::Code;
use crate::compiled::{Definition, Loaded, Ptk};
use crate::effect::EffectFile;
use crate::error::Error;

impl RulesFile {
    /// The rules as a `.ptk`, with their textures, scripts and effects inside.
    pub fn compile(&self) -> Ptk {
        let (definitions, attachments) = (self.definitions(), self.attachments());
        let scripts = Vec::from_iter(definitions.scripts.iter().map(|script| script.value));
        let effects = attachments.effect_names.iter().zip(&attachments.effects);
        let effects = Vec::from_iter(effects.map(|(name, file)| (&**name, *file.as_effect())));
        let mut all = CompiledRules::new(definitions.rules.value);
        (all.scripts, all.room, all.effects) = (&scripts, self.room(), &effects);
        (all.background, all.player) = (self.background(), definitions.player.unwrap_or_default());
        Ptk::new(self.description(), Contents::Rules(&all))
    }

    pub(super) fn load(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let loaded = Loaded::of(name, bytes, Kind::Rules)?;
        let mut attachments = Attachments::default();
        for (number, (effect_name, _)) in rules_of(&loaded).effects.iter().enumerate() {
            attachments.effect_names.push(effect_name.to_string());
            attachments.effects.push(EffectFile::among(name, &loaded, number));
        }
        let warnings = loaded.warnings(name);
        Self::new(name, "".into(), Basis::Compiled(loaded), Arc::new(attachments), warnings)
    }
}

fn rules_of(loaded: &Loaded) -> &CompiledRules<'_> {
    match loaded.definition() {
        Definition::Rules(rules) => rules,
        _ => unreachable!("it was loaded as rules"),
    }
}

pub(super) fn definitions(loaded: &Loaded) -> Definitions<'_> {
    let all = rules_of(loaded);
    Definitions {
        description: loaded.description(),
        player: Some(all.player).filter(|name| all.rules.actor_kind(name).is_some()),
        rules: Code::unwritten(all.rules),
        scripts: all.scripts.iter().copied().map(Code::unwritten).collect(),
        room: Code::unwritten(all.room),
        background: all.background.into(),
    }
}
