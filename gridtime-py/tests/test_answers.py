import doctest
import importlib
from pathlib import Path

import numpy as np
import oracle
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import gridtime


@pytest.mark.parametrize("neighbors", [4, 8])
def test_the_fill_is_the_reconstruction_from_the_outside(rng, neighbors):
    grid = oracle.random_grid(rng, longest=90)
    assert_array_equal(gridtime.fill(grid, neighbors), oracle.filled(grid, neighbors))


@pytest.mark.parametrize(("dimensions", "neighbors"), [(2, 4), (2, 8), (3, 6), (3, 26)])
def test_times_and_routes_agree_with_the_reconstruction(rng, dimensions, neighbors):
    grid = oracle.random_grid(rng, dimensions, longest=14 if dimensions == 2 else 6)
    start, goal = (tuple(rng.integers(grid.shape).tolist()) for _ in range(2))
    grid[start], grid[goal] = rng.integers(0, 4, 2)
    wrap, maximin = (rng.random(dimensions) < 0.3).tolist(), rng.random() < 0.5
    sign = -1 if maximin else 1
    levels = sign * oracle.arrivals_from(sign * grid, start, neighbors, wrap)
    rules = {"neighbors": neighbors, "wrap": wrap, "maximin": maximin}

    every_cell = np.moveaxis(np.indices(grid.shape), 0, -1)
    assert_array_equal(gridtime.Tree(grid, **rules).times(start, every_cell), levels)

    answer = gridtime.solve(grid, start, goal, **rules)
    assert (answer is None) == np.isnan(levels[goal])
    if answer:
        assert answer.time == levels[goal] == grid[answer.bottleneck] == sign * max(sign * answer.profile)
        assert answer.rise == abs(answer.time - grid[start])
        assert (tuple(answer.path[0]), tuple(answer.path[-1])) == (start, goal)
        assert_array_equal(answer.profile, grid[tuple(answer.path.T)])
        steps = abs(np.diff(answer.path, axis=0))
        steps = np.where(wrap, np.minimum(steps, grid.shape - steps), steps)
        assert ((steps.max(axis=1) if neighbors in (8, 26) else steps.sum(axis=1)) == 1).all()


def test_the_table_of_minima_goes_into_a_data_frame():
    table = pd.DataFrame(gridtime.Tree([[1, 5, 2, 9, 0]]).minima())
    assert table.to_csv(index=False, float_format="%g").split() == [
        "id,row,col,value,time,rise,pass_row,pass_col,parent,cells,area,volume",
        "1,0,4,0,,,,,,,,",
        "2,0,0,1,9,8,0,3,1,3,3,19",
        "3,0,2,2,5,3,0,1,2,1,1,3",
    ]


def test_minima_in_three_dimensions_have_a_layer():
    grid = np.full((3, 4, 5), 9.0)
    grid[:, 2, 3] = 0, 6, 2
    table = gridtime.Tree(grid).minima(min_rise=1)
    spilling = [table[name][1] for name in ("layer", "row", "col", "rise", "pass_layer", "parent")]
    assert (len(table["id"]), spilling) == (2, [2, 2, 3, 4, 1, 1])


def test_minima_spill_into_drains_and_small_ones_can_be_left_out():
    tree = gridtime.Tree([[9, 9, 9, 9, 9], [9, 1, 5, 2, 7], [9, 9, 9, 9, 9]], drains="outside")
    assert (tree.minima()["time"].tolist(), tree.minima()["parent"].tolist()) == ([7, 5], [None, 1])
    assert tree.minima(min_rise=4)["rise"].tolist() == [6]


def test_integers_stay_exact_and_a_pair_without_a_time_is_masked():
    grid = np.ma.masked_equal(np.array([[1, 2**64 - 1, 3, 0, 4]], np.uint64), 0)
    assert gridtime.solve(grid, goal=(0, 2)).rise == 2**64 - 2
    assert gridtime.Tree(grid).times((0, 0), [(0, 2), (0, 3), (0, 4)]).tolist() == [2**64 - 1, None, None]
    assert gridtime.solve(np.array([[-128, 127]], np.int8)).rise == 255


def test_the_rules_of_the_command_are_keywords():
    assert gridtime.solve([[90, 40, 60, 80, 70]], (0, 3), "higher").rise == 40
    assert gridtime.solve([[9, 7, 9], [8, 1, 9], [9, 9, 9]], (1, 1), ["lower", "outside"]).time == 7
    assert gridtime.solve([[0, 5, 1, 3, 2]], [(0, 0), (0, -1)], (0, 2)).time == 3
    assert gridtime.solve([[0, 2], [1, 0]], good_enough=2.5).time == 2.5
    assert gridtime.solve([[0, 9, 1]], wrap="cols", engine="heap", route="lowest").time == 1

    floor = np.zeros((9, 15))
    floor[[0, 1, 2, 6, 7, 8], 7] = np.nan
    assert gridtime.solve(floor, (4, 3), (4, 11), clearance=True).time == 1.5
    assert len(gridtime.solve(floor, (4, 3), (4, 11), radius=1.5).path) == 9
    assert gridtime.solve(floor, (4, 3), (4, 11), radius=1.6) is None

    timed = gridtime.solve(np.array([[250, 0, 0]], np.uint8), step_time=3)
    assert (timed.time, timed.arrivals.tolist()) == (256, [250, 253, 256])


@pytest.mark.parametrize("module", ["", "._fill", "._solve", "._tree"])
def test_the_docstrings_run(module):
    failed, tried = doctest.testmod(importlib.import_module(f"gridtime{module}"))
    assert tried and not failed


def test_the_manual_runs():
    failed, tried = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert tried and not failed
