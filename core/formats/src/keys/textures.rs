//! The keys that together make a layer's texture.

use bumpalo::Bump;
use pyrotick::particles::limits;
use pyrotick::{Layer, Shape, Texture};

use super::form::{Bounds, Form};
use super::row::Key;
use super::setting::{Read, Setting};
use crate::code::{Code, Rust, code, kept};
use crate::error::Fault;
use crate::image::{Alpha, Image, Picture};
use crate::text::{Kind, Table, Value};

const FRAMES: Bounds = Bounds { min: 1.0, max: 65_536.0, unit: "in all" };
const PIVOTS: Bounds = Bounds {
    min: -(Texture::MAX_SIDE as f64),
    max: 2.0 * Texture::MAX_SIDE as f64,
    unit: "texels",
};

/// The first names the picture, and the others say more about it.
pub(super) const KEYS: &[Key] = &[
    Key::new("texture", Form::Text)
        .excludes(&["shape"])
        .help("The path of a PNG, a JPEG or a TIFF from the effect's folder, or a `data:image/png;base64,` URL."),
    Key::new("frames", Form::Counts(&["columns", "rows"], FRAMES))
        .or_pair([1.0; 2])
        .help("Cuts the picture into equal frames, in reading order, for `flipbook` to pick from."),
    Key::new("pivot", Form::Either(&[Form::Words(&["centre", "center", "centroid"]), Form::Numbers(&["x", "y"], PIVOTS)]))
        .or_word("centre")
        .help("The point of a frame that is placed and turned about, up to a frame outside it. The centroid is that of the alpha."),
    Key::new("filter", Form::Words(&["bilinear", "nearest"]))
        .or_word("bilinear")
        .help("`\"nearest\"` keeps enlarged pixel art sharp."),
    Key::new("texture_alpha", Form::Words(&["straight", "twice", "light"]))
        .or_word("straight")
        .help("With `\"twice\"`, alpha dims the colour once more. With `\"light\"` it dims the colour and hides nothing."),
    Key::new("texture_aspect", Form::number(limits::ASPECT)).or_else("its own").help("Stretches the picture."),
];

/// The setting of that `name`, if the layer has it.
pub(super) fn setting<'a>(
    layer: &'a Table,
    name: &str,
    arena: &'a Bump,
) -> Result<Option<Setting<'a>>, Fault> {
    let key = super::layer_key(name);
    key.zip(layer.entry(name)).map(|(key, entry)| Setting::checked(key, entry, arena)).transpose()
}

/// The columns and rows that a layer cuts its `image` into, and what its alpha does.
pub(crate) fn cut(layer: &Table, image: Option<&Image>) -> Result<([u32; 2], Alpha), Fault> {
    let arena = Bump::new();
    let alpha = match setting(layer, "texture_alpha", &arena)?.map(Setting::word) {
        Some("twice") => Alpha::Twice,
        Some("light") => Alpha::Light,
        _ => Alpha::Straight,
    };
    let Some(frames) = setting(layer, "frames", &arena)? else { return Ok(([1, 1], alpha)) };
    let [columns, rows] = frames.each(|count| count.count().value);
    if !(FRAMES.min..=FRAMES.max).contains(&f64::from(columns.saturating_mul(rows))) {
        let message = format!("`frames` must make from 1 to {} frames", FRAMES.max as u32);
        return Err(Fault::new(frames.at(), message));
    }
    match image.map(|image| image.size) {
        None => Ok(([1, 1], alpha)),
        Some([width, height]) if width % columns == 0 && height % rows == 0 => {
            Ok(([columns, rows], alpha))
        }
        Some([width, height]) => Err(Fault::new(
            frames.at(),
            format!(
                "`frames` must cut the picture of {width} x {height} into equal parts, as [columns, rows]"
            ),
        )),
    }
}

pub(super) fn texture_of(picture: &Picture) -> Code<Texture<'_>> {
    let [width, height] = picture.frame_size.map(Code::from);
    let rust = Rust::new(|| format!("&TEXELS_{}", picture.index));
    let texels = Code { value: &picture.texels[..], rust };
    code!(Texture::new(width, height, texels))
}

/// Gives `layer` the texture of its `settings`, whose picture has been loaded, if they have one.
pub(crate) fn apply<'a>(
    layer: Code<Layer<'a>>,
    settings: &'a Table,
    arena: &'a Bump,
) -> Read<Layer<'a>> {
    Ok(match shape(settings, arena)? {
        Some(shape) => code!(layer.shape(shape)),
        None => layer,
    })
}

/// The texture of a layer or a coat, whose picture has been loaded, if it has one.
pub(super) fn shape<'a>(
    settings: &'a Table,
    arena: &'a Bump,
) -> Result<Option<Code<Shape<'a>>>, Fault> {
    let Some(Value { kind: Kind::Picture(picture), at }) = settings.get("texture") else {
        return match KEYS.iter().find_map(|key| settings.entry(key.name)) {
            Some(entry) => Err(entry.fault(Fault::new(entry.at, "does nothing without `texture`"))),
            None => Ok(None),
        };
    };
    let mut texture = texture_of(picture);

    // A place in a picture that is missing means nothing in the disc.
    if let Some(setting) = setting(settings, "pivot", arena)?.filter(|_| picture.image.is_some())
        && let Some([x, y]) = pivot(setting, &texture.value)?
    {
        texture = code!(texture.pivot(x, y));
    }
    if setting(settings, "filter", arena)?.is_some_and(|filter| filter.is_word("nearest")) {
        texture = code!(texture.nearest());
    }
    let aspects = limits::ASPECT.min()..=limits::ASPECT.max();
    let [width, height] = picture.frame_size.map(f64::from);
    if let Some(setting) = setting(settings, "texture_aspect", arena)? {
        let aspect = setting.number();
        if !aspects.contains(&aspect.value) {
            return Err(Fault::new(
                setting.at(),
                format!("`texture_aspect` must be {}", limits::ASPECT),
            ));
        }
        texture = code!(texture.stretched(aspect));
    } else if !aspects.contains(&(height / width)) {
        let message = "`texture` has one side over 100 times the other; set `texture_aspect`";
        return Err(Fault::new(*at, message));
    }

    let texture = kept(arena, texture);
    Ok(Some(code!(Shape::texture(texture))))
}

/// The point of `texture` that `setting` names, unless it is the centre.
fn pivot(setting: Setting<'_>, texture: &Texture<'_>) -> Result<Option<[Code<f64>; 2]>, Fault> {
    if !setting.is_list() {
        // The result is written out, as the compiler would take long to work it out.
        return Ok(setting.is_word("centroid").then(|| texture.centroid().map(Code::from)));
    }
    let point: [_; 2] = setting.numbers();
    let is_near = |(place, side): (&Code<f64>, u32)| {
        (-f64::from(side)..=2.0 * f64::from(side)).contains(&place.value)
    };
    if !point.iter().zip(texture.size()).all(is_near) {
        return Err(Fault::new(
            setting.at(),
            "`pivot` must be at most a frame's size outside the frame",
        ));
    }
    Ok(Some(point))
}
