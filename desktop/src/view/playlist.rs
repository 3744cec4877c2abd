//! The scenes that a window can show, and whether a file of the present one has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pyrotick_formats::Error;
use pyrotick_player::Source;

use crate::files;

/// What changes when a file is saved, or nothing while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The gallery, with the user's file in front if there is one.
pub(super) struct Playlist {
    sources: Vec<PathBuf>,
    index: usize,
    /// The folder that the user has given for them.
    pictures: Option<PathBuf>,
    /// The present source and its textures.
    watched: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    last_seen: Vec<Stamp>,
}

impl Playlist {
    pub(super) fn starting_at(source: &Path, pictures: Option<&Path>) -> Self {
        let mut sources: Vec<PathBuf> = Source::gallery().map(|(name, _)| name.into()).collect();
        let index = sources.iter().position(|name| name == source).unwrap_or_else(|| {
            sources.insert(0, source.into());
            0
        });
        let pictures = pictures.map(PathBuf::from);
        Self {
            sources,
            index,
            pictures,
            watched: Vec::new(),
            loaded: Vec::new(),
            last_seen: Vec::new(),
        }
    }

    /// Reads the present source, and watches each file from just before it is read.
    pub(super) fn load(&mut self) -> Result<Source, Error> {
        let source = &self.sources[self.index];
        (self.watched, self.loaded) = (vec![source.clone()], vec![stamp(source)]);
        files::load_noting(source, self.pictures.as_deref(), &mut |texture| {
            self.watched.push(texture.into());
            self.loaded.push(stamp(texture));
        })
    }

    pub(super) fn skip(&mut self, count: isize) {
        self.index = (self.index as isize + count).rem_euclid(self.sources.len() as isize) as usize;
    }

    /// Whether to load the file again. A save takes several steps, so a change counts only once two
    /// calls in a row have seen the same.
    pub(super) fn has_changed(&mut self) -> bool {
        let now = self.watched.iter().map(|path| stamp(path)).collect();
        let before = std::mem::replace(&mut self.last_seen, now);
        before == self.last_seen && before != self.loaded
    }
}
