//! The words for choices, the same in documents, on the command line and in the app.

use gridtime_nostd::{Engine, Neighbors, Objective, Wrap};

use crate::error::{Error, Result};

/// A choice that has a fixed name for each of its values.
///
/// ```
/// use gridtime::Named;
/// use gridtime::gridtime_nostd::Neighbors;
///
/// assert_eq!(Neighbors::from_name("8-strict")?, Neighbors::EightStrict);
/// assert_eq!(Neighbors::Four.name(), "4");
/// # Ok::<(), gridtime::Error>(())
/// ```
pub trait Named: Copy + PartialEq + 'static {
    /// Every value, with its name.
    const NAMES: &[(Self, &str)];

    /// This value's name.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, _)| *value == self).map_or("unknown", |(_, name)| name)
    }

    /// The value of this name, in either case.
    fn from_name(name: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found.map(|&(value, _)| value).ok_or_else(|| {
            let known: Vec<_> = Self::NAMES.iter().map(|&(_, name)| name).collect();
            Error::unexpected(format_args!("one of {}", known.join(", ")), name)
        })
    }
}

impl Named for Engine {
    const NAMES: &[(Self, &str)] = Self::NAMED;
}

impl Named for Neighbors {
    const NAMES: &[(Self, &str)] =
        &[(Self::Four, "4"), (Self::Eight, "8"), (Self::EightStrict, "8-strict")];
}

impl Named for Objective {
    const NAMES: &[(Self, &str)] = &[(Self::Minimax, "minimax"), (Self::Maximin, "maximin")];
}

impl Named for Wrap {
    const NAMES: &[(Self, &str)] =
        &[(Self::None, "none"), (Self::Rows, "rows"), (Self::Cols, "cols"), (Self::Both, "both")];
}
