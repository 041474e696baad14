//! The questions about files: which one, how to read it, and what may be given up.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Modal, ScrollArea, TextEdit, Ui};
use gridtime::Format;

use super::import::ImportDialog;
use super::widgets::{buttons, describe};
use crate::model::Model;
use crate::model::files::{Destination, FileCommand, Output, Prompt};
use crate::model::job::Job;

/// A system with no file dialog answers "cancelled", and sooner than any person could.
const NOBODY_CANCELS_WITHIN: Duration = Duration::from_millis(700);

const CANCEL: (&str, FileCommand) = ("Cancel", FileCommand::Cancel);

#[derive(Default)]
pub(super) struct Prompts {
    /// Until it is known that paths must be typed.
    has_system_dialogs: bool,
    /// The prompt that the three fields below belong to.
    shown: Option<Prompt>,
    system_dialog: Option<(Job<Option<PathBuf>>, Instant)>,
    typed: Option<String>,
    import: Option<ImportDialog>,
}

impl Prompts {
    pub(super) fn new(has_system_dialogs: bool) -> Self {
        Self { has_system_dialogs, ..Self::default() }
    }

    pub(super) fn ui(&mut self, context: &Context, model: &Model) {
        let prompt = model.files.prompt();
        if self.shown.as_ref() != prompt {
            *self = Self { shown: prompt.cloned(), ..Self::new(self.has_system_dialogs) };
            // A button that had the focus in one prompt must not have it in the next.
            context.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
        }
        let Some(prompt) = prompt else { return };
        let modal = Modal::new(Id::unique("prompt")).show(context, |ui| {
            ui.set_width(440.0);
            self.answer(ui, prompt, model)
        });
        let is_dismissed = modal.should_close();
        let answer = modal.inner.or(is_dismissed.then_some(FileCommand::Cancel));
        answer.into_iter().for_each(|command| model.send(command));
    }

    fn answer(&mut self, ui: &mut Ui, prompt: &Prompt, model: &Model) -> Option<FileCommand> {
        use FileCommand::*;
        match prompt {
            Prompt::SaveFirst => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", model.files.name()));
                buttons(ui, Some(("Save", Save)), [("Don't save", Discard), CANCEL])
            }
            Prompt::Replace(output, path) => {
                ui.heading("Replace the file?");
                ui.label(format!("{} exists already.", path.display()));
                let replace = Write { output: *output, path: path.clone(), may_replace: true };
                buttons(ui, None, [("Replace", replace), CANCEL])
            }
            Prompt::Conflict(path) => {
                ui.heading("Keep which version?");
                ui.label(format!("{} was changed by another program.", path.display()));
                ui.label("Reloading gives up your changes, and overwriting gives up the others.");
                let save_as = ("Save as…", AskPath(Some(Output::Document)));
                buttons(ui, None, [save_as, ("Reload", Reload), ("Overwrite", Overwrite), CANCEL])
            }
            Prompt::Import(import) => {
                let dialog = self.import.get_or_insert_with(|| ImportDialog::new(import));
                let open = dialog.ui(ui, &model.jobs.workers).map(Destination::Import).map(Leave);
                buttons(ui, open.map(|open| ("Open", open)), [CANCEL])
            }
            Prompt::Recovery => recovery(ui, model),
            &Prompt::Path(output) => {
                ui.heading(title(output));
                match self.has_system_dialogs {
                    true => self.system_path(ui, model, output),
                    false => typed_path(ui, model, output, &mut self.typed),
                }
            }
        }
    }

    fn system_path(
        &mut self,
        ui: &mut Ui,
        model: &Model,
        output: Option<Output>,
    ) -> Option<FileCommand> {
        let (job, began) = self.system_dialog.get_or_insert_with(|| {
            let suggested = model.files.suggested_path(output);
            let ask = move |_: &_| Ok(ask_the_system(output, &suggested));
            (Job::spawn(&model.jobs.workers, ask), Instant::now())
        });
        ui.label("Choose a file in the dialog.");
        let would_type = ui.button("Type a path instead").clicked();
        match job.poll() {
            Some(Ok(Some(path))) => {
                // Should the path be refused, the dialog opens again.
                self.system_dialog = None;
                return Some(answer(output, path, true));
            }
            Some(Ok(None)) if began.elapsed() > NOBODY_CANCELS_WITHIN => {
                return Some(FileCommand::Cancel);
            }
            None if !would_type => {}
            _ => {
                (self.has_system_dialogs, self.system_dialog) = (false, None);
                ui.ctx().request_repaint();
            }
        }
        None
    }
}

fn typed_path(
    ui: &mut Ui,
    model: &Model,
    output: Option<Output>,
    typed: &mut Option<String>,
) -> Option<FileCommand> {
    let is_new = typed.is_none();
    let text =
        typed.get_or_insert_with(|| model.files.suggested_path(output).display().to_string());
    let label = ui.label("Path");
    let mut field = TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
    let response = field.response.response.labelled_by(label.id);
    if is_new {
        response.request_focus();
        field.state.cursor.set_char_range(Some(stem_of(text)));
        field.state.store(ui.ctx(), response.id);
    }
    let path = path_of(text);
    if let Some(Err(cause)) = output.map(|output| output.complete(&path)) {
        ui.colored_label(ui.visuals().error_fg_color, cause.to_string());
        return buttons(ui, None, [CANCEL]);
    }
    let verb = if output.is_some() { "Write" } else { "Open" };
    buttons(ui, Some((verb, answer(output, path, false))), [CANCEL])
}

fn recovery(ui: &mut Ui, model: &Model) -> Option<FileCommand> {
    ui.heading("Recover your work?");
    ui.label(
        "gridtime stopped before this was saved. Each copy is kept until you recover or delete it.",
    );
    let mut chosen = None;
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for copy in model.files.crash_copies() {
            let name = copy.description();
            ui.separator();
            ui.strong(&name);
            ui.weak(copy.file().map_or("Never saved".into(), |path| path.display().to_string()));
            ui.horizontal(|ui| {
                if describe(ui.button("Recover"), &format!("Recover {name}")) {
                    chosen = Some(FileCommand::Leave(Destination::Recovered(copy.clone())));
                }
                if describe(ui.button("Delete"), &format!("Delete {name}")) {
                    chosen = Some(FileCommand::DeleteCopy(copy.clone()));
                }
            });
        }
    });
    buttons(ui, None, [("Not now", FileCommand::Cancel)]).or(chosen)
}

/// The file's name without its extension, which is what is usually typed over.
fn stem_of(path: &str) -> CCursorRange {
    let start = path.rfind(std::path::is_separator).map_or(0, |separator| separator + 1);
    let end = path[start..].rfind('.').map_or(path.len(), |dot| start + dot);
    let cursor = |byte: usize| CCursor::new(path[..byte].chars().count());
    CCursorRange::two(cursor(start), cursor(end))
}

/// A path as people paste it: perhaps in quotes, or from the home folder.
fn path_of(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or(path.into(), |(rest, home)| home.join(rest))
}

fn answer(output: Option<Output>, path: PathBuf, may_replace: bool) -> FileCommand {
    match output {
        Some(output) => FileCommand::Write { output, path, may_replace },
        None => FileCommand::Leave(Destination::file(path)),
    }
}

fn title(output: Option<Output>) -> String {
    output.map_or("Open a grid".into(), Output::title)
}

fn ask_the_system(output: Option<Output>, suggested: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(title(output));
    let Some(extension) = output.map(Output::extension) else {
        let known: Vec<_> =
            Format::readable().flat_map(|format| format.extensions()).copied().collect();
        let dialog = dialog.add_filter("Grids", &known).add_filter("All files", &["*"]);
        return dialog.set_directory(suggested).pick_file();
    };
    let dialog = dialog
        .set_directory(suggested.parent()?)
        .set_file_name(suggested.file_name()?.to_string_lossy());
    dialog.add_filter(extension, &[extension]).save_file()
}
