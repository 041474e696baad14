"""A Dask graph that goes over an array several times, and reads it anew each time.

Dask keeps a chunk until the last task that needs it has run, which for two passes means keeping the whole array. So each
pass gets its own copy of the tasks that make the chunks, held back until the pass before is done. That is what
`dask.graph_manipulation.bind` is for, but it leaves dangling keys in arrays that were sliced or rechunked.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import getitem
from typing import Any

import dask.array as da
import numpy as np
from dask._task_spec import convert_legacy_graph
from dask.base import optimize, tokenize
from dask.task_spec import DataNode, List, Task, TaskRef


class Passes:
    """Each pass calls a function with a chunk, and with that chunk's share of every `joined` pass before."""

    def __init__(self, grid: da.Array, *parameters: object) -> None:
        self._grid: da.Array = optimize(grid)[0]
        self._token = tokenize(grid, parameters)
        source = dict(self._grid.dask)
        # Data that is in memory already, here or on a cluster, serves all passes.
        self._reads = {
            key: node for key, node in convert_legacy_graph(source).items() if not isinstance(node, DataNode)
        }
        self._graph: dict[Any, Any] = {key: value for key, value in source.items() if key not in self._reads}
        self._joins: list[str] = []

    def joined(self, name: str, reduce: Callable[..., object], join: Callable[..., object]) -> None:
        """`join` takes all results in row-major order, and gives a list with each chunk's share."""
        results, joined = self._each_chunk(f"{name}-{self._token}", reduce), f"join-{name}-{self._token}"
        self._add(joined, join, List(*map(TaskRef, results)))
        self._add(f"done-{joined}", bool, TaskRef(joined))
        for index, block in enumerate(np.ndindex(self._grid.numblocks)):
            self._add((f"share-{joined}", *block), getitem, TaskRef(joined), index)
        self._joins.append(joined)

    def mapped(self, name: str, work: Callable[..., object]) -> da.Array:
        """The last pass, whose results are the chunks of an array like the grid."""
        self._each_chunk(f"{name}-{self._token}", work)
        return da.Array(self._graph, f"{name}-{self._token}", self._grid.chunks, meta=self._grid)

    def _each_chunk(self, name: str, work: Callable[..., object]) -> list[Any]:
        copies: dict[Any, Any] = {key: _prefixed(f"for-{name}", key) for key in self._reads}
        for key, node in self._reads.items():
            is_root = node.dependencies.isdisjoint(copies)
            earlier = [TaskRef(f"done-{join}") for join in self._joins[-1:] if is_root]
            self._add(copies[key], _first, node.substitute(copies), *earlier)
        keys = [(name, *block) for block in np.ndindex(self._grid.numblocks)]
        for key in keys:
            chunk = (self._grid.name, *key[1:])
            shares = [TaskRef((f"share-{join}", *key[1:])) for join in self._joins]
            self._add(key, work, TaskRef(copies.get(chunk, chunk)), *shares)
        return keys

    def _add(self, key: Any, work: Callable[..., object], *arguments: object) -> None:
        self._graph[key] = Task(key, work, *arguments)


def _prefixed(prefix: str, key: Any) -> Any:
    return (f"{prefix}-{key[0]}", *key[1:]) if isinstance(key, tuple) else f"{prefix}-{key}"


def _first(value: object, *_: object) -> object:
    return value
