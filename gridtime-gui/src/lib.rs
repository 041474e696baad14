//! The desktop app of [gridtime]: edit a grid, and watch the route unlock.

#[allow(missing_docs, reason = "all but `run` is hidden")]
mod app;
mod model;
#[cfg(test)]
mod tests;
mod views;

pub use app::run;
// For the frame benchmark. It takes egui's types, and so is no part of the stable interface.
#[doc(hidden)]
pub use app::{App, Settings};
