//! How a document is laid out: a field a line, so that people can read it and compare versions.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Writes an object without its closing brace, so that the cells can follow a row at a time.
pub(super) fn write_left_open(output: &mut dyn Write, fields: &impl Serialize) -> io::Result<()> {
    Ok(fields.serialize(&mut Serializer::with_formatter(output, FieldALine { depth: 0 }))?)
}

struct FieldALine {
    depth: usize,
}

impl Formatter for FieldALine {
    fn begin_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.depth += 1;
        output.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.depth -= 1;
        output.write_all(if self.depth == 0 { b"" } else { b"}" })
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        output.write_all(if is_first { b"" } else { b"," })?;
        output.write_all(if self.depth == 1 { b"\n  " } else { b"" })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(if self.depth == 1 { b": " } else { b":" })
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        output.write_all(if is_first { b"" } else { b", " })
    }
}
