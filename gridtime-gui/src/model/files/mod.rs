//! Opening, saving and exporting, and making sure that no work is lost on the way.

mod destination;
mod output;
mod recent;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use destination::{Destination, NewGrid};
pub(crate) use output::Output;

use super::editing::{Editor, Version};
use super::job::{Job, Waker};
use super::{Failure, Notice};
use destination::Loaded;
use recent::Recent;
use recovery::Recovery;

#[derive(Debug)]
pub(crate) enum FileCommand {
    /// Puts the document away, after asking about unsaved changes.
    Leave(Destination),
    Save,
    /// Asks for a path to open, or with a output to write.
    AskPath(Option<Output>),
    /// `may_replace` if the user has already agreed to replace a file at `path`.
    Write {
        output: Output,
        path: PathBuf,
        may_replace: bool,
    },
    Discard,
    Cancel,
}

/// What the user must answer before anything goes on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Prompt {
    SaveFirst,
    Path(Option<Output>),
    Replace(Output, PathBuf),
}

#[derive(Default)]
pub(super) struct News {
    pub(super) is_another_document: bool,
    pub(super) notice: Option<Notice>,
}

struct Writing {
    job: Job<()>,
    path: PathBuf,
    /// The version that a save holds; `None` for an export.
    saves: Option<Version>,
}

pub(crate) struct Files {
    name: String,
    /// Where Save writes: never an imported file, whose format would drop something.
    home: Option<PathBuf>,
    prompt: Option<Prompt>,
    /// Where to go once nothing is unsaved.
    destination: Option<Destination>,
    discards: bool,
    /// The job, and the revision that it may replace.
    loading: Option<(Job<Loaded>, u64)>,
    writing: Option<Writing>,
    recent: Recent,
    recovery: Recovery,
    may_quit: bool,
    waker: Waker,
}

impl Files {
    pub(super) fn new(
        name: &str,
        file: Option<PathBuf>,
        folder: Option<PathBuf>,
        waker: Waker,
    ) -> Self {
        let recovery = Recovery::new(folder.as_ref().map(|folder| folder.join("unsaved")));
        Self {
            name: name.into(),
            home: None,
            prompt: None,
            destination: file
                .map(Destination::File)
                .or(recovery.orphan().map(Destination::Recovered)),
            discards: false,
            loading: None,
            writing: None,
            recent: Recent::load(folder.map(|folder| folder.join("recent.json"))),
            recovery,
            may_quit: false,
            waker,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub(crate) fn recent(&self) -> &[PathBuf] {
        self.recent.paths()
    }

    /// Unsaved work that a crash left, and that has not been opened.
    pub(crate) fn orphan(&self) -> Option<PathBuf> {
        self.recovery.orphan().filter(|_| self.loading.is_none())
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub(crate) fn may_quit(&self) -> bool {
        self.may_quit
    }

    /// A path to offer for `output`: beside the last file, and named after the document.
    pub(crate) fn suggested_path(&self, output: Option<Output>) -> PathBuf {
        let folder = self.recent().first().and_then(|last| last.parent().map(Path::to_owned));
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        folder.join(output.map_or(String::new(), |output| output.file_name(&self.name)))
    }

    pub(super) fn activity(&self) -> Option<(&'static str, f32)> {
        let writing = self.writing.as_ref().map(|writing| ("Writing", writing.job.fraction()));
        writing.or(self.loading.as_ref().map(|(job, _)| ("Opening", job.fraction())))
    }

    pub(super) fn next_update(&self) -> Option<Duration> {
        self.recovery.next_update()
    }

    pub(super) fn apply(
        &mut self,
        command: FileCommand,
        editor: &mut Editor,
    ) -> Result<(), Failure> {
        editor.finish_step();
        self.prompt = None;
        match command {
            FileCommand::Leave(destination) => {
                (self.destination, self.discards) = (Some(destination), false);
            }
            FileCommand::Save => match self.home.clone() {
                Some(home) => self.write(Output::Document, home, editor)?,
                None => self.prompt = Some(Prompt::Path(Some(Output::Document))),
            },
            FileCommand::AskPath(output) => self.prompt = Some(Prompt::Path(output)),
            FileCommand::Write { output, path: typed, may_replace } => {
                let path = output.complete(&typed);
                if path.exists() && !(may_replace && path == typed) {
                    self.prompt = Some(Prompt::Replace(output, path));
                } else {
                    self.write(output, path, editor)?;
                }
            }
            FileCommand::Discard => self.discards = true,
            FileCommand::Cancel => (self.destination, self.loading) = (None, None),
        }
        Ok(())
    }

    fn write(&mut self, output: Output, path: PathBuf, editor: &Editor) -> Result<(), Failure> {
        if let Some(writing) = &self.writing {
            return Err(format!(
                "{} is still being written; try again when it is done",
                writing.path.display()
            )
            .into());
        }
        let (document, to) = (Arc::clone(editor.document()), path.clone());
        let job = Job::spawn(&self.waker, move |progress| output.write(&document, &to, progress));
        let saves = (output == Output::Document).then(|| editor.version());
        self.writing = Some(Writing { job, path, saves });
        Ok(())
    }

    pub(super) fn update(&mut self, elapsed: Duration, editor: &mut Editor) -> News {
        let mut news = News { notice: self.finish_writing(editor), ..News::default() };
        self.start_leaving(editor);
        if let Some(result) = self.loading.as_ref().and_then(|(job, _)| job.poll()) {
            self.loading = None;
            match result {
                Ok(loaded) => {
                    news = News {
                        is_another_document: true,
                        notice: self.finish_opening(loaded, editor),
                    }
                }
                Err(cause) => {
                    news.notice = Some(Notice::Problem(format!("Could not open {cause}")));
                }
            }
        }
        if !self.may_quit
            && let Err(cause) = self.recovery.update(elapsed, editor, &self.name, &self.waker)
        {
            news.notice =
                Some(Notice::Problem(format!("Unsaved work would not survive a crash: {cause}")));
        }
        news
    }

    fn finish_writing(&mut self, editor: &mut Editor) -> Option<Notice> {
        let result = self.writing.as_ref()?.job.poll()?;
        let Writing { path, saves, .. } = self.writing.take()?;
        if let Err(cause) = result {
            self.destination = None;
            return Some(Notice::Problem(format!("Nothing was written: {cause}")));
        }
        if saves.is_none() {
            return Some(Notice::Info(format!("Exported {}", path.display())));
        }
        editor.set_saved(saves);
        self.recent.add(&path);
        self.name = destination::name_of(&path);
        Some(Notice::Info(format!("Saved {}", self.home.insert(path).display())))
    }

    fn start_leaving(&mut self, editor: &Editor) {
        // An edit made while a file loads was not asked about, so it wins.
        self.loading.take_if(|(_, revision)| *revision != editor.revision());
        if self.destination.is_none() || self.prompt.is_some() || self.writing.is_some() {
            return;
        }
        if editor.is_unsaved() && !self.discards {
            self.prompt = Some(Prompt::SaveFirst);
            return;
        }
        match self.destination.take() {
            Some(Destination::Quit) => {
                self.recovery.clear();
                self.may_quit = true;
            }
            Some(destination) => {
                let job = Job::spawn(&self.waker, move |progress| destination.load(progress));
                self.loading = Some((job, editor.revision()));
            }
            None => {}
        }
    }

    fn finish_opening(&mut self, loaded: Loaded, editor: &mut Editor) -> Option<Notice> {
        let Loaded { document, name, file, is_document, is_recovered, note } = loaded;
        *editor = Editor::new(document);
        self.recovery.clear();
        self.name = name;
        if let Some(file) = &file {
            self.recent.add(file);
        }
        self.home = file.filter(|_| is_document);
        if is_recovered {
            editor.set_saved(None);
            self.name = self.recovery.adopt_orphan().unwrap_or(self.name.clone());
        }
        note.map(Notice::Info)
    }
}
