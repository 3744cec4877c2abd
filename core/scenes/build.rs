//! Turns the listed files in `effects/` and `patterns/` into constants, so that each has one
//! definition. Whatever else lies there, such as an editor's swap file, is never looked at.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use pyrotick_formats::{EffectFile, PatternFile};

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
const PATTERNS: &[&str] = &["lotus", "orrery", "willow"];

fn main() -> Result<(), Box<dyn Error>> {
    effects()?;
    patterns()
}

fn patterns() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=patterns");
    let (mut programs, mut list) = (String::new(), String::new());
    for name in PATTERNS {
        let file = PatternFile::open(format!("patterns/{name}.xml"));
        let file = file.map_err(|error| error.to_string())?;
        let (description, xml) = (file.description(), file.text());
        programs += &file.to_rust(name);
        list += &format!(
            "BuiltIn {{ name: {name:?}, description: {description:?}, xml: {xml:?}, program: {} }},\n",
            name.to_uppercase()
        );
    }
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("programs.rs"), programs)?;
    Ok(fs::write(out.join("patterns.rs"), format!("&[{list}]"))?)
}

fn effects() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=effects");
    let [mut constants, mut list, mut texts] = [const { String::new() }; 3];
    for name in GALLERY {
        let path = format!("effects/{name}.toml");
        let file = EffectFile::open(&path).map_err(|error| error.to_string())?;
        constants += &file.to_rust(name);
        texts += &format!("({name:?}, {:?}),\n", file.to_toml());
        list += &format!(
            "BuiltIn {{ name: {name:?}, description: {:?}, effect: &{} }},\n",
            file.description(),
            name.to_uppercase().replace('-', "_"),
        );
    }
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("texts.rs"), format!("&[{texts}]"))?;
    fs::write(out.join("constants.rs"), constants)?;
    Ok(fs::write(out.join("list.rs"), format!("&[{list}]"))?)
}
