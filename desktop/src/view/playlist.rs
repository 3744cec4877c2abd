//! The scenes that a window can show, and whether the file of the present one has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pyrotick_player::Source;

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
    loaded: Stamp,
    last_seen: Stamp,
}

impl Playlist {
    pub(super) fn starting_at(source: &Path) -> Self {
        let mut sources: Vec<PathBuf> = Source::gallery().map(|(name, _)| name.into()).collect();
        let index = sources.iter().position(|name| name == source).unwrap_or_else(|| {
            sources.insert(0, source.into());
            0
        });
        Self { sources, index, loaded: stamp(source), last_seen: stamp(source) }
    }

    pub(super) fn current(&self) -> &Path {
        &self.sources[self.index]
    }

    pub(super) fn skip(&mut self, count: isize) {
        self.index = (self.index as isize + count).rem_euclid(self.sources.len() as isize) as usize;
        self.loaded = stamp(self.current());
    }

    /// Whether to load the file again. A save takes several steps, so a change counts only once two
    /// calls in a row have seen the same.
    pub(super) fn has_changed(&mut self) -> bool {
        let now = stamp(self.current());
        let is_settled = std::mem::replace(&mut self.last_seen, now) == now;
        is_settled && std::mem::replace(&mut self.loaded, now) != now
    }
}
