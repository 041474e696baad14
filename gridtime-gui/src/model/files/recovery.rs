//! A copy of unsaved work, which outlives a crash.
//!
//! Each copy has a lock file beside it that holds the document's name and file. A running app keeps
//! its own locked, so a copy whose lock can be taken was left by a crash.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use gridtime::Format;

use super::identity::Identity;
use crate::model::Result;
use crate::model::editing::{Editor, Version};
use crate::model::job::{Job, Workers};

/// A copy is written this long after a change, and later for a grid that is slow to write.
const DELAY: Duration = Duration::from_secs(1);
const CELLS_A_SECOND_OF_DELAY: f64 = 4e6;

/// A copy that a crash left.
#[derive(Clone, Debug)]
pub(crate) struct CrashCopy {
    pub(super) path: PathBuf,
    pub(super) identity: Identity,
    written: SystemTime,
}

impl CrashCopy {
    /// Its name and its age: `plan.gridtime, from 5 minutes ago`.
    pub(crate) fn description(&self) -> String {
        let seconds = self.written.elapsed().unwrap_or_default().as_secs();
        let units = [(86_400, "days"), (3_600, "hours"), (60, "minutes")];
        let age = match units.into_iter().find(|&(length, _)| seconds >= 2 * length) {
            Some((length, unit)) => format!("{} {unit}", seconds / length),
            None => "a moment".into(),
        };
        format!("{}, from {age} ago", self.identity.name)
    }

    /// The file that it is a newer version of, if it was ever saved.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.identity.file.as_ref().map(|file| file.path.as_path())
    }
}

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

    /// `None` if a running app has the lock, or there is no copy beside it.
    fn left_by_a_crash(lock_path: PathBuf) -> Option<(Self, CrashCopy)> {
        let lock = File::options().read(true).write(true).open(&lock_path).ok()?;
        lock.try_lock().ok()?;
        let text = io::read_to_string(&lock).unwrap_or_default();
        // A label that is not JSON is the name alone.
        let name = if text.is_empty() { "Untitled" } else { &text };
        let identity = serde_json::from_str(&text).unwrap_or(Identity::without_file(name));
        let slot = Self { lock, lock_path, label: None };
        let written = fs::metadata(slot.copy()).ok()?.modified().unwrap_or(SystemTime::now());
        let copy = CrashCopy { path: slot.copy(), identity, written };
        Some((slot, copy))
    }

    /// A copy that stays behind is offered again, which loses nothing.
    fn delete(self) {
        _ = fs::remove_file(self.copy());
        _ = fs::remove_file(self.lock_path);
    }

    fn copy(&self) -> PathBuf {
        self.lock_path.with_extension(Format::Document.extension())
    }
}

pub(super) struct Recovery {
    folder: Option<PathBuf>,
    own: Option<Slot>,
    /// The newest first.
    crash_copies: Vec<(Slot, CrashCopy)>,
    /// The version that the copy holds, or will when `job` ends.
    copied: Option<Version>,
    due_in: Option<Duration>,
    job: Option<Job<()>>,
}

impl Recovery {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let entries = folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let locks = entries.map(|entry| entry.path());
        let locks = locks.filter(|path| path.extension() == Some("lock".as_ref()));
        let mut crash_copies: Vec<_> = locks.filter_map(Slot::left_by_a_crash).collect();
        crash_copies.sort_by_key(|(_, copy)| Reverse(copy.written));
        Self { folder, own: None, crash_copies, copied: None, due_in: None, job: None }
    }

    pub(super) fn crash_copies(&self) -> impl Iterator<Item = &CrashCopy> {
        self.crash_copies.iter().map(|(_, copy)| copy)
    }

    fn take(&mut self, copy: &CrashCopy) -> Option<Slot> {
        let index = self.crash_copies().position(|other| other.path == copy.path)?;
        Some(self.crash_copies.remove(index).0)
    }

    /// Makes a copy that a crash left this app's own.
    pub(super) fn adopt(&mut self, copy: &CrashCopy) {
        (self.own, self.copied) = (self.take(copy), Some(Version::default()));
    }

    pub(super) fn delete(&mut self, copy: &CrashCopy) {
        self.take(copy).into_iter().for_each(Slot::delete);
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
        self.own.take().into_iter().for_each(Slot::delete);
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
        let is_behind = self.copied != Some(editor.version()) && !editor.is_mid_step();
        let (Some(folder), true) = (&self.folder, is_behind) else {
            self.due_in = None;
            return Ok(());
        };
        let delay = DELAY
            + Duration::from_secs_f64(editor.size().cell_count() as f64 / CELLS_A_SECOND_OF_DELAY);
        self.due_in = Some(self.due_in.map_or(delay, |left| left.saturating_sub(elapsed)));
        if self.due_in == Some(Duration::ZERO) && self.job.is_none() {
            (self.copied, self.due_in) = (Some(editor.version()), None);
            let slot = self.own.take().map_or_else(|| Slot::new(folder), Ok)?;
            let (document, path) = (Arc::clone(editor.document()), slot.copy());
            self.own.insert(slot).relabel(identity)?;
            self.job = Some(Job::spawn(workers, move |progress| {
                let report = |fraction| progress.report(fraction);
                Ok(gridtime::export(&document, path, Format::Document, report)?)
            }));
        }
        Ok(())
    }
}
