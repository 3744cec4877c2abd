//! Turns each file in `effects/` into a constant, so that an effect has one definition.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use pyrotick_formats::EffectFile;

/// The effects, in the order of the gallery.
const GALLERY: &[&str] = &[
    "finale",
    "petals",
    "galaxy",
    "fire",
    "rain",
    "confetti",
    "leaves",
    "blizzard",
    "explosion",
    "smoke",
    "fireworks",
    "radial",
    "snow",
    "fountain",
    "campfire",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=effects");
    if fs::read_dir("effects")?.count() != GALLERY.len() {
        return Err("every file in effects/ needs its place in GALLERY".into());
    }
    let (mut constants, mut list) = (String::new(), String::new());
    for name in GALLERY {
        let path = format!("effects/{name}.toml");
        let file = EffectFile::open(&path).map_err(|error| error.to_string())?;
        constants += &file.to_rust(name);
        list += &format!(
            "BuiltIn {{ name: {name:?}, description: {:?}, toml: {:?}, effect: &{} }},\n",
            file.description(),
            file.to_toml(),
            name.to_uppercase().replace('-', "_"),
        );
    }
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("constants.rs"), constants)?;
    Ok(fs::write(out.join("list.rs"), format!("&[{list}]"))?)
}
