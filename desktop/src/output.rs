//! Writing files whole or not at all, and never over anything that must be kept.
//!
//! Output first goes to a file with no name, which the system removes however the command ends. Only
//! when it is complete is it copied to a draft that has one, with Ctrl-C put off until that is renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use crate::failure::{Failure, Outcome};
use crate::interrupt;

/// What fills a file.
pub(crate) trait Contents: FnOnce(&mut dyn Write) -> io::Result<()> {}

impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> Contents for F {}

/// Lets `contents` fill a new file, which only then takes the place of whatever is at `path`.
/// That must not be read-only, or one of the `inputs` under any name.
pub(crate) fn write(path: &Path, inputs: &[PathBuf], contents: impl Contents) -> Outcome {
    check_replaceable(path, inputs)?;
    replace(path, contents).map_err(|error| cannot_write(path, &error))
}

/// Lets `contents` fill a new file in the temporary folder, and returns its path.
pub(crate) fn write_temporary(suffix: &str, contents: impl Contents) -> Outcome<PathBuf> {
    let folder = std::env::temp_dir();
    let path = spool(&folder, contents).and_then(|mut spooled| {
        interrupt::deferred(|| {
            let mut file =
                tempfile::Builder::new().prefix("pyrotick-").suffix(suffix).tempfile()?;
            io::copy(&mut spooled, file.as_file_mut())?;
            Ok(file.keep()?.1)
        })
    });
    path.map_err(|error| cannot_write(&folder.join(format!("pyrotick{suffix}")), &error))
}

/// Finds out now, and without touching `path`, whether [`write`] is bound to fail.
pub(crate) fn check_writable(path: &Path) -> Outcome {
    check_replaceable(path, &[])?;
    let spooled = resolve(path).and_then(|(folder, _)| spool(&folder, |_| Ok(())));
    spooled.map(drop).map_err(|error| cannot_write(path, &error))
}

/// Fails if there is something at `path` that [`write`] would refuse to replace.
pub(crate) fn check_replaceable(path: &Path, inputs: &[PathBuf]) -> Outcome {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let cause = if !metadata.is_file() {
        "it is a folder or a device, not a file".into()
    } else if let Some(input) = inputs.iter().find(|input| is_same(input, path)) {
        format!(
            "it would replace {}, which this command reads; choose another name",
            input.display()
        )
    } else if metadata.permissions().readonly() {
        "it is read-only; choose another name, or make it writable".into()
    } else {
        // Renaming asks only for the folder's permission, so the file's own is tried here.
        let opened = File::options().write(true).open(path);
        return opened.map(drop).map_err(|error| cannot_write(path, &error));
    };
    Err(cannot_write(path, &io::Error::other(cause)))
}

/// Whether both are the same regular file, by any spelling or link.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which would wait for ever on a named pipe.
    one.is_file() && other.is_file() && is_same_file(one, other).unwrap_or(false)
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

/// The folder and the full path of the file that `path` leads to, so that a link stays a link.
fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    Ok((path.parent().unwrap_or(&path).into(), path))
}

/// A file with no name in `folder`, filled and ready to be read.
fn spool(folder: &Path, contents: impl Contents) -> io::Result<File> {
    let mut out = BufWriter::new(tempfile::tempfile_in(folder)?);
    contents(&mut out)?;
    let mut file = out.into_inner()?;
    file.rewind()?;
    Ok(file)
}

fn replace(path: &Path, contents: impl Contents) -> io::Result<()> {
    let (folder, path) = resolve(path)?;
    let mut spooled = spool(&folder, contents)?;
    interrupt::deferred(|| {
        let mut draft = tempfile::Builder::new()
            .prefix(".pyrotick-")
            .make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut spooled, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        if let Ok(earlier) = fs::metadata(&path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.persist(path)?;
        Ok(())
    })
}
