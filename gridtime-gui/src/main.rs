//! The desktop app: edit a grid, and watch the route unlock.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod app;
mod model;
#[cfg(test)]
mod tests;
mod views;

use std::path::PathBuf;

use clap::Parser;
use directories::ProjectDirs;

use app::{App, Settings};

/// Edit a grid of unlock times, and watch the route from start to goal open.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A grid or a saved document to open, in place of the example
    file: Option<PathBuf>,
}

fn main() -> eframe::Result {
    let settings = Settings {
        file: Arguments::parse().file,
        folder: ProjectDirs::from("", "", "gridtime")
            .map(|folders| folders.data_local_dir().into()),
        has_system_dialogs: true,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("gridtime")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([640.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "gridtime",
        options,
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, settings)))),
    )
}
