"""Filling depressions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from numpy.typing import ArrayLike

from . import _native
from ._cells import Array, Cells, as_array, cells_of, is_chunked, restored
from ._labelled import data_of, is_labelled, no_data_of, packing_of, squeezed

if TYPE_CHECKING:
    import dask.array
    from xarray import DataArray

Kind = TypeVar("Kind", bound="Array | DataArray | dask.array.Array")


@overload
def fill(grid: Kind, neighbors: int = 8) -> Kind: ...
@overload
def fill(grid: ArrayLike, neighbors: int = 8) -> Array: ...
def fill(grid: Any, neighbors: int = 8) -> Any:
    """Raises each depression of a two-dimensional grid to the level at which it spills.

    Water leaves at the border, and beside any no-data that is joined to the border. No-data inside the grid is a dam,
    and cells that it cuts off become no-data too. `neighbors` is 4 or 8.

    The result has the grid's kind and dtype. That of a Dask array, or of a DataArray that holds one, is lazy.

    >>> fill([[9, 7, 9], [8, 1, 9], [9, 9, 9]])
    array([[9, 7, 9],
           [8, 7, 9],
           [9, 9, 9]])
    """
    if neighbors not in (4, 8):
        raise ValueError(f"neighbors must be 4 or 8, not {neighbors!r}")
    if not is_labelled(grid):
        return _filled(grid, (), int(neighbors))
    if packing_of(grid)[0] < 0:
        raise ValueError("a negative scale_factor turns the stored values over; open with mask_and_scale=True")
    plane = squeezed(grid)
    filled = _filled(data_of(plane), no_data_of(plane), int(neighbors))
    return grid.copy(data=filled.astype(grid.dtype, copy=False).reshape(grid.shape))


def _filled(grid: Any, no_data: Sequence[float], neighbors: int) -> Any:
    array: Any = grid if is_chunked(grid) else as_array(grid)
    if array.ndim != 2:
        raise ValueError(f"fill needs a grid of two dimensions, but this one has shape {array.shape}")
    if is_chunked(array):
        from ._chunks import fill_chunks

        return fill_chunks(array, no_data, neighbors)
    return restored(Cells(*_native.fill(cells_of(array, no_data), neighbors, "outside")), array, no_data)
