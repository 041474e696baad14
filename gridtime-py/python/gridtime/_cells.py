"""Between the caller's arrays and the plain cells and walls that the library reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]


class Cells(NamedTuple):
    """Values in C order and one of the library's ten types. A NaN is a wall even where `walls` does not say so."""

    values: Array
    walls: Mask | None


def cell_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The library's type for cells of this dtype."""
    if dtype.kind not in "biuf":
        raise TypeError(f"a grid must hold real numbers, but this one has dtype {dtype}")
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return np.dtype(f"{'i' if dtype.kind == 'i' else 'u'}{dtype.itemsize}")


def as_array(grid: ArrayLike) -> Array:
    """The grid as an array, masked if it was. In a list, `None` becomes NaN."""
    if getattr(grid, "size", 0) > MAX_CELLS:
        raise ValueError(
            f"a grid or a chunk holds at most {MAX_CELLS} cells; fill takes more as a Dask array in chunks"
        )
    try:
        array = np.asanyarray(grid)
    except ValueError as error:
        raise ValueError("the rows of a grid must all have the same length") from error
    if array.dtype != object:
        cell_type(array.dtype)
        return array
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"a grid must hold real numbers: {error}") from error


def cells_of(array: Array, no_data: Sequence[float] = ()) -> Cells:
    """Copies the values only if the library cannot read them where they are."""
    values = np.require(np.ma.getdata(array), cell_type(array.dtype), ["C", "ALIGNED", "ENSUREARRAY"])
    walls = np.ascontiguousarray(np.ma.getmaskarray(array)) if np.ma.is_masked(array) else None
    for marker in no_data:
        walls = values == marker if walls is None else walls | (values == marker)
    return Cells(values, walls)


def all_walls(cells: Cells) -> Mask:
    """The walls, NaN included."""
    walls: Mask = np.isnan(cells.values)
    return walls if cells.walls is None else walls | cells.walls


def restored(result: Cells, array: Array, no_data: Sequence[float]) -> Array:
    """The result in the dtype of `array`, with its walls marked as `array` marks its own."""
    values, walls = result.values.astype(array.dtype, copy=False), result.walls
    if walls is not None:
        own_walls = all_walls(cells_of(array, no_data))
        np.copyto(values, np.ma.getdata(array), where=own_walls)
        # Cells that walls cut off are walls too. Integers with no marker can only have been masked.
        if no_data or values.dtype.kind == "f":
            values[walls & ~own_walls] = no_data[0] if no_data else np.nan
    if isinstance(array, np.ma.MaskedArray):
        return np.ma.MaskedArray(values, mask=False if walls is None else walls, fill_value=array.fill_value)
    return values
