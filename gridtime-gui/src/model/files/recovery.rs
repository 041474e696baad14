//! A copy of unsaved work, which outlives a crash.
//!
//! Each copy has a lock file beside it that holds the document's name and home. A running app keeps
//! its own locked, so a copy whose lock can be taken was left by a crash.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gridtime::Format;

use super::home::Identity;
use crate::model::Result;
use crate::model::editing::{Editor, Version};
use crate::model::job::{Job, Workers};

/// A copy is written this long after a change, and later for a grid that is slow to write.
const DELAY: Duration = Duration::from_secs(1);
const CELLS_A_SECOND_OF_DELAY: f64 = 4e6;

struct Slot {
    lock: File,
    lock_path: PathBuf,
    /// What `lock` says.
    label: Option<Identity>,
}

impl Slot {
    fn new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, lock_path) =
            tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
        lock.try_lock()?;
        Ok(Self { lock, lock_path, label: None })
    }

    fn relabel(&mut self, identity: &Identity) -> Result<()> {
        if self.label.as_ref() != Some(identity) {
            self.label = Some(identity.clone());
            // JSON cannot hold a path that is not Unicode.
            let text = serde_json::to_string(identity).unwrap_or(identity.name.clone());
            self.lock.set_len(0)?;
            self.lock.rewind()?;
            self.lock.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    /// The first release wrote the name alone.
    fn read_label(&mut self) -> Option<Identity> {
        let mut text = String::new();
        self.lock.read_to_string(&mut text).ok().filter(|&length| length > 0)?;
        Some(serde_json::from_str(&text).unwrap_or(Identity::homeless(&text)))
    }

    fn take_orphan(folder: &Path) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension() == Some("lock".as_ref())).find_map(|lock_path| {
            let lock = File::options().read(true).write(true).open(&lock_path).ok()?;
            let slot = Self { lock, lock_path, label: None };
            (slot.copy().exists() && slot.lock.try_lock().is_ok()).then_some(slot)
        })
    }

    fn copy(&self) -> PathBuf {
        self.lock_path.with_extension(Format::Document.extension())
    }
}

pub(super) struct Recovery {
    folder: Option<PathBuf>,
    own: Option<Slot>,
    orphan: Option<Slot>,
    /// The version that the copy holds, or will when `job` ends.
    copied: Option<Version>,
    due_in: Option<Duration>,
    job: Option<Job<()>>,
}

impl Recovery {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let orphan = folder.as_deref().and_then(Slot::take_orphan);
        Self { folder, own: None, orphan, copied: None, due_in: None, job: None }
    }

    pub(super) fn orphan(&self) -> Option<PathBuf> {
        self.orphan.as_ref().map(Slot::copy)
    }

    /// Makes the orphan this app's own copy, and says whose it is.
    pub(super) fn adopt_orphan(&mut self) -> Option<Identity> {
        self.copied = Some(Version::default());
        self.own = self.orphan.take();
        self.orphan = self.folder.as_deref().and_then(Slot::take_orphan);
        self.own.as_mut()?.read_label()
    }

    pub(super) fn next_update(&self) -> Option<Duration> {
        self.due_in.filter(|_| self.job.is_none())
    }

    /// Deletes the copy, as its work has been saved or given up.
    pub(super) fn clear(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
        }
        (self.copied, self.due_in) = (None, None);
        if let Some(slot) = self.own.take() {
            // A copy that stays behind is offered again, which loses nothing.
            _ = fs::remove_file(slot.copy());
            _ = fs::remove_file(slot.lock_path);
        }
    }

    pub(super) fn update(
        &mut self,
        elapsed: Duration,
        editor: &Editor,
        identity: &Identity,
        workers: &Workers,
    ) -> Result<()> {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            result?;
        }
        if !editor.is_unsaved() {
            self.clear();
            return Ok(());
        }
        self.own.as_mut().map_or(Ok(()), |slot| slot.relabel(identity))?;
        let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| self.copied != Some(editor.version()) && !editor.is_mid_step())
        else {
            self.due_in = None;
            return Ok(());
        };
        let delay = DELAY
            + Duration::from_secs_f64(editor.size().cell_count() as f64 / CELLS_A_SECOND_OF_DELAY);
        self.due_in = Some(self.due_in.map_or(delay, |left| left.saturating_sub(elapsed)));
        if self.due_in == Some(Duration::ZERO) && self.job.is_none() {
            (self.copied, self.due_in) = (Some(editor.version()), None);
            let slot = match self.own.take() {
                Some(slot) => slot,
                None => Slot::new(folder)?,
            };
            let (document, path) = (Arc::clone(editor.document()), slot.copy());
            self.own.insert(slot).relabel(identity)?;
            self.job = Some(Job::spawn(workers, move |progress| {
                Ok(gridtime::export(&document, path, Format::Document, |fraction| {
                    progress.report(fraction)
                })?)
            }));
        }
        Ok(())
    }
}
