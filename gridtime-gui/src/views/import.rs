//! The dialog that settles how a file is read, with a preview of what that gives.

use egui::{Grid, ProgressBar, RichText, ScrollArea, TextEdit, Ui};
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{DecimalMark, Format, Layout, Opened, ReadOptions, Value};

use super::{choice, grouped};
use crate::model::editing::shown;
use crate::model::files::{Import, without_flags};
use crate::model::job::{Job, Workers};

const PREVIEW: Size = Size::new(4, 6);
const YES_OR_NO: [(Option<bool>, &str); 3] =
    [(None, "Auto"), (Some(true), "Yes"), (Some(false), "No")];
const DECIMAL_MARKS: [(Option<DecimalMark>, &str); 3] =
    [(None, "Auto"), (Some(DecimalMark::Point), "1,234.5"), (Some(DecimalMark::Comma), "1.234,5")];
const LAYOUTS: [(Option<Layout>, &str); 5] = [
    (None, "Auto"),
    (Some(Layout::Table), "Cells"),
    (Some(Layout::Lattice), "x y value"),
    (Some(Layout::Indexed), "row col value"),
    (Some(Layout::Digits), "Digits"),
];

pub(super) struct ImportDialog {
    import: Import,
    walls: String,
    /// As the first reading found it. What is refused as ambiguous is a table.
    format: Option<Format>,
    /// Both belong to `import` as it is now.
    reading: Option<Job<Preview>>,
    preview: Option<Result<Preview, String>>,
}

/// The little that is kept of a reading, as the whole may be large.
struct Preview {
    format: Format,
    summary: String,
    corner: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl ImportDialog {
    pub(super) fn new(import: &Import) -> Self {
        let walls = import.walls.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
        Self { import: import.clone(), walls, format: None, reading: None, preview: None }
    }

    /// Returns the import, unless it is known to fail.
    pub(super) fn ui(&mut self, ui: &mut Ui, workers: &Workers) -> Option<Import> {
        ui.heading(format!("How should {} be read?", self.import.source.name()));
        let options = Grid::new("options").show(ui, |ui| self.options(ui)).inner;
        let walls: Result<Vec<Value>, _> = self.walls.split_whitespace().map(str::parse).collect();
        if let Ok(walls) = &walls
            && (options, walls) != (self.import.options, &self.import.walls)
        {
            (self.import.options, self.import.walls) = (options, walls.clone());
            (self.reading, self.preview) = (None, None);
        }
        self.read(workers);
        ui.separator();
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(90.0, 170.0);
        let area = ScrollArea::both().max_height(height).min_scrolled_height(height);
        let shown = area.auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width());
            let cause = match (walls, &self.preview) {
                (Err(cause), _) => format!("Wall values: {cause}"),
                (_, Some(Err(cause))) => cause.clone(),
                (_, Some(Ok(preview))) => {
                    preview.ui(ui);
                    return true;
                }
                (_, None) => {
                    let fraction = self.reading.as_ref().map_or(0.0, Job::fraction);
                    ui.add(ProgressBar::new(fraction).text("Reading").animate(true));
                    return true;
                }
            };
            ui.add(
                egui::Label::new(RichText::new(cause).color(ui.visuals().error_fg_color)).wrap(),
            );
            false
        });
        shown.inner.then(|| self.import.clone())
    }

    /// Only the options that the file's format heeds.
    fn options(&mut self, ui: &mut Ui) -> ReadOptions {
        let old = self.import.options;
        let new = match self.format {
            Some(Format::Csv) => table_options(ui, old),
            Some(Format::RosMap) => {
                let unknown = [(false, "Walls"), (true, "Open")];
                let about = "Whether a route may cross what the robot has not seen";
                old.with_open_unknown(choice(
                    ui,
                    "Unknown cells",
                    about,
                    old.open_unknown(),
                    &unknown,
                ))
            }
            _ => old,
        };
        let label = ui.label("Wall values");
        let field = TextEdit::singleline(&mut self.walls).hint_text("such as -9999 255");
        ui.add(field).labelled_by(label.id);
        new
    }

    fn read(&mut self, workers: &Workers) {
        if self.preview.is_none() {
            let job = self.reading.get_or_insert_with(|| {
                let import = self.import.clone();
                Job::spawn(workers, move |progress| import.read(progress).map(Preview::of))
            });
            self.preview = job.poll().map(|preview| preview.map_err(without_flags));
            match &self.preview {
                Some(Ok(preview)) => self.format = self.format.or(Some(preview.format)),
                Some(Err(_)) => self.format = self.format.or(Some(Format::Csv)),
                None => {}
            }
        }
    }
}

fn table_options(ui: &mut Ui, old: ReadOptions) -> ReadOptions {
    let mut new = ReadOptions::new();
    let about = "A row of cells, a point of a lattice, one cell by its place, or a digit a cell";
    if let Some(layout) = choice(ui, "A line holds", about, old.layout(), &LAYOUTS) {
        new = new.with_layout(layout);
    }
    let about = "Whether the first row names the columns";
    if let Some(has_header) = choice(ui, "Header row", about, old.header(), &YES_OR_NO) {
        new = new.with_header(has_header);
    }
    let about = "Whether the first column names the rows";
    if let Some(has_names) = choice(ui, "Row names", about, old.row_names(), &YES_OR_NO) {
        new = new.with_row_names(has_names);
    }
    let about = "Whether the decimal mark is a point or a comma";
    if let Some(mark) = choice(ui, "Numbers", about, old.decimal_mark(), &DECIMAL_MARKS) {
        new = new.with_decimal_mark(mark);
    }
    let skipped = [(false, "Skip"), (true, "Keep as cells")];
    let about = "What to do with lines that look like totals or comments";
    new.with_keep_all(choice(ui, "Totals, comments", about, old.keep_all(), &skipped))
}

impl Preview {
    fn of(Opened { document, format, notes, .. }: Opened) -> Self {
        let raster = &document.raster;
        let (size, cell_type, walls) = (raster.size(), raster.cell_type(), raster.wall_count());
        let text = |pos| raster.get(pos).map_or("wall".into(), |value| shown(value, cell_type));
        let row =
            |row| (0..size.cols.min(PREVIEW.cols)).map(|col| text(Pos::new(row, col))).collect();
        Self {
            format,
            summary: format!("{format}, {size} {cell_type}, walls: {}", grouped(walls)),
            corner: (0..size.rows.min(PREVIEW.rows)).map(row).collect(),
            notes: notes.iter().map(without_flags).collect(),
        }
    }

    fn ui(&self, ui: &mut Ui) {
        ui.strong(&self.summary);
        Grid::new("preview").striped(true).min_row_height(14.0).show(ui, |ui| {
            for row in &self.corner {
                row.iter().for_each(|cell| _ = ui.monospace(cell));
                ui.end_row();
            }
        });
        for note in &self.notes {
            ui.add(egui::Label::new(format!("Note: {note}")).wrap());
        }
    }
}
