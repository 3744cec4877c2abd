//! The memory that an effect runs in, and what to tell its author when its layers lack room.

use pyrotick::AsEffect;
use pyrotick::particles::LayerCounts;

use super::{EffectFile, build, idle_keys};
use crate::error::{Error, Warning};
use crate::error::{Fault, quoted};
use crate::text::Value;

/// A block of that many words, for a battle or anything else whose size a file decides. An error calls
/// that `name`.
///
/// # Errors
///
/// There is not that much memory.
#[doc(hidden)]
pub fn zeroed_block(name: &str, words: usize) -> Result<Vec<u32>, Error> {
    bytemuck::try_zeroed_vec(words).map_err(|()| {
        let bytes = 4 * words as u64;
        let message = format!(
            "needs {bytes} bytes of RAM ({} MiB), which is more than there is; emit less, or set a lower `capacity`",
            bytes.div_ceil(1 << 20)
        );
        Error::new(name, message)
    })
}

/// A layer's number, and its name if it has one.
fn label(number: usize, layer: &Value) -> String {
    match layer.as_table().and_then(|table| table.get("name")?.as_text()) {
        Some(name) => format!("layer {number} ({})", quoted(name)),
        None => format!("layer {number}"),
    }
}

impl EffectFile {
    /// A block of memory that is just large enough to run this effect in. Like any `Vec`, it ends the
    /// program if there is not that much: for a file that is not yours, use [`try_block`](Self::try_block).
    pub fn block(&self) -> Vec<u32> {
        vec![0; self.as_effect().words()]
    }

    /// Like [`block`](Self::block).
    ///
    /// # Errors
    ///
    /// There is not that much memory. The error says how much it takes.
    pub fn try_block(&self) -> Result<Vec<u32>, Error> {
        zeroed_block(self.name(), self.as_effect().words())
    }

    /// A warning for each layer that has dropped particles, with the key that gives it room. The
    /// `counts` are the [`layer_counts`](pyrotick::Particles::layer_counts) of this effect as it runs.
    pub fn drop_warnings(&self, counts: impl IntoIterator<Item = LayerCounts>) -> Vec<Warning> {
        let layers = (1..).zip(build::layers(self.document())).zip(counts);
        let warning = |((number, layer), counts): ((usize, &Value), LayerCounts)| {
            let get = |key| layer.as_table()?.get(key);
            let replaces = get("when_full").and_then(Value::as_text) == Some("replace-oldest");
            let mend = match (self.document().get("capacity"), get("capacity")) {
                _ if self.is_compiled() => "raise its `capacity`",
                (None, None) if get("grains").is_some() => {
                    "emit fewer `grains` than their grid has cells"
                }
                (Some(_), _) => "raise the whole effect's `capacity`",
                (None, Some(_)) => "raise that layer's `capacity`",
                (None, None) => "give that layer a larger `capacity`",
            };
            let message = format!(
                "{} has {} {} {}, as its room for {} was full; {mend}",
                label(number, layer),
                if replaces { "replaced" } else { "dropped" },
                counts.dropped,
                if counts.dropped == 1 { "particle" } else { "particles" },
                counts.capacity,
            );
            self.0.origin.error(Fault::new(layer.at, message))
        };
        layers.filter(|(_, counts)| counts.dropped > 0).map(warning).collect()
    }

    /// What messages call each layer.
    #[doc(hidden)]
    pub fn layer_labels(&self) -> impl Iterator<Item = String> {
        (1..).zip(build::layers(self.document())).map(|(number, layer)| label(number, layer))
    }

    /// Whether one copy of the effect could lack room. Without families, births by distance, grains, endless lives or a
    /// capacity of its own, the automatic one is exact.
    #[doc(hidden)]
    pub fn may_overflow(&self) -> bool {
        let mut layers = build::layers(self.document()).iter().filter_map(Value::as_table);
        self.is_compiled()
            || self.document().get("capacity").is_some()
            || layers.any(|layer| {
                ["capacity", "parent", "rate_over_distance", "grains"]
                    .iter()
                    .any(|key| layer.get(key).is_some())
                    || idle_keys::is_immortal(layer)
            })
    }
}
