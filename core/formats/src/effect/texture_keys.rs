//! The keys of a layer that together make its texture.
//!
//! [`load`] swaps each name in a document for its texels, once. Fitting and building then share them.

use std::fmt;
use std::sync::Arc;

use bumpalo::Bump;
use pyrotick::{Layer, Shape, Texture};

use super::build::of_key;
use super::code::{Code, Rust, code};
use super::values::Read;
use crate::document::{Entry, Kind, Table, Value};
use crate::error::{Fault, Offset};
use crate::image::Image;
use crate::image::shelf::Shelf;

/// The keys that say more about `texture`.
const DETAILS: [&str; 5] = ["frames", "pivot", "filter", "texture_alpha", "texture_aspect"];

/// What the alpha of a picture does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alpha {
    Straight,
    /// It dims the colour once more.
    Twice,
    /// It dims the colour, and hides nothing.
    Light,
}

/// A picture that is cut into frames and ready to draw.
pub(crate) struct Picture {
    /// What the file calls it.
    pub(crate) name: String,
    /// Without one, the texels are those of a soft disc.
    image: Option<Arc<Image>>,
    cut: ([u32; 2], Alpha),
    frame_size: [u32; 2],
    texels: Vec<u32>,
    /// Its place among the pictures of its effect.
    index: usize,
}

impl Picture {
    /// What to write in place of its name so that no other file is needed, if anything.
    pub(crate) fn to_url(&self) -> Option<String> {
        match &self.image {
            #[cfg(feature = "images")]
            Some(image) if !self.name.starts_with("data:") => {
                Some(crate::image::codecs::to_url(image))
            }
            _ => None,
        }
    }

    /// The texels as a `static`. The compiler takes one string far faster than as many numbers.
    #[cfg(feature = "rust")]
    pub(super) fn to_rust(&self) -> String {
        let (index, words) = (self.index, self.texels.len());
        let mut source = format!("    static TEXELS_{index}: [u32; {words}] = Texture::unpack(b\"");
        for line in self.texels.chunks(6) {
            source += "\\\n";
            for byte in line.iter().flat_map(|texel| texel.to_le_bytes()) {
                let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
                source.extend(['\\', 'x', digit(byte >> 4), digit(byte & 15)]);
            }
        }
        source + "\");\n"
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Picture").field(&self.index).finish()
    }
}

/// The value of `key` as `read` takes it, if the layer has one.
fn optional<T>(
    layer: &Table,
    key: &str,
    read: impl FnOnce(&Value) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    layer
        .entry(key)
        .map(|entry| read(&entry.value).map_err(|fault| of_key(entry, fault)))
        .transpose()
}

/// Reads the pictures that a normalized `document` names, and returns each once.
pub(super) fn load(
    document: &mut Table,
    shelf: &mut Shelf<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Arc<Picture>>, Fault> {
    let mut layers = super::fit::layers(document);
    // All are read before any is prepared, so that one past a limit is refused at little cost.
    let mut wanted: Vec<Picture> = Vec::new();
    let mut choices = Vec::new();
    for layer in &mut layers {
        let Some(mut picture) = plan(layer, shelf, warnings)? else { continue };
        let namesakes = || wanted.iter().filter(|other| other.name == picture.name);
        let same = namesakes().find(|other| other.cut == picture.cut).map(|other| other.index);
        if let (None, Some(_), Some(image)) = (same, namesakes().next(), &picture.image) {
            let message = "the textures go over the limit of 64 MiB for inflated data";
            let at = layer.get("texture").and_then(|value| value.at);
            shelf.spend(image).map_err(|_| Fault::new(at, message))?;
        }
        picture.index = wanted.len();
        choices.push((layer, same.unwrap_or(picture.index)));
        wanted.extend(same.is_none().then_some(picture));
    }
    let pictures: Vec<_> = wanted.into_iter().map(prepare).map(Arc::new).collect();
    for (layer, index) in choices {
        let at = layer.get("texture").and_then(|value| value.at);
        layer.set("texture", Value { at, kind: Kind::Picture(pictures[index].clone()) });
    }
    Ok(pictures)
}

/// The picture of a layer, with no texels yet.
fn plan(
    layer: &Table,
    shelf: &mut Shelf<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Option<Picture>, Fault> {
    let Some(entry @ Entry { value, .. }) = layer.entry("texture") else { return Ok(None) };
    let name = value.as_text().filter(|name| !name.is_empty());
    let name =
        name.ok_or_else(|| of_key(entry, value.expected("the name of a PNG file in quotes")))?;
    let found = shelf.get(name, value.at)?;
    let image = found.map_err(|cause| warnings.push(without_texture(value.at, &cause))).ok();
    let grid = optional(layer, "frames", |value| grid(value, image.as_deref()))?;
    let alpha = optional(layer, "texture_alpha", |value| {
        value.choice([
            ("straight", Alpha::Straight),
            ("twice", Alpha::Twice),
            ("light", Alpha::Light),
        ])
    })?;
    let cut = (grid.unwrap_or([1, 1]), alpha.unwrap_or(Alpha::Straight));
    Ok(Some(Picture {
        name: name.into(),
        image,
        cut,
        frame_size: [0; 2],
        texels: Vec::new(),
        index: 0,
    }))
}

/// The warning for a texture that cannot be had.
pub(crate) fn without_texture(at: Offset, cause: &str) -> Fault {
    Fault::new(at, format!("{cause}, so a soft disc is drawn"))
}

fn grid(value: &Value, image: Option<&Image>) -> Result<[u32; 2], Fault> {
    let [columns, rows] = value.items("[columns, rows]")?;
    let [columns, rows] = [columns.count()?.value, rows.count()?.value];
    if !(1..=65_536).contains(&columns.saturating_mul(rows)) {
        return Err(Fault::new(value.at, "must make from 1 to 65536 frames"));
    }
    match image.map(|image| image.size) {
        None => Ok([1, 1]),
        Some([width, height]) if width % columns == 0 && height % rows == 0 => Ok([columns, rows]),
        Some([width, height]) => Err(Fault::new(
            value.at,
            format!(
                "must cut the picture of {width} x {height} into equal parts, as [columns, rows]"
            ),
        )),
    }
}

fn prepare(picture: Picture) -> Picture {
    let ([columns, rows], alpha) = picture.cut;
    let image = picture.image.clone().unwrap_or_else(|| Arc::new(Image::soft_disc()));
    let frame_size @ [width, height] = [image.size[0] / columns, image.size[1] / rows];
    let words = Texture::words(width, height);
    let (mut texels, mut rgba) = (vec![0; words * (columns * rows) as usize], Vec::new());
    for (frame, texels) in (0..).zip(texels.chunks_mut(words)) {
        rgba.clear();
        for row in 0..height {
            let start = (frame / columns * height + row) * image.size[0] + frame % columns * width;
            rgba.extend_from_slice(&image.rgba[4 * start as usize..][..4 * width as usize]);
        }
        if alpha == Alpha::Twice {
            for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
                *color =
                    color.map(|part| ((u32::from(part) * u32::from(*alpha) + 127) / 255) as u8);
            }
        }
        _ = Texture::prepare(width, height, &rgba, texels);
    }
    if alpha == Alpha::Light {
        texels.iter_mut().for_each(|texel| *texel &= 0x00ff_ffff);
    }
    Picture { frame_size, texels, ..picture }
}

/// Reads one of these keys alone, which does nothing: [`apply`] reads them all together.
pub(super) fn with_texture<'a>(layer: Code<Layer<'a>>, _: &Value, _: &'a Bump) -> Read<Layer<'a>> {
    Ok(layer)
}

/// Gives `layer` the texture of its loaded `settings`, if they have one.
pub(super) fn apply<'a>(
    layer: Code<Layer<'a>>,
    settings: &'a Table,
    arena: &'a Bump,
) -> Read<Layer<'a>> {
    let Some(Value { kind: Kind::Picture(picture), at }) = settings.get("texture") else {
        return match DETAILS.iter().find_map(|key| settings.entry(key)) {
            Some(entry) => {
                Err(of_key(entry, Fault::new(entry.at, "does nothing without `texture`")))
            }
            None => Ok(layer),
        };
    };
    let [width, height] = picture.frame_size.map(Code::from);
    let rust = Rust::new(|| format!("&TEXELS_{}", picture.index));
    let texels = Code { value: &picture.texels[..], rust };
    let mut texture = code!(Texture::new(width, height, texels));

    // A place in a picture that is missing means nothing in the disc.
    let own = picture.image.as_ref().map(|_| texture.value);
    if let Some([x, y]) = optional(settings, "pivot", |value| pivot(value, own))?.flatten() {
        texture = code!(texture.pivot(x, y));
    }
    let filters = [("bilinear", false), ("nearest", true)];
    if optional(settings, "filter", |value| value.choice(filters))? == Some(true) {
        texture = code!(texture.nearest());
    }
    let aspects = 0.01..=100.0;
    let aspect = optional(settings, "texture_aspect", |value| match value.as_number() {
        Some(aspect) if aspects.contains(&aspect) => value.number(),
        _ => Err(value.expected("a number from 0.01 to 100")),
    })?;
    let [width, height] = picture.frame_size.map(f64::from);
    if let Some(aspect) = aspect {
        texture = code!(texture.stretched(aspect));
    } else if !aspects.contains(&(height / width)) {
        let message = "`texture` has one side over 100 times the other; set `texture_aspect`";
        return Err(Fault::new(*at, message));
    }

    let rust = Rust::new(|| format!("&const {{ {} }}", texture.rust.text().replace("\n    ", "")));
    let texture = Code { value: &*arena.alloc(texture.value), rust };
    let shape = code!(Shape::texture(texture));
    Ok(code!(layer.shape(shape)))
}

/// The point that `value` names, unless it is the centre.
fn pivot(value: &Value, texture: Option<Texture<'_>>) -> Result<Option<[Code<f64>; 2]>, Fault> {
    if value.as_text().is_some() {
        let is_centroid =
            value.choice([("centre", false), ("center", false), ("centroid", true)])?;
        // The result is written out, as the compiler would take long to work it out.
        return Ok(texture
            .filter(|_| is_centroid)
            .map(|texture| texture.centroid().map(Code::from)));
    }
    let point = value.numbers(r#""centre", "centroid" or [x, y]"#)?;
    let is_near = |(place, side): (&Code<f64>, u32)| {
        (-f64::from(side)..=2.0 * f64::from(side)).contains(&place.value)
    };
    let Some(texture) = texture else { return Ok(None) };
    if !point.iter().zip(texture.size()).all(is_near) {
        return Err(Fault::new(value.at, "must be at most a frame's size outside the frame"));
    }
    Ok(Some(point))
}
