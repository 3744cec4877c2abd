//! Finding a file by its name alone, in the folders around another.

use std::collections::VecDeque;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// How many folders a search goes through on its way, up and down together, and how many of them may be up.
const MOST_STEPS: usize = 3;
const MOST_UP: usize = 2;

/// A search gives up after this many files and folders.
const MOST_ENTRIES: usize = 20_000;

/// The file of that `name` in any case that is the nearest to `folder`: within it, or if `goes_up` also around it.
pub(super) fn nearest(folder: &Path, name: &OsStr, goes_up: bool) -> Option<PathBuf> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    // What lies side by side in these has nothing to do with each other.
    let crowded =
        [Some(env::temp_dir()), env::home_dir()].map(|folder| folder?.canonicalize().ok());
    let is_own = |folder: &&Path| {
        folder.parent().is_some() && !crowded.iter().flatten().any(|it| it.starts_with(folder))
    };
    let above = folder.ancestors().take_while(is_own).take(if goes_up { 1 + MOST_UP } else { 1 });
    let mut above = above.skip(1).zip(1..).peekable();
    let depth = if is_own(&&*folder) || !goes_up { 0 } else { MOST_STEPS };
    let (mut queue, mut left) = (VecDeque::from([(folder.clone(), depth)]), MOST_ENTRIES);
    while let Some((here, steps)) = queue.pop_front() {
        let mut entries =
            Vec::from_iter(here.read_dir().into_iter().flatten().flatten().take(left));
        left -= entries.len();
        entries.sort_by_cached_key(|entry| (entry.file_name() != name, entry.file_name()));
        for entry in entries {
            let (path, own_name) = (entry.path(), entry.file_name());
            if own_name.eq_ignore_ascii_case(name) && path.is_file() {
                return Some(path);
            }
            let is_open = entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !own_name.as_encoded_bytes().starts_with(b".");
            if is_open && steps < MOST_STEPS && !folder.starts_with(&path) {
                queue.push_back((path, steps + 1));
            }
        }
        queue.extend(
            above.next_if(|(_, up)| *up == steps + 1).map(|(parent, up)| (parent.into(), up)),
        );
    }
    None
}
