//! Replacing a file, or several that belong together, all at once or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

/// Writes a temporary file beside `path`, then renames it. Until then `path` is untouched.
/// The `.aux.xml` of a grid that had the name goes with it, or it would place the new file.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut batch = Batch::default();
    batch.write(path, write)?;
    let sidecar = path.with_added_extension("aux.xml");
    if sidecar.is_file() {
        batch.remove(&sidecar)?;
    }
    batch.commit()
}

/// Changes to files, each a path and its new content if it is to have any. Dropping it changes nothing.
#[derive(Default)]
pub(super) struct Batch(Vec<(PathBuf, Option<TempPath>)>);

impl Batch {
    pub(super) fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.stage(path, write).map_err(|error| error.in_file(path))
    }

    pub(super) fn remove(&mut self, path: &Path) -> Result<()> {
        check_writable(&fs::metadata(path)?).map_err(|error| Error::from(error).in_file(path))?;
        self.0.push((std::path::absolute(path)?, None));
        Ok(())
    }

    fn stage(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let existing = fs::metadata(path).ok();
        // A pipe or a device must stay one, and has no content to protect.
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return buffered(&File::create(path)?, write);
        }
        existing.iter().try_for_each(check_writable)?;
        let target = link_target(path)?;
        let temporary = temporary_beside(&target)?;
        existing.iter().try_for_each(|old| inherit(temporary.as_file(), old))?;
        buffered(temporary.as_file(), write)?;
        temporary.as_file().sync_all()?;
        self.0.push((target, Some(temporary.into_temp_path())));
        Ok(())
    }

    /// The first file goes in last, by one rename. The old forms of the others are set aside until
    /// then, and come back if anything fails.
    pub(super) fn commit(self) -> Result<()> {
        let mut set_aside = Vec::new();
        let result = self.0.into_iter().enumerate().rev().try_for_each(|(index, (path, new))| {
            let change = || {
                if index > 0 {
                    set_aside.push((path.clone(), move_aside(&path)?));
                }
                new.map_or(Ok(()), |new| new.persist(&path).map_err(|failure| failure.error))
            };
            change().map_err(|error| Error::from(error).in_file(&path))
        });
        for (path, old) in set_aside.into_iter().filter(|_| result.is_err()) {
            match old {
                // If it cannot go back, it had better stay under its temporary name.
                Some(old) => _ = old.persist(path).map_err(|failure| failure.path.keep()),
                None => _ = fs::remove_file(path),
            }
        }
        result
    }
}

fn check_writable(file: &Metadata) -> io::Result<()> {
    match file.permissions().readonly() {
        true => Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only")),
        false => Ok(()),
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    // Checked first, or the message would name a temporary file that the user never asked for.
    fs::metadata(folder)?;
    // Opened like any new file, because `tempfile` would let only its owner read it.
    tempfile::Builder::new().prefix(".gridtime").make_in(folder, |path| File::create_new(path))
}

fn move_aside(path: &Path) -> io::Result<Option<TempPath>> {
    if !path.exists() {
        return Ok(None);
    }
    let aside = temporary_beside(path)?.into_temp_path();
    fs::rename(path, &aside).map(|()| Some(aside))
}

/// Gives a new file the old one's permissions, and its owner and group where the system allows.
fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anyone may choose among their own groups.
        _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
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
