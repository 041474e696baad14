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
mod identity;
mod output;
mod recovery;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use destination::{Destination, Import, NewGrid, Source};
pub(crate) use output::{Figure, Output};
pub(crate) use recovery::CrashCopy;

use super::editing::{Editor, Version};
use super::job::{Job, Workers};
use super::{Failure, Notice, Result, stored};
use destination::{Loaded, has_remedy};
use identity::{Identity, SavedFile, Stamp};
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
    DeleteCopy(CrashCopy),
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
    pub(crate) fn crash_copies(&self) -> impl Iterator<Item = &CrashCopy> {
        self.recovery.crash_copies()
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

    pub(super) fn apply(&mut self, command: FileCommand, editor: &mut Editor) -> Result<()> {
        use {FileCommand::*, State::*};
        editor.finish_step();
        if let Write { output, path, .. } = &command {
            // The prompt stays, for the path to be corrected.
            output.complete(path)?;
        }
        self.state = match (mem::replace(&mut self.state, Idle), command) {
            (Quit, _) => Quit,
            (state, Cancel) => {
                self.stay();
                self.waiting.clear();
                if matches!(state, Writing(_)) { state } else { Idle }
            }
            (state, Leave(destination)) => {
                self.leaving = Some(destination);
                if matches!(state, Writing(_)) { state } else { Idle }
            }
            (Asking(Prompt::SaveFirst), Discard) => {
                self.discarded = Some(editor.revision());
                Idle
            }
            (Asking(Prompt::Conflict(path)), Reload) => {
                self.leaving = Some(Destination::file(path));
                self.discarded = Some(editor.revision());
                Idle
            }
            (Asking(Prompt::Conflict(path)), Overwrite) => {
                self.write(Output::Document, Stamp::of(&path), path, editor)
            }
            (state, Discard | Reload | Overwrite) => state,
            (state @ (Writing(_) | Checking(..)), command) => {
                self.waiting.push_back(command);
                state
            }
            // From here on an `Opening` is dropped. It starts again from `leaving`.
            (_, Save) => match self.identity.file.clone() {
                Some(SavedFile { path, stamp }) => {
                    self.write(Output::Document, stamp, path, editor)
                }
                None => Asking(Prompt::Path(Some(Output::Document))),
            },
            (_, AskPath(output @ (None | Some(Output::Document)))) => Asking(Prompt::Path(output)),
            (_, AskPath(Some(output))) => {
                let document = Arc::clone(editor.document());
                let check = move |progress: &_| output.check(&document, progress);
                Checking(output, Job::spawn(&self.workers, check))
            }
            (_, AskRecovery) => self.offer_recovery(),
            (_, DeleteCopy(copy)) => {
                self.recovery.delete(&copy);
                self.offer_recovery()
            }
            (_, AskImport) => self.last_import.clone().map(Prompt::Import).map_or(Idle, Asking),
            (_, Write { output, path: typed, may_replace }) => {
                let path = output.complete(&typed)?;
                match (self.identity.file_at(&path), Stamp::of(&path)) {
                    (Some(file), _) if output == Output::Document => {
                        self.write(output, file.stamp, file.path.clone(), editor)
                    }
                    (_, Some(_)) if !(may_replace && path == typed) => {
                        Asking(Prompt::Replace(output, path))
                    }
                    (_, stamp) => self.write(output, stamp, path, editor),
                }
            }
        };
        Ok(())
    }

    pub(super) fn update(&mut self, elapsed: Duration, editor: &mut Editor) {
        self.state = match mem::replace(&mut self.state, State::Idle) {
            State::Checking(output, job) => match job.poll() {
                None => State::Checking(output, job),
                Some(Ok(())) => State::Asking(Prompt::Path(Some(output))),
                Some(Err(cause)) => self.fail("This cannot be exported:", &cause),
            },
            State::Writing(writing) => match writing.job.poll() {
                None => State::Writing(writing),
                Some(Ok(written)) => self.finish_writing(writing, written, editor),
                Some(Err(cause)) => self.fail("Nothing was written:", &cause),
            },
            State::Opening(job) => match job.poll() {
                None => State::Opening(job),
                Some(loaded) => self.finish_opening(loaded, editor),
            },
            state => state,
        };
        while matches!(self.state, State::Idle)
            && let Some(command) = self.waiting.pop_front()
        {
            if let Err(cause) = self.apply(command, editor) {
                self.notice = Some(Notice::Problem(cause.to_string()));
            }
        }
        if matches!(self.state, State::Idle) {
            self.state = self.leave(editor);
        }
        if !self.may_quit()
            && let Err(cause) = self.recovery.update(elapsed, editor, &self.identity, &self.workers)
        {
            let text = format!("Unsaved work would not survive a crash: {cause}");
            self.notice = Some(Notice::Problem(text));
        }
    }

    fn is_at_risk(&self, editor: &Editor) -> bool {
        editor.is_unsaved() && self.discarded != Some(editor.revision())
    }

    fn offer_recovery(&self) -> State {
        self.crash_copies().next().map_or(State::Idle, |_| State::Asking(Prompt::Recovery))
    }

    fn leave(&mut self, editor: &Editor) -> State {
        match self.leaving.clone() {
            None if mem::take(&mut self.is_starting) => self.offer_recovery(),
            None => State::Idle,
            Some(_) if self.is_at_risk(editor) => State::Asking(Prompt::SaveFirst),
            Some(Destination::Quit) => {
                self.recovery.clear();
                State::Quit
            }
            Some(next) => State::Opening(Job::spawn(&self.workers, |progress| next.load(progress))),
        }
    }

    fn stay(&mut self) {
        (self.leaving, self.discarded) = (None, None);
    }

    fn fail(&mut self, what: &str, cause: &Failure) -> State {
        self.stay();
        self.notice = Some(Notice::Problem(format!("{what} {cause}")));
        State::Idle
    }

    /// `known` is the file that the user has seen there, or has agreed to replace.
    fn write(&self, output: Output, known: Option<Stamp>, path: PathBuf, editor: &Editor) -> State {
        let (document, to) = (Arc::clone(editor.document()), path.clone());
        let write = move |progress: &_| output.write(&document, &to, known, progress);
        let job = Job::spawn(&self.workers, write);
        State::Writing(Writing { job, output, path, version: editor.version() })
    }

    fn finish_writing(
        &mut self,
        Writing { output, path, version, .. }: Writing,
        written: Written,
        editor: &mut Editor,
    ) -> State {
        let (is_save, is_own_file) =
            (output == Output::Document, self.identity.file_at(&path).is_some());
        let Written::Done { stamp, notes } = written else {
            self.waiting.clear();
            let is_conflict = is_save && is_own_file;
            let prompt =
                if is_conflict { Prompt::Conflict(path) } else { Prompt::Replace(output, path) };
            return State::Asking(prompt);
        };
        let done = format!("{} {}", if is_save { "Saved" } else { "Exported" }, path.display());
        self.notice = Some(Notice::Info([vec![done], notes].concat().join("; ")));
        if is_save {
            editor.saved = Some(version);
            self.remember(&path);
            self.identity = Identity::of(SavedFile::new(path, stamp));
        } else if is_own_file {
            editor.saved = None;
            self.identity.file = None;
        }
        State::Idle
    }

    fn finish_opening(&mut self, loaded: Result<Loaded>, editor: &mut Editor) -> State {
        if loaded.is_ok() && self.is_at_risk(editor) {
            // Edited meanwhile. The file is read again afterwards, as saving may change it.
            return State::Idle;
        }
        let destination = self.leaving.take();
        self.last_import = match &destination {
            Some(Destination::Import(import)) => Some(import.clone()),
            _ => None,
        };
        let loaded = match (loaded, &self.last_import) {
            (Ok(loaded), _) => loaded,
            (Err(cause), Some(import)) if has_remedy(&cause) => {
                return State::Asking(Prompt::Import(import.clone()));
            }
            (Err(cause), _) => return self.fail("Could not open", &cause),
        };
        (*editor, self.identity, self.notice) = (loaded.editor, loaded.identity, loaded.notice);
        self.documents_opened += 1;
        self.stay();
        self.recovery.clear();
        if let Some(Destination::Recovered(copy)) = destination {
            self.recovery.adopt(&copy);
        }
        if let Some(Import { source: Source::File(path), .. }) = self.last_import.clone() {
            self.remember(&path);
        }
        State::Idle
    }
}
