//! The pictures of one effect, each read once and all within one limit.

use std::sync::Arc;

use super::{Find, Flaw, Image, MAX_INFLATED_BYTES};
use crate::error::{BACKSLASH_ADVICE, Fault, Offset, quoted};

const MISSING: &str = "is missing";
const TOO_MUCH: &str = "the textures go over the limit of 64 MiB for inflated data";

/// A picture, or else why the effect has to do without it.
pub(crate) type Found = Result<Arc<Image>, String>;

pub(crate) struct Shelf<'a> {
    find: Find<'a>,
    images: Vec<(String, Found)>,
    /// How many more bytes of pixels may be read.
    room: usize,
    /// How many more searches of other folders may come to nothing. Those are the slow ones.
    #[cfg(feature = "libgdx")]
    misses_left: usize,
    /// What comes before each name, while an effect in another folder than its rules is read.
    #[cfg(feature = "rules")]
    folder: String,
}

impl<'a> Shelf<'a> {
    pub(crate) fn new(find: Find<'a>) -> Self {
        Self {
            find,
            images: Vec::new(),
            room: MAX_INFLATED_BYTES,
            #[cfg(feature = "libgdx")]
            misses_left: 32,
            #[cfg(feature = "rules")]
            folder: String::new(),
        }
    }

    /// The picture of a file's name or a `data:` URL, which is written at `at`.
    pub(crate) fn get(&mut self, name: &str, at: Offset) -> Result<Found, Fault> {
        #[cfg(feature = "rules")]
        let name = &*self.path(name);
        if let Some((_, found)) = self.images.iter().rfind(|(known, _)| known == name) {
            return Ok(found.clone());
        }
        let is_url = name.starts_with("data:");
        let read = match name.split_once(";base64,").filter(|_| is_url) {
            #[cfg(feature = "images")]
            Some((_, text)) => super::codecs::decode_text(text.as_bytes(), self.room),
            _ => match (self.find)(name).map_err(|error| Fault::new(at, error.to_string()))? {
                Some(attachment) => attachment.into_image(self.room),
                None if is_url => Err(Flaw::Damaged("cannot be decoded here".into())),
                // The `\n` of "art\new.png" is a valid escape, so the parser has let it pass.
                None if name.contains(char::is_control) => {
                    Err(Flaw::Damaged(format!("is missing ({BACKSLASH_ADVICE})")))
                }
                None => Err(Flaw::Damaged(MISSING.into())),
            },
        };
        let called = if is_url {
            "the embedded texture".into()
        } else {
            format!("the texture {}", quoted(name))
        };
        let found = self.judge(read, &called, at)?;
        self.images.push((name.into(), found.clone()));
        Ok(found)
    }

    /// Like [`get`](Self::get), for a file that may also be in the folders around the effect.
    #[cfg(feature = "libgdx")]
    pub(crate) fn search(&mut self, name: &str, at: Offset) -> Result<Found, Fault> {
        let beside = self.get(name, at)?;
        if beside.is_ok() || self.misses_left == 0 {
            return Ok(beside);
        }
        let found = self.get(&format!("{}{name}", super::ANY_FOLDER), at)?.map_err(|cause| {
            // A file that is damaged is worth naming, wherever it is.
            if cause.ends_with(MISSING) {
                beside.err().unwrap_or(cause)
            } else {
                cause.replace(super::ANY_FOLDER, "")
            }
        });
        self.misses_left -= usize::from(found.is_err());
        self.put(name, found.clone());
        Ok(found)
    }

    /// What the last name of `image` is, if it has one.
    #[cfg(feature = "libgdx")]
    pub(crate) fn name_of(&self, image: &Arc<Image>) -> Option<String> {
        let is_it = |found: &Found| found.as_ref().is_ok_and(|other| Arc::ptr_eq(image, other));
        let (path, _) = self.images.iter().rfind(|(_, found)| is_it(found))?;
        path.rsplit('/').next().map(String::from)
    }

    /// A clear picture of that `size`, which counts against the limit.
    #[cfg(feature = "libgdx")]
    pub(crate) fn blank(&mut self, size: [u32; 2], at: Offset) -> Result<Image, Fault> {
        let bytes = Image::measure(size, self.room).map_err(|_| Fault::new(at, TOO_MUCH))?;
        self.room -= bytes;
        Ok(Image { size, rgba: vec![0; bytes], is_grey: false })
    }

    /// Goes on to an effect in that `folder`. It will have its own copy of any picture, which counts anew.
    #[cfg(feature = "rules")]
    pub(crate) fn start_file(&mut self, folder: &str) {
        self.images.clear();
        self.folder = folder.into();
    }

    #[cfg(feature = "rules")]
    fn path(&self, name: &str) -> String {
        if name.starts_with("data:") { name.into() } else { format!("{}{name}", self.folder) }
    }

    /// The contents of a file that is no picture, whose `name` is written at `at`.
    #[cfg(feature = "rules")]
    pub(crate) fn file(&mut self, name: &str, at: Offset) -> Result<Vec<u8>, Fault> {
        let advice = if name.contains(char::is_control) {
            format!(" ({BACKSLASH_ADVICE})")
        } else {
            String::new()
        };
        match (self.find)(name).map_err(|error| Fault::new(at, error.to_string()))? {
            Some(super::Attachment::File(bytes)) => Ok(bytes),
            _ => Err(Fault::new(at, format!("the file {} is missing{advice}", quoted(name)))),
        }
    }

    /// The picture in base64 `text`.
    #[cfg(feature = "particle-designer")]
    pub(crate) fn unpack(&mut self, text: &[u8], at: Offset) -> Result<Found, Fault> {
        self.judge(super::codecs::decode_text(text, self.room), "the embedded texture", at)
    }

    /// Makes `name` stand for `found` from now on.
    #[cfg(any(feature = "libgdx", feature = "particle-designer"))]
    pub(crate) fn put(&mut self, name: &str, found: Found) {
        #[cfg(feature = "rules")]
        let name = &*self.path(name);
        self.images.push((name.into(), found));
    }

    /// Counts one more copy of `image`, which is named `at` some place, against the limit.
    pub(crate) fn spend(&mut self, image: &Image, at: Offset) -> Result<(), Fault> {
        self.room =
            self.room.checked_sub(image.rgba.len()).ok_or_else(|| Fault::new(at, TOO_MUCH))?;
        Ok(())
    }

    /// Sorts a failure to read what is `called` so into a warning's text or an error.
    fn judge(
        &mut self,
        read: Result<Image, Flaw>,
        called: &str,
        at: Offset,
    ) -> Result<Found, Fault> {
        match read {
            Ok(image) => self.spend(&image, at).map(|()| Ok(Arc::new(image))),
            Err(Flaw::Damaged(cause)) => Ok(Err(format!("{called} {cause}"))),
            Err(Flaw::OverLimit(cause)) => Err(Fault::new(at, format!("{called} {cause}"))),
        }
    }
}

/// The warning for a texture that cannot be had.
pub(crate) fn without_texture(at: Offset, cause: &str) -> Fault {
    Fault::new(at, format!("{cause}, so a soft disc is drawn"))
}
