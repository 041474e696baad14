//! Opening and saving, with one module for each format. `format.rs` lists them.

mod abridged;
pub(crate) mod atomic;
pub(crate) mod basins;
mod beginning;
mod characters;
mod detect;
mod document;
mod esri;
mod filler;
pub(crate) mod firmware;
pub(crate) mod format;
mod grass;
mod lattice;
mod list;
mod matlab;
mod npy;
pub(crate) mod open;
pub(crate) mod options;
mod pgm;
mod png;
mod prj;
mod ros;
pub(crate) mod route;
mod samples;
pub(crate) mod save;
mod sidecar;
mod source;
mod surfer;
mod table;
mod text;
mod tiff;
mod words;
mod workers;
mod xpm;

pub(crate) use png::write_rgb;
use source::Source;
