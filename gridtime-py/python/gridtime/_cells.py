"""Between the caller's arrays and the plain cells and walls that the library reads."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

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


def is_chunked(grid: object) -> bool:
    """Whoever has a Dask array has imported Dask, so this need not."""
    dask_array = sys.modules.get("dask.array")
    return dask_array is not None and isinstance(grid, dask_array.Array)


def as_array(grid: Any) -> Array:
    """The grid as an array, masked if it or its rows were."""
    if getattr(grid, "size", 0) > MAX_CELLS:
        raise ValueError(
            f"a grid or a chunk holds at most {MAX_CELLS} cells; fill takes more as a Dask array in chunks"
        )
    if is_chunked(grid):
        grid = grid.compute()
    has_masked_rows = isinstance(grid, Sequence) and any(map(np.ma.isMaskedArray, grid))
    try:
        array: Array = np.ma.asanyarray(grid) if has_masked_rows else np.asanyarray(grid)
    except ValueError as error:
        raise ValueError("the rows of a grid must all have the same length") from error
    array = _from_objects(array) if array.dtype == object else array
    cell_type(array.dtype)
    return array


def _from_objects(objects: Array) -> Array:
    """Floats with NaN for `None` and pandas's `NA`, or masked integers where floats would round them."""
    pandas = sys.modules.get("pandas")
    is_missing = pandas.isna(objects) if pandas else np.vectorize(lambda cell: cell is None, [bool])(objects)
    cells = np.where(is_missing, 0, objects)
    try:
        floats = cells.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"a grid must hold real numbers: {error}") from error
    exact = np.array(cells.tolist())
    if exact.dtype.kind in "iu" and (floats != cells).any():
        return np.ma.MaskedArray(exact, is_missing)
    return np.where(is_missing, np.nan, floats)


def cells_of(array: Array, no_data: Sequence[float] = ()) -> Cells:
    """Copies the values only if the library cannot read them where they are."""
    values = np.require(np.ma.getdata(array), cell_type(array.dtype), ["C", "ALIGNED", "ENSUREARRAY"])
    walls = np.ascontiguousarray(np.ma.getmaskarray(array)) if np.ma.is_masked(array) else None
    for marker in no_data:
        walls = _matches(values, marker) if walls is None else walls | _matches(values, marker)
    return Cells(values, walls)


def _matches(values: Array, marker: float) -> Mask:
    """A float gets the room that the command gives it, since files round their no-data value."""
    room = 0.0
    if values.dtype.kind == "f" and np.isfinite(marker):
        room = abs(float(marker)) * (1e-5 if abs(float(marker)) > 1e38 else 5e-7)
    if not room:
        return np.asarray(values == marker)
    return (values >= np.float64(float(marker) - room)) & (values <= np.float64(float(marker) + room))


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
        # NumPy's default fill value is too large for a float16.
        with np.errstate(over="ignore"):
            return np.ma.MaskedArray(values, mask=False if walls is None else walls, fill_value=array.fill_value)
    return values
