//! Reading and writing, through the library's public interface.

mod damage;
mod documents;
mod exports;
mod generated;
mod grids;
mod images;
mod places;
mod robot_maps;
mod round_trips;
mod routes;
mod support;
mod tables;
mod tiffs;
