"""A flood from the edge of a grid that is cut into chunks, after Barnes, "Parallel Priority-Flood" (2016).

Water enters or leaves a chunk only by its rim. So each chunk reduces to the lowest passes between its rim's cells, and
those, joined across the seams, give the true level of every rim cell. Flooding a chunk from these levels finishes it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import _native
from ._cells import Array, Cells, Mask, all_walls


class Edges(NamedTuple):
    """Each joins two nodes from its level on."""

    first: Array
    second: Array
    levels: Array


class Rim(NamedTuple):
    """All that other chunks need of one. Its nodes are its outermost cells, in row-major order."""

    shape: tuple[int, ...]
    values: Array
    is_open: Mask
    passes: Edges


class Levels(NamedTuple):
    """The level at which each node is flooded, if it ever is."""

    values: Array
    is_flooded: Mask


def rim_cells(shape: tuple[int, ...]) -> Array:
    """The flat indices of a chunk's outermost cells, in order."""
    return np.unique(np.concatenate(_sides(shape)))


def reduce_to_rim(chunk: Cells, neighbors: int) -> Rim:
    cells = rim_cells(chunk.values.shape)
    values = chunk.values.take(cells)
    is_open = ~all_walls(Cells(values, None if chunk.walls is None else chunk.walls.take(cells)))
    passes = Edges(cells[:0], cells[:0], values[:0])
    if is_open.any():
        passes = Edges(*map(np.asarray, _native.lowest_passes(chunk, neighbors, cells)))
    first, second = (np.searchsorted(cells, ends).astype(np.uint32) for ends in passes[:2])
    return Rim(chunk.values.shape, values, is_open, Edges(first, second, passes.levels))


def join_rims(rims: Sequence[Rim], chunks_across: int, neighbors: int) -> list[Levels]:
    """The levels of each rim, given the rims of all chunks in row-major order."""
    firsts = np.cumsum([0] + [len(rim.values) for rim in rims]).tolist()
    values, is_open = np.concatenate([rim.values for rim in rims]), np.concatenate([rim.is_open for rim in rims])
    outside = len(values)

    edges = [Edges(rim.passes.first + at, rim.passes.second + at, rim.passes.levels) for rim, at in zip(rims, firsts)]
    border, seams = _lines(rims, firsts, chunks_across)
    border = border[is_open[border]]
    edges.append(Edges(border, np.full_like(border, outside), values[border]))
    for one, other in _touching(seams, neighbors):
        both_open = is_open[one] & is_open[other]
        one, other = one[both_open], other[both_open]
        edges.append(Edges(one, other, np.maximum(values[one], values[other])))

    first, second, levels = (np.concatenate(column) for column in zip(*edges))
    order = np.argsort(levels, kind="stable")
    flooded_by = _native.joining_edges(first[order], second[order], outside)
    is_flooded = flooded_by < len(order)
    values[is_flooded] = levels[order[flooded_by[is_flooded]]]
    return [Levels(values[start:stop], is_flooded[start:stop]) for start, stop in pairwise(firsts)]


def flood_from_rim(chunk: Cells, levels: Levels, neighbors: int) -> Cells:
    """The chunk's part of the whole flood. Cells that it never reaches are walls."""
    if not levels.is_flooded.any():
        return Cells(np.zeros_like(chunk.values), np.ones(chunk.values.shape, bool))
    cells, values = rim_cells(chunk.values.shape), chunk.values.copy()
    walls = np.zeros(values.shape, bool) if chunk.walls is None else chunk.walls.copy()
    values.put(cells, levels.values)
    walls.put(cells, ~levels.is_flooded)
    return Cells(*_native.fill(Cells(values, walls), neighbors, "edge"))


def _sides(shape: tuple[int, ...]) -> list[Array]:
    """The flat indices along the top, bottom, left and right."""
    rows, cols = shape
    top, left = np.arange(cols), np.arange(rows) * cols
    return [top, top + (rows - 1) * cols, left, left + cols - 1]


def _lines(rims: Sequence[Rim], firsts: Sequence[int], chunks_across: int) -> tuple[Array, list[tuple[Array, Array]]]:
    """The nodes on the whole grid's border, and those along the two sides of each seam."""
    sides = np.empty((4, len(rims) // chunks_across, chunks_across), object)
    for index, (rim, first) in enumerate(zip(rims, firsts)):
        cells = rim_cells(rim.shape)
        for side, along in zip(sides, _sides(rim.shape)):
            side[divmod(index, chunks_across)] = np.searchsorted(cells, along).astype(np.uint32) + first
    tops, bottoms, lefts, rights = (
        [np.concatenate(line) for line in lines] for lines in (sides[0], sides[1], sides[2].T, sides[3].T)
    )
    border = np.concatenate([tops[0], bottoms[-1], lefts[0], rights[-1]])
    return border, [*zip(bottoms, tops[1:]), *zip(rights, lefts[1:])]


def _touching(seams: Sequence[tuple[Array, Array]], neighbors: int) -> Iterator[tuple[Array, Array]]:
    for before, after in seams:
        yield before, after
        if neighbors == 8:
            yield before[1:], after[:-1]
            yield before[:-1], after[1:]
