//! The document and all that follows from it. Nothing here knows of egui: views read the [`Model`]
//! and hand it [`Command`]s.

mod command;
pub(crate) mod editing;
mod edits;
pub(crate) mod examples;
pub(crate) mod files;
pub(crate) mod job;
mod notice;
pub(crate) mod solving;
pub(crate) mod stored;
mod wording;

use std::path::PathBuf;
use std::time::Duration;

use gridtime::gridtime_nostd::Pos;
use gridtime::{Ground, Raster};

pub(crate) use command::{Command, Mode};
pub(crate) use notice::{Failure, Notice, Result};

use editing::{Damage, EditBudget, Editor, Sheet};
use edits::LongEdit;
use files::Files;
use job::Workers;
use solving::{
    BackgroundSolver, Comparison, Layer, MinimaCommand, MinimaTable, Outcome, Timeline, Watch,
    is_unlocked,
};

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
    /// The layer on show, and what tells its raster from the one before.
    pub(crate) layer: Layer,
    layer_number: Option<u64>,
    pub(crate) notice: Option<Notice>,
    /// The sizes and units of the document's cells.
    pub(crate) ground: Ground,
    /// Tells one opened document from the next.
    pub(crate) documents_opened: u64,
    /// The cells that changed before this frame.
    pub(crate) damage: Damage,
    long_edit: Option<LongEdit>,
    pub(crate) workers: Workers,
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
            layer_number: None,
            notice: None,
            documents_opened: 0,
            damage: Damage::Everything,
            long_edit: None,
            workers,
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        if matches!(command, Command::Scrub(_) | Command::Watch(_)) {
            self.notice.take_if(|notice| !matches!(notice, Notice::Problem(_)));
        }
        match command {
            Command::SetMode(mode) => {
                self.mode = mode;
                self.watch.pause();
                self.comparison.pause();
            }
            Command::Show(layer) => self.wanted_layer = layer,
            Command::Scrub(scrub) => self.timeline.apply(scrub, self.solver.stops()),
            Command::Watch(command) => self.watch.apply(command),
            Command::Notify(notice) => self.notice = notice,
            Command::Minima(command) => self.minima.apply(command),
            Command::Select(pos, _) if self.mode == Mode::Minima => {
                let row = self.minima.row_below(pos);
                row.into_iter().for_each(|row| self.minima.apply(MinimaCommand::Select(row)));
                self.edit(command);
            }
            command => self.edit(command),
        }
    }

    fn forget_results(&mut self) {
        self.solver.forget(self.editor.damage());
        self.comparison.forget();
        self.minima.forget_if_outdated(&self.editor);
        self.watch.restart();
        if !self.editor.is_mid_step() {
            self.ground = self.editor.document().ground();
        }
        self.sheet.keep_inside(self.editor.size());
    }

    /// Collects finished work, starts what is missing and moves the animations on.
    pub(crate) fn update(&mut self, elapsed: Duration) {
        self.collect_long_edit();
        if self.is_editing() {
            return self.choose_layer();
        }
        let report = self.files.update(elapsed, &mut self.editor);
        if report.is_another_document {
            self.forget_results();
            (self.sheet, self.solver, self.timeline, self.minima, self.notice) = Default::default();
            self.wanted_layer = Layer::Cells;
            self.documents_opened += 1;
        }
        self.notice = report.notice.or(self.notice.take());
        self.editor.budget = EditBudget::at_most(edits::CELLS_A_FRAME);
        self.solver.update(&self.editor, self.wanted_layer, &self.workers);
        self.minima.forget_if_outdated(&self.editor);
        let needs_minima = self.mode == Mode::Minima || self.minima.is_snapping;
        if needs_minima && !self.editor.is_mid_step() || self.minima.activity().is_some() {
            self.minima.update(&self.editor, &self.workers);
        }
        match self.mode {
            Mode::Answer => self.timeline.advance(elapsed, self.solver.stops()),
            Mode::Minima => {}
            Mode::Engines if self.has_free_ends() && !self.editor.is_mid_step() => {
                self.watch.advance(elapsed, self.editor.document());
                self.comparison.update(&self.editor, &self.workers);
            }
            Mode::Engines => self.watch.pause(),
        }
        self.choose_layer();
    }

    fn choose_layer(&mut self) {
        let is_ready = self.mode == Mode::Answer && self.solver.layer(self.wanted_layer).is_some();
        let layer = if is_ready { self.wanted_layer } else { Layer::Cells };
        let number = self.solver.layer(layer).map(|(_, number)| number);
        self.damage = self.editor.take_damage();
        if (layer, number) != (self.layer, self.layer_number) {
            (self.layer, self.layer_number, self.damage) = (layer, number, Damage::Everything);
        }
    }

    /// The numbers of the layer on show.
    pub(crate) fn displayed(&self) -> &Raster {
        self.solver.layer(self.layer).map_or(self.editor.raster(), |(raster, _)| raster)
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
        self.solver.layer(Layer::Cells).map_or(self.editor.raster(), |(raster, _)| raster)
    }

    /// Whether an edit is being made in the background. Until it ends, `editor` is a placeholder.
    pub(crate) fn is_editing(&self) -> bool {
        self.long_edit.is_some()
    }

    /// With a step time: the robot's cell at the slider's time, and the cell that it is waiting for.
    pub(crate) fn robot(&self) -> Option<(Pos, Option<Pos>)> {
        let (answer, step_time) =
            (&self.solver.solved()?.answer, self.editor.question().step_time?);
        let now = self.timeline.time(self.solver.stops()).filter(|_| self.mode == Mode::Answer)?;
        let step = answer.arrivals().partition_point(|&arrival| arrival <= now).checked_sub(1)?;
        let next = answer.route().iter().zip(answer.profile()).nth(step + 1);
        let locked = next.filter(|(_, time)| time.to_f64() > now.to_f64() + step_time.to_f64());
        Some((answer.route()[step], locked.map(|(&pos, _)| pos)))
    }

    /// Whether there are only walls, and floor of one value.
    pub(crate) fn is_floor_plan(&self) -> bool {
        let question = self.editor.question();
        let has_own_values = !question.clearance && question.good_enough.is_none();
        has_own_values && self.solver.stops().is_flat && self.editor.raster().wall_count() > 0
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

    pub(crate) fn has_free_ends(&self) -> bool {
        !matches!(self.solver.outcome(), Some(Outcome::BadEnd(_) | Outcome::Failed(_)))
    }

    /// The work that is going on in the background, and how far it has come.
    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        let busy = self.editing_activity().or(self.files.activity());
        busy.or(self.solver.activity()).or(self.minima.activity()).or(self.comparison.activity())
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
