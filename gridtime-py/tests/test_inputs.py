import os
import subprocess
import sys
import threading
import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

import gridtime

PIT = np.array([[9, 7, 9, 9], [8, 1, 3, 9], [9, 9, 9, 9]])
FILLED = np.array([[9, 7, 9, 9], [8, 7, 7, 9], [9, 9, 9, 9]])


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "u4", "i4", ">u8", "i8", "q", "f2", "f4", ">f4", "f8", "g"])
@pytest.mark.parametrize(
    "lay_out",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        lambda grid: grid.repeat(2, axis=1)[:, ::2],
        lambda grid: grid[::-1].copy()[::-1],
        lambda grid: np.frombuffer(b" " + grid.tobytes(), grid.dtype, offset=1).reshape(grid.shape),
    ],
)
def test_any_real_dtype_and_layout_gives_the_same_answer_and_is_left_alone(dtype, lay_out):
    grid = lay_out(PIT.astype(dtype))
    filled = gridtime.fill(grid)
    assert filled.dtype == grid.dtype
    assert_array_equal(filled, FILLED)
    assert gridtime.solve(grid, (1, 1), (0, 1)).time == gridtime.Tree(grid[None]).times((0, 1, 1), (0, 0, 1)) == 7
    assert_array_equal(grid, PIT)


def test_booleans_and_lists_with_none_are_grids():
    assert_array_equal(gridtime.fill(PIT > 5), np.ones(PIT.shape, bool), strict=True)
    assert gridtime.solve([[0, None], [2.5, 1]]).time == 2.5


def test_a_plain_array_is_not_copied():
    grid = np.zeros((1000, 1000), np.float32)
    grid[500, 400] = np.nan
    grid.flags.writeable = False
    tracemalloc.start()
    gridtime.solve(grid)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < grid.nbytes / 10


def test_a_tree_outlives_changes_to_its_grid():
    grid = PIT.copy()
    tree = gridtime.Tree(grid)
    grid[:] = 0
    assert tree.times((1, 1), (1, 0)) == 8


def test_a_masked_array_stays_masked_and_its_holes_are_dams():
    grid = np.ma.masked_equal([[-1, 9, 9, 9, 9], [-1, 2, 9, 3, 9], [9, 9, 9, -1, 9], [9, 9, 9, 9, 9]], -1)
    filled = gridtime.fill(grid, 4)
    assert filled.tolist() == [[None, 9, 9, 9, 9], [None, 2, 9, 9, 9], [9, 9, 9, None, 9], [9, 9, 9, 9, 9]]
    assert (filled.fill_value, filled.data[0, 0]) == (-1, -1)


@pytest.mark.parametrize("hold", [da.from_array, list, lambda grid: pd.DataFrame(grid).convert_dtypes()])
def test_a_mask_is_kept_in_whatever_holds_it(hold):
    grid = hold(np.ma.masked_equal([[1, -9, 1], [2, 5, 2]], -9))
    assert gridtime.solve(grid).time == gridtime.Tree(grid).times((0, 0), (0, 2)) == 5


def test_wide_integers_stay_exact_beside_none():
    assert gridtime.solve([[2**60 + 1, None], [2**60 + 3, 2**60]]).time == 2**60 + 3
    assert gridtime.solve(pd.DataFrame([[1, pd.NA], [2, 3]])).time == 3


def test_numbers_and_indices_are_taken_as_numpy_and_pandas_give_them():
    assert gridtime.solve(PIT, (np.uint64(1), 1), (1.0, 2.0), good_enough=xr.DataArray(PIT).mean()).time == PIT.mean()


def raster(cells, **attrs):
    coords = {"band": [1], "y": [25.0, 15.0, 5.0], "x": [105.0, 115.0, 125.0, 135.0]}
    return xr.DataArray(cells[None], coords, name="height", attrs=attrs)


@pytest.mark.parametrize(
    ("dtype", "attrs"),
    [
        ("i2", {"_FillValue": -9999, "missing_value": 10**30}),
        ("f4", {"missing_value": [1e30, -9999.0001]}),
        ("i4", {"nodata": -9999.0}),
        ("i4", {"nodata": "-9999", "missing_value": "N/A"}),
    ],
)
def test_a_data_array_keeps_its_labels_and_its_no_data_is_a_wall(dtype, attrs):
    pit, filled = (raster(cells.astype(dtype), **attrs) for cells in (PIT, FILLED))
    xr.testing.assert_identical(gridtime.fill(pit), filled)
    pit[0, 1, 0] = filled[0, 1, 0] = -9999
    filled[0, 1, 1:3] = [1, 3]
    xr.testing.assert_identical(gridtime.fill(pit), filled)
    assert len(gridtime.solve(pit, (0, 0), (2, 0), neighbors=4).path) == 5


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("declared", [-3.40282e38, -3.402824e38, 1e20])
def test_no_data_that_was_rounded_is_a_wall(dtype, declared):
    cells = np.array([[0, max(declared, float(np.finfo("f4").min)), 0]], "f4")
    cells[cells < 0] = np.finfo("f4").min
    assert gridtime.solve(xr.DataArray(cells.astype(dtype), attrs={"nodata": declared})) is None


@pytest.mark.parametrize("declared", [-1, 255])
def test_bytes_that_are_declared_unsigned_are(declared):
    cells = (20 * PIT).astype("i1")
    cells[2, 3] = -1
    grid = raster(cells, _Unsigned="true", _FillValue=declared, scale_factor=np.array([2.0]))
    assert gridtime.solve(grid, (1, 1), (0, 1)).time == 280
    assert gridtime.solve(grid, (1, 1), "walls", neighbors=4).time == 360
    assert_array_equal(gridtime.fill(grid, 4)[0, 1], (20 * FILLED[1]).astype("i1"), strict=True)


def test_coordinates_bring_eight_neighbors_and_map_units():
    assert [len(gridtime.solve(grid, (1, 0), (0, 1)).path) for grid in (raster(PIT), PIT)] == [2, 3]
    table = gridtime.Tree(raster(PIT), drains="edge").minima()
    assert [table[name][0] for name in ("x", "y", "pass_y", "area", "volume")] == [115, 15, 25, 200, 1000]


@pytest.mark.parametrize("order", [("lat", "lon"), ("lon", "lat")])
def test_areas_in_degrees_are_on_the_ground(order):
    grid = xr.DataArray(PIT, {"lat": [60.01, 60, 59.99], "lon": [0, 0.01, 0.02, 0.03]}).transpose(*order)
    assert gridtime.Tree(grid, drains="edge").minima()["area"][0] == pytest.approx(2 * 1114.1 * 558.0, rel=1e-3)


@pytest.mark.parametrize(("step", "time"), [(90, 1), (120, 1), (60, 9)])
def test_a_longitude_that_goes_round_the_globe_wraps(step, time):
    grid = xr.DataArray([[0, 9, 1, 0]], {"lat": [0], "lon": np.arange(4) * step})
    assert (gridtime.solve(grid, goal=(0, 2)).time, gridtime.solve(grid, goal=(0, 2), wrap=False).time) == (time, 9)


@pytest.mark.parametrize(
    "coords",
    [
        {"x": [0, 90, 180, 270], "spatial_ref": ((), 0, {"crs_wkt": 'GEOGCS["WGS 84"]'})},
        {"x": ("x", [0, 90, 180, 270], {"units": "degree_E"})},
        {"x": ("x", [0, 90, -180, -90], {"units": "degrees_east"})},
    ],
)
def test_a_longitude_is_known_by_any_of_its_signs(coords):
    assert gridtime.solve(xr.DataArray([[0, 9, 1, 0]], coords, ("y", "x")), goal=(0, 2)).time == 1


def test_a_section_along_a_longitude_is_no_map():
    grid = xr.DataArray(PIT, {"depth": [0, 1000, 2000], "lon": [0, 1, 2, 3]})
    assert gridtime.Tree(grid, drains="edge").minima()["area"][0] == 2000


def test_coordinates_of_two_dimensions_bring_eight_neighbors_too():
    grid = xr.DataArray(PIT, {"lon": (("j", "i"), PIT)}, ("j", "i"))
    assert len(gridtime.solve(grid, (1, 0), (0, 1)).path) == 2


def test_clearance_finds_no_way_through_a_diagonal_wall():
    grid = xr.DataArray(np.where(np.eye(4)[::-1], np.nan, 0), {"y": range(4), "x": range(4)})
    assert gridtime.solve(grid, clearance=True) is None


def test_a_scale_that_was_not_applied_yet_is():
    assert gridtime.solve(raster(PIT, scale_factor=0.5, add_offset=100), (1, 1), (0, 1)).time == 103.5


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: gridtime.solve([[1, 2], [3]]), ValueError, "same length"),
        (lambda: gridtime.solve([1, 2]), ValueError, r"shape \(2,\)"),
        (lambda: gridtime.solve(np.zeros((0, 3))), ValueError, r"shape \(0, 3\)"),
        (lambda: gridtime.fill(np.zeros((0, 3))), ValueError, "no cells"),
        (lambda: gridtime.fill(np.zeros((2, 2, 2))), ValueError, "two dimensions"),
        (lambda: gridtime.fill(np.zeros((1, 70_000))), ValueError, "65535"),
        (lambda: gridtime.fill(np.broadcast_to(0.0, (60_000, 60_000))), ValueError, "Dask"),
        (lambda: gridtime.solve(PIT * 1j), TypeError, "real numbers"),
        (lambda: gridtime.fill("dem.tif"), TypeError, "real numbers"),
        (lambda: gridtime.fill(raster(PIT).to_dataset()), TypeError, "variables: height"),
        (lambda: gridtime.fill(raster(PIT, scale_factor=-1)), ValueError, "mask_and_scale"),
        (lambda: gridtime.solve(raster(PIT, scale_factor="1/10")), ValueError, "scale_factor must be a number"),
        (lambda: gridtime.solve(raster(PIT, add_offset=[0, 5])), ValueError, "add_offset must be a number"),
        (lambda: gridtime.fill(PIT, 6), ValueError, "neighbors must be 4 or 8"),
        (lambda: gridtime.solve(PIT, neighbors=26), ValueError, "neighbors must be one of"),
        (lambda: gridtime.solve(PIT, (3, 0)), ValueError, r"start \(3, 0\) is outside"),
        (lambda: gridtime.solve(PIT, (0.5, 0)), TypeError, "whole indices"),
        (lambda: gridtime.solve(PIT, goal=(0, 0, 0)), ValueError, "2 indices"),
        (lambda: gridtime.solve(PIT, goal=[]), ValueError, "goal names no cell"),
        (lambda: gridtime.solve(PIT, "rim"), ValueError, "'edge'"),
        (lambda: gridtime.solve([[[0, np.nan]]]), ValueError, r"goal \(0, 0, 1\) is on a wall"),
        (lambda: gridtime.solve(PIT[None], route="lowest"), ValueError, "three dimensions"),
        (lambda: gridtime.solve(PIT, wrap=(0, 1)), ValueError, "wrap must be a bool"),
        (lambda: gridtime.solve(PIT, engine="fast"), ValueError, "engine: expected one of"),
        (lambda: gridtime.solve(PIT, good_enough="3"), TypeError, "good_enough must be a number"),
        (lambda: gridtime.solve(PIT, good_enough=10**400), ValueError, "good_enough is too large"),
        (lambda: gridtime.solve(PIT, radius=-1), ValueError, "radius"),
        (lambda: gridtime.solve(PIT, radius=1, maximin=False), ValueError, "maximin"),
        (lambda: gridtime.solve(PIT, step_time=1, maximin=True), ValueError, "maximin"),
        (lambda: gridtime.Tree(PIT).times([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "2 starts"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause) as caught:
        call()
    assert "--" not in str(caught.value)


def test_other_threads_run_while_it_works():
    grid, others = np.random.default_rng(1).random((700, 700)), []
    is_working, interval = threading.Event(), sys.getswitchinterval()
    other = threading.Thread(target=lambda: is_working.wait() and others.append("ran"))
    other.start()
    # Python itself will now not switch threads.
    sys.setswitchinterval(1000)
    try:
        is_working.set()
        gridtime.fill(grid)
        assert others == ["ran"]
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
@pytest.mark.parametrize("spare_megabytes", [10, 50])
@pytest.mark.parametrize(
    "call", ["fill(grid)", "Tree(grid)", "Tree(grid[None])", "solve(grid)", "solve(grid, radius=1)"]
)
def test_memory_that_cannot_be_had_is_a_memory_error(call, spare_megabytes):
    script = f"""
import gridtime, numpy, resource
grid = numpy.zeros((16_000, 16_000), "i8")
# This starts the threads. glibc aborts in one that is only starting when the memory runs out.
gridtime.Tree(grid[:600, :600])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {spare_megabytes} * 2**20,) * 2)
gridtime.{call}
"""
    # Otherwise the allocator reserves a gigabyte on import, before the limit is set.
    env = {**os.environ, "MIMALLOC_ARENA_RESERVE": "0"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and done.stderr.splitlines()[-1].startswith("MemoryError")
