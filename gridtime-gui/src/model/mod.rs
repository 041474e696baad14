//! The document and all that follows from it. Nothing here knows of egui: views read the [`Model`]
//! and send it [`Command`]s.

mod command;
pub(crate) mod editing;
mod edits;
pub(crate) mod examples;
pub(crate) mod files;
pub(crate) mod job;
pub(crate) mod solving;
pub(crate) mod stored;
mod wording;

use std::cell::RefCell;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gridtime::gridtime_nostd::Pos;
use gridtime::{Ground, Raster};

pub(crate) use command::{Command, Mode};

use editing::{Damage, EditBudget, Editor, Sheet};
use edits::LongEdit;
use files::Files;
use job::{Jobs, Workers};
use solving::{
    BackgroundSolver, Comparison, Layer, MinimaCommand, MinimaTable, Timeline, Watch, is_unlocked,
};

/// Why a command could not be carried out, in words for the user.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;
pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// One line for the user about the last thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Info(String),
    /// How a file was read, which the user may want to have otherwise.
    ImportNotes(String),
    Problem(String),
}

pub(crate) struct Model {
    pub(crate) editor: Editor,
    pub(crate) sheet: Sheet,
    pub(crate) solver: BackgroundSolver,
    pub(crate) timeline: Timeline,
    pub(crate) watch: Watch,
    pub(crate) comparison: Comparison,
    pub(crate) minima: MinimaTable,
    pub(crate) files: Files,
    pub(crate) mode: Mode,
    /// The layer that was asked for, which may not be ready.
    pub(crate) wanted_layer: Layer,
    /// The layer on show, and its raster unless that is the document's own.
    pub(crate) layer: Layer,
    layer_raster: Option<Arc<Raster>>,
    pub(crate) notice: Option<Notice>,
    /// The sizes and units of the document's cells.
    pub(crate) ground: Ground,
    /// The cells that changed before this frame.
    pub(crate) damage: Damage,
    long_edit: Option<LongEdit>,
    pub(crate) jobs: Jobs,
    /// What the views have asked for in this frame.
    sent: RefCell<Vec<Command>>,
}

impl Model {
    /// `folder` holds the recent files and the unsaved work. With no `file`, the app opens on an
    /// example.
    pub(crate) fn new(file: Option<PathBuf>, folder: Option<PathBuf>, workers: Workers) -> Self {
        let example = &examples::ALL[0];
        let document = example.document().expect("the examples are tested");
        Self {
            ground: document.ground(),
            editor: Editor::new(document),
            sheet: Sheet::default(),
            solver: BackgroundSolver::default(),
            timeline: Timeline::default(),
            watch: Watch::default(),
            comparison: Comparison::default(),
            minima: MinimaTable::default(),
            files: Files::new(example.name, file, folder, workers.clone()),
            mode: Mode::Answer,
            wanted_layer: Layer::Cells,
            layer: Layer::Cells,
            layer_raster: None,
            notice: None,
            damage: Damage::Everything,
            long_edit: None,
            jobs: Jobs::new(workers),
            sent: RefCell::default(),
        }
    }

    /// The command is carried out when the frame has been drawn, so all views see the same model.
    pub(crate) fn send(&self, command: impl Into<Command>) {
        self.sent.borrow_mut().push(command.into());
    }

    /// Says whether anything had been sent.
    pub(crate) fn apply_sent(&mut self) -> bool {
        let mut commands = self.sent.take();
        let has_any = !commands.is_empty();
        // A save holds all that was entered in the same frame.
        commands.sort_by_key(|command| matches!(command, Command::File(_)));
        commands.into_iter().for_each(|command| self.apply(command));
        has_any
    }

    pub(crate) fn apply(&mut self, command: Command) {
        if matches!(command, Command::Scrub(_) | Command::Watch(_)) {
            self.notice.take_if(|notice| !matches!(notice, Notice::Problem(_)));
        }
        match command {
            Command::SetMode(mode) => {
                self.mode = mode;
                self.watch.pause();
            }
            Command::Show(layer) => self.wanted_layer = layer,
            Command::Scrub(scrub) => self.timeline.apply(scrub, &self.solver.stops),
            Command::Watch(command) => self.watch.apply(command),
            Command::Notify(notice) => self.notice = notice,
            Command::Minima(command) => self.minima.apply(command, &mut self.jobs),
            Command::Select(pos, _) if self.mode == Mode::Minima => {
                if let Some(row) = self.minima.row_below(pos) {
                    self.apply(Command::Minima(MinimaCommand::Select(row)));
                }
                self.edit(command);
            }
            command => self.edit(command),
        }
    }

    fn forget_results(&mut self) {
        self.jobs.cancel_all();
        self.solver.forget(self.editor.damage);
        self.comparison = Comparison::default();
        self.watch.restart();
        if !self.editor.is_mid_step() {
            self.ground = self.editor.document().ground();
        }
        self.sheet.keep_inside(self.editor.size());
    }

    /// Collects finished work, starts what is missing and moves the animations on.
    pub(crate) fn update(&mut self, elapsed: Duration) {
        self.collect_long_edit();
        if !self.is_editing() {
            self.update_files(elapsed);
            self.update_results(elapsed);
        }
        self.jobs.end_frame();
        self.choose_layer();
    }

    fn update_files(&mut self, elapsed: Duration) {
        let opened = self.files.documents_opened;
        self.files.update(elapsed, &mut self.editor);
        if self.files.documents_opened != opened {
            self.forget_results();
            (self.sheet, self.solver, self.timeline, self.minima, self.notice) = Default::default();
            self.wanted_layer = Layer::Cells;
        }
        self.notice = self.files.notice.take().or(self.notice.take());
        self.editor.budget = EditBudget::at_most(edits::CELLS_A_FRAME);
    }

    fn update_results(&mut self, elapsed: Duration) {
        let Self { editor, jobs, .. } = self;
        self.solver.update(editor, self.wanted_layer, jobs);
        self.minima.forget_if_outdated(editor, jobs);
        if (self.mode == Mode::Minima || self.minima.is_snapping) && !editor.is_mid_step() {
            self.minima.update(editor.document(), jobs);
        }
        match self.mode {
            Mode::Answer => self.timeline.advance(elapsed, &self.solver.stops),
            Mode::Minima => {}
            Mode::Engines if self.solver.has_free_ends() && !editor.is_mid_step() => {
                self.watch.advance(elapsed, editor.document());
                self.comparison.update(editor.document(), jobs);
            }
            Mode::Engines => self.watch.pause(),
        }
    }

    fn choose_layer(&mut self) {
        let is_ready = self.mode == Mode::Answer && self.solver.layer(self.wanted_layer).is_some();
        self.layer = if is_ready { self.wanted_layer } else { Layer::Cells };
        self.damage = mem::take(&mut self.editor.damage);
        let before = mem::replace(&mut self.layer_raster, self.solver.layer(self.layer).cloned());
        if before.as_ref().map(Arc::as_ptr) != self.layer_raster.as_ref().map(Arc::as_ptr) {
            self.damage = Damage::Everything;
        }
    }

    /// The numbers of the layer on show.
    pub(crate) fn displayed(&self) -> &Raster {
        self.layer_raster.as_deref().unwrap_or(self.editor.raster())
    }

    /// What gives the layer on show its relief. Depth is water, and lies over the cells.
    pub(crate) fn heights(&self) -> &Raster {
        if self.layer == Layer::Depth { self.surface() } else { self.displayed() }
    }

    pub(crate) fn displayed_name(&self) -> String {
        self.layer.name(self.editor.document())
    }

    /// The cells as the question sees them, or the document's own until those are known.
    pub(crate) fn surface(&self) -> &Raster {
        self.solver.layer(Layer::Cells).map_or(self.editor.raster(), |raster| raster)
    }

    /// Whether an edit is being made in the background. Until it ends, `editor` is a placeholder.
    pub(crate) fn is_editing(&self) -> bool {
        self.long_edit.is_some()
    }

    /// With a step time: the robot's cell at the slider's time, and the cell that it is waiting for.
    pub(crate) fn robot(&self) -> Option<(Pos, Option<Pos>)> {
        let (answer, step_time) =
            (&self.solver.solved()?.answer, self.editor.question().step_time?);
        let now = self.timeline.time(&self.solver.stops).filter(|_| self.mode == Mode::Answer)?;
        let step = answer.arrivals().partition_point(|&arrival| arrival <= now).checked_sub(1)?;
        let next = answer.route().iter().zip(answer.profile()).nth(step + 1);
        let locked = next.filter(|(_, time)| time.to_f64() > now.to_f64() + step_time.to_f64());
        Some((answer.route()[step], locked.map(|(&pos, _)| pos)))
    }

    /// Whether there are only walls, and floor of one value.
    pub(crate) fn is_floor_plan(&self) -> bool {
        let question = self.editor.question();
        let has_own_values = !question.clearance && question.good_enough.is_none();
        has_own_values && self.solver.stops.is_flat() && self.editor.raster().wall_count() > 0
    }

    /// Whether the answer is as good as the question asks for.
    pub(crate) fn is_good_enough(&self) -> bool {
        let time = self.solver.solved().map(|solved| solved.answer.time());
        let both = time.zip(self.editor.question().good_enough);
        both.is_some_and(|(time, limit)| is_unlocked(self.editor.objective(), time, limit))
    }

    /// Where every cell of the route is as good as any, to point at one would mislead.
    pub(crate) fn has_bottleneck(&self) -> bool {
        !self.is_floor_plan() && !self.is_good_enough()
    }

    /// The work that is going on in the background, and how far it has come.
    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        self.editing_activity().or(self.files.activity()).or(self.jobs.activity())
    }

    /// How soon the model will change by itself, if it will.
    pub(crate) fn next_update(&self) -> Option<Duration> {
        const PROGRESS_EVERY: Duration = Duration::from_millis(100);
        let is_playing = match self.mode {
            Mode::Answer => self.timeline.is_playing(),
            Mode::Minima => false,
            Mode::Engines => self.watch.is_playing(),
        };
        let progress = self.activity().map(|_| PROGRESS_EVERY);
        is_playing.then_some(Duration::ZERO).or(progress).or(self.files.next_update())
    }
}
