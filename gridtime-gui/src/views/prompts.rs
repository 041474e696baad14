//! The questions about files: which one, whether to save first, whether to replace.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Id, Key, Modal, TextEdit, Ui};
use gridtime::Format;

use super::Commands;
use crate::model::files::{Destination, FileCommand, Output, Prompt};
use crate::model::job::{Job, Waker};
use crate::model::{Command, Model};

/// A system with no file dialog answers "cancelled", and sooner than any person could.
const NOBODY_CANCELS_WITHIN: Duration = Duration::from_millis(700);

pub(super) struct Prompts {
    /// `None` once it is known that paths must be typed.
    waker: Option<Waker>,
    system_dialog: Option<(Job<Option<PathBuf>>, Instant)>,
    typed: Option<String>,
}

impl Prompts {
    pub(super) fn new(waker: Option<Waker>) -> Self {
        Self { waker, system_dialog: None, typed: None }
    }

    pub(super) fn ui(&mut self, context: &Context, model: &Model, commands: &mut Commands) {
        let Some(prompt) = model.files.prompt() else { return };
        let modal = Modal::new(Id::unique("prompt")).show(context, |ui| {
            ui.set_width(440.0);
            match prompt {
                Prompt::SaveFirst => {
                    ui.heading("Save your changes?");
                    ui.label(format!("{} has changes that are not saved.", model.files.name()));
                    buttons(ui, [("Save", FileCommand::Save), ("Don't save", FileCommand::Discard)])
                }
                Prompt::Replace(output, path) => {
                    ui.heading("Replace the file?");
                    ui.label(format!("{} exists already.", path.display()));
                    buttons(
                        ui,
                        [(
                            "Replace",
                            FileCommand::Write {
                                output: *output,
                                path: path.clone(),
                                may_replace: true,
                            },
                        )],
                    )
                }
                &Prompt::Path(output) => {
                    ui.heading(title(output));
                    let suggested = model.files.suggested_path(output);
                    if self.waker.is_some() {
                        self.system_path(ui, output, suggested)
                    } else {
                        self.typed_path(ui, output, &suggested)
                    }
                }
            }
        });
        let is_dismissed = modal.should_close();
        if let Some(answer) = modal.inner.or(is_dismissed.then_some(FileCommand::Cancel)) {
            (self.system_dialog, self.typed) = (None, None);
            commands.push(Command::File(answer));
        }
    }

    fn system_path(
        &mut self,
        ui: &mut Ui,
        output: Option<Output>,
        suggested: PathBuf,
    ) -> Option<FileCommand> {
        let waker = self.waker.as_ref()?;
        let (job, began) = self.system_dialog.get_or_insert_with(|| {
            (Job::spawn(waker, move |_| Ok(ask_the_system(output, &suggested))), Instant::now())
        });
        ui.label("Choose a file in the dialog.");
        let would_type = ui.button("Type a path instead").clicked();
        match job.poll() {
            Some(Ok(Some(path))) => return Some(answer(output, path, true)),
            Some(Ok(None)) if began.elapsed() > NOBODY_CANCELS_WITHIN => {
                return Some(FileCommand::Cancel);
            }
            None if !would_type => {}
            _ => {
                (self.waker, self.system_dialog) = (None, None);
                ui.ctx().request_repaint();
            }
        }
        None
    }

    fn typed_path(
        &mut self,
        ui: &mut Ui,
        output: Option<Output>,
        suggested: &Path,
    ) -> Option<FileCommand> {
        let is_new = self.typed.is_none();
        let text = self.typed.get_or_insert_with(|| suggested.display().to_string());
        let label = ui.label("Path");
        let field =
            ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).labelled_by(label.id);
        if is_new {
            field.request_focus();
        }
        let chosen = answer(output, path_of(text), false);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            return Some(chosen);
        }
        buttons(ui, [(if output.is_some() { "Write" } else { "Open" }, chosen)])
    }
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
        None => FileCommand::Leave(Destination::File(path)),
    }
}

fn title(output: Option<Output>) -> String {
    match output {
        None => "Open a grid".into(),
        Some(Output::Document) => "Save the document".into(),
        Some(Output::Picture) => "Export a picture".into(),
        Some(Output::Grid(format)) => format!("Export as {format}"),
        Some(Output::Arrivals(_, format)) => format!("Export arrival times as {format}"),
    }
}

fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, FileCommand); N]) -> Option<FileCommand> {
    ui.separator();
    let all = choices.into_iter().chain([("Cancel", FileCommand::Cancel)]);
    ui.horizontal(|ui| {
        all.fold(None, |chosen, (label, command)| {
            ui.button(label).clicked().then_some(command).or(chosen)
        })
    })
    .inner
}

fn ask_the_system(output: Option<Output>, suggested: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(title(output));
    let Some(format) = output.map(Output::format) else {
        let known: Vec<_> =
            Format::READABLE.iter().flat_map(|format| format.extensions()).copied().collect();
        return dialog
            .set_directory(suggested)
            .add_filter("Grids", &known)
            .add_filter("All files", &["*"])
            .pick_file();
    };
    let dialog = dialog
        .set_directory(suggested.parent()?)
        .set_file_name(suggested.file_name()?.to_string_lossy());
    dialog.add_filter(format.to_string(), &[format.extension()]).save_file()
}
