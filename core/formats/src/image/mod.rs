//! Pictures for textures, and the files beside an effect that they come from.

#[cfg(feature = "images")]
mod codecs;
mod folders;
mod picture;
mod shelf;

use std::path::{Path, PathBuf};

use pyrotick::Texture;

pub(crate) use self::picture::{Alpha, Picture};
pub(crate) use self::shelf::{Shelf, without_texture};
use crate::error::Error;
use crate::input::read_file;

/// The most that packed data, or the pictures of one effect together, may grow to.
pub(crate) const MAX_INFLATED_BYTES: usize = 64 << 20;

/// What stands for any folder near an effect, in the name of a file.
const ANY_FOLDER: &str = "**/";

/// A picture or another file that an effect or some rules name, as its caller found it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attachment {
    /// The contents of a file: a PNG, a JPEG or a TIFF, or the BulletML or an effect of a rules file.
    #[cfg(any(feature = "images", feature = "rules"))]
    File(Vec<u8>),
    /// A picture that you have decoded.
    Rgba {
        /// Its width and height.
        size: [u32; 2],
        /// R, G, B and straight alpha, in rows from the top.
        bytes: Vec<u8>,
    },
}

/// Gives the picture or file of a name, or nothing if there is none. An error ends the reading.
///
/// A libGDX effect does not say where its pictures are. For a `name.png` that is not beside it, it goes on to
/// ask for `**/name.png`, which [`Attachment::path`] looks for in the folders around it.
pub type Find<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Attachment>, Error>;

impl Attachment {
    /// Where the picture is that the effect at `effect` calls `name`. Effects come from systems that
    /// write `\` and ignore case, so those spellings are found too.
    ///
    /// With `**/` before a file's name, it is the nearest file of that name within three folders, of which two may
    /// be upwards. The search does not go through the root, the home or the temporary folder.
    pub fn path(effect: &Path, name: &str) -> PathBuf {
        let path = effect.with_file_name(name.replacen(ANY_FOLDER, "", 1).replace('\\', "/"));
        if name.contains(ANY_FOLDER) {
            let place = path.parent().zip(path.file_name());
            return place
                .and_then(|(folder, file)| folders::nearest(folder, file, true))
                .unwrap_or(path);
        }
        let in_any_case = || {
            let files = Path::new(".").join(path.parent()?).read_dir().ok()?;
            let names = files.flatten().map(|file| file.file_name());
            let wanted = path.file_name()?;
            Some(path.with_file_name(names.filter(|name| name.eq_ignore_ascii_case(wanted)).min()?))
        };
        if path.exists() { path } else { in_any_case().unwrap_or(path) }
    }

    /// Where the file that an effect calls `name` is, if one of its name is in `folder` or up to three folders within.
    pub fn path_in(folder: &Path, name: &str) -> Option<PathBuf> {
        folders::nearest(folder, name.rsplit(['/', '\\']).next()?.as_ref(), false)
    }

    /// The file at `path`, if there is one.
    ///
    /// # Errors
    ///
    /// It is there but cannot be read, or is over the limit.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let bytes = path.is_file().then(|| read_file(path)).transpose()?;
        #[cfg(any(feature = "images", feature = "rules"))]
        return Ok(bytes.map(Self::File));
        #[cfg(not(any(feature = "images", feature = "rules")))]
        Ok(bytes.and(None))
    }

    /// The picture, if its pixels take at most `room` bytes.
    pub(crate) fn into_image(self, room: usize) -> Result<Image, Flaw> {
        match self {
            #[cfg(feature = "images")]
            Self::File(bytes) => codecs::decode(&bytes, room),
            #[cfg(all(feature = "rules", not(feature = "images")))]
            Self::File(_) => Err(Flaw::Damaged("cannot be decoded here".into())),
            Self::Rgba { size, bytes: rgba } if Image::measure(size, room)? == rgba.len() => {
                Ok(Image { size, rgba, is_grey: false })
            }
            Self::Rgba { .. } => Err(Flaw::Damaged("does not have 4 bytes for each pixel".into())),
        }
    }
}

/// Why there is no picture. Each text reads on from the picture's name.
#[derive(Debug)]
pub(crate) enum Flaw {
    /// The effect can do without it.
    Damaged(String),
    /// The effect is refused.
    OverLimit(String),
}

impl Flaw {
    pub(crate) fn too_much_data() -> Self {
        Self::OverLimit("goes over the limit of 64 MiB for inflated data".into())
    }
}

/// Pixels with straight alpha.
#[derive(Debug)]
pub(crate) struct Image {
    pub(crate) size: [u32; 2],
    pub(crate) rgba: Vec<u8>,
    /// Whether its file had no colour channels.
    #[cfg_attr(not(feature = "particle-designer"), expect(dead_code))]
    pub(crate) is_grey: bool,
}

impl Image {
    /// The bytes in an image of that size, if it is allowed and they fit in `room`.
    fn measure([width, height]: [u32; 2], room: usize) -> Result<usize, Flaw> {
        if width.max(height) > Texture::MAX_SIDE {
            let limit = "over the limit of 4096 x 4096 for a texture";
            return Err(Flaw::OverLimit(format!("is {width} x {height}, {limit}")));
        }
        match 4 * (width * height) as usize {
            0 => Err(Flaw::Damaged("has no pixels".into())),
            bytes if bytes > room => Err(Flaw::too_much_data()),
            bytes => Ok(bytes),
        }
    }

    /// Whether drawing it changes nothing, as paint or else as light.
    #[cfg(any(feature = "libgdx", feature = "particle-designer"))]
    pub(crate) fn is_blank(&self, is_light: bool) -> bool {
        let is_empty = |[color @ .., alpha]: &[u8; 4]| *alpha == 0 || is_light && *color == [0; 3];
        self.rgba.as_chunks().0.iter().all(is_empty)
    }

    /// Makes the alpha straight, where the colours have been multiplied by it.
    #[cfg(feature = "images")]
    pub(crate) fn unmultiply(&mut self) {
        for [color @ .., alpha] in self.rgba.as_chunks_mut::<4>().0 {
            let alpha = u32::from(*alpha).max(1);
            *color = color.map(|part| ((255 * u32::from(part) + alpha / 2) / alpha).min(255) as u8);
        }
    }

    /// What stands in for a picture that is missing.
    pub(crate) fn soft_disc() -> Self {
        const SIDE: u32 = 32;
        let pixel = |at: u32| {
            let [x, y] = [at % SIDE, at / SIDE].map(|place| (2 * place + 1).abs_diff(SIDE));
            let depth = (SIDE * SIDE).saturating_sub(x * x + y * y);
            [255, 255, 255, (256 * depth * depth / SIDE.pow(4)) as u8]
        };
        Self { size: [SIDE; 2], rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), is_grey: false }
    }
}
