//! Sizes, colours and the texture.

use std::sync::Arc;

use pyrotick::particles::limits;

use super::{Import, Varied};
use crate::error::Fault;
use crate::image::{Image, Shelf, without_texture};

const MAX_SIZE: f64 = limits::SIZE.max();

const FILE: &str = "textureFileName";
const DATA: &str = "textureImageData";

/// The bases and the variances of the channels, at birth and at death.
pub(super) struct Tints([[[u8; 2]; 4]; 2]);

impl Tints {
    /// The one value that a `channel` always has, if it does.
    pub(super) fn constant(&self, channel: usize) -> Option<u8> {
        let [start, end] = self.0.map(|tint| tint[channel]);
        (start == end && start[1] == 0).then_some(start[0])
    }

    /// From 0 to 1.
    pub(super) fn mean(&self, channel: usize) -> f64 {
        self.0.iter().map(|tint| f64::from(tint[channel][0])).sum::<f64>() / 510.0
    }
}

impl Import<'_> {
    pub(super) fn looks(&mut self, shelf: &mut Shelf<'_>) -> Result<(), Fault> {
        let mut sizes = [Varied::ZERO; 2];
        sizes[0] =
            self.set_amount("size", ["startParticleSize", "startParticleSizeVariance"], MAX_SIZE);
        let end = ["finishParticleSize", "finishParticleSizeVariance"];
        if self.settings.text(end[0]).parse() == Ok(-1.0) {
            // That keeps the start.
            self.settings.text(end[1]);
        } else {
            sizes[1] = self.set_amount("size_end", end, MAX_SIZE);
        }
        if sizes == [Varied::ZERO; 2] {
            self.settings.warn(
                "startParticleSize",
                "and the size at the end are 0, so no particle is ever seen",
            );
        }
        let tints =
            Tints([self.color("color", "startColor"), self.color("color_end", "finishColor")]);
        let image = self.texture(shelf)?;
        shelf.put(FILE, Ok(self.blend(image, &tints)));
        Ok(())
    }

    /// Sets `key` and its `_variance`, and returns the two for each channel.
    fn color(&mut self, key: &str, source: &str) -> [[u8; 2]; 4] {
        let channels =
            ["Red", "Green", "Blue", "Alpha"].map(|channel| self.channel(source, channel));
        let hex = |bytes: [u8; 4]| format!("#{:08x}", u32::from_be_bytes(bytes));
        let [base, variance] = [0, 1].map(|part| channels.map(|channel| channel[part]));
        let source = format!("{source}Red");
        self.set(key, &source, &*hex(base));
        if variance != [0; 4] {
            self.set(&format!("{key}_variance"), &source, &*hex(variance));
        }
        channels
    }

    /// The base and the variance of one channel. Draws are clamped, but ours start from 0 to 1.
    fn channel(&mut self, source: &str, channel: &str) -> [u8; 2] {
        let keys = [format!("{source}{channel}"), format!("{source}Variance{channel}")];
        let theirs = self.varied([&keys[0], &keys[1]]);
        let base = theirs.base.clamp(0.0, 1.0);
        let variance = (theirs.variance - (theirs.base - base).abs()).clamp(0.0, 1.0);
        if variance > 0.0 && theirs.variance - variance > 0.01 {
            let key = &keys[usize::from(base == theirs.base)];
            self.settings.warn(key, "is outside 0 to 1, so that channel varies a little otherwise");
        }
        [base, variance].map(|part| (255.0 * part).round() as u8)
    }

    /// The file beside the effect, or else the embedded image, or else a soft disc.
    fn texture(&mut self, shelf: &mut Shelf<'_>) -> Result<Arc<Image>, Fault> {
        let path = self.settings.text(FILE);
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let (mut found, mut source) = (Err("it names no texture".into()), FILE);
        if !name.is_empty() {
            found = shelf.get(&name, self.settings.at(FILE))?;
        }
        let at = self.settings.at(DATA);
        if let (Err(_), data @ [_, ..]) = (&found, self.settings.text(DATA).as_bytes()) {
            (found, source) = (shelf.unpack(data, at)?, DATA);
        }
        let image = found.unwrap_or_else(|cause| {
            self.settings.warnings.push(without_texture(self.settings.at(source), &cause));
            Arc::new(Image::soft_disc())
        });
        self.set("texture", source, FILE);
        if image.size[0] != image.size[1] {
            // Every sprite of cocos is a square.
            self.set("texture_aspect", source, 1.0);
        }
        Ok(image)
    }
}
