//! The axes that PLUMED, Colvars and GROMACS declare above their points.

use gridtime_nostd::Wrap;

use crate::files::table::rows::Row;

pub(super) struct Declared {
    pub(super) len: Option<usize>,
    is_periodic: bool,
}

/// `above` are the rows before the first point.
pub(super) fn declared_axes(above: &[Row]) -> Vec<Declared> {
    let comments = above.iter().filter_map(|row| row.text.trim_start().strip_prefix('#'));
    let comments: Vec<Vec<_>> =
        comments.map(|line| line.split_whitespace().take(100).collect()).collect();
    plumed(&comments).or_else(|| colvars(&comments)).or_else(|| xvg(above)).unwrap_or_default()
}

/// A periodic x joins the last column to the first.
pub(super) fn wrap(axes: &[Declared]) -> Wrap {
    let [x, y] = [0, 1].map(|index| axes.get(index).is_some_and(|axis| axis.is_periodic));
    Wrap::new(y, x)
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
    // A header may set only what differs from the default. Then the derivatives count the axes.
    let with_bins = fields.iter().take_while(|field| setting("nbins", field).is_some()).count();
    let derivatives = fields.iter().filter(|field| field.starts_with("der_")).count();
    let counts = [with_bins, derivatives, fields.len().saturating_sub(1).min(2)];
    let count = counts.into_iter().find(|&count| count > 0)?;
    let declared = |field: &&str| Declared {
        len: setting("nbins", field).and_then(|len| len.parse().ok()),
        is_periodic: setting("periodic", field).is_some_and(|it| it.eq_ignore_ascii_case("true")),
    };
    Some(fields[..count].iter().map(declared).collect())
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

/// `@TYPE xy` heads a profile.
fn xvg(above: &[Row]) -> Option<Vec<Declared>> {
    let is_profile = above.iter().any(|row| row.text.trim() == "@TYPE xy");
    is_profile.then(|| vec![Declared { len: None, is_periodic: false }])
}
