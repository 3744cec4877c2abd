//! libGDX's `.p`, rewritten in our keys with a layer for each emitter.

mod area;
mod births;
mod looks;
mod motion;
mod pictures;
mod reader;
mod scaled;
mod timer;

use std::ops::RangeInclusive;

use pyrotick::particles::limits;

use self::reader::{Emitter, FIRST_HEADING};
use self::scaled::{Scaled, range};
use super::Importer;
use crate::error::{Fault, Offset};
use crate::image::Shelf;
use crate::keys::FORMAT_VERSION;
use crate::text::{Kind, Table, Value, tidy};

pub(super) const IMPORTER: Importer = Importer {
    recognizes: |text| text.trim_start().lines().take(2).any(|line| line.trim() == FIRST_HEADING),
    import,
    count_comments: |_| 0,
    flip_y: None,
};

/// The error for a file that has the name of a `.p`, and other contents.
pub(super) fn foreign(text: &str) -> Fault {
    let blank = text.len() - text.trim_start().len();
    let second_line = text[blank..].trim_end().find('\n').map_or(blank, |end| blank + end + 1);
    let message = format!("this is no 2D effect of libGDX, whose second line is `{FIRST_HEADING}`");
    Fault::new(Some(second_line), message)
}

fn import(text: &str, shelf: &mut Shelf<'_>, warnings: &mut Vec<Fault>) -> Result<Table, Fault> {
    let (mut layers, mut names) = (Vec::new(), Vec::new());
    for (number, emitter) in reader::read(text)?.iter().enumerate() {
        let mut import = Import { emitter, layer: Table::default(), warnings };
        let name = emitter.name.text;
        // Our layers cannot share a name, and most emitters are left `Untitled`.
        let mut variants =
            (1..).map(|count| if count == 1 { name.into() } else { format!("{name} {count}") });
        if let Some(name) = variants.find(|name| !names.contains(name)).filter(|_| !name.is_empty())
        {
            import.set("name", emitter.name.at, &*name);
            names.push(name);
        }
        import.births();
        import.area();
        import.motion();
        import.close_cycle();
        import.looks(shelf, number)?;
        layers.push(Value { at: emitter.name.at, kind: Kind::Table(import.layer) });
    }
    let mut document = Table::default();
    document.set("version", f64::from(FORMAT_VERSION));
    document.set("layer", Kind::List(layers));
    Ok(document)
}

struct Import<'a> {
    emitter: &'a Emitter<'a>,
    layer: Table,
    warnings: &'a mut Vec<Fault>,
}

impl Import<'_> {
    /// Sets our `key`, so that a fault in it points `at` its source.
    fn set(&mut self, key: &str, at: Offset, value: impl Into<Value>) {
        self.layer.set(key, Value { at, ..value.into() });
    }

    /// Adds a warning that reads on from the heading of `source`.
    fn warn(&mut self, source: &Scaled, message: &str) {
        self.warnings.push(Fault::new(source.at, format!("`{}` {message}", source.name)));
    }

    /// `source` with only values that are `allowed`, and no more keys than our curves have.
    fn within(&mut self, source: &Scaled, allowed: RangeInclusive<f64>) -> Scaled {
        if !source.extremes().iter().all(|value| allowed.contains(value)) {
            let [least, most] = [allowed.start(), allowed.end()].map(|end| tidy(*end));
            self.warn(source, &format!("is out of range, and is held within {least} to {most}"));
        }
        let mut held = source.held(&allowed);
        held.keys = self.few_enough(source.name, source.at, held.keys);
        held
    }

    /// As many of the `keys` of the section of that `name` as one of our curves has.
    fn few_enough<T: Copy>(&mut self, name: &str, at: Offset, keys: Vec<T>) -> Vec<T> {
        let most = limits::KEYS.max() as usize;
        if keys.len() <= most {
            return keys;
        }
        let message = format!("`{name}` has {} keys, of which {most} are kept", keys.len());
        self.warnings.push(Fault::new(at, message));
        (0..most).map(|index| keys[index * (keys.len() - 1) / (most - 1)]).collect()
    }

    /// Sets `key` to a range, and `curve_key` to the factors on it if there are any.
    fn set_factored(&mut self, [key, curve_key]: [&str; 2], value: &Scaled) {
        let (base, factors) = value.factored();
        self.set(key, value.at, range(base));
        if let Some(factors) = factors {
            self.set(curve_key, value.at, factors.to_curve());
        }
    }

    /// Sets the curve `key` to `value` as a multiple of `base`, unless that is always 1.
    fn set_share(&mut self, key: &str, value: &Scaled, base: f64) {
        if base != 0.0 && value.constant() != Some(base) {
            self.set(key, value.at, value.times(1.0 / base).to_curve());
        }
    }
}
