//! The dialog that settles how a file is read, with a preview of what that gives.

use egui::{Grid, ProgressBar, RichText, ScrollArea, TextEdit, Ui};
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Choice, DecimalMark, Format, Layout, Opened, ReadOptions, Value};

use super::widgets::{choice, grouped, labelled};
use crate::model::Failure;
use crate::model::editing::shown;
use crate::model::files::Import;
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
    /// The wall values and the kept values, as they are typed.
    typed: [String; 2],
    /// As the last reading that succeeded found it.
    format: Option<Format>,
    /// Both belong to `import` as it is now.
    reading: Option<Job<Preview>>,
    preview: Option<Result<Preview, Failure>>,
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
        let typed = spelled(&import.options);
        Self { import: import.clone(), typed, format: None, reading: None, preview: None }
    }

    /// Returns the import, unless it is known to fail.
    pub(super) fn ui(&mut self, ui: &mut Ui, workers: &Workers) -> Option<Import> {
        ui.heading(format!("How should {} be read?", self.import.source.name()));
        let mut options = self.import.options.clone();
        let typo = Grid::new("options").show(ui, |ui| self.options(ui, &mut options)).inner.err();
        ui.separator();
        let height = (ui.ctx().content_rect().height() - 380.0).clamp(90.0, 170.0);
        let area = ScrollArea::both().max_height(height).min_scrolled_height(height);
        let shown = area.auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width());
            match (&typo, &self.preview) {
                (Some(cause), _) | (_, Some(Err(cause))) => {
                    if let Some(choice) = refusal(ui, cause) {
                        options = options.clone().with(choice);
                        self.typed = spelled(&options);
                    }
                    return false;
                }
                (_, Some(Ok(preview))) => preview.ui(ui),
                (_, None) => {
                    let fraction = self.reading.as_ref().map_or(0.0, Job::fraction);
                    ui.add(ProgressBar::new(fraction).text("Reading").animate(true));
                }
            }
            true
        });
        if options != self.import.options {
            (self.import.options, self.reading, self.preview) = (options, None, None);
        }
        self.read(ui, workers);
        shown.inner.then(|| self.import.clone())
    }

    /// Only the options that the file's format heeds, and a table's while that is not known.
    fn options(&mut self, ui: &mut Ui, options: &mut ReadOptions) -> Result<(), Failure> {
        match self.format {
            None | Some(Format::Csv | Format::Lattice | Format::Characters) => {
                table_options(ui, options);
            }
            Some(Format::RosMap) => {
                let unknown = [(false, "Walls"), (true, "Open")];
                let about = "Whether a route may cross what the robot has not seen";
                options.open_unknown =
                    choice(ui, "Unknown cells", about, options.open_unknown, &unknown);
            }
            Some(_) => {}
        }
        let [walls, kept] = &mut self.typed;
        text_field(ui, "Wall values", "such as -9999 255", walls);
        text_field(ui, "Kept values", "times that look like fillers", kept);
        let values = |text: &str| text.split_whitespace().map(str::parse).collect::<Result<_, _>>();
        (options.walls, options.kept_values) = (values(walls)?, values(kept)?);
        Ok(())
    }

    fn read(&mut self, ui: &Ui, workers: &Workers) {
        if self.preview.is_none() {
            let job = self.reading.get_or_insert_with(|| {
                let import = self.import.clone();
                Job::spawn(workers, move |progress| import.read(progress).map(Preview::of))
            });
            self.preview = job.poll();
            if let Some(Ok(preview)) = &self.preview {
                self.format = Some(preview.format);
            }
            ui.ctx().request_repaint();
        }
    }
}

fn spelled(options: &ReadOptions) -> [String; 2] {
    [&options.walls, &options.kept_values]
        .map(|values| values.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
}

fn text_field(ui: &mut Ui, label: &str, hint: &str, text: &mut String) {
    labelled(ui, label, TextEdit::singleline(text).hint_text(hint));
    ui.end_row();
}

/// Shows why the file is refused, with a button for each way out. Returns the one that was clicked.
fn refusal(ui: &mut Ui, cause: &Failure) -> Option<Choice> {
    let text = RichText::new(cause.to_string()).color(ui.visuals().error_fg_color);
    ui.add(egui::Label::new(text).wrap());
    let choices = cause.downcast_ref().map_or(&[][..], gridtime::Error::choices);
    let buttons = ui.horizontal_wrapped(|ui| {
        choices.iter().fold(None, |clicked, choice| {
            ui.button(worded(choice)).clicked().then_some(choice).or(clicked)
        })
    });
    buttons.inner.cloned()
}

fn worded(choice: &Choice) -> String {
    match choice {
        Choice::Header(true) => "Skip the first row".into(),
        Choice::Header(false) => "Keep the first row".into(),
        Choice::RowNames(true) => "Skip the first column".into(),
        Choice::RowNames(false) => "Keep the first column".into(),
        Choice::DecimalMark(DecimalMark::Point) => "Use a decimal point".into(),
        Choice::DecimalMark(DecimalMark::Comma) => "Use a decimal comma".into(),
        Choice::Layout(Layout::Lattice) => "Read lines as x y value".into(),
        Choice::Layout(Layout::Indexed) => "Read lines as row col value".into(),
        Choice::Layout(Layout::Digits) => "Read each digit as a cell".into(),
        Choice::Layout(_) => "Read each number as a cell".into(),
        Choice::Column(column) => format!("Use column {column}"),
        Choice::KeepAll => "Keep every row and column".into(),
        Choice::OpenUnknown => "Open the unknown cells".into(),
        Choice::Wall(number) => format!("Make {number} a wall"),
        Choice::KeepValue(number) => format!("Keep {number} as a time"),
    }
}

fn table_options(ui: &mut Ui, options: &mut ReadOptions) {
    let ReadOptions { layout, header, row_names, decimal_mark, column, keep_all, .. } = options;
    let about = "A row of cells, a point of a lattice, one cell by its place, or a digit a cell";
    *layout = choice(ui, "A line holds", about, *layout, &LAYOUTS);
    let about = "Whether the first row names the columns";
    *header = choice(ui, "Header row", about, *header, &YES_OR_NO);
    let about = "Whether the first column names the rows";
    *row_names = choice(ui, "Row names", about, *row_names, &YES_OR_NO);
    let about = "Whether the decimal mark is a point or a comma";
    *decimal_mark = choice(ui, "Numbers", about, *decimal_mark, &DECIMAL_MARKS);
    let skipped = [(false, "Skip"), (true, "Keep as cells")];
    let about = "What to do with lines that look like totals or comments";
    *keep_all = choice(ui, "Totals, comments", about, *keep_all, &skipped);
    let mut name = column.take().unwrap_or_default();
    text_field(ui, "Value column", "of points: a name or a number", &mut name);
    *column = Some(name).filter(|name| !name.is_empty());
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
            notes: notes.iter().map(ToString::to_string).collect(),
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
