//! Converts the fixtures to Rust, so that the tests can compile what `pyrotick convert` writes.

use std::error::Error;
use std::{env, fs};

use pyrotick_formats::EffectFile;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=fixtures/v1");
    let file = EffectFile::open("fixtures/v1/every-key.toml").map_err(|error| error.to_string())?;
    Ok(fs::write(env::var("OUT_DIR")? + "/every_key.rs", file.to_rust("every-key"))?)
}
