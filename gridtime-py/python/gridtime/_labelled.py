"""What an `xarray.DataArray` says about its cells."""

from __future__ import annotations

import sys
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


def no_data_of(grid: DataArray) -> tuple[Any, ...]:
    """The declared values that a cell could hold, in the cells' dtype."""
    declared = [value for name in NO_DATA_NAMES for value in np.ravel(grid.attrs.get(name, ())) if value is not None]
    with np.errstate(all="ignore"):
        cast = [np.asarray(value).astype(grid.dtype)[()] for value in declared]
    # A float is often declared in more digits than the cells have.
    return tuple(
        own for own, value in zip(cast, declared) if own == value or (grid.dtype.kind == "f" and np.isfinite(own))
    )


def packing_of(grid: DataArray) -> tuple[float, float]:
    """The scale and offset that have yet to be applied to the cells."""
    return float(grid.attrs.get("scale_factor", 1)), float(grid.attrs.get("add_offset", 0))


def axes_of(grid: DataArray) -> dict[str, Array | None]:
    return {str(dim): grid[dim].to_numpy() if dim in grid.coords else None for dim in grid.dims}


def transform_of(grid: DataArray) -> tuple[float, ...] | None:
    """GDAL's six numbers, if the grid has two axes with evenly spaced coordinates."""
    spacings = [spacing for axis in axes_of(grid).values() if (spacing := _spacing(axis))]
    if not len(spacings) == grid.ndim == 2:
        return None
    (top, per_row), (left, per_col) = spacings
    if _is_longitude(grid[grid.dims[0]]) or str(grid.dims[0]).lower() == "x":
        return (top, 0, per_row, left, per_col, 0)
    return (left, per_col, 0, top, 0, per_row)


def coordinate_system_of(grid: DataArray) -> str | None:
    for coordinate in grid.coords.values():
        if "crs_wkt" in coordinate.attrs:
            return str(coordinate.attrs["crs_wkt"])
    return "EPSG:4326" if any(_is_longitude(grid[dim]) for dim in grid.dims) else None


def round_the_globe(grid: DataArray) -> tuple[bool, ...]:
    """For each axis, whether it has 360 degrees of longitude, with or without its first one repeated."""

    def is_round(axis: DataArray) -> bool:
        spacing = _spacing(axis.to_numpy()) if _is_longitude(axis) else None
        return spacing is not None and round(360 / abs(spacing[1])) in (len(axis), len(axis) - 1)

    return tuple(dim in grid.coords and is_round(grid[dim]) for dim in grid.dims)


def _is_longitude(axis: DataArray) -> bool:
    return str(axis.name).lower() in ("lon", "long", "longitude") or axis.attrs.get("units") == "degrees_east"


def _spacing(centers: Array | None) -> tuple[float, float] | None:
    """The outer edge of the first cell, and the step. Coordinates in `float32` are a little uneven."""
    if centers is None or centers.dtype.kind not in "iuf" or len(centers) < 2:
        return None
    even, step = np.linspace(float(centers[0]), float(centers[-1]), len(centers), retstep=True)
    return (float(even[0] - step / 2), float(step)) if np.abs(centers - even).max() < 0.15 * abs(step) else None
