//! Converts the fixtures to Rust, so that the tests can compile what `pyrotick convert` writes.

use std::error::Error;
use std::{env, fs};

use pyrotick_formats::EffectFile;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=fixtures/v1");
    let mut constants = String::new();
    for name in ["every-key.toml", "textured.toml", "whirl.pex"] {
        let file =
            EffectFile::open(format!("fixtures/v1/{name}")).map_err(|error| error.to_string())?;
        constants += &file.to_rust(name.split('.').next().unwrap_or(name));
    }
    Ok(fs::write(env::var("OUT_DIR")? + "/fixtures.rs", constants)?)
}
