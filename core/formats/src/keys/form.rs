//! The forms that a value can take, and the check of a value against one.

use pyrotick::particles::limits::{self, Limit};

use super::curves::RANGED;
use super::row::{Fallback, Key};
use crate::error::{Fault, Offset};
use crate::text::{Kind, Table, Value, parse_color};

/// The range of a number, and its unit.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) min: f64,
    pub(crate) max: f64,
    #[cfg_attr(not(any(test, feature = "rules")), expect(dead_code))]
    pub(crate) unit: &'static str,
}

impl Bounds {
    pub(super) const fn of(limit: &Limit) -> Self {
        Self { min: limit.min(), max: limit.max(), unit: limit.unit() }
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(any(test, feature = "rules")), expect(dead_code))]
pub(crate) enum Form {
    Number(Bounds),
    /// A whole number.
    Count(Bounds),
    /// A number, or `[min, max]`.
    Range(Bounds),
    /// A list with a number for each of these names.
    Numbers(&'static [&'static str], Bounds),
    /// The same with whole numbers.
    Counts(&'static [&'static str], Bounds),
    /// `inf`.
    Infinity,
    Flag,
    Text,
    Color,
    /// Two colours.
    Colors,
    Words(&'static [&'static str]),
    /// A list of items that the text names, whose length is within the bounds.
    List(&'static str, &'static Form, Bounds),
    /// Values that are spread evenly over a life, or `[time, value]` pairs.
    Curve(&'static Form),
    /// A table of a curve and the two ranges that it runs between.
    Ranged,
    Table(&'static [Key]),
    /// A table with exactly one of these fields.
    OneOf(&'static [Key]),
    /// A table, or a list of such.
    Tables(&'static [Key]),
    Either(&'static [Form]),
    /// The tables of the layers, which are checked key by key as they are built.
    Layers,
    /// A table of a rules file with this group's keys, which are checked in the same way.
    #[cfg(feature = "rules")]
    Part(&'static super::Group),
    /// One such table, or a list of so many.
    #[cfg(feature = "rules")]
    Parts(&'static super::Group, Bounds),
    /// A table of such tables, each under its name.
    #[cfg(feature = "rules")]
    Named(&'static super::Group),
    /// A table of effects, each under its name.
    #[cfg(feature = "rules")]
    Effects,
}

impl Form {
    pub(super) const fn number(limit: &Limit) -> Self {
        Self::Number(Bounds::of(limit))
    }

    pub(super) const fn count(limit: &Limit) -> Self {
        Self::Count(Bounds::of(limit))
    }

    pub(super) const fn range(limit: &Limit) -> Self {
        Self::Range(Bounds::of(limit))
    }

    pub(super) const fn numbers(names: &'static [&'static str], limit: &Limit) -> Self {
        Self::Numbers(names, Bounds::of(limit))
    }

    /// The fields that a table of this form can have.
    pub(crate) fn fields(&self) -> &'static [Key] {
        match *self {
            Self::Table(fields) | Self::OneOf(fields) | Self::Tables(fields) => fields,
            Self::Ranged => RANGED,
            #[cfg(feature = "rules")]
            Self::Part(group) | Self::Parts(group, _) | Self::Named(group) => group.keys,
            Self::Either(forms) => {
                forms.iter().map(Self::fields).find(|it| !it.is_empty()).unwrap_or(&[])
            }
            _ => &[],
        }
    }

    /// The tables with its [`fields`](Self::fields) in a `value` of this form.
    pub(crate) fn tables<'a>(&self, value: &'a Value) -> Vec<&'a Table> {
        #[cfg(feature = "rules")]
        if let (Self::Named(_), Some(named)) = (self, value.as_table()) {
            return named.0.iter().filter_map(|entry| entry.value.as_table()).collect();
        }
        value.one_or_more().iter().filter_map(Value::as_table).collect()
    }

    /// Whether it can be a [`Form::Ranged`], whose fields many keys share.
    #[cfg(any(test, feature = "schema"))]
    pub(crate) fn is_ranged(&self) -> bool {
        matches!(self, Self::Either([_, Self::Ranged]))
    }

    /// The bounds of the numbers in a value of this form, apart from those in its fields.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::Number(bounds) | Self::Count(bounds) | Self::Range(bounds) => Some(bounds),
            Self::Numbers(_, bounds) | Self::Counts(_, bounds) => Some(bounds),
            Self::List(_, item, _) | Self::Curve(item) => item.bounds(),
            Self::Either(forms) => forms.iter().find_map(Self::bounds),
            _ => None,
        }
    }

    /// The words that follow "must be" in a message.
    fn describe(&self) -> String {
        match *self {
            Self::Number(_) => "a number".into(),
            Self::Count(_) => "a whole number that is not negative".into(),
            Self::Range(_) => "a number or a range such as [1, 2]".into(),
            Self::Numbers(names, _) | Self::Counts(names, _) => format!("[{}]", names.join(", ")),
            Self::Infinity => "inf".into(),
            Self::Flag => "true or false".into(),
            Self::Text => "text in quotes".into(),
            Self::Color => {
                r##"a colour such as "#ff8000", "#ff800080" with alpha, "orange" or "rgb(255, 128, 0)""##.into()
            }
            Self::Colors => "two colours to mix at random".into(),
            Self::Words([word]) => format!("\"{word}\""),
            Self::Words(words) => format!("one of \"{}\"", words.join("\", \"")),
            Self::List(items, ..) => format!("a list of {items}"),
            Self::Curve(_) => format!("a list of 1 to {} values, or of [time, value] pairs", limits::KEYS.max() as u32),
            Self::Table(fields) if fields.iter().all(|field| !matches!(field.fallback, Fallback::Required)) => {
                format!("{{}} or a table of {}", names(fields))
            }
            Self::Table(fields) | Self::Tables(fields) => format!("a table of {}", names(fields)),
            Self::Ranged => Self::Table(RANGED).describe(),
            Self::OneOf(fields) => format!("a table with one of {}", names(fields)),
            Self::Either(forms) => Vec::from_iter(forms.iter().map(Self::describe)).join(", or "),
            Self::Layers => "a list of tables".into(),
#[cfg(feature = "rules")]
Self::Part(_) => "a table".into(),
#[cfg(feature = "rules")]
Self::Parts(..) => "a table, or a list of tables".into(),
#[cfg(feature = "rules")]
Self::Named(_) | Self::Effects => "tables with names, each under a line such as `[bullet.bolt]`".into(),
        }
    }

    /// Whether `value` is of the right kind, and so was meant as this form even if it has a fault.
    fn is_meant(&self, value: &Value) -> bool {
        match (self, &value.kind) {
            (Self::Infinity, Kind::Number(number)) => *number == f64::INFINITY,
            (Self::Words([word]), Kind::Text(text)) => word == text,
            (Self::Number(_) | Self::Count(_) | Self::Range(_), Kind::Number(_))
            | (Self::Flag, Kind::Flag(_))
            | (Self::Text | Self::Color | Self::Words(_), Kind::Text(_))
            | (Self::Text, Kind::Picture(_))
            | (
                Self::Range(_) | Self::Numbers(..) | Self::Counts(..) | Self::Colors,
                Kind::List(_),
            )
            | (Self::List(..) | Self::Curve(_) | Self::Tables(_), Kind::List(_))
            | (Self::Table(_) | Self::OneOf(_) | Self::Tables(_) | Self::Ranged, Kind::Table(_))
            | (Self::Layers, _) => true,
            #[cfg(feature = "rules")]
            (Self::Part(_) | Self::Parts(..) | Self::Named(_) | Self::Effects, Kind::Table(_))
            | (Self::Parts(..), Kind::List(_)) => true,
            (Self::Either(forms), _) => forms.iter().any(|form| form.is_meant(value)),
            _ => false,
        }
    }

    /// Checks all but the ranges of the numbers in `value`. The fault reads on from the name of its key.
    pub(crate) fn check(&self, value: &Value) -> Result<(), Fault> {
        let require =
            |is_so: bool| is_so.then_some(()).ok_or_else(|| value.expected(&self.describe()));
        let each = |form: Self, items: &[Value]| items.iter().try_for_each(|item| form.check(item));
        require(self.is_meant(value))?;
        match (*self, &value.kind) {
            (Self::Count(_), Kind::Number(number)) => {
                require(*number >= 0.0 && number.fract() == 0.0)
            }
            (Self::Range(_), Kind::List(items)) => self.check_numbers(value, items, 2),
            (Self::Numbers(names, _), Kind::List(items)) => {
                self.check_numbers(value, items, names.len())
            }
            (Self::Counts(names, bounds), Kind::List(items)) => {
                require(items.len() == names.len()).and_then(|()| each(Self::Count(bounds), items))
            }
            (Self::Color, Kind::Text(text)) => require(parse_color(text).is_some()),
            (Self::Colors, Kind::List(items)) => {
                require(items.len() == 2).and_then(|()| each(Self::Color, items))
            }
            (Self::Words(words), Kind::Text(text)) if !words.contains(&text.as_str()) => {
                Err(has(Fault::unknown(value.at, "value", text, words.iter().copied())))
            }
            (Self::List(_, item, _), Kind::List(items)) => each(*item, items),
            (Self::Curve(form), Kind::List(items)) => {
                require((1..=limits::KEYS.max() as usize).contains(&items.len()))?;
                if items[0].as_list().is_some() {
                    check_timed(form, items)
                } else {
                    each(*form, items)
                }
            }
            (Self::Tables(fields), Kind::List(items)) => {
                require(!items.is_empty()).and_then(|()| each(Self::Table(fields), items))
            }
            (Self::OneOf(fields), Kind::Table(table)) => {
                check_fields(fields, value)?;
                let message = || format!("must have exactly one of {}", names(fields));
                if table.0.len() == 1 { Ok(()) } else { Err(Fault::new(value.at, message())) }
            }
            (Self::Table(fields) | Self::Tables(fields), _) => check_fields(fields, value),
            (Self::Ranged, _) => check_fields(RANGED, value),
            // The last that it can be meant as is the most particular.
            (Self::Either(forms), _) => forms
                .iter()
                .rfind(|form| form.is_meant(value))
                .map_or(Ok(()), |form| form.check(value)),
            _ => Ok(()),
        }
    }

    fn check_numbers(&self, list: &Value, items: &[Value], len: usize) -> Result<(), Fault> {
        if items.len() != len {
            return Err(list.expected(&self.describe()));
        }
        let other = items.iter().find(|item| item.as_number().is_none());
        other.map_or(Ok(()), |item| Err(item.expected(&format!("{} in numbers", self.describe()))))
    }
}

fn names(fields: &[Key]) -> String {
    Vec::from_iter(fields.iter().map(|field| field.name)).join(", ")
}

fn check_timed(form: &Form, keys: &[Value]) -> Result<(), Fault> {
    keys.iter().try_for_each(|key| match key.as_list() {
        Some([time, value]) => {
            Form::number(limits::KEY_TIME).check(time).and_then(|()| form.check(value))
        }
        _ => Err(key.expected("[time, value] in every key if it is in one")),
    })
}

fn check_fields(fields: &[Key], value: &Value) -> Result<(), Fault> {
    let Some(table) = value.as_table() else { return Ok(()) };
    for entry in &table.0 {
        let names = fields.iter().map(|field| field.name);
        let field = fields.iter().find(|field| field.name == entry.key);
        field
            .ok_or_else(|| has(Fault::unknown(entry.at, "key", &entry.key, names)))?
            .form
            .check(&entry.value)?;
    }
    check_required(fields, table, value.at)
}

/// The fault, which is put `at` the table, reads on from the name of its key.
pub(super) fn check_required(fields: &[Key], table: &Table, at: Offset) -> Result<(), Fault> {
    let is_missing = |field: &&Key| {
        matches!(field.fallback, Fallback::Required) && table.get(field.name).is_none()
    };
    match fields.iter().find(is_missing) {
        Some(field) => Err(Fault::new(at, format!("lacks `{}`; add that", field.name))),
        None => Ok(()),
    }
}

/// Makes a fault read on from the name of the key that has it.
fn has(fault: Fault) -> Fault {
    Fault { message: format!("has the {}", fault.message), ..fault }
}
