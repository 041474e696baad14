//! The native part of the Python module. `_native.pyi` has its types, and the Python round it checks
//! and shapes the arguments.

mod arrays;
mod question;
mod rims;
mod tree;
mod work;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::question::{fill, solve};
    #[pymodule_export]
    use crate::rims::{joining_edges, lowest_passes};
    #[pymodule_export]
    use crate::tree::Tree;

    #[pymodule_export]
    const MAX_CELLS: usize = gridtime::MAX_CELLS;
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
