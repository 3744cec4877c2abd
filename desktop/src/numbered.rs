//! The names of a sequence of files.

use std::path::{Path, PathBuf};

/// A file name with `%d` or `%04d` where the number of a frame goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Numbered<'a> {
    pattern: &'a Path,
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Numbered<'a> {
    pub(crate) fn find(pattern: &'a Path) -> Option<Self> {
        let name = pattern.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 0,
                [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Self { pattern, before: &name[..at], digits, after })
        })
    }

    pub(crate) fn path(self, index: u64) -> PathBuf {
        let Self { pattern, before, digits, after } = self;
        pattern.with_file_name(format!("{before}{index:0digits$}{after}"))
    }
}
