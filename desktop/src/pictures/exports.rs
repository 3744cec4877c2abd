//! A run as other engines take it: numbered files, or one sheet.

use std::path::{Path, PathBuf};

use super::Film;
use crate::failure::{Failure, Outcome};

const MAX_SHEET_SIDE: usize = 8_192;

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

/// The size and the RGBA bytes of a grid of frames in reading order, spread evenly over the run.
pub(crate) fn sheet(film: &mut Film, grid: [u32; 2]) -> Outcome<([usize; 2], Vec<u8>)> {
    let ([columns, rows], [width, height]) = (grid.map(|count| count as usize), film.size());
    let size @ [across, down] = [columns * width, rows * height];
    if across.max(down) > MAX_SHEET_SIDE {
        return Err(Failure::Usage(format!(
            "the sheet would be {across} x {down}, over the limit of 8192 x 8192 for a frame; \
             use fewer frames, or a smaller --size with --scale"
        )));
    }
    let mut rgba = vec![0; 4 * across * down];
    for index in 0..columns * rows {
        let corner = index / columns * height * across + index % columns * width;
        let lines = rgba[4 * corner..].chunks_mut(4 * across);
        for (line, drawn) in lines.zip(film.part(index, columns * rows).chunks(4 * width)) {
            line[..drawn.len()].copy_from_slice(drawn);
        }
    }
    Ok((size, rgba))
}
