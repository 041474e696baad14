"""What an `xarray.DataArray` says about its cells."""

from __future__ import annotations

import re
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from ._cells import Array

if TYPE_CHECKING:
    from xarray import DataArray

# CF's two names, and rasterio's.
NO_DATA_NAMES = ("_FillValue", "missing_value", "nodata", "nodatavals")


def is_labelled(grid: object) -> TypeGuard[DataArray]:
    """Whoever has a DataArray has imported xarray, so this need not."""
    xarray = sys.modules.get("xarray")
    if xarray and isinstance(grid, xarray.Dataset):
        raise TypeError(f"a Dataset is no grid; pass one of its variables: {', '.join(map(str, grid))}")
    return xarray is not None and isinstance(grid, xarray.DataArray)


def squeezed(grid: DataArray) -> DataArray:
    """Without the axes of length 1 beyond two, such as a GeoTIFF's band."""
    single = [dim for dim, length in grid.sizes.items() if length == 1]
    return grid.squeeze(single[: max(grid.ndim - 2, 0)])


def data_of(grid: DataArray) -> Any:
    """The stored numbers, lazy if they were. NetCDF 3 has no unsigned types, and marks such cells instead."""
    return grid.data.astype(_stored_type(grid), copy=False)


def no_data_of(grid: DataArray) -> tuple[Any, ...]:
    """The declared values that a cell could hold, in the dtype of `data_of`."""
    declared, dtype = [value for name in NO_DATA_NAMES for value in _numbers(grid, name)], _stored_type(grid)
    if dtype.kind == "f":
        # The extremes are often rounded to just beyond the type.
        most = float(np.finfo(dtype).max)
        held = (value for value in declared if abs(value) / most < 1 + 1e-5 or abs(value) == np.inf)
        return tuple(dtype.type(value if abs(value) == np.inf else min(max(value, -most), most)) for value in held)
    least, most = (0, 1) if dtype.kind == "b" else (np.iinfo(grid.dtype).min, np.iinfo(dtype).max)
    whole = (int(value) for value in declared if least <= value <= most and value == int(value))
    return tuple(np.array(value).astype(dtype)[()] for value in whole)


def packing_of(grid: DataArray) -> tuple[float, float]:
    """The scale and offset that have yet to be applied to the cells."""

    def declared(attribute: str, default: float) -> float:
        numbers = set(_numbers(grid, attribute))
        if len(numbers) != 1 and grid.attrs.get(attribute) is not None:
            raise ValueError(f"{attribute} must be a number, not {grid.attrs[attribute]!r}")
        return next(iter(numbers), default)

    return declared("scale_factor", 1), declared("add_offset", 0)


def axes_of(grid: DataArray) -> dict[str, Array | None]:
    return {str(dim): grid[dim].to_numpy() if dim in grid.coords else None for dim in grid.dims}


def transform_of(grid: DataArray) -> tuple[float, ...] | None:
    """GDAL's six numbers, if the grid has two axes with evenly spaced coordinates."""
    spacings = [spacing for dim in grid.dims if (spacing := _spacing(grid, dim))]
    if not len(spacings) == grid.ndim == 2:
        return None
    (top, per_row), (left, per_col) = spacings
    if _is_longitude(grid[grid.dims[0]]) or str(grid.dims[0]).lower() == "x":
        return (top, 0, per_row, left, per_col, 0)
    return (left, per_col, 0, top, 0, per_row)


def coordinate_system_of(grid: DataArray) -> str | None:
    axes = [grid[dim] for dim in grid.dims]
    return _wkt(grid) or ("EPSG:4326" if any(map(_is_longitude, axes)) and any(map(_is_latitude, axes)) else None)


def round_the_globe(grid: DataArray) -> tuple[bool, ...]:
    """For each axis, whether it has 360 degrees of longitude, with or without its first one repeated."""

    def is_round(dim: Hashable) -> bool:
        spacing = _spacing(grid, dim) if _is_longitude(grid[dim]) else None
        return spacing is not None and round(360 / abs(spacing[1])) in (grid.sizes[dim], grid.sizes[dim] - 1)

    return tuple(map(is_round, grid.dims))


def _stored_type(grid: DataArray) -> np.dtype[Any]:
    is_unsigned = grid.dtype.kind == "i" and str(grid.attrs.get("_Unsigned")).lower() == "true"
    return np.dtype(f"u{grid.dtype.itemsize}" if is_unsigned else grid.dtype)


def _numbers(grid: DataArray, attribute: str) -> Iterator[float]:
    """An attribute may be a number, a list or text."""
    for value in np.asarray(grid.attrs.get(attribute, ()), dtype=object).flat:
        with suppress(TypeError, ValueError):
            yield int(value) if isinstance(value, Integral) else float(value)


def _wkt(array: DataArray) -> str:
    return next((str(each.attrs["crs_wkt"]) for each in array.coords.values() if "crs_wkt" in each.attrs), "")


def _is_longitude(axis: DataArray) -> bool:
    name, units = str(axis.name).lower(), str(axis.attrs.get("units"))
    is_geographic_x = name == "x" and _wkt(axis).upper().startswith("GEOGC")
    return name in ("lon", "long", "longitude") or is_geographic_x or bool(re.fullmatch("degrees?_?(east|E)", units))


def _is_latitude(axis: DataArray) -> bool:
    name, units = str(axis.name).lower(), str(axis.attrs.get("units"))
    return name in ("lat", "latitude", "y") or bool(re.fullmatch("degrees?_?(north|N)", units))


def _spacing(grid: DataArray, dim: Hashable) -> tuple[float, float] | None:
    """The outer edge of the first cell, and the step. Coordinates in `float32` are a little uneven."""
    centers = grid[dim].to_numpy()
    if dim not in grid.coords or centers.dtype.kind not in "iuf" or len(centers) < 2:
        return None
    if _is_longitude(grid[dim]):
        centers = np.unwrap(centers.astype(np.float64), period=360)
    even, step = np.linspace(float(centers[0]), float(centers[-1]), len(centers), retstep=True)
    return (float(even[0] - step / 2), float(step)) if np.abs(centers - even).max() < 0.15 * abs(step) else None
