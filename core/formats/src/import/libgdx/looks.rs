//! Sizes, colours and the blend.

use pyrotick::particles::limits;

use super::Import;
use super::scaled::{Scaled, curve, short};
use crate::error::Fault;
use crate::image::Shelf;
use crate::text::Value;

const MAX_SIZE: f64 = limits::SIZE.max();

impl Import<'_> {
    /// The emitter has that `number` in its file.
    pub(super) fn looks(&mut self, shelf: &mut Shelf<'_>, number: usize) -> Result<(), Fault> {
        let options = &self.emitter.options;
        let sheet = self.sheet(shelf)?;
        self.size(sheet.growth);
        self.color();
        if options.is_additive {
            self.set("blend", options.at, "add");
        }
        // It comes last, as a converted file has the whole picture here.
        self.set_texture(sheet, shelf, number);
        Ok(())
    }

    /// `source` as a length. libGDX mirrors a sprite whose scale is below 0.
    fn side(&mut self, source: &Scaled, growth: f64) -> Scaled {
        if source.peak() < 0.0 {
            self.warn(source, "is below 0, but the picture is not mirrored");
        }
        self.within(&source.times(growth * source.peak().signum()), 0.0..=MAX_SIZE)
    }

    /// A frame of the texture is wider and taller by `growth` than the picture that the scales are for.
    fn size(&mut self, growth: [f64; 2]) {
        let emitter = self.emitter;
        let width = self.side(&emitter.width, growth[0]);
        let height = emitter.height.is_active.then(|| self.side(&emitter.height, growth[1]));
        let (wide, tall) = (width.peak(), height.as_ref().map_or(width.peak(), Scaled::peak));
        if wide == 0.0 || tall == 0.0 {
            let flat = if wide == 0.0 { &emitter.width } else { &emitter.height };
            self.warn(flat, "is always 0, so no particle is ever seen");
        } else if wide.max(tall) < 1.0 {
            self.warn(&width, "is under a pixel; if the effect is made in a game's own units, enlarge it with `--scale`");
        }
        let Some(height) = height else {
            return self.set_factored(["size", "size_over_life"], &width);
        };
        // The margin is for rounding.
        let size = short(wide.max(1.01 * tall / limits::CURVE_GAIN.max()));
        self.set("size", width.at, size);
        self.set_share("width_over_life", &width, size);
        match height.constant().map(|height| height / size) {
            Some(aspect) if aspect >= limits::ASPECT.min() => {
                self.set("aspect", height.at, short(aspect))
            }
            _ => self.set_share("aspect_over_life", &height, size),
        }
    }

    fn color(&mut self) {
        let emitter = self.emitter;
        let opacity = self.within(&emitter.transparency, 0.0..=1.0);
        let tints = self.few_enough("Tint", emitter.tint_at, emitter.tint.clone());
        let color = |[red, green, blue]: [f64; 3], alpha: f64| {
            let digits = |part: &f64| format!("{:02x}", (255.0 * part).round() as u8);
            let parts = &[red, green, blue, alpha][..if alpha == 1.0 { 3 } else { 4 }];
            Value::from(&*format!("#{}", String::from_iter(parts.iter().map(digits))))
        };
        let (first, alpha) = (tints[0].1, opacity.constant().unwrap_or(1.0));
        if tints.iter().all(|(_, tint)| *tint == first) {
            self.set("color", emitter.tint_at, color(first, alpha));
        } else {
            let keys = tints.iter().map(|&(time, tint)| (time, color(tint, alpha)));
            self.set("color_over_life", emitter.tint_at, curve(keys.collect()));
        }
        if opacity.constant().is_none() {
            self.set("opacity_over_life", opacity.at, opacity.to_curve());
        }
        if opacity.peak() == 0.0 {
            self.warn(&opacity, "is always 0, so no particle is ever seen");
        } else if emitter.options.is_additive
            && tints.iter().flat_map(|(_, tint)| tint).all(|&part| part <= 0.0)
        {
            let message = "`Tint` is black and `additive` is on, so no particle is ever seen";
            self.warnings.push(Fault::new(emitter.tint_at, message));
        }
    }
}
