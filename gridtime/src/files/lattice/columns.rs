//! Which columns of a list of points hold the axes, and which the value.

use crate::Choice;
use crate::error::{Error, Result, counted, quoted};
use crate::files::table::names_rows;
use crate::files::table::rows::Row;
use crate::files::text::is_comment;
use crate::grid::unit::Unit;

/// What a pair of columns measures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axes {
    Plane,
    Degrees,
    Indices,
}

/// Names of the coordinate that runs across the grid, and of the one that runs up or down it.
const AXIS_NAMES: [(Axes, [&str; 2]); 5] = [
    (Axes::Plane, ["x|easting|east|eastings", "y|northing|north|northings"]),
    (
        Axes::Degrees,
        [
            "lon|lons|long|lng|longitude|longitudes|decimallongitude|xlong",
            "lat|lats|latitude|latitudes|decimallatitude|xlat",
        ],
    ),
    (Axes::Plane, ["phi", "psi"]),
    (Axes::Indices, ["col|column", "row"]),
    (Axes::Indices, ["c|j", "r|i"]),
];
/// Words that qualify a name without changing it, as in `POINT_X` and `lat_deg`.
const QUALIFIERS: &str =
    "point|coord|coordinate|center|centre|utm|decimal|dec|dd|deg|degrees|nav|grid|gps|wgs84";
/// These name the value only if they are the whole name, unlike the `z` of `z_error`.
const VALUE_LETTERS: &str = "z|h|e|f|g|dg|δg";
const VALUE_WORDS: &str = "height|elev|elevation|alt|altitude|depth|dem|dtm|dsm|topo|topography|bathymetry|energy|free|fes|pmf|potential";
/// These mark a column that only describes the value, as in `energy_error`.
const ERROR_WORDS: &str = "err|error|sd|std|stdev|stddev|sigma|uncertainty|variance|flag|quality";
const ID_NAMES: &str = "fid|gid|oid|objectid|pointid|band|spatial ref";
/// How many columns are read to find the value.
const MOST_WEIGHED: usize = 256;

/// The columns' names. Unnamed columns have none.
#[derive(Default)]
pub(super) struct Columns<'a> {
    names: Vec<String>,
    /// The same in lower case, without units or qualifiers.
    keys: Vec<String>,
    /// The row beneath the names, if there is one.
    units: Vec<&'a str>,
}

impl<'a> Columns<'a> {
    /// Takes the names from the rows above the first point, which has `width` fields.
    pub(super) fn of(above: &[Row<'a>], width: usize) -> Self {
        let headings = (0..above.len()).rev().filter_map(|index| {
            let mut columns = Self::named_by(&above[index], width)?;
            let below =
                above.get(index + 1).filter(|row| row.count == width && !is_comment(row.text));
            columns.units.extend(below.into_iter().flat_map(Row::fields));
            // Any remark may happen to have a word for each column.
            let has_value = (2..width).any(|column| columns.value_rank(column) > 0);
            let (has_axes, is_plain) = (columns.axes().is_some(), !is_comment(above[index].text));
            let are_units = columns.names.iter().any(|name| is_degrees_east(name));
            let rank = std::cmp::Reverse((has_axes, !are_units, has_value, is_plain));
            (has_axes || has_value || is_plain).then_some((rank, columns))
        });
        headings.min_by_key(|&(rank, _)| rank).map(|(_, columns)| columns).unwrap_or_default()
    }

    /// R leaves out the name of the column that numbers the lines.
    pub(super) fn named_by(row: &Row<'a>, width: usize) -> Option<Self> {
        let bare = row.uncommented();
        let keywords = if bare.text.starts_with("! FIELDS") { 2 } else { 0 };
        let mut names = Vec::<String>::new();
        for field in bare.fields().skip(keywords).take(4 * width + 1) {
            // Between spaces, the unit in `lat (deg N)` stands apart from its name.
            let is_open = |name: &str| name.rfind(['(', '[']) > name.rfind([')', ']']);
            let goes_on = |last: &&mut String| field.starts_with(['(', '[']) || is_open(last);
            match names.last_mut().filter(|_| row.separator == b' ').filter(goes_on) {
                Some(last) => *last += &format!(" {field}"),
                None => names.push(field.into()),
            }
        }
        // As in `# columns: lat lon height`.
        if names.len() == width + 1 && names[0].ends_with(':') {
            names.remove(0);
        }
        if names.len() + 1 == width && row.text.starts_with(['"', ' ']) {
            names.insert(0, String::new());
        }
        let keys = (names.len() == width).then(|| names.iter().map(|name| key(name)).collect())?;
        Some(Self { names, keys, units: Vec::new() })
    }

    /// The columns that hold x and y, or the column and the row, if they are named so.
    pub(super) fn axes(&self) -> Option<(Axes, [usize; 2])> {
        // A table's columns may be lettered or be the four winds, and `,x,y` leaves no column for a value.
        let is_lettered = self.names.len() > 6 && self.names.iter().all(|name| name.len() < 3);
        let lacks_value = self.names.len() == 3 && self.is_id(0);
        let is_compass = self.keys.iter().any(|key| is_in("south|west", key));
        AXIS_NAMES.iter().find_map(|&(axes, known)| {
            let [across, up] =
                known.map(|known| self.keys.iter().position(|key| is_in(known, key)));
            let (across, up) = (across?, up?);
            let is_in_front = across.abs_diff(up) == 1 && across.min(up) < 2;
            let is_weak = is_lettered || axes == Axes::Indices && self.keys[up].len() == 1;
            let is_table =
                is_compass || is_weak && !is_in_front || lacks_value && across.min(up) > 0;
            let axes =
                if self.unit(across).is_some_and(is_degrees_east) { Axes::Degrees } else { axes };
            (!is_table).then_some((axes, [across, up]))
        })
    }

    /// Whether they are one axis and a value, as in `phi,energy`.
    pub(super) fn are_a_profile(&self) -> bool {
        let ([first, second], Some(value)) = (&self.keys[..], self.sole_value()) else {
            return false;
        };
        // A table's columns may be lettered `D` and `E`.
        let are_lettered =
            matches!((first.as_bytes(), second.as_bytes()), (&[a], &[b]) if a + 1 == b);
        self.is_coordinate(1 - value) || !are_lettered && !self.is_id(1 - value)
    }

    /// The column that is named like a height or an energy, if just one is.
    pub(super) fn sole_value(&self) -> Option<usize> {
        let mut values = (0..self.keys.len()).filter(|&column| self.value_rank(column) > 0);
        values.next().filter(|_| values.next().is_none())
    }

    /// Whether the first only numbers the lines.
    pub(super) fn has_row_names(&self) -> bool {
        self.names.len() > 3 && self.is_id(0)
    }

    /// The column that the user means by a name, or by a number from 1.
    pub(super) fn find(&self, wanted: &str, width: usize) -> Result<usize> {
        let by_name = self.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < width);
        let by_key = || self.keys.iter().position(|key| *key == wanted.to_lowercase());
        by_name.or_else(by_number).or_else(by_key).ok_or_else(|| {
            let names: String =
                self.names.iter().map(|name| format!(", {}", quoted(name))).collect();
            let (wanted, all) = (quoted(wanted), counted(width, "column"));
            Error::malformed(format_args!("there is no column {wanted} among the {all}{names}"))
        })
    }

    /// The one of `others` that holds the value: the one that is named like a height or an
    /// energy, or else the only one that is no id and no constant.
    pub(super) fn value(
        &self,
        others: &[usize],
        rows: impl Iterator<Item = Row<'a>> + Clone,
    ) -> Result<usize> {
        let has_step = |column, step| has_step(rows.clone(), column, step);
        let is_data = |column| !self.is_id(column) && !self.is_coordinate(column);
        let tests: [&dyn Fn(usize) -> bool; 4] = [
            &is_data,
            &|column| !has_step(column, 0.0),
            &|column| !has_step(column, 1.0),
            &|column| !self.is_error(column),
        ];
        let best = others.iter().map(|&column| self.value_rank(column)).max();
        let (named, unnamed): (Vec<_>, Vec<_>) =
            others.iter().partition(|&&column| Some(self.value_rank(column)) == best);
        let mut left = Vec::from_iter(named.into_iter().take(MOST_WEIGHED));
        for keeps in tests {
            if left.len() > 1 && left.iter().any(|&column| keeps(column)) {
                left.retain(|&column| keeps(column));
            }
        }
        // A height that never changes may be flat ground, or the level at which another was measured.
        if left.iter().all(|&column| has_step(column, 0.0)) {
            let unnamed = unnamed.into_iter().take(MOST_WEIGHED);
            left.extend(unnamed.filter(|&column| tests.iter().all(|keeps| keeps(column))));
        }
        if let [only] = left[..]
            && !self.is_id(only)
        {
            return Ok(only);
        }
        left.truncate(8);
        let names: Vec<_> = left.iter().map(|&column| quoted(&self.names[column])).collect();
        let doubt =
            format!("no column is clearly the points' value: it may be {}", names.join(" or "));
        Err(Error::malformed(doubt).settled_by(left.iter().map(|&column| self.choice(column))))
    }

    /// By a name that needs no quotes and that no other column has, or else by its number.
    pub(super) fn choice(&self, column: usize) -> Choice {
        let is_plain = |name: &&String| {
            name.chars().all(|mark| mark.is_alphanumeric() || "_.".contains(mark))
                && !name.is_empty()
                && self.find(name, 0).is_ok_and(|found| found == column)
        };
        let name = self.names.get(column).filter(is_plain);
        Choice::Column(name.map_or_else(|| (column + 1).to_string(), ToString::to_string))
    }

    pub(super) fn name(&self, column: usize) -> Option<&str> {
        self.names.get(column).map(String::as_str)
    }

    /// As in `height (ft)` or `height_ft`, or in a row of units.
    pub(super) fn unit(&self, column: usize) -> Option<&str> {
        let (name, brackets) = (self.name(column)?, ['(', ')', '[', ']']);
        let below = self.units.get(column).map(|unit| unit.trim_matches(brackets));
        let given = name.split(brackets).skip(1).step_by(2).chain(below);
        let mut given = given.filter(|unit| unit.contains(char::is_alphabetic));
        let length = |text: &str| Some(Unit::named(text)?.symbol);
        let mut endings = name.match_indices(['_', ' ', '.', '/']).map(|(at, _)| &name[at + 1..]);
        let by_ending = || endings.find_map(|ending| length(&ending.to_lowercase()));
        given.clone().find_map(length).or_else(|| given.next()).or_else(by_ending)
    }

    fn value_rank(&self, column: usize) -> u8 {
        let key = &self.keys[column];
        let is_value = |word| is_in(VALUE_WORDS, word);
        match is_in(VALUE_LETTERS, key) || key.split(' ').all(is_value) {
            true => 2,
            false => (key.split(' ').any(is_value) && !self.is_error(column)).into(),
        }
    }

    fn is_error(&self, column: usize) -> bool {
        self.keys[column].split(' ').any(|word| is_in(ERROR_WORDS, word))
    }

    fn is_id(&self, column: usize) -> bool {
        let key = &self.keys[column];
        names_rows(&self.names[column]) || is_in(ID_NAMES, key) || key.ends_with(" id")
    }

    fn is_coordinate(&self, column: usize) -> bool {
        let mut names = AXIS_NAMES[..4].iter().flat_map(|(_, names)| names);
        names.any(|names| is_in(names, &self.keys[column]))
    }
}

/// Whether each number of a column is so much more than the one above. Words pass.
pub(super) fn has_step<'a>(rows: impl Iterator<Item = Row<'a>>, column: usize, step: f64) -> bool {
    rows.filter_map(|row| row.number(column)).is_sorted_by(|one, next| one + step == *next)
}

fn key(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let words = name.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let counts = |word: &&str| !is_in(QUALIFIERS, word) && Unit::named(word).is_none();
    let mut words = Vec::from_iter(words.filter(counts));
    // As in `Lat_N` and `Longitude °E`.
    if let [_, direction] = words[..]
        && is_in("n|e|north|east", direction)
    {
        words.pop();
    }
    words.join(" ")
}

/// The unit of a longitude, in any of the CF conventions' spellings.
fn is_degrees_east(unit: &str) -> bool {
    let direction = unit.strip_prefix("degree").map(|rest| rest.trim_start_matches(['s', '_']));
    direction.is_some_and(|direction| is_in("east|E", direction))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split('|').any(|known| known == word)
}
