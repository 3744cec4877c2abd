//! Converts the fixtures to Rust, so that the tests can compile what `pyrotick convert` writes.

use std::error::Error;
use std::{env, fs};

use pyrotick_formats::{EffectFile, RulesFile};

include!("fixtures/effects.rs");

fn main() -> Result<(), Box<dyn Error>> {
    let (mut constants, mut list) = (String::new(), String::new());
    for (index, name) in FIXTURES.iter().enumerate() {
        let path = format!("fixtures/{name}");
        println!("cargo::rerun-if-changed={path}");
        let file = EffectFile::open(&path).map_err(|error| error.to_string())?;
        constants += &file.to_rust(&format!("FIXTURE_{index}"));
        list += &format!("({path:?}, &FIXTURE_{index}), ");
    }
    constants += &format!("const COMPILED: &[(&str, &Effect<'static>)] = &[{list}];\n");
    println!("cargo::rerun-if-changed=fixtures/rules");
    let rules =
        RulesFile::open("fixtures/rules/every-key.toml").map_err(|error| error.to_string())?;
    fs::write(env::var("OUT_DIR")? + "/rules.rs", rules.to_rust("every-key"))?;
    Ok(fs::write(env::var("OUT_DIR")? + "/fixtures.rs", constants)?)
}
