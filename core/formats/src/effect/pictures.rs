//! Swapping the name of each picture in a document for its texels, once. Fitting and building share them.

use std::sync::Arc;

use crate::error::Fault;
use crate::image::{Alpha, Picture, Shelf, without_texture};
use crate::keys::textures;
use crate::text::{Entry, Kind, Table, Value};

/// The keys of a layer that name a picture.
pub(super) const PICTURE_KEYS: [&str; 2] = ["texture", "area_image"];

/// Reads the pictures that some `layers` or coats name, and returns each once.
pub(crate) fn load(
    mut layers: Vec<&mut Table>,
    shelf: &mut Shelf<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Arc<Picture>>, Fault> {
    // All are read before any is prepared, so that one past a limit is refused at little cost.
    let mut wanted: Vec<Picture> = Vec::new();
    let mut choices = Vec::new();
    for (number, layer) in layers.iter().enumerate() {
        for key in PICTURE_KEYS {
            let Some(mut picture) = plan(layer, key, shelf, warnings)? else { continue };
            let namesakes = || wanted.iter().filter(|other| other.name == picture.name);
            let same = namesakes().find(|other| other.cut == picture.cut).map(|other| other.index);
            if let (None, Some(_), Some(image)) = (same, namesakes().next(), &picture.image) {
                shelf.spend(image, layer.get(key).and_then(|value| value.at))?;
            }
            picture.index = wanted.len();
            choices.push((number, key, same.unwrap_or(picture.index)));
            wanted.extend(same.is_none().then_some(picture));
        }
    }
    let pictures: Vec<_> = wanted.into_iter().map(Picture::prepared).map(Arc::new).collect();
    for (number, key, index) in choices {
        let layer = &mut layers[number];
        let at = layer.get(key).and_then(|value| value.at);
        layer.set(key, Value { at, kind: Kind::Picture(pictures[index].clone()) });
    }
    Ok(pictures)
}

/// The picture of a layer, with no texels yet.
fn plan(
    layer: &Table,
    key: &str,
    shelf: &mut Shelf<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Option<Picture>, Fault> {
    let Some(entry @ Entry { value, .. }) = layer.entry(key) else { return Ok(None) };
    let name = value.as_text().filter(|name| !name.is_empty());
    let name =
        name.ok_or_else(|| entry.fault(value.expected("the name of a PNG file in quotes")))?;
    let found = shelf.get(name, value.at)?;
    let warning = |cause: String| match key {
        "texture" => without_texture(value.at, &cause),
        _ => Fault::new(value.at, format!("{cause}, so the `{key}` is a disc")),
    };
    let image = found.map_err(|cause| warnings.push(warning(cause))).ok();
    let cut = if key == "texture" {
        textures::cut(layer, image.as_deref())?
    } else {
        ([1, 1], Alpha::Straight)
    };
    Ok(Some(Picture {
        name: name.into(),
        image,
        cut,
        frame_size: [0; 2],
        texels: Vec::new(),
        index: 0,
    }))
}
