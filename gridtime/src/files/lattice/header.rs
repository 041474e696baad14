//! What the lines above the points say: PLUMED's and Colvars's headers, or the columns' names.

use gridtime_nostd::Wrap;

use crate::error::{Error, Result};
use crate::files::table::names_rows;
use crate::files::table::rows::Row;

/// Names of the coordinate that runs across the grid, and of the one that runs up or down it.
const MAP_NAMES: [&str; 2] =
    ["x|lon|long|lng|longitude|easting|phi", "y|lat|latitude|northing|psi"];
/// What rioxarray writes between the coordinates and the value.
const LABEL_NAMES: [&str; 2] = ["band", "spatial_ref"];
const INDEX_NAMES: [&str; 2] = ["col|column|c|j", "row|r|i"];

#[derive(Default)]
pub(super) struct Header {
    /// The fields that hold x and y, or the column and the row, if they are named so.
    pub(super) named: Option<[usize; 2]>,
    pub(super) is_indexed: bool,
    /// The fields whose names say that they hold no value.
    pub(super) labels: Vec<usize>,
    /// Whether the first field only numbers the lines.
    pub(super) has_row_names: bool,
    /// The axes that PLUMED or Colvars declares.
    pub(super) axes: Vec<Declared>,
}

pub(super) struct Declared {
    pub(super) len: Option<usize>,
    is_periodic: bool,
}

impl Header {
    /// `above` are the rows before the first point, which has `width` fields.
    pub(super) fn of(above: &[Row], width: usize) -> Self {
        let comments = above.iter().filter_map(|row| row.text.trim_start().strip_prefix('#'));
        let comments: Vec<Vec<_>> =
            comments.map(|line| line.split_whitespace().take(100).collect()).collect();
        let axes = plumed(&comments).or_else(|| colvars(&comments)).unwrap_or_default();
        let mut names =
            above.iter().rev().map(|row| names_in(row, width)).filter(|_| axes.is_empty());
        let Some(names) = names.find(|names| names.len() == width) else {
            return Self { axes, ..Self::default() };
        };
        let find = |known: [&str; 2]| {
            let [across, up] = known.map(|known| {
                names.iter().position(|name| known.split('|').any(|known| known == name))
            });
            Some([across?, up?])
                .filter(|&[across, up]| across.abs_diff(up) == 1 && across.min(up) < 2)
        };
        // Row names, x and y leave no column for a value.
        let on_map = find(MAP_NAMES).filter(|_| width > 3 || !names_rows(&names[0]));
        let indices = find(INDEX_NAMES);
        Self {
            named: on_map.or(indices),
            is_indexed: indices.is_some(),
            labels: (0..width).filter(|&field| LABEL_NAMES.contains(&&*names[field])).collect(),
            has_row_names: width > 3 && names_rows(&names[0]),
            axes,
        }
    }

    /// A periodic x joins the last column to the first.
    pub(super) fn wrap(&self) -> Wrap {
        match [0, 1].map(|index| self.axes.get(index).is_some_and(|axis| axis.is_periodic)) {
            [true, true] => Wrap::Both,
            [true, false] => Wrap::Cols,
            [false, true] => Wrap::Rows,
            [false, false] => Wrap::None,
        }
    }

    pub(super) fn check_has_two_axes(&self) -> Result<()> {
        match self.axes.len() {
            0 | 2 => Ok(()),
            count => Err(Error::malformed(format_args!(
                "expected a lattice in 2 dimensions, but the header declares {count}"
            ))),
        }
    }
}

/// In lower case and without units. R leaves out the name of the column that numbers the lines.
fn names_in(row: &Row, width: usize) -> Vec<String> {
    let name =
        |field: &str| field.split(['(', '[']).next().unwrap_or_default().trim().to_lowercase();
    let mut names: Vec<_> = row.uncommented().fields().take(width + 1).map(name).collect();
    if names.len() + 1 == width && row.text.starts_with(['"', ' ']) {
        names.insert(0, String::new());
    }
    names
}

/// `#! FIELDS x y value`, and for each axis `#! SET nbins_x 50` and `#! SET periodic_x true`.
fn plumed(comments: &[Vec<&str>]) -> Option<Vec<Declared>> {
    let fields = comments.iter().find_map(|words| words.strip_prefix(&["!", "FIELDS"]))?;
    let setting = |key: &str, field: &str| {
        let key = format!("{key}_{field}");
        comments
            .iter()
            .find(|words| words.len() > 3 && words[..3] == ["!", "SET", &key])
            .map(|words| words[3])
    };
    let axes = fields.iter().take_while(|field| {
        ["min", "nbins", "periodic"].iter().any(|key| setting(key, field).is_some())
    });
    let declared = |field: &&str| Declared {
        len: setting("nbins", field).and_then(|len| len.parse().ok()),
        is_periodic: setting("periodic", field) == Some("true"),
    };
    let mut axes: Vec<_> = axes.map(declared).collect();
    // A header may set only what differs from the default, and then on either axis alone.
    if fields.len() > 2 && setting("nbins", fields[0]).is_none() {
        axes = fields[..2].iter().map(declared).collect();
    }
    Some(axes)
}

/// `# 2`, and for each axis `# min width count periodic`.
fn colvars(comments: &[Vec<&str>]) -> Option<Vec<Declared>> {
    let axis = |words: &Vec<&str>| match words[..] {
        [_, _, len, periodic @ ("0" | "1")] => {
            Some(Declared { len: Some(len.parse().ok()?), is_periodic: periodic == "1" })
        }
        _ => None,
    };
    let start =
        comments.windows(2).position(|pair| pair[0].len() == 1 && axis(&pair[1]).is_some())?;
    let axes: Vec<_> = comments[start + 1..].iter().map_while(axis).collect();
    (comments[start][0].parse() == Ok(axes.len())).then_some(axes)
}
