//! The bytes of a text file. Their line ends are made alike in place, since a copy of a large file
//! takes half as long as reading its numbers.

use std::borrow::Cow;
use std::ops::Deref;

use super::text::has_either;
use crate::error::{Error, ErrorKind, Result};

pub(super) struct RawLines {
    pub(super) bytes: Vec<u8>,
    /// How many of them count.
    pub(super) len: usize,
}

impl RawLines {
    /// Leaves them as UTF-8 with `\n` for every line end.
    pub(super) fn tidy(&mut self) -> Result<()> {
        if let (Cow::Owned(text), ..) = encoding_rs::UTF_8.decode(self) {
            *self = text.into_bytes().into();
        }
        if has_either(&**self, [0; 2]) {
            let message = "expected a grid as UTF-8 text, text with a byte-order mark, .npy, PGM, PNG or TIFF, found other binary data";
            return Err(Error::new(ErrorKind::UnknownFormat, message)
                .advise("if it is a map, gdal_translate -of GTiff converts it"));
        }
        let (bytes, mut from, mut to) = (&mut self.bytes[..self.len], 0, 0);
        while from < bytes.len() {
            let end = memchr::memchr(b'\r', &bytes[from..]).map_or(bytes.len(), |len| from + len);
            bytes.copy_within(from..end, to);
            (from, to) = (end + 1, to + end - from);
            if end < bytes.len() && bytes.get(from) != Some(&b'\n') {
                bytes[to] = b'\n';
                to += 1;
            }
        }
        self.len = to;
        Ok(())
    }
}

impl From<Vec<u8>> for RawLines {
    fn from(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len(), bytes }
    }
}

impl Deref for RawLines {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
