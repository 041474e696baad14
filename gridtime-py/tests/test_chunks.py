import dask
import dask.array as da
import numpy as np
import oracle
import pytest
import xarray as xr
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal

import gridtime


def random_chunks(rng, shape):
    """Some are one cell wide, and some empty."""
    cuts = (np.sort(rng.integers(0, length + 1, rng.integers(0, 4))) for length in shape)
    return tuple(tuple(np.diff([0, *at, length]).tolist()) for at, length in zip(cuts, shape))


@pytest.mark.parametrize("neighbors", [4, 8])
def test_any_chunking_gives_the_fill_in_memory(rng, neighbors):
    grid = oracle.random_grid(rng, longest=30)
    if rng.random() < 0.4:
        grid = np.ma.MaskedArray(np.nan_to_num(grid).astype(rng.choice(["i1", "u8"])), np.isnan(grid))
    chunked = gridtime.fill(da.from_array(grid, random_chunks(rng, grid.shape)), neighbors).compute()
    whole = gridtime.fill(grid, neighbors)
    assert_array_equal(np.ma.getdata(chunked), np.ma.getdata(whole), strict=True)
    assert_array_equal(np.ma.getmaskarray(chunked), np.ma.getmaskarray(whole))


def test_a_data_array_stays_lazy_and_its_sea_reaches_in_through_other_chunks():
    cells = np.full((1, 9, 9), 9, np.int16)
    cells[0, 4, :6], cells[0, 4, 6], cells[0, 7, 6:8] = -1, 2, (-1, 2)
    grid = xr.DataArray(cells, {"band": [1], "y": range(9), "x": range(9)}, attrs={"_FillValue": -1})
    with dask.config.set(scheduler=lambda *_, **__: pytest.fail("it computed")):
        filled = gridtime.fill(grid.chunk(3))
    assert filled.chunks == grid.chunk(3).chunks
    assert (filled[0, 4, 6], filled[0, 7, 7]) == (2, 9)
    xr.testing.assert_identical(filled.compute(), gridtime.fill(grid))


def test_each_pass_reads_the_chunks_again_once_the_pass_before_is_done():
    reads = []

    def read(block_id):
        reads.append(block_id)
        return np.ones((5, 5))

    grid = da.map_blocks(read, chunks=((5,) * 3,) * 2, meta=np.ones((0, 0)))
    filled = gridtime.fill(grid)
    roots = [key for key, dependencies in dask.core.get_deps(dict(filled.dask))[0].items() if not dependencies]
    assert len(roots) == 9
    filled.compute(scheduler="sync")
    assert [sorted(reads[at : at + 9]) for at in range(0, len(reads), 9)] == [list(np.ndindex(3, 3))] * 3


def test_a_grid_that_is_computed_from_all_of_another_is_filled_too():
    noise = da.random.default_rng(1).random((30, 40), chunks=9)
    grid = (noise - noise.mean())[::-1, 3:].T.rechunk(11)
    assert_array_equal((gridtime.fill(grid) - grid).compute(), gridtime.fill(grid.compute()) - grid.compute())


def test_a_cluster_gives_the_same_fill():
    grid = np.random.default_rng(1).random((150, 130), np.float32)
    grid[grid < 0.3] = np.nan
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster):
        chunked = da.from_array(grid, 40)
        for source in (chunked, (chunked * 1).persist()):
            assert_array_equal(gridtime.fill(source).compute(), gridtime.fill(grid), strict=True)
