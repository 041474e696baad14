//! Starts the app.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use clap::Parser;

/// Edit a grid of unlock times, and watch the route from start to goal open.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A grid or a saved document to open, in place of the example
    file: Option<std::path::PathBuf>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    gridtime_gui::run(Arguments::parse().file)
}
