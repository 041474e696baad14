#!/usr/bin/env python3
"""Times the Python module's fill beside TopoToolbox's in one run: in memory, and on a local Dask cluster.

    pip install ./gridtime-py "dask[array,distributed]" topotoolbox zarr
    gridtime/benches/python.py [--side 24576]

The cluster's grid is the rough relief, mirrored out to the side. It is read from Zarr and written to Zarr, uncompressed.
"""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from peers import Grid, check_equal, fractal, milliseconds, peer

SIDE = 3072
CHUNK = 2048


def in_memory(name: str, relief: Grid) -> float:
    """Prints a row, and gives TopoToolbox's nanoseconds a cell."""
    dem = peer("topotoolbox").GridObject()
    dem.z, dem.cellsize = np.asfortranarray(relief), 30.0
    fill = partial(peer("gridtime").fill, relief)
    check_equal(name, fill(), dem.fillsinks().z)
    ours, theirs = (milliseconds(work) * 1e6 / relief.size for work in (fill, dem.fillsinks))
    print(f"| {name} {SIDE}x{SIDE}, in memory | {ours:.1f} ns | {theirs:.0f} ns | {theirs / ours:.1f}x |")
    return theirs


def peak_megabytes() -> int:
    """From Linux's own record, since `getrusage` counts what the parent held when it started the worker."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def on_cluster(relief: Grid, side: int, theirs: float) -> None:
    gridtime, da, zarr = peer("gridtime"), peer("dask.array"), peer("zarr")
    mirrored = np.pad(np.arange(SIDE), (0, side - SIDE), "symmetric")
    with tempfile.TemporaryDirectory() as folder:
        source, target = (
            zarr.create_array(
                f"{folder}/{name}", shape=(side, side), chunks=(CHUNK, CHUNK), dtype="f4", compressors=None
            )
            for name in ("dem", "filled")
        )
        for top in range(0, side, CHUNK):
            source[top : top + CHUNK] = relief[mirrored[top : top + CHUNK]][:, mirrored]
        cluster = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "1GB", "dashboard_address": None}
        with peer("distributed").Client(**cluster) as client:
            began = time.perf_counter()
            gridtime.fill(da.from_zarr(source)).store(target, lock=False)
            ours = (time.perf_counter() - began) * 1e9 / side**2
            peaks = sorted(client.run(peak_megabytes).values())
        if side <= 2**14:
            check_equal("the cluster", target[:], gridtime.fill(source[:]))
    print(f"| Rough {side}x{side}, on the cluster | {ours:.1f} ns | {theirs:.0f} ns | {theirs / ours:.1f}x |")
    print(f"\nThe workers' peak memory: {peaks} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--side", type=int, default=8 * SIDE, help="up to 16384, the cluster's result is checked too")
    side = parser.parse_args().side
    print("| Relief | gridtime, a cell | TopoToolbox in memory | Speed-up |\n|---|--:|--:|--:|")
    in_memory("Smooth", fractal(SIDE, 2.5))
    rough = fractal(SIDE, 1.2)
    on_cluster(rough, side, in_memory("Rough", rough))


if __name__ == "__main__":
    main()
