"""The fill of a Dask array, as two floods from the edge of the whole grid.

The first runs through no-data alone, to find which of it is joined to the border. The second runs through the ground,
in which that no-data counts as the lowest there can be.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from ._cells import Array, Cells, all_walls, cell_type, cells_of, restored
from ._passes import Passes
from ._rims import Levels, Rim, flood_from_rim, join_rims, reduce_to_rim


def fill_chunks(grid: da.Array, no_data: Sequence[float], neighbors: int) -> da.Array:
    cell_type(grid.dtype)
    if not grid.size > 0:
        raise ValueError(f"fill needs a grid with cells, and known chunk sizes, but this one has shape {grid.shape}")
    grid = grid.rechunk([tuple(filter(None, lengths)) for lengths in grid.chunks])
    rules: dict[str, Any] = {"no_data": no_data, "neighbors": neighbors}
    join = partial(join_rims, chunks_across=grid.numblocks[1], neighbors=neighbors)
    passes = Passes(grid, rules)
    passes.joined("seas", partial(_rim_of_no_data, **rules), join)
    passes.joined("lakes", partial(_rim_of_ground, **rules), join)
    return passes.mapped("fill", partial(_filled, **rules))


def _no_data_alone(chunk: Cells) -> Cells:
    return Cells(np.zeros(chunk.values.shape, np.uint8), ~all_walls(chunk))


def _with_sea(chunk: Cells, sea: Levels, neighbors: int) -> Cells:
    """The chunk with the no-data that is joined to the border opened, below all ground."""
    if not sea.is_flooded.any():
        return chunk
    is_sea = ~all_walls(flood_from_rim(_no_data_alone(chunk), sea, neighbors))
    dtype = chunk.values.dtype
    lowest = dtype.type(-np.inf if dtype.kind == "f" else np.iinfo(dtype).min)
    return Cells(np.where(is_sea, lowest, chunk.values), None if chunk.walls is None else chunk.walls & ~is_sea)


def _rim_of_no_data(chunk: Array, no_data: Sequence[float], neighbors: int) -> Rim:
    return reduce_to_rim(_no_data_alone(cells_of(chunk, no_data)), neighbors)


def _rim_of_ground(chunk: Array, sea: Levels, no_data: Sequence[float], neighbors: int) -> Rim:
    return reduce_to_rim(_with_sea(cells_of(chunk, no_data), sea, neighbors), neighbors)


def _filled(chunk: Array, sea: Levels, lakes: Levels, no_data: Sequence[float], neighbors: int) -> Array:
    cells = cells_of(chunk, no_data)
    flooded = flood_from_rim(_with_sea(cells, sea, neighbors), lakes, neighbors)
    walls = all_walls(cells) | all_walls(flooded)
    return restored(Cells(flooded.values, walls if walls.any() else None), chunk, no_data)
