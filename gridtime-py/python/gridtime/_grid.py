"""A grid of two or three dimensions to search, and the cells that are named in it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from . import _labelled
from ._cells import Array, Cells, all_walls, as_array, cells_of


@dataclass(frozen=True)
class Grid:
    """Cells, and what their DataArray says of them."""

    cells: Cells
    axes: dict[str, Array | None] = field(default_factory=dict)
    """Each dimension's name, and its coordinates."""
    transform: tuple[float, ...] | None = None
    coordinate_system: str | None = None
    unit: str = ""
    wrap: bool | tuple[bool, ...] = False
    has_coordinates: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cells.values.shape


def grid_of(grid: ArrayLike) -> Grid:
    if not _labelled.is_labelled(grid):
        return Grid(_checked(cells_of(as_array(grid))))
    grid = _labelled.squeezed(grid)
    cells = _checked(cells_of(as_array(_labelled.data_of(grid)), _labelled.no_data_of(grid)))
    scale, offset = _labelled.packing_of(grid)
    if (scale, offset) != (1, 0):
        cells = Cells(cells.values.astype(np.float64) * scale + offset, cells.walls)
    return Grid(
        cells,
        _labelled.axes_of(grid),
        _labelled.transform_of(grid),
        _labelled.coordinate_system_of(grid),
        str(grid.attrs.get("units", "")),
        _labelled.round_the_globe(grid),
        any(coordinate.ndim for coordinate in grid.coords.values()),
    )


def _checked(cells: Cells) -> Cells:
    if cells.values.ndim not in (2, 3) or not cells.values.size:
        raise ValueError(f"a grid needs cells in two or three dimensions, but this one has shape {cells.values.shape}")
    return cells


def flat_indices(cells: ArrayLike, shape: tuple[int, ...], name: str) -> Array:
    """Of index tuples along the last axis of `cells`. As in NumPy, a negative index counts from the end."""
    try:
        indices = np.asarray(cells)
    except ValueError as error:
        raise ValueError(f"each cell of {name} must have {len(shape)} indices") from error
    if indices.shape == (0,):
        indices = indices.reshape(0, len(shape))
    # pandas makes floats of a column of indices that has a gap.
    is_whole = indices.dtype.kind in "iu" or (indices.dtype.kind == "f" and (indices == np.trunc(indices)).all())
    if indices.size and not is_whole:
        raise TypeError(f"{name} must be given by whole indices, such as {(0,) * len(shape)}, not {cells!r:.60}")
    if indices.shape[-1:] != (len(shape),):
        raise ValueError(f"each cell of {name} must have {len(shape)} indices, since the grid has shape {shape}")
    is_outside = ((indices >= shape) | (indices < np.negative(shape))).any(axis=-1)
    if is_outside.any():
        raise ValueError(f"{name} {tuple(indices[is_outside][0].tolist())} is outside the grid of shape {shape}")
    return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(indices.astype(np.intp), -1, 0)), shape, mode="wrap"))


def open_cells(cells: ArrayLike, grid: Grid, name: str) -> list[tuple[int, ...]]:
    """Index tuples counted from 0, none of them on a wall."""
    flat, (values, walls) = flat_indices(cells, grid.shape, name).ravel(), grid.cells
    tuples = list(zip(*(axis.tolist() for axis in np.unravel_index(flat, grid.shape))))
    on_walls = np.flatnonzero(all_walls(Cells(values.take(flat), None if walls is None else walls.take(flat))))
    if on_walls.size:
        raise ValueError(f"{name} {tuples[on_walls[0]]} is on a wall: it is NaN, masked or no-data")
    return tuples
