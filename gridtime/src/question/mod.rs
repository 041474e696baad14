//! What is asked of a grid, and the answers.

pub(crate) mod answer;
pub(crate) mod arrival;
pub(crate) mod document;
