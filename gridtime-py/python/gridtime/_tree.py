"""Every minimum and pass at once."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._cells import Array, Mask
from ._grid import flat_indices, grid_of
from ._rules import End, Neighbors, Rules, Wrap, neighbors_for, number, places_for, wrap_for


class Tree:
    """The merge tree of a grid of two or three dimensions: its minima, and the time between any two cells.

    `neighbors` and `wrap` are those of `solve`. With `maximin`, the minima are the peaks. In two dimensions, `drains`
    is an end such as "outside" whose cells are joined to each other, and into which minima spill.

    The tree keeps what it needs, so the grid may be changed afterwards. It cannot be pickled.

    >>> tree = Tree([[1, 5, 2, 9, 0]])
    >>> tree.times([(0, 0), (0, 2)], [(0, 2), (0, 4)])
    array([5, 9])
    >>> table = tree.minima()
    >>> table["col"].tolist(), table["rise"].tolist()
    ([4, 0, 2], [None, 8, 3])
    """

    def __init__(
        self,
        grid: ArrayLike,
        neighbors: Neighbors = None,
        *,
        maximin: bool = False,
        wrap: Wrap = None,
        drains: End | None = None,
    ) -> None:
        cells = grid_of(grid)
        if drains is not None and len(cells.shape) != 2:
            raise ValueError("drains need a grid of two dimensions")
        starts = [] if drains is None else places_for(cells, drains, "drains")
        self._shape, self._axes = cells.shape, cells.axes
        self._tree = _native.Tree(
            cells, Rules(neighbors_for(cells, neighbors), wrap_for(cells, wrap), bool(maximin), starts)
        )

    def times(self, starts: ArrayLike, goals: ArrayLike) -> Array:
        """The least time that joins each start to its goal. Both hold index tuples, and are broadcast together.

        A pair that walls separate, or that has an end on one, is NaN, or masked where the cells are integers.
        """
        first, second = flat_indices(starts, self._shape, "starts"), flat_indices(goals, self._shape, "goals")
        try:
            first, second = np.broadcast_arrays(first, second)
        except ValueError as error:
            raise ValueError(f"{first.size} starts cannot be paired with {second.size} goals") from error
        times, is_missing = self._tree.times(first.flatten(), second.flatten())
        return _with_gaps(times, is_missing).reshape(first.shape)

    def minima(self, min_rise: float = 0) -> dict[str, Array]:
        """The table of the minima that rise at least `min_rise`, by column, as `pandas.DataFrame` takes it.

        Those that never spill come first, lowest first, and the rest follow by `rise`, greatest first. What a row lacks
        is NaN, or masked in a column of integers.

        | Column | Value |
        |---|---|
        | `id` | The row's number, from 1 |
        | `row`, `col`, `value` | The minimum. In three dimensions, `layer` is the first index. |
        | `time`, `rise` | The level at which it spills, and how far that is from `value` |
        | `pass_row`, `pass_col` | The cell that it spills over |
        | `parent` | The `id` of the lowest minimum that it is then joined to, unless that is a drain |
        | `cells`, `area`, `volume` | Its lake just below `time`, with the smaller lakes in it |
        | `x`, `pass_x` and so on | The coordinates of both cells, under the names of a DataArray's dimensions |
        """
        found = self._tree.minima(number(min_rise, "min_rise") or 0)
        rows = len(found["cell"])

        def padded(column: Array) -> Array:
            """The rows that never spill have no entry in this column."""
            gap = rows - len(column)
            return _with_gaps(np.concatenate([np.zeros(gap, column.dtype), column]), np.arange(rows) < gap)

        names = ("layer", "row", "col")[-len(self._shape) :]
        cells, passes = np.unravel_index(found["cell"], self._shape), np.unravel_index(found["pass"], self._shape)
        table: dict[str, Array] = {"id": np.arange(1, rows + 1), **dict(zip(names, cells)), "value": found["value"]}
        table |= {name: padded(found[name]) for name in ("time", "rise")}
        table |= {f"pass_{name}": padded(indices) for name, indices in zip(names, passes)}
        table["parent"] = np.ma.masked_equal(padded(found["parent"]), 0)
        table |= {name: padded(found[name]) for name in ("cells", "area", "volume")}
        for (name, axis), at, over in zip(self._axes.items(), cells, passes):
            if axis is not None:
                name = f"{name}_coordinate" if name in table else name
                table[name], table[f"pass_{name}"] = axis[at], padded(axis[over])
        return table


def _with_gaps(values: Array, is_missing: Mask) -> Array:
    if values.dtype.kind == "f":
        values[is_missing] = np.nan
        return values
    return np.ma.MaskedArray(values, is_missing) if is_missing.any() else values
