//! Carries out the commands that may change the document: at once if they are short, and else
//! in the background, while later ones wait.

use std::mem;

use gridtime::gridtime_nostd::Pos;

use super::editing::{Area, Damage, Edit, EditBudget, Editor, OverBudget, Paste, Sheet, SheetKey};
use super::files::{Destination, Import, Source};
use super::job::Job;
use super::solving::Layer;
use super::{Command, Model, Notice, Result};

/// A frame edits at most this many cells itself, which takes some tens of milliseconds.
pub(super) const CELLS_A_FRAME: usize = 1 << 17;

/// What the model must do after an edit, if anything.
type FollowUp = Result<Option<Command>>;

pub(super) struct LongEdit {
    job: Job<(Editor, Sheet, Command, FollowUp)>,
    budget: EditBudget,
    /// The commands that came since, in order.
    waiting: Vec<Command>,
}

impl Model {
    pub(super) fn edit(&mut self, command: Command) {
        if let Some(long_edit) = &mut self.long_edit {
            return long_edit.waiting.push(command);
        }
        if may_write(&command, &self.sheet) {
            self.jobs.cancel_all();
            if !self.editor.is_mid_step() {
                self.notice = None;
            }
        }
        let revision = self.editor.revision();
        match perform(&command, &mut self.editor, &mut self.sheet) {
            Err(cause) if cause.is::<OverBudget>() => self.start_long_edit(command),
            follow_up => self.finish_edit(command, follow_up, revision),
        }
    }

    fn start_long_edit(&mut self, command: Command) {
        self.forget_results();
        let (placeholder, mut sheet) = (self.editor.placeholder(), self.sheet.clone());
        let (mut editor, budget) =
            (mem::replace(&mut self.editor, placeholder), EditBudget::default());
        editor.budget = budget.clone();
        let job = Job::spawn(&self.jobs.workers, move |_| {
            let follow_up = perform(&command, &mut editor, &mut sheet);
            Ok((editor, sheet, command, follow_up))
        });
        self.long_edit = Some(LongEdit { job, budget, waiting: Vec::new() });
    }

    pub(super) fn collect_long_edit(&mut self) {
        let Some(result) = self.long_edit.as_ref().and_then(|edit| edit.job.poll()) else { return };
        let waiting = self.long_edit.take().map_or(Vec::new(), |edit| edit.waiting);
        match result {
            Ok((mut editor, sheet, command, follow_up)) => {
                editor.budget = EditBudget::at_most(CELLS_A_FRAME);
                let revision = mem::replace(&mut self.editor, editor).revision();
                self.sheet = sheet;
                self.finish_edit(command, follow_up, revision);
            }
            Err(cause) => self.apply(Command::error(cause)),
        }
        waiting.into_iter().for_each(|command| self.edit(command));
    }

    fn finish_edit(&mut self, command: Command, follow_up: FollowUp, revision_before: u64) {
        let changes_no_result = matches!(command, Command::Edit(Edit::SetColors(_)))
            && self.editor.damage == Damage::Nothing;
        if self.editor.revision() != revision_before && !changes_no_result {
            self.forget_results();
        }
        let follow_up = follow_up.and_then(|follow_up| match command {
            Command::File(command) => {
                self.files.apply(command, &mut self.editor).map(|()| follow_up)
            }
            _ => Ok(follow_up),
        });
        if let Some(command) = follow_up.unwrap_or_else(|cause| Some(Command::error(cause))) {
            self.apply(command);
        }
        self.show_edited_cells();
    }

    /// An arrival map can stay the same whatever is done to the cells under it.
    fn show_edited_cells(&mut self) {
        let is_editing = self.editor.damage != Damage::Nothing || self.sheet.entry.is_some();
        if is_editing && mem::take(&mut self.wanted_layer) != Layer::Cells {
            let text = "The view has turned to the cells, since they are what an edit changes.";
            self.notice.get_or_insert(Notice::Info(text.into()));
        }
    }

    pub(super) fn editing_activity(&self) -> Option<(&'static str, f32)> {
        let done = self.long_edit.as_ref()?.budget.done();
        Some(("Editing", done as f32 / self.editor.size().cell_count() as f32))
    }
}

fn may_write(command: &Command, sheet: &Sheet) -> bool {
    use Command::*;
    match command {
        Key(SheetKey::Text(_) | SheetKey::Backspace | SheetKey::Amend | SheetKey::Escape) => false,
        FinishStep => false,
        Key(_) | Select(..) | Deselect | File(_) => sheet.entry.is_some(),
        _ => true,
    }
}

/// After [`OverBudget`], it can be called again with the same command.
fn perform(command: &Command, editor: &mut Editor, sheet: &mut Sheet) -> FollowUp {
    use Command::*;
    let (old_type, mut notes) = (editor.raster().cell_type(), Vec::new());
    // As in a spreadsheet, turning to something else finishes what was being typed.
    if !matches!(command, Key(_) | Undo | Redo | FinishStep) {
        sheet.confirm(editor)?;
    }
    match *command {
        Edit(ref edit) => editor.apply(edit.clone())?,
        Stroke(brush, from, to) => editor.stroke(brush, from, to)?,
        DragEnd(end, index, pos) => editor.move_end(end, index, pos),
        FinishStep => editor.finish_step(),
        Undo if sheet.entry.is_some() => sheet.press(SheetKey::Escape, editor)?,
        Undo => editor.undo()?,
        Redo => editor.redo()?,
        Select(cursor, corner) => sheet.select(cursor, corner),
        Deselect => *sheet = Sheet::default(),
        Key(ref key) => sheet.press(key.clone(), editor)?,
        Paste(ref text) => match paste(text, editor, sheet)? {
            Some(pasted) => notes = pasted,
            None => {
                let import = Import::of(Source::Pasted(text.as_str().into()));
                return Ok(Some(Destination::Import(import).into()));
            }
        },
        _ => {}
    }
    let new_type = editor.raster().cell_type();
    if new_type != old_type && !matches!(command, Undo | Redo) {
        notes.push(format!("To hold that, the cell type changed from {old_type} to {new_type}."));
    }
    Ok((!notes.is_empty()).then(|| Notify(Some(Notice::Info(notes.join(" "))))))
}

/// Returns what there is to tell, or `None` for a whole grid, which is not pasted but opened.
fn paste(text: &str, editor: &mut Editor, sheet: &mut Sheet) -> Result<Option<Vec<String>>> {
    editor.budget.claim(text.len())?;
    let pasted = Paste::read(text, sheet.selection().is_some())
        .map_err(|cause| format!("Nothing was pasted: {cause}"))?;
    let (Paste::Cells(cells, mut notes), Some(selection)) = (pasted, sheet.selection()) else {
        return Ok(None);
    };
    let (old_size, Area { min, max }) = (editor.size(), Area::at(selection.min, cells.size()));
    if min == max {
        editor.apply(Edit::Fill(selection, editor.pasted(cells.get(Pos::default()))))?;
    } else {
        editor.apply(Edit::Paste(min, cells))?;
        sheet.select(min, max);
    }
    if editor.size() != old_size {
        notes.push(format!("the grid grew from {old_size} to {}", editor.size()));
    }
    let told = format!("Pasted; {}.", notes.join("; "));
    Ok(Some(Vec::from_iter((!notes.is_empty()).then_some(told))))
}
