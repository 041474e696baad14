//! Replacing a file all at once or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::Result;

/// Writes a temporary file beside `path`, then renames it. Until then `path` is untouched.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    replace(path, write).map_err(|error| error.in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a device must stay one, and has no content to protect.
        Some(metadata) if !metadata.is_file() => return buffered(&File::create(path)?, write),
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(
                io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into()
            );
        }
        _ => {}
    }
    let target = link_target(path)?;
    let folder = target.parent().unwrap_or(&target);
    // Checked first, or the message would name a temporary file that the user never asked for.
    fs::metadata(folder)?;
    // Opened like any new file, because `tempfile` would let only its owner read it.
    let temporary = tempfile::Builder::new()
        .prefix(".gridtime")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    buffered(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// A link stays a link: its target is replaced, or is made if it is missing, as a shell would.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut target = std::path::absolute(path)?;
    loop {
        match (fs::canonicalize(&target), fs::read_link(&target)) {
            (Err(error), _) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            (Ok(found), _) => return Ok(found),
            (_, Ok(next)) => target = target.parent().unwrap_or(&target).join(next),
            (_, Err(_)) => return Ok(target),
        }
    }
}

pub(crate) fn buffered(
    output: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    write(&mut output)?;
    Ok(output.flush()?)
}
