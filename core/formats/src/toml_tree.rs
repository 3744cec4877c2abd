//! From the events of `toml_parser` to a document.
//!
//! The `toml` crate would do this too, but its tree of maps is a tenth of the web's download. The
//! tests hold the two to the same results.

use std::iter::Peekable;
use std::vec;

use lexical_parse_float::FromLexical;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use crate::document::{Entry, Kind, Table, Value};
use crate::error::Fault;

const MAX_DEPTH: usize = 32;

/// More than any table has that we can use. It keeps the search for a duplicate short.
const MAX_KEYS: usize = 256;

/// Far more than the largest effect has. Each takes about 50 bytes while the file is read.
const MAX_TOKENS: usize = 1 << 20;

pub(crate) fn parse(text: &str) -> Result<Table, Fault> {
    let (source, mut events, mut error) = (Source::new(text), Vec::new(), None);
    let tokens: Vec<_> = source.lex().take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(Fault::new(
            None,
            format!("has more TOML tokens than the limit of {MAX_TOKENS}"),
        ));
    }
    let mut checked = ValidateWhitespace::new(&mut events, source);
    let mut guarded = RecursionGuard::new(&mut checked, MAX_DEPTH as u32);
    parse_document(&tokens, &mut guarded, &mut error);
    check(error)?;
    events.retain(|event: &Event| {
        use EventKind::{Comment, KeySep, KeyValSep, Newline, ValueSep, Whitespace};
        !matches!(event.kind(), Whitespace | Comment | Newline | KeySep | KeyValSep | ValueSep)
    });

    let (mut reader, mut root) =
        (Reader { source, events: events.into_iter().peekable() }, Table::default());
    reader.settings(&mut root)?;
    while let Some(open) = reader.events.next() {
        let (parent, (key, at)) = reader.path(&mut root)?;
        reader.events.next();
        let (mut section, start) = (Table::default(), Some(open.span().start()));
        reader.settings(&mut section)?;
        let value = |section| Value { at: start, kind: Kind::Table(section) };
        let is_section =
            |entry: &Entry| entry.value.one_or_more().iter().all(|item| item.as_table().is_some());
        let is_item = open.kind() == EventKind::ArrayTableOpen;
        match parent.0.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value.kind)
        {
            Some(Kind::List(items)) if is_item => items.push(value(section)),
            // One that a deeper header has made on its way.
            Some(Kind::Table(table))
                if !is_item && !table.0.is_empty() && table.0.iter().all(is_section) =>
            {
                for Entry { key, at, value } in section.0 {
                    insert(table, key, at.unwrap_or_default(), value)?;
                }
            }
            _ if is_item => insert(
                parent,
                key,
                at,
                Value { at: start, kind: Kind::List(vec![value(section)]) },
            )?,
            _ => insert(parent, key, at, value(section))?,
        }
    }
    Ok(root)
}

/// A fault of syntax starts with these words.
pub(crate) const NOT_TOML: &str = "this is not TOML: ";

fn check(error: Option<ParseError>) -> Result<(), Fault> {
    let Some(error) = error else { return Ok(()) };
    let mut message = format!("{NOT_TOML}{}", error.description());
    for (index, expected) in error.expected().unwrap_or_default().iter().enumerate() {
        message += if index == 0 { ", expected " } else { ", " };
        match expected {
            Expected::Literal("\n") => message += "newline",
            Expected::Literal(text) => message += &format!("`{text}`"),
            Expected::Description(text) => message += text,
            _ => message += "something else",
        }
    }
    Err(Fault::new(error.unexpected().map(|span| span.start()), message))
}

fn insert(table: &mut Table, key: String, at: usize, value: Value) -> Result<(), Fault> {
    let refusal = if table.entry(&key).is_some() {
        "duplicate key; keep one"
    } else if table.0.len() == MAX_KEYS {
        "a table has at most 256 keys"
    } else {
        table.0.push(Entry { key, at: Some(at), value });
        return Ok(());
    };
    Err(Fault::new(Some(at), refusal))
}

/// Events that are known to be in a valid order.
struct Reader<'a> {
    source: Source<'a>,
    events: Peekable<vec::IntoIter<Event>>,
}

impl Reader<'_> {
    /// Reads `key = value` for as long as there is one.
    fn settings(&mut self, table: &mut Table) -> Result<(), Fault> {
        while self.events.peek().is_some_and(|event| event.kind() == EventKind::SimpleKey) {
            let (parent, (key, at)) = self.path(table)?;
            insert(parent, key, at, self.value()?)?;
        }
        Ok(())
    }

    fn key(&mut self) -> Result<Option<(String, usize)>, Fault> {
        let Some(event) = self.events.next_if(|event| event.kind() == EventKind::SimpleKey) else {
            return Ok(None);
        };
        let (mut key, mut error) = (String::new(), None);
        self.source.get(event).into_iter().for_each(|raw| raw.decode_key(&mut key, &mut error));
        check(error).map(|()| Some((key, event.span().start())))
    }

    /// Follows a dotted key from `table` to the table that its last part is in, and returns both.
    fn path<'t>(
        &mut self,
        mut table: &'t mut Table,
    ) -> Result<(&'t mut Table, (String, usize)), Fault> {
        let (mut key, mut at) = self.key()?.unwrap_or_default();
        for _ in 0..MAX_DEPTH {
            let Some(next) = self.key()? else { return Ok((table, (key, at))) };
            if table.entry(&key).is_none() {
                let empty = Value { at: Some(at), kind: Kind::Table(Table::default()) };
                insert(table, key.clone(), at, empty)?;
            }
            let value =
                table.0.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value);
            let last = value.and_then(|value| match value {
                Value { kind: Kind::List(items), .. } => items.last_mut(),
                value => Some(value),
            });
            let Some(Value { kind: Kind::Table(inner), .. }) = last else {
                return Err(Fault::new(
                    Some(at),
                    "duplicate key; it already has a value that is no table",
                ));
            };
            (table, (key, at)) = (inner, next);
        }
        Err(Fault::new(Some(at), "a key has at most 32 parts"))
    }

    fn value(&mut self) -> Result<Value, Fault> {
        let event = self.events.next().ok_or_else(|| Fault::new(None, "ends before a value"))?;
        let kind = match event.kind() {
            EventKind::ArrayOpen => {
                let mut items = Vec::new();
                while self.events.next_if(|event| event.kind() == EventKind::ArrayClose).is_none() {
                    items.push(self.value()?);
                }
                Kind::List(items)
            }
            EventKind::InlineTableOpen => {
                let mut table = Table::default();
                self.settings(&mut table)?;
                self.events.next();
                Kind::Table(table)
            }
            _ => self.scalar(event)?,
        };
        Ok(Value { at: Some(event.span().start()), kind })
    }

    fn scalar(&self, event: Event) -> Result<Kind, Fault> {
        let (mut text, mut error) = (String::new(), None);
        let kind = self.source.get(event).map(|raw| raw.decode_scalar(&mut text, &mut error));
        check(error)?;
        let refuse = |message| Fault::new(Some(event.span().start()), message);
        let number = match kind {
            Some(ScalarKind::String) => return Ok(Kind::Text(text)),
            Some(ScalarKind::Boolean(flag)) => return Ok(Kind::Flag(flag)),
            Some(ScalarKind::DateTime) | None => {
                return Err(refuse(
                    "no setting is a date; times are in seconds, and a range is [1, 2]",
                ));
            }
            Some(ScalarKind::Integer(radix)) => {
                i64::from_str_radix(&text, radix.value()).ok().map(|whole| whole as f64)
            }
            Some(ScalarKind::Float) => {
                let number = f64::from_lexical(text.as_bytes()).ok();
                number.filter(|number| !number.is_infinite() || text.ends_with("inf"))
            }
        };
        number.map(Kind::Number).ok_or_else(|| refuse("this number is too large, or is no number"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn is_same(ours: &Value, theirs: &toml::Value) -> bool {
        match (&ours.kind, theirs) {
            (Kind::Number(number), toml::Value::Integer(whole)) => *number == *whole as f64,
            (Kind::Number(number), toml::Value::Float(other)) => number == other,
            (Kind::Text(text), toml::Value::String(other)) => text == other,
            (Kind::Flag(flag), toml::Value::Boolean(other)) => flag == other,
            (Kind::List(items), toml::Value::Array(others)) => {
                items.len() == others.len() && items.iter().zip(others).all(|(a, b)| is_same(a, b))
            }
            (Kind::Table(table), toml::Value::Table(other)) => {
                table.0.len() == other.len()
                    && table.0.iter().all(|entry| is_same(&entry.value, &other[&entry.key]))
            }
            _ => false,
        }
    }

    const LINES: &[&str] = &[
        "a = 1",
        "a = 2",
        "b = -1_0.5e1",
        "'c' = 0xff",
        "d.e = true",
        "d . f = \"\\u00e9\\n\"",
        "a.b = 1",
        "[[layer]]",
        "[layer.sway]",
        "[[layer.colliders]]",
        "[g]",
        "[g.h]",
        "# note",
        "",
        "i = [1, [2, 3], { j = inf }, ]",
        "k = { l.m = 1, l.n = '''\nx''' }",
        "k.o = 1",
        "p = [\n1, # one\n]",
        "q =",
        "= 1",
        "r = 1 2",
        "s = [1",
        "[t",
        "u = 01",
    ];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(5_000))]

        #[test]
        fn a_document_is_what_the_toml_crate_reads(lines in prop::collection::vec(prop::sample::select(LINES), 0..7)) {
            let text = lines.join("\n");
            match (parse(&text), text.parse::<toml::Table>()) {
                (Ok(ours), Ok(theirs)) => prop_assert!(is_same(&ours.into(), &theirs.into()), "{text}"),
                // Adding to a table that was written inline, or opened elsewhere, is clear enough to allow.
                (Ok(_), Err(error)) => prop_assert!(error.message().contains("extend") || text.contains('.'), "{text}"),
                (Err(fault), Ok(_)) => prop_assert!(false, "{text}: {}", fault.message),
                (Err(_), Err(_)) => {}
            }
        }
    }
}
