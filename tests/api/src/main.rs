//! `api list JSON` prints the public items of a crate, from the JSON that rustdoc makes of it.
//! `api check JSON RELEASED` fails if that breaks a program which was written against such a list.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use regex_lite::Regex;

type Items = BTreeSet<String>;

fn list(json: &Path) -> Result<Items, Box<dyn Error>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    // A type of another crate is shown with the private modules that it is defined in, which may move.
    let modules = Regex::new(r"([^\w:])(\w+::)(?:[a-z_0-9]+::)+([A-Z])")?;
    let subject = Regex::new(r"^[^(<:]*(::\w+)*")?;
    // These come and go with the compiler's version, and no stable program can name them.
    let unstable = Regex::new(r"^impl.*::(Freeze|UnsafeUnpin|StructuralPartialEq) for ")?;
    let lines = api.items().map(ToString::to_string).filter(|line| !unstable.is_match(line));
    let shorten = |line: String| {
        let end =
            if line.starts_with("impl") { 0 } else { subject.find(&line).map_or(0, |it| it.end()) };
        format!("{}{}", &line[..end], modules.replace_all(&line[end..], "$1$2$3"))
    };
    Ok(lines.map(shorten).collect())
}

/// The type that a line is a variant or a field of.
fn owner(line: &str) -> Option<&str> {
    let path = line.strip_prefix("pub ")?.split([' ', '(']).next()?.trim_end_matches(':');
    Some(path.rsplit_once("::")?.0)
}

fn breaks(released: &Items, now: &Items) -> Vec<String> {
    // No caller can tell whether an `impl` names its lifetime.
    let name =
        |line: &String| match line.strip_prefix("impl ").and_then(|it| it.strip_suffix("<'_>")) {
            Some(subject) => format!("impl<'a> {subject}<'a>"),
            None => line.replace("<'_>::", "<'a>::"),
        };
    let named = |items: &Items| -> Items { items.iter().map(name).collect() };
    let (released, now) = (&named(released), named(now));
    // A function that has become `const` still serves every caller, as does an `impl` that has lost a bound.
    let last_bound =
        Regex::new(r"^(impl<.*?) \+ [\w:]+(?:<[^<>]*>)?> ").expect("the pattern is valid");
    let is_kept = |line: &String| {
        now.contains(line)
            || now.contains(&line.replacen("pub fn", "pub const fn", 1))
            || now.contains(&*last_bound.replace(line, "$1> "))
    };
    let lost = released.iter().filter(|line| !is_kept(line));
    // A program may have matched on all the variants or fields of a type that has no `non_exhaustive`.
    let is_exhaustive = |name: &str| {
        let declares = |line: &String| {
            let declared = line.strip_prefix("pub enum ").or(line.strip_prefix("pub struct "));
            declared.and_then(|rest| rest.split(['<', '(']).next()) == Some(name)
        };
        released.iter().any(declares) && released.iter().any(|line| owner(line) == Some(name))
    };
    let grown = now.difference(released).filter(|line| owner(line).is_some_and(is_exhaustive));
    let lost = lost.map(|line| format!("removed or changed: {line}"));
    lost.chain(grown.map(|line| format!("added to an exhaustive type: {line}"))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [command, json] if command == "list" => {
            list(json.as_ref())?.iter().for_each(|line| println!("{line}"));
        }
        [command, json, file] if command == "check" => {
            let released: Items = fs::read_to_string(file)?.lines().map(String::from).collect();
            let breaks = breaks(&released, &list(json.as_ref())?);
            breaks.iter().for_each(|line| eprintln!("{line}"));
            if released.is_empty() || !breaks.is_empty() {
                return Err(format!("the API does not keep {file}").into());
            }
            println!("all {} items of {file} are kept", released.len());
        }
        _ => return Err("usage: api list JSON, or api check JSON RELEASED".into()),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    const RELEASED: &str = "
        mod inner { #[derive(Clone)] pub struct Pool(u32); }
        pub use inner::Pool;
        impl Pool { pub const fn take(&self, count: u32) -> Option<u32> { None } pub fn clear(&mut self) {} }
        pub enum Side { Left, Right }
        #[non_exhaustive] pub enum Cause { Shot }
        pub struct Point { pub x: i32 }
        pub struct Name<'a>(&'a str); impl<'a> Name<'a> { pub fn trim(&self) {} }
        pub struct Block<B>(B); impl<B: AsRef<[u32]> + Copy> Default for Block<B> { fn default() -> Self { loop {} } }
        pub mod math { pub fn half() {} }";

    fn items(source: &str) -> Items {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("toy.rs"), source).unwrap();
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.args([
            "toy.rs",
            "--edition=2024",
            "-Zunstable-options",
            "--output-format=json",
            "-o.",
        ]);
        assert!(
            rustdoc.env("RUSTC_BOOTSTRAP", "1").current_dir(&folder).status().unwrap().success()
        );
        list(&folder.path().join("toy.json")).unwrap()
    }

    fn breaks_of(old: &str, new: &str) -> Vec<String> {
        assert!(RELEASED.contains(old));
        breaks(&items(RELEASED), &items(&RELEASED.replace(old, new)))
    }

    #[test]
    fn the_check_fires_on_what_would_break_a_program() {
        for (old, new, named) in [
            ("pub fn clear", "fn clear", "Pool::clear"),
            ("count: u32", "count: u64", "Pool::take"),
            ("-> Option<u32> { None }", "-> u32 { 0 }", "Pool::take"),
            ("pub const fn", "pub fn", "Pool::take"),
            ("#[derive(Clone)]", "", "Clone"),
            ("Pool(u32)", "Pool(*const u32)", "Send"),
            ("+ Copy", "+ Copy + Send", "Default"),
            ("pub mod math", "pub mod maths", "math::half"),
            ("Left, Right", "Left, Right, Up", "Side::Up"),
            ("pub x: i32", "pub x: i32, pub y: i32", "Point::y"),
        ] {
            let breaks = breaks_of(old, new);
            assert!(breaks.iter().any(|line| line.contains(named)), "{new}: {breaks:?}");
        }
    }

    #[test]
    fn additions_and_private_changes_pass() {
        for (old, new) in [
            ("inner", "pool"),
            ("count", "amount"),
            (" + Copy", ""),
            ("Shot", "Shot, Ram"),
            ("impl<'a> Name<'a>", "impl Name<'_>"),
            ("pub fn clear", "pub fn len(&self) {} pub const fn clear"),
            ("pub mod math", "impl Side { pub fn other(self) {} } pub mod math"),
        ] {
            assert_eq!(breaks_of(old, new), [""; 0]);
        }
    }
}
