//! The document and all that follows from it. Nothing here knows of egui: views read the [`Model`]
//! and hand it [`Command`]s.

pub(crate) mod editing;
pub(crate) mod examples;
pub(crate) mod files;
pub(crate) mod job;
pub(crate) mod solving;

use std::path::PathBuf;
use std::time::Duration;

use gridtime::Value;
use gridtime::gridtime_nostd::{End, Pos};

use editing::{Area, Brush, Damage, Edit, Editor, Paste, Sheet, SheetKey, Spot};
use files::{Destination, FileCommand, Files};
use job::Waker;
use solving::{BackgroundSolver, Comparison, Outcome, Scrub, Timeline, Watch, WatchCommand};

/// Why a command could not be carried out, in words for the user.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The open tab, which decides what the grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Answer,
    Engines,
}

#[derive(Debug)]
pub(crate) enum Command {
    Edit(Edit),
    /// These two are parts of one undo step, until `FinishStep`.
    Stroke(Brush, Spot, Spot),
    DragEnd(End, Pos),
    FinishStep,
    Undo,
    Redo,
    Select(Pos, Pos),
    Deselect,
    Key(SheetKey),
    Paste(String),
    SetMode(Mode),
    Scrub(Scrub),
    Watch(WatchCommand),
    File(FileCommand),
    Tell(Option<Notice>),
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl From<Destination> for Command {
    fn from(destination: Destination) -> Self {
        Self::File(FileCommand::Leave(destination))
    }
}

impl Command {
    pub(crate) fn complain(cause: &Failure) -> Self {
        Self::Tell(Some(Notice::Problem(cause.to_string())))
    }
}

/// One line for the user about the last thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Info(String),
    Problem(String),
}

pub(crate) struct Model {
    pub(crate) editor: Editor,
    pub(crate) sheet: Sheet,
    pub(crate) solver: BackgroundSolver,
    pub(crate) timeline: Timeline,
    pub(crate) watch: Watch,
    pub(crate) comparison: Comparison,
    pub(crate) files: Files,
    pub(crate) mode: Mode,
    pub(crate) notice: Option<Notice>,
    /// Tells one opened document from the next.
    pub(crate) documents_opened: u64,
    /// The cells that changed before this frame.
    pub(crate) damage: Damage,
    waker: Waker,
}

impl Model {
    /// `folder` holds the recent files and the unsaved work. With no `file`, the app opens on what a
    /// crash left there, or else on an example.
    pub(crate) fn new(file: Option<PathBuf>, folder: Option<PathBuf>, waker: Waker) -> Self {
        let example = &examples::ALL[0];
        Self {
            editor: Editor::new(example.document().expect("the examples are tested")),
            sheet: Sheet::default(),
            solver: BackgroundSolver::default(),
            timeline: Timeline::default(),
            watch: Watch::default(),
            comparison: Comparison::default(),
            files: Files::new(example.name, file, folder, waker.clone()),
            mode: Mode::Answer,
            notice: None,
            documents_opened: 0,
            damage: Damage::Everything,
            waker,
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        let revision = self.editor.revision();
        if let Err(cause) = self.carry_out(command) {
            self.notice = Some(Notice::Problem(cause.to_string()));
        }
        if self.editor.revision() != revision {
            self.forget_results();
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Failure> {
        use Command::*;
        if matches!(command, Edit(_) | Stroke(..) | DragEnd(..) | Undo | Redo | Key(_) | Paste(_)) {
            // With the threads stopped, the document can be written without being copied.
            self.solver.pause();
            self.comparison.pause();
            self.notice = None;
        }
        if matches!(command, Scrub(_) | Watch(_)) {
            self.notice.take_if(|notice| matches!(notice, Notice::Info(_)));
        }
        // As in a spreadsheet, turning to something else finishes what was being typed.
        if matches!(
            command,
            Edit(_) | Stroke(..) | DragEnd(..) | Select(..) | Deselect | Paste(_) | File(_)
        ) {
            self.sheet.confirm(&mut self.editor)?;
        }
        match command {
            Edit(edit) => self.editor.apply(edit)?,
            Stroke(brush, from, to) => self.editor.stroke(brush, from, to)?,
            DragEnd(End::Start, pos) => self.editor.set_query(self.editor.query().with_start(pos)),
            DragEnd(End::Goal, pos) if pos == self.editor.query().goal(self.editor.size()) => {}
            DragEnd(End::Goal, pos) => self.editor.set_query(self.editor.query().with_goal(pos)),
            FinishStep => self.editor.finish_step(),
            Undo if self.sheet.entry().is_some() => {
                self.sheet.press(SheetKey::Escape, &mut self.editor)?;
            }
            Undo => self.editor.undo()?,
            Redo => self.editor.redo()?,
            Select(cursor, corner) => self.sheet.select(cursor, corner),
            Deselect => self.sheet = Sheet::default(),
            Key(key) => self.sheet.press(key, &mut self.editor)?,
            Paste(text) => self.paste(&text)?,
            SetMode(mode) => {
                self.mode = mode;
                self.watch.pause();
                self.comparison.pause();
            }
            Scrub(scrub) => self.timeline.apply(scrub, self.solver.stops()),
            Watch(command) => self.watch.apply(command),
            File(command) => self.files.apply(command, &mut self.editor)?,
            Tell(notice) => self.notice = notice,
        }
        Ok(())
    }

    fn paste(&mut self, text: &str) -> Result<(), Failure> {
        let Paste { edit, area, notes } = Paste::read(text, self.sheet.selection())
            .map_err(|cause| format!("nothing was pasted: {cause}"))?;
        self.editor.apply(edit)?;
        match area {
            Some(Area { min, max }) => self.sheet.select(min, max),
            None => self.start_afresh(),
        }
        self.notice =
            (!notes.is_empty()).then(|| Notice::Info(format!("Pasted; {}", notes.join("; "))));
        Ok(())
    }

    fn forget_results(&mut self) {
        self.solver.forget();
        self.comparison.forget();
        self.watch.restart();
        self.sheet.keep_inside(self.editor.size());
    }

    fn start_afresh(&mut self) {
        (self.sheet, self.solver, self.timeline) = Default::default();
        self.documents_opened += 1;
    }

    /// Collects finished work, starts what is missing and moves the animations on.
    pub(crate) fn update(&mut self, elapsed: Duration) {
        let news = self.files.update(elapsed, &mut self.editor);
        if news.is_another_document {
            self.start_afresh();
            self.forget_results();
            self.notice = None;
        }
        self.notice = news.notice.or(self.notice.take());
        self.solver.update(&self.editor, &self.waker);
        match self.mode {
            Mode::Answer => self.timeline.advance(elapsed, self.solver.stops()),
            Mode::Engines if self.has_free_ends() && !self.editor.is_mid_step() => {
                self.watch.advance(elapsed, self.editor.document());
                self.comparison.update(&self.editor, &self.waker);
            }
            Mode::Engines => self.watch.pause(),
        }
        self.damage = self.editor.take_damage();
    }

    pub(crate) fn has_free_ends(&self) -> bool {
        !matches!(self.solver.outcome(), Some(Outcome::OnWall(..) | Outcome::Failed(_)))
    }

    /// The work that is going on behind the window, and how far it has come.
    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        self.files.activity().or(self.solver.activity()).or(self.comparison.activity())
    }

    /// How soon the model will change by itself, if it will.
    pub(crate) fn next_update(&self) -> Option<Duration> {
        const PROGRESS_EVERY: Duration = Duration::from_millis(100);
        let is_playing = match self.mode {
            Mode::Answer => self.timeline.is_playing(),
            Mode::Engines => self.watch.is_playing(),
        };
        let progress = self.activity().map(|_| PROGRESS_EVERY);
        is_playing.then_some(Duration::ZERO).or(progress).or(self.files.next_update())
    }

    pub(crate) fn shown(&self, value: Value) -> String {
        editing::shown(value, self.editor.raster().cell_type())
    }
}
