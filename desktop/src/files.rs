//! Reading sources.

use std::path::{Path, PathBuf};

use pyrotick_formats::frontend::read_file;
use pyrotick_formats::{Attachment, Error};
use pyrotick_player::Source;

use crate::failure::say;

/// Whether `source` is a bare word that no file has, and so is meant as a built-in scene.
pub(crate) fn is_scene_name(source: &Path) -> bool {
    source.extension().is_none() && source.components().count() == 1 && !source.is_file()
}

/// The built-in scene or the file that `source` names. It says any warnings. Pictures are looked for
/// in the folder `pictures` first.
pub(crate) fn load(source: &Path, pictures: Option<&Path>) -> Result<Source, Error> {
    load_noting(source, pictures, &mut |_| {})
}

/// Like [`load`], and also returns the files that it has read: the source and those that it names.
pub(crate) fn load_with_inputs(
    source: &Path,
    pictures: Option<&Path>,
) -> Result<(Source, Vec<PathBuf>), Error> {
    let mut inputs = vec![source.into()];
    let loaded = load_noting(source, pictures, &mut |texture| inputs.push(texture.into()))?;
    Ok((loaded, inputs))
}

/// Like [`load`], and gives `note` each place where it is about to look for a file that the source names.
pub(crate) fn load_noting(
    source: &Path,
    pictures: Option<&Path>,
    note: &mut dyn FnMut(&Path),
) -> Result<Source, Error> {
    let name = source.display().to_string();
    if is_scene_name(source) {
        return Source::built_in(&name);
    }
    let mut has_searched_in_vain = false;
    let loaded = Source::parse_with(&name, &read_file(source)?, &mut |texture| {
        let given = pictures.and_then(|folder| Attachment::path_in(folder, texture));
        let path = given.unwrap_or_else(|| Attachment::path(source, texture));
        note(&path);
        has_searched_in_vain |= texture.contains("**/") && !path.exists();
        Attachment::open(&path)
    })?;
    loaded.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
    if has_searched_in_vain && pictures.is_none() {
        say(format_args!(
            "note: its pictures are not near it; give their folder with `--pictures`"
        ));
    }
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
