//! Particle Designer's `.plist`, `.pex` and `.json`, rewritten in our keys so that they play as in cocos.

mod binary;
mod blend;
mod dialects;
mod flip;
mod looks;
mod motion;
mod settings;

use std::ops::RangeInclusive;

use pyrotick::Effect;
use pyrotick::particles::limits;

pub use self::binary::plist_as_xml;
use self::dialects::Dialect;
pub(super) use self::dialects::foreign;
pub use self::flip::flip_text;
use self::settings::Settings;
use super::Importer;
use crate::error::Fault;
use crate::image::Shelf;
use crate::keys::FORMAT_VERSION;
use crate::text::{Table, Value, tidy};

// What our keys take. A value beyond gets a warning, where the engine would give an error.
const MAX_SECONDS: f64 = limits::TIME.max();
const RATES: RangeInclusive<f64> = limits::RATE.min()..=limits::RATE.max();

pub(super) const IMPORTER: Importer = Importer {
    recognizes: |text| Dialect::of(text).is_some(),
    import,
    count_comments: |text| text.matches("<!--").count(),
    flip_y: Some(motion::flip_y),
};

fn import(text: &str, shelf: &mut Shelf<'_>, warnings: &mut Vec<Fault>) -> Result<Table, Fault> {
    let settings = Settings::read(text, warnings)?;
    let mut import = Import { settings, layer: Table::default() };
    let name = import.settings.text("configName").to_owned();
    import.births()?;
    import.motion()?;
    import.looks(shelf)?;
    import.settings.finish();

    let mut document = Table::default();
    document.set("version", f64::from(FORMAT_VERSION));
    if !name.is_empty() {
        document.set("description", &*name);
    }
    // Births go on for as long as there is room, so a viewer must not add any.
    document.set("spare", 0.0);
    document.set("layer", [import.layer]);
    Ok(document)
}

/// `base + variance * U`, for U from -1 to 1.
#[derive(Clone, Copy, PartialEq)]
struct Varied {
    base: f64,
    variance: f64,
}

impl Varied {
    const ZERO: Self = Self { base: 0.0, variance: 0.0 };

    fn times(self, factor: f64) -> Self {
        Self { base: self.base * factor, variance: self.variance * factor.abs() }
    }
}

impl From<Varied> for Value {
    fn from(Varied { base, variance }: Varied) -> Self {
        if variance == 0.0 {
            tidy(base).into()
        } else {
            [base - variance, base + variance].map(tidy).into()
        }
    }
}

struct Import<'a> {
    settings: Settings<'a>,
    layer: Table,
}

impl Import<'_> {
    /// Sets our `key`, so that a fault in it points to their `source`.
    fn set(&mut self, key: &str, source: &str, value: impl Into<Value>) {
        self.layer.set(key, Value { at: self.settings.at(source), ..value.into() });
    }

    /// `number`, which comes from `key`, or the nearest that is `allowed`.
    fn limit(&mut self, key: &str, number: f64, allowed: RangeInclusive<f64>) -> f64 {
        let nearest = number.clamp(*allowed.start(), *allowed.end());
        if nearest != number {
            self.settings.warn(key, &format!("is out of range, and is held to {}", tidy(nearest)));
        }
        tidy(nearest)
    }

    fn varied(&mut self, [base, variance]: [&str; 2]) -> Varied {
        Varied { base: self.settings.number(base), variance: self.settings.number(variance).abs() }
    }

    /// `varied`, which comes from `keys`, with a base of at least `least` and no draw beyond ±`most`.
    fn within(&mut self, keys: [&str; 2], varied: Varied, least: f64, most: f64) -> Varied {
        let base = self.limit(keys[0], varied.base, least..=most);
        Varied { base, variance: self.limit(keys[1], varied.variance, 0.0..=most - base.abs()) }
    }

    /// Sets `key` and its `_variance` from `sources`. Their draws are floored at 0.
    fn set_amount(&mut self, key: &str, sources: [&str; 2], most: f64) -> Varied {
        let amount = self.varied(sources);
        let amount = self.within(sources, amount, 0.0, most);
        self.set(key, sources[0], amount.base);
        if amount.variance != 0.0 {
            self.set(&format!("{key}_variance"), sources[1], amount.variance);
        }
        amount
    }

    fn births(&mut self) -> Result<(), Fault> {
        let capacity = self.settings.number("maxParticles").trunc();
        if capacity > f64::from(Effect::MAX_CAPACITY) {
            let message = format!(
                "`maxParticles` is over the limit of {} for a capacity",
                Effect::MAX_CAPACITY
            );
            return Err(Fault::new(self.settings.at("maxParticles"), message));
        }
        if capacity < 1.0 {
            self.settings.warn("maxParticles", "is below 1, so nothing is emitted");
        }
        self.set("whole_ticks", "maxParticles", true);
        self.set("capacity", "maxParticles", capacity.max(0.0));

        let sources = ["particleLifespan", "particleLifespanVariance"];
        let life = self.set_amount("life", sources, MAX_SECONDS);
        if life == Varied::ZERO {
            self.settings.warn(sources[0], "and its variance are 0, so no particle is ever seen");
        }
        // With a life of 0 the rate has no end, which is how these files make a burst. It is
        // rounded up, so that no birth that is due exactly on a tick comes late.
        let rate = (capacity.max(1.0) / life.base * 1e6).ceil() / 1e6;
        // Cocos Creator has a key of its own for it, which other editors leave at 0.
        match self.settings.number("emissionRate") {
            given if given > 0.0 => {
                let rate = self.limit("emissionRate", given, RATES);
                self.set("rate", "emissionRate", rate);
            }
            _ => self.set("rate", "maxParticles", rate.clamp(*RATES.start(), *RATES.end())),
        }

        // Urho3D leaves the duration out of a `.pex` that has no end.
        if self.settings.dialect == Dialect::Pex && !self.settings.has("duration") {
            return Ok(());
        }
        let duration = self.settings.number("duration");
        if !self.settings.has("duration") || (duration < 0.0 && duration != -1.0) {
            let message = "is missing or negative, so it emits for one tick; -1 is endless";
            self.settings.warn("duration", message);
        }
        if duration != -1.0 {
            let duration = self.limit("duration", duration.max(0.0), 0.0..=MAX_SECONDS);
            self.set("duration", "duration", duration);
        }
        Ok(())
    }
}
