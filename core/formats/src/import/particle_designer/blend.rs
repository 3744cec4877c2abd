//! OpenGL's pairs of blend factors, as the nearest of our blends.

use std::sync::Arc;

use super::Import;
use super::looks::Tints;
use crate::error::quoted;
use crate::image::Image;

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
    fn factor(&mut self, key: &str) -> Option<u32> {
        let text = self.settings.text(key);
        let name = factor_name(text);
        let named =
            FACTOR_NAMES.iter().find(|(known, _)| *known == name).map(|(_, factor)| *factor);
        named.or(text.parse().ok().map(|number: f64| number as u32))
    }

    /// Sets the blend, and returns the picture to draw with it. cocos multiplies the colour of a texel by its
    /// alpha as it loads it, unless the file is grey, and that of the tint only for one pair of factors.
    pub(super) fn blend(&mut self, mut image: Arc<Image>, tints: &Tints) -> Arc<Image> {
        let written = FACTORS.map(|key| self.factor(key).unwrap_or(u32::MAX));
        // A screen is opaque.
        let factors = written.map(|factor| match factor {
            TARGET_ALPHA => ONE,
            NOT_TARGET_ALPHA => ZERO,
            _ => factor,
        });
        let is_opaque = image.rgba.chunks(4).all(|pixel| pixel[3] == 255);
        let is_premultiplied = !image.is_grey || is_opaque;
        let weighted = (!image.is_grey).then_some("twice");
        let is_tint_opaque = tints.constant(3) == Some(255);
        let is_plain = is_premultiplied && is_tint_opaque;
        let light = |is_exact| ("premultiplied", Some("light"), is_exact);
        let (blend, alpha, is_exact) = match factors {
            [SOURCE_ALPHA, ONE] => ("add", weighted, true),
            [SOURCE_ALPHA, NOT_SOURCE_ALPHA] => ("alpha", weighted, true),
            _ if written == [ONE, NOT_SOURCE_ALPHA] => ("alpha", None, true),
            [ONE, NOT_SOURCE_ALPHA] => ("premultiplied", None, is_premultiplied),
            [ONE, ONE] => light(is_premultiplied),
            // What is under it is dimmed only where the particle is not opaque.
            [ONE, SOURCE_ALPHA] => light(is_opaque && is_tint_opaque),
            // These two dim the light by its own alpha or colour, which goes into the picture.
            [NOT_SOURCE_ALPHA, ONE] => {
                image = dimmed(&image, |_, alpha, _| alpha * tints.mean(3));
                light(tints.constant(3).is_some())
            }
            [NOT_SOURCE_COLOR, ONE] => {
                image = dimmed(&image, |color, _, channel| color * tints.mean(channel));
                light((0..3).all(|channel| tints.constant(channel).is_some()))
            }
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
            let nearest = if alpha == Some("light") {
                "light that adds up".into()
            } else {
                format!("\"{blend}\"")
            };
            let message = format!(
                "{source} with `{}` {target} is a blend that is not supported; {nearest} is used",
                FACTORS[1]
            );
            self.settings.warn(FACTORS[0], &message);
        }
        self.set("blend", FACTORS[0], blend);
        if let Some(alpha) = alpha {
            self.set("texture_alpha", FACTORS[0], alpha);
        }
        self.warn_if_unseen(&image, tints, blend, alpha == Some("light"));
        image
    }

    fn warn_if_unseen(&mut self, image: &Image, tints: &Tints, blend: &str, is_light: bool) {
        let only_brightens = is_light || matches!(blend, "add" | "screen");
        let is_clear = tints.constant(3) == Some(0);
        let is_black = (0..3).all(|channel| tints.constant(channel) == Some(0));
        let (key, cause) = if is_clear && blend != "premultiplied" {
            ("startColorAlpha", "and `finishColorAlpha` are 0")
        } else if is_black && (only_brightens || is_clear) {
            ("startColorRed", "and all the other colours are 0, and black adds no light")
        } else if image.is_blank(only_brightens) {
            (FACTORS[0], "has a picture to draw that comes out blank")
        } else {
            return;
        };
        self.settings.warn(key, &format!("{cause}, so no particle is ever seen"));
    }
}

/// The light of `image`, less the share that `loss` makes of each texel's colour and alpha in a channel.
fn dimmed(image: &Image, loss: impl Fn(f64, f64, usize) -> f64) -> Arc<Image> {
    let pixel = |pixel: &[u8; 4]| {
        let [color @ .., alpha] = pixel.map(|part| f64::from(part) / 255.0);
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let light = color[channel] * if image.is_grey { 1.0 } else { alpha };
            (255.0 * light * (1.0 - loss(light, alpha, channel))).round() as u8
        });
        [red, green, blue, 255]
    };
    let rgba = image.rgba.as_chunks().0.iter().flat_map(pixel).collect();
    Arc::new(Image { size: image.size, rgba, is_grey: false })
}
