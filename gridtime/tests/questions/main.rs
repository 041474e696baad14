//! Whole questions through the library's public interface, held to naive answers.

mod answers;
mod basins;
mod minima;
mod naive;
mod outlines;
mod places;
mod robots;
