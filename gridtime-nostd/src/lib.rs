//! The least time at which a grid of unlocking cells can be crossed.
#![no_std]
