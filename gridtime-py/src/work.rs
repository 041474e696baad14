//! Running the library without the GIL, and wording its errors for Python.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use gridtime::{Error, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

/// Taking the GIL may mean waiting for another thread, so Ctrl+C is looked for only this often.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(100);

pub(crate) type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

/// Does the work with the GIL released. Its progress callback stops it on Ctrl+C.
pub(crate) fn detached<R: Send>(
    py: Python,
    work: impl FnOnce(Progress) -> Result<R, Error> + Send,
) -> PyResult<R> {
    py.detach(|| {
        let (mut last_look, mut signals) = (Instant::now(), Ok(()));
        let result = work(&mut |_| {
            if signals.is_ok() && last_look.elapsed() > BETWEEN_SIGNALS {
                signals = Python::attach(|py| py.check_signals());
                last_look = Instant::now();
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signals.and_then(|()| result.map_err(exception))
    })
}

pub(crate) fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
