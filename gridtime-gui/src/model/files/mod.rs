//! Opening, saving, exporting and recovering, as one state machine.
//!
//! ```text
//!            Save, Write                     leaving, and nothing at risk
//!  Writing <------------- Idle ----------------------------------------> Opening or Quit
//!     |                  ^  |  \
//!     | file changed     |  |   `-- export --> Checking
//!     v                  |  v                     |
//!     `--------------->  Asking <-----------------'
//! ```
//!
//! One thing happens at a time, and whatever ends goes back to `Idle`. So a write always ends
//! under the document that began it, and one rule guards every way of leaving a document.

mod destination;
mod home;
mod output;
mod recovery;
#[cfg(test)]
mod tests;
mod transitions;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use destination::{Destination, Import, NewGrid, Source};
pub(crate) use output::{Figure, Output};
pub(crate) use recovery::Orphan;

use super::editing::Version;
use super::job::{Job, Workers};
use super::{Notice, stored};
use destination::Loaded;
use home::Identity;
use output::Written;
use recovery::Recovery;

const RECENT_FILE: &str = "recent.json";
const MOST_RECENT: usize = 10;

#[derive(Debug)]
pub(crate) enum FileCommand {
    /// Puts the document away, after asking about unsaved changes.
    Leave(Destination),
    Save,
    /// Asks for a path to open, or with an output to write.
    AskPath(Option<Output>),
    /// Asks how to read again what was read last.
    AskImport,
    /// Lists the copies that crashes have left.
    AskRecovery,
    DeleteCopy(Orphan),
    /// `may_replace` if the user has already agreed to replace a file at `path`.
    Write {
        output: Output,
        path: PathBuf,
        may_replace: bool,
    },
    /// An answer to [`Prompt::SaveFirst`].
    Discard,
    /// The two answers to [`Prompt::Conflict`] that give something up.
    Overwrite,
    Reload,
    Cancel,
}

/// What the user must answer before anything goes on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Prompt {
    SaveFirst,
    Path(Option<Output>),
    Replace(Output, PathBuf),
    /// Another program has changed the document's file.
    Conflict(PathBuf),
    Import(Import),
    Recovery,
}

enum State {
    Idle,
    Asking(Prompt),
    /// Whether an export can be made is found out before a path is asked for.
    Checking(Output, Job<()>),
    Writing(Writing),
    Opening(Job<Loaded>),
    Quit,
}

struct Writing {
    job: Job<Written>,
    output: Output,
    path: PathBuf,
    version: Version,
}

pub(crate) struct Files {
    state: State,
    /// What was asked for during a write, in order.
    waiting: VecDeque<FileCommand>,
    /// Where to go once nothing is at risk. It is kept until the document is in place.
    leaving: Option<Destination>,
    /// The revision that the user agreed to give up. A later edit is asked about again.
    discarded: Option<u64>,
    identity: Identity,
    pub(crate) last_import: Option<Import>,
    /// The files opened and saved lately, the newest first.
    pub(crate) recent: Vec<PathBuf>,
    folder: Option<PathBuf>,
    recovery: Recovery,
    /// Until the first chance to offer what a crash has left.
    is_starting: bool,
    /// Tells one opened document from the next.
    pub(crate) documents_opened: u64,
    /// What the user has not yet been told.
    pub(super) notice: Option<Notice>,
    workers: Workers,
}

impl Files {
    pub(super) fn new(
        name: &str,
        file: Option<PathBuf>,
        folder: Option<PathBuf>,
        workers: Workers,
    ) -> Self {
        Self {
            state: State::Idle,
            waiting: VecDeque::new(),
            leaving: file.map(Destination::file),
            discarded: None,
            identity: Identity::without_file(name),
            last_import: None,
            recent: stored::load(folder.as_deref(), RECENT_FILE),
            recovery: Recovery::new(folder.as_ref().map(|folder| folder.join("unsaved"))),
            folder,
            is_starting: true,
            documents_opened: 0,
            notice: None,
            workers,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.identity.name
    }

    pub(crate) fn prompt(&self) -> Option<&Prompt> {
        if let State::Asking(prompt) = &self.state { Some(prompt) } else { None }
    }

    fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or(path.into());
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
        self.folder.iter().for_each(|folder| stored::store(&self.recent, folder, RECENT_FILE));
    }

    /// Unsaved work that a crash left, and that has not been restored. The newest comes first.
    pub(crate) fn orphans(&self) -> impl Iterator<Item = &Orphan> {
        self.recovery.orphans()
    }

    pub(crate) fn can_cancel(&self) -> bool {
        matches!(self.state, State::Opening(_) | State::Checking(..))
    }

    pub(crate) fn may_quit(&self) -> bool {
        matches!(self.state, State::Quit)
    }

    /// A path to offer for `output`: beside the last file, and named after the document.
    pub(crate) fn suggested_path(&self, output: Option<Output>) -> PathBuf {
        let folder = self.recent.first().and_then(|last| last.parent().map(Path::to_owned));
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        folder.join(output.map_or(String::new(), |output| output.file_name(self.name())))
    }

    pub(super) fn activity(&self) -> Option<(&'static str, f32)> {
        match &self.state {
            State::Checking(_, job) => Some(("Checking", job.fraction())),
            State::Writing(writing) => Some(("Writing", writing.job.fraction())),
            State::Opening(job) => Some(("Opening", job.fraction())),
            State::Idle | State::Asking(_) | State::Quit => None,
        }
    }

    pub(super) fn next_update(&self) -> Option<Duration> {
        self.recovery.next_update()
    }
}
