//! A picture as a texture: cut into frames, with its halvings.

use std::fmt;
use std::sync::Arc;

use pyrotick::Texture;

use super::Image;

/// What the alpha of a picture does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alpha {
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
    pub(crate) image: Option<Arc<Image>>,
    /// The columns and rows of its frames, and what its alpha does.
    pub(crate) cut: ([u32; 2], Alpha),
    pub(crate) frame_size: [u32; 2],
    pub(crate) texels: Vec<u32>,
    /// Its place among the pictures of its effect.
    pub(crate) index: usize,
}

impl Picture {
    /// This picture with its texels.
    pub(crate) fn prepared(self) -> Self {
        let ([columns, rows], alpha) = self.cut;
        let image = self.image.clone().unwrap_or_else(|| Arc::new(Image::soft_disc()));
        let frame_size @ [width, height] = [image.size[0] / columns, image.size[1] / rows];
        let words = Texture::words(width, height);
        let (mut texels, mut rgba) = (vec![0; words * (columns * rows) as usize], Vec::new());
        for (frame, texels) in (0..).zip(texels.chunks_mut(words)) {
            rgba.clear();
            for row in 0..height {
                let start =
                    (frame / columns * height + row) * image.size[0] + frame % columns * width;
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
        Self { frame_size, texels, ..self }
    }

    /// What to write in place of its name so that no other file is needed, if anything.
    pub(crate) fn to_url(&self) -> Option<String> {
        match &self.image {
            #[cfg(feature = "images")]
            Some(image) if !self.name.starts_with("data:") => Some(super::codecs::to_url(image)),
            _ => None,
        }
    }

    /// The texels as a `static`. The compiler takes one string far faster than as many numbers.
    #[cfg(feature = "rust")]
    pub(crate) fn to_rust(&self) -> String {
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
