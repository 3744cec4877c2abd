//! Writes the C header from `src/api`, and the same declarations for Lua and C#. With `--check`, it only fails
//! if one of those is out of date.

mod csharp;

use std::error::Error;
use std::fs;
use std::path::Path;

use cbindgen::{Bindings, Builder, Config, DocumentationStyle, Language, SortKey, Style};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn declarations(root: &Path, is_documented: bool) -> Outcome<(Bindings, String)> {
    let mut config = Config::default();
    (config.language, config.style, config.sort_by) = (Language::C, Style::Both, SortKey::None);
    (config.documentation, config.documentation_style) = (is_documented, DocumentationStyle::C99);
    (config.no_includes, config.usize_is_size_t) = (true, true);
    (config.line_length, config.tab_width) = (120, 4);
    // A caller passes these as numbers, since one that is out of range must not reach a Rust enum.
    config.export.include = ["PyroList", "PyroShape"].map(String::from).into();
    config.export.exclude = vec!["Flag".into()];
    config.export.rename.insert("Flag".into(), "bool".into());
    let builder = Builder::new().with_config(config);
    let bindings = builder
        .with_src(root.join("src/status.rs"))
        .with_src(root.join("src/api/mod.rs"))
        .generate()?;
    let mut text = Vec::new();
    bindings.write(&mut text);
    Ok((bindings, plainer(String::from_utf8(text)?.trim())))
}

/// One form of each enum, where cbindgen writes a second for C23, and no `struct` before a name that has a typedef.
/// An enum is an integer of a fixed size, as Arm's compilers would make it a byte.
fn plainer(text: &str) -> String {
    let is_for_c23 = |line: &str| {
        ["#", "  : ", "typedef enum", "enum "].iter().any(|start| line.starts_with(start))
    };
    let lines = Vec::from_iter(text.lines().filter(|line| !is_for_c23(line)));
    let text = lines
        .join("\n")
        .replace("struct Pyro", "Pyro")
        .replace("typedef Pyro", "typedef struct Pyro");
    format!("\n{text}").replace("\n {", "\nenum {").trim().into()
}

/// Puts the first line of each module of the API over the first of its functions.
fn with_headings(root: &Path, mut header: String) -> Outcome<String> {
    for file in fs::read_dir(root.join("src/api"))? {
        let source = fs::read_to_string(file?.path())?;
        let Some((_, rest)) = source.split_once("extern \"C\" fn pyro_") else { continue };
        let name = format!("pyro_{}(", rest.split('(').next().unwrap_or_default());
        let declaration = header.find(&name).ok_or("a function is not in the header")?;
        let start = header[..declaration].rfind("\n\n").ok_or("the header has no paragraphs")?;
        let heading = source.lines().next().unwrap_or_default().trim_start_matches("//! ");
        header.insert_str(start, &format!("\n\n// ---- {heading}"));
    }
    Ok(header)
}

fn version(root: &Path) -> Outcome<u32> {
    let manifest = fs::read_to_string(root.join("../../Cargo.toml"))?;
    let line = manifest
        .lines()
        .find_map(|line| line.strip_prefix("version = "))
        .ok_or("there is no version")?;
    line.trim_matches('"').split('.').try_fold(0, |all, part| Ok(100 * all + part.parse::<u32>()?))
}

fn main() -> Outcome {
    let root = &Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (version, (bindings, documented), (_, plain)) =
        (version(root)?, declarations(root, true)?, declarations(root, false)?);
    let header = format!(
        "{}\n#ifndef PYROTICK_H\n#define PYROTICK_H\n\n#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n\
         // This header's version: 10,000 times the major, 100 times the minor, and the patch.\n\
         #define PYRO_VERSION {version}\n\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n\n{}\n\
         #ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        include_str!("opening.h"),
        with_headings(root, documented)?,
        include_str!("helpers.h"),
    );
    let lua = format!(
        "-- Generated from the library's source. pyrotick.h has the same declarations, with their meanings.\n\
         require(\"ffi\").cdef([[\n{}\n]])\n\nreturn {version}\n",
        plain.replace("\n\n", "\n"),
    );
    for (path, text) in [
        ("c/include/pyrotick.h", header),
        ("love/pyrotick/declarations.lua", lua),
        ("csharp/Pyrotick/Native.g.cs", csharp::write(&bindings, version)),
    ] {
        if !std::env::args().any(|argument| argument == "--check") {
            fs::write(root.join(path), text)?;
        } else if fs::read_to_string(root.join(path))? != text {
            return Err(format!("{path} is out of date; run this without --check").into());
        }
    }
    Ok(())
}
