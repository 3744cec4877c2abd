//! Sizes, colours, the texture and the blend.

use std::sync::Arc;

use pyrotick::particles::limits;

use super::Import;
use crate::error::{Fault, quoted};
use crate::image::Image;
use crate::image::Shelf;
use crate::image::without_texture;

const MAX_SIZE: f64 = limits::SIZE.max();

const FILE: &str = "textureFileName";
const DATA: &str = "textureImageData";
const FACTORS: [&str; 2] = ["blendFuncSource", "blendFuncDestination"];

const ZERO: u32 = 0;
const ONE: u32 = 1;
const NOT_SOURCE_COLOR: u32 = 769;
const SOURCE_ALPHA: u32 = 770;
const NOT_SOURCE_ALPHA: u32 = 771;
const TARGET_ALPHA: u32 = 772;
const NOT_TARGET_ALPHA: u32 = 773;
const TARGET_COLOR: u32 = 774;
const NOT_TARGET_COLOR: u32 = 775;

/// OpenGL's blend factors, as [`factor_name`] spells them.
const FACTOR_NAMES: [(&str, u32); 10] = [
    ("ZERO", ZERO),
    ("ONE", ONE),
    ("SRCCOLOR", 768),
    ("ONEMINUSSRCCOLOR", NOT_SOURCE_COLOR),
    ("SRCALPHA", SOURCE_ALPHA),
    ("ONEMINUSSRCALPHA", NOT_SOURCE_ALPHA),
    ("DSTALPHA", TARGET_ALPHA),
    ("ONEMINUSDSTALPHA", NOT_TARGET_ALPHA),
    ("DSTCOLOR", TARGET_COLOR),
    ("ONEMINUSDSTCOLOR", NOT_TARGET_COLOR),
];

/// One spelling for `SOURCE_ALPHA`, `sourceAlpha` and `GL_SRC_ALPHA`.
fn factor_name(text: &str) -> String {
    let name = text.to_ascii_uppercase().replace(['_', ' '], "");
    name.trim_start_matches("GL").replace("SOURCE", "SRC").replace("DESTINATION", "DST")
}

impl Import<'_> {
    pub(super) fn looks(&mut self, shelf: &mut Shelf<'_>) -> Result<(), Fault> {
        self.set_amount("size", ["startParticleSize", "startParticleSizeVariance"], MAX_SIZE);
        let end = ["finishParticleSize", "finishParticleSizeVariance"];
        if self.settings.text(end[0]).parse() == Ok(-1.0) {
            // That keeps the start.
            self.settings.text(end[1]);
        } else {
            self.set_amount("size_end", end, MAX_SIZE);
        }
        let is_opaque = [self.color("color", "startColor"), self.color("color_end", "finishColor")];
        let image = self.texture(shelf)?;
        self.blend(&image, is_opaque == [true; 2]);
        Ok(())
    }

    /// Sets `key` and its `_variance`, and returns whether every draw is opaque.
    fn color(&mut self, key: &str, source: &str) -> bool {
        let channels =
            ["Red", "Green", "Blue", "Alpha"].map(|channel| self.channel(source, channel));
        let hex = |bytes: [u8; 4]| format!("#{:08x}", u32::from_be_bytes(bytes));
        let [base, variance] = [0, 1].map(|part| channels.map(|channel| channel[part]));
        let source = format!("{source}Red");
        self.set(key, &source, &*hex(base));
        if variance != [0; 4] {
            self.set(&format!("{key}_variance"), &source, &*hex(variance));
        }
        channels[3] == [255, 0]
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
        shelf.put(FILE, Ok(image.clone()));
        self.set("texture", source, FILE);
        if image.size[0] != image.size[1] {
            // Every sprite of cocos is a square.
            self.set("texture_aspect", source, 1.0);
        }
        Ok(image)
    }

    fn factor(&mut self, key: &str) -> Option<u32> {
        let text = self.settings.text(key);
        let name = factor_name(text);
        let named =
            FACTOR_NAMES.iter().find(|(known, _)| *known == name).map(|(_, factor)| *factor);
        named.or(text.parse().ok().map(|number: f64| number as u32))
    }

    /// cocos multiplies the colour of a texel by its alpha as it loads it, unless the file is grey,
    /// and that of the tint only for one pair of factors.
    fn blend(&mut self, image: &Image, is_tint_opaque: bool) {
        let written = FACTORS.map(|key| self.factor(key).unwrap_or(u32::MAX));
        // A screen is opaque.
        let factors = written.map(|factor| match factor {
            TARGET_ALPHA => ONE,
            NOT_TARGET_ALPHA => ZERO,
            _ => factor,
        });
        let is_premultiplied = !image.is_grey || image.rgba.chunks(4).all(|pixel| pixel[3] == 255);
        let weighted = (!image.is_grey).then_some("twice");
        let is_plain = is_premultiplied && is_tint_opaque;
        let (blend, alpha, is_exact) = match factors {
            [SOURCE_ALPHA, ONE] => ("add", weighted, true),
            [SOURCE_ALPHA, NOT_SOURCE_ALPHA] => ("alpha", weighted, true),
            _ if written == [ONE, NOT_SOURCE_ALPHA] => ("alpha", None, true),
            [ONE, NOT_SOURCE_ALPHA] => ("premultiplied", None, is_premultiplied),
            [ONE, ONE] => ("premultiplied", Some("light"), is_premultiplied),
            [ONE, NOT_SOURCE_COLOR] | [NOT_TARGET_COLOR, ONE] => ("screen", None, is_plain),
            [TARGET_COLOR, NOT_SOURCE_ALPHA] => ("multiply", None, is_plain),
            [_, ONE | TARGET_COLOR] => ("add", None, false),
            _ => ("alpha", None, false),
        };
        if !is_exact {
            let [source, target] = FACTORS.map(|key| match self.settings.text(key) {
                "" => "nothing".into(),
                text => quoted(text),
            });
            let message = format!(
                "{source} with `{}` {target} is a blend that is not supported; \"{blend}\" is used",
                FACTORS[1]
            );
            self.settings.warn(FACTORS[0], &message);
        }
        self.set("blend", FACTORS[0], blend);
        if let Some(alpha) = alpha {
            self.set("texture_alpha", FACTORS[0], alpha);
        }
    }
}
