//! Input that is far too long, or that has no end.

use std::io::{self, Read};

use gridtime::{ErrorKind, ReadOptions};

use crate::support::{assert_reads, assert_refused, read, unwatched};

/// Repeats some bytes for ever, and fails the test if too many are read.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(self.1 < 4 << 20, "read on past the limit");
        for byte in buffer.iter_mut() {
            (*byte, self.1) = (self.0[self.1 % self.0.len()], self.1 + 1);
        }
        Ok(buffer.len())
    }
}

#[test]
fn an_endless_stream_is_refused_soon_after_it_passes_a_limit() {
    for (start, repeated, kind) in [
        ("", "1,", ErrorKind::TooLarge),
        ("", "1 2 3\n", ErrorKind::TooLarge),
        ("", "y\n", ErrorKind::TooLarge),
        ("", ".#.\n", ErrorKind::TooLarge),
        ("[", "[1],", ErrorKind::TooLarge),
        ("[", "1 2;", ErrorKind::TooLarge),
        ("ncols 70000\nnrows 2\n", "1 ", ErrorKind::TooLarge),
        ("", "\0", ErrorKind::UnknownFormat),
        ("", "          \n", ErrorKind::Size),
        ("", "# a remark that never leads to any cell\n", ErrorKind::Size),
    ] {
        let stream = start.as_bytes().chain(Endless(repeated.as_bytes(), 0));
        let error = ReadOptions::default().read(stream, unwatched).unwrap_err();
        assert_eq!(error.kind(), kind, "{repeated:?}: {error}");
    }
}

#[test]
fn a_long_stream_is_not_judged_by_where_its_beginning_is_cut() {
    let row = ["12345"; 300].join(" ");
    let rows = [&row[..]; 300];
    for text in
        [rows.join("\n"), format!("A = [{}]", rows.join(";")), format!("[[{}]]", rows.join("],["))]
    {
        assert_eq!(read(text).unwrap().document.raster.size().cell_count(), 90_000);
    }
    assert_reads("# remark\n".repeat(70_000) + "1,2", "1 2");
}

/// In quadratic time these would take hours.
#[test]
fn openers_that_lead_nowhere_are_passed_over_once() {
    assert_refused("[ //".repeat(500_000), "");
    assert_refused("{ # ".repeat(500_000), "");
}

/// In quadratic time these would take hours.
#[test]
fn a_title_line_costs_no_pass_over_the_rows_below() {
    assert_refused("a,b\n".repeat(30_000) + &"1".repeat(100_000) + "x", "");
    assert_refused("id,1,2,3\nTitle\n".repeat(15_000), "");
}
