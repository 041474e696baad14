//! Reading and writing, through the library's public interface.

mod damage;
mod documents;
mod exports;
mod generated;
mod georeferencing;
mod grids;
mod images;
mod labels;
mod lattices;
mod long_input;
mod lookalikes;
mod pictures;
mod robot_maps;
mod round_trips;
mod routes;
mod sidecars;
mod support;
mod table_styles;
mod tables;
mod tiffs;
