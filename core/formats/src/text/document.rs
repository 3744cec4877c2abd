//! The settings of an effect as a tree of plain values that remember where they were written.

use std::sync::Arc;

use crate::error::{Fault, Offset, quoted};
use crate::image::Picture;

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) at: Offset,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(f64),
    Text(String),
    Flag(bool),
    List(Vec<Value>),
    Table(Table),
    /// The name of a texture, once it has been read.
    Picture(Arc<Picture>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) at: Offset,
    pub(crate) value: Value,
}

impl Entry {
    /// `fault` of this entry's value, with the key in front of its message.
    pub(crate) fn fault(&self, fault: Fault) -> Fault {
        Fault::new(fault.at, format!("`{}` {}", self.key, fault.message))
    }
}

/// Entries in the order of their writing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table(pub(crate) Vec<Entry>);

impl Table {
    pub(crate) fn entry(&self, key: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The items of the list under `key`, or else its value alone, or none.
    pub(crate) fn items(&self, key: &str) -> &[Value] {
        self.get(key).map_or(&[], Value::one_or_more)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.0.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value)
    }

    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        match self.0.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.value = value,
            None => self.0.push(Entry { key: key.into(), at: value.at, value }),
        }
    }
}

impl Value {
    /// This value is not `wanted`. Whoever knows the key puts it in front of the message.
    pub(crate) fn expected(&self, wanted: &str) -> Fault {
        let found = match &self.kind {
            Kind::Number(number) => super::numbers::print(*number),
            Kind::Text(text) => format!("the text {}", quoted(text)),
            Kind::Flag(flag) => flag.to_string(),
            Kind::List(items) => format!("a list of {}", items.len()),
            Kind::Table(_) => "a table".into(),
            Kind::Picture(_) => "a texture".into(),
        };
        Fault::new(self.at, format!("must be {wanted}, not {found}"))
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub(crate) fn as_list(&self) -> Option<&[Self]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub(crate) fn as_table(&self) -> Option<&Table> {
        if let Kind::Table(table) = &self.kind { Some(table) } else { None }
    }

    /// The items of a list, or else this value alone.
    pub(crate) fn one_or_more(&self) -> &[Self] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// The tables of a list, or else this value if it is one.
    pub(crate) fn tables_mut(&mut self) -> Vec<&mut Table> {
        match &mut self.kind {
            Kind::Table(table) => vec![table],
            Kind::List(items) => items.iter_mut().flat_map(Self::tables_mut).collect(),
            _ => Vec::new(),
        }
    }
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self { at: None, kind }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Kind::Number(number).into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Kind::Flag(flag).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Kind::Text(text.into()).into()
    }
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        Kind::Table(table).into()
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Kind::List(items.into_iter().map(Into::into).collect()).into()
    }
}

/// Drops the noise that arithmetic leaves in the last digits, so that files stay readable.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
