//! From the events of `toml_parser` to a document.
//!
//! The `toml` crate would do this too, but its tree of maps is a tenth of the web's download. The
//! tests hold the two to the same results.

use std::iter::Peekable;
use std::vec;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use crate::error::{Fault, quoted};
use crate::text::numbers;
use crate::text::{Entry, Kind, Table, Value};

const MAX_DEPTH: usize = 32;

/// More than any table has that we can use. It keeps the search for a duplicate short.
const MAX_KEYS: usize = 256;

/// Far more than the largest effect has. Each takes about 50 bytes while the file is read.
const MAX_TOKENS: usize = 1 << 20;

/// Enough to show what is amiss. Finding the line of each takes a pass over the text.
const MAX_WARNINGS: usize = 20;

/// TOML forbids adding to a table or a list that is complete. Format version 1 takes such files
/// where their meaning is clear, so they give `warnings` and no error.
pub(crate) fn parse(text: &str, warnings: &mut Vec<Fault>) -> Result<Table, Fault> {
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

    let (events, definitions) = (events.into_iter().peekable(), vec![None; text.len()]);
    let mut reader = Reader { source, events, definitions, warnings };
    let mut root = Table::default();
    reader.settings(&mut root)?;
    while let Some(header) = reader.events.next() {
        reader.section(&mut root, header)?;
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

/// How a table or a list came to be, which decides what may add to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Definition {
    /// It was written whole, after an `=`.
    Inline,
    /// It is a part of a dotted key.
    Dotted,
    /// A deeper header has made it on its way, so it may still get a header of its own.
    Implied,
    /// It has had its header.
    Header,
}

/// Events that are known to be in a valid order.
struct Reader<'a> {
    source: Source<'a>,
    events: Peekable<vec::IntoIter<Event>>,
    /// That of the table or list which starts at each byte of the text.
    definitions: Vec<Option<Definition>>,
    warnings: &'a mut Vec<Fault>,
}

impl Reader<'_> {
    fn define(&mut self, at: usize, definition: Definition, kind: Kind) -> Value {
        self.definitions[at] = Some(definition);
        Value { at: Some(at), kind }
    }

    fn warn(&mut self, at: usize, key: &str, cause: &str) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Fault::new(Some(at), format!("{NOT_TOML}{} {cause}", quoted(key))));
        }
    }

    /// Warns if `value`, which `key` at `at` is about to add to, was written whole.
    fn extend(&mut self, value: &Value, key: &str, at: usize) {
        if value.at.and_then(|at| self.definitions[at]) == Some(Definition::Inline) {
            let cause = "was written whole after its `=`; this is added to its end all the same, \
                so move it inside the brackets";
            self.warn(at, key, cause);
        }
    }

    /// Reads the rest of the header that starts with `open`, and the settings under it.
    fn section(&mut self, root: &mut Table, open: Event) -> Result<(), Fault> {
        let (parent, (key, at)) = self.path(root, Definition::Implied)?;
        self.events.next();
        let start = open.span().start();
        let is_item = open.kind() == EventKind::ArrayTableOpen;
        let Some(Entry { value: earlier, .. }) = parent.0.iter_mut().find(|entry| entry.key == key)
        else {
            let table = self.new_section(start)?;
            let value =
                if is_item { Value { at: table.at, kind: Kind::List(vec![table]) } } else { table };
            return insert(parent, key, at, value);
        };
        let holds_tables =
            |entry: &Entry| entry.value.one_or_more().iter().all(|item| item.as_table().is_some());
        if is_item {
            self.extend(earlier, &key, at);
        }
        match &mut earlier.kind {
            Kind::List(items) if is_item => {
                items.push(self.new_section(start)?);
                Ok(())
            }
            Kind::Table(table)
                if !is_item && !table.0.is_empty() && table.0.iter().all(holds_tables) =>
            {
                let before =
                    earlier.at.and_then(|at| self.definitions[at].replace(Definition::Header));
                if before != Some(Definition::Implied) {
                    let cause = "is defined twice, and both are read as one table; \
                        join them, or give each a header in double brackets";
                    self.warn(at, &key, cause);
                }
                self.settings(table)
            }
            _ => Err(Fault::new(
                Some(at),
                "duplicate key; keep one, or for several give each a header in double brackets",
            )),
        }
    }

    /// The table of the header at `start`, which no header has named before.
    fn new_section(&mut self, start: usize) -> Result<Value, Fault> {
        let mut section = Table::default();
        self.settings(&mut section)?;
        Ok(self.define(start, Definition::Header, Kind::Table(section)))
    }

    /// Reads `key = value` for as long as there is one.
    fn settings(&mut self, table: &mut Table) -> Result<(), Fault> {
        while self.events.peek().is_some_and(|event| event.kind() == EventKind::SimpleKey) {
            let (parent, (key, at)) = self.path(table, Definition::Dotted)?;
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
    /// Tables that it makes on the way get `definition`.
    fn path<'t>(
        &mut self,
        mut table: &'t mut Table,
        definition: Definition,
    ) -> Result<(&'t mut Table, (String, usize)), Fault> {
        let (mut key, mut at) = self.key()?.unwrap_or_default();
        for _ in 0..MAX_DEPTH {
            let Some(next) = self.key()? else { return Ok((table, (key, at))) };
            if table.entry(&key).is_none() {
                let empty = self.define(at, definition, Kind::Table(Table::default()));
                insert(table, key.clone(), at, empty)?;
            }
            let value =
                table.0.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value);
            if let (Definition::Dotted, Some(Value { at: Some(start), .. })) = (definition, &value)
            {
                match &mut self.definitions[*start] {
                    Some(Definition::Header) => {
                        return Err(Fault::new(Some(at), "duplicate key; it has a header already"));
                    }
                    Some(implied @ Definition::Implied) => *implied = Definition::Dotted,
                    _ => {}
                }
            }
            let value = value.inspect(|value| self.extend(value, &key, at));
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
        Ok(self.define(event.span().start(), Definition::Inline, kind))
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
                let number = numbers::parse(&text);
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

    /// Every way to define or add to the same few tables and lists.
    const DEFINITIONS: &[&str] = &[
        "[a]",
        "[[a]]",
        "[a.b]",
        "[[a.b]]",
        "[a.b.c]",
        "a = {}",
        "a = []",
        "a = [{}]",
        "a = { b = {}, b.c = 1 }",
        "a.b = {}",
        "a.b.c = 1",
        "a.c = 1",
        "b = {}",
        "b = [{ c = 1 }]",
        "b.d = {}",
        "c = 1",
    ];

    /// Valid text is read as the `toml` crate reads it, and all other text is refused or warned of.
    fn assert_agrees(text: &str) {
        let mut warnings = Vec::new();
        match (parse(text, &mut warnings), text.parse::<toml::Table>()) {
            (Ok(ours), Ok(theirs)) => {
                assert!(is_same(&ours.into(), &theirs.into()) && warnings.is_empty(), "{text}");
            }
            (Ok(_), Err(error)) => assert!(!warnings.is_empty(), "{text}: {error}"),
            (Err(fault), Ok(_)) => panic!("{text}: {}", fault.message),
            (Err(_), Err(_)) => {}
        }
    }

    #[test]
    fn any_four_definitions_are_judged_as_the_toml_crate_judges_them() {
        let count = DEFINITIONS.len();
        for length in 1..=4 {
            for number in 0..count.pow(length) {
                let line = |place| DEFINITIONS[number / count.pow(place) % count];
                assert_agrees(&(0..length).map(line).collect::<Vec<_>>().join("\n"));
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(5_000))]

        #[test]
        fn a_document_is_what_the_toml_crate_reads(lines in prop::collection::vec(prop::sample::select(LINES), 0..7)) {
            assert_agrees(&lines.join("\n"));
        }
    }
}
