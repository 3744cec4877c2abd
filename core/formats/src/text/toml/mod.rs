//! Between TOML text and a document.

mod advice;
mod tree;

use toml_parser::lexer::TokenKind;
use toml_writer::{ToTomlKey, ToTomlValue};

use self::tree::NOT_TOML;
use crate::error::Fault;
use crate::text::{Entry, Kind, Table, Value};

pub(crate) fn parse(text: &str, warnings: &mut Vec<Fault>) -> Result<Table, Fault> {
    tree::parse(text, warnings).map_err(|fault| {
        match (fault.at, fault.message.strip_prefix(NOT_TOML)) {
            (Some(at), Some(cause)) => {
                Fault::new(fault.at, format!("{NOT_TOML}{}", advice::explain(text, at, cause)))
            }
            _ => fault,
        }
    })
}

pub(crate) fn count_comments(text: &str) -> usize {
    toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment).count()
}

/// Writes a setting to a line, and then the tables under `sections` each with a header.
pub(crate) fn write(document: &Table, sections: &str) -> String {
    let lines = |table: &Table| -> String {
        let settings = table.0.iter().filter(|entry| entry.key != sections);
        settings.map(|entry| write_entry(entry) + "\n").collect()
    };
    let mut text = lines(document);
    let tables = document.items(sections);
    for table in tables.iter().filter_map(Value::as_table) {
        text += &format!("\n[[{sections}]]\n{}", lines(table));
    }
    text
}

/// `text` with the pictures among `values`, which are in order, written over their names.
pub(crate) fn embed_pictures<'a>(text: &str, values: impl Iterator<Item = &'a Value>) -> String {
    let (mut rewritten, mut done) = (String::new(), 0);
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by_key(|value| value.at);
    for value in values {
        let &Value { at: Some(at), kind: Kind::Picture(ref picture) } = value else { continue };
        let Some(url) = picture.to_url() else { continue };
        let string = toml_parser::Source::new(&text[at..]).lex().next();
        rewritten = rewritten + &text[done..at] + &url.to_toml_value();
        done = at + string.map_or(0, |token| token.span().end());
    }
    rewritten + &text[done..]
}

fn write_entry(entry: &Entry) -> String {
    format!("{} = {}", entry.key.to_toml_key(), write_value(&entry.value))
}

fn write_value(value: &Value) -> String {
    match &value.kind {
        Kind::Number(number) => number.to_string(),
        Kind::Text(text) => text.to_toml_value(),
        Kind::Picture(picture) => {
            picture.to_url().as_ref().unwrap_or(&picture.name).to_toml_value()
        }
        Kind::Flag(flag) => flag.to_string(),
        Kind::List(items) => {
            format!("[{}]", items.iter().map(write_value).collect::<Vec<_>>().join(", "))
        }
        Kind::Table(table) => {
            format!("{{ {} }}", table.0.iter().map(write_entry).collect::<Vec<_>>().join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_the_standard_library_reads_them() {
        let awkward = "0.1 +1_0.5 -0.0 1E+3 5e-324 1e-999 9007199254740993.0 \
            2.2250738585072011e-308 1.7976931348623157e308 +inf -inf";
        for digits in awkward.split(' ') {
            let document = super::parse(&format!("a = {digits}"), &mut Vec::new()).unwrap();
            let read = document.0[0].value.as_number();
            let expected: f64 = digits.replace('_', "").parse().unwrap();
            assert_eq!(read.map(f64::to_bits), Some(expected.to_bits()), "{digits}");
        }
    }
}
