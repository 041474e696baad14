//! How the state changes, on a command or when work ends.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::destination::{Loaded, has_remedy};
use super::home::{Home, Identity, Stamp};
use super::output::Written;
use super::{Destination, FileCommand, Files, Import, Output, Prompt, Source, State, Writing};
use crate::model::editing::Editor;
use crate::model::job::Job;
use crate::model::{Failure, Notice, Result};

impl Files {
    pub(crate) fn apply(&mut self, command: FileCommand, editor: &mut Editor) -> Result<()> {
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
            (_, Save) => match self.identity.home.clone() {
                Some(Home { path, stamp }) => self.write(Output::Document, stamp, path, editor),
                None => Asking(Prompt::Path(Some(Output::Document))),
            },
            (_, AskPath(output @ (None | Some(Output::Document)))) => Asking(Prompt::Path(output)),
            (_, AskPath(Some(output))) => {
                let document = Arc::clone(editor.document());
                let check = move |progress: &_| output.check(&document, progress);
                Checking(output, Job::spawn(&self.workers, check))
            }
            (_, AskRecovery) => self.offer_recovery(),
            (_, DeleteCopy(orphan)) => {
                self.recovery.delete(&orphan);
                self.offer_recovery()
            }
            (_, AskImport) => self.last_import.clone().map(Prompt::Import).map_or(Idle, Asking),
            (_, Write { output, path: typed, may_replace }) => {
                let path = output.complete(&typed)?;
                match (self.identity.home_at(&path), Stamp::of(&path)) {
                    (Some(home), _) if output == Output::Document => {
                        self.write(output, home.stamp, home.path.clone(), editor)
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

    pub(crate) fn update(&mut self, elapsed: Duration, editor: &mut Editor) {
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
        self.orphans().next().map_or(State::Idle, |_| State::Asking(Prompt::Recovery))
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
        let (is_save, is_home) =
            (output == Output::Document, self.identity.home_at(&path).is_some());
        let Written::Done { stamp, notes } = written else {
            self.waiting.clear();
            let is_conflict = is_save && is_home;
            let prompt =
                if is_conflict { Prompt::Conflict(path) } else { Prompt::Replace(output, path) };
            return State::Asking(prompt);
        };
        let done = format!("{} {}", if is_save { "Saved" } else { "Exported" }, path.display());
        self.notice = Some(Notice::Info([vec![done], notes].concat().join("; ")));
        if is_save {
            editor.saved = Some(version);
            self.remember(&path);
            self.identity = Identity::at_home(Home::new(path, stamp));
        } else if is_home {
            editor.saved = None;
            self.identity.home = None;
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
        if let Some(Destination::Recovered(orphan)) = destination {
            self.recovery.adopt(&orphan);
        }
        if let Some(Import { source: Source::File(path), .. }) = self.last_import.clone() {
            self.remember(&path);
        }
        State::Idle
    }
}
