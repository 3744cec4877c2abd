//! Turns the listed files in `effects/`, `patterns/` and `rules/` into constants, so that each has one
//! definition. Whatever else lies there, such as an editor's swap file, is never looked at.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use pyrotick_formats::{Attachment, EffectFile, PatternFile, RulesFile};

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
    "muzzle",
    "shockwave",
    "charge",
    "coins",
    "dash",
    "flamethrower",
    "dissolve",
    "lightning",
    "dust",
    "blood",
    "sand",
    "portal",
    "fireworks",
    "radial",
    "snow",
    "fountain",
    "campfire",
];
/// Those for small displays and LEDs, which come next.
const FOR_FIRMWARE: &[&str] = &[
    "finale-240",
    "blizzard-240",
    "petals-240",
    "led-fire",
    "led-fireworks",
    "led-rain",
    "led-fountain",
    "led-sand",
    "led-balls",
    "led-comet",
    "led-meter",
];
/// The pictures that they name, which are RGBA with 8 bits a channel.
const PICTURES: &[&str] = &["coin.png", "knight.png"];
const PATTERNS: &[&str] = &["lotus", "orrery", "willow"];

fn main() -> Result<(), Box<dyn Error>> {
    effects()?;
    patterns()?;
    arena()
}

fn arena() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let file = RulesFile::open("rules/arena.toml").map_err(|error| error.to_string())?;
    if let Some(warning) = file.warnings().first() {
        return Err(warning.to_string().into());
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("arena.rs"), file.to_rust("arena"))?)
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

struct Picture {
    name: &'static str,
    url: String,
    size: [u32; 2],
    rgba: Vec<u8>,
}

/// The reader of effects is built without its own decoders here, which spares every program that uses
/// this crate their compiling.
fn picture(name: &'static str) -> Result<Picture, Box<dyn Error>> {
    let file = fs::read(format!("effects/{name}"))?;
    let mut reader = png::Decoder::new(Cursor::new(&file)).read_info()?;
    let size = <[u32; 2]>::from(reader.info().size());
    let mut rgba = vec![0; reader.output_buffer_size().ok_or("too large")?];
    reader.next_frame(&mut rgba)?;
    let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&file));
    Ok(Picture { name, url, size, rgba })
}

fn effects() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=effects");
    let [mut constants, mut list, mut texts, mut firmware_texts] = [const { String::new() }; 4];
    let pictures = PICTURES.iter().map(|name| picture(name)).collect::<Result<Vec<_>, _>>()?;
    for name in GALLERY.iter().chain(FOR_FIRMWARE) {
        let path = format!("effects/{name}.toml");
        let mut text = fs::read_to_string(&path)?.replace('\r', "");
        let file = EffectFile::parse_with(&path, text.as_bytes(), &mut |wanted| {
            let found = pictures.iter().find(|picture| picture.name == wanted);
            Ok(found.map(|it| Attachment::Rgba { size: it.size, bytes: it.rgba.clone() }))
        });
        let file = file.map_err(|error| error.to_string())?;
        if let Some(warning) = file.warnings().first() {
            return Err(warning.to_string().into());
        }
        for Picture { name, url, .. } in &pictures {
            text = text.replace(&format!("{name:?}"), &format!("{url:?}"));
        }
        constants += &file.to_rust(name);
        let row = format!("({name:?}, {text:?}),\n");
        if GALLERY.contains(name) {
            texts += &row;
        } else {
            firmware_texts += &row;
        }
        list += &format!(
            "BuiltIn {{ name: {name:?}, description: {:?}, effect: &{} }},\n",
            file.description(),
            name.to_uppercase().replace('-', "_"),
        );
    }
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    let pixels =
        pictures.iter().map(|it| format!("({:?}, {:?}, &{:?}),\n", it.url, it.size, it.rgba));
    fs::write(out.join("pictures.rs"), format!("&[{}]", String::from_iter(pixels)))?;
    fs::write(out.join("texts.rs"), format!("&[{texts}]"))?;
    fs::write(out.join("firmware_texts.rs"), format!("&[{firmware_texts}]"))?;
    fs::write(out.join("constants.rs"), constants)?;
    Ok(fs::write(out.join("list.rs"), format!("&[{list}]"))?)
}
