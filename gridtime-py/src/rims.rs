//! The two steps of a fill in chunks that NumPy cannot do: see `_rims.py`.

use gridtime::memory::collected;
use gridtime::{Error, Tree, with_type};
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arrays::Cells;
use crate::work::detached;

type Edges<'py> = (Vec<isize>, Vec<isize>, Bound<'py, PyAny>);

/// Edges that join these cells of a chunk at the same levels as the whole chunk does.
#[pyfunction]
pub(crate) fn lowest_passes<'py>(
    py: Python<'py>,
    chunk: Cells,
    neighbors: u8,
    cells: Vec<usize>,
) -> PyResult<Edges<'py>> {
    let document = chunk.document(neighbors)?;
    let tree = detached(py, |progress| Tree::new(&document, &document.query, &[], progress))?;
    with_type!(tree.cell_type(), T => {
        let tree = tree.as_typed::<T>().expect("that is its type");
        let edges = detached(py, |_| Ok(tree.spanning_forest(&cells)?))?.into_iter();
        let (first, second, levels): (_, _, Vec<T>) =
            edges.map(|(one, other, level)| (one as isize, other as isize, level)).collect();
        Ok((first, second, levels.into_pyarray(py).into_any()))
    })
}

/// Adds the edges in their order, and gives for each node the number of the edge that joins it to
/// `outside`, which is the last node. One that none joins gets the number of edges.
#[pyfunction]
pub(crate) fn joining_edges<'py>(
    py: Python<'py>,
    first: PyReadonlyArray1<u32>,
    second: PyReadonlyArray1<u32>,
    outside: u32,
) -> PyResult<Bound<'py, PyArray1<u32>>> {
    let edges = (first.as_slice()?, second.as_slice()?);
    Ok(detached(py, |_| join(edges, outside))?.into_pyarray(py))
}

/// Kruskal's method. Each set is also a ring of its nodes, to be walked once, when it joins `outside`.
fn join((first, second): (&[u32], &[u32]), outside: u32) -> Result<Vec<u32>, Error> {
    let (mut parents, mut rings) = (collected(0..outside + 1)?, collected(0..outside + 1)?);
    let mut joined_by = collected((0..outside).map(|_| first.len() as u32))?;
    for (edge, (&one, &other)) in (0..).zip(first.iter().zip(second)) {
        let [one, other] = [one, other].map(|node| root(&mut parents, node));
        let (low, high) = (one.min(other), one.max(other));
        if low == high {
            continue;
        }
        parents[low as usize] = high;
        if high == outside {
            let next = |&node: &u32| Some(rings[node as usize]).filter(|&next| next != low);
            std::iter::successors(Some(low), next).for_each(|node| joined_by[node as usize] = edge);
        } else {
            rings.swap(low as usize, high as usize);
        }
    }
    Ok(joined_by)
}

fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
