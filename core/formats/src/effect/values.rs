//! The forms that the value of a setting can take.

use pyrotick::{Color, Ease};

use super::code::{Code, code};
use crate::color_text::parse_color;
use crate::document::{Entry, Kind, Table, Value};
use crate::error::Fault;

pub(super) type Read<T> = Result<Code<T>, Fault>;

/// One number, or a range to pick from.
pub(super) enum Amount {
    Fixed(Code<f64>),
    Between(Code<f64>, Code<f64>),
}

impl Value {
    pub(super) fn number(&self) -> Read<f64> {
        self.as_number().map(Code::from).ok_or_else(|| self.expected("a number"))
    }

    pub(super) fn count(&self) -> Read<u32> {
        match self.as_number() {
            // Too large a count stops at the largest, which every builder refuses with its own limit.
            Some(number) if number >= 0.0 && number.fract() == 0.0 => Ok((number as u32).into()),
            _ => Err(self.expected("a whole number that is not negative")),
        }
    }

    /// A list of exactly `N` items, which `form` shows.
    pub(super) fn items<const N: usize>(&self, form: &str) -> Result<&[Self; N], Fault> {
        self.as_list().and_then(<[Self]>::as_array).ok_or_else(|| self.expected(form))
    }

    pub(super) fn numbers<const N: usize>(&self, form: &str) -> Result<[Code<f64>; N], Fault> {
        let items = self.items::<N>(form)?;
        match items.iter().find(|item| item.as_number().is_none()) {
            Some(item) => Err(item.expected(&format!("{form} in numbers"))),
            None => Ok(items.each_ref().map(|item| item.as_number().unwrap_or_default().into())),
        }
    }

    pub(super) fn amount(&self) -> Result<Amount, Fault> {
        if let Some(number) = self.as_number() {
            return Ok(Amount::Fixed(number.into()));
        }
        let [min, max] = self.numbers("a number or a range such as [1, 2]")?;
        Ok(Amount::Between(min, max))
    }

    /// A range, of which one number is both ends.
    pub(super) fn range(&self) -> Result<[Code<f64>; 2], Fault> {
        Ok(match self.amount()? {
            Amount::Fixed(number) => [number.clone(), number],
            Amount::Between(min, max) => [min, max],
        })
    }

    pub(super) fn flag(&self) -> Result<bool, Fault> {
        if let Kind::Flag(flag) = self.kind {
            Ok(flag)
        } else {
            Err(self.expected("true or false"))
        }
    }

    /// The value under `key` in this table.
    pub(super) fn required(&self, key: &str) -> Result<&Self, Fault> {
        let value = self.as_table().and_then(|table| table.get(key));
        value.ok_or_else(|| Fault::new(self.at, format!("lacks `{key}`; add that")))
    }

    /// The number under `key` in this table, or else the `default` if there is one.
    pub(super) fn field(&self, key: &str, default: Option<f64>) -> Read<f64> {
        match (self.required(key), default) {
            (Err(_), Some(default)) => Ok(default.into()),
            (value, _) => value?.number(),
        }
    }

    /// The numbers of a table that has no keys but these, each with its default if it has one.
    pub(super) fn fields<const N: usize>(
        &self,
        fields: [(&str, Option<f64>); N],
    ) -> Result<[Code<f64>; N], Fault> {
        let keys = fields.map(|(key, _)| key);
        self.table(&format!("a table of {}", keys.join(", ")), &keys)?;
        let mut numbers = [0.0; N];
        for (number, (key, default)) in numbers.iter_mut().zip(fields) {
            *number = self.field(key, default)?.value;
        }
        Ok(numbers.map(Code::from))
    }

    pub(super) fn color(&self) -> Read<Color> {
        let form = r##"a colour such as "#ff8000", "#ff800080" with alpha, "orange" or "rgb(255, 128, 0)""##;
        self.as_text().and_then(parse_color).map(Code::from).ok_or_else(|| self.expected(form))
    }

    /// The choice that this text names.
    pub(super) fn choice<T>(
        &self,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Fault> {
        let (names, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let Some(word) = self.as_text() else {
            return Err(self.expected(&format!("one of \"{}\"", names.join("\", \""))));
        };
        let chosen = names.iter().zip(values).find(|(name, _)| **name == word);
        chosen
            .map(|(_, value)| value)
            .ok_or_else(|| has(Fault::unknown(self.at, "value", word, names)))
    }

    pub(super) fn ease(&self) -> Read<Ease> {
        self.choice([
            ("linear", code!(Ease::Linear)),
            ("in", code!(Ease::In)),
            ("out", code!(Ease::Out)),
            ("smooth", code!(Ease::Smooth)),
        ])
    }

    /// The keys of a curve: `[time, value]` pairs, or values alone, which are spread evenly.
    pub(super) fn curve<T>(
        &self,
        key: impl Fn(Code<f64>, &Self) -> Read<T>,
    ) -> Result<Vec<Code<T>>, Fault> {
        let form = "a list of 1 to 64 values, or of [time, value] pairs";
        let items = self.as_list().filter(|items| (1..=64).contains(&items.len()));
        let items = items.ok_or_else(|| self.expected(form))?;
        let has_times = items[0].as_list().is_some();
        let read = |(index, item): (usize, &Self)| {
            if has_times {
                let [time, value] = item.items("[time, value] in every key if it is in one")?;
                key(time.number()?, value)
            } else {
                key((index as f64 / (items.len() - 1).max(1) as f64).into(), item)
            }
        };
        items.iter().enumerate().map(read).collect()
    }

    /// A table with no keys but `known`, which `form` shows.
    pub(super) fn table(&self, form: &str, known: &[&str]) -> Result<&Table, Fault> {
        let table = self.as_table().ok_or_else(|| self.expected(form))?;
        match table.0.iter().find(|entry| !known.contains(&entry.key.as_str())) {
            Some(entry) => {
                Err(has(Fault::unknown(entry.at, "key", &entry.key, known.iter().copied())))
            }
            None => Ok(table),
        }
    }

    /// A table with just one of the keys `known`.
    pub(super) fn variant(&self, form: &str, known: &[&str]) -> Result<&Entry, Fault> {
        match &self.table(form, known)?.0[..] {
            [entry] => Ok(entry),
            _ => Err(Fault::new(self.at, format!("must have exactly one of {}", known.join(", ")))),
        }
    }
}

/// Makes a fault read on from the name of the setting that has it.
fn has(fault: Fault) -> Fault {
    Fault { message: format!("has the {}", fault.message), ..fault }
}
