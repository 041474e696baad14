//! The core, through its public interface.

mod agreement;
mod arrival;
mod bad_input;
mod borrowed;
mod cases;
mod driving;
mod fill;
mod kept;
mod multi;
mod multi_oracle;
mod oracle;
mod pictures;
mod stepping;
mod textbook;
mod timed;
#[cfg(feature = "alloc")]
mod tree;
mod work;
