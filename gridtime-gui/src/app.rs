//! One frame: the model moves on, the views draw it, and their commands are applied.

use std::path::PathBuf;
use std::time::Duration;

use directories::ProjectDirs;
use egui::{Context, Ui, ViewportCommand};

use crate::model::Model;
use crate::model::files::Destination;
use crate::model::job::Workers;
use crate::views::Views;
use crate::views::preferences::Preferences;

/// Opens the window on `file`, or else on an example, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let folder = ProjectDirs::from("", "", "gridtime").map(|all| all.data_local_dir().into());
    let settings = Settings { file, folder, has_system_dialogs: true };
    let viewport = Preferences::load(settings.folder.as_deref()).window().with_app_id("gridtime");
    Ok(eframe::run_native(
        "gridtime",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, settings)))),
    )?)
}

#[derive(Default)]
pub struct Settings {
    pub file: Option<PathBuf>,
    /// Where the recent files and unsaved work are kept.
    pub folder: Option<PathBuf>,
    /// Whether to try the system's file dialog before asking for a typed path.
    pub has_system_dialogs: bool,
}

pub struct App {
    pub(crate) model: Model,
    pub(crate) views: Views,
    preferences: Preferences,
    folder: Option<PathBuf>,
    title: String,
    /// When the last frame was, if the model was waiting for time to pass.
    waiting_since: Option<(f64, Duration)>,
}

impl App {
    pub fn new(context: &Context, settings: Settings) -> Self {
        let repainter = context.clone();
        Self::with_workers(context, settings, Workers::threads(move || repainter.request_repaint()))
    }

    pub(crate) fn with_workers(context: &Context, settings: Settings, workers: Workers) -> Self {
        let preferences = Preferences::load(settings.folder.as_deref());
        context.set_theme(preferences.theme());
        Self {
            model: Model::new(settings.file, settings.folder.clone(), workers),
            views: Views::new(context, settings.has_system_dialogs),
            preferences,
            folder: settings.folder,
            title: String::new(),
            waiting_since: None,
        }
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.model.activity().is_some()
    }

    pub fn is_unsaved(&self) -> bool {
        self.model.editor.is_unsaved()
    }

    /// Zooms until a cell is this many points wide, or with `None` fits the grid to the window.
    pub fn zoom_to(&mut self, cell_width: Option<f32>) {
        let camera = &mut self.views.canvas.camera;
        match cell_width {
            Some(points) => camera.zoom_by(points / camera.cell_size().x, None),
            None => camera.fit(),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        let elapsed = self.waiting_since.map_or(Duration::ZERO, |(since, asked)| {
            // A window that was hidden for a while must not skip to the end of an animation.
            Duration::from_secs_f64((now - since).max(0.0)).min(asked + Duration::from_millis(250))
        });
        self.model.update(elapsed);
        self.views.ui(ui, &self.model);
        if self.model.apply_sent() {
            ui.ctx().request_repaint();
        }

        self.waiting_since = self.model.next_update().map(|asked| (now, asked));
        if let Some((_, asked)) = self.waiting_since {
            ui.ctx().request_repaint_after(asked);
        }
        self.show_title(ui.ctx());
        self.preferences.follow(ui.ctx());
        if self.model.files.may_quit() {
            if let Some(folder) = self.folder.take() {
                self.preferences.store(&folder);
            }
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn show_title(&mut self, context: &Context) {
        let mark = if self.is_unsaved() { "*" } else { "" };
        let title = format!("{}{mark} - gridtime", self.model.files.name());
        if title != self.title {
            self.title = title.clone();
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that closing it then also asks first.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.model.files.may_quit() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.model.apply(Destination::Quit.into());
            context.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
