//! Flags whose value is one of the library's named choices.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridtime::Named;

pub(crate) fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = T::NAMES.iter().map(|&(_, name)| name);
    PossibleValuesParser::new(names).try_map(|name| T::from_name(&name))
}
