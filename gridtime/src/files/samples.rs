//! The big-endian samples of 1 or 2 bytes that PGM and PNG share.

use crate::error::Result;
use crate::{Format, Raster, Value};

/// The bytes a sample that an image of this raster needs: 1 or 2.
pub(super) fn sample_bytes(raster: &Raster, format: Format) -> Result<usize> {
    let exceeds = |most: i128| {
        move |value: Value| value.to_i128().is_none_or(|number| !(0..=most).contains(&number))
    };
    format.refuse(raster, "whole numbers from 0 to 65535", exceeds(u16::MAX.into()))?;
    Ok(if raster.find(exceeds(u8::MAX.into())).is_some() { 2 } else { 1 })
}

pub(super) fn sample(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u16::from(byte))
}

pub(super) fn push_sample(row: &mut Vec<u8>, value: u16, bytes: usize) {
    row.extend(&value.to_be_bytes()[2 - bytes..]);
}
