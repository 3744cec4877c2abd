//! Reading sources, and writing files whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use pyrotick_formats::frontend::read_file;
use pyrotick_formats::{Attachment, Error};
use pyrotick_player::Source;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome, say};

/// Whether `source` is a bare word that no file has, and so is meant as a built-in scene.
pub(crate) fn is_scene_name(source: &Path) -> bool {
    source.extension().is_none() && source.components().count() == 1 && !source.is_file()
}

/// The built-in scene or the file that `source` names. It says any warnings.
pub(crate) fn load(source: &Path) -> Result<Source, Error> {
    load_noting(source, &mut |_| {})
}

/// Like [`load`], and gives `note` each place where it is about to look for a texture.
pub(crate) fn load_noting(source: &Path, note: &mut dyn FnMut(&Path)) -> Result<Source, Error> {
    let name = source.display().to_string();
    if is_scene_name(source) {
        return Source::built_in(&name);
    }
    let loaded = Source::parse_with(&name, &read_file(source)?, &mut |texture| {
        let path = Attachment::path(source, texture);
        note(&path);
        Attachment::open(&path)
    })?;
    loaded.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
    Ok(loaded)
}

/// The extension of `path` in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name of `path` without its folder and extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Lets `write` fill a new file, which only then takes the place of whatever is at `path`.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome {
    replace(path, write).map_err(|error| cannot_write(path, &error))
}

/// Finds out now, and without touching `path`, whether [`write_whole`] is bound to fail.
pub(crate) fn check_writable(path: &Path) -> Outcome {
    let outcome =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { draft_for(path) };
    outcome.map(drop).map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    // Only the kind, as the whole of the error would name the temporary file.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        io::ErrorKind::Other => error.to_string(),
        kind => kind.to_string(),
    };
    Failure::Error(format!("{}: cannot be written: {cause}", path.display()))
}

/// A new file, and the path beside it that it is to take.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link stays a link, and the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new()
        .prefix(".pyrotick-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    Ok((draft, path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (draft, path) = draft_for(path)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    if let Ok(earlier) = fs::metadata(&path) {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}
