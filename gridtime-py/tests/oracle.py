"""Random grids, and their right answers by scikit-image's morphological reconstruction."""

import numpy as np
from scipy import ndimage
from skimage.morphology import reconstruction


def random_grid(rng, dimensions=2, longest=14):
    """Floats with many ties or few, and NaN in none, some or most of the cells."""
    shape = rng.integers(1, longest, dimensions)
    grid = rng.integers(0, rng.choice([4, 50]), shape).astype(float)
    grid[rng.random(shape) < rng.choice([0, 0.15, 0.45])] = np.nan
    return grid


def footprint(grid, neighbors):
    return ndimage.generate_binary_structure(grid.ndim, grid.ndim if neighbors in (8, 26) else 1)


def arrivals(grid, starts, neighbors):
    """NaN where the flood never comes."""
    never = 1e6
    ground = np.nan_to_num(grid, nan=never)
    levels = reconstruction(np.where(starts, ground, never), ground, "erosion", footprint(grid, neighbors))
    return np.where(levels == never, np.nan, levels)


def arrivals_from(grid, start, neighbors, wrap=False):
    """Wrapping is a row of copies, of which a route on so small a grid needs no more than seven."""
    copies = np.where(np.broadcast_to(wrap, grid.ndim), 7, 1)
    starts = np.zeros(grid.shape, bool)
    starts[tuple(start)] = True
    levels = arrivals(np.tile(grid, copies), np.tile(starts, copies), neighbors)
    return levels[tuple(slice(n * (c // 2), n * (c // 2 + 1)) for n, c in zip(grid.shape, copies))]


def filled(grid, neighbors):
    touching = footprint(grid, neighbors)
    patches, _ = ndimage.label(np.pad(np.isnan(grid), 1, constant_values=True), touching)
    shore = ndimage.binary_dilation(patches == patches[0, 0], touching)[1:-1, 1:-1]
    return arrivals(grid, shore, neighbors)
