#!/usr/bin/env python3
"""Times gridtime beside its Python peers in one run, checks that they agree, and prints the ratios.

    pip install cripser higra numpy pandas rasterio topotoolbox
    gridtime/benches/peers.py [files] [fill] [basins] [minima] [pairs] [--terrain jacksboro.npy]

The two sides take turns, and each keeps its best time. Files are read from the page cache.
"""

import argparse
import importlib
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]
Timer = Callable[[], float]

TURNS = 5
# As many as the benchmark's modes make.
RUNS = 3
PAIRS = 500


def peer(name: str) -> Any:
    """Most peers have no type stubs, and each is needed for one comparison only."""
    return importlib.import_module(name)


@dataclass
class Gridtime:
    command: str
    benchmark: str

    @staticmethod
    def build() -> "Gridtime":
        cargo = "cargo build --release -p gridtime --bin gridtime --bench formats --message-format json"
        messages = map(json.loads, output_of(*cargo.split(), folder=Path(__file__).parent).splitlines())
        built = {each["target"]["name"]: each["executable"] for each in messages if each.get("executable")}
        return Gridtime(built["gridtime"], built["formats"])

    def library(self, *mode: str | Path) -> float:
        """Milliseconds inside the library, with no process to start and no file to write."""
        return float(output_of(self.benchmark, *mode).split()[0])

    def cells(self, file: Path) -> Grid:
        copy = file.with_name("copy.npy")
        output_of(self.command, "convert", file, "-o", copy)
        return np.asarray(np.load(copy))


@dataclass
class Race:
    work: str
    peer: str
    ours: Timer
    theirs: Timer

    def row(self) -> str:
        turns = [(self.ours(), self.theirs()) for _ in range(TURNS)]
        ours, theirs = (min(side) for side in zip(*turns))
        return f"| {self.work} | {self.peer} | {ours:.1f} ms | {theirs:.1f} ms | {theirs / ours:.2f}x |"


def output_of(*words: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done.stdout


def milliseconds(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        kept = work()
        ended = time.perf_counter()
        del kept
        return (ended - began) * 1e3

    return min(once() for _ in range(RUNS))


def check_equal(work: str, ours: Grid, theirs: Grid) -> None:
    if not np.array_equal(ours, theirs):
        raise SystemExit(f"{work}: gridtime and its peer disagree")


def fractal(side: int, smoothness: float) -> Grid:
    """Heights up to 3,000, from noise whose amplitude falls with this power of its frequency."""
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
    frequency[0, 0] = np.inf
    noise = np.fft.rfft2(np.random.default_rng(1).normal(size=(side, side)))
    heights = np.fft.irfft2(noise / frequency**smoothness)
    return np.asarray((heights - heights.min()) / np.ptp(heights) * 3000, np.float32)


def write_tiff(file: Path, grid: Grid, **options: object) -> None:
    rasterio = peer("rasterio")
    rows, cols = grid.shape
    place = rasterio.Affine(30, 0, 500_000, 0, -30, 5_000_000)
    with rasterio.open(
        file, "w", "GTiff", cols, rows, 1, "EPSG:32632", place, grid.dtype, nodata=-9999, **options
    ) as image:
        image.write(grid, 1)


def read_tiff(file: Path) -> Grid:
    with peer("rasterio").open(file) as image:
        return np.asarray(image.read(1))


def read_csv(file: Path, skipped: int = 0) -> Grid:
    return np.asarray(peer("pandas").read_csv(file, header=None, skiprows=skipped))


def files(gridtime: Gridtime, folder: Path, _terrain: Grid | None) -> Iterator[Race]:
    def race(work: str, file: Path, name: str, read: Callable[[Path], Grid]) -> Race:
        check_equal(work, gridtime.cells(file), read(file))
        return Race(work, name, partial(gridtime.library, "read", file), partial(milliseconds, partial(read, file)))

    floats = fractal(4096, 1.8)
    grids = {"f32": floats, "i16": floats.astype(np.int16)}
    for kind, grid in grids.items():
        np.save(folder / "grid.npy", grid)
        yield race(f"Read `.npy`, `{kind}`", folder / "grid.npy", "numpy", np.load)
    packings: list[tuple[str, str, dict[str, object]]] = [
        ("f32", "plain", {}),
        ("i16", "LZW strips", {"compress": "lzw"}),
        ("f32", "LZW tiles", {"compress": "lzw", "tiled": True, "predictor": 3}),
        ("i16", "Deflate strips", {"compress": "deflate", "predictor": 2}),
        ("f32", "Deflate tiles", {"compress": "deflate", "tiled": True, "predictor": 3}),
        ("i16", "ZSTD tiles", {"compress": "zstd", "tiled": True, "predictor": 2}),
    ]
    for kind, packing, options in packings:
        write_tiff(folder / "grid.tif", grids[kind], **options)
        yield race(f"Read TIFF, `{kind}`, {packing}", folder / "grid.tif", "rasterio", read_tiff)
    styles = {"whole numbers": "%.0f", "two decimals": "%.2f", "exponents": "%.9e", "NumPy's default": "%.18e"}
    for kind, style in styles.items():
        np.savetxt(folder / "grid.csv", floats[:2048, :2048], style, ",")
        yield race(f"Read CSV, {kind}", folder / "grid.csv", "pandas", read_csv)
    np.savetxt(folder / "grid.csv", floats[:2048, :2048], "%.9e", ",", newline="\r\n", header="Heights")
    yield race("Read CSV, exponents, CRLF and a comment", folder / "grid.csv", "pandas", partial(read_csv, skipped=1))


def landscapes(terrain: Grid | None, side: int = 3072) -> dict[str, Grid]:
    grids = {} if terrain is None else {"the given terrain": terrain.astype(np.float32)}
    return grids | {"smooth valleys": fractal(side, 2.5), "a rough fractal": fractal(side, 1.2)}


def fill(gridtime: Gridtime, folder: Path, terrain: Grid | None) -> Iterator[Race]:
    file, filled = folder / "grid.npy", folder / "filled.npy"
    for name, grid in landscapes(terrain).items():
        np.save(file, grid)
        theirs = peer("topotoolbox").GridObject()
        theirs.z = grid
        ours = partial(gridtime.library, "fill", file, filled)
        ours()
        check_equal(name, np.load(filled), theirs.fillsinks().z)
        yield Race(f"Fill {name}", "TopoToolbox", ours, partial(milliseconds, theirs.fillsinks))


def basins(gridtime: Gridtime, folder: Path, terrain: Grid | None) -> Iterator[Race]:
    """Both sides are whole commands, which fill from outside and write their result."""
    file = folder / "grid.npy"
    ours = partial(output_of, gridtime.command, "basins", file, "-o", folder / "basins.csv")
    theirs = partial(output_of, gridtime.command, "map", file, "--from", "outside", "-o", folder / "filled.npy")
    for name, grid in landscapes(terrain).items():
        for kind, cell_type in {"f32": np.float32, "i16": np.int16}.items():
            np.save(file, grid.astype(cell_type))
            work = f"`basins` of {name}, `{kind}`"
            yield Race(work, "`map`", partial(milliseconds, ours), partial(milliseconds, theirs))
    output_of(gridtime.command, "generate", "spiral", "--size", "2048x2048", "-o", file)
    yield Race("`basins` of a spiral, `u8`", "`map`", partial(milliseconds, ours), partial(milliseconds, theirs))


def in_order(births: Grid, deaths: Grid) -> Grid:
    """Each minimum's value and the level at which it spills, for those that do."""
    levels = np.column_stack([births, deaths])[deaths < np.finfo(np.float32).max]
    return np.asarray(levels[np.lexsort(levels.T)])


def minima(gridtime: Gridtime, folder: Path, terrain: Grid | None) -> Iterator[Race]:
    """Here gridtime is the whole command, which also reads the file and writes every column."""
    file, table = folder / "grid.npy", folder / "minima.csv"
    ours = partial(output_of, gridtime.command, "minima", file, "--neighbors", "8", "-o", table)
    for name, grid in landscapes(terrain, 2048).items():
        np.save(file, grid)
        theirs = partial(peer("cripser").compute_ph, grid, maxdim=0, filtration="T")
        ours()
        rows, bars = np.genfromtxt(table, delimiter=",", names=True), theirs()
        check_equal(name, in_order(rows["value"], rows["time"]), in_order(bars[:, 1], bars[:, 2]))
        work = f"The {len(rows):,} minima of {name}"
        yield Race(work, "Cubical Ripser", partial(milliseconds, ours), partial(milliseconds, theirs))


def times_from_one_tree(grid: Grid, ends: Grid) -> Grid:
    """A pair's time is the height at which the tree of merging regions joins its two cells."""
    higra = peer("higra")
    graph = higra.get_4_adjacency_graph(grid.shape)
    tree, heights = higra.bpt_canonical(graph, higra.weight_graph(graph, grid, higra.WeightFunction.max))
    starts, goals = (np.ravel_multi_index(tuple(end.T), grid.shape) for end in (ends[:, :2], ends[:, 2:]))
    joined = heights[tree.lowest_common_ancestor(starts, goals)]
    return np.asarray(np.where(starts == goals, grid.flat[starts], joined))


def pairs(gridtime: Gridtime, folder: Path, terrain: Grid | None) -> Iterator[Race]:
    """Here gridtime is the whole command, so it also starts, reads both files and prints."""
    name, grid = ("a fractal", fractal(384, 1.8)) if terrain is None else ("the given terrain", terrain)
    ends = np.random.default_rng(1).integers(0, grid.shape * 2, (PAIRS, 4))
    file, listed = folder / "grid.npy", folder / "pairs.csv"
    np.save(file, grid)
    np.savetxt(listed, ends, "%d", ",")
    ours = partial(output_of, gridtime.command, "solve", file, "--pairs", listed, "--times-only")
    theirs = partial(times_from_one_tree, grid, ends)
    check_equal(name, np.array([json.loads(line)["time"] for line in ours().splitlines()], grid.dtype), theirs())
    yield Race(f"{PAIRS} pairs on {name}", "higra", partial(milliseconds, ours), partial(milliseconds, theirs))


def main() -> None:
    comparisons = {each.__name__: each for each in (files, fill, basins, minima, pairs)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="files|fill|basins|minima|pairs", help="all of them by default")
    parser.add_argument("--terrain", type=Path, help="a .npy of real heights, for all but files")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(comparisons):
        parser.error(f"no comparison is called {unknown.pop()}")
    gridtime = Gridtime.build()
    terrain = np.load(arguments.terrain) if arguments.terrain else None
    print("| Work | Peer | gridtime | The peer | Speed-up |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.names or comparisons:
            for race in comparisons[name](gridtime, Path(folder), terrain):
                print(race.row(), flush=True)


if __name__ == "__main__":
    main()
