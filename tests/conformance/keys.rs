//! What is generated from the table of keys has to be fresh. With `UPDATE=1`, these tests write it anew.

use std::{env, fs};

use pyrotick_formats::frontend::{manual_tables, rules_tables, typescript_types};

use crate::manual::{page, path};

fn assert_fresh(name: &str, expected: &str) {
    if env::var_os("UPDATE").is_some() {
        // Other tests are reading it, so it changes in one stroke.
        let draft = path(name).with_extension("draft");
        fs::write(&draft, expected).unwrap();
        fs::rename(draft, path(name)).unwrap();
    }
    assert!(
        page(name) == expected,
        "{name} is stale; run `UPDATE=1 cargo test --test conformance keys`"
    );
}

/// `text` with today's table under each mark, up to the next empty line.
fn with_tables(mut text: String, tables: impl Iterator<Item = (&'static str, String)>) -> String {
    for (group, table) in tables {
        let mark = format!("<!-- keys: {group} -->\n");
        let start =
            text.find(&mark).unwrap_or_else(|| panic!("the manual lacks {mark}")) + mark.len();
        let end = start + text[start - 1..].find("\n\n").unwrap();
        text.replace_range(start..end, &table);
    }
    text
}

#[test]
fn the_tables_of_the_manual_are_fresh() {
    assert_fresh("docs/effects.md", &with_tables(page("docs/effects.md"), manual_tables()));
    assert_fresh("docs/rules.md", &with_tables(page("docs/rules.md"), rules_tables()));
}

#[test]
fn the_tags_of_compiled_files_are_in_the_manual() {
    let row = |(record, fields): (&str, &[(u32, &str)])| {
        let fields = fields.iter().map(|(tag, place)| format!("{tag} `{}`", &place["it.".len()..]));
        format!("| {record} | {} |\n", Vec::from_iter(fields).join(", "))
    };
    let rows = String::from_iter(pyrotick::compiled::writing::fields().map(row));
    let table = ("tags", format!("| record | fields |\n|---|---|\n{rows}"));
    assert_fresh("docs/compiled.md", &with_tables(page("docs/compiled.md"), [table].into_iter()));
}

#[test]
fn a_changed_row_is_found_and_mended() {
    let fresh = with_tables(page("docs/effects.md"), manual_tables());
    let stale = fresh.replace("| `drag` | number | 0 to 1000", "| `drag` | number | 0 to 100");
    assert_ne!(stale, fresh);
    assert_eq!(with_tables(stale, manual_tables()), fresh);
}

#[test]
fn the_typescript_types_are_fresh() {
    assert_fresh("wasm/js/keys.ts", &typescript_types());
}
