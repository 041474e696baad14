"""The least time between two cells, and the route."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._cells import Array
from ._grid import Grid, flat_indices, grid_of
from ._rules import End, Neighbors, Rules, Wrap, neighbors_for, number, places_for, wrap_for


@dataclass(frozen=True, eq=False)
class Answer:
    """The least time at which the goal can be reached, and how."""

    time: float
    """The least time, or for maximin the greatest. It is an exact `int` where the cells are integers."""
    bottleneck: tuple[int, ...]
    """The cell that sets the time: a pass or a saddle."""
    path: Array
    """The route from start to goal, both included, with a row of indices for each cell."""
    profile: Array
    """The value of each cell of `path`."""
    rise: float
    """How far `time` is from the start's value: a barrier, a depth or a prominence."""
    arrivals: Array | None = None
    """With a `step_time`, when each cell of `path` is reached."""


def solve(
    grid: ArrayLike,
    start: End | None = None,
    goal: End | None = None,
    *,
    neighbors: Neighbors = None,
    maximin: bool | None = None,
    wrap: Wrap = None,
    good_enough: float | None = None,
    clearance: bool = False,
    radius: float | None = None,
    step_time: float | None = None,
    route: Literal["shortest", "lowest"] = "shortest",
    engine: Literal["auto", "contour", "heap", "bisect", "scan"] = "auto",
) -> Answer | None:
    """Finds the least time such that cells at or below it join `start` to `goal`. `None` if walls separate them.

    Args:
        start: A cell; "edge", "outside" or "walls"; or a list of those. By default the first cell.
        goal: The same, or "lower" or "higher" than the start. By default the last cell.
        neighbors: 4, 8 or "8-strict", and in three dimensions 6 or 26. By default 8 for a DataArray of two dimensions
            with coordinates ("8-strict" for clearance), and otherwise the fewest.
        maximin: Find the greatest time such that cells at or above it join the ends. The goal "higher" implies it.
        wrap: Whether the last cell along an axis touches the first: one bool for all axes, or one for each. By
            default only a longitude that goes round the globe.
        good_enough: A cell better than this counts as this, so the route takes no detour for it.
        clearance: Each cell counts as its distance to the nearest wall, and the route keeps as clear as it can.
        radius: The shortest route that a robot of this radius fits through, in map units or else in cells.
        step_time: Each step takes this long, and the route may wait.
        route: The fewest steps, or along the valley floor.
        engine: The method. All give the same time.

    In three dimensions, the ends are one cell each, and the rules are `neighbors`, `maximin` and `wrap`.

    >>> answer = solve([[0, 2], [1, 3]], goal=(1, 0))
    >>> answer.time, answer.bottleneck, answer.path.tolist()
    (1, (1, 0), [[0, 0], [1, 0]])
    >>> solve([[[0, 9, 1]]], wrap=(False, False, True)).time
    1
    """
    if radius is not None and good_enough is not None:
        raise ValueError("radius is the good_enough value of clearance, so give only one of them")
    radius, clearance = number(radius, "radius"), bool(clearance) or radius is not None
    if radius is not None and not 0 <= radius < np.inf:
        raise ValueError(f"radius must be finite and not negative, not {radius!r}")
    if clearance and maximin is not None and not maximin:
        raise ValueError("clearance and radius are always maximin")
    cells = grid_of(grid)
    dimensions = len(cells.shape)
    rules = Rules(
        neighbors_for(cells, neighbors, clearance),
        wrap_for(cells, wrap),
        None if maximin is None else bool(maximin),
        places_for(cells, (0,) * dimensions if start is None else start, "start"),
        places_for(cells, (-1,) * dimensions if goal is None else goal, "goal"),
        number(good_enough, "good_enough") if radius is None else radius,
        clearance,
        number(step_time, "step_time"),
        str(route),
        str(engine),
    )
    fields = _native.solve(cells, rules) if dimensions == 2 else _solve_by_tree(cells, rules)
    if fields is None:
        return None
    fields["bottleneck"] = tuple(map(int, np.unravel_index(fields["bottleneck"], cells.shape)))
    fields["path"] = np.column_stack(np.unravel_index(fields["path"].astype(np.intp), cells.shape))
    return Answer(**fields)


def _solve_by_tree(grid: Grid, rules: Rules) -> dict[str, Any] | None:
    plain, ends = Rules(rules.neighbors, rules.wrap, rules.maximin), rules.starts + rules.goals
    if replace(rules, starts=[], goals=[]) != plain or len(ends) != 2 or any(isinstance(end, str) for end in ends):
        raise ValueError("in three dimensions, solve takes one start cell, one goal cell, neighbors, maximin and wrap")
    start, goal = flat_indices(ends, grid.shape, "the ends").tolist()
    return _native.Tree(grid, plain).route(start, goal)
