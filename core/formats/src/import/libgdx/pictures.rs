//! The pictures of an emitter, as the frames of one texture.

use std::sync::Arc;

use pyrotick::Texture;
use pyrotick::particles::limits;
use resize::Pixel::RGBA8P;
use resize::Type::Triangle;
use resize::px::RGBA;

use super::Import;
use super::reader::{Line, SpriteMode};
use crate::error::{Fault, Offset};
use crate::image::{Image, Shelf, without_texture};

pub(super) struct Sheet {
    image: Arc<Image>,
    /// The name of its one picture, and where that is written, if it is missing.
    missing: Option<(String, Offset)>,
    /// The columns and rows of its frames.
    grid: [u32; 2],
    /// How much wider and taller a frame is than the first picture in it.
    pub(super) growth: [f64; 2],
}

impl Import<'_> {
    pub(super) fn sheet(&mut self, shelf: &mut Shelf<'_>) -> Result<Sheet, Fault> {
        let emitter = self.emitter;
        let mode = emitter.options.sprite_mode;
        // A converted file then still names it, and shows it once it is there.
        if let ([path], _) | ([path, ..], SpriteMode::Single) = (&emitter.pictures[..], mode)
            && shelf.search(&file_name(path), path.at)?.is_err()
        {
            let missing = Some((file_name(path), path.at));
            return Ok(Sheet {
                image: Arc::new(Image::soft_disc()),
                missing,
                grid: [1; 2],
                growth: [1.0; 2],
            });
        }
        let used =
            emitter.pictures.iter().take(if mode == SpriteMode::Single { 1 } else { usize::MAX });
        let mut images =
            used.map(|path| self.picture(path, shelf)).collect::<Result<Vec<_>, _>>()?;
        if images.is_empty() {
            self.warnings.push(without_texture(emitter.pictures_at, "it names no picture"));
            images.push(Arc::new(Image::soft_disc()));
        }
        if let [image] = &images[..] {
            return Ok(Sheet {
                image: image.clone(),
                missing: None,
                grid: [1; 2],
                growth: [1.0; 2],
            });
        }

        // An animation keeps the sizes of its pictures. A random one is made as wide as the scale says.
        let own = Vec::from_iter(images.iter().map(|image| image.size.map(f64::from)));
        let largest = |sizes: &[[f64; 2]]| {
            [0, 1].map(|axis| sizes.iter().fold(1.0, |most, size| size[axis].max(most)))
        };
        let [widest, tallest] = largest(&own);
        let sizes = Vec::from_iter(own.iter().map(|&[width, height]| match mode {
            SpriteMode::Random if emitter.height.is_active => [widest, tallest],
            SpriteMode::Random => [widest, height * widest / width],
            _ => [width, height],
        }));
        let frame = largest(&sizes);
        let (grid, shrink) = lay_out(images.len() as u32, frame);
        let texels = |size: [f64; 2]| size.map(|side| ((side * shrink) as u32).max(1));
        let [width, height] = texels(frame);
        let mut sheet = shelf.blank([width * grid[0], height * grid[1]], emitter.pictures_at)?;
        for (index, (image, size)) in (0..).zip(images.iter().zip(&sizes)) {
            shelf.spend(image, emitter.pictures_at)?;
            let size = texels(*size);
            let corner = [
                index % grid[0] * width + (width - size[0]) / 2,
                index / grid[0] * height + (height - size[1]) / 2,
            ];
            paste(&mut sheet, corner, image, size);
        }
        let growth = [0, 1].map(|axis| frame[axis] / sizes[0][axis]);
        Ok(Sheet { image: Arc::new(sheet), missing: None, grid, growth })
    }

    /// The picture of a `path` on its author's machine, or else a soft disc.
    fn picture(&mut self, path: &Line<'_>, shelf: &mut Shelf<'_>) -> Result<Arc<Image>, Fault> {
        let image = match shelf.search(&file_name(path), path.at)? {
            Ok(image) => image,
            Err(cause) => {
                self.warnings.push(without_texture(path.at, &cause));
                return Ok(Arc::new(Image::soft_disc()));
            }
        };
        if !self.emitter.options.is_premultiplied {
            return Ok(image);
        }
        shelf.spend(&image, path.at)?;
        // One with more colour than alpha is straight, and left for the game's packer to premultiply.
        let is_within_alpha =
            |[color @ .., alpha]: &[u8; 4]| color.iter().all(|part| part <= alpha);
        if !image.rgba.as_chunks().0.iter().all(is_within_alpha) {
            return Ok(image);
        }
        let mut straight = Image { rgba: image.rgba.clone(), ..*image };
        straight.unmultiply();
        Ok(Arc::new(straight))
    }

    /// The emitter has that `number` in its file.
    pub(super) fn set_texture(
        &mut self,
        Sheet { image, missing, grid, .. }: Sheet,
        shelf: &mut Shelf<'_>,
        number: usize,
    ) {
        let (emitter, at) = (self.emitter, self.emitter.pictures_at);
        if image.is_blank(emitter.options.is_additive) {
            self.warnings.push(Fault::new(at, "its picture is blank, so no particle is ever seen"));
        }
        if grid != [1; 2] {
            self.set("frames", at, grid.map(f64::from));
            let is_random = emitter.options.sprite_mode == SpriteMode::Random;
            self.set("flipbook", at, if is_random { "random" } else { "life" });
        }
        let own = f64::from(image.size[1] / grid[1]) / f64::from(image.size[0] / grid[0]);
        let aspect = if emitter.height.is_active {
            1.0
        } else {
            own.clamp(limits::ASPECT.min(), limits::ASPECT.max())
        };
        if aspect != own || missing.is_some() && emitter.height.is_active {
            self.set("texture_aspect", at, aspect);
        }
        if let Some((name, at)) = missing {
            self.set("texture", at, &*name);
            return;
        }
        let name = shelf
            .name_of(&image)
            .unwrap_or_else(|| format!("the pictures of emitter {}", number + 1));
        shelf.put(&name, Ok(image));
        self.set("texture", at, &*name);
    }
}

fn file_name(path: &Line<'_>) -> String {
    let name = path.text.rsplit(['/', '\\']).next().unwrap_or_default();
    // A game that takes its pictures from an atlas needs no extension.
    if name.contains('.') { name.into() } else { format!("{name}.png") }
}

/// The grid of that many frames of that size that is the nearest to a square, and the factor that makes it
/// fit in a texture.
fn lay_out(count: u32, [width, height]: [f64; 2]) -> ([u32; 2], f64) {
    let longer_side =
        |columns: u32| (f64::from(columns) * width).max(f64::from(count / columns) * height);
    let divisors = (1..=count).rev().filter(|&columns| count.is_multiple_of(columns));
    let columns = divisors
        .min_by(|&one, &other| longer_side(one).total_cmp(&longer_side(other)))
        .unwrap_or(1);
    ([columns, count / columns], (f64::from(Texture::MAX_SIDE) / longer_side(columns)).min(1.0))
}

/// Puts `image` on the `sheet` at that `size`, from that `corner` on.
fn paste(sheet: &mut Image, corner: [u32; 2], image: &Image, size: [u32; 2]) {
    let ([from_width, from_height], [width, height]) =
        (image.size.map(|side| side as usize), size.map(|side| side as usize));
    let mut rgba = image.rgba.clone();
    if size != image.size {
        let pixels = Vec::from_iter(rgba.as_chunks().0.iter().map(|&pixel| RGBA::from(pixel)));
        let mut resized = vec![RGBA::default(); width * height];
        resize::new(from_width, from_height, width, height, RGBA8P, Triangle)
            .and_then(|mut resizer| resizer.resize(&pixels, &mut resized))
            .expect("both pictures have pixels, and as many as their sizes say");
        rgba = resized.into_iter().flat_map(<[u8; 4]>::from).collect();
    }
    let rows = sheet.rgba.chunks_mut(4 * sheet.size[0] as usize).skip(corner[1] as usize);
    for (row, pixels) in rows.zip(rgba.chunks(4 * width)) {
        row[4 * corner[0] as usize..][..pixels.len()].copy_from_slice(pixels);
    }
}
