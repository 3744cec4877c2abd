//! Checking a part, and calling the builder of each of its keys.

use pyrotick::combat::{ActorKind, BulletKind, Coat, Pattern, Phase, Rules};

use super::{FILE, Names};
use crate::code::Code;
use crate::error::{Fault, quoted};
use crate::keys::form::{Bounds, Form, check_required};
use crate::keys::{Builder, Key, Read, Setting};
use crate::text::{Entry, Kind, Value};

/// Any whole number that the engine can hold.
pub(super) const WHOLE: Bounds = Bounds { min: 0.0, max: u32::MAX as f64, unit: "" };

/// The length of a list of parts.
pub(super) const LIST: Bounds = Bounds { min: 0.0, max: 16.0, unit: "tables" };

type Step<'a, T> = fn(Code<T>, Setting<'a>, &Names<'a>) -> Read<T>;

/// Calls the engine's builder for a key of a part.
#[derive(Clone, Copy)]
pub(crate) enum PartBuilder {
    Rules(for<'a> fn(Code<Rules<'a>>, Setting<'a>, &Names<'a>) -> Read<Rules<'a>>),
    Bullet(for<'a> fn(Code<BulletKind<'a>>, Setting<'a>, &Names<'a>) -> Read<BulletKind<'a>>),
    Actor(for<'a> fn(Code<ActorKind<'a>>, Setting<'a>, &Names<'a>) -> Read<ActorKind<'a>>),
    Pattern(for<'a> fn(Code<Pattern<'a>>, Setting<'a>, &Names<'a>) -> Read<Pattern<'a>>),
    Phase(for<'a> fn(Code<Phase>, Setting<'a>, &Names<'a>) -> Read<Phase>),
    Coat(for<'a> fn(Code<Coat<'a>>, Setting<'a>, &Names<'a>) -> Read<Coat<'a>>),
}

/// What a table of a rules file becomes.
pub(super) trait Part<'a>: Sized {
    fn step(builder: PartBuilder) -> Option<Step<'a, Self>>;
    fn validate(&self) -> Result<(), pyrotick::Error>;
}

macro_rules! parts {
    ($($variant:ident: $type:ty),*) => {$(
        impl<'a> Part<'a> for $type {
            fn step(builder: PartBuilder) -> Option<Step<'a, Self>> {
                if let PartBuilder::$variant(step) = builder { Some(step) } else { None }
            }

            fn validate(&self) -> Result<(), pyrotick::Error> {
                <$type>::validate(self)
            }
        }
    )*};
}
parts!(Rules: Rules<'a>, Bullet: BulletKind<'a>, Actor: ActorKind<'a>, Pattern: Pattern<'a>, Phase: Phase, Coat: Coat<'a>);

impl Key {
    pub(super) const fn part(self, builder: PartBuilder) -> Self {
        Self { builder: Builder::Part(builder), ..self }
    }
}

impl<'a> Setting<'a> {
    /// This part, if it has the keys that it needs and no others, and each has its form and is in its range.
    pub(crate) fn checked_part(self) -> Result<Self, Fault> {
        let (keys, value) = (self.key.form.fields(), self.value());
        let table = value.as_table().ok_or_else(|| self.named(value.expected("a table")))?;
        for (index, entry) in table.0.iter().enumerate() {
            let key = keys.iter().find(|key| key.name == entry.key);
            let key = key.ok_or_else(|| {
                Fault::unknown(entry.at, "key", &entry.key, keys.iter().map(|key| key.name))
            })?;
            check_form(key, entry)?;
            check_ranges(key, &entry.value)?;
            let clashes = |other: &&Key| {
                key.excludes.contains(&other.name) || other.excludes.contains(&key.name)
            };
            if let Some(other) = keys
                .iter()
                .filter(clashes)
                .find(|other| table.0[..index].iter().any(|it| it.key == other.name))
            {
                return Err(entry.fault(Fault::new(
                    entry.at,
                    format!("does not go with `{}`; keep one", other.name),
                )));
            }
        }
        check_required(keys, table, value.at).map_err(|fault| self.named(fault))?;
        Ok(self)
    }

    /// `part` with the keys of this checked part, in the order of their writing but for those that come `first`.
    pub(super) fn apply<T: Part<'a>>(
        self,
        mut part: Code<T>,
        first: &[&str],
        names: &Names<'a>,
    ) -> Read<T> {
        let mut written = Vec::from_iter(self.entries().map(|entry| &*entry.key));
        written.sort_by_key(|key| !first.contains(key));
        for field in written.into_iter().map(|key| self.field(key)) {
            if let Builder::Part(builder) = field.key.builder
                && let Some(step) = T::step(builder)
            {
                part = step(part, field, names)?;
            }
        }
        part.value.validate().map_err(|error| self.trace(error))?;
        Ok(part)
    }

    /// Finds the setting that the engine has refused for how it goes with others.
    fn trace(self, error: pyrotick::Error) -> Fault {
        let (pyrotick::Error::Setting { name, problem, .. }
        | pyrotick::Error::Kind { name, problem, .. }) = error
        else {
            return Fault::new(self.at(), error.to_string());
        };
        // A coat has only one such setting, and calls it by the name of its list.
        let name = if name == "coats" { "flipbook" } else { name };
        Fault::new(
            find(self.value(), name).unwrap_or(self.value()).at,
            format!("`{name}` {problem}"),
        )
    }

    /// `fault`, which reads on from the name of this setting's key.
    pub(crate) fn named(self, fault: Fault) -> Fault {
        let name =
            if std::ptr::eq(self.key, &FILE) { "the file".into() } else { quoted(self.key.name) };
        Fault::new(fault.at, format!("{name} {}", fault.message))
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = &'a Entry> {
        self.value.and_then(Value::as_table).into_iter().flat_map(|table| &table.0)
    }

    /// The parts of a [`Form::Named`] with their names, which are yet to be checked.
    pub(crate) fn named_parts(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.entries().map(move |entry| (&*entry.key, Self { value: Some(&entry.value), ..self }))
    }
}

/// The value of the key of that `name` in `value`, or else in any table within it.
fn find<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    match &value.kind {
        Kind::Table(table) => {
            table.get(name).or_else(|| table.0.iter().find_map(|entry| find(&entry.value, name)))
        }
        Kind::List(items) => items.iter().find_map(|item| find(item, name)),
        _ => None,
    }
}

/// Checks the fields of an entry before the whole, so that a message names the field.
fn check_form(key: &Key, entry: &Entry) -> Result<(), Fault> {
    if let (Form::Count(_), Kind::Table(_), Some(section @ ("bullet" | "actor"))) =
        (key.form, &entry.value.kind, key.name.strip_suffix('s'))
    {
        return Err(entry.fault(Fault::new(
            entry.at,
            format!("is the room for them; describe a kind under `[{section}.NAME]`"),
        )));
    }
    if matches!(key.form, Form::Table(_) | Form::Tables(_) | Form::Either(_)) {
        for inner in key.form.tables(&entry.value).into_iter().flat_map(|table| &table.0) {
            key.form
                .fields()
                .iter()
                .filter(|field| field.name == inner.key)
                .try_for_each(|field| check_form(field, inner))?;
        }
    }
    key.form.check(&entry.value).map_err(|fault| entry.fault(fault))
}

/// Checks the numbers and the lengths in a `value` that has its form. The engine would refuse them too, but
/// could not say which of several nested parts it means.
fn check_ranges(key: &Key, value: &Value) -> Result<(), Fault> {
    let within = |Bounds { min, max, unit }: Bounds, number: f64| {
        let message = || {
            let range = format!("from {min} to {max} {unit}");
            format!("`{}` is out of range; it must be {}", key.name, range.trim_end())
        };
        if (min..=max).contains(&number) { Ok(()) } else { Err(Fault::new(value.at, message())) }
    };
    match (key.form, &value.kind) {
        (Form::Parts(_, len), Kind::List(items)) => within(len, items.len() as f64),
        (Form::Part(_) | Form::Parts(..) | Form::Named(_) | Form::Effects, _) => Ok(()),
        (form, Kind::Number(number)) => {
            form.bounds().map_or(Ok(()), |bounds| within(bounds, *number))
        }
        (form, Kind::List(items)) => {
            match form {
                Form::List(_, _, len) => within(len, items.len() as f64)?,
                _ => within(Bounds { unit: "items", ..LIST }, items.len() as f64)?,
            }
            items.iter().try_for_each(|item| check_ranges(key, item))
        }
        (form, Kind::Table(table)) => form.fields().iter().try_for_each(|field| {
            table.get(field.name).map_or(Ok(()), |value| check_ranges(field, value))
        }),
        _ => Ok(()),
    }
}
