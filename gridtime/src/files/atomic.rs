//! Replacing a file all at once or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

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
    // Through a link, it is the link's target that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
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

pub(crate) fn buffered(
    output: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    write(&mut output)?;
    Ok(output.flush()?)
}
