"""The keywords of a question, checked and put as the library takes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from ._cells import Array
from ._grid import Grid, open_cells

Name: TypeAlias = Literal["edge", "outside", "walls", "lower", "higher"]
End: TypeAlias = Sequence[int] | Name | Sequence[Sequence[int] | Name] | Array
Neighbors: TypeAlias = int | Literal["8-strict"] | None
Wrap: TypeAlias = bool | Sequence[bool] | Literal["rows", "cols", "both", "none"] | None

WRAP_NAMES = {"rows": (True, False), "cols": (False, True), "both": (True, True), "none": (False, False)}


@dataclass(frozen=True)
class Rules:
    neighbors: str
    wrap: list[bool]
    maximin: bool | None
    starts: list[tuple[int, ...] | str] = field(default_factory=list)
    goals: list[tuple[int, ...] | str] = field(default_factory=list)
    good_enough: float | None = None
    clearance: bool = False
    step_time: float | None = None
    route: str = "shortest"
    engine: str = "auto"


def neighbors_for(grid: Grid, neighbors: Neighbors, clearance: bool = False) -> str:
    choices = (6, 26) if len(grid.shape) == 3 else (4, 8, "8-strict")
    diagonal = "8-strict" if clearance else 8
    default = diagonal if grid.has_coordinates and len(grid.shape) == 2 else choices[0]
    name = str(default if neighbors is None else neighbors)
    if name not in map(str, choices):
        raise ValueError(f"in {len(grid.shape)} dimensions, neighbors must be one of {choices}, not {neighbors!r}")
    return name


def wrap_for(grid: Grid, wrap: Wrap) -> list[bool]:
    wrap = grid.wrap if wrap is None else wrap
    flags = np.asarray(WRAP_NAMES.get(wrap, wrap) if isinstance(wrap, str) else wrap)
    if flags.dtype != bool or flags.shape not in ((), (len(grid.shape),)):
        raise ValueError(f"wrap must be a bool, or one for each of the {len(grid.shape)} axes, not {wrap!r}")
    return list(np.broadcast_to(flags, len(grid.shape)).tolist())


def places_for(grid: Grid, end: End, keyword: str) -> list[tuple[int, ...] | str]:
    items = [end] if isinstance(end, str) else end
    names = [item for item in items if isinstance(item, str)] if isinstance(items, Sequence) else []
    for name in names:
        if name not in get_args(Name):
            raise ValueError(f"{keyword} must be an index tuple or one of {get_args(Name)}, not {name!r}")
    cells = [item for item in items if not isinstance(item, str)] if names else items
    places: list[tuple[int, ...] | str] = [*open_cells(cells, grid, keyword), *names]
    if not places:
        raise ValueError(f"{keyword} names no cell")
    return places


def number(value: Any, keyword: str) -> float | None:
    """As Python's own number. A mean or a maximum may come as an array with no dimensions."""
    if value is None:
        return None
    value = np.asarray(value).item() if getattr(value, "ndim", None) == 0 else value
    if not isinstance(value, Real):
        raise TypeError(f"{keyword} must be a number, not {value!r}")
    try:
        nearest = float(value)
    except OverflowError as error:
        raise ValueError(f"{keyword} is too large for a float") from error
    if np.isnan(nearest):
        raise ValueError(f"{keyword} must not be NaN")
    return value if isinstance(value, int) else nearest
