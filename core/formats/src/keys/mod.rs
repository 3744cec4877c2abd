//! The table of keys. Each key of an effect file or a rules file is described here once.
//!
//! From its row come the check of its value and the messages of that, what `--scale` does to it, the
//! warnings where it cannot act, the JSON Schema, the TypeScript types and the tables of the manual. Limits
//! and defaults are the engine's own constants, and the engine is what refuses a number out of its range.

#[macro_use]
mod row;

pub(crate) mod areas;
mod births;
mod colliders;
pub(crate) mod curves;
mod effect;
#[cfg(feature = "schema")]
pub(crate) mod export;
mod forces;
mod form;
mod looks;
mod motion;
mod poses;
#[cfg(feature = "rules")]
pub(crate) mod rules;
mod setting;
#[cfg(test)]
mod tests;
pub(crate) mod textures;

pub use self::effect::FORMAT_VERSION;
pub(crate) use self::row::{Builder, Fallback, Key, Scaling};
pub(crate) use self::setting::{Read, Setting};

/// Keys that belong together in the manual and in an editor.
pub(crate) struct Group {
    #[cfg_attr(not(any(feature = "schema", all(test, feature = "rules"))), expect(dead_code))]
    pub(crate) name: &'static str,
    pub(crate) keys: &'static [Key],
}

pub(crate) static EFFECT: Group = Group { name: "effect", keys: effect::KEYS };

pub(crate) static LAYER: &[Group] = &[
    Group { name: "births", keys: births::KEYS },
    Group { name: "areas", keys: areas::KEYS },
    Group { name: "sub-emitters", keys: births::FAMILY_KEYS },
    Group { name: "motion", keys: motion::KEYS },
    Group { name: "forces", keys: forces::KEYS },
    Group { name: "colliders", keys: colliders::KEYS },
    Group { name: "game", keys: motion::GAME_KEYS },
    Group { name: "looks", keys: looks::KEYS },
    Group { name: "poses", keys: poses::KEYS },
    Group { name: "curves", keys: curves::KEYS },
    Group { name: "textures", keys: textures::KEYS },
];

pub(crate) fn layer_keys() -> impl Iterator<Item = &'static Key> {
    LAYER.iter().flat_map(|group| group.keys)
}

pub(crate) fn layer_key(name: &str) -> Option<&'static Key> {
    layer_keys().find(|key| key.name == name)
}

pub(crate) fn effect_key(name: &str) -> Option<&'static Key> {
    EFFECT.keys.iter().find(|key| key.name == name)
}
